//! The tests that run the vector kernels. As unit tests they would compile them all again.

mod fp2;
mod lanes;
mod x25519;
