//! The signer's chains of (2, 2)-isogenies, one input a lane.

use isoscope_algebra::curve::ladder::double_repeatedly;
use isoscope_algebra::curve::montgomery::{MontgomeryLine, XPoint, a24};
use isoscope_algebra::field::{Elem, Ring};
use num_bigint::BigUint;

use super::ideals::Route;
use crate::matrix::Matrix;
use crate::survivors::Survivors;
use crate::theta;
use crate::v3::basis::Basis;
use crate::v3::canonical::{self, Model};
use crate::v3::{Line, ParameterSet, Points, Refusal, UNWATCHED, Values, commitment, matrix};

/// Each input's curve, with the images of the fixed basis P₀, Q₀ and of P₀ − Q₀ under its route's isogeny.
pub(super) fn follow<'a>(f: &'a Values<'a>, set: &ParameterSet, routes: &[&Route]) -> Option<Model<'a>> {
    let abscissas = f.of(set.signing().abscissas.iter().map(|x| f.base.load(std::slice::from_ref(x))));
    let line = MontgomeryLine::new(f, f.single(a24(f.base, &f.base.zero())));
    let kernels = columns(routes.iter().map(|route| &route.kernel));
    let moved = matrix::apply(&line, &abscissas, &kernels.iter().collect::<Vec<_>>(), set.twos);
    let generators = f.gather(&[&f.mul(&moved.x, &f.invert(&moved.z)), &abscissas], &[0, 2, 1, 3]);
    let basis = XPoint::new(f, f.pick(&abscissas, &[0, 1, 3]), f.pick(&f.one(), &[0; 3]));
    let product = Product::new(&line, &generators, set.ideal_chain_length(), &basis, routes.len())?;
    product.factor(f, 1)
}

/// The challenge curve and the auxiliary one, each with the images of the commitment's basis. For each input, the
/// kernel joins the commitment's basis times a matrix to the basis of `far`.
pub(super) fn split<'a>(
    f: &'a Values<'a>,
    set: &ParameterSet,
    [commitment, far]: [&Model<'a>; 2],
    matrices: &[Matrix],
) -> Option<[Model<'a>; 2]> {
    let line = MontgomeryLine::new(f, f.map(&f.join(&[&commitment.a, &far.a]), |a| a24(f.base, a)));
    let points = XPoint::join(f, &[&commitment.points, &far.points]).pick(f, &[0, 3, 1, 4, 2, 5]);
    let points =
        double_repeatedly(&line, points, (set.twos - set.response_bits()).into(), &()).expect(UNWATCHED);
    let [first, second, difference] = [0, 2, 4].map(|start| points.pick(f, &[start, start + 1]));
    let bases = Basis { line, first, second, difference };
    let matrices = columns(matrices.iter());
    let survivors = &mut Survivors::new(matrices.len());
    let generators = commitment::generators(set, &bases, &matrices.iter().collect::<Vec<_>>(), survivors)?;
    let product =
        Product::new(&bases.line, &generators, set.chain_length, &commitment.points, matrices.len())?;
    Some([product.factor(f, 0)?, product.factor(f, 1)?]).filter(|_| survivors.are_all_left())
}

fn columns<'m>(matrices: impl Iterator<Item = &'m Matrix>) -> Vec<[[BigUint; 2]; 2]> {
    let unsigned = |matrix: &Matrix| {
        matrix.columns.each_ref().map(|column| column.each_ref().map(|entry| entry.magnitude().clone()))
    };
    matrices.map(unsigned).collect()
}

/// The end of a chain: its zero and three points, as (x₁x₂, x₁z₂, z₁x₂) for theta coordinates (x : z) on each factor.
struct Product<'a> {
    coordinates: [Elem<Values<'a>>; 3],
    count: usize,
}

impl<'a> Product<'a> {
    /// The three points of `basis` are on the first curve.
    fn new(
        curves: &Line<'a>,
        generators: &Elem<Values<'a>>,
        length: u32,
        basis: &Points<'a>,
        count: usize,
    ) -> Option<Self> {
        let f = curves.f;
        let padded = XPoint::new(f, f.join(&[&basis.x, &f.one()]), f.join(&[&basis.z, &f.zero()]));
        let couples = [padded.pick(f, &[0, 3, 1, 3]), padded.pick(f, &[2, 3])];
        let survivors = &mut Survivors::<Refusal>::new(count);
        let codomain = theta::chain(curves, generators, length, &couples, survivors)?;
        let sources = [&codomain.zero, &codomain.images[0], &codomain.images[1]];
        let duals = [0, 1, 2, 3].map(|index| f.gather(&sources, &[index, 4 + index, 8 + index, 12 + index]));
        let [xx, xz, zx, zz] = commitment::product_coordinates(f, &duals);
        survivors.require(f.equal(&f.mul(&xx, &zz), &f.mul(&xz, &zx)), Refusal::NotSplit)?;
        survivors.are_all_left().then_some(Self { coordinates: [xx, xz, zx], count })
    }

    fn factor(&self, f: &Values<'a>, index: usize) -> Option<Model<'a>> {
        canonical::model(f, [&self.coordinates[0], &self.coordinates[2 - index]], self.count)
    }
}
