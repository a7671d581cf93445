//! The parts that no honest signature reaches. The crate sqisign-rs 0.6.1 gave the expected values.

use isoscope_algebra::curve::ladder::multiply_vartime;
use isoscope_algebra::curve::line::XLine;
use isoscope_algebra::field::Ring;
use isoscope_algebra::field::lanes::fp2::{Inputs, on_fp2_lanes};
use isoscope_algebra::random::Random;
use num_bigint::BigUint;
use serde_json::Value;

use super::basis::Seeded;
use super::hint::{Seed, square};
use super::*;

pub(super) fn cases(name: &str, set: &ParameterSet) -> Vec<Value> {
    let path = format!("{}/../../tests/vectors/{name}.jsonl", env!("CARGO_MANIFEST_DIR"));
    let text = std::fs::read_to_string(path).unwrap();
    let all = text.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    all.filter(|case| case["params"] == set.name).collect()
}

pub(super) fn bytes(case: &Value, name: &str) -> Vec<u8> {
    hex::decode(case[name].as_str().unwrap()).unwrap()
}

pub(super) fn real_backends() -> impl Iterator<Item = Backend> {
    Backend::testable().filter(|&backend| backend != Backend::IfmaModel)
}

#[test]
fn the_fixed_basis_and_the_searches_give_the_peers_challenge_curves() {
    for (set, backend) in
        PARAMETER_SETS.iter().flat_map(|set| real_backends().map(move |backend| (set, backend)))
    {
        let cases = cases("sqisign-3-challenges", set);
        let expected: Vec<_> = cases.iter().map(|case| case["curve"].as_str().map(String::from)).collect();
        assert!(expected.len() >= 3);
        for most_alone in [0, 7] {
            let read = |case: &Value| {
                let key = set.read_key(&bytes(case, "public_key")).map_err(Refusal::Key)?;
                Ok((key, BigUint::from_bytes_le(&bytes(case, "challenge"))))
            };
            let found =
                passes::run(set, backend, cases.iter().map(read).collect(), most_alone, |f, inputs| {
                    let (keys, scalars): (Vec<_>, Vec<_>) =
                        inputs.iter().map(|(key, scalar)| (key.clone(), scalar)).unzip();
                    let mut survivors = Survivors::new(keys.len());
                    let curves =
                        challenge::curves(f, set, &keys, &scalars, &mut survivors).unwrap_or_default();
                    let outcome = |lane| {
                        survivors.flaw(lane).map_or_else(|| Ok(hex::encode(set.encode(&curves[lane]))), Err)
                    };
                    (0..keys.len()).map(outcome).collect()
                });
            assert_eq!(found.into_iter().map(Result::ok).collect::<Vec<_>>(), expected, "{backend}");
        }
    }
}

/// Their matrices were changed in sign and in their top bits, which keeps the kernel or nearly so.
#[test]
fn malleated_signatures_hold_exactly_when_the_peer_says_so() {
    let set = &PARAMETER_SETS[0];
    let cases = cases("sqisign-3-matrices", set);
    let parts: Vec<_> =
        cases.iter().map(|case| ["public_key", "signature"].map(|name| bytes(case, name))).collect();
    let items: Vec<_> = parts.iter().map(|[key, signature]| [&key[..], &signature[..]]).collect();
    assert_eq!(cases.iter().filter(|case| case["valid"] == true).count(), 12);
    for backend in real_backends() {
        for (outcome, case) in commitments(set, backend, &items).into_iter().zip(&cases) {
            let holds =
                outcome.is_ok_and(|commitment| commitment.signs(&bytes(case, "message")[..]).unwrap());
            assert_eq!(holds, case["valid"], "{backend}: {case}");
        }
    }
}

/// With Q = [k]P, the chain must give [a + bk]P, which the plain ladder also does.
#[test]
fn the_chain_for_two_scalars_agrees_with_the_ladder_for_one() {
    let set = &PARAMETER_SETS[0];
    let key = set.read_key(&bytes(&cases("sqisign-3-matrices", set)[0], "public_key")).unwrap();
    let random = &mut Random::seeded(3);
    let bits = 12;
    let edges = [0u32, 1, 2, 2048, 4095];
    let mut columns: Vec<_> =
        edges.iter().flat_map(|&a| edges.map(|b| [a, b].map(BigUint::from))).skip(1).collect();
    columns.extend((0..40).map(|_| [0; 2].map(|_| random.below(&4095u32.into()) + 1u32)));
    let matrices = columns.as_chunks().0;
    for backend in Backend::testable() {
        for (kind, size) in [(Inputs::OneALane, backend.lanes()), (Inputs::Alone, 1)] {
            on_fp2_lanes(backend, set.prime(), kind, |lanes| {
                let f = &Bundles::new(lanes);
                let seeded = Seeded::new(f, set, &[std::slice::from_ref(&key)]);
                let line = &seeded.line;
                let point = seeded.points.pick(f, &[0]);
                let multiple = |k: &BigUint| multiply_vartime(line, &point, k, &()).unwrap();
                let points = [1u32, 5003, 5004, 5002].map(|k| multiple(&k.into()));
                let points = XPoint::join(f, &points.each_ref());
                let abscissas = f.mul(&points.x, &f.invert(&points.z));
                for group in
                    matrices.chunks(size).take(if backend == Backend::IfmaModel { 1 } else { usize::MAX })
                {
                    let found = matrix::apply(line, &abscissas, &group.iter().collect::<Vec<_>>(), bits);
                    for (lane, matrix) in group.iter().enumerate() {
                        for (column, [a, b]) in matrix.iter().enumerate() {
                            let found = found.pick(f, &[column]);
                            assert!(line.classify(&found).finite.has(lane));
                            let apart = found.determinant(f, &multiple(&(a + b * 5003u32)));
                            assert!(f.is_zero(&apart).has(lane), "{backend}: {a}, {b}");
                        }
                    }
                }
            });
        }
    }
}

/// A = 3/2 + i/2 has A² = 2 + 3i/2, on which the reference's search never ends.
#[test]
fn a_search_that_cannot_succeed_is_refused() {
    let set = &PARAMETER_SETS[0];
    let half: BigUint = (set.p() + 1u32) >> 1;
    let a = [&half + 1u32, half];
    assert_eq!(square(set.p(), &a)[0], 2u32.into());
    assert_eq!(Seed::from_hint(set.p(), &a, 1), None);
}

#[test]
fn a_key_is_valid_only_with_a_hint_that_gives_a_basis() {
    let set = &PARAMETER_SETS[0];
    let honest = bytes(&cases("sqisign-3-matrices", set)[0], "public_key");
    let with = |a: [u32; 2], hint: u8| [set.encode(&a.map(BigUint::from)), vec![hint]].concat();
    // An honest curve, with a hint from which the peer gets no challenge.
    let refused = cases("sqisign-3-challenges", set).into_iter().find(|case| case["curve"].is_null());
    let lying = bytes(&refused.unwrap(), "public_key");
    // PARI/GP's ellissupersingular says no for A = 3 + i.
    let keys = [honest, lying, with([0, 0], 9), with([3, 1], 2), with([2, 0], 2), vec![255; 83], vec![0; 82]];
    let expected = [
        Ok(ValidKey { is_base_curve: false }),
        Err(KeyFlaw::WrongHint),
        Ok(ValidKey { is_base_curve: true }),
        Err(KeyFlaw::Ordinary),
        Err(KeyFlaw::Malformed(Malformed::Singular)),
        Err(KeyFlaw::Malformed(Malformed::Unreduced)),
        Err(KeyFlaw::Malformed(Malformed::Length)),
    ];
    let keys = keys.each_ref().map(Vec::as_slice);
    for backend in Backend::testable() {
        assert_eq!(check_keys(set, backend, &keys), expected, "{backend}");
    }
    for (key, expected) in keys.into_iter().zip(expected) {
        assert_eq!(check_keys(set, Backend::fastest(), &[key]), [expected]);
    }
}
