//! Membership in G₁ and G₂ of a BLS12 curve, by an endomorphism (Scott, ePrint 2021/1130). Both have r = z⁴ − z² + 1.
//!
//! No square root is taken. With c = x³ + b, the point (x, √c) is (cx, c²) on an isomorphic curve, and the formulas
//! for a = 0 are the same on all such curves.

use isoscope_algebra::error::Result;
use isoscope_algebra::field::{Elem, FiniteField, Mask, Ring};
use isoscope_algebra::observer::Observer;
use num_bigint::{BigInt, BigUint};
use num_integer::Integer as _;
use num_traits::One;

use crate::{Curve, Element, Integer};

/// The z of BLS12-381.
const Z_381: i128 = -0xd201_0000_0001_0000;

fn characteristic(z: &BigInt) -> BigInt {
    (z - 1u32).pow(2) * (z.pow(4) - z.pow(2) + 1u32) / 3u32 + z
}

/// Whether it is y² = x³ + 4 over that curve's field, or y² = x³ + 4(i + 1) over its extension by i.
pub(crate) fn is_bls12_381(curve: &Curve) -> bool {
    let field = curve.field();
    if field.tables().p().bits() != 381 || field.characteristic().0 != characteristic(&Z_381.into()) {
        return false;
    }
    let b = match (field.degree(), field.generator()) {
        (1, _) => field.element(4),
        (2, i) if (&i * &i + 1).is_zero() => (i + 1) * 4,
        _ => return false,
    };
    Curve::new(field, 0, b).is_ok_and(|standard| standard == *curve)
}

/// On G₁, [z²](x, y) = (factor·x, −y). Their difference has the degree r, so its kernel is the subgroup, and no point of
/// the twist passes. On G₂, [z](x, y) has the abscissa factor·x^p.
pub(super) struct Endomorphism {
    /// The absolute value of the curve's parameter z.
    seed: BigUint,
    pub(super) factor: BigUint,
}

impl Endomorphism {
    /// It reads the factor off a point of the subgroup, and checks all that the test relies on.
    pub(super) fn new(
        curve: &Curve,
        r: &BigUint,
        cofactor: &BigUint,
        observer: &dyn Observer,
    ) -> Result<Option<Self>> {
        let field = curve.field();
        let seed = (((r * 4u32 - 3u32).sqrt() + 1u32) >> 1u32).sqrt();
        let [lower @ .., b] = curve.ainvs();
        if seed.pow(4) + 1u32 != r + seed.pow(2) || !lower.iter().all(Element::is_zero) || field.degree() > 2
        {
            return Ok(None);
        }
        let points = r * cofactor;
        let point = curve.point_of_order(r, &points, observer)?;
        let scalar = Integer::natural(seed.pow(3 - field.degree()));
        let multiple = point.multiply_observed(scalar, observer)?;
        let conjugate = |value: &Element| Element::new(field, field.f().frobenius(value.value()));
        let factor =
            point.coordinates().zip(multiple.coordinates()).and_then(|((x, y), (image_x, image_y))| {
                let factor = image_x * conjugate(&x).inverse()?;
                let is_endomorphism = &factor * &factor * &factor * conjugate(&b) == b;
                let has_right_kernel = match field.degree() {
                    1 => image_y == -y && factor != field.element(1),
                    _ => separates_g2(&field.characteristic().0, &seed, r, &points),
                };
                (is_endomorphism && has_right_kernel).then(|| factor.code())
            });
        Ok(factor.map(|factor| Self { seed, factor }))
    }

    /// The lanes in which x is an abscissa of the subgroup, given x³ + b. Over F_p², a point of the twist may pass too.
    pub(super) fn members<F: FiniteField>(
        &self,
        f: &F,
        factor: &Elem<F>,
        x: &Elem<F>,
        cubic: &Elem<F>,
    ) -> Mask {
        let start = [f.mul(cubic, x), f.double(&f.square(cubic))];
        let [first_x, first_w, first_z] = multiple(f, &start, &self.seed);
        if f.degree() == 2 {
            let image = f.mul(&f.mul(factor, &f.frobenius(x)), cubic);
            return f.equal(&first_x, &f.mul(&image, &f.square(&first_z))) - f.is_zero(&first_z);
        }
        // Without its Z, the multiple is an affine point of yet another isomorphic curve.
        let [last_x, last_w, last_z] = multiple(f, &[first_x, first_w], &self.seed);
        let z = f.mul(&first_z, &last_z);
        let zz = f.square(&z);
        let has_abscissa = f.equal(&last_x, &f.mul(&f.mul(factor, &start[0]), &zz));
        let has_ordinate = f.is_zero(&f.add(&last_w, &f.mul(&start[1], &f.mul(&zz, &z))));
        (has_abscissa & has_ordinate) - f.is_zero(&z)
    }
}

/// The map ψ on G₂ has the degree p and the trace z + 1. So a point whose images under ψ and [z] have one abscissa is
/// killed by p − z or by 2z² + z + p. This tells whether only the subgroup is.
fn separates_g2(p: &BigInt, seed: &BigUint, r: &BigUint, points: &BigUint) -> bool {
    let seed = BigInt::from(seed.clone());
    let shared = |degree: BigInt| degree.magnitude().gcd(points);
    [-&seed, seed]
        .iter()
        .any(|z| characteristic(z) == *p && shared(p - z) == *r && shared(z * z * 2u32 + z + p).is_one())
}

/// [k](x, y) in Jacobian coordinates on a curve with a = 0. Both points hold W = 2Y in the place of Y, which spares
/// additions. Where a formula does not apply, Z becomes 0 and stays so.
fn multiple<F: Ring>(f: &F, [base_x, base_w]: &[Elem<F>; 2], k: &BigUint) -> [Elem<F>; 3] {
    let (mut x, mut w, mut z) = (base_x.clone(), base_w.clone(), f.one());
    for bit in (0..k.bits() - 1).rev() {
        // 4M + 3S.
        let slope = f.mul(&x, &f.add_loose(&f.double(&x), &x));
        let ww = f.square(&w);
        let xww = f.mul(&x, &ww);
        z = f.mul(&w, &z);
        x = f.sub(&f.sub(&f.square(&slope), &xww), &xww);
        w = f.sub(&f.mul(&f.add_loose(&slope, &slope), &f.sub_loose(&xww, &x)), &f.square(&ww));
        if k.bit(bit) {
            // 8M + 3S.
            let zz = f.square(&z);
            let run = f.sub(&f.mul(base_x, &zz), &x);
            let rise = f.sub_loose(&f.mul(base_w, &f.mul(&zz, &z)), &w);
            let twice_run = f.add_loose(&run, &run);
            let square = f.square(&twice_run);
            let [cube, scaled_x] = [&run, &x].map(|factor| f.mul(factor, &square));
            z = f.mul(&z, &twice_run);
            x = f.sub(&f.sub(&f.square(&rise), &cube), &f.double(&scaled_x));
            w = f.double(&f.sub(&f.mul(&rise, &f.sub_loose(&scaled_x, &x)), &f.mul(&w, &cube)));
        }
    }
    [x, w, z]
}
