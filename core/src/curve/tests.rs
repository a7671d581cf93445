//! Scalar multiplication against the affine group law.

use num_bigint::{BigInt, BigUint};
use num_traits::Zero;

use super::chain::{Chain, Multiples};
use super::four_way;
use super::ladder::{ladder_vartime, multiply_vartime};
use super::line::XLine;
use super::model::Model;
use super::montgomery::{MontgomeryLine, a24};
use super::weierstrass::WeierstrassLine;
use crate::field::dispatch::{Job, QuadJob, on_quad, on_scalar};
use crate::field::quad::Quad;
use crate::field::{Backend, Field, Modulus, PrimeField};
use crate::random::Random;
use crate::testing::{SmallCurve, montgomery_coefficients, odd_primes};

/// `None` for (0 : 0), and `Some(None)` at infinity.
fn affine(x: &BigUint, z: &BigUint, p: &BigUint) -> Option<Option<BigUint>> {
    (!x.is_zero() || !z.is_zero()).then(|| z.modinv(p).map(|inverse| x * inverse % p))
}

fn read<L: XLine<Field: PrimeField>>(line: &L, point: &L::Point) -> Option<Option<BigUint>> {
    let (f, (x, z)) = (line.field(), L::coordinates(point));
    affine(&f.read(x)[0], &f.read(z)[0], f.modulus().value())
}

/// Ladders are always right; chains are right or (0 : 0). Returns how many chains failed.
fn check_line<L: XLine<Field: PrimeField>>(
    line: &L,
    curve: SmallCurve,
    x: u64,
    scalars: &[u64],
    primes: &[u64],
) -> usize {
    let (f, expected) = (line.field(), |k| Some(curve.multiple(x, k).map(BigUint::from)));
    let scale = f.constant(&2u32.into());
    let point = line.point(f.mul(&f.constant(&x.into()), &scale), scale);
    for &k in scalars {
        let multiple = multiply_vartime(line, &point, &k.into(), &()).unwrap();
        assert_eq!(read(line, &multiple), expected(k), "[{k}]({x}) on {curve:?}");
    }
    let fails = |&&prime: &&u64| {
        let mut multiples = Multiples::new(line, point.clone());
        multiples.double(1, &()).unwrap();
        multiples.multiply(Chain::shortest(prime as u32));
        let multiple = read(line, multiples.current());
        assert!(multiple.is_none() || multiple == expected(2 * prime), "[2·{prime}]({x}) on {curve:?}");
        multiple.is_none()
    };
    primes.iter().filter(fails).count()
}

#[test]
fn every_point_of_small_curves_has_the_right_multiples() {
    struct Check(u64);
    impl Job for Check {
        type Output = usize;

        fn run<F: PrimeField>(self, f: &F) -> usize {
            let (p, constant) = (self.0, |value: u64| f.constant(&value.into()));
            let (scalars, primes) = ([1, 2, 3, 4, 5, 6, 7, 9, 12, p, p + 1], [3, 5, 7, 11, 13, 29]);
            let mut failures = 0;
            for (a, x) in montgomery_coefficients(p).into_iter().flat_map(|a| (0..p).map(move |x| (a, x))) {
                let line = MontgomeryLine::new(f, a24(f, &constant(a)));
                failures += check_line(&line, SmallCurve::montgomery(p, a), x, &scalars, &primes);
                for b in (0..3).filter(|b| (4 * a * a * a + 27 * b * b) % p != 0) {
                    let line = WeierstrassLine::new(f, constant(a), &constant(b));
                    failures +=
                        check_line(&line, SmallCurve { p, a2: 0, a4: a, a6: b }, x, &scalars, &primes);
                }
            }
            failures
        }
    }
    let failures: usize = odd_primes(5..30).map(|p| on_scalar(&Modulus::new(p.into()), Check(p))).sum();
    assert!(failures > 0, "these curves should reach the chains' exceptional cases");
}

#[test]
fn every_chain_multiplies_by_its_prime() {
    struct Check;
    impl Job for Check {
        type Output = usize;

        fn run<F: PrimeField>(self, f: &F) -> usize {
            let primes: Vec<_> = odd_primes(3..Chain::PRIME_BOUND.into()).collect();
            let line = MontgomeryLine::new(f, a24(f, &f.constant(&5u32.into())));
            check_line(&line, SmallCurve::montgomery(1_000_003, 5), 12_345, &[], &primes)
        }
    }
    assert_eq!(on_scalar(&Modulus::new(1_000_003u32.into()), Check), 0);
}

struct FourWay<'a>(&'a BigUint, &'a BigUint, &'a BigUint);

impl QuadJob for FourWay<'_> {
    type Output = Option<Option<BigUint>>;

    fn run<F: Quad>(self, f: &F) -> Self::Output {
        let (x, z) = four_way::ladder(f, self.0, self.1, self.2, &()).unwrap();
        affine(&x, &z, f.modulus().value())
    }
}

fn check_four_way(modulus: &Modulus, [a, x, k]: [&BigUint; 3], expected: Option<BigUint>) {
    for backend in Backend::testable() {
        if let Some(actual) = on_quad(backend, modulus, FourWay(a, x, k)) {
            assert_eq!(
                actual,
                Some(expected.clone()),
                "[{k}]({x}), A = {a}, p = {}, {backend}",
                modulus.value()
            );
        }
    }
}

#[test]
fn the_four_way_ladder_is_right_for_every_constant_and_point() {
    for p in [19u64, 23] {
        let modulus = Modulus::new(p.into());
        for (a, x) in montgomery_coefficients(p).into_iter().flat_map(|a| (1..p).map(move |x| (a, x))) {
            for k in [0, 1, 2, 13, p + 1] {
                let expected = SmallCurve::montgomery(p, a).multiple(x, k).map(BigUint::from);
                check_four_way(&modulus, [&a.into(), &x.into(), &k.into()], expected);
            }
        }
    }
}

#[test]
fn the_four_way_ladder_matches_the_portable_one_at_every_width() {
    struct Portable<'a>(&'a BigUint, &'a BigUint, &'a BigUint);
    impl Job for Portable<'_> {
        type Output = Option<Option<BigUint>>;

        fn run<F: PrimeField>(self, f: &F) -> Self::Output {
            let line = MontgomeryLine::new(f, a24(f, &f.constant(self.0)));
            read(&line, &ladder_vartime(&line, &f.constant(self.1), None, self.2, &()).unwrap())
        }
    }
    let mut random = Random::seeded(6);
    for named in crate::keys::params::NAMED_SETS.iter().skip(1) {
        let modulus = &named.set().prime.modulus;
        let [a, x, k] =
            [modulus.value(), modulus.value(), &(1u64 << 40).into()].map(|bound| random.below(bound));
        check_four_way(modulus, [&a, &x, &k], on_scalar(modulus, Portable(&a, &x, &k)).unwrap());
    }
}

#[test]
fn models_have_the_j_invariants_of_the_textbooks() {
    let (p, int) = (BigUint::from(1_000_003u32), BigInt::from);
    let fraction = |top: i64, bottom: i64| {
        let residue = |value: i64| BigUint::from(value.rem_euclid(1_000_003) as u64);
        residue(top) * residue(bottom).modinv(&p).unwrap() % &p
    };
    // Cremona's 11a1 and 14a1; 256(A² − 3)³/(A² − 4); 16(a² + 14ad + d²)³/(ad(a − d)⁴).
    let j = |model: Option<Model>| model.unwrap().j_invariant();
    assert_eq!(j(Model::general(&p, [0, -1, 1, -10, -20].map(int))), fraction(-122_023_936, 161_051));
    assert_eq!(j(Model::general(&p, [1, 0, 1, 4, -6].map(int))), fraction(9_938_375, 21_952));
    assert_eq!(j(Model::montgomery(&p, &int(5), &int(7))), fraction(256 * 22i64.pow(3), 21));
    assert_eq!(j(Model::edwards(&p, &int(5), &int(2))), fraction(16 * 169i64.pow(3), 810));
    assert!(
        Model::edwards(&p, &int(5), &int(5)).is_none() && Model::montgomery(&p, &int(-2), &int(1)).is_none()
    );
}
