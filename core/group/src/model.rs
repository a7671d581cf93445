//! Montgomery and Edwards curves beside the Weierstrass equation that stands for each: their points, and
//! the changes from one model to another.
//!
//! The maps are those of Bernstein, Birkner, Joye, Lange and Peters, ePrint 2008/013, Theorem 3.2.

use isoscope_algebra::curve::owned::OwnedPoint;
use isoscope_algebra::curve::short::Short;
use isoscope_algebra::error::Result;
use isoscope_algebra::field::{Extension, FiniteField, Ring, Value};
use isoscope_algebra::observer::Observer;
use isoscope_algebra::poly::Polynomials;

use crate::{Curve, Element, Isogeny};

/// The form of a curve's equation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Model {
    /// The Weierstrass form y² + a₁xy + a₃y = x³ + a₂x² + a₄x + a₆.
    Weierstrass,
    /// The Montgomery form by² = x³ + ax² + x. Its point (x, y) is (bx, b²y) in Weierstrass form.
    #[expect(missing_docs, reason = "the equation names them")]
    Montgomery { a: Element, b: Element },
    /// The twisted Edwards form ax² + y² = 1 + dx²y². Its point (x, y) has X = (a − d)(1 + y)/(1 − y) and Y = 2X/x in
    /// Weierstrass form.
    #[expect(missing_docs, reason = "the equation names them")]
    Edwards { a: Element, d: Element },
}

fn over(f: &Extension, a: &Value, b: &Value) -> Value {
    f.mul(a, &f.invert_vartime(b))
}

impl Curve {
    /// A point of the model, as one of the Weierstrass equation. `None` if it is not on the curve.
    pub(crate) fn place(&self, x: Value, y: Value) -> Option<OwnedPoint> {
        let f = self.field().f();
        let image = match self.own_model() {
            Some(Model::Montgomery { b, .. }) => {
                Some([f.mul(b.value(), &x), f.mul(&f.square(b.value()), &y)])
            }
            Some(Model::Edwards { a, d }) => {
                let [above, below] = [f.add(&f.one(), &y), f.sub(&f.one(), &y)];
                match [&x, &above, &below].map(|value| value.is_zero()) {
                    [true, _, true] => None,
                    [true, true, _] => Some([f.zero(), f.zero()]),
                    [false, false, false] => {
                        let half_ordinate = over(f, &f.mul((a - d).value(), &above), &f.mul(&below, &x));
                        Some([f.mul(&half_ordinate, &x), f.double(&half_ordinate)])
                    }
                    _ => return None,
                }
            }
            _ => Some([x, y]),
        };
        self.equation().contains(&image).then_some(image)
    }

    /// The inverse of `place`. `None` for a point that has no affine coordinates in the model.
    pub(crate) fn present(&self, point: &OwnedPoint) -> Option<[Value; 2]> {
        let f = self.field().f();
        match (self.own_model(), point) {
            (Some(Model::Montgomery { b, .. }), Some([x, y])) => {
                let inverse = f.invert_vartime(b.value());
                Some([f.mul(x, &inverse), f.mul(y, &f.square(&inverse))])
            }
            (Some(Model::Edwards { .. }), None) => Some([f.zero(), f.one()]),
            (Some(Model::Edwards { .. }), Some([x, _])) if x.is_zero() => Some([f.zero(), f.small(-1)]),
            (Some(Model::Edwards { a, d }), Some([x, y])) => {
                let gap = a - d;
                let inverses = f.invert_all_vartime(&[y.clone(), f.add(x, gap.value())])?;
                Some([f.mul(&f.double(x), &inverses[0]), f.mul(&f.sub(x, gap.value()), &inverses[1])])
            }
            (_, point) => point.clone(),
        }
    }

    /// The model's points at x, on the Weierstrass equation, by the rising codes of their own ordinates.
    pub(crate) fn points_at(&self, x: &Value) -> Vec<OwnedPoint> {
        let f = self.field().f();
        let [numerator, denominator] = match self.own_model() {
            Some(Model::Montgomery { a, b }) => {
                [f.mul(x, &f.add(&f.mul(&f.add(x, a.value()), x), &f.one())), b.value().clone()]
            }
            Some(Model::Edwards { a, d }) => {
                [a, d].map(|factor| f.sub(&f.one(), &f.mul(factor.value(), &f.square(x))))
            }
            _ => {
                let mut ordinates = self.equation().ordinates(x);
                ordinates.sort_by(|a, b| f.compare(a, b));
                return ordinates.into_iter().map(|y| Some([x.clone(), y])).collect();
            }
        };
        let root = (!denominator.is_zero()).then(|| f.sqrt_vartime(&over(f, &numerator, &denominator)));
        let Some(root) = root.flatten().map(|root| f.smaller_of_pair(root)) else { return Vec::new() };
        let negative = (!root.is_zero()).then(|| f.neg(&root));
        [root].into_iter().chain(negative).filter_map(|y| self.place(x.clone(), y)).collect()
    }

    /// The isomorphism that scales the one short model to the other's by λ.
    pub(crate) fn isomorphism(&self, target: Result<Self>, lambda: Value) -> Isogeny {
        let target = target.expect("it is isomorphic to a curve");
        Isogeny::scaling(self, &self.isogenous(target.equation().clone(), target.model().clone()), lambda)
    }

    /// The isomorphism to the y² = x³ + ax + b that the standards give, for p > 3.
    pub fn to_short(&self) -> Result<Isogeny> {
        self.admit_characteristic()?;
        let (field, f) = (self.field(), self.field().f());
        let lambda = match self.model() {
            Model::Weierstrass => f.one(),
            Model::Montgomery { b, .. } => f.invert_vartime(b.value()),
            Model::Edwards { .. } => f.half(),
        };
        let Short { a, b } = self.equation().short(f).scaled(f, &f.mul(&lambda, &f.ratio(1, 6)));
        Ok(self.isomorphism(Self::new(field, Element::new(field, a), Element::new(field, b)), lambda))
    }

    /// The A and B of a Montgomery form, and the λ that leads to it. There is one if the cubic has a root α at which its
    /// derivative is a square 1/B². Then A = 3αB.
    fn montgomery_form(&self, observer: &dyn Observer) -> Result<Option<[Value; 3]>> {
        let f = self.field().f();
        match self.model() {
            Model::Montgomery { a, b } => return Ok(Some([a.value().clone(), b.value().clone(), f.one()])),
            Model::Edwards { a, d } => {
                let lambda = over(f, &f.small(2), (a - d).value());
                return Ok(Some([f.mul((a + d).value(), &lambda), f.double(&lambda), lambda]));
            }
            Model::Weierstrass => {}
        }
        let short = self.equation().short(f).scaled(f, &f.ratio(1, 6));
        let mut choices = Vec::new();
        for alpha in
            Polynomials::general(self.field().tables(), self.backend(), observer).roots(short.cubic(f))?
        {
            let Some(root) = f.sqrt_vartime(&f.add(&f.times(3, &f.square(&alpha)), &short.a)) else {
                continue;
            };
            let b = f.invert_vartime(&root);
            choices.extend([f.neg(&b), b].map(|b| [f.times(3, &f.mul(&alpha, &b)), b]));
        }
        // A square B is one that could be 1. Otherwise the least is the likeliest to be a standard's.
        let rank = |[a, b]: &[Value; 2]| (!f.is_square_vartime(b).has(0), f.encode(a), f.encode(b));
        Ok(choices.into_iter().min_by_key(rank).map(|[a, b]| match f.sqrt_vartime(&b) {
            Some(root) => [a, f.one(), f.smaller_of_pair(root)],
            None => [a, b.clone(), b],
        }))
    }

    /// The isomorphism to a Montgomery curve over the same field, if there is one. For p > 3.
    pub fn to_montgomery(&self, observer: &dyn Observer) -> Result<Option<Isogeny>> {
        self.admit_characteristic()?;
        let element = |value| Element::new(self.field(), value);
        let form = self.montgomery_form(observer)?;
        Ok(form.map(|[a, b, lambda]| {
            self.isomorphism(Self::montgomery(self.field(), element(a), element(b)), lambda)
        }))
    }

    /// The isomorphism to an Edwards curve, if there is one, for p > 3. That curve has a = (A + 2)/B and d = (A − 2)/B,
    /// where A and B are the coefficients of this curve's Montgomery form.
    pub fn to_edwards(&self, observer: &dyn Observer) -> Result<Option<Isogeny>> {
        self.admit_characteristic()?;
        let (field, f) = (self.field(), self.field().f());
        if let Model::Edwards { .. } = self.model() {
            return Ok(Some(self.isomorphism(Ok(self.clone()), f.one())));
        }
        Ok(self.montgomery_form(observer)?.map(|[a, b, lambda]| {
            let [a, d] = [2, -2].map(|shift| Element::new(field, over(f, &f.add(&a, &f.small(shift)), &b)));
            self.isomorphism(Self::edwards(field, a, d), over(f, &f.double(&lambda), &b))
        }))
    }
}
