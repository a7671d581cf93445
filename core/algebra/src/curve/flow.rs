//! The values inside each step of the ladder, recorded from its own formulas.

use num_bigint::BigUint;

use super::four_way;
use super::ladder::ladder_vartime;
use super::montgomery::{MontgomeryLine, a24};
use crate::error::Result;
use crate::field::recording::Recording;
use crate::field::words::Fp;
use crate::field::{FiniteField, PrimeField};
use crate::observer::Observer;

/// One step, with the names of `api::LadderFlow`.
pub struct Flow {
    /// a, b, c, d.
    pub pairs: [BigUint; 4],
    /// da, cb, u, v, vv.
    pub addition: [BigUint; 5],
    /// aa, bb, e, ke, g.
    pub doubling: [BigUint; 5],
    /// The first product's factors and result, the square's root and result, and the last product's
    /// second factor and result.
    pub lanes: [[BigUint; 4]; 7],
}

/// xADD and xDBL take nine operations each, and end with the X + Z and X − Z of their result.
const OPERATIONS: usize = 18;
const VECTOR_OPERATIONS: usize = 3;

/// The steps of [k](x : 1) on y² = x³ + Ax² + x, for x ≠ 0.
pub fn flows(f: &Fp, a: &BigUint, x: &BigUint, k: &BigUint, observer: &dyn Observer) -> Result<Vec<Flow>> {
    let one = Recording::<1>::new(f);
    let four = Recording::<4>::new(f);
    let line = MontgomeryLine::new(&one, a24(&one, &one.constant(a)));
    ladder_vartime(&line, &one.constant(x), None, k, observer)?;
    four_way::ladder(&four, a, x, k, observer)?;

    let serial = one.take();
    let vector = four.take();
    let serial = serial[serial.len() - OPERATIONS * k.bits() as usize..].chunks(OPERATIONS);
    let flow = |(serial, vector): (&[[[_; 1]; 3]], &[[[_; 4]; 3]])| {
        let value = |operation: usize, part: usize| f.value(&serial[operation][part][0]);
        Flow {
            pairs: [value(0, 1), value(1, 1), value(1, 0), value(0, 0)],
            addition: [0, 1, 2, 3, 5].map(|operation| value(operation, 2)),
            doubling: [9, 10, 11, 12, 13].map(|operation| value(operation, 2)),
            lanes: [(0, 0), (0, 1), (0, 2), (1, 0), (1, 2), (2, 1), (2, 2)]
                .map(|(operation, part)| vector[operation][part].map(|lane| f.value(&lane))),
        }
    };
    Ok(serial.zip(vector.chunks(VECTOR_OPERATIONS)).map(flow).collect())
}
