//! Cyclic isogenies of degree 2^n, for even n, as chains of 4-isogenies.

use num_bigint::BigInt;

use super::{Basis, Curve, Fp2, Line, Point, Strategy};
use crate::deuring::matrix::{inverse, low_bits};
use crate::deuring::parameters::Parameters;

/// The group of order 2^length below P + sQ, or if swapped below sP + Q with s even. Each has one such name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Kernel {
    pub(crate) length: u32,
    pub(crate) is_swapped: bool,
    /// Below 2^length.
    pub(crate) scalar: BigInt,
}

pub(crate) struct Isogeny<const N: usize> {
    /// In normal form.
    pub(crate) codomain: Curve<N>,
    /// The points of order 2 in its kernel and in its dual's. A chain is cyclic if those never meet.
    pub(crate) ends: [Line<N>; 2],
}

impl Kernel {
    /// From the coordinates of a point of order 2^f above it.
    pub(crate) fn below([a, b]: &[BigInt; 2], length: u32) -> Option<Self> {
        let is_swapped = !a.bit(0);
        let (odd, other) = if is_swapped { (b, a) } else { (a, b) };
        Some(Self { length, is_swapped, scalar: low_bits(&(other * inverse(odd, length)?), length) })
    }

    /// The coordinates of the point above it, and of one that completes a basis.
    pub(crate) fn vectors(&self) -> [[BigInt; 2]; 2] {
        let vectors = [[1.into(), self.scalar.clone()], [0.into(), 1.into()]];
        vectors.map(|[a, b]| if self.is_swapped { [b, a] } else { [a, b] })
    }
}

impl<const N: usize> Basis<N> {
    /// The kernel's generator, from the point above it.
    pub(crate) fn generator(&self, above: &Point<N>, length: u32) -> Line<N> {
        self.curve.doubled(&self.curve.line(above), Parameters::of(N).twos() - length)
    }

    /// `points` become their images.
    pub(crate) fn isogeny(&self, kernel: &Kernel, points: &mut [Line<N>]) -> Option<Isogeny<N>> {
        self.curve.isogeny(
            self.generator(&self.combine(&kernel.vectors()[0]), kernel.length),
            kernel.length,
            points,
        )
    }
}

impl<const N: usize> Curve<N> {
    /// `generator` has the exact order 2^length.
    pub(crate) fn isogeny(
        &self,
        generator: Line<N>,
        length: u32,
        points: &mut [Line<N>],
    ) -> Option<Isogeny<N>> {
        let (strategy, mut stack) = (Strategy::new(length / 2, 32, 22), vec![(generator, length / 2)]);
        let (mut a, mut c, mut first) = (self.a24, None, None);
        while let Some(kernel) = strategy.next(&mut stack, |point, heights| point.doubled(2 * heights, a, c))
        {
            let carried = stack.iter_mut().map(|(point, _)| point).chain(&mut *points);
            // Later kernels are not above (0, 0), which is in the last one's dual.
            let is_special = first.is_none() && kernel.x.square() == kernel.z.square();
            first.get_or_insert_with(|| self.doubled(&kernel, 1));
            let image = if is_special {
                above_origin(self.a, kernel.x == kernel.z, carried)
            } else {
                four(&kernel, carried)
            };
            (a, c) = (image[0], Some(image[1]));
        }
        let mut moved = [&*points, &[Line::at(Fp2::ZERO)]].concat();
        let codomain = Self::normal(((a * c?.inverse()).double() - Fp2::ONE).double(), &mut moved)?;
        let ends = [first?, moved.pop()?];
        points.copy_from_slice(&moved);
        Some(Isogeny { codomain, ends })
    }
}

/// Costello and Hisil's formulas. It gives the image's (A + 2 : 4).
fn four<'p, const N: usize>(kernel: &Line<N>, points: impl Iterator<Item = &'p mut Line<N>>) -> [Fp2<N>; 2] {
    let (plus, minus, square) = (kernel.x + kernel.z, kernel.x - kernel.z, kernel.z.square());
    let scale = square.double().double();
    for point in points {
        let (sum, difference) = (point.x + point.z, point.x - point.z);
        let (first, second, product) = (sum * minus, difference * plus, sum * difference * scale);
        let (u, v) = ((first + second).square(), (first - second).square());
        *point = Line { x: (u + product) * u, z: (v - product) * v };
    }
    [kernel.x.square().square(), square.square()]
}

/// The kernel's abscissa is 1, or else −1, which negating x and A makes 1. Then A' = 2(A + 6)/(A − 2).
fn above_origin<'p, const N: usize>(
    a: Fp2<N>,
    is_one: bool,
    points: impl Iterator<Item = &'p mut Line<N>>,
) -> [Fp2<N>; 2] {
    let (signed, two) = (|value: Fp2<N>| if is_one { value } else { -value }, Fp2::ONE.double());
    let a = signed(a);
    for point in points {
        let (x, z) = (signed(point.x), point.z);
        let (plus, minus, scaled) = ((x + z).square(), (x - z).square(), (two - a) * x * z);
        *point = Line { x: plus * (plus - scaled), z: scaled * minus };
    }
    [a + two, a - two]
}
