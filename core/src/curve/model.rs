//! A curve in any model, held as a general Weierstrass equation over F_p.

use num_bigint::{BigInt, BigUint};
use num_traits::{One, Zero};

use crate::integer::{jacobi_vartime, residue};

/// y² + a₁xy + a₃y = x³ + a₂x² + a₄x + a₆, never singular.
#[derive(Clone, Debug)]
pub(crate) struct Model {
    pub(crate) p: BigUint,
    /// a₁, a₂, a₃, a₄, a₆, each below p.
    pub(crate) ainvs: [BigUint; 5],
    /// A Montgomery coefficient of the curve or of its twist, if it was given with one.
    pub(crate) montgomery: Option<BigUint>,
}

/// Silverman, The Arithmetic of Elliptic Curves, III.1.
struct Invariants {
    b2: BigUint,
    c4: BigUint,
    c6: BigUint,
    discriminant: BigUint,
}

impl Model {
    /// `None` if the equation is singular, here and in the other constructors.
    pub(crate) fn general(p: &BigUint, ainvs: [BigInt; 5]) -> Option<Self> {
        let ainvs = ainvs.map(|coefficient| residue(&coefficient, p));
        let [a1, a2, a3, a4, a6] = &ainvs;
        let montgomery = (a1.is_zero() && a3.is_zero() && a4.is_one() && a6.is_zero()).then(|| a2.clone());
        let model = Self { p: p.clone(), ainvs, montgomery };
        (!model.invariants().discriminant.is_zero()).then_some(model)
    }

    /// y² = x³ + a₂x² + a₄x.
    pub(crate) fn with_two_torsion(p: &BigUint, a2: BigInt, a4: BigInt) -> Option<Self> {
        Self::general(p, [BigInt::ZERO, a2, BigInt::ZERO, a4, BigInt::ZERO])
    }

    /// by² = x³ + ax² + x, through (x, y) ↦ (bx, b²y).
    pub(crate) fn montgomery(p: &BigUint, a: &BigInt, b: &BigInt) -> Option<Self> {
        let model = Self::with_two_torsion(p, a * b, b * b)?;
        Some(Self { montgomery: Some(residue(a, p)), ..model })
    }

    /// ax² + y² = 1 + dx²y², birational to the Montgomery curve with A = 2(a + d)/(a − d)
    /// (Bernstein, Birkner, Joye, Lange and Peters, Twisted Edwards Curves, Theorem 3.2).
    pub(crate) fn edwards(p: &BigUint, a: &BigInt, d: &BigInt) -> Option<Self> {
        let model = Self::with_two_torsion(p, 2 * (a + d), (a - d).pow(2))?;
        let montgomery = &model.ainvs[1] * residue(&(a - d), p).modinv(p)? % p;
        Some(Self { montgomery: Some(montgomery), ..model })
    }

    /// b₂, b₄, b₆ and b₈, not reduced.
    pub(crate) fn b_invariants(&self) -> [BigInt; 4] {
        let [a1, a2, a3, a4, a6] = &self.ainvs.clone().map(BigInt::from);
        let b2: BigInt = a1 * a1 + 4 * a2;
        let b4: BigInt = 2 * a4 + a1 * a3;
        let b6: BigInt = a3 * a3 + 4 * a6;
        let b8: BigInt = (&b2 * &b6 - &b4 * &b4) / 4;
        [b2, b4, b6, b8]
    }

    fn invariants(&self) -> Invariants {
        let [b2, b4, b6, b8] = self.b_invariants();
        let reduce = |value: BigInt| residue(&value, &self.p);
        Invariants {
            c4: reduce(b2.pow(2) - 24 * &b4),
            c6: reduce(36 * &b2 * &b4 - b2.pow(3) - 216 * &b6),
            discriminant: reduce(9 * &b2 * &b4 * &b6 - b2.pow(2) * b8 - 8 * b4.pow(3) - 27 * b6.pow(2)),
            b2: reduce(b2),
        }
    }

    pub(crate) fn j_invariant(&self) -> BigUint {
        let Invariants { c4, discriminant, .. } = self.invariants();
        c4.pow(3) * discriminant.modinv(&self.p).expect("the curve is not singular") % &self.p
    }

    /// For odd p. Given one point of order 2, that is whether all of E[2] is rational.
    pub(crate) fn has_square_discriminant(&self) -> bool {
        jacobi_vartime(&self.invariants().discriminant, &self.p) > 0
    }

    /// An isomorphic y² = x³ + ax + b, for p > 3.
    pub(crate) fn short(&self) -> ShortModel {
        debug_assert!(self.p.bits() > 2);
        let (p, Invariants { b2, c4, c6, .. }) = (&self.p, self.invariants());
        ShortModel { a: (p - c4) * 27u32 % p, b: (p - c6) * 54u32 % p, shift: b2 * 3u32 % p, p: p.clone() }
    }
}

/// y² = x³ + ax + b, on which a point has the abscissa 36x + shift.
pub(crate) struct ShortModel {
    pub(crate) a: BigUint,
    pub(crate) b: BigUint,
    pub(crate) shift: BigUint,
    pub(crate) p: BigUint,
}

impl ShortModel {
    /// Whether j is 0 or 1728.
    pub(crate) fn has_extra_automorphisms(&self) -> bool {
        self.a.is_zero() || self.b.is_zero()
    }

    pub(crate) fn cubic(&self, x: &BigUint) -> BigUint {
        ((x * x + &self.a) * x + &self.b) % &self.p
    }

    pub(crate) fn short_x(&self, general_x: &BigUint) -> BigUint {
        (general_x * 36u32 + &self.shift) % &self.p
    }

    pub(crate) fn general_x(&self, short_x: &BigUint) -> BigUint {
        let inverse = BigUint::from(36u32).modinv(&self.p).expect("p is above 3");
        (short_x + &self.p - &self.shift) * inverse % &self.p
    }
}
