//! Elliptic curves over F_p, and arithmetic on their points.

pub(crate) mod affine;
pub(crate) mod chain;
pub(crate) mod division;
pub(crate) mod flow;
pub(crate) mod four_way;
pub(crate) mod jacobian;
pub(crate) mod ladder;
pub(crate) mod line;
pub(crate) mod model;
pub(crate) mod montgomery;
pub(crate) mod naive;
pub(crate) mod named;
#[cfg(test)]
mod tests;
pub(crate) mod trace;
pub(crate) mod weierstrass;
