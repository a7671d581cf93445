//! Theta points, their doubles, and their images under a (2, 2)-isogeny.
//!
//! A bundle holds one point's four coordinates, or two points'. With H the Hadamard transform and S squaring,
//! a point is kept as its dual coordinates q, and H(S(H(q))) is those of its image times (α, β, γ, δ), the dual
//! coordinates of the codomain's zero. The names are those of the SQIsign specification.

use isoscope_algebra::field::bundle::{Bundle, Bundles};
use isoscope_algebra::field::{Elem, Mask, Ring, Spread};

pub(crate) type Thetas<'a, F> = Elem<Bundles<'a, F>>;

/// H(S(P)).
pub(super) fn dual_square<F: Spread>(f: &Bundles<F>, points: &Bundle<F>) -> Bundle<F> {
    f.hadamard_4(&f.square(points))
}

/// The reciprocals of each point's coordinates, up to a common factor: 6M.
pub(super) fn reciprocals<'a, F: Spread>(f: &Bundles<'a, F>, points: &Bundle<F>) -> Thetas<'a, F> {
    let width = points.width();
    let pick = |places: &[usize]| f.pick_loose(points, places);
    let pairs = f.mul(&pick(&[0, 2, 4, 6][..width / 2]), &pick(&[1, 3, 5, 7][..width / 2]));
    f.mul(&pick(&[1, 0, 3, 2, 5, 4, 7, 6][..width]), &f.pick(&pairs, &[1, 1, 0, 0, 3, 3, 2, 2][..width]))
}

/// The places in H(S(T₁)) and H(S(T₂)), for two points of order 8 above a kernel. Their images are
/// (x, x, y, y) and (z, w, z, w).
pub(super) mod place {
    pub const X_ALPHA: usize = 0;
    pub const X_BETA: usize = 1;
    pub const Y_GAMMA: usize = 2;
    pub const Y_DELTA: usize = 3;
    pub const Z_ALPHA: usize = 4;
    pub const W_BETA: usize = 5;
    pub const Z_GAMMA: usize = 6;
    pub const W_DELTA: usize = 7;
}
use place::*;

pub(super) struct Isogeny<'a, F: Spread> {
    f: &'a Bundles<'a, F>,
    /// H(S(T₁)) and H(S(T₂)).
    above: Bundle<F>,
    /// 1/α, 1/β, 1/γ and 1/δ, up to a common factor.
    inverses: Thetas<'a, F>,
}

impl<'a, F: Spread> Isogeny<'a, F> {
    /// The isogeny, from two points of order 8 above its kernel: 6M + 8S.
    pub(super) fn new(f: &'a Bundles<'a, F>, kernel: &Thetas<'a, F>) -> Self {
        let above = dual_square(f, &f.hadamard_4(kernel));
        let pick = |places: &[usize]| f.pick_loose(&above, places);
        let shared = f.mul(&pick(&[X_BETA, X_ALPHA]), &pick(&[W_DELTA, Z_GAMMA]));
        let inverses = f.mul(&shared, &pick(&[Z_GAMMA, W_DELTA, Z_ALPHA, W_BETA]));
        Self { f, above, inverses }
    }

    /// The inputs for which the formulas fail, as they do from a product of curves.
    pub(super) fn is_degenerate(&self) -> Mask {
        self.f.has_zero(&self.inverses)
    }

    /// The lanes whose T₁ and T₂ have a trivial Weil pairing. Only then do both give one ratio γ : δ.
    pub(super) fn is_isotropic(&self) -> Mask {
        let f = self.f;
        let ys = f.mul(&f.pick_loose(&self.above, &[Y_GAMMA, Y_DELTA]), &f.pick(&self.inverses, &[2, 3]));
        f.equal(&f.pick(&ys, &[0]), &f.pick(&ys, &[1]))
    }

    /// (α, β, γ, δ): 3M.
    pub(super) fn dual_zero(&self) -> Thetas<'a, F> {
        let f = self.f;
        let pick = |places: &[usize]| f.pick_loose(&self.above, places);
        let alpha_and_beta = f.mul(&f.mul(&pick(&[Z_ALPHA]), &pick(&[W_BETA])), &pick(&[X_ALPHA, X_BETA]));
        f.gather(&[&alpha_and_beta, &self.inverses], &[0, 1, 5, 4])
    }

    /// The images of points: 4M + 4S a point.
    pub(super) fn image(&self, points: &Thetas<'a, F>) -> Thetas<'a, F> {
        let f = self.f;
        f.mul(&dual_square(f, &f.hadamard_4(points)), &self.inverses)
    }

    /// Doubling on the codomain is the dual isogeny and then this one. These are the dual's constants: 1/a², 1/b²,
    /// 1/c² and 1/d² for the domain's zero.
    pub(super) fn way_back(&self) -> Thetas<'a, F> {
        reciprocals(self.f, &dual_square(self.f, &self.dual_zero()))
    }

    /// The doubles of points: 8M + 8S a point.
    pub(super) fn double(&self, way_back: &Thetas<'a, F>, points: &Thetas<'a, F>) -> Thetas<'a, F> {
        let f = self.f;
        let squares_on_domain = f.mul(&f.square(&dual_square(f, points)), way_back);
        f.mul(&f.hadamard_4(&squares_on_domain), &self.inverses)
    }
}
