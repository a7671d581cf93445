//! Isomorphisms and twists, for p > 3.

use isoscope_algebra::curve::short::Short;
use isoscope_algebra::error::{Error, ErrorCode, Result};
use isoscope_algebra::isogeny::path::change_of_variables;
use isoscope_algebra::observer::Observer;
use isoscope_algebra::random::Random;
use num_integer::Integer as _;

use crate::cyclic::Member;
use crate::integers::invalid;
use crate::{Curve, Element, IntoElement, Isogeny};

impl Curve {
    /// The a and b of y² = x³ − 27c₄x − 54c₆.
    pub(crate) fn short_coefficients(&self) -> [Element; 2] {
        let Short { a, b } = self.equation().short(self.field().f());
        [a, b].map(|value| Element::new(self.field(), value))
    }

    /// Whether it is y² = x³ + ax + b, for p > 3.
    pub(crate) fn is_short(&self) -> bool {
        self.equation().ainvs[..3].iter().all(|a| a.is_zero()) && self.equation().p().bits() > 2
    }

    /// Every isomorphism from this curve to `other` over their field: none, 2, 4 or 6. One with u = 1 comes first, and
    /// the others in rising order of u. If `other` is this curve, they are its automorphisms.
    pub fn isomorphisms(&self, other: &Self) -> Result<Vec<Isogeny>> {
        self.admit_same_field(other)?;
        self.admit_characteristic()?;
        let ([a, b], [c, d]) = (self.short_coefficients(), other.short_coefficients());
        // Each u has a = u⁴c and b = u⁶d.
        let mut scales = match [&a, &b, &c, &d].map(Element::is_zero) {
            [true, _, true, _] => (b / d).nth_roots(6, &())?,
            [_, true, _, true] => (a / c).nth_roots(4, &())?,
            [false, false, false, false] => {
                let square = &b * &c / (&a * &d);
                let root = (&square * &square * c == a).then(|| square.sqrt()).flatten();
                root.into_iter().flat_map(|root| [root.clone(), -root]).collect()
            }
            _ => Vec::new(),
        };
        scales.sort_by_key(|u| !u.is_identity());
        let isomorphism = |u: &Element| Isogeny::scaling(self, other, u.inverted().value().clone());
        Ok(scales.iter().map(isomorphism).collect())
    }

    /// The isomorphism with x = u²X + r and y = u³Y + su²X + t, from the curve of [`Self::ainvs`], as in Sage and PARI.
    pub fn change_variables(&self, urst: [impl IntoElement; 4]) -> Result<Isogeny> {
        self.admit_characteristic()?;
        let [u, r, s, t] =
            urst.map(|value| value.into_value(self.field()).map(|value| Element::new(self.field(), value)));
        let ([r, s, t], [a1, a2, a3, a4, a6]) = (&[r?, s?, t?], &self.ainvs());
        let lambda = u?.inverse().ok_or_else(|| invalid("the u of a change of variables must not be 0"))?;
        // Silverman, The Arithmetic of Elliptic Curves, table 3.1.
        let scaled = [
            (1, a1 + s * 2),
            (2, a2 - s * a1 + r * 3 - s * s),
            (3, a3 + r * a1 + t * 2),
            (4, a4 - s * a3 + r * a2 * 2 - (t + r * s) * a1 + r * r * 3 - s * t * 2),
            (6, a6 + r * a4 + r * r * a2 + r * r * r - t * a3 - t * t - r * t * a1),
        ];
        let ainvs = scaled.map(|(weight, a)| a * lambda.pow(weight).expect("it is not 0"));
        Ok(self.isomorphism(Self::general(self.field(), ainvs), lambda.value().clone()))
    }

    /// The twist by d: y² = x³ + b₂dx² + 8b₄d²x + 16b₆d³, as in Sage. It is isomorphic to the curve if d is a square,
    /// and is otherwise its quadratic twist.
    pub fn twist(&self, d: impl IntoElement) -> Result<Self> {
        let field = self.field();
        let d = Element::new(field, d.into_value(field)?);
        if d.is_zero() || field.characteristic() == 2 {
            return Err(invalid("a twist needs an odd p, and a d that is not 0"));
        }
        let [b2, b4, b6, _] =
            self.equation().equation(field.f()).b_invariants().map(|value| Element::new(field, value));
        let zero = field.element(0);
        let twist =
            Self::general(field, [zero.clone(), b2 * &d, zero, b4 * &d * &d * 8, b6 * &d * &d * &d * 16])?;
        if let Some(trace) = self.known_trace() {
            twist.learn(if d.is_square() { trace.clone() } else { -trace });
        }
        Ok(twist)
    }

    /// The curve's twists: one curve from each isomorphism class over its field with its j-invariant, this curve first.
    /// There are 2, or up to 4 for j = 1728 and up to 6 for j = 0.
    pub fn twists(&self, observer: &dyn Observer) -> Result<Vec<Self>> {
        self.admit_characteristic()?;
        let (field, short) = (self.field(), self.to_short()?);
        let [.., a, b] = short.codomain().ainvs();
        let automorphisms: u32 = if a.is_zero() {
            6
        } else if b.is_zero() {
            4
        } else {
            2
        };
        let units = field.order() - 1;
        let count = automorphisms.gcd(&((&units % automorphisms).to_i128().expect("it is small") as u32));
        let is_cube = |d: &Element| count == 6 && d.pow(&units / 3).is_some_and(|power| power.is_identity());
        // The least integer that serves gives small coefficients, but all are squares in an extension of an even degree.
        let mut random = Random::seeded(0);
        let mut candidates =
            (2..64).map(|d| field.element(d)).chain(std::iter::repeat_with(|| field.draw(&mut random)));
        let d = candidates.find(|d| !d.is_square() && !is_cube(d)).expect("it goes on");
        let mut twists = vec![self.clone()];
        for exponent in 1..count {
            let power = d.power(&exponent.into(), observer)?;
            twists.push(match automorphisms {
                2 => Self::new(field, &a * &d * &d, &b * &d * &d * &d),
                _ => Self::new(field, &a * &power, &b * &power),
            }?);
        }
        // With j = 1728 and two classes, both have the trace 0.
        if let Some(trace) = self.known_trace() {
            twists[count as usize / 2].learn(-trace);
        }
        Ok(twists)
    }
}

impl Isogeny {
    /// The [u, r, s, t] of this isomorphism, as [`Curve::change_variables`] takes them. It fails unless the degree is
    /// 1.
    pub fn change_of_variables(&self) -> Result<[Element; 4]> {
        self.domain().admit_characteristic()?;
        let (field, u) = (self.domain().field(), self.path().scaling_factor().filter(|_| self.degree() == 1));
        let u = u.ok_or_else(|| {
            Error::new(ErrorCode::MethodNotApplicable, "only an isogeny of degree 1 is a change of variables")
        })?;
        let [domain, codomain] =
            [self.domain(), self.codomain()].map(|curve| curve.equation().equation(field.f()));
        Ok(change_of_variables(&domain, &codomain, u).map(|value| Element::new(field, value)))
    }

    /// This isogeny followed by the first [isomorphism](Curve::isomorphisms) from its codomain to `codomain`. It fails
    /// if there is none.
    pub fn ending_on(&self, codomain: &Curve) -> Result<Self> {
        let first = self.codomain().isomorphisms(codomain)?.into_iter().next().ok_or_else(|| {
            let cause = match self.codomain().j_invariant() == codomain.j_invariant() {
                true => "it is a twist of the codomain",
                false => "their j-invariants differ",
            };
            let detail = format!("the curve is not isomorphic to the isogeny's codomain, since {cause}");
            Error::new(ErrorCode::MethodNotApplicable, detail)
        })?;
        self.then(&first)
    }
}
