//! The action of the class group on y² = x³ + Ax² + x.
//!
//! A batch has one key in each lane. A key alone has all lanes to itself, for the steps of its ladders
//! and the points of its kernels. The code is the same, but for the ladder's step.

#[cfg(test)]
mod affine;
mod chain_steps;
mod cost;
mod curve;
mod elligator;
mod hidden_chain;
mod isogeny;
mod ladder;
mod lanes;
mod plan;
mod radical;
mod rounds;
mod square_root;
#[cfg(test)]
mod tests;
mod vartime;

use num_bigint::BigUint;
use zeroize::Zeroizing;

use super::degrees::Degrees;
use super::exponents::Exponents;
use super::space::KeySpace;
use crate::keys::params::{KeyModel, ParameterSet};
use curve::Curve;
use isoscope_algebra::error::Result;
use isoscope_algebra::field::lanes::on_lanes;
use isoscope_algebra::field::{Backend, FiniteField, PrimeField, Ring};
use isoscope_algebra::observer::Observer;
use isoscope_algebra::random::Random;
use lanes::Lanes;

/// A private key, and the coefficient of a valid curve.
pub struct ActionInput {
    pub exponents: Exponents,
    pub start: BigUint,
}

/// A coefficient as `montgomery-le`.
type Image = Zeroizing<Vec<u8>>;

/// For at most `backend.lanes()` tasks.
pub fn act(backend: Backend, space: &KeySpace, tasks: &[ActionInput]) -> Result<Vec<Image>> {
    // A full pass costs about as much as half its keys do one by one.
    if tasks.len() > 1 && 2 * tasks.len() <= backend.lanes() {
        return tasks.chunks(1).map(|task| Ok(act(backend, space, task)?.swap_remove(0))).collect();
    }
    let random = &mut Random::secret()?;
    Ok(run(backend, space.set, tasks, |lanes, curve| Ok(rounds::act(lanes, space, tasks, curve, random)))?.0)
}

/// The products and squarings in F_p of one whole action, as one lane takes them.
pub fn multiplications(space: &KeySpace, task: ActionInput, random: &mut Random) -> u64 {
    let tasks = &[task];
    let outcome = run(Backend::Portable, space.set, tasks, |lanes, curve| {
        Ok(rounds::act(lanes, space, tasks, curve, random))
    });
    outcome.expect("nothing cancels it").1
}

/// Algorithm 2 of the CSIDH paper. Its time gives the key away.
pub fn act_vartime(backend: Backend, space: &KeySpace, task: ActionInput) -> Result<Image> {
    act_freely(backend, space.set, &space.degrees, task, &())
}

/// The action over any prime, and with exponents of any size.
pub fn act_freely(
    backend: Backend,
    set: &ParameterSet,
    degrees: &Degrees,
    task: ActionInput,
    observer: &dyn Observer,
) -> Result<Image> {
    let random = &mut Random::fresh()?;
    let exponents = task.exponents.clone();
    let (mut images, _) = run(backend, set, &[task], |lanes, curve| {
        vartime::act(lanes, degrees, exponents, curve, random, observer)
    })?;
    Ok(images.swap_remove(0))
}

/// The images, and the multiplications that they took.
fn run(
    backend: Backend,
    set: &ParameterSet,
    tasks: &[ActionInput],
    act: impl for<'a> FnOnce(&Lanes<'a>, Curve<'a>) -> Result<Curve<'a>>,
) -> Result<(Vec<Image>, u64)> {
    on_lanes(backend, set.prime.field.modulus(), |f| {
        let lanes = &Lanes::new(f, tasks.len());
        let length = set.key_length();
        let starts: Vec<_> = tasks.iter().map(|task| task.start.clone()).collect();
        let start = Curve::new(f, &f.load(&starts));
        let image = match set.key_model {
            KeyModel::MontgomeryPlus => act(lanes, start)?,
            // The isogeny between surface and floor commutes with the action.
            KeyModel::MontgomeryMinus => radical::to_surface(f, &act(lanes, radical::to_floor(f, &start))?),
            KeyModel::MontgomeryPlusSurface => radical::ascend(f, &act(lanes, radical::descend(f, &start))?),
        };
        let image = image.coefficient(f);
        let mut images = f.bytes(&f.mul(&image, &f.constant(&(BigUint::from(1u32) << (8 * length)))), length);
        images.truncate(tasks.len());
        Ok((images, f.multiplications()))
    })
}
