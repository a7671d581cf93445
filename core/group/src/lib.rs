//! Fields, elements, curves, points and isogenies as values. `isoscope_core::algebra` exports them to users.
//!
//! What is hidden from the documentation is for the crates above this one, and is not a stable interface. An error's
//! pointer names the part at fault as a request does: `/curve/p`, `/method` or `/degree`.

mod count;
mod curve;
mod cyclic;
mod division;
mod element;
mod embedding;
mod encoding;
mod endomorphism;
mod field;
mod integer;
mod integers;
mod isogeny;
mod isomorphism;
mod logarithm;
mod model;
mod morphism;
mod order;
mod pairing;
mod path;
mod point;
mod polynomial;
mod printing;
mod settings;
mod standard_modulus;
mod steps;
mod structure;
mod subgroup;
mod timer;
mod units;

pub use count::{Count, orders, orders_observed};
pub use curve::Curve;
pub use element::{Element, IntoElement};
pub use embedding::Embedding;
pub use endomorphism::EndomorphismRing;
pub use field::Field;
pub use integer::Integer;
pub use isogeny::Isogeny;
pub use logarithm::{DistinguishedPoints, LogMethod, LogOptions, LogStop, Logarithm};
pub use model::Model;
pub use morphism::RationalMaps;
pub use point::Point;
pub use polynomial::Polynomial;
#[doc(hidden)]
pub use {
    encoding::{Fault, Parts, PointEncoding},
    isogeny::{MAX_KERNEL_TERMS, admit_maps, prime_degree},
    isoscope_algebra::{integer::limbs::integer_of_words, threads::alone},
    logarithm::{MAX_LOG_BYTES, duration_in_words, reference_rho_seconds},
    order::product,
    path::{LARGEST_GENERATOR, PathSearch},
    settings::{MAX_FIELD_BITS, Settings, Work, is_tiny_beside},
    steps::Steps,
    subgroup::PrimeSubgroup,
    timer::{Ticking, Timer},
};
