//! The general Weierstrass equation over any finite field: its invariants and its group law.
//!
//! The names and formulas are those of Silverman, The Arithmetic of Elliptic Curves, III.1 and III.2
//! (doi:10.1007/978-0-387-09494-6). All values are public, and in the first lane.

use num_bigint::BigUint;

use super::jacobian::JacobianCurve;
use super::short::Short;
use crate::error::Result;
use crate::field::{Elem, FiniteField, Ring};
use crate::observer::{Observer, checkpoint};

/// `None` is the point at infinity.
pub type Point<F> = Option<[Elem<F>; 2]>;

/// y² + a₁xy + a₃y = x³ + a₂x² + a₄x + a₆.
pub struct Weierstrass<'a, F: Ring> {
    pub f: &'a F,
    /// a₁, a₂, a₃, a₄, a₆.
    pub ainvs: [Elem<F>; 5],
}

impl<F: Ring> Clone for Weierstrass<'_, F> {
    fn clone(&self) -> Self {
        Self { f: self.f, ainvs: self.ainvs.clone() }
    }
}

impl<'a, F: FiniteField> Weierstrass<'a, F> {
    pub fn from_short(f: &'a F, Short { a, b }: &Short<F>) -> Self {
        Self { f, ainvs: [f.zero(), f.zero(), f.zero(), a.clone(), b.clone()] }
    }

    /// Whether it is y² = x³ + a₄x + a₆.
    pub fn is_short(&self) -> bool {
        self.ainvs[..3].iter().all(|a| self.f.is_zero_vartime(a))
    }

    pub fn b2(&self) -> Elem<F> {
        let Self { f, ainvs: [a1, a2, ..] } = self;
        f.add(&f.square(a1), &f.times(4, a2))
    }

    /// b₂, b₄, b₆ and b₈.
    pub fn b_invariants(&self) -> [Elem<F>; 4] {
        let Self { f, ainvs: [a1, a2, a3, a4, a6] } = self;
        let a1_a3 = f.mul(a1, a3);
        let a3_squared = f.square(a3);
        let b2 = self.b2();
        let b4 = f.add(&f.double(a4), &a1_a3);
        let b6 = f.add(&a3_squared, &f.times(4, a6));
        let b8 =
            f.sub(&f.add(&f.mul(&b2, a6), &f.mul(a2, &a3_squared)), &f.mul(a4, &f.add_loose(&a1_a3, a4)));
        [b2, b4, b6, b8]
    }

    /// c₄ = b₂² − 24b₄ and c₆ = −b₂³ + 36b₂b₄ − 216b₆.
    pub fn c_invariants(&self) -> [Elem<F>; 2] {
        let f = self.f;
        if self.is_short() {
            return [f.times(-48, &self.ainvs[3]), f.times(-864, &self.ainvs[4])];
        }
        let [b2, b4, b6, _] = &self.b_invariants();
        let c4 = f.sub(&f.square(b2), &f.times(24, b4));
        let c6 = f.sub(&f.mul(b2, &f.sub_loose(&f.times(12, b4), &c4)), &f.times(216, b6));
        [c4, c6]
    }

    /// Δ = −b₂²b₈ − 8b₄³ − 27b₆² + 9b₂b₄b₆.
    pub fn discriminant(&self) -> Elem<F> {
        let Self { f, ainvs: [.., a, b] } = self;
        if self.is_short() {
            return f.add(&f.times(-64, &f.mul(&f.square(a), a)), &f.times(-432, &f.square(b)));
        }
        let [b2, b4, b6, b8] = &self.b_invariants();
        let weights = [-1, -8, -27, 9].map(|weight| f.small(weight));
        f.dot(
            &weights,
            &[f.mul(&f.square(b2), b8), f.mul(&f.square(b4), b4), f.square(b6), f.mul(&f.mul(b2, b4), b6)],
        )
    }

    pub fn is_singular(&self) -> bool {
        self.f.is_zero_vartime(&self.discriminant())
    }

    /// c₄³/Δ, for a curve that is not singular.
    pub fn j_invariant(&self) -> Elem<F> {
        let f = self.f;
        let [c4, _] = &self.c_invariants();
        f.mul(&f.mul(c4, &f.square(c4)), &f.invert_vartime(&self.discriminant()))
    }

    /// The isomorphic y² = x³ − 27c₄x − 54c₆, for p > 3.
    pub fn short(&self) -> Short<F> {
        let [c4, c6] = &self.c_invariants();
        Short { a: self.f.times(-27, c4), b: self.f.times(-54, c6) }
    }

    /// 3b₂ + 36x, the map of abscissas to `short`, from the constant term up.
    pub fn to_short(&self) -> [Elem<F>; 2] {
        [self.f.times(3, &self.b2()), self.f.small(36)]
    }

    pub fn short_x(&self, x: &Elem<F>) -> Elem<F> {
        let [shift, scale] = &self.to_short();
        self.f.add(&self.f.mul(scale, x), shift)
    }

    /// The inverse of `short_x`.
    pub fn own_x(&self, short_x: &Elem<F>) -> Elem<F> {
        let [shift, _] = &self.to_short();
        self.f.mul(&self.f.sub_loose(short_x, shift), &self.f.ratio(1, 36))
    }

    /// x³ + a₂x² + a₄x + a₆, from the constant term up.
    pub fn cubic(&self) -> [Elem<F>; 4] {
        let [_, a2, _, a4, a6] = self.ainvs.clone();
        [a6, a4, a2, self.f.one()]
    }

    pub fn cubic_at(&self, x: &Elem<F>) -> Elem<F> {
        let Self { f, ainvs: [_, a2, _, a4, a6] } = self;
        f.add(&f.mul(&f.add_loose(&f.mul(&f.add_loose(x, a2), x), a4), x), a6)
    }

    /// a₁x + a₃. The two ordinates at x sum to its negative.
    pub fn linear_at(&self, x: &Elem<F>) -> Elem<F> {
        let Self { f, ainvs: [a1, _, a3, ..] } = self;
        if f.is_zero_vartime(a1) { a3.clone() } else { f.add(&f.mul(a1, x), a3) }
    }

    pub fn contains(&self, [x, y]: &[Elem<F>; 2]) -> bool {
        let f = self.f;
        f.equal(&f.mul(y, &f.add_loose(y, &self.linear_at(x))), &self.cubic_at(x)).has(0)
    }

    /// The ordinates of the two, one or no points at x.
    pub fn ordinates(&self, x: &Elem<F>) -> Vec<Elem<F>> {
        let f = self.f;
        if !f.p().bit(0) {
            return [f.zero(), f.one()]
                .into_iter()
                .filter(|y| self.contains(&[x.clone(), y.clone()]))
                .collect();
        }
        let linear = self.linear_at(x);
        let half_linear = if f.is_zero_vartime(&linear) { linear } else { f.mul(&linear, &f.half()) };
        match f.sqrt_vartime(&f.add(&self.cubic_at(x), &f.square(&half_linear))) {
            None => Vec::new(),
            Some(root) if f.is_zero_vartime(&root) => vec![f.neg(&half_linear)],
            Some(root) => vec![f.sub(&root, &half_linear), f.neg(&f.add(&root, &half_linear))],
        }
    }

    pub fn negate(&self, point: &Point<F>) -> Point<F> {
        let [x, y] = point.as_ref()?;
        Some([x.clone(), self.f.neg(&self.f.add(y, &self.linear_at(x)))])
    }

    /// Adds two points by the chord or tangent, of slope λ.
    pub fn add(&self, first: &Point<F>, second: &Point<F>) -> Point<F> {
        let Self { f, ainvs: [a1, a2, _, a4, _] } = self;
        let (Some([x1, y1]), Some([x2, y2])) = (first, second) else {
            return first.clone().or(second.clone());
        };
        let (rise, run) = if f.equal(x1, x2).has(0) {
            let derivative = f.add(&f.mul(&f.add_loose(&f.times(3, x1), &f.double(a2)), x1), a4);
            (f.sub(&derivative, &f.mul(a1, y1)), f.add(&f.add(y1, y2), &self.linear_at(x1)))
        } else {
            (f.sub(y2, y1), f.sub(x2, x1))
        };
        if f.is_zero_vartime(&run) {
            return None;
        }
        let lambda = f.mul(&rise, &f.invert_vartime(&run));
        let x3 = f.sub(&f.mul(&lambda, &f.add_loose(&lambda, a1)), &f.add(a2, &f.add(x1, x2)));
        let on_line = f.add(y1, &f.mul(&lambda, &f.sub_loose(&x3, x1)));
        self.negate(&Some([x3, on_line]))
    }

    pub fn multiply_vartime(
        &self,
        point: &Point<F>,
        k: &BigUint,
        observer: &dyn Observer,
    ) -> Result<Point<F>> {
        let f = self.f;
        let Some([x, y]) = point else { return Ok(None) };
        if f.p().bits() <= 2 {
            return (0..k.bits()).rev().try_fold(None, |multiple, bit| {
                checkpoint(observer)?;
                let double = self.add(&multiple, &multiple);
                Ok(if k.bit(bit) { self.add(&double, point) } else { double })
            });
        }
        if self.is_short() {
            let group = JacobianCurve { f, a: self.ainvs[3].clone() };
            return Ok(group.normalize(&group.multiply_vartime(&[x.clone(), y.clone()], k, observer)?));
        }
        let short = JacobianCurve { f, a: self.short().a };
        let multiple = short.multiply_vartime(&self.short_point(&[x.clone(), y.clone()]), k, observer)?;
        Ok(short.normalize(&multiple).map(|point| self.own_point(&point)))
    }

    /// A point's image on `short`, where the ordinate is 108(2y + a₁x + a₃).
    pub fn short_point(&self, [x, y]: &[Elem<F>; 2]) -> [Elem<F>; 2] {
        let f = self.f;
        [self.short_x(x), f.times(108, &f.add(&f.double(y), &self.linear_at(x)))]
    }

    /// The inverse of `short_point`.
    pub fn own_point(&self, [short_x, short_y]: &[Elem<F>; 2]) -> [Elem<F>; 2] {
        let f = self.f;
        let x = self.own_x(short_x);
        let y = f.mul(&f.sub_loose(&f.mul(short_y, &f.ratio(1, 108)), &self.linear_at(&x)), &f.half());
        [x, y]
    }

    /// The equation with the same a₁, a₂ and a₃ whose `short` is this one.
    pub fn with_short(&self, image: &Short<F>) -> Self {
        let Self { f, ainvs: [a1, a2, a3, a4, a6] } = self;
        let own = self.short();
        let b2 = &self.b2();
        let a4_gain = f.mul(&f.sub(&image.a, &own.a), &f.ratio(1, 1296));
        let a6_gain = f
            .mul(&f.add(&f.sub(&image.b, &own.b), &f.times(3888, &f.mul(b2, &a4_gain))), &f.ratio(1, 46_656));
        Self { f, ainvs: [a1.clone(), a2.clone(), a3.clone(), f.add(a4, &a4_gain), f.add(a6, &a6_gain)] }
    }
}
