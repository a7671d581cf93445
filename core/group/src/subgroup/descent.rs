//! Membership on y² = x(x² + ax + b), whose points of even order form a cyclic group of order 4 or 8.
//!
//! A point of odd order has a preimage under the 2-isogeny from Y² = X(X − e)(X − e′), where e, e′ = a ± 2√b. Two square
//! roots give it, as in Pornin's halving (ePrint 2022/1164). The 2-part of that curve has an exponent that divides q − 1,
//! so one Tate pairing with values in F_q does the rest, as in Koshelev's test (ePrint 2022/037).

use isoscope_algebra::field::addition_chain::AdditionChain;
use isoscope_algebra::field::{Elem, Mask};
use num_bigint::BigUint;

use super::fields::KeyField;
use crate::{Curve, Element, Integer};

pub(super) struct Descent {
    /// The codes of a, b, e and λ.
    pub(super) constants: [BigUint; 4],
    /// (q − 1)/4, for the cofactor 8. The pairing is then (Y − λ(X − e))²/(X − e) to this power, where λ is the slope at a
    /// half of (e, 0). For the cofactor 4 it is whether X − e is a square.
    quarter: Option<AdditionChain>,
}

impl Descent {
    /// The test for a curve and its cofactor, if it applies. Of the pairings that there are, it takes the one that is 1
    /// at (0, 0), which is the isogeny's kernel.
    pub(super) fn new(curve: &Curve, cofactor: &BigUint) -> Option<Self> {
        let cofactor = u8::try_from(cofactor).ok().filter(|cofactor| [4, 8].contains(cofactor))?;
        let [a1, a, a3, b, a6] = curve.ainvs();
        if [a1, a3, a6].iter().any(|term| !term.is_zero()) || (&a * &a - &b * 4).sqrt().is_some() {
            return None;
        }
        let twice_root = b.sqrt()? * 2;
        let roots = [&a + &twice_root, &a - &twice_root];
        let with = |e: &Element, lambda: Element, quarter| Self {
            constants: [&a, &b, e, &lambda].map(Element::code),
            quarter,
        };
        if cofactor == 4 {
            return Some(with(
                roots.iter().find(|&e| (-e).sqrt().is_some())?,
                curve.field().element(0),
                None,
            ));
        }
        let q = curve.field().tables().q();
        let quarter = (!q.bit(1)).then(|| q >> 2u32)?;
        let (e, root) = roots.iter().find_map(|e| Some((e, e.sqrt()?)))?;
        let gap = ((e - &a) * 2).sqrt()?;
        let is_trivial_on_kernel = |lambda: &Element| {
            (-(lambda * lambda * e)).pow(Integer::natural(quarter.clone())) == Some(curve.field().element(1))
        };
        let lambda = [&root + &gap, &root - &gap].into_iter().find(is_trivial_on_kernel)?;
        Some(with(e, lambda, Some(AdditionChain::new(&quarter))))
    }

    /// The lanes in which x/z is the abscissa of a point of the subgroup. Those of order 1 or 2 are not decided.
    pub(super) fn members<F: KeyField>(
        &self,
        f: &F,
        constants: &[Elem<F>],
        x: &Elem<F>,
        z: &Elem<F>,
    ) -> Mask {
        let [a, b, e, lambda] = constants else { unreachable!("a descent has four constants") };
        let (zz, az) = (f.square(z), f.mul(a, z));
        let (w, has_w) = f.roots(&f.mul(x, z));
        let (v, has_v) = f.roots(&f.add(&f.mul(x, &f.add_loose(x, &az)), &f.mul(b, &zz)));
        // The preimage has X = a + 2x + 2√(x² + ax + b) and Y = 2X√x. Here they are times z² and z³.
        let abscissa = f.mul(&f.add_loose(&az, &f.double(&f.add(x, &v))), z);
        let vertical = f.sub(&abscissa, &f.mul(e, &zz));
        let Some(quarter) = &self.quarter else { return has_w & has_v & f.is_square_vartime(&vertical) };
        let ordinate = f.mul(&abscissa, &f.add_loose(&w, &w));
        let tangent = f.sub_loose(&ordinate, &f.mul(&f.mul(lambda, z), &vertical));
        // Fourth powers do not count, so dividing by the vertical is multiplying by its cube.
        let value = f.mul(&f.square(&f.mul(&tangent, &vertical)), &vertical);
        has_w & has_v & f.equal(&quarter.power(f, &value), &f.one())
    }
}
