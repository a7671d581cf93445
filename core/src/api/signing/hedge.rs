//! The seed of a signature of SQIsign 3.0.
//!
//! A seed fixes the commitment, and two challenges to one commitment give the key away. So the seed is a hash of fresh
//! randomness, the private key and the message: if the generator repeats itself, so does the whole signature.

use std::io::{self, Read, Seek, SeekFrom};

use isoscope_algebra::random::Random;
use isoscope_sqisign::v3::{self, ParameterSet, Seed};
use sha2::{Digest, Sha256};
use shake::{ExtendableOutput, Shake256, Update};
use zeroize::Zeroizing;

use super::{SigningKey, not_verified};

/// A reader that hashes what passes through it.
struct Digesting<R>(R, Sha256);

impl<R: Read> Read for Digesting<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).inspect(|&count| Digest::update(&mut self.1, &buffer[..count]))
    }
}

fn digest<R: Read>(
    message: R,
    consume: impl FnOnce(&mut Digesting<R>) -> io::Result<()>,
) -> io::Result<[u8; 32]> {
    let mut reader = Digesting(message, Sha256::new());
    consume(&mut reader)?;
    Ok(reader.1.finalize().into())
}

/// The challenge hashes a message after the commitment, so each is read twice.
pub(super) fn sign(
    set: &ParameterSet,
    key: &SigningKey,
    messages: &mut [impl Read + Seek],
    random: &mut Random,
) -> io::Result<Vec<Vec<u8>>> {
    let mut seeds: Zeroizing<Vec<Seed>> = Zeroizing::new(vec![[0; _]; messages.len()]);
    let mut digests = Vec::new();
    for (message, seed) in messages.iter_mut().zip(seeds.iter_mut()) {
        let start = message.stream_position()?;
        let digest = digest(&mut *message, |reader| io::copy(reader, &mut io::sink()).map(drop))?;
        message.seek(SeekFrom::Start(start))?;
        random.fill(seed);
        let hash = Shake256::default().chain(b"Isoscope: the seed of a signature").chain(&seed[..]);
        hash.chain(key.secret.as_bytes()).chain(digest).finalize_xof_into(seed);
        digests.push(digest);
    }
    let mut failure = None;
    let signatures = v3::sign(set, key.backend, key.secret.as_bytes(), &seeds, &mut |index, hash| {
        let outcome =
            digest(&mut messages[index], |reader| hash.absorb(reader)).and_then(|again| {
                match again == digests[index] {
                    true => Ok(()),
                    false => Err(io::Error::other("the message changed while it was being signed")),
                }
            });
        outcome.map_err(|cause| failure = Some(cause)).is_ok()
    });
    let signatures: Option<_> = signatures.into_iter().collect();
    signatures.ok_or_else(|| failure.unwrap_or_else(|| io::Error::other(not_verified())))
}
