//! Chains of (2, 2)-isogenies from a product of elliptic curves, in the theta model of level 2
//! (Dartois, Maino, Pope and Robert, ePrint 2023/1747).
//!
//! A kernel's first generator changes the sign of coordinates 1 and 3, and its second that of 2 and 3.
//! The two always move together, as one bundle of eight values.

mod gluing;
mod point;

use std::cell::LazyCell;

use isoscope_algebra::curve::montgomery::{MontgomeryLine, XPoint};
use isoscope_algebra::field::bundle::Bundles;
use isoscope_algebra::field::{Elem, Spread};
use isoscope_algebra::isogeny::strategy::Strategy;

use crate::survivors::Survivors;
use gluing::{Gluing, Multiples};
use point::{Isogeny, Thetas};

/// Two curves.
pub(crate) type Curves<'a, F> = MontgomeryLine<'a, Bundles<'a, F>>;
/// Two points of their product: the first on each curve, and then the second.
pub(crate) type Couples<'a, F> = XPoint<Bundles<'a, F>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    /// On one of the curves, the generators are no basis of the points of order 2^(length + 2).
    NoBasis,
    NotIsotropic,
    /// A surface before the last is a product.
    EarlyProduct,
}

/// A chain's codomain and images, in dual coordinates. They depend on the generators, and not on the theta structure
/// that the gluing chose: each step halves that choice away.
pub(crate) struct Codomain<'a, F: Spread> {
    pub(crate) zero: Thetas<'a, F>,
    pub(crate) images: Vec<Thetas<'a, F>>,
}

/// The isogeny of degree (2^length, 2^length) whose kernel is four times the generators, which are given as the
/// abscissas of [`Couples`]. With those two bits to spare, no step takes a root. The length is at least 3.
///
/// Each of `points` is one or two couples that are zero on one curve. The last step is not checked, which is left to its splitting.
pub(crate) fn chain<'a, F: Spread>(
    curves: &Curves<'a, F>,
    generators: &Elem<Bundles<'a, F>>,
    length: u32,
    points: &[Couples<'a, F>],
    survivors: &mut Survivors<impl Copy + From<Flaw>>,
) -> Option<Codomain<'a, F>> {
    let f = curves.f;
    let strategy = Strategy::new(length, 2, 1);
    let mut descent = vec![(Multiples::first(curves, generators), length)];
    let kernel =
        strategy.next(&mut descent, |multiples, times| multiples.doubled(curves, generators, times))?;
    let gluing = Gluing::new(curves, generators, &kernel, survivors)?;
    let mut stack = vec![(gluing.images_of_generators.clone(), length - 1)];
    stack.extend(
        descent[1..].iter().map(|(multiples, height)| (gluing.images_of_multiples(multiples), *height)),
    );
    let image = |couples: &Couples<'a, F>| match couples.x.width() {
        2 => f.pick(&gluing.images_from_one_curve(&couples.pick(f, &[0, 1, 0, 1])), &[0, 1, 2, 3]),
        _ => gluing.images_from_one_curve(couples),
    };
    let mut images: Vec<_> = points.iter().map(image).collect();

    let mut kernel = strategy.next(&mut stack, |_, _| unreachable!("the descent stopped at height 2"))?;
    loop {
        let isogeny = Isogeny::new(f, &kernel);
        for points in stack.iter_mut().map(|(points, _)| points).chain(&mut images) {
            *points = isogeny.image(points);
        }
        if stack.is_empty() {
            return Some(Codomain { zero: isogeny.dual_zero(), images });
        }
        survivors.refuse(isogeny.is_degenerate(), Flaw::EarlyProduct)?;
        survivors.require(isogeny.is_isotropic(), Flaw::NotIsotropic)?;
        // More than a third of the steps double nothing.
        let way_back = LazyCell::new(|| isogeny.way_back());
        kernel = strategy.next(&mut stack, |points, times| {
            (0..times).fold(points.clone(), |points, _| isogeny.double(&way_back, &points))
        })?;
    }
}
