//! The kernels of a degree ℓ that divides q + 1, on a curve whose trace is 0.
//!
//! Frobenius then has the eigenvalues 1 and −1 on the ℓ-torsion. So there are just two rational subgroups, one
//! of points of the curve and one of points of its twist, and no polynomial need be factored.

use crate::curve::ladder::ladder_vartime;
use crate::curve::line::XLine;
use crate::curve::short::{Short, ShortLine};
use crate::curve::weierstrass::Weierstrass;
use crate::error::Result;
use crate::field::Elem;
use crate::poly::{Coefficients, Poly, Polynomials};
use crate::random::Random;

/// Each try finds a given side's subgroup with a chance of about a third at least.
const MAX_TRIES: usize = 256;

/// The kernel polynomials of an odd prime degree, for p > 3. `None` unless the degree divides q + 1 and the points
/// agree with a trace of 0.
pub(super) fn kernels<F: Coefficients>(
    polynomials: Polynomials<F>,
    curve: &Weierstrass<F>,
    degree: u32,
) -> Result<Option<Vec<Poly<F>>>> {
    let f = polynomials.f;
    if f.q_mod(degree) != degree - 1 {
        return Ok(None);
    }
    let short = curve.short();
    let Some(generators) = generators(polynomials, &short, degree)? else { return Ok(None) };
    let [shift, scale] = curve.to_short();
    let kernel = |generator: &[Elem<F>; 2]| {
        let multiples = half_of_multiples(&short.line(f), generator, degree);
        let denominators: Vec<_> = multiples.iter().map(|[_, z]| f.mul(z, &scale)).collect();
        let inverses = f.invert_all_vartime(&denominators).expect("the generator has order ℓ");
        let own_x =
            |([x, z], inverse): (&[Elem<F>; 2], Elem<F>)| f.mul(&f.sub(x, &f.mul(z, &shift)), &inverse);
        polynomials.with_roots(&multiples.iter().zip(inverses).map(own_x).collect::<Vec<_>>())
    };
    generators.iter().map(kernel).collect::<Result<_>>().map(Some)
}

/// A point of order ℓ on the curve, and one on its twist.
fn generators<F: Coefficients>(
    polynomials: Polynomials<F>,
    curve: &Short<F>,
    degree: u32,
) -> Result<Option<[[Elem<F>; 2]; 2]>> {
    let Polynomials { f, observer, .. } = polynomials;
    let line = curve.line(f);
    let cofactor = (f.q() + 1u32) / degree;
    let mut random = Random::fresh()?;
    let mut found = [None, None];
    for _ in 0..MAX_TRIES {
        let x = f.random_element(&mut random);
        let side = usize::from(f.is_square_vartime(&curve.cubic_at(f, &x)).has(0));
        if found[side].is_some() {
            continue;
        }
        let point = ladder_vartime(&line, &x, None, &cofactor, observer)?;
        if f.is_zero_vartime(&point[1]) {
            continue;
        }
        let multiple = ladder_vartime(&line, &point[0], Some(&point[1]), &degree.into(), observer)?;
        if !line.classify(&multiple).infinite.has(0) {
            break;
        }
        found[side] = Some(point);
        if let [Some(first), Some(second)] = found {
            return Ok(Some([first, second]));
        }
    }
    Ok(None)
}

fn half_of_multiples<F: Coefficients>(
    line: &ShortLine<F>,
    point: &[Elem<F>; 2],
    degree: u32,
) -> Vec<[Elem<F>; 2]> {
    let mut multiples = vec![point.clone(), line.double(point)];
    for k in 2..degree as usize / 2 {
        multiples.push(line.differential_add(&multiples[k - 1], point, &multiples[k - 2]));
    }
    multiples.truncate(degree as usize / 2);
    multiples
}
