//! One suite against big integers, on every back end and every shape.

use num_bigint::BigUint;
use num_traits::{One, Zero};

use super::dispatch::{Job, on_lanes, on_scalar, run_on};
use super::isa::Isa;
use super::isa::ifma_model::IfmaModel;
use super::isa::portable::Plain;
#[cfg(target_arch = "x86_64")]
use super::isa::{avx2::Avx2, avx512_ifma::Ifma, avx512_ifma::IfmaQuad, avx512f::Avx512f};
use super::layout::{Multiplier, Shape};
use super::montgomery::Montgomery;
use super::quadratic::Quadratic;
use super::sqrt::sqrt_vartime;
use super::width::{Fixed, Heap, Width};
use super::*;
use crate::random::Random;
use crate::testing::{odd_primes, power};

fn ones(bits: u64) -> BigUint {
    (BigUint::one() << bits) - 1u32
}

/// For each shape up to the limit: its smallest and largest modulus, one of all ones, and a random one.
fn awkward_moduli(multiplier: Multiplier) -> Vec<Modulus> {
    let (mut moduli, mut least, mut random) = (Vec::new(), BigUint::from(3u32), Random::seeded(2));
    while least.bits() <= crate::Limits::MOST_PRIME_BITS {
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
struct Limits;

impl Limits {
    fn run<I: Isa, W: Width>(self, f: &Montgomery<I, W>) {
        let (p, shape, mut random) = (f.modulus().value(), f.layout.shape, Random::seeded(3));
        let r = BigUint::one() << (shape.limbs() * f.radix() as usize);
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
            (0..I::LANES).map(|lane| sample(round + lane)).collect()
        };
        let check = |name: &str,
                     actual: &W::Limbs<I::Limb>,
                     limit: &BigUint,
                     holds: &dyn Fn(usize, &BigUint) -> bool| {
            for (lane, value) in f.unpack_integers(actual).iter().enumerate() {
                assert!(
                    value < limit && holds(lane, value),
                    "{name} in lane {lane} of {shape:?}, p = {p}: {value}"
                );
            }
        };

        for (first, second) in (0..7).flat_map(|round| [(round, round), (round, 3 * round + 1)]) {
            let (x, y) = (samples(&(&bound * 4u32 + 1u32), first), samples(&(&bound * 4u32 + 1u32), second));
            let (a, b) = (f.pack_integers(&x), f.pack_integers(&y));
            check("mul", &f.mul(&a, &b), &bound, &|lane, value| value * &r % p == &x[lane] * &y[lane] % p);
            check("square", &f.square(&a), &bound, &|lane, value| value * &r % p == &x[lane] * &x[lane] % p);

            let (x, y) = (samples(&bound, first), samples(&bound, second));
            let (a, b) = (Reduced(f.pack_integers(&x)), Reduced(f.pack_integers(&y)));
            let is_sum = |lane: usize, value: &BigUint| value % p == (&x[lane] + &y[lane]) % p;
            let is_difference = |lane: usize, value: &BigUint| (value + &y[lane]) % p == &x[lane] % p;
            let mut pair = [f.add_loose(&b, &b), f.add_loose(&b, &b)];
            f.hadamard_into(&mut pair, &a, &b);
            check("add", &f.add(&a, &b), &bound, &is_sum);
            check("sub", &f.sub(&a, &b), &bound, &is_difference);
            check("add_loose", &f.add_loose(&a, &b), &(&bound * 2u32), &is_sum);
            check("sub_loose", &f.sub_loose(&a, &b), &(&bound * 2u32), &is_difference);
            check("hadamard sum", &pair[0], &(&bound * 2u32), &is_sum);
            check("hadamard difference", &pair[1], &(&bound * 2u32), &is_difference);

            let (mut dot, terms) = (f.zero(), f.layout.terms);
            if terms > 1 {
                f.dot_into(&mut dot, std::iter::repeat_n([&a.0, &b.0], terms));
                check("dot", &dot, &bound, &|lane, value| value * &r % p == &x[lane] * &y[lane] * terms % p);
            }
            let mut limbs: Vec<_> = super::layout::split(&x[0], f.radix()).take(shape.limbs()).collect();
            let bytes = f.layout.canonical_bytes(&mut limbs, 8 * p.bits().div_ceil(64) as usize);
            assert_eq!(BigUint::from_bytes_le(&bytes), &x[0] % p);

            let mask = Mask::from_fn(I::LANES, |lane| (lane + first) % 3 == 0);
            let is_chosen =
                |lane: usize, value: &BigUint| *value == if mask.has(lane) { &x } else { &y }[lane];
            check("select", &f.select(mask, &a, &b), &bound, &is_chosen);
            assert_eq!(f.is_zero(&a), Mask::from_fn(I::LANES, |lane| (&x[lane] % p).is_zero()), "p = {p}");
            let canonical: Vec<_> = x.iter().map(|value| value % p).collect();
            assert_eq!(f.read(&f.load(&canonical)), canonical, "p = {p}");
        }
        for multiple in 0..shape.bound() {
            assert_eq!(f.is_zero(&Reduced(f.pack_integers(&[p * multiple]))), Mask::first(I::LANES));
        }
    }
}

macro_rules! extreme_limbs {
    ($($name:ident: $isa:ty = $token:expr;)*) => {$(
        #[test]
        fn $name() {
            let Some(token) = $token else { return };
            for modulus in &awkward_moduli(<$isa>::MULTIPLIER) {
                run_on!($isa, token, modulus, Limits);
            }
        }
    )*};
}

extreme_limbs! {
    extreme_limbs_portable_64: Plain<u128> = Some(Plain::<u128>::default());
    extreme_limbs_portable_32: Plain<u64> = Some(Plain::<u64>::default());
    extreme_limbs_ifma_model: IfmaModel = Some(IfmaModel);
}
#[cfg(target_arch = "x86_64")]
extreme_limbs! {
    extreme_limbs_avx2_if_available: Avx2 = Avx2::detect();
    extreme_limbs_avx512f_if_available: Avx512f = Avx512f::detect();
    extreme_limbs_ifma_if_available: Ifma = Ifma::detect();
    extreme_limbs_ifma_quad_if_available: IfmaQuad = IfmaQuad::detect();
}

#[test]
fn the_fastest_back_end_is_available_and_the_skipped_ones_are_named() {
    use std::io::Write;
    assert!(Backend::fastest().is_available());
    for backend in Backend::ALL {
        let state = if backend.is_available() { "tested" } else { "SKIPPED: this processor cannot run it" };
        // Straight to the stream, which the test harness does not capture.
        writeln!(std::io::stderr(), "back end {backend}: {state}").unwrap();
    }
}

/// Primes in each class mod 8, with 2^96 dividing p − 1 in one.
fn large_primes() -> Vec<Modulus> {
    let primes = ["2^224 - 2^96 + 1", "2^255 - 19", "2^521 - 1", "2^130 - 5"];
    primes
        .map(|text| Modulus::new(crate::integer::expression::evaluate(text, 600).unwrap().into_parts().1))
        .into()
}

#[test]
fn powers_and_the_quadratic_extension_match_big_integers() {
    struct Check;
    impl Job for Check {
        type Output = ();

        fn run<F: PrimeField>(self, f: &F) {
            let (p, mut random) = (f.modulus().value(), Random::seeded(4));
            let [a, b, c, d] = [(); 4].map(|()| random.nonzero(p, F::LANES));
            for bits in [0, 1, 2, 24, 25, 241, 700] {
                for exponent in [ones(bits), BigUint::one() << bits, random.below(&(BigUint::one() << bits))]
                {
                    let expected: Vec<_> = a.iter().map(|a| a.modpow(&exponent, p)).collect();
                    assert_eq!(
                        f.read(&f.pow_vartime(&f.load(&a), &exponent)),
                        expected,
                        "{exponent} mod {p}"
                    );
                }
            }
            assert_eq!(f.read(&f.invert(&f.load(&a)))[0], a[0].modinv(p).unwrap());

            let is_square = |n: &BigUint| n.modpow(&(p >> 1), p).is_one();
            let u_squared = if p.bit(1) {
                p - 1u32
            } else {
                (2u32..).map(BigUint::from).find(|n| !is_square(n)).unwrap()
            };
            let k = Quadratic::new(f);
            let (x, y) = (k.element(f.load(&a), f.load(&b)), k.element(f.load(&c), f.load(&d)));
            let product = k.mul(&x, &y);
            for i in 0..F::LANES {
                assert_eq!(f.read(&product[0])[i], (&a[i] * &c[i] + &u_squared * &b[i] * &d[i]) % p);
                assert_eq!(f.read(&product[1])[i], (&a[i] * &d[i] + &b[i] * &c[i]) % p);
            }
            assert_eq!(k.equal(&k.square(&x), &k.mul(&x, &x)), Mask::first(F::LANES));
            assert_eq!(k.equal(&k.pow_vartime(&x, p), &k.conjugate(&x)), Mask::first(F::LANES));
        }
    }
    for backend in Backend::testable() {
        large_primes().iter().for_each(|modulus| on_lanes(backend, modulus, Check));
    }
}

#[test]
fn every_square_of_a_small_field_has_its_root_and_nothing_else_does() {
    struct Check(u64);
    impl Job for Check {
        type Output = ();

        fn run<F: PrimeField>(self, f: &F) {
            let (p, k) = (self.0, Quadratic::new(f));
            let mut squares = 0;
            for a in 0..p {
                let real = f.constant(&a.into());
                let squared = sqrt_vartime(f, &real).map(|root| f.read(&f.square(&root)));
                assert_eq!(squared, (power(a, p / 2, p) <= 1).then(|| vec![a.into()]), "{a} mod {p}");
                for b in 0..p {
                    let x = k.element(real.clone(), f.constant(&b.into()));
                    let Some(root) = k.sqrt_vartime(&x) else { continue };
                    assert!(k.equal(&k.square(&root), &x).has(0), "{a} + {b}u mod {p}");
                    squares += 1;
                }
            }
            assert_eq!(squares, (p * p).div_ceil(2), "mod {p}");
        }
    }
    odd_primes(3..50).for_each(|p| on_scalar(&Modulus::new(p.into()), Check(p)));
}

#[test]
fn large_squares_have_their_roots() {
    struct Check;
    impl Job for Check {
        type Output = ();

        fn run<F: PrimeField>(self, f: &F) {
            let (k, mut random) = (Quadratic::new(f), Random::seeded(5));
            for _ in 0..8 {
                let [a, b] = [(); 2].map(|()| f.load(&random.nonzero(f.modulus().value(), 1)));
                let square = k.square(&k.element(a, b));
                assert!(k.equal(&k.square(&k.sqrt_vartime(&square).unwrap()), &square).has(0));
            }
        }
    }
    large_primes().iter().for_each(|modulus| on_scalar(modulus, Check));
}
