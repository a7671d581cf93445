//! The crate `sqisign-rs`, over pipes. Lines hold hex, parted by commas.
//!
//!     sqisign-peer sign LEVEL COUNT SEED    prints a key, a signature and a message on each line
//!     sqisign-peer answer LEVEL             reads two seeds and a message; prints a private key and a signature, and
//!                                           then the mean seconds of each
//!     sqisign-peer verify LEVEL             reads such lines; prints 1 or 0 for each, and then the mean seconds
//!     sqisign-peer challenge LEVEL          reads a key and a challenge; prints the challenge curve's A, if there is one

use std::time::Instant;

use rand_chacha::ChaCha20Rng;
use rand_chacha::rand_core::{CryptoRng, Error, RngCore, SeedableRng};
use sqisign_rs::{Level1, Level3, Level5, SigningLevel, generate};
use sqisign_verify::ec::basis::ec_curve_to_basis_2f_from_hint;
use sqisign_verify::ec::isogeny::iso_isogeny_2chain_from;
use sqisign_verify::ec::point::ec_ladder3pt;
use sqisign_verify::sqisign::{digits_from_bytes, public_key_from_bytes};

fn rows() -> Vec<Vec<Vec<u8>>> {
    let row = |line: String| line.split(',').map(|cell| hex::decode(cell).unwrap()).collect();
    std::io::stdin().lines().map(|line| row(line.unwrap())).collect()
}

fn sign<L: SigningLevel>(count: u32, seed: u64) {
    let random = &mut ChaCha20Rng::seed_from_u64(seed);
    for _ in 0..count {
        let mut message = vec![0; random.next_u32() as usize % 300];
        random.fill_bytes(&mut message);
        let (public, private) = generate::<L>(random);
        let signature = private.sign(&message, random).unwrap();
        println!(
            "{},{},{}",
            hex::encode(public.to_bytes()),
            hex::encode(signature.to_bytes()),
            hex::encode(message)
        );
    }
}

/// Gives one seed, once.
struct Seed<'a>(&'a [u8]);

impl RngCore for Seed<'_> {
    fn next_u32(&mut self) -> u32 {
        unreachable!("the scheme draws bytes")
    }

    fn next_u64(&mut self) -> u64 {
        unreachable!("the scheme draws bytes")
    }

    fn fill_bytes(&mut self, bytes: &mut [u8]) {
        bytes.copy_from_slice(std::mem::take(&mut self.0));
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Error> {
        self.fill_bytes(bytes);
        Ok(())
    }
}

impl CryptoRng for Seed<'_> {}

fn answer<L: SigningLevel>() {
    let (rows, mut seconds) = (rows(), [0.0; 2]);
    for row in &rows {
        let started = Instant::now();
        let (_, private) = generate::<L>(&mut Seed(&row[0]));
        let generated = Instant::now();
        let signature = private.sign(&row[2], &mut Seed(&row[1])).unwrap();
        seconds[0] += (generated - started).as_secs_f64() / rows.len() as f64;
        seconds[1] += generated.elapsed().as_secs_f64() / rows.len() as f64;
        println!("{},{}", hex::encode(private.to_bytes()), hex::encode(signature.to_bytes()));
    }
    println!("{},{}", seconds[0], seconds[1]);
}

fn verify(level: u8) {
    let rows = rows();
    let started = Instant::now();
    let verdicts: Vec<_> =
        rows.iter().map(|row| sqisign_peer::holds(level, &row[0], &row[1], &row[2])).collect();
    let seconds = started.elapsed().as_secs_f64() / rows.len() as f64;
    verdicts.into_iter().for_each(|holds| println!("{}", u8::from(holds)));
    println!("{seconds}");
}

fn challenge_curve<L: SigningLevel>(key: &[u8], challenge: &[u8]) -> Option<String> {
    let mut key = public_key_from_bytes::<L>(&L::PARAMS, key)?;
    let bits = L::PARAMS.challenge_bits + 2;
    let basis = ec_curve_to_basis_2f_from_hint(&mut key.curve, bits, key.hint_pk)?;
    let kernel = ec_ladder3pt(&digits_from_bytes(challenge), &basis.p, &basis.q, &basis.pmq, &key.curve)?;
    Some(hex::encode(iso_isogeny_2chain_from(&key.curve, &kernel, bits)?.a.encode()))
}

fn run<L: SigningLevel>(level: u8, arguments: &[&str]) {
    match arguments {
        ["sign", _, count, seed] => sign::<L>(count.parse().unwrap(), seed.parse().unwrap()),
        ["answer", _] => answer::<L>(),
        ["verify", _] => verify(level),
        ["challenge", _] => {
            rows()
                .iter()
                .for_each(|row| println!("{}", challenge_curve::<L>(&row[0], &row[1]).unwrap_or_default()));
        }
        _ => panic!("see the comment at the top of this program"),
    }
}

fn main() {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let arguments: Vec<_> = arguments.iter().map(String::as_str).collect();
    match arguments[1] {
        "1" => run::<Level1>(1, &arguments),
        "3" => run::<Level3>(3, &arguments),
        _ => run::<Level5>(5, &arguments),
    }
}
