//! Walking in the graph of isogenies of one prime degree ℓ over F_q, for p > 3 and ℓ ≠ p.
//!
//! A vertex is a class of curves that are isomorphic over F_q, and an edge is a rational kernel. A curve above the
//! floor of its volcano has ℓ + 1, and one on the floor has fewer (Kohel; Sutherland, arXiv:1208.5370).

use num_bigint::BigUint;
use num_integer::Integer;

use super::neighbors::{TraceModulo, codomains};
use crate::curve::short::Short;
use crate::error::Result;
use crate::field::{Elem, Extension, FiniteField, Ring};
use crate::observer::Muted;
use crate::poly::Polynomials;

type Value = Elem<Extension>;
pub(super) type Curve = Short<Extension>;

/// The code of j, and that of the value that tells its twists apart.
pub(super) type Class = [BigUint; 2];

/// A curve with n automorphisms has a twist for each class modulo n-th powers: that of b if j = 0, of a if
/// j = 1728, and otherwise of ab.
pub(super) fn class(f: &Extension, curve: &Curve) -> Class {
    let Short { a, b } = curve;
    let symbol =
        |value, n: u32| f.encode(&f.pow_vartime(value, &((f.q() - 1u32) / n.gcd(&(f.q_mod(n) - 1)))));
    let twist = match [a, b].map(|term| f.is_zero_vartime(term)) {
        [true, _] => symbol(b, 6),
        [_, true] => symbol(a, 4),
        _ => f.is_square_vartime(&f.mul(a, b)).has(0).into(),
    };
    let four_a_cubed = f.double(&f.double(&f.mul(a, &f.square(a))));
    let discriminant = f.add(&four_a_cubed, &f.times(27, &f.square(b)));
    [f.encode(&f.mul(&f.times(1728, &four_a_cubed), &f.invert_vartime(&discriminant))), twist]
}

/// An isogeny from a curve.
#[derive(Clone)]
#[expect(clippy::large_enum_variant, reason = "a graph has one kind only")]
pub(super) enum Arrow {
    /// The 2-isogeny with kernel (0, 0) on y² = x(x² + ax + b). Its siblings take one square root.
    Even {
        a: Value,
        b: Value,
    },
    Odd {
        from: Curve,
        to: Curve,
    },
}

pub struct Graph<'a> {
    pub polynomials: Polynomials<'a, Extension>,
    pub degree: u32,
    pub trace: TraceModulo<'a>,
}

impl Graph<'_> {
    pub(super) fn arrows(&self, curve: &Curve) -> Result<Vec<Arrow>> {
        let polynomials = Polynomials { observer: &Muted(self.polynomials.observer), ..self.polynomials };
        let f = polynomials.f;
        if self.degree == 2 {
            let mut roots = polynomials.roots(curve.cubic(f))?;
            roots.sort_by_key(|root| f.coordinates(root));
            return Ok(roots
                .iter()
                .map(|root| Arrow::Even {
                    a: f.times(3, root),
                    b: f.add(&f.times(3, &f.square(root)), &curve.a),
                })
                .collect());
        }
        let images = codomains(polynomials, curve, self.degree, self.trace)?;
        Ok(images.into_iter().map(|to| Arrow::Odd { from: curve.clone(), to }).collect())
    }

    /// The arrow's dual, which leads back from its image.
    pub(super) fn dual(&self, arrow: &Arrow) -> Arrow {
        let f = self.polynomials.f;
        match arrow {
            Arrow::Even { a, b } => {
                Arrow::Even { a: f.neg(&f.double(a)), b: f.sub(&f.square(a), &f.double(&f.double(b))) }
            }
            Arrow::Odd { from, to } => Arrow::Odd { from: to.clone(), to: from.clone() },
        }
    }

    /// The curve that an arrow leads to.
    pub(super) fn image(&self, arrow: &Arrow) -> Curve {
        let f = self.polynomials.f;
        match self.dual(arrow) {
            Arrow::Even { a, b } => {
                let third = f.mul(&a, &f.ratio(1, 3));
                let square = f.square(&third);
                Short { a: f.sub(&b, &f.times(3, &square)), b: f.mul(&third, &f.sub(&f.double(&square), &b)) }
            }
            Arrow::Odd { from, .. } => from,
        }
    }

    /// The curve's other isogenies.
    fn siblings(&self, arrow: &Arrow) -> Result<Vec<Arrow>> {
        self.polynomials.checkpoint()?;
        let f = self.polynomials.f;
        match arrow {
            Arrow::Even { a, b } => {
                let roots = f
                    .sqrt_vartime(&f.sub(&f.square(a), &f.double(&f.double(b))))
                    .map(|root| [root.clone(), f.neg(&root)]);
                let sibling = |root: Value| {
                    let x = f.mul(&f.sub(&root, a), &f.half());
                    Arrow::Even { a: f.add(a, &f.times(3, &x)), b: f.mul(&x, &root) }
                };
                Ok(roots.into_iter().flatten().map(sibling).collect())
            }
            Arrow::Odd { from, to } => {
                let mut arrows = self.arrows(from)?;
                let own = class(f, to);
                let index = arrows.iter().position(|other| class(f, &self.image(other)) == own);
                index.into_iter().for_each(|index| drop(arrows.remove(index)));
                Ok(arrows)
            }
        }
    }

    pub(super) fn with_siblings(&self, arrow: Arrow) -> Result<Vec<Arrow>> {
        let siblings = self.siblings(&arrow)?;
        Ok([arrow].into_iter().chain(siblings).collect())
    }

    /// One step on, without turning back; `None` if the arrow ends on the floor.
    fn onward(&self, arrow: &Arrow) -> Result<Option<Arrow>> {
        let siblings = self.siblings(&self.dual(arrow))?;
        Ok((siblings.len() == self.degree as usize).then(|| siblings[0].clone()))
    }

    /// The distance to the floor. A walk that has once gone down goes on down, and one of any three does. `None` if
    /// there is no floor, as on a supersingular curve whose Frobenius is an integer.
    pub(super) fn height(&self, arrows: &[Arrow]) -> Result<Option<u32>> {
        if arrows.len() <= self.degree as usize {
            return Ok(Some(0));
        }
        let mut walks = arrows[..3].to_vec();
        // ℓ to twice the depth divides t² − 4q.
        for height in 1..=(self.polynomials.f.q().bits() as u32 + 2) / (2 * self.degree.ilog2()) {
            walks = walks.iter().filter_map(|arrow| self.onward(arrow).transpose()).collect::<Result<_>>()?;
            if walks.len() < 3 {
                return Ok(Some(height));
            }
        }
        Ok(None)
    }

    /// Whether the component has no floor. Over F_p² and for j other than 0 and 1728, that is Sutherland's
    /// test of supersingularity.
    pub fn is_floorless(&self, curve: &Curve) -> Result<bool> {
        Ok(self.height_of(curve)?.is_none())
    }

    /// The curve's distance to the floor, if there is a floor.
    pub fn height_of(&self, curve: &Curve) -> Result<Option<u32>> {
        self.height(&self.arrows(curve)?)
    }

    /// Whether an arrow from this height descends.
    pub(super) fn descends(&self, arrow: &Arrow, height: u32) -> Result<bool> {
        let mut arrow = arrow.clone();
        for _ in 0..height {
            match self.onward(&arrow)? {
                Some(next) => arrow = next,
                None => return Ok(true),
            }
        }
        Ok(false)
    }

    /// The curves on the way up to the crater, from one with these arrows at this height. Before each level, `plan` is told
    /// how many curves above the floor the walks from it may visit.
    pub(super) fn ascent(
        &self,
        mut arrows: Vec<Arrow>,
        mut height: u32,
        plan: &mut dyn FnMut(usize) -> Result<()>,
    ) -> Result<Vec<Curve>> {
        let mut curves = Vec::new();
        loop {
            // About half of the arrows are tried, and then three from the curve above.
            plan((arrows.len() / 2 + 3) * height as usize)?;
            let rises =
                |arrow| self.descends(arrow, height).map(|descends| (!descends).then_some(arrow)).transpose();
            let Some(arrow) = arrows.iter().find_map(rises).transpose()? else { return Ok(curves) };
            // It goes up if its dual comes down. Otherwise it runs along the crater.
            let mut above = self.with_siblings(self.dual(arrow))?;
            if self.height(&above)? <= Some(height) {
                return Ok(curves);
            }
            curves.push(self.image(arrow));
            arrows = above.split_off(1);
            height += 1;
        }
    }
}
