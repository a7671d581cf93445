//! Keys and signatures of SQIsign 3.0. From the same seed, they are the bytes of the team's own code.
//!
//! ```text
//! E₀ ──private──▶ E_key ──challenge──▶ E_chall ◀──response── E_com ◀──commitment── E₀
//! ```
//!
//! The work on quaternions is done for one input at a time, and that on curves for one in each lane. The ladders, chains
//! and pairings take the same steps for all secrets. The work on quaternions does not.

mod chains;
mod constants;
mod coordinates;
mod ideals;
mod key;
mod response;
mod streams;
#[cfg(test)]
mod tests;

use isoscope_algebra::field::Backend;
use isoscope_algebra::wiping;
use num_bigint::{BigInt, Sign};
use num_traits::One;

use super::{Commitment, ParameterSet, Values, commitments, passes};
pub(super) use constants::Constants;
use ideals::Route;
use key::PrivateKey;
pub use key::{generate, is_private_key};
use response::Response;
pub use streams::Seed;

/// One alone takes about a third of a pass.
const MOST_ALONE: usize = 2;

/// An output for each input. If `pass` fails, all the inputs that shared it get `None`.
fn in_passes<Input: Copy, Output>(
    set: &ParameterSet,
    backend: Backend,
    inputs: &[Input],
    mut pass: impl for<'a> FnMut(&'a Values<'a>, &[Input]) -> Option<Vec<Output>>,
) -> Vec<Option<Output>> {
    wiping::scope(|| {
        let outputs =
            passes::run(set, backend, inputs.iter().copied().map(Ok).collect(), MOST_ALONE, |f, inputs| {
                f.base.hide_choices();
                match pass(f, inputs) {
                    Some(outputs) => outputs.into_iter().map(Ok).collect(),
                    None => inputs.iter().map(|_| Err(())).collect(),
                }
            });
        outputs.into_iter().map(Result::ok).collect()
    })
}

/// A signature for each seed, under a key that [`is_private_key`]. `absorb` is given a seed's index, and must add its
/// message to the hash or say that it failed. Each signature has been verified.
pub fn sign(
    set: &ParameterSet,
    backend: Backend,
    private_key: &[u8],
    seeds: &[Seed],
    absorb: &mut dyn FnMut(usize, &mut Commitment) -> bool,
) -> Vec<Option<Vec<u8>>> {
    let inputs: Vec<_> = seeds.iter().enumerate().collect();
    let signed = in_passes(set, backend, &inputs, |f, inputs| {
        sign_pass(f, &PrivateKey::read(set, private_key)?, inputs, absorb)
    });
    let public_key = private_key.get(..set.key_length()).unwrap_or_default();
    let items: Vec<_> =
        signed.iter().map(|signed| [public_key, signed.as_ref().map_or(&[], |(bytes, _)| bytes)]).collect();
    // The challenge was hashed from this very curve, so the message need not be read again.
    let verified = |(signed, found): (Option<(Vec<u8>, Commitment)>, Result<Commitment, _>)| {
        signed.filter(|(_, own)| found.is_ok_and(|found| found.agrees_with(own))).map(|(bytes, _)| bytes)
    };
    let found = commitments(set, backend, &items);
    signed.into_iter().zip(found).map(verified).collect()
}

fn sign_pass<'a>(
    f: &'a Values<'a>,
    key: &PrivateKey,
    inputs: &[(usize, &Seed)],
    absorb: &mut dyn FnMut(usize, &mut Commitment) -> bool,
) -> Option<Vec<(Vec<u8>, Commitment)>> {
    let (set, constants) = (key.set, key.set.signing());
    let ideals: Vec<_> =
        inputs.iter().map(|(_, seed)| constants.commitment_ideal(seed)).collect::<Option<_>>()?;
    let routes: Vec<_> = ideals
        .iter()
        .map(|ideal| Route::new(set, &ideal.ideal(&constants.algebra)))
        .collect::<Option<_>>()?;
    let committed = chains::follow(f, set, &routes.iter().collect::<Vec<_>>())?;

    let (mut hashes, mut responses, mut kernels) = (Vec::new(), Vec::new(), Vec::new());
    for (lane, &(index, seed)) in inputs.iter().enumerate() {
        let mut hash = Commitment::new(
            key.public_key,
            set.encode(&committed.coefficients[lane]),
            vec![0; set.challenge_length()],
        );
        absorb(index, &mut hash).then(|| hash.draw_challenge())?;
        let response =
            Response::new(key, &ideals[lane], &BigInt::from_bytes_le(Sign::Plus, &hash.challenge), seed)?;
        kernels.push(routes[lane].correction.after(&response.action.inverse()?).modulo(set.response_bits()));
        hashes.push(hash);
        responses.push(response);
    }
    let far = chains::follow(f, set, &responses.iter().map(|response| &response.route).collect::<Vec<_>>())?;
    let ends = chains::split(f, set, [&committed, &far], &kernels)?;
    let [challenged, auxiliary] = coordinates::of_hinted_bases(f, set, ends.each_ref(), set.response_bits())?;

    let signature = |(lane, hash): (usize, Commitment)| {
        let [(challenge_curve, on_challenged), (auxiliary_curve, on_auxiliary)] =
            [&challenged[lane], &auxiliary[lane]];
        // The two curves are at the degrees q and 2^e − q from the commitment.
        let degree = &responses[lane].degree;
        let matrix = on_challenged
            .inverse()?
            .after(on_auxiliary)
            .times(degree)
            .over(&((BigInt::one() << set.chain_length) - degree))?;
        let mut bytes = set.encode(&auxiliary_curve.a);
        key::write_matrix(&mut bytes, &matrix, set.entry_length());
        bytes.extend(&hash.challenge);
        bytes.extend([auxiliary_curve.seed.hint(), challenge_curve.seed.hint()]);
        Some((bytes, hash))
    };
    hashes.into_iter().enumerate().map(signature).collect()
}
