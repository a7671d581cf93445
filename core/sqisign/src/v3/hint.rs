//! A hint names the point that a curve's basis starts from. Nothing here checks it: a wrong one gives no basis.

use std::ops::Range;

use isoscope_algebra::field::lanes::fp2::Coordinates;
use isoscope_algebra::integer::jacobi_vartime;
use num_bigint::BigUint;
use num_traits::Zero;

/// The searches for an h too large for a hint. They stop where those of `sqisign-rs` do, and the reference's
/// never stop. On an honest curve they fail with a chance below 2^−255.
const MULTIPLES: Range<u32> = 128..128 + 256;
const FRACTIONS: Range<u32> = 128..128 + 1024;

/// The abscissa of P. That of Q is −A minus it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Seed {
    /// hA, for an A that is no square.
    Multiple(u32),
    /// −A/(1 + ih), for a square.
    Fraction(u32),
    /// A = 0 has a fixed basis.
    Fixed,
}

#[derive(Clone)]
pub(super) struct HintedCurve {
    pub(super) a: Coordinates,
    pub(super) seed: Seed,
}

impl Seed {
    /// The one that a signer names: the first that gives a basis of a supersingular curve.
    pub(super) fn first(p: &BigUint, a: &Coordinates) -> Option<Self> {
        match jacobi_vartime(&norm(a), p) {
            0 => Some(Self::Fixed),
            1 => search_fractions(p, a, 1..FRACTIONS.end).map(Self::Fraction),
            _ => search_multiples(p, a, 1..MULTIPLES.end).map(Self::Multiple),
        }
    }

    pub(super) fn hint(self) -> u8 {
        let of = |h: u32| u8::try_from(2 * h).unwrap_or(0);
        match self {
            Self::Multiple(h) => of(h),
            Self::Fraction(h) => of(h) + 1,
            Self::Fixed => 0,
        }
    }

    /// The hint's low bit says that A is a square. The rest is h, or 0 for a search.
    pub(super) fn from_hint(p: &BigUint, a: &Coordinates, hint: u8) -> Option<Self> {
        if a.iter().all(Zero::is_zero) {
            return Some(Self::Fixed);
        }
        match (hint & 1 == 1, u32::from(hint >> 1)) {
            (false, 0) => search_multiples(p, a, MULTIPLES).map(Self::Multiple),
            (true, 0) => search_fractions(p, a, FRACTIONS).map(Self::Fraction),
            (false, h) => Some(Self::Multiple(h)),
            (true, h) => Some(Self::Fraction(h)),
        }
    }
}

/// An element is a square exactly when its norm is one in F_p.
fn norm([real, imaginary]: &Coordinates) -> BigUint {
    real * real + imaginary * imaginary
}

pub(super) fn square(p: &BigUint, [real, imaginary]: &Coordinates) -> Coordinates {
    [(real + imaginary) * (real + p - imaginary) % p, real * imaginary * 2u32 % p]
}

/// At x = hA the curve's cubic is hA(h(h + 1)A² + 1), and h is a square in F_p².
fn search_multiples(p: &BigUint, a: &Coordinates, mut range: Range<u32>) -> Option<u32> {
    let [u, v] = &square(p, a);
    let is_on_curve = |h: &u32| {
        let factor = h * (h + 1);
        jacobi_vartime(&(norm(a) * norm(&[u * factor + 1u32, v * factor])), p) >= 0
    };
    range.find(is_on_curve)
}

/// The first h for which neither 1 + ih nor t = ih(A² − 2) + h² − 1 is a square.
fn search_fractions(p: &BigUint, a: &Coordinates, mut range: Range<u32>) -> Option<u32> {
    let [u, v] = &square(p, a);
    let u_less_2 = (u + p - 2u32) % p;
    // Then every t is in F_p, and so a square. No other A makes the norm of t a square as a polynomial in h.
    if u_less_2.is_zero() {
        return None;
    }
    range.find(|&h| {
        jacobi_of_small(h * h + 1, p) < 0
            && jacobi_vartime(&norm(&[(p - v) * h + (h * h - 1), &u_less_2 * h]), p) < 0
    })
}

/// The Jacobi symbol of a small value by reciprocity, for p ≡ 7 (mod 8), where 2 is a square.
fn jacobi_of_small(value: u32, p: &BigUint) -> i8 {
    let odd = value >> value.trailing_zeros();
    let sign = if odd % 4 == 3 { -1 } else { 1 };
    sign * jacobi_vartime(p, &odd.into())
}
