//! `sqisign known-answers`: the file that NIST's program `PQCgenKAT_sign` writes.

use std::io::Write;

use aes::Aes256;
use aes::cipher::{BlockCipherEncrypt, KeyInit};
use isoscope_core::Engine;

use crate::cli::output::{Failure, Outcome, Output};

type Seed = [u8; 48];

/// CTR_DRBG on AES-256, with no derivation function (NIST SP 800-90A).
#[derive(Default)]
struct Generator {
    key: [u8; 32],
    counter: u128,
}

impl Generator {
    fn new(seed: &Seed) -> Self {
        let mut generator = Self::default();
        generator.update(seed);
        generator
    }

    fn stream(&mut self, bytes: &mut [u8]) {
        let cipher = Aes256::new(&self.key.into());
        for chunk in bytes.chunks_mut(16) {
            self.counter = self.counter.wrapping_add(1);
            let mut block = self.counter.to_be_bytes().into();
            cipher.encrypt_block(&mut block);
            chunk.iter_mut().zip(block).for_each(|(byte, mask)| *byte ^= mask);
        }
    }

    fn update(&mut self, added: &Seed) {
        let mut state = *added;
        self.stream(&mut state);
        self.key = std::array::from_fn(|index| state[index]);
        self.counter = u128::from_be_bytes(std::array::from_fn(|index| state[32 + index]));
    }

    /// It takes zeros.
    fn draw<Bytes: AsMut<[u8]>>(&mut self, mut bytes: Bytes) -> Bytes {
        self.stream(bytes.as_mut());
        self.update(&[0; _]);
        bytes
    }
}

pub fn print(engine: &Engine, params: &str, count: u16, output: &mut Output) -> Result<Outcome, Failure> {
    if output.json {
        return Err(Failure::Usage(
            "the known answers are printed only in NIST's format; leave out --json".into(),
        ));
    }
    let name = engine.signature_verifier(Some(params))?.params().unwrap_or(params);
    writeln!(output, "# {name}\n")?;
    let mut requests = Generator::new(&std::array::from_fn(|index| index as u8));
    for number in 0..usize::from(count) {
        let seed: Seed = requests.draw([0; _]);
        let message = requests.draw(vec![0; 33 * (number + 1)]);
        let mut generator = Generator::new(&seed);
        let (key, signature) =
            engine.known_answer(name, [(); 2].map(|()| generator.draw([0; _])), &message)?;
        let signed = [&signature[..], &message].concat();
        let [seed, msg, pk, sk, sm] =
            [&seed, &message[..], key.public_key(), key.secret().as_bytes(), &signed].map(hex::encode_upper);
        let (mlen, smlen) = (message.len(), signed.len());
        writeln!(output, "count = {number}\nseed = {seed}\nmlen = {mlen}\nmsg = {msg}")?;
        writeln!(output, "pk = {pk}\nsk = {sk}\nsmlen = {smlen}\nsm = {sm}\n")?;
    }
    Ok(Outcome::Yes)
}
