//! Cyclic isogenies of degree 2^n, for even n, as chains of 4-isogenies.

use isoscope_algebra::curve::montgomery::{MontgomeryLine, XPoint};
use isoscope_algebra::field::{FiniteField, Ring};
use isoscope_algebra::isogeny::four;
use num_bigint::BigInt;

use super::{Basis, Curve};
use crate::level::{Field, Level};
use crate::matrix::{inverse, low_bits};

/// The group of order 2^length below P + sQ, or if swapped below sP + Q with s even. Each has one such name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Kernel {
    pub length: u32,
    pub is_swapped: bool,
    /// The scalar s, below 2^length.
    pub scalar: BigInt,
}

pub struct Isogeny {
    /// The codomain, in normal form.
    pub codomain: Curve<'static>,
    /// The points of order 2 in its kernel and in its dual's. A chain is cyclic if those never meet.
    pub ends: [XPoint<Field>; 2],
}

impl Kernel {
    /// From the coordinates of a point of order 2^f above it.
    pub fn below([a, b]: &[BigInt; 2], length: u32) -> Option<Self> {
        let is_swapped = !a.bit(0);
        let (odd, other) = if is_swapped { (b, a) } else { (a, b) };
        Some(Self { length, is_swapped, scalar: low_bits(&(other * inverse(odd, length)?), length) })
    }

    /// The coordinates of the point above it, and of one that completes a basis.
    pub fn vectors(&self) -> [[BigInt; 2]; 2] {
        let vectors = [[1.into(), self.scalar.clone()], [0.into(), 1.into()]];
        vectors.map(|[a, b]| if self.is_swapped { [b, a] } else { [a, b] })
    }
}

impl Basis {
    /// `points` become their images.
    pub fn isogeny(&self, kernel: &Kernel, points: &mut [XPoint<Field>]) -> Option<Isogeny> {
        let [above, _] = &kernel.vectors();
        let generator = self.generator(&self.combine(above), kernel.length);
        self.level.isogeny(&self.curve, generator, kernel.length, points)
    }
}

impl Level {
    /// `generator` has the exact order 2^length.
    pub(crate) fn isogeny(
        &'static self,
        domain: &Curve,
        generator: XPoint<Field>,
        length: u32,
        points: &mut [XPoint<Field>],
    ) -> Option<Isogeny> {
        let f = &self.f;
        let (start, steps) = (MontgomeryLine::new(f, domain.line.a24), length / 2);
        let mut first = None;
        let (line, _) =
            four::chain(start, (generator, steps), steps, four::IMAGE_COST, |index, _, kernel, stack| {
                let carried = stack.iter_mut().map(|(point, _)| point).chain(&mut *points);
                // Later kernels are not above (0, 0), which is in the last one's dual.
                let codomain = if index == 0 && f.square(&kernel.x) == f.square(&kernel.z) {
                    four::isogeny_above_origin(f, &domain.a, kernel.x == kernel.z, carried)
                } else {
                    four::isogeny(f, &kernel, carried)
                };
                first.get_or_insert_with(|| domain.doubled(kernel, 1));
                Some(codomain)
            })?;
        let a24 = f.mul(&line.a24, &f.invert_vartime(&line.c24?));
        let mut moved = [&*points, &[XPoint::at(f, f.zero())]].concat();
        let codomain = self.normal_form(&f.double(&f.sub(&f.double(&a24), &f.one())), &mut moved)?;
        let ends = [first?, moved.pop()?];
        points.clone_from_slice(&moved);
        Some(Isogeny { codomain, ends })
    }
}
