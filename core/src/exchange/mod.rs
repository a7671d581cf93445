//! Key exchange: the class group action of CSIDH and CTIDH, and X25519.
//!
//! Nothing here branches on a private key or uses one as an address, except where a name says
//! `vartime`. `secret::reveal` marks each bit that is made public, and says why that is safe.

pub(crate) mod action;
pub(crate) mod exponents;
pub(crate) mod space;
#[cfg(test)]
mod tests;
pub(crate) mod text;
pub(crate) mod x25519;
