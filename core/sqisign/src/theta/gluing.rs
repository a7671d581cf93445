//! The first isogeny of a chain, from a product of curves to a Jacobian, with abscissas alone.
//!
//! The fourth dual coordinate of its codomain's zero is 0, so the usual formula loses the fourth of an image.
//! Riemann's relation does not: H(θ(P + Q)·θ(P − Q)) is the dual coordinates of P's image times those of Q's. A point
//! of order 8 above the kernel serves as the first Q, since its image has a known shape.
//!
//! Abscissas do not tell (P₁, P₂) from (P₁, −P₂). Assuming that shape picks the signs that make the kernel isotropic.

use isoscope_algebra::curve::line::XLine;
use isoscope_algebra::curve::montgomery::{MontgomeryLine, XPoint};
use isoscope_algebra::field::bundle::{Bundle, Bundles};
use isoscope_algebra::field::{Elem, Ring, Spread};

use super::point::place::*;
use super::point::{Thetas, dual_square, reciprocals};
use super::{Couples, Curves, Flaw};
use crate::survivors::Survivors;

/// [2^k]G and [2^k − 1]G, for both generators G.
pub(super) struct Multiples<'a, F: Spread> {
    power: Couples<'a, F>,
    previous: Couples<'a, F>,
}

impl<'a, F: Spread> Multiples<'a, F> {
    pub(super) fn first(curves: &Curves<'a, F>, generators: &Elem<Bundles<'a, F>>) -> Self {
        Self { power: XPoint::at(curves.f, generators.clone()), previous: curves.infinity() }
    }

    /// The multiples after `times` more doublings, so with k greater by `times`.
    pub(super) fn doubled(
        &self,
        curves: &Curves<'a, F>,
        generators: &Elem<Bundles<'a, F>>,
        times: u32,
    ) -> Self {
        let mut power = self.power.clone();
        let mut previous = self.previous.clone();
        for _ in 0..times {
            previous = curves.add([&power.pair, &previous.pair], generators, None);
            power = curves.double(&power.pair);
        }
        Self { power, previous }
    }
}

/// Each curve's theta coordinates (u : v), in which two points of order 4 are (1 : 1) and (1 : 0). Their
/// doubles then swap u and v, and negate v.
struct Charts<'a, F: Spread> {
    f: &'a Bundles<'a, F>,
    /// Where u and v vanish, scaled so that each is a determinant with it.
    zeros: [XPoint<Bundles<'a, F>>; 2],
}

impl<'a, F: Spread> Charts<'a, F> {
    fn new(f: &'a Bundles<'a, F>, of_order_4: &Couples<'a, F>, of_order_2: &Couples<'a, F>) -> Self {
        let first = of_order_4.pick(f, &[0, 1]);
        let second = of_order_4.pick(f, &[2, 3]);
        let below = of_order_2.pick(f, &[2, 3]);
        // The two abscissas of order 4 above a root sum to twice the root.
        let x = f.sub(&f.double(&f.mul(&below.x, &second.z)), &f.mul(&second.x, &below.z));
        let zeros = [XPoint::new(f, x, f.mul(&second.z, &below.z)), second];
        let scaled = |own: usize| {
            let scale = first.determinant(f, &zeros[1 - own]);
            XPoint::new(f, f.mul(&zeros[own].x, &scale), f.mul(&zeros[own].z, &scale))
        };
        Self { f, zeros: [0, 1].map(scaled) }
    }

    /// (u₁u₂ + v₁v₂, u₁u₂ − v₁v₂, u₁v₂ + v₁u₂, u₁v₂ − v₁u₂), where the kernel only changes signs.
    fn thetas(&self, couples: &Couples<'a, F>) -> Bundle<F> {
        let f = self.f;
        let [u, v] = &self
            .zeros
            .each_ref()
            .map(|zero| f.sub_loose(&f.mul(&couples.x, &zero.z), &f.mul(&couples.z, &zero.x)));
        let uu_and_uv = f.mul(&f.pick_loose(u, &[0, 0, 2, 2]), &f.gather_loose(&[u, v], &[1, 5, 3, 7]));
        let vv_and_vu = f.mul(&f.pick_loose(v, &[0, 0, 2, 2]), &f.gather_loose(&[v, u], &[1, 5, 3, 7]));
        let [sums, differences] = &f.hadamard(&uu_and_uv, &vv_and_vu);
        f.gather_loose(&[sums, differences], &[0, 4, 1, 5, 2, 6, 3, 7])
    }

    /// The images of [2^k]G times those of G.
    fn image_products(
        &self,
        curves: &Curves<'a, F>,
        generators: &Couples<'a, F>,
        of: &Multiples<'a, F>,
    ) -> Bundle<F> {
        let next = curves.differential_add(&of.power, generators, &of.previous);
        self.f.hadamard_4(&self.f.mul(&self.thetas(&next), &self.thetas(&of.previous)))
    }
}

pub(super) struct Gluing<'c, 'a, F: Spread> {
    curves: &'c MontgomeryLine<'a, Bundles<'a, F>>,
    charts: Charts<'a, F>,
    generators: Couples<'a, F>,
    /// H(S(T₁)) and H(S(T₂)).
    above: Bundle<F>,
    pub(super) images_of_generators: Thetas<'a, F>,
    /// The reciprocals of `images_of_generators`.
    divisors: Thetas<'a, F>,
}

impl<'c, 'a, F: Spread> Gluing<'c, 'a, F> {
    /// The multiples in `kernel` should have order 8.
    pub(super) fn new(
        curves: &'c Curves<'a, F>,
        generators: &Elem<Bundles<'a, F>>,
        kernel: &Multiples<'a, F>,
        survivors: &mut Survivors<impl Copy + From<Flaw>>,
    ) -> Option<Self> {
        let f = curves.f;
        let of_order_4 = curves.double(&kernel.power.pair);
        let of_order_2 = curves.double(&of_order_4.pair);
        let apart = of_order_2.pick(f, &[0, 1]).determinant(f, &of_order_2.pick(f, &[2, 3]));
        survivors.require(curves.have_order_2(&of_order_2) - f.has_zero(&apart), Flaw::NoBasis)?;

        let charts = Charts::new(f, &of_order_4, &of_order_2);
        let above = dual_square(f, &charts.thetas(&kernel.power));
        // (1/x, 1/x, 1/y, 1/y) and (1/z, 1/w, 1/z, 1/w), each up to a factor.
        let kernel_divisors = f.mul(
            &f.pick_loose(&above, &[Z_ALPHA, Z_ALPHA, X_ALPHA, X_ALPHA, X_ALPHA, X_BETA, X_ALPHA, X_BETA]),
            &f.pick_loose(&above, &[Y_GAMMA, Y_GAMMA, Z_GAMMA, Z_GAMMA, W_BETA, Z_ALPHA, W_BETA, Z_ALPHA]),
        );
        survivors.refuse(f.has_zero(&kernel_divisors), Flaw::EarlyProduct)?;

        let generators = XPoint::at(f, generators.clone());
        let images_of_generators =
            f.mul(&charts.image_products(curves, &generators, kernel), &kernel_divisors);
        let divisors = reciprocals(f, &images_of_generators);
        Some(Self { curves, charts, generators, above, images_of_generators, divisors })
    }

    /// The images of [2^k]G, for k above 0.
    pub(super) fn images_of_multiples(&self, multiples: &Multiples<'a, F>) -> Thetas<'a, F> {
        self.curves
            .f
            .mul(&self.charts.image_products(self.curves, &self.generators, multiples), &self.divisors)
    }

    /// The images of couples that are zero on one curve. Negating that curve fixes them, so their fourth coordinates
    /// are 0.
    pub(super) fn images_from_one_curve(&self, couples: &Couples<'a, F>) -> Thetas<'a, F> {
        let f = self.curves.f;
        let inverses = f.mul(
            &f.pick_loose(&self.above, &[X_BETA, X_ALPHA, X_BETA, Y_DELTA]),
            &f.pick_loose(&self.above, &[Z_GAMMA, Z_GAMMA, Z_ALPHA, W_DELTA]),
        );
        f.mul(&dual_square(f, &self.charts.thetas(couples)), &inverses)
    }
}
