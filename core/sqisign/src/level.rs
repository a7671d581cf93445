//! One level on one back end: its field F_p² = F_p(i), and the tables that every job over it shares.

use std::sync::OnceLock;

use isoscope_algebra::backend;
use isoscope_algebra::field::lanes::fp2::SparsePrime;
use isoscope_algebra::field::quadratic::Quadratic;
use isoscope_algebra::field::sparse::SparseFp;
use isoscope_algebra::field::{Backend, Elem, FiniteField, PrimeField, Ring};
use num_bigint::BigUint;

use crate::parameters::Parameters;
use crate::tuples::Tuple;

pub(crate) type Field = Quadratic<'static, SparseFp>;
pub(crate) type Fp2 = Elem<Field>;

/// A value for each level and back end, made when it is first needed.
type Table<T> = [[OnceLock<T>; backend::COUNT]; Parameters::LEVEL_BOUND];

pub struct Level {
    pub parameters: Parameters,
    pub(crate) f: Field,
    pub(crate) backend: Backend,
    pub(crate) prime: SparsePrime,
    tuples: OnceLock<Vec<Tuple>>,
}

impl Level {
    /// The level with this number, or `None` unless it is 1, 3 or 5.
    pub fn new(level: u8, backend: Backend) -> Option<&'static Self> {
        Parameters::of_level(level).map(|parameters| Self::of(parameters, backend))
    }

    pub(crate) fn of(parameters: Parameters, backend: Backend) -> &'static Self {
        static BASES: Table<SparseFp> = [const { [const { OnceLock::new() }; _] }; _];
        static LEVELS: Table<Level> = [const { [const { OnceLock::new() }; _] }; _];
        let row = usize::from(parameters.level);
        let base = BASES[row][backend as usize].get_or_init(|| {
            SparseFp::new(parameters.p().magnitude(), backend).expect("the primes have that form")
        });
        LEVELS[row][backend as usize].get_or_init(|| Self {
            parameters,
            f: Quadratic::new(base),
            backend,
            prime: SparsePrime::new(base.p().clone()),
            tuples: OnceLock::new(),
        })
    }

    /// E₀ first, and then by rising d.
    pub(crate) fn tuples(&'static self) -> &'static [Tuple] {
        self.tuples.get_or_init(|| Tuple::stored(self))
    }

    /// The length of an element, in bytes.
    pub(crate) fn element_length(&self) -> usize {
        2 * self.parameters.bits().div_ceil(8) as usize
    }

    /// The real part and then the imaginary one, each little-endian and below p.
    pub(crate) fn decode(&self, bytes: &[u8]) -> Option<Fp2> {
        let length = self.element_length();
        let parts: Vec<_> = bytes.chunks(length / 2).map(BigUint::from_bytes_le).collect();
        (bytes.len() == length && parts.iter().all(|part| part < self.f.p())).then(|| self.f.element(&parts))
    }

    pub(crate) fn encode(&self, a: &Fp2) -> Vec<u8> {
        let padded = |part: BigUint| {
            let mut bytes = part.to_bytes_le();
            bytes.resize(self.element_length() / 2, 0);
            bytes
        };
        self.f.coordinates(a).into_iter().flat_map(padded).collect()
    }

    /// a + bi.
    pub(crate) fn small(&self, a: i64, b: i64) -> Fp2 {
        self.f.join(self.f.base.small(a), self.f.base.small(b))
    }

    /// With n = √(a² + b²), the root of a + bi is (a + n + bi)/√(2a + 2n), or i times that with −2a − 2n
    /// if F_p has no such root. Its sign is part of the signature's format, since bases come from it.
    pub(crate) fn sqrt(&self, a: &Fp2) -> Option<Fp2> {
        let f = &self.f;
        let (n, is_square) = f.base.sqrt_lanes_vartime(&f.norm(a));
        let (root, is_real) = is_square.has(0).then(|| f.sqrt_3_mod_4(a, &n))?;
        Some(if is_real.has(0) { root } else { f.neg(&root) })
    }
}
