//! The isogeny of a kernel point on y² = x³ + ax + b, as a chain of prime degrees. Each step is Vélu's, and so is
//! the whole.

use num_bigint::{BigInt, BigUint};

use super::square_root::Kernel;
use super::strategy::Strategy;
use crate::curve::jacobian::{Affine, JacobianCurve};
use crate::curve::short::Short;
use crate::curve::weierstrass::Point;
use crate::error::{Error, Result};
use crate::field::{Extension, FiniteField, Ring, Value};
use crate::poly::Polynomials;

/// Up to this degree a step keeps a term for each abscissa of its kernel.
pub const MAX_LISTED_DEGREE: u32 = 13;

#[derive(Clone)]
pub(super) struct Step {
    pub(super) curve: Short<Extension>,
    pub(super) generator: Affine<Extension>,
    /// A prime.
    pub(super) degree: u32,
    /// Vélu's xQ, vQ and uQ. A large degree has none.
    terms: Vec<[Value; 3]>,
}

/// The steps and their last codomain, for a point whose order is the product of the rising primes `degrees`.
/// The large ones come last, when no other point need go through them.
pub(super) fn split(
    polynomials: Polynomials<Extension>,
    mut curve: Short<Extension>,
    kernel: Point<Extension>,
    degrees: &[u32],
) -> Result<(Vec<Step>, Short<Extension>)> {
    let f = polynomials.f;
    // In products, for the middle degree.
    let typical = degrees.get(degrees.len() / 2).map_or(2, |&degree| degree.min(1 << 10));
    let strategy = Strategy::new(
        degrees.len() as u32,
        13 * typical.ilog2(),
        if typical == 2 { 6 } else { 16 + 2 * typical },
    );
    // A point has as its order the product of the degrees from the present one up to its end.
    let mut stack = vec![((kernel, degrees.len()), degrees.len() as u32)];
    let mut steps = Vec::new();
    for (done, &degree) in degrees.iter().enumerate() {
        polynomials.observer.progress(done as u64, degrees.len() as u64);
        polynomials.checkpoint()?;
        let group = JacobianCurve { f, a: curve.a.clone() };
        let lower = |(point, end): &(Point<Extension>, usize), times: u32| {
            let start = end - times as usize;
            let scalar: BigInt =
                degrees[start..*end].iter().map(|&degree| BigUint::from(degree)).product::<BigUint>().into();
            (group.times(&scalar, point).expect("nothing cancels it"), start)
        };
        let generator = strategy.next(&mut stack, lower).and_then(|(point, _)| point);
        let generator = generator.ok_or_else(|| Error::self_check("a kernel's order is too small"))?;
        let step = Step { terms: listed_terms(&group, &generator, degree), curve, generator, degree };
        let mut points: Vec<_> = stack.iter_mut().map(|((point, _), _)| point).collect();
        let [v, w] = step.apply(polynomials, &mut points)?.unwrap_or_else(|| step.listed_sums(f));
        curve = Short { a: f.sub(&step.curve.a, &f.times(5, &v)), b: f.sub(&step.curve.b, &f.times(7, &w)) };
        steps.push(step);
    }
    Ok((steps, curve))
}

fn listed_terms(
    group: &JacobianCurve<Extension>,
    generator: &Affine<Extension>,
    degree: u32,
) -> Vec<[Value; 3]> {
    let f = group.f;
    let term = |[x, y]: &Affine<Extension>| {
        let slope = f.add(&f.times(3, &f.square(x)), &group.a);
        [x.clone(), if degree == 2 { slope } else { f.double(&slope) }, f.times(4, &f.square(y))]
    };
    match degree {
        2 | 3 => vec![term(generator)],
        ..=MAX_LISTED_DEGREE => group
            .multiples(&Some(generator.clone()), degree as usize / 2)
            .iter()
            .flatten()
            .map(term)
            .collect(),
        _ => Vec::new(),
    }
}

impl Step {
    /// This step, embedded in a larger field.
    pub(super) fn embedded(&self, embed: &dyn Fn(&Value) -> Value) -> Self {
        Self {
            curve: Short { a: embed(&self.curve.a), b: embed(&self.curve.b) },
            generator: self.generator.each_ref().map(embed),
            degree: self.degree,
            terms: self.terms.iter().map(|term| term.each_ref().map(embed)).collect(),
        }
    }

    /// Maps the points. A large degree finds Vélu's sums v and w on the way.
    pub(super) fn apply(
        &self,
        polynomials: Polynomials<Extension>,
        points: &mut [&mut Point<Extension>],
    ) -> Result<Option<[Value; 2]>> {
        if self.terms.is_empty() {
            return self.apply_by_polynomial(polynomials, points).map(Some);
        }
        self.apply_listed(polynomials.f, points);
        Ok(None)
    }

    fn listed_sums(&self, f: &Extension) -> [Value; 2] {
        self.terms.iter().fold([f.zero(), f.zero()], |[sum_v, sum_w], [x, v, u]| {
            [f.add(&sum_v, v), f.add(&sum_w, &f.add(u, &f.mul(x, v)))]
        })
    }

    /// Maps points by the listed terms: with d = x − xQ, X = x + Σ v/d + u/d², and Y = y(1 − Σ v/d² + 2u/d³).
    fn apply_listed(&self, f: &Extension, points: &mut [&mut Point<Extension>]) {
        let mut gaps = Vec::with_capacity(points.len() * self.terms.len());
        for point in points.iter_mut() {
            point.take_if(|[x, _]| self.terms.iter().any(|[root, ..]| root == x));
            if let Some([x, _]) = point {
                gaps.extend(self.terms.iter().map(|[root, ..]| f.sub(x, root)));
            }
        }
        let inverses = if gaps.is_empty() { gaps } else { f.invert_all_vartime(&gaps).expect("no gap is 0") };
        let affine = points.iter_mut().filter_map(|point| point.as_mut());
        for ([x, y], inverses) in affine.zip(inverses.chunks(self.terms.len())) {
            let mut slope = f.one();
            for ([_, v, u], inverse) in self.terms.iter().zip(inverses) {
                let mut quotient = f.mul(v, inverse);
                if self.degree > 2 {
                    let second = f.mul(u, &f.square(inverse));
                    *x = f.sub(x, &second);
                    quotient = f.add(&quotient, &f.double(&second));
                }
                *x = f.add(x, &quotient);
                slope = f.sub(&slope, &f.mul(&quotient, inverse));
            }
            *y = f.mul(y, &slope);
        }
    }

    /// With the cubic c, the power sums pᵢ of ψ's roots and L = ψ′/ψ, Kohel's form of the map is
    /// X = ℓx − 2p₁ − 2c′L − 4cL′, and Y = yX′.
    fn apply_by_polynomial(
        &self,
        polynomials: Polynomials<Extension>,
        points: &mut [&mut Point<Extension>],
    ) -> Result<[Value; 2]> {
        let f = polynomials.f;
        let Short { a, b } = &self.curve;
        let degree = i64::from(self.degree);
        let kernel = Kernel::new(polynomials, self)?;
        let mut expansions = vec![kernel.near(None)?];
        for point in points.iter() {
            expansions.push(point.as_ref().map_or(Ok(vec![f.zero()]), |[x, _]| kernel.near(Some(x)))?);
        }
        let constants: Vec<_> = expansions.iter().map(|psi| psi[0].clone()).collect();
        let mut logarithmic = expansions.iter().zip(inverses(f, &constants)).map(|(psi, inverse)| {
            let inverse = inverse?;
            let mut terms = Vec::new();
            for term in polynomials.series_derivative(psi) {
                terms.push(f.mul(&f.sub(&term, &f.convolve(&psi[1..], &terms)), &inverse));
            }
            Some(terms)
        });
        // At infinity, L is −p₁ − p₂ε − p₃ε².
        let sums =
            logarithmic.next().flatten().ok_or_else(|| Error::self_check("a kernel's order is too small"))?;
        let [p1, p2, p3] = [0, 1, 2].map(|order| f.neg(&sums[order]));
        for (point, l) in points.iter_mut().zip(logarithmic) {
            **point = point.take().zip(l).map(|([x, y], l)| {
                let four_c = f.double(&f.double(&self.curve.cubic_at(f, &x)));
                let two_slope = f.double(&f.add(&f.times(3, &f.square(&x)), a));
                let fall = f.dot(&[f.times(12, &x), f.times(3, &two_slope), f.double(&four_c)], &l);
                let poles = f.dot(&[two_slope, four_c], &l);
                [
                    f.sub(&f.times(degree, &x), &f.add(&f.double(&p1), &poles)),
                    f.mul(&y, &f.sub(&f.small(degree), &fall)),
                ]
            });
        }
        let v = f.add(&f.times(6, &p2), &f.times(degree - 1, a));
        let w = f.add(&f.add(&f.times(10, &p3), &f.times(6, &f.mul(a, &p1))), &f.times(2 * (degree - 1), b));
        Ok([v, w])
    }
}

/// The inverse of each value, with one inversion for all. 0 has none.
fn inverses(f: &Extension, values: &[Value]) -> Vec<Option<Value>> {
    let units: Vec<_> = values.iter().filter(|value| !f.is_zero_vartime(value)).cloned().collect();
    let mut found = if units.is_empty() { None } else { f.invert_all_vartime(&units) }.into_iter().flatten();
    values.iter().map(|value| if f.is_zero_vartime(value) { None } else { found.next() }).collect()
}
