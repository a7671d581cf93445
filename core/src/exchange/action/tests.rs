//! Against affine arithmetic over small fields.

use super::curve::Point;
use super::isogeny::{Hidden, images};
use super::*;
use crate::exchange::space::{Batch, DEGREE_BOUND};
use crate::field::Modulus;
use crate::keys::params::{KeyModel, ParameterSet};
use crate::testing::{SmallCurve, odd_primes, power};

/// A point of order ℓ, on the curve or on its twist.
fn kernel(p: u64, a: u64, degree: u64, on_twist: bool) -> u64 {
    let is_on_side = |x: &u64| (power(((x + a) * x + 1) % p * x, p / 2, p) != 1) == on_twist;
    (1..p)
        .filter(is_on_side)
        .find_map(|x| SmallCurve::montgomery(p, a).multiple(x, (p + 1) / degree))
        .unwrap()
}

/// The image's A and the image of x, by Theorem 1 of Costello and Hisil.
fn affine_isogeny(p: u64, a: u64, kernel: u64, degree: u64, x: u64) -> [u64; 2] {
    let (mut product, mut sum, mut image, inverse) = (1, 0, x, |value| power(value, p - 2, p));
    for s in (1..=degree / 2).map(|k| SmallCurve::montgomery(p, a).multiple(kernel, k).unwrap()) {
        (product, sum) = (product * s % p, (sum + inverse(s) + p - s) % p);
        image = image * power((x * s + p - 1) % p * inverse(x + p - s), 2, p) % p;
    }
    [(a + 6 * sum) % p * power(product, 2, p) % p, image]
}

fn affine_action(space: &KeySpace, exponents: &[i8], mut a: u64) -> u64 {
    let p = space.set.prime.p().try_into().unwrap();
    for (&degree, &exponent) in space.primes.iter().zip(exponents) {
        for _ in 0..exponent.abs() {
            a = affine_isogeny(p, a, kernel(p, a, degree.into(), exponent < 0), degree.into(), 0)[0];
        }
    }
    a
}

/// p = 4·3·5·7·11·13·17 − 1.
fn small_space(batches: Vec<Batch>) -> KeySpace {
    let set = Box::leak(ParameterSet::new(1_021_019u32.into(), KeyModel::MontgomeryPlus).into());
    KeySpace { name: "small", set, primes: vec![3, 5, 7, 11, 13, 17], batches, is_packed: false }
}

fn assert_acts_rightly(space: &KeySpace, cases: &[(Vec<i8>, u64)]) {
    let task =
        |(exponents, a): &(Vec<i8>, u64)| Task { exponents: exponents.clone().into(), start: (*a).into() };
    let encoded =
        |a: u64| u64::try_from((BigUint::from(a) << 64) % space.set.prime.p()).unwrap().to_le_bytes();
    let expected: Vec<_> =
        cases.iter().map(|(exponents, a)| encoded(affine_action(space, exponents, *a))).collect();
    for backend in Backend::testable() {
        let (tasks, mut done): (Vec<_>, _) = (cases.iter().map(task).collect(), 0);
        for size in (1..=backend.lanes()).cycle() {
            let Some(tasks) = tasks.get(done..done + size) else { break };
            for image in act(backend, space, tasks).unwrap() {
                assert_eq!(image[..], expected[done], "{backend}, {size} at once: {:?}", cases[done]);
                done += 1;
            }
        }
        for (case, expected) in cases.iter().zip(&expected).step_by(5) {
            assert_eq!(
                act_vartime(backend, space, task(case)).unwrap()[..],
                *expected,
                "{backend}: {case:?}"
            );
        }
    }
}

#[test]
fn every_toy_key_acts_on_every_toy_curve_as_affine_isogenies_do() {
    let space = KeySpace::find("toy-419").unwrap();
    let keys: Vec<_> = (0..27).map(|n| vec![n % 3 - 1, n / 3 % 3 - 1, n / 9 - 1]).collect();
    let curves: Vec<_> = keys.iter().map(|key| affine_action(space, key, 0)).collect();
    // Figure 1 of the paper.
    assert_eq!(affine_action(space, &[1, 0, 0], 0), 158);
    let cases: Vec<_> = curves.iter().flat_map(|&a| keys.iter().map(move |key| (key.clone(), a))).collect();
    assert_acts_rightly(space, &cases);
}

#[test]
fn batches_of_several_primes_act_as_affine_isogenies_do() {
    let batch = |primes, bound| Batch { primes, bound };
    let space = &small_space(vec![batch(0..2, 4), batch(2..3, 0), batch(3..6, 5)]);
    let (random, mut a) = (&mut Random::seeded(6), 0);
    let mut case = || {
        let exponents = space.exponents(&space.generate(random)).to_vec();
        a = affine_action(space, &exponents, a);
        (exponents, a)
    };
    assert_acts_rightly(space, &(0..150).map(|_| case()).collect::<Vec<_>>());
}

#[test]
fn velu_and_every_size_of_square_root_velu_give_the_affine_isogeny() {
    for degree in [3, 5, 7, 17, 19, 31, 97, 127, 257, 587, 1459] {
        let p = (1..)
            .step_by(2)
            .map(|k| 4 * degree * k - 1)
            .find(|&p| p > 9000 && odd_primes(p..p + 1).count() == 1)
            .unwrap();
        let a = affine_isogeny(p, 0, kernel(p, 0, degree, false), degree, 0)[0];
        let s = kernel(p, a, degree, degree % 4 == 1);
        let xs: Vec<_> =
            (2..p).filter(|&x| SmallCurve::montgomery(p, a).multiple(x, degree).is_some()).take(11).collect();
        let expected: Vec<_> = xs.iter().map(|&x| affine_isogeny(p, a, s, degree, x)).collect();
        let (modulus, degree) = (&Modulus::new(p.into()), degree as u32);
        for (backend, keys) in
            Backend::testable().flat_map(|backend| [(backend, 1), (backend, backend.lanes())])
        {
            on_dynamic(backend, modulus, |f| {
                let (value, read) =
                    (|n: u64| f.constant(&n.into()), |value| u64::try_from(&f.read(&value)[0]).unwrap());
                let point = |x: u64| Point::new(f, value(7 * x), value(7));
                for (steps, bounds) in
                    (0..=24).flat_map(|steps| [(steps, degree..=degree), (steps, 3..=degree + 70)])
                {
                    let points: Vec<_> = xs.iter().take(steps % 12).map(|&x| point(x)).collect();
                    let (lanes, hidden) = (&Lanes::new(f, keys), &Hidden { values: [degree; _], bounds });
                    let (curve, points) =
                        images(lanes, &Curve::new(f, &value(a)), &point(s), hidden, &points, steps);
                    let case = format!("{backend}, {keys} keys, degree {degree}, {steps} steps");
                    assert_eq!(read(curve.coefficient(f)), expected[0][0], "{case}");
                    for (point, [_, x]) in points.iter().zip(&expected) {
                        assert_eq!(read(f.mul(&point.x, &f.invert(&point.z))), *x, "{case}");
                    }
                }
            });
        }
    }
}

#[test]
fn steps_are_counted_exactly_without_dividing() {
    for (degree, steps) in
        (3..DEGREE_BOUND).step_by(2).flat_map(|degree| (1..=24).map(move |steps| (degree, steps)))
    {
        let counts = square_root::counts(&Hidden { values: [degree; _], bounds: degree..=degree }, steps);
        assert_eq!(counts.map(|count| count.values[0]), [degree / (4 * steps), degree % (4 * steps) / 2]);
    }
}

/// Unhidden, a 17-isogeny would take 1.06 tries and a 3-isogeny 1.5.
#[test]
fn the_number_of_rounds_does_not_tell_which_prime_a_key_uses() {
    const TRIALS: u64 = 3000;
    let space = &small_space(vec![Batch { primes: 0..6, bound: 1 }]);
    for exponents in [[1, 0, 0, 0, 0, 0], [0, 0, -1, 0, 0, 0], [0, 0, 0, 0, 0, 1], [0; 6]] {
        let tasks = &[Task { exponents: exponents.to_vec().into(), start: 0u32.into() }];
        let words_drawn = |seed| {
            let (random, mut replay) = (&mut Random::seeded(seed), Random::seeded(seed));
            run(Backend::Portable, space, tasks, |lanes, curve| {
                rounds::act(lanes, space, tasks, curve, random)
            });
            let next = random.word();
            (0..).find(|_| replay.word() == next).unwrap()
        };
        let counts: Vec<u64> = (0..TRIALS).map(words_drawn).collect();
        let rounds = counts.iter().sum::<u64>() as f64 / (TRIALS * counts.iter().min().unwrap()) as f64;
        assert!((1.43..1.57).contains(&rounds), "{exponents:?} takes {rounds}");
    }
}
