//! Runs a job on the kernels that suit a back end and a prime.

use super::super::layout::Shape;
use super::super::registers::Pool;
use super::kernels::{Complex, Kernels};
use super::layout::{Layout, shapes};
use super::{Fp2Lanes, SparsePrime, pack_real};
use crate::backend::{self, Backend, WithIsa};
use crate::isa::{Isa, Multiplier};

/// What a job's lanes hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Inputs {
    OneALane,
    /// One input, which may put different values in different lanes.
    Alone,
}

/// `None` if the back end has no kernels for this prime.
pub fn on_fp2_lanes<T>(
    backend: Backend,
    prime: &SparsePrime,
    inputs: Inputs,
    job: impl for<'a> FnOnce(&'a Fp2Lanes<'a>) -> T,
) -> Option<T> {
    let mut job = Some(job);
    let mut output = None;
    Job { prime, inputs, work: &mut |f| output = job.take().map(|job| job(f)) }.start(backend);
    output
}

/// It hides the job's type, so that the kernels are compiled in this crate alone.
struct Job<'j> {
    prime: &'j SparsePrime,
    inputs: Inputs,
    work: &'j mut dyn for<'a> FnMut(&'a Fp2Lanes<'a>),
}

impl Job<'_> {
    #[inline(never)]
    fn start(self, backend: Backend) {
        backend::with_isa(backend, self);
    }

    fn run(self, kernels: &dyn Kernels, layout: &Layout, lanes: usize) {
        let Self { prime, inputs, work } = self;
        let pool = &Pool::new(kernels.element_bytes());
        let zero = &pack_real(kernels, pool, &[]);
        let one = &pack_real(kernels, pool, &layout.one);
        work(&Fp2Lanes {
            kernels,
            pool,
            prime,
            layout,
            lanes,
            inputs,
            hides_choices: false.into(),
            zero,
            one,
        });
    }
}

const fn is_built(multiplier: Multiplier, shape: Shape) -> bool {
    let mut built: &[Shape] = &shapes(multiplier);
    while let [first, rest @ ..] = built {
        if first.tile == shape.tile && first.blocks == shape.blocks {
            return true;
        }
        built = rest;
    }
    false
}

impl WithIsa for Job<'_> {
    type Output = ();

    fn call<I: Isa>(self, isa: I) {
        let prime = self.prime;
        let layout =
            prime.layouts[I::MULTIPLIER as usize].get_or_init(|| Layout::new(prime.p(), I::MULTIPLIER));
        let Some(layout) = layout else { return };
        macro_rules! try_shapes {
            ($($blocks:literal x $tile:literal),*) => {$(
                if const { is_built(I::MULTIPLIER, Shape { tile: $tile, blocks: $blocks }) } {
                    if layout.shape == (Shape { tile: $tile, blocks: $blocks }) {
                        return self.run(&*Complex::<I, $tile, $blocks>::new(isa, layout), layout, I::LANES);
                    }
                }
            )*};
        }
        try_shapes!(1 x 6, 1 x 7, 1 x 9, 1 x 10, 1 x 12, 1 x 13, 2 x 9, 2 x 12);
        unreachable!("a layout has a shape that is built");
    }
}
