//! Enough small primes to hold the integer product of two polynomials, and their tables.

use num_bigint::BigUint;
use num_traits::{One, ToPrimitive};

use super::convert::{Conversion, Convert};
use super::extension::{Folding, Mix, Mixing};
use super::kernels::{self, Kernels};
use super::planes::{Aligned, Planes};
use super::primes::{Primes, nearest};
use super::schoolbook::{Combination, Terms};
use super::transform::{Size, Transform};
use crate::backend::Backend;
use crate::field::FiniteField;
use crate::field::words::{Fp, Scalar};
use crate::integer::{inverse_mod, power_mod};
use crate::isa::doubles::{Lanes, Plain};

/// Every prime is below this, so that `MAX_PRODUCTS` products of reduced residues, and the
/// multiple of the prime that reduces them, stay below 2^53.
const PRIME_BOUND: u32 = 23_700_000;
pub(super) const MAX_PRODUCTS: usize = 64;
/// What 768 bits need at 15 levels, in whole vectors.
pub(super) const MAX_PRIMES: usize = 72;
const DIGIT_BITS: u64 = 16;

const _: () = {
    let unit = PRIME_BOUND as u64 / 2 + 2;
    assert!(MAX_PRODUCTS as u64 * unit * unit + unit < 1 << f64::MANTISSA_DIGITS);
};

pub struct Basis {
    kernels: Box<dyn Kernels>,
    /// The number of groups in one copy of the primes.
    pub(super) groups: usize,
    /// The field's degree.
    degree: usize,
    /// For an extension field, its interpolation and its evaluation.
    mixings: Option<[Mixing; 2]>,
    /// −mᵢ and 1/mᵢ, for every copy.
    negated: Aligned,
    reciprocals: Aligned,
    roots: Planes,
    inverse_roots: Planes,
    /// For each number of levels, 1/(2^levels·M/mᵢ) mod mᵢ.
    scales: Vec<Aligned>,
    ones: Aligned,
    from_residues: Conversion,
    from_digits: Conversion,
    /// The weights of each M/mᵢ and of −M.
    weights: Vec<Scalar>,
}

impl Basis {
    /// A basis for transforms of at most `levels` levels.
    pub fn new(f: &Fp, folding: &Folding, backend: Backend, levels: u32) -> Self {
        let p = f.p();
        let kernels = kernels::for_backend(backend);
        let lanes = kernels.lanes();
        // With factors of n coefficients, no sum has more than 2n + 1 terms of size (p/2)². The
        // extra digit is rounded rightly while a sum is clear of ±M/2.
        let n = 4u32 << levels;
        let (primes, product) = primes_above(&(p * p * folding.growth() * (n + n / 64 + 1)), levels, lanes);
        let per_prime =
            |value: &dyn Fn(usize, u32) -> f64| Aligned::from_fn(primes.len(), |i| value(i, primes[i]));

        let degree = folding.degree();
        let per_copy = |value: fn(f64) -> f64| {
            Aligned::from_fn(primes.len() * (2 * degree - 1), |i| value(primes[i % primes.len()].into()))
        };

        let cofactors: Vec<_> = primes.iter().map(|&prime| &product / prime).collect();
        let scale = |level: u32| {
            per_prime(&|i, prime| {
                let cofactor = ((&cofactors[i] % prime) << level) % prime;
                centered(inverse_mod(cofactor.to_u32().unwrap_or_default(), prime), prime)
            })
        };
        let constants: Vec<_> = cofactors.iter().map(|cofactor| cofactor % p).collect();
        let wrap = (p - &product % p) % p;
        let weights =
            constants.iter().chain([&wrap]).map(|constant| f.weight(&f.constant(constant))).collect();
        let digits = (p.bits().div_ceil(DIGIT_BITS) as usize).next_multiple_of(lanes);
        let places = std::iter::successors(Some(f.unit_of_words()), |place| Some((place << DIGIT_BITS) % p));
        let [roots, inverse_roots] = roots(&primes, levels, lanes);
        Self {
            groups: primes.len() / lanes,
            degree,
            mixings: (degree > 1).then(|| Mixing::pair(folding, &primes, lanes)),
            negated: per_copy(|prime| -prime),
            reciprocals: per_copy(f64::recip),
            roots,
            inverse_roots,
            scales: (0..=levels).map(scale).collect(),
            ones: per_prime(&|_, _| 1.0),
            from_residues: Conversion::new(p, &primes, lanes, &constants, Some(wrap)),
            from_digits: Conversion::new(p, &primes, lanes, &places.take(digits).collect::<Vec<_>>(), None),
            weights,
            kernels,
        }
    }

    #[inline(always)]
    pub(super) fn primes<const W: usize, L: Lanes<W>>(&self, l: L, group: usize) -> Primes<W, L> {
        Primes::new(l, &self.negated.vectors()[group], &self.reciprocals.vectors()[group])
    }

    #[inline(always)]
    pub(super) fn transform<const W: usize, L: Lanes<W>>(
        &self,
        l: L,
        group: usize,
        size: Size,
    ) -> Transform<'_, W, L> {
        let roots = self.roots.plane(group % self.groups);
        let inverse_roots = self.inverse_roots.plane(group % self.groups);
        Transform { primes: self.primes(l, group), roots, inverse_roots, size }
    }

    pub fn zeros(&self, length: usize) -> Planes {
        Planes::zeros(self.groups * (2 * self.degree - 1), self.kernels.lanes(), length)
    }

    /// Planes of zeros for the coordinates of `length` coefficients.
    fn zero_coordinates(&self, length: usize) -> Planes {
        Planes::zeros(self.groups, self.kernels.lanes(), self.degree * length)
    }

    /// The coordinates of some coefficients of an extension field. `None` for F_p, where they are at hand.
    fn interpolate(&self, source: &Planes, start: usize, length: usize, levels: u32) -> Option<Planes> {
        let [mixing, _] = self.mixings.as_ref()?;
        let mut out = self.zero_coordinates(length);
        if levels == 0 {
            self.kernels.mix(&Mix { basis: self, mixing, source, start, length }, &mut out);
        } else {
            // A transform leaves its residues unreduced.
            let mut reduced = self.zeros(length);
            self.add(&mut reduced, 0, 1.0, source, start..start + length);
            self.kernels.mix(&Mix { basis: self, mixing, source: &reduced, start: 0, length }, &mut out);
        }
        Some(out)
    }

    /// Converts coordinates, and leaves them in `out` as coefficients.
    fn convert_coordinates(&self, convert: &Convert, out: &mut Planes) {
        let Some([_, mixing]) = &self.mixings else { return self.kernels.convert(convert, out) };
        let length = out.length();
        let mut converted = self.zero_coordinates(length);
        self.kernels.convert(convert, &mut converted);
        self.kernels.mix(&Mix { basis: self, mixing, source: &converted, start: 0, length }, out);
    }

    /// The size of one coefficient.
    pub fn bytes(&self) -> usize {
        size_of_val::<[f64]>(&self.negated)
    }

    /// Where a coefficient's residue modulo one prime is.
    fn positions(&self, planes: &Planes, coefficient: usize) -> impl Iterator<Item = usize> + use<> {
        let lanes = self.kernels.lanes();
        let first = planes.index(0, coefficient);
        let vectors = (first..).step_by(planes.index(1, coefficient) - first).take(self.groups);
        vectors.flat_map(move |vector| vector * lanes..(vector + 1) * lanes)
    }

    /// The coefficients, each as its coordinates, padded with zeros to `length`.
    pub fn import(&self, coordinates: &[Scalar], length: usize) -> Planes {
        let mut source = self.zero_coordinates(length);
        let mut out = self.zeros(length);
        let indices = (0..length).flat_map(|index| (0..self.degree).map(move |place| place * length + index));
        for (index, coordinate) in indices.zip(coordinates) {
            let digits =
                coordinate.0.iter().flat_map(|&word| [0, 16, 32, 48].map(|shift| (word >> shift) as u16));
            for (position, digit) in self.positions(&source, index).zip(digits) {
                source.values[position] = digit.into();
            }
        }
        let conversion = &self.from_digits;
        let scale = &self.ones;
        self.convert_coordinates(
            &Convert { basis: self, conversion, scale, source: &source, start: 0 },
            &mut out,
        );
        out
    }

    /// A range of coefficients, each over 2^levels and as its coordinates.
    pub fn export(&self, f: &Fp, a: &Planes, range: std::ops::Range<usize>, levels: u32) -> Vec<Scalar> {
        let length = range.len();
        let coordinates = self.interpolate(a, range.start, length, levels);
        let (a, start) = coordinates.as_ref().map_or((a, range.start), |coordinates| (coordinates, 0));
        let mut words = [0; MAX_PRIMES + 1];
        let scale = &self.scales[levels as usize];
        let coordinate = |index| {
            let mut wraps = 0.0;
            for (i, position) in self.positions(a, index).enumerate() {
                let [digit] = self.primes(Plain::<1>, i).mul([a.values[position]], [scale[i]]);
                let positive = digit - self.negated[i];
                wraps += positive * self.reciprocals[i];
                words[i] = positive as i64 as u64;
            }
            words[scale.len()] = nearest(wraps) as i64 as u64;
            f.combine_words(&words[..=scale.len()], &self.weights)
        };
        (0..length)
            .flat_map(|index| (0..self.degree).map(move |place| start + place * length + index))
            .map(coordinate)
            .collect()
    }

    /// Fills `out` with the coefficients from `start`, each over 2^levels and reduced modulo p.
    pub fn convert(&self, source: &Planes, start: usize, levels: u32, out: &mut Planes) {
        let conversion = &self.from_residues;
        let scale = &self.scales[levels as usize];
        let coordinates = self.interpolate(source, start, out.length(), levels);
        let (source, start) = coordinates.as_ref().map_or((source, start), |coordinates| (coordinates, 0));
        self.convert_coordinates(&Convert { basis: self, conversion, scale, source, start }, out);
    }

    /// A small multiple of a, in the form that `multiply` takes.
    pub fn spectrum(&self, size: Size, a: &Planes, factor: f64) -> Planes {
        let mut out = self.zeros(size.length());
        self.kernels.spectrum(self, size, a, factor, &mut out);
        out
    }

    /// 2^levels·a·b modulo x^length − 1, or a squared. It is written from coefficient 1 of `out`,
    /// so that reading from 0 multiplies by x.
    pub fn multiply(&self, size: Size, a: &Planes, spectrum: Option<&Planes>, out: &mut Planes) {
        self.kernels.multiply(self, size, a, spectrum, out);
    }

    /// Adds a small multiple of a's coefficients in `range` to those of `out` from `at`.
    pub fn add(&self, out: &mut Planes, at: usize, factor: f64, a: &Planes, range: std::ops::Range<usize>) {
        self.kernels.add(self, out, at, factor, a, [range.start, range.end]);
    }

    /// Σ scalars[start + i]·rows[i], as far as both reach, plus an addend's coefficients from an index.
    pub fn combine(
        &self,
        scalars: &Planes,
        start: usize,
        rows: &[&Planes],
        addend: (&Planes, usize),
        out: &mut Planes,
    ) {
        let rows = &rows[..rows.len().min(scalars.length() - start)];
        self.kernels.combine(self, &Combination { scalars, start, rows, addend }, out);
    }

    /// Writes the terms from index `at`.
    pub fn terms(&self, terms: &Terms, out: &mut Planes, at: usize) {
        self.kernels.terms(self, terms, out, at);
    }
}

pub(super) fn centered(residue: u32, prime: u32) -> f64 {
    f64::from(residue) - if 2 * residue > prime { f64::from(prime) } else { 0.0 }
}

/// The largest primes that are 1 mod 2^levels, in whole vectors, and their product.
fn primes_above(bound: &BigUint, levels: u32, lanes: usize) -> (Vec<u32>, BigUint) {
    let candidates = (1..PRIME_BOUND >> levels).rev().map(|multiple| multiple << levels | 1);
    let mut primes = Vec::new();
    let mut product = BigUint::one();
    for prime in candidates.filter(|&candidate| is_small_prime(candidate)) {
        primes.push(prime);
        product *= prime;
        if product > *bound && primes.len() % lanes == 0 {
            break;
        }
    }
    assert!(product > *bound && primes.len() <= MAX_PRIMES, "the limits leave enough primes");
    (primes, product)
}

/// Miller-Rabin to bases 2, 3 and 5, which is exact below 25,326,001 (OEIS A014233).
fn is_small_prime(n: u32) -> bool {
    let twos = (n - 1).trailing_zeros();
    let passes = |base| {
        let start = power_mod(base, (n - 1) >> twos, n);
        let mut squares = std::iter::successors(Some(start), |&power| Some(times(power, power, n)));
        start == 1 || squares.by_ref().take(twos as usize).any(|power| power == n - 1)
    };
    [3, 5, 7, 11, 13, 17, 19].iter().all(|&divisor| !n.is_multiple_of(divisor))
        && [2, 3, 5].into_iter().all(passes)
}

fn times(a: u32, b: u32, prime: u32) -> u32 {
    (u64::from(a) * u64::from(b) % u64::from(prime)) as u32
}

/// The 2^levels-th roots of unity in the order of `transform`, and their inverses.
fn roots(primes: &[u32], levels: u32, lanes: usize) -> [Planes; 2] {
    let length = 1 << (levels - 1);
    let mut tables = [(); 2].map(|()| Planes::zeros(primes.len() / lanes, lanes, length));
    for (i, &prime) in primes.iter().enumerate() {
        let candidates = (2..).map(|base| power_mod(base, prime >> levels, prime));
        let is_primitive = |&root: &u32| power_mod(root, length as u32, prime) != 1;
        let primitive = candidates.into_iter().find(is_primitive).expect("half of all bases serve");
        for (table, root) in tables.iter_mut().zip([primitive, inverse_mod(primitive, prime)]) {
            let mut powers = vec![1];
            while powers.len() < length {
                let step = power_mod(root, (length / powers.len() / 2) as u32, prime);
                powers.extend(powers.clone().into_iter().map(|power| times(power, step, prime)));
            }
            for (node, power) in powers.into_iter().enumerate() {
                let vector = table.index(i / lanes, node);
                table.values[vector * lanes + i % lanes] = centered(power, prime);
            }
        }
    }
    tables
}
