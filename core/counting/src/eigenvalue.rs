//! The eigenvalue of Frobenius on the kernel of a rational isogeny: the work of an Elkies prime.

use num_integer::Integer;

use super::local::ShortCurve;
use super::torsion_point::TorsionPoint;
use isoscope_algebra::curve::division::Divisions;
use isoscope_algebra::error::{Error, Result};
use isoscope_algebra::field::{Elem, Ring};
use isoscope_algebra::integer::{inverse_mod, power_mod};
use isoscope_algebra::poly::Coefficients;
use isoscope_algebra::poly::quotient::{QuotientRing, Residue};

/// The eigenvalue, or both ±λ where the sign costs another power and `sign` does not ask for it.
pub(super) fn find<F: Coefficients>(
    kernel: &QuotientRing<F>,
    curve: &ShortCurve<F>,
    prime: u32,
    sign: bool,
) -> Result<Vec<u32>> {
    let frobenius = kernel.frobenius()?;
    let k = up_to_sign(kernel, curve, prime, &frobenius)?;
    let positive = if prime % 4 == 3 {
        // By Gauss's lemma, Frobenius multiplies the product of half the ordinates by (λ/ℓ) (Dewaghe,
        // doi:10.1090/S0025-5718-98-00962-4).
        (power_mod(k, prime / 2, prime) == 1)
            == kernel.polynomials.f.is_square_vartime(&norm_of_cubic(kernel, curve)?).has(0)
    } else if sign {
        let torsion = TorsionPoint::new(kernel, curve)?;
        let multiple =
            torsion.curve.multiply_vartime(&torsion.point, &k.into(), kernel.polynomials.observer)?;
        let [_, rise] =
            torsion.curve.offsets(&multiple, &torsion.other(&frobenius, &torsion.ordinate_ratio()?));
        kernel.is_zero(&rise).has(0)
    } else {
        return Ok(vec![k, prime - k]);
    };
    Ok(vec![if positive { k } else { prime - k }])
}

/// An abscissa as a fraction, and its two parts as lists whose convolutions are cheap to compare.
struct Multiple<F: Coefficients> {
    fraction: [Residue<F>; 2],
    lists: [Vec<Elem<F>>; 2],
}

/// The eigenvalue up to its sign, on points of one odd order n. Some i and j of about √n have [i]P = ±[j]πP (Thue). One
/// coefficient of the cross products rules out nearly every other pair (Gaudry and Morain,
/// doi:10.1145/1145768.1145791).
pub(super) fn up_to_sign<F: Coefficients>(
    kernel: &QuotientRing<F>,
    curve: &ShortCurve<F>,
    order: u32,
    frobenius: &Residue<F>,
) -> Result<u32> {
    let f = kernel.polynomials.f;
    let x = kernel.x()?;
    let mut own = Divisions::at_x(kernel, &curve.equation)?;
    let mut image = Divisions::at(kernel, &curve.equation, frobenius)?;
    let mut points = Vec::<Multiple<F>>::new();
    let mut images = Vec::<Multiple<F>>::new();
    let matches = |point: &Multiple<F>, image: &Multiple<F>| {
        f.convolve(&point.lists[0], &image.lists[1]) == f.convolve(&point.lists[1], &image.lists[0]) && {
            let [a, b] = &point.fraction;
            let [c, d] = &image.fraction;
            kernel.equal(&kernel.mul(a, d), &kernel.mul(b, c)).has(0)
        }
    };
    let ratio = |i: u32, j: u32| {
        let k = i * inverse_mod(j, order) % order;
        k.min(order - k)
    };
    for k in 1..=order / 2 {
        let fraction = own.abscissa(k, &x)?;
        let point = Multiple { lists: fraction.each_ref().map(|part| kernel.read(part)), fraction };
        if let Some((j, _)) = (1..).zip(&images).find(|(j, image)| k.gcd(j) == 1 && matches(&point, image)) {
            return Ok(ratio(k, j));
        }
        points.push(point);
        let fraction = image.abscissa(k, frobenius)?;
        let image = Multiple { lists: fraction.each_ref().map(|part| kernel.dual(part)), fraction };
        if let Some((i, _)) = (1..).zip(&points).find(|(i, point)| k.gcd(i) == 1 && matches(point, &image)) {
            return Ok(ratio(i, k));
        }
        images.push(image);
    }
    Err(Error::self_check("Frobenius has no eigenvalue on a kernel"))
}

/// The product of x³ + ax + b over the kernel's abscissas: up to sign, the determinant of
/// multiplication by the kernel polynomial modulo the cubic.
fn norm_of_cubic<F: Coefficients>(kernel: &QuotientRing<F>, curve: &ShortCurve<F>) -> Result<Elem<F>> {
    let polynomials = kernel.polynomials;
    let f = polynomials.f;
    let row = |shift: usize| {
        let multiple = polynomials.product(&polynomials.monomial(shift), kernel.modulus());
        let mut rest = polynomials.remainder(&multiple, &curve.short.cubic(f))?;
        rest.resize(3, f.zero());
        Ok::<_, Error>(rest)
    };
    let [top, u, v] = &[row(0)?, row(1)?, row(2)?];
    let minors = [(1, 2), (2, 0), (0, 1)].map(|(i, j)| f.sub(&f.mul(&u[i], &v[j]), &f.mul(&u[j], &v[i])));
    let determinant = f.dot(top, &minors);
    Ok(if kernel.degree() % 2 == 1 { f.neg(&determinant) } else { determinant })
}
