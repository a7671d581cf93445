//! IdealToIsogenyIQO, Algorithms 2 and 3 of Onuki and Nakagawa (ePrint 2024/778).
//!
//! A *path* is a cyclic element of the position's ideal. The 2-power part of its kernel, after the
//! ideal's isogeny, is the isogeny to take. Kani's lemma then recovers an odd isogeny to the new curve.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::One;

use super::curves::{Basis, Kernel};
use super::level::Field;
use super::matrix::Matrix;
use super::parameters::Parameters;
use super::quaternions::{Lattice, LllBasis, Quaternion, solve_binary_form};
use super::tuples::Tuple;
use crate::product::Domain;
use isoscope_algebra::curve::jacobian::Jacobian;
use isoscope_algebra::curve::montgomery::XPoint;
use isoscope_algebra::random::Random;

/// Draws from one lattice. About one in 6·f₂ is short enough, odd, and completes 2^f₂.
const DRAWS: usize = 1 << 14;
/// A chain can fail only by meeting a product on its way, about 10 times in p.
const CHAINS: usize = 4;

/// A curve, and an isogeny of odd degree from E₀ to it.
#[derive(Clone)]
pub(super) struct Position {
    pub(super) basis: Basis,
    pub(super) ideal: Lattice,
    /// The isogeny, from E₀'s basis to `basis`.
    pub(super) torsion: Matrix,
}

/// A step in dimension one, with what it did to a basis (R, S) whose R is above its kernel.
struct Step {
    /// The codomain's own basis.
    basis: Basis,
    /// The images of R and S.
    images: [Jacobian<Field>; 2],
    /// The points of E₀ that R and S come from.
    sources: Matrix,
    length: u32,
}

impl Position {
    pub(super) fn start(tuples: &[Tuple]) -> Self {
        let Tuple { basis, torsion, .. } = &tuples[0];
        Self {
            basis: basis.clone(),
            ideal: Lattice::order(&basis.level.parameters.algebra()),
            torsion: torsion.clone(),
        }
    }

    /// The kernel of the path's first steps, at most f. An endomorphism's kernel is its dual's image.
    pub(super) fn kernel(&self, path: &Quaternion, length: u32) -> Option<Kernel> {
        let image = self.torsion.after(&Matrix::of(&path.conjugate()));
        image.columns.iter().find_map(|column| Kernel::below(column, length))
    }

    /// Takes `length` steps, and leaves in `path` what remains of it. It fails if no tuple serves.
    pub(super) fn walk(
        mut self,
        path: &mut Quaternion,
        mut length: u32,
        tuples: &[Tuple],
        random: &mut Random,
    ) -> Option<Self> {
        while length > 0 {
            let step = self.step(path, length.min(self.basis.level.parameters.step))?;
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
            self = Self::change_isogeny(step.basis, &reached.lattice, (&known, &torsion), &short)?;
        }
        Some(self)
    }

    /// This curve, reached by the isogeny that an element of odd degree stands for, such as a finished path.
    pub(super) fn reached_by(&self, element: &Quaternion) -> Option<Self> {
        let own = Quaternion::integer(&element.algebra, self.ideal.norm.clone());
        Self::change_isogeny(self.basis.clone(), &self.ideal, (&own, &self.torsion), element)
    }

    /// Two isogenies to one curve differ by an endomorphism of E₀, so one of odd degree gives the other.
    fn change_isogeny(
        basis: Basis,
        ideal: &Lattice,
        (known, torsion): (&Quaternion, &Matrix),
        wanted: &Quaternion,
    ) -> Option<Self> {
        let torsion = torsion.after(&Matrix::of(&ideal.moved(known, wanted))).over(&ideal.degree(known))?;
        Some(Self { basis, ideal: ideal.equivalent(wanted), torsion })
    }

    fn step(&self, path: &Quaternion, length: u32) -> Option<Step> {
        let Basis { level, curve, points } = &self.basis;
        let kernel = self.kernel(path, length)?;
        let vectors = kernel.vectors();
        let r = self.basis.combine(&vectors[0]);
        let s = &points[usize::from(!kernel.is_swapped)];
        let mut x_points =
            [&r, &curve.short.lift(s), &curve.difference(&r, s)].map(|point| curve.x_point(point));
        let codomain =
            level.isogeny(curve, self.basis.generator(&r, length), length, &mut x_points)?.codomain;
        let images = Basis::lift(level, &codomain, &XPoint::abscissas(&level.f, &x_points)?)?.points;
        Some(Step {
            images: images.map(|point| codomain.short.lift(&point)),
            basis: Basis::of(level, codomain)?,
            sources: self.torsion.inverse()?.after(&Matrix::new(vectors, level.parameters.twos())),
            length,
        })
    }
}

impl Step {
    /// An element β of `reached` whose isogeny passes through the tuple's curve, and that isogeny's matrix.
    ///
    /// The part from that curve on has an odd degree q, with 2^f₂ − q the norm of some α in its order.
    fn recover(
        &self,
        tuple: &Tuple,
        reached: &LllBasis,
        random: &mut Random,
    ) -> Option<(Quaternion, Matrix)> {
        let through_tuple = if tuple.norm.is_one() {
            reached
        } else {
            &reached.lattice.restrict(&tuple.norm, |element| (&tuple.sigma * element).coordinates()).reduced()
        };
        let whole = BigInt::one() << self.basis.level.parameters.chain;
        // Near the tuple's curve, every short element is a multiple of one even one.
        through_tuple.find(&whole, 128, random, BigInt::is_odd)?;
        let complete =
            |degree: &BigInt| degree.is_odd().then(|| solve_binary_form(tuple.d, &(&whole - degree)))?;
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
        tuple: &Tuple,
        beta: &Quaternion,
        [a, b]: &[BigInt; 2],
        degree: &BigInt,
    ) -> Option<Matrix> {
        let Parameters { step, chain, .. } = self.basis.level.parameters;
        let Basis { level, curve: target, .. } = &tuple.basis;
        let on_images = |element: &Quaternion| {
            tuple.torsion.after(&Matrix::of(element)).after(&self.sources).over(&tuple.norm)
        };
        let alpha = &Quaternion::integer(&beta.algebra, a * &tuple.norm) + &tuple.sigma.times(b);
        let partners = on_images(&(&alpha * beta))?.over(&(degree * &tuple.norm))?;
        let above = [(0, step - self.length), (1, step)].map(|(index, doublings)| {
            let partner = partners.times(&(BigInt::one() << doublings));
            [
                self.basis.curve.short.double_repeatedly(&self.images[index], doublings),
                tuple.basis.combine(&partner.columns[index]),
            ]
        });

        let points = self.basis.with_difference().into_iter().chain([self.images[1].clone()]);
        let domain = Domain::new([&self.basis.curve, target], &above, chain, &points.collect::<Vec<_>>())?;
        let factors = domain.codomain(level)?;
        let expected = target.x_point(&tuple.basis.combine(&on_images(beta)?.columns[1]));
        let abscissas = factors.iter().find_map(|factor| factor.onto(&level.f, &tuple.roots, &expected))?;
        let images = Basis::lift(level, target, &abscissas)?;
        Some(Matrix::new(tuple.basis.coordinates(&images.points)?.try_into().ok()?, level.parameters.twos()))
    }
}
