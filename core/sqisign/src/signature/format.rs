//! Keys and signatures as bytes. Each value has one encoding, and integers are little-endian.

use num_bigint::{BigInt, Sign};
use shake::{ExtendableOutput, Shake256, Update};
use zeroize::Zeroizing;

use super::blocks;
use crate::curves::{Basis, Curve, Kernel};
use crate::level::{Fp2, Level};
use crate::matrix::Matrix;
use crate::parameters::Parameters;
use crate::quaternions::{Lattice, PrimeIdeal, Quaternion};

const VERSION: u8 = 1;
const HEADER: usize = 6;
const CHECKSUM: usize = 16;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Public,
    Private,
}

impl Kind {
    fn mark(self) -> &'static [u8; 4] {
        if self == Self::Public { b"SQIP" } else { b"SQIS" }
    }

    /// A key's header and A.
    fn opening(self, Basis { level, curve, .. }: &Basis) -> Vec<u8> {
        [&self.mark()[..], &[VERSION, level.parameters.level], &level.encode(&curve.a)].concat()
    }
}

/// What a key's header says, or why it is not such a key.
pub fn level_of(kind: Kind, key: &[u8]) -> Result<u8, String> {
    match key.strip_prefix(kind.mark()) {
        Some([VERSION, level @ (1 | 3 | 5), ..]) => Ok(*level),
        Some([VERSION, level, ..]) => Err(format!("it names level {level}, but the levels are 1, 3 and 5")),
        Some([version, _, ..]) => {
            Err(format!("it has format version {version}, and this Isoscope reads {VERSION}"))
        }
        Some(_) => Err("it is cut short".into()),
        None if key.starts_with(Kind::Public.mark()) => Err("it is a public key".into()),
        None if key.starts_with(Kind::Private.mark()) => Err("it is a private key".into()),
        None => Err(format!("it does not start with {}", kind.mark().escape_ascii())),
    }
}

/// The length of the private key whose header starts these bytes.
pub fn private_length(bytes: &[u8]) -> Option<usize> {
    // Any key of a list may come here, and most need no reason written out.
    bytes.starts_with(Kind::Private.mark()).then_some(())?;
    let parameters = Parameters::of_level(level_of(Kind::Private, bytes).ok()?)?;
    let numbers = [(2, parameters.bits()), (5, Private::norm_bits(parameters)), (4, parameters.twos())];
    Some(
        HEADER
            + numbers.iter().map(|(count, bits)| count * bits.div_ceil(8) as usize).sum::<usize>()
            + CHECKSUM,
    )
}

/// Whether the bytes have the form of a signature, of any level.
pub fn is_signature(bytes: &[u8]) -> bool {
    Parameters::ALL.into_iter().any(|parameters| Signature::read(parameters, bytes).is_ok())
}

fn push(bytes: &mut Vec<u8>, value: &BigInt, bits: u32) {
    let digits = Zeroizing::new(value.to_bytes_le().1);
    let end = bytes.len() + bits.div_ceil(8) as usize;
    bytes.extend_from_slice(&digits);
    bytes.resize(end, 0);
}

/// Takes an integer of this many bits. `None` if the bytes run out, or one of their spare bits is set.
fn take(bytes: &mut &[u8], bits: u32) -> Option<BigInt> {
    let value = BigInt::from_bytes_le(Sign::Plus, bytes.split_off(..bits.div_ceil(8) as usize)?);
    (value.bits() <= bits.into()).then_some(value)
}

pub(super) fn public_bytes(basis: &Basis) -> Vec<u8> {
    Kind::Public.opening(basis)
}

/// The key's A, after a header that has been read.
pub(super) fn coefficient(level: &Level, public: &[u8]) -> Result<Fp2, String> {
    let length = HEADER + level.element_length();
    if public.len() != length {
        return Err(format!("it has {} bytes, not {length}", public.len()));
    }
    level.decode(&public[HEADER..]).ok_or_else(|| "its coefficient is not below p".into())
}

pub(super) struct Private {
    pub(super) basis: Basis,
    pub(super) ideal: PrimeIdeal,
    pub(super) torsion: Matrix,
}

fn checksum(bytes: &[u8]) -> [u8; CHECKSUM] {
    let mut sum = [0; _];
    Shake256::default().chain(bytes).finalize_xof_into(&mut sum);
    sum
}

impl Private {
    /// The secret prime's size, a quarter of p's.
    pub(super) fn norm_bits(parameters: Parameters) -> u32 {
        parameters.bits().div_ceil(4)
    }

    pub(super) fn bytes(&self) -> Zeroizing<Vec<u8>> {
        let level = self.basis.level;
        // With room for all of it, so that growing leaves no copy.
        let mut bytes = Zeroizing::new(Vec::with_capacity(8 * level.element_length()));
        bytes.extend(Kind::Private.opening(&self.basis));
        for value in [&self.ideal.norm].into_iter().chain(&self.ideal.generator.coordinates()) {
            push(&mut bytes, value, Self::norm_bits(level.parameters));
        }
        for entry in self.torsion.columns.as_flattened() {
            push(&mut bytes, entry, level.parameters.twos());
        }
        let sum = checksum(&bytes);
        bytes.extend(sum);
        bytes
    }

    /// After a header that has been read. It checks what the arithmetic relies on.
    pub(super) fn read(level: &'static Level, bytes: &[u8]) -> Option<Self> {
        let parameters = level.parameters;
        let norm_bits = Self::norm_bits(parameters);
        let (body, _) = bytes.split_last_chunk().filter(|(body, sum)| checksum(body) == **sum)?;
        let rest = &mut body.get(HEADER..)?;
        let coefficient = level.decode(rest.split_off(..level.element_length())?)?;
        let basis = Basis::of(level, Curve::new(&level.f, coefficient))?;
        let norm = take(rest, norm_bits)?;
        let [a, b, c, d] = [(); 4].map(|()| take(rest, norm_bits));
        let generator = Quaternion::new(&parameters.algebra(), [a?, b?, c?, d?]);
        let [a, c, b, d] = [(); 4].map(|()| take(rest, parameters.twos()));
        let torsion = Matrix::new([[a?, c?], [b?, d?]], parameters.twos());
        let is_sound = norm.bits() == u64::from(norm_bits)
            && isoscope_algebra::integer::primes::is_prime(norm.magnitude())
            && Lattice::norm_of(&generator, &norm) == norm;
        (is_sound && rest.is_empty()).then_some(Self {
            basis,
            ideal: PrimeIdeal { generator, norm },
            torsion,
        })
    }
}

pub(super) struct Signature {
    pub(super) response: Vec<Kernel>,
    /// The kernel of the challenge's dual.
    pub(super) dual: Kernel,
    /// ± this times the image of the dual's other point generates the challenge. It is below 2^(λ − 1).
    pub(super) link: BigInt,
}

impl Signature {
    pub(super) fn length(parameters: Parameters) -> usize {
        let kernels = blocks(parameters).chain([parameters.challenge]).map(|length| (length + 1).div_ceil(8));
        (1 + kernels.sum::<u32>() + parameters.challenge / 8) as usize
    }

    pub(super) fn bytes(&self) -> Vec<u8> {
        let mut bytes = vec![VERSION];
        for Kernel { length, is_swapped, scalar } in self.response.iter().chain([&self.dual]) {
            push(&mut bytes, &(scalar + (BigInt::from(*is_swapped) << length)), length + 1);
        }
        push(&mut bytes, &self.link, self.dual.length - 1);
        bytes
    }

    pub(super) fn read(parameters: Parameters, bytes: &[u8]) -> Result<Self, String> {
        let level = parameters.level;
        let length = Self::length(parameters);
        let rest = &mut match bytes {
            _ if bytes.len() != length => {
                return Err(format!(
                    "it has {} bytes, and a signature of level {level} has {length}",
                    bytes.len()
                ));
            }
            [VERSION, rest @ ..] => rest,
            _ => {
                return Err(format!("it has format version {}, and this Isoscope reads {VERSION}", bytes[0]));
            }
        };
        let mut kernel = |length: u32| {
            let mut scalar = take(rest, length + 1)?;
            let is_swapped = scalar.bit(length.into());
            scalar.set_bit(length.into(), false);
            (!(is_swapped && scalar.bit(0))).then_some(Kernel { length, is_swapped, scalar })
        };
        let response = blocks(parameters).map(&mut kernel).collect::<Option<_>>();
        let dual = kernel(parameters.challenge);
        let signature =
            || Some(Self { response: response?, dual: dual?, link: take(rest, parameters.challenge - 1)? });
        signature().ok_or_else(|| "one of its numbers is not in canonical form".into())
    }
}
