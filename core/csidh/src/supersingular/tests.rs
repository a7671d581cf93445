//! Every test against brute force, and the bounds on their errors.

use num_bigint::{BigInt, BigUint};

use super::*;
use crate::keys::params::NamedSet;
use isoscope_algebra::curve::montgomery::{MontgomeryLine, a24};
use isoscope_algebra::curve::owned::OwnedCurve;
use isoscope_algebra::field::lanes::{FpLanes, on_scalar};
use isoscope_algebra::field::quadratic::Quadratic;
use isoscope_algebra::field::{Backend, FiniteField, Mask};
use isoscope_algebra::testing::{SmallCurve, field, montgomery_coefficients, odd_primes, sampled};

const MONTGOMERY_METHODS: [Method; 5] =
    [Method::Ladder, Method::Doliskani, Method::ProductTree, Method::Sutherland, Method::RandomPoint];

fn with_context<T>(p: u64, test: impl FnOnce(&mut Context) -> T) -> T {
    let prime = &Characteristic::new(field(p));
    test(&mut Context { prime, random: &mut Random::seeded(p), observer: &(), witnesses: false })
}

fn check(finding: &TestResult, curve: SmallCurve, expected: bool, method: Method) {
    assert_eq!(finding.supersingular, expected, "{method} on {curve:?}");
    assert!(finding.error_log2.is_none_or(|bound| expected && bound <= -128), "{method} on {curve:?}");
    assert!(finding.method == method || curve.p < 64, "{method} gave up on {curve:?}");
}

#[test]
fn every_method_agrees_with_brute_force_on_every_montgomery_curve() {
    // Primes of each class mod 8, and larger ones with deeper volcanoes.
    for p in odd_primes(3..110).chain(sampled(5, odd_primes(110..440).chain([1019, 1031, 1279, 2063]))) {
        let coefficients = montgomery_coefficients(p);
        let curves: Vec<_> = coefficients.iter().map(|&a| SmallCurve::montgomery(p, a)).collect();
        let expected: Vec<_> = curves.iter().map(|curve| curve.is_supersingular()).collect();
        let coefficients: Vec<_> = coefficients.into_iter().map(BigUint::from).collect();
        for backend in Backend::testable().filter(|&backend| backend != Backend::IfmaModel || p < 110) {
            for method in MONTGOMERY_METHODS {
                let findings =
                    with_context(p, |context| montgomery::test(backend, &coefficients, method, context))
                        .unwrap();
                assert_eq!(findings.len(), curves.len());
                (0..curves.len())
                    .for_each(|index| check(&findings[index], curves[index], expected[index], method));
            }
        }
        for (&curve, &expected) in curves.iter().zip(&expected).filter(|_| (5..440).contains(&p)) {
            check_general(curve, expected, Method::SutherlandGeneral);
        }
    }
}

fn check_general(curve: SmallCurve, expected: bool, method: Method) {
    let model =
        OwnedCurve::general(&field(curve.p), [0, curve.a2, 0, curve.a4, curve.a6].map(BigInt::from)).unwrap();
    check(
        &with_context(curve.p, |context| general::test(&model, method, context)).unwrap(),
        curve,
        expected,
        method,
    );
}

#[test]
fn the_general_methods_agree_with_brute_force_on_every_j_invariant() {
    for p in odd_primes(5..260) {
        // (k, k) meets every j but 0 and 1728, which follow with all their twists.
        for (a4, a6) in (1..p).flat_map(|k| [(k, k), (0, k), (k, 0)]).filter(|&(a, b)| a == b || a + b < 14) {
            let curve = SmallCurve { p, a2: 0, a4, a6 };
            if (4 * a4 * a4 * a4 + 27 * a6 * a6) % p != 0 {
                for method in
                    [Method::SutherlandGeneral, Method::Ladder, Method::ProductTree, Method::RandomPoint]
                {
                    check_general(curve, curve.is_supersingular(), method);
                }
            }
        }
    }
}

#[test]
fn the_chain_route_is_the_ladder_and_few_points_mislead_it() {
    fn check(f: &FpLanes, p: u64) {
        with_context(p, |context| {
            for a in montgomery_coefficients(p) {
                let curve = SmallCurve::montgomery(p, a);
                let line = MontgomeryLine::new(f, a24(f, &f.constant(&a.into())));
                let passing = (1..p).filter(|&x| {
                    let killed =
                        one_ladder::killed(&line, &f.constant(&x.into()), Mask::first(1), context).unwrap();
                    assert_eq!(killed.has(0), curve.multiple(x, p + 1).is_none(), "x = {x} on {curve:?}");
                    killed.has(0)
                });
                let passing = passing.count() as u64;
                assert!(
                    passing <= (16 * p).isqrt() + 3 || passing == p - 1 && curve.is_supersingular(),
                    "{curve:?}"
                );
            }
        });
    }
    for p in [67u64, 71, 127, 179, 239, 419] {
        on_scalar(field(p).modulus(), |f| check(f, p));
    }
}

#[test]
fn few_points_mislead_doliskani() {
    fn check(f: &FpLanes, p: u64) {
        let k = Quadratic::new(f);
        let constant = |value: u64| f.constant(&value.into());
        with_context(p, |context| {
            for a in montgomery_coefficients(p) {
                let points = (1..p * p).map(|index| k.join(constant(index % p), constant(index / p)));
                let passes =
                    |u: &_| doliskani::passes(&k, &constant(a), u, Mask::first(1), context).unwrap().has(0);
                let passing = points.filter(passes).count() as u64;
                let supersingular = SmallCurve::montgomery(p, a).is_supersingular();
                assert!(
                    if supersingular { passing == p * p - 1 } else { passing < p },
                    "A = {a}, p = {p}: {passing}"
                );
            }
        });
    }
    odd_primes(3..30).for_each(|p| on_scalar(field(p).modulus(), |f| check(f, p)));
}

#[test]
fn stated_errors_are_true_bounds() {
    for p in [67f64, 419.0, 65_537.0, 1e12 + 39.0] {
        let Repetition { runs, error_log2 } = Characteristic::new(field(p as u64)).ladder_repetition.unwrap();
        let exact = f64::from(runs) * (((4.0 * p.sqrt()).floor() + 3.0) / (p - 1.0)).log2();
        assert!(exact <= error_log2.into() && error_log2 <= -128, "p = {p}");
    }
    let Repetition { runs, error_log2 } =
        NamedSet::find("csidh-512").unwrap().set().prime.ladder_repetition.unwrap();
    assert_eq!((runs, error_log2), (1, -253));
}

#[test]
fn chains_save_a_tenth_of_the_ladders_products() {
    let prime = &NamedSet::find("csidh-512").unwrap().set().prime;
    let context = &mut Context { prime, random: &mut Random::seeded(7), observer: &(), witnesses: false };
    let operations = on_scalar(prime.field.modulus(), |f| {
        assert!(montgomery::test_in(f, &[6u32.into()], Method::Ladder, context).unwrap()[0].supersingular);
        f.operations()
    });
    assert!((4000..=5110 * 9 / 10).contains(&(operations.products + operations.squarings)), "{operations:?}");
}

#[test]
fn a_proof_in_a_batch_takes_fewer_than_11_000_products() {
    let prime = &NamedSet::find("csidh-512").unwrap().set().prime;
    let context = &mut Context { prime, random: &mut Random::seeded(7), observer: &(), witnesses: false };
    let products = isoscope_algebra::field::lanes::on_lanes(Backend::IfmaModel, prime.field.modulus(), |f| {
        assert!(
            montgomery::test_in(f, &[6u32.into()], Method::ProductTree, context).unwrap()[0].supersingular
        );
        f.multiplications()
    });
    assert!((5000..11_000).contains(&products), "{products}");
}
