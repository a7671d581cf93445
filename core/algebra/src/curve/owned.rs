//! A Weierstrass equation that owns its field. It is what counts and isogenies know of a curve.

use num_bigint::{BigInt, BigUint};

use super::short::Short;
use super::weierstrass::{Point, Weierstrass};
use crate::error::Result;
use crate::field::{Elem, Extension, Field, FiniteField, Ring, Value, on_scalars};
use crate::observer::Observer;

/// (x, y), or `None` at infinity.
pub type OwnedPoint = Point<Extension>;

/// y² + a₁xy + a₃y = x³ + a₂x² + a₄x + a₆, never singular.
#[derive(Clone, Debug)]
pub struct OwnedCurve {
    pub field: Field,
    /// a₁, a₂, a₃, a₄, a₆.
    pub ainvs: [Value; 5],
    /// The code of a Montgomery coefficient of the curve or of its twist, if it was given with one.
    pub montgomery: Option<BigUint>,
}

impl OwnedCurve {
    /// The curve with these coefficients. `None` if the equation is singular, here and in the other constructors.
    pub fn new(field: &Field, ainvs: [Value; 5]) -> Option<Self> {
        let f = field.general();
        let [a1, a2, a3, a4, a6] = &ainvs;
        let is_montgomery = a6.is_zero() && a1.is_zero() && a3.is_zero() && *a4 == f.one();
        let curve = Self { field: field.clone(), montgomery: is_montgomery.then(|| f.encode(a2)), ainvs };
        (!on_scalars!(field, |f| curve.equation(f).is_singular())).then_some(curve)
    }

    pub fn of_codes(field: &Field, ainvs: &[BigUint; 5]) -> Option<Self> {
        Self::new(field, ainvs.each_ref().map(|code| field.general().decode(code)))
    }

    /// The curve with these integers as its coefficients.
    pub fn general(field: &Field, ainvs: [BigInt; 5]) -> Option<Self> {
        Self::new(field, ainvs.map(|a| field.general().signed(&a)))
    }

    pub fn from_equation<F: FiniteField>(field: &Field, equation: &Weierstrass<F>) -> Option<Self> {
        Self::new(field, equation.ainvs.each_ref().map(|a| equation.f.to_limbs(field.general().kernels(), a)))
    }

    /// y² = x³ + a₂x² + a₄x.
    pub fn with_two_torsion(field: &Field, a2: BigInt, a4: BigInt) -> Option<Self> {
        Self::general(field, [BigInt::ZERO, a2, BigInt::ZERO, a4, BigInt::ZERO])
    }

    /// by² = x³ + ax² + x, through (x, y) ↦ (bx, b²y).
    pub fn montgomery(field: &Field, a: &Value, b: &Value) -> Option<Self> {
        let f = field.general();
        let curve = Self::new(field, [f.zero(), f.mul(a, b), f.zero(), f.square(b), f.zero()])?;
        Some(Self { montgomery: Some(f.encode(a)), ..curve })
    }

    /// ax² + y² = 1 + dx²y², birational to the Montgomery curve with A = 2(a + d)/(a − d)
    /// (Bernstein, Birkner, Joye, Lange and Peters, ePrint 2008/013, Theorem 3.2).
    pub fn edwards(field: &Field, a: &Value, d: &Value) -> Option<Self> {
        let f = field.general();
        let gap = f.sub(a, d);
        let a2 = f.double(&f.add(a, d));
        let montgomery = Some(f.encode(&f.mul(&a2, &f.invert_vartime(&gap))));
        Some(Self { montgomery, ..Self::new(field, [f.zero(), a2, f.zero(), f.square(&gap), f.zero()])? })
    }

    pub fn q(&self) -> &BigUint {
        self.field.q()
    }

    pub fn p(&self) -> &BigUint {
        self.field.p()
    }

    /// The codes of a₁, a₂, a₃, a₄ and a₆.
    pub fn codes(&self) -> [BigUint; 5] {
        self.ainvs.each_ref().map(|a| self.field.general().encode(a))
    }

    #[inline]
    pub fn load<F: FiniteField>(&self, f: &F, value: &Value) -> Elem<F> {
        f.of_limbs(self.field.general().kernels(), value)
    }

    #[inline]
    pub fn read<F: FiniteField>(&self, f: &F, value: &Elem<F>) -> Value {
        f.to_limbs(self.field.general().kernels(), value)
    }

    #[inline]
    pub fn load_point<F: FiniteField>(&self, f: &F, point: &OwnedPoint) -> Point<F> {
        point.as_ref().map(|[x, y]| [self.load(f, x), self.load(f, y)])
    }

    #[inline]
    pub fn read_point<F: FiniteField>(&self, f: &F, point: Point<F>) -> OwnedPoint {
        point.map(|[x, y]| [self.read(f, &x), self.read(f, &y)])
    }

    /// The curve over any form of its field, or of an extension of its F_p.
    #[inline]
    pub fn equation<'a, F: FiniteField>(&self, f: &'a F) -> Weierstrass<'a, F> {
        Weierstrass { f, ainvs: std::array::from_fn(|index| self.load(f, &self.ainvs[index])) }
    }

    /// [`Weierstrass::short`], for p > 3.
    pub fn short<F: FiniteField>(&self, f: &F) -> Short<F> {
        self.equation(f).short()
    }

    /// The codes of the a and b of [`Self::short`].
    pub fn short_coefficients(&self) -> [BigUint; 2] {
        on_scalars!(&self.field, |f| {
            let Short { a, b } = self.short(f);
            [f.encode(&a), f.encode(&b)]
        })
    }

    /// Whether j is 0 or 1728, for p > 3.
    pub fn has_extra_automorphisms(&self) -> bool {
        on_scalars!(&self.field, |f| self.equation(f).c_invariants().iter().any(|c| f.is_zero_vartime(c)))
    }

    pub fn j_invariant(&self) -> Value {
        on_scalars!(&self.field, |f| self.read(f, &self.equation(f).j_invariant()))
    }

    /// The code of the j-invariant.
    pub fn j_code(&self) -> BigUint {
        self.field.general().encode(&self.j_invariant())
    }

    pub fn discriminant(&self) -> Value {
        on_scalars!(&self.field, |f| self.read(f, &self.equation(f).discriminant()))
    }

    pub fn has_square_discriminant(&self) -> bool {
        self.field.general().is_square_vartime(&self.discriminant()).has(0)
    }

    pub fn contains(&self, point: &OwnedPoint) -> bool {
        on_scalars!(&self.field, |f| self
            .load_point(f, point)
            .is_none_or(|point| self.equation(f).contains(&point)))
    }

    /// The ordinates of the two, one or no points at x.
    pub fn ordinates(&self, x: &Value) -> Vec<Value> {
        on_scalars!(&self.field, |f| {
            self.equation(f).ordinates(&self.load(f, x)).iter().map(|y| self.read(f, y)).collect()
        })
    }

    pub fn negate(&self, point: &OwnedPoint) -> OwnedPoint {
        if self.ainvs[0].is_zero() && self.ainvs[2].is_zero() {
            return point.as_ref().map(|[x, y]| [x.clone(), self.field.general().neg(y)]);
        }
        on_scalars!(&self.field, |f| self.read_point(f, self.equation(f).negate(&self.load_point(f, point))))
    }

    pub fn add(&self, first: &OwnedPoint, second: &OwnedPoint) -> OwnedPoint {
        on_scalars!(&self.field, |f| {
            self.read_point(f, self.equation(f).add(&self.load_point(f, first), &self.load_point(f, second)))
        })
    }

    pub fn multiply_vartime(&self, point: &OwnedPoint, k: &BigUint) -> OwnedPoint {
        self.multiply_observed(point, k, &()).expect("nothing cancels it")
    }

    pub fn multiply_observed(
        &self,
        point: &OwnedPoint,
        k: &BigUint,
        observer: &dyn Observer,
    ) -> Result<OwnedPoint> {
        on_scalars!(&self.field, |f| {
            Ok(self
                .read_point(f, self.equation(f).multiply_vartime(&self.load_point(f, point), k, observer)?))
        })
    }
}
