//! Elliptic curves over F_p, and scalar multiplication on their x-lines.

pub(crate) mod chain;
pub(crate) mod four_way;
pub(crate) mod ladder;
pub(crate) mod line;
pub(crate) mod model;
pub(crate) mod montgomery;
pub(crate) mod named;
#[cfg(test)]
mod tests;
pub(crate) mod weierstrass;
