//! The trace, up to its sign, of a curve whose ring of endomorphisms has a small discriminant D.
//!
//! Its j is a root of the Hilbert class polynomial of D modulo p, and then 4p = t² − Dv² (Atkin and Morain,
//! doi:10.1090/S0025-5718-1993-1199989-X).

use num_bigint::{BigInt, BigUint};
use num_traits::Zero;

use isoscope_algebra::curve::owned::OwnedCurve;
use isoscope_algebra::integer::{cornacchia, jacobi_vartime, residue};

/// A line has −D, and the coefficients in hex from the second highest down. They are those of PARI's `polclass`,
/// for each D from −7 to −500 and each other of class number up to 3.
const TABLE: &str = include_str!("../data/class_polynomials.txt");

/// Each listed −D, and what gives its class polynomial from the constant term up.
pub fn class_polynomials() -> impl Iterator<Item = (u32, impl Fn() -> Vec<BigInt>)> {
    // Those of j = 0 and j = 1728.
    ["3 0", "4 -6c0"].into_iter().chain(TABLE.lines()).filter_map(|line| {
        let (size, terms) = line.split_once(' ')?;
        let parse = |digits: &str| BigInt::parse_bytes(digits.as_bytes(), 16).expect("the table has hex");
        Some((size.parse().ok()?, move || terms.rsplit(' ').map(parse).chain([1.into()]).collect()))
    })
}

/// The possible absolute values of the trace of an ordinary curve with j other than 0 and 1728.
pub(super) fn trace_sizes(curve: &OwnedCurve) -> impl Iterator<Item = BigUint> {
    let p = curve.p();
    let j = BigInt::from(curve.j_code());
    let signed_p = BigInt::from(p.clone());
    class_polynomials().skip(2).filter_map(move |(size, terms)| {
        // Reciprocity makes this quick, and half of all D then need no evaluation.
        let sign = if p.bit(1) { -1 } else { 1 };
        if sign * jacobi_vartime(&BigUint::from(size), &(p % (4 * size))) != 1 {
            return None;
        }
        let value = terms().into_iter().rfold(BigInt::ZERO, |value, term| (value * &j + term) % &signed_p);
        value.is_zero().then(|| trace_size(curve, size))?
    })
}

/// The t with 4p = t² + size·v².
fn trace_size(curve: &OwnedCurve, size: u32) -> Option<BigUint> {
    let p = curve.p();
    let reduced = if size.is_multiple_of(4) { size / 4 } else { size };
    let root = curve.field.sqrt(&residue(&-BigInt::from(reduced), p))?;
    if let Some([half, _]) = cornacchia(p, reduced, root.clone()) {
        return Some(half * 2u32);
    }
    // Both t and v are odd, so they belong to an odd root modulo 4p.
    let odd = if root.bit(0) { root } else { p - root };
    [p * 2u32 - &odd, odd].into_iter().find_map(|root| cornacchia(&(p * 4u32), size, root)).map(|[t, _]| t)
}
