//! Hashing a message of any length.

use std::io::{self, Read, Write};

use shake::{Shake256, Update};

pub(crate) fn absorb(hash: &mut Shake256, mut message: impl Read) -> io::Result<()> {
    struct Sponge<'a>(&'a mut Shake256);

    impl Write for Sponge<'_> {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            self.0.update(bytes);
            Ok(bytes.len())
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }
    io::copy(&mut message, &mut Sponge(hash)).map(drop)
}
