use isoscope_arith::field::lanes::{on_lanes, on_scalar, suite};
use isoscope_arith::field::{Backend, FiniteField, Modulus, PrimeField, Ring};
use isoscope_arith::random::Random;
use num_bigint::BigUint;

#[test]
fn extreme_limbs_on_the_back_ends_that_this_processor_has() {
    Backend::testable().filter(|&backend| backend != Backend::IfmaModel).for_each(suite::check_every_shape);
    suite::check_the_narrow_portable_code();
}

#[test]
fn extreme_limbs_on_the_model_of_ifma() {
    suite::check_every_shape(Backend::IfmaModel);
}

#[test]
fn extreme_limbs_on_the_model_of_simd128() {
    suite::check_the_model_of_simd128();
}

#[test]
fn a_register_is_kept_while_a_handle_lives_and_is_then_reused() {
    on_scalar(&Modulus::new(101u32.into()), |f| {
        let kept = f.small(7).clone();
        let sum = (0..1000).fold(f.zero(), |sum, term| f.add(&sum, &f.small(term)));
        assert_eq!([f.value(&kept), f.value(&sum)], [7, 999 * 500 % 101u32].map(BigUint::from));
        assert!(suite::registers(f) < 10);
    });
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

#[test]
fn symbols_and_roots_agree_with_eulers_criterion_in_every_lane() {
    let random = &mut Random::seeded(25);
    let one = BigUint::from(1u32);
    let primes = [
        (2usize, 1u32),
        (3, 3),
        (5, 3),
        (25, 39),
        (50, 27),
        (127, 1),
        (255, 19),
        (256, 189),
        (521, 1),
        (1279, 1),
    ];
    for (modulus, backend) in primes.iter().flat_map(|&(bits, less)| {
        Backend::testable().map(move |backend| (Modulus::new((BigUint::from(1u32) << bits) - less), backend))
    }) {
        on_lanes(backend, &modulus, |f| {
            let p = f.p();
            let awkward = [BigUint::ZERO, one.clone(), p - 1u32, p >> 1u32, &one << (p.bits() - 1), p / 3u32];
            let values: Vec<_> =
                awkward.into_iter().chain(std::iter::repeat_with(|| random.below(p))).take(32).collect();
            for values in values.chunks(f.lanes()) {
                let (a, found) = (f.load(values), f.is_square_vartime(&f.load(values)));
                assert_eq!(f.sqrt_lanes_vartime(&a).1, found, "{p} on {backend}");
                for (lane, value) in values.iter().enumerate() {
                    assert_eq!(
                        found.has(lane),
                        value.modpow(&(p >> 1u32), p) <= one,
                        "({value}/{p}) on {backend}"
                    );
                }
            }
        });
    }
}
