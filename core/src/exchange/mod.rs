//! Key exchange: the class group action of CSIDH, CTIDH and CSURF, and X25519.
//!
//! Nothing here branches on a private key or uses one as an address, except where a name says
//! `vartime`. `secret::reveal` marks each bit that is made public, and says why that is safe.

pub(crate) mod action;
pub(crate) mod exponents;
#[cfg(test)]
mod hybrid;
pub(crate) mod label;
pub(crate) mod space;
pub(crate) mod strategy;
#[cfg(test)]
mod tests;
pub(crate) mod text;
pub(crate) mod x25519;
