//! Dealing inputs out to the lanes.

use isoscope_algebra::field::Backend;
use isoscope_algebra::field::bundle::Bundles;
use isoscope_algebra::field::lanes::fp2::{Inputs, on_fp2_lanes};

use super::{ParameterSet, Values};

/// Runs `pass` on the inputs that could be read, a vector at a time, and keeps the others' errors in their places.
/// A last group of at most `most_alone` goes one by one, each across all the lanes.
pub(super) fn run<Input, Output, Error>(
    set: &ParameterSet,
    backend: Backend,
    inputs: Vec<Result<Input, Error>>,
    most_alone: usize,
    mut pass: impl for<'a> FnMut(&'a Values<'a>, &[Input]) -> Vec<Result<Output, Error>>,
) -> Vec<Result<Output, Error>> {
    let mut readable = Vec::new();
    let places: Vec<_> = inputs.into_iter().map(|input| input.map(|input| readable.push(input))).collect();
    let left_over = readable.len() % backend.lanes();
    let (together, alone) =
        readable.split_at(readable.len() - if left_over <= most_alone { left_over } else { 0 });
    let mut outputs = Vec::with_capacity(readable.len());
    for (group, kind, size) in [(together, Inputs::OneALane, backend.lanes()), (alone, Inputs::Alone, 1)] {
        if !group.is_empty() {
            let job = on_fp2_lanes(backend, set.prime(), kind, |lanes| {
                let f = Bundles::new(lanes);
                group.chunks(size).for_each(|inputs| outputs.extend(pass(&f, inputs)));
            });
            job.expect("every back end has kernels for these primes");
        }
    }
    let mut outputs = outputs.into_iter();
    places
        .into_iter()
        .map(|place| place.and_then(|()| outputs.next().expect("a pass answers each input")))
        .collect()
}
