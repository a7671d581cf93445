//! One suite against big integers, for every back end and every shape. It is in the library, so that the
//! tests need no second copy of the kernels.

use num_bigint::{BigInt, BigUint};
use num_traits::{One, Zero};

use super::dispatch::Job;
use super::*;
use crate::backend::{self, Backend, WithIsa, WithQuad};
use crate::integer::residue;
use crate::isa::portable::Plain;
use crate::isa::{Isa, Multiplier};

/// The limit on p.
const MAX_BITS: u64 = 9216;

fn ones(bits: u64) -> BigUint {
    (BigUint::one() << bits) - 1u32
}

/// For each shape up to the limit: its smallest and largest modulus, one of all ones, and a random one.
fn awkward_moduli(multiplier: Multiplier) -> Vec<Modulus> {
    let mut moduli = Vec::new();
    let mut least = BigUint::from(3u32);
    let mut random = Random::seeded(2);
    while least.bits() <= MAX_BITS {
        let modulus = Modulus::new(least);
        let layout = modulus.layout(multiplier);
        let room =
            ones(layout.shape.limbs() as u64 * u64::from(layout.radix)) / (8 * layout.shape.bound().pow(2));
        let most = (room - 1u32) | BigUint::one();
        let others =
            [ones(most.bits() - 1), random.below(&most) | BigUint::one(), most.clone()].map(Modulus::new);
        assert_eq!(others[2].layout(multiplier).shape, layout.shape);
        moduli.extend([modulus].into_iter().chain(others));
        least = most + 2u32;
    }
    moduli
}

/// Checks the invariants of `layout` on the representation itself, up to its bounds.
fn check_limits(f: &FpLanes) {
    let p = f.p();
    let shape = f.layout.shape;
    let mut random = Random::seeded(3);
    let r = BigUint::one() << (shape.limbs() * f.layout.radix as usize);
    let bound = p * shape.bound();
    let mut samples = |limit: &BigUint, round: usize| -> Vec<BigUint> {
        let mut sample = |choice: usize| match choice % 7 {
            0 => limit - 1u32,
            1 => ones(limit.bits() - 1),
            2 => limit - p,
            3 => BigUint::from(choice % 2),
            4 => ones(limit.bits() - 1) ^ ones(limit.bits() / 2),
            _ => random.below(limit),
        };
        (0..f.lanes()).map(|lane| sample(round + lane)).collect()
    };
    let check = |name: &str, actual: &Loose, limit: &BigUint, holds: &dyn Fn(usize, &BigUint) -> bool| {
        for (lane, value) in f.unpack_integers(actual).iter().enumerate() {
            assert!(
                value < limit && holds(lane, value),
                "{name} in lane {lane} of {shape:?}, p = {p}: {value}"
            );
        }
    };

    for (first, second) in (0..7).flat_map(|round| [(round, round), (round, 3 * round + 1)]) {
        let x = samples(&(&bound * 4u32 + 1u32), first);
        let y = samples(&(&bound * 4u32 + 1u32), second);
        let a = f.pack_integers(&x);
        let b = f.pack_integers(&y);
        check("mul", &f.mul(&a, &b), &bound, &|lane, value| value * &r % p == &x[lane] * &y[lane] % p);
        check("square", &f.square(&a), &bound, &|lane, value| value * &r % p == &x[lane] * &x[lane] % p);

        let x = samples(&bound, first);
        let y = samples(&bound, second);
        let a = Reduced(f.pack_integers(&x));
        let b = Reduced(f.pack_integers(&y));
        let is_sum = |lane: usize, value: &BigUint| value % p == (&x[lane] + &y[lane]) % p;
        let is_difference = |lane: usize, value: &BigUint| (value + &y[lane]) % p == &x[lane] % p;
        let pair = f.hadamard(&a, &b);
        check("add", &f.add(&a, &b), &bound, &is_sum);
        check("sub", &f.sub(&a, &b), &bound, &is_difference);
        check("add_loose", &f.add_loose(&a, &b), &(&bound * 2u32), &is_sum);
        check("sub_loose", &f.sub_loose(&a, &b), &(&bound * 2u32), &is_difference);
        check("hadamard sum", &pair[0], &(&bound * 2u32), &is_sum);
        check("hadamard difference", &pair[1], &(&bound * 2u32), &is_difference);

        let loose = [first, second, first + 2, second + 3]
            .map(|round| f.pack_integers(&samples(&(&bound * 4u32 + 1u32), round)));
        if let Some(([new_x, new_z], [plus, minus])) =
            f.differential_add([&loose[0], &loose[1], &loose[2], &loose[3], &a, &b])
        {
            let [sum, difference] = f.hadamard(&f.mul(&loose[1], &loose[2]), &f.mul(&loose[0], &loose[3]));
            let expected = [f.mul(&b, &f.square(&sum)), f.mul(&a, &f.square(&difference))];
            let [x, z] = expected.map(|value| f.unpack_integers(&value));
            check("fused X", &new_x, &bound, &|lane, value| value % p == &x[lane] % p);
            check("fused Z", &new_z, &bound, &|lane, value| value % p == &z[lane] % p);
            check("fused X + Z", &plus, &(&bound * 2u32), &|lane, value| {
                value % p == (&x[lane] + &z[lane]) % p
            });
            check("fused X − Z", &minus, &(&bound * 2u32), &|lane, value| {
                (value + &z[lane]) % p == &x[lane] % p
            });
        }

        let terms = f.layout.terms;
        if terms > 1 {
            let dot = f.sum_of_products(std::iter::repeat_n((&a, &b), terms));
            check("dot", &dot, &bound, &|lane, value| value * &r % p == &x[lane] * &y[lane] * terms % p);
        }
        let mut limbs: Vec<_> = super::layout::split(&x[0], f.layout.radix).take(shape.limbs()).collect();
        let bytes = f.layout.canonical_bytes(&mut limbs, 8 * p.bits().div_ceil(64) as usize);
        assert_eq!(BigUint::from_bytes_le(&bytes), &x[0] % p);

        let mask = Mask::from_fn(f.lanes(), |lane| (lane + first) % 3 == 0);
        let is_chosen = |lane: usize, value: &BigUint| *value == if mask.has(lane) { &x } else { &y }[lane];
        check("select", &f.select(mask, &a, &b), &bound, &is_chosen);
        assert_eq!(f.is_zero(&a), Mask::from_fn(f.lanes(), |lane| (&x[lane] % p).is_zero()), "p = {p}");
        let canonical: Vec<_> = x.iter().map(|value| value % p).collect();
        assert_eq!(f.read(&f.load(&canonical)), canonical, "p = {p}");
    }
    for multiple in 0..shape.bound() {
        assert_eq!(f.is_zero(&Reduced(f.pack_integers(&[p * multiple]))), Mask::first(f.lanes()));
    }
}

/// Sums across lanes, with every weight and the most that may be subtracted.
fn check_combinations(f: &FpLanes) {
    let mixed =
        Combination::in_fours([[(3, 1), (0, 2), (2, -2), (1, 0)], [(2, 2), (1, -1), (0, -2), (1, -1)]]);
    check_combination(f, &mixed, 0);
    check_combination(f, &mixed, 2);
    check_combination(f, &four_way::PAIRS, 0);
    check_combination(f, &four_way::SUMS, 0);
    check_combination(f, &four_way::FACTORS, 0);
}

fn check_combination<const TERMS: usize>(f: &FpLanes, combination: &Combination<TERMS>, flip: usize) {
    let p = f.p();
    let bound = p * f.layout.shape.bound();
    for extremes in 0..8 {
        let value = |input: usize, lane: usize| match (extremes >> ((input + lane) % 3)) & 1 {
            0 => BigUint::from(lane + input),
            _ => &bound - 1u32 - lane,
        };
        let inputs: [_; TERMS] = std::array::from_fn(|input| {
            Reduced(f.pack_integers(&(0..f.lanes()).map(|lane| value(input, lane)).collect::<Vec<_>>()))
        });
        let result = f.combine(combination, inputs.each_ref(), flip as u32);
        for (lane, actual) in f.unpack_integers(&result).into_iter().enumerate() {
            let term = |input: usize| {
                let (source, weight) = combination.term(input, lane);
                BigInt::from(value(input, source ^ flip)) * weight
            };
            assert!(actual <= &bound * 4u32, "p = {p}");
            assert_eq!(actual % p, residue(&(0..TERMS).map(term).sum(), p), "lane {lane}, p = {p}");
        }
    }
}

struct EveryShape;

impl WithIsa for EveryShape {
    type Output = ();

    fn call<I: Isa>(self, isa: I) {
        for modulus in &awkward_moduli(I::MULTIPLIER) {
            WithIsa::call(Job { modulus, work: &mut |f| check_limits(f) }, isa);
            if I::LANES > 1 {
                WithIsa::call(Job { modulus, work: &mut |f| check_combinations(f) }, isa);
            }
        }
    }
}

impl WithQuad for EveryShape {
    type Output = ();

    fn call<I: Isa>(self, isa: I) {
        WithIsa::call(self, isa);
    }
}

pub fn check_every_shape(backend: Backend) {
    backend::with_isa(backend, EveryShape);
    // Only IFMA has kernels of its own for four lanes.
    if backend == Backend::Avx512Ifma {
        backend::with_quad(backend, EveryShape);
    }
}

/// WebAssembly and 32-bit processors run this code.
pub fn check_the_narrow_portable_code() {
    WithIsa::call(EveryShape, Plain::<u64>::default());
}

/// The pairs and shared tiles of `simd128`, on one lane.
pub fn check_the_model_of_simd128() {
    WithIsa::call(EveryShape, Plain::<u64, true>::default());
}

/// How many the job has needed at once.
pub fn registers(f: &FpLanes) -> usize {
    f.pool.registers()
}
