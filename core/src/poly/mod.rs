//! Polynomials over F_p.

pub(crate) mod cubic;
