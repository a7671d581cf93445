//! IdealToIsogenyIQO, Algorithms 2 and 3 of Onuki and Nakagawa.
//!
//! A *path* is a cyclic element of the position's ideal. The 2-power part of its kernel, after the
//! ideal's isogeny, is the isogeny to take. Kani's lemma then recovers an odd isogeny to the new curve.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::One;

use super::curves::{Basis, Kernel, Line, Point};
use super::matrix::Matrix;
use super::parameters::Parameters;
use super::quaternions::{Lattice, Quaternion, Reduced, cornacchia};
use super::theta;
use super::tuples::Tuple;
use crate::random::Random;

/// Draws from one lattice. About one in 6·f₂ is short enough, odd, and completes 2^f₂.
const DRAWS: usize = 1 << 14;
/// A chain can fail only by meeting a product on its way, about 10 times in p.
const CHAINS: usize = 4;

/// A curve, and an isogeny of odd degree from E₀ to it.
#[derive(Clone)]
pub(super) struct Position<const N: usize> {
    pub(super) basis: Basis<N>,
    pub(super) ideal: Lattice,
    /// The isogeny, from E₀'s basis to `basis`.
    pub(super) torsion: Matrix<N>,
}

/// A step in dimension one, with what it did to a basis (R, S) whose R is above its kernel.
struct Step<const N: usize> {
    /// The codomain's own.
    basis: Basis<N>,
    /// The images of R and S.
    images: [Point<N>; 2],
    /// The points of E₀ that R and S come from.
    sources: Matrix<N>,
    length: u32,
}

impl<const N: usize> Position<N> {
    const PARAMETERS: Parameters = Parameters::of(N);

    pub(super) fn start(tuples: &[Tuple<N>]) -> Self {
        let Tuple { basis, torsion, .. } = &tuples[0];
        Self { basis: *basis, ideal: Lattice::order(Self::PARAMETERS.p()), torsion: torsion.clone() }
    }

    /// Of the path's first steps, at most f. An endomorphism's kernel is its dual's image.
    pub(super) fn kernel(&self, path: &Quaternion, length: u32) -> Option<Kernel> {
        let image = self.torsion.after(&Matrix::of(&path.conjugate()));
        image.0.iter().find_map(|column| Kernel::below(column, length))
    }

    /// Takes `length` steps, and leaves in `path` what remains of it. It fails if no tuple serves.
    pub(super) fn walk(
        mut self,
        path: &mut Quaternion,
        mut length: u32,
        tuples: &[Tuple<N>],
        random: &mut Random,
    ) -> Option<Self> {
        while length > 0 {
            let step = self.step(path, length.min(Self::PARAMETERS.step))?;
            length -= step.length;
            let reached = self.ideal.meet(path, &(BigInt::one() << step.length)).reduced();
            let (known, torsion) = tuples.iter().find_map(|tuple| step.recover(tuple, &reached, random))?;
            // The next step's lattices are cut out modulo these norms.
            let is_fit = |degree: &BigInt| {
                degree.is_odd()
                    && tuples.iter().all(|tuple| !degree.is_multiple_of(&tuple.norm) || tuple.norm.is_one())
            };
            let (short, _) = reached.find(&(reached.size() << 3), DRAWS, random, is_fit)?;
            *path = reached.lattice.moved(path, &short);
            self = Self::by(step.basis, &reached.lattice, (&known, &torsion), &short)?;
        }
        Some(self)
    }

    /// The same curve, by the isogeny that an element of odd degree stands for, such as a finished path.
    pub(super) fn through(&self, element: &Quaternion) -> Option<Self> {
        let own = Quaternion::integer(element.p, self.ideal.norm.clone());
        Self::by(self.basis, &self.ideal, (&own, &self.torsion), element)
    }

    /// Two isogenies to one curve differ by an endomorphism of E₀, so one of odd degree gives the other.
    fn by(
        basis: Basis<N>,
        ideal: &Lattice,
        (known, torsion): (&Quaternion, &Matrix<N>),
        wanted: &Quaternion,
    ) -> Option<Self> {
        let torsion = torsion.after(&Matrix::of(&ideal.moved(known, wanted))).over(&ideal.degree(known))?;
        Some(Self { basis, ideal: ideal.equivalent(wanted), torsion })
    }

    fn step(&self, path: &Quaternion, length: u32) -> Option<Step<N>> {
        let (kernel, curve) = (self.kernel(path, length)?, &self.basis.curve);
        let (vectors, other) = (kernel.vectors(), &self.basis.points[usize::from(!kernel.is_swapped)]);
        let above = self.basis.combine(&vectors[0]);
        let mut lines =
            [above, curve.point(other), curve.add(&above, &other.negated())].map(|point| curve.line(&point));
        let codomain = curve.isogeny(self.basis.generator(&above, length), length, &mut lines)?.codomain;
        let images =
            Basis::lift(codomain, &Line::abscissas(&lines)?)?.points.map(|point| codomain.point(&point));
        Some(Step {
            basis: Basis::of(codomain)?,
            images,
            sources: self.torsion.inverse()?.after(&Matrix(vectors)),
            length,
        })
    }
}

impl<const N: usize> Step<N> {
    /// An element β of `reached` whose isogeny passes through the tuple's curve, and that isogeny's matrix.
    ///
    /// The part from that curve on has an odd degree q, with 2^f₂ − q the norm of some α in its order.
    fn recover(
        &self,
        tuple: &Tuple<N>,
        reached: &Reduced,
        random: &mut Random,
    ) -> Option<(Quaternion, Matrix<N>)> {
        let through_tuple = if tuple.norm.is_one() {
            reached
        } else {
            &reached.lattice.restrict(&tuple.norm, |element| (&tuple.sigma * element).coordinates()).reduced()
        };
        let whole = BigInt::one() << Parameters::of(N).chain;
        // Near the tuple's curve, every short element is a multiple of one even one.
        through_tuple.find(&whole, 128, random, BigInt::is_odd)?;
        let complete = |degree: &BigInt| degree.is_odd().then(|| cornacchia(tuple.d, &(&whole - degree)))?;
        through_tuple.draw(&whole, DRAWS, random, complete).take(CHAINS).find_map(|(beta, degree, alpha)| {
            let dual = self.by_kani(tuple, &beta, &alpha, &degree)?;
            Some((beta, dual.inverse()?.after(&tuple.torsion).times(&degree)))
        })
    }

    /// EvalByKani, Algorithm 1: the matrix of the dual ψ of that part.
    ///
    /// (ψ, ᾱ) is the first row of an isogeny from the product of the two curves, with the kernel
    /// (Y, αψ(Y)/q) for Y in the 2^f₂-torsion. On the step's images, ψ is β.
    fn by_kani(
        &self,
        tuple: &Tuple<N>,
        beta: &Quaternion,
        [a, b]: &[BigInt; 2],
        degree: &BigInt,
    ) -> Option<Matrix<N>> {
        let Parameters { step, chain, .. } = Parameters::of(N);
        let on_images = |element: &Quaternion| {
            tuple.torsion.after(&Matrix::of(element)).after(&self.sources).over(&tuple.norm)
        };
        let alpha = &Quaternion::integer(beta.p, a * &tuple.norm) + &tuple.sigma.times(b);
        let partners = on_images(&(&alpha * beta))?.over(&(degree * &tuple.norm))?;
        let above = [(0, step - self.length), (1, step)].map(|(index, doublings)| {
            let partner = partners.times(&(BigInt::one() << doublings));
            [self.images[index].doubled(doublings), tuple.basis.combine(&partner.0[index])]
        });

        let points = self.basis.with_difference().into_iter().chain([self.images[1]]);
        let points: Vec<_> = points.map(|point| [point, Point::INFINITY]).collect();
        let factors = theta::chain([self.basis.curve, tuple.basis.curve], above, chain, &points)?;
        let expected = tuple.basis.curve.line(&tuple.basis.combine(&on_images(beta)?.0[1]));
        let abscissas = factors.iter().find_map(|factor| factor.onto(&tuple.roots, &expected))?;
        let images = Basis::lift(tuple.basis.curve, &abscissas)?;
        Some(Matrix(tuple.basis.coordinates(&images.points)?.try_into().ok()?))
    }
}
