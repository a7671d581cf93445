//! The Montgomery ladder on integers, with a record of its registers.

use num_bigint::BigUint;
use num_traits::Zero;

use super::ladder::watched_ladder_vartime;
use super::line::XLine;
use super::montgomery::{MontgomeryLine, a24};
use crate::error::Result;
use crate::field::PrimeField;
use crate::field::dispatch::Job;
use crate::observer::Observer;

/// X, Z, and X/Z unless the point is at infinity.
pub(crate) struct Abscissa {
    pub(crate) projective: [BigUint; 2],
    pub(crate) affine: Option<BigUint>,
}

/// [k](x : 1) on y² = x³ + Ax² + x or its twist, for A and x below p.
pub(crate) struct Traced<'a> {
    pub(crate) a: &'a BigUint,
    pub(crate) x: &'a BigUint,
    pub(crate) k: &'a BigUint,
    pub(crate) records: bool,
    pub(crate) observer: &'a dyn Observer,
}

impl Job for Traced<'_> {
    /// The result, and with `records` both registers after each bit.
    type Output = Result<(Option<BigUint>, Vec<[Abscissa; 2]>)>;

    fn run<F: PrimeField>(self, f: &F) -> Self::Output {
        let Self { a, x, k, records, observer } = self;
        if x.is_zero() {
            return Ok(of_order_2(k, records));
        }
        let read = |point: &_| {
            let ((x, z), value) =
                (MontgomeryLine::<F>::coordinates(point), |part: &_| f.read(part).swap_remove(0));
            let affine = (!f.is_zero(z).has(0)).then(|| value(&f.mul(x, &f.invert(z))));
            Abscissa { projective: [x, z].map(value), affine }
        };
        let (line, mut steps) = (MontgomeryLine::new(f, a24(f, &f.constant(a))), Vec::new());
        let watch = |index: u64, registers: [&_; 2]| {
            observer.progress(k.bits() - index, k.bits());
            steps.extend(records.then(|| registers.map(read)));
        };
        let result = watched_ladder_vartime(&line, &f.constant(x), None, k, observer, watch)?;
        Ok((read(&result).affine, steps))
    }
}

/// Differential addition fails when the difference is (0, 0). That point has order 2.
fn of_order_2(k: &BigUint, records: bool) -> (Option<BigUint>, Vec<[Abscissa; 2]>) {
    let multiple = |odd: bool| Abscissa {
        projective: [!odd, odd].map(BigUint::from),
        affine: odd.then_some(BigUint::ZERO),
    };
    let bits = (0..k.bits()).rev().filter(|_| records).map(|index| k.bit(index));
    (multiple(k.bit(0)).affine, bits.map(|odd| [multiple(odd), multiple(!odd)]).collect())
}
