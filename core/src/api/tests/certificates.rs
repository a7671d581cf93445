//! Certificates are made, verify, and cannot be forged.

use super::*;
use isoscope_algebra::testing::{SmallCurve, odd_primes};

fn verify(certificate: &Value) -> Value {
    ask::<VerifyRequest>(&json!({ "certificate": certificate }))
}

fn number(value: &Value) -> u64 {
    value.as_str().unwrap().parse().unwrap()
}

#[test]
fn stored_certificates_still_verify() {
    let stored = std::fs::read_to_string(concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../tests/vectors/certificates-v1.jsonl"
    ))
    .unwrap();
    assert_eq!(stored.lines().count(), 4);
    for line in stored.lines() {
        let certificate: Value = serde_json::from_str(line).unwrap();
        assert_eq!(verify(&certificate)["supersingular"], certificate["supersingular"], "{line}");
    }
}

#[test]
fn every_key_of_small_primes_gets_a_certificate_that_brute_force_confirms() {
    for (p, method) in
        [(419, "auto"), (419, "doliskani"), (359, "ladder"), (127, "random-point"), (647, "sutherland")]
    {
        let keys: Vec<u64> = isoscope_algebra::testing::montgomery_coefficients(p);
        let request = json!({"params": {"p": p}, "keys": keys, "encoding": "integer", "method": method, "certificate": true});
        for (&a, verdict) in keys.iter().zip(ask::<BatchRequest>(&request)["results"].as_array().unwrap()) {
            let curve = SmallCurve::montgomery(p, a);
            let certificate = &verdict["certificate"];
            assert_eq!((&verdict["proven"], number(&certificate["curve"]["ainvs"][1])), (&json!(true), a));
            let order =
                (1..=2 * p).find(|&k| curve.multiple(number(&certificate["x"]), k).is_none()).unwrap();
            if curve.is_supersingular() {
                assert!(number(&certificate["order"]) == order && order * order > 16 * p, "{verdict}");
            } else {
                assert!((p + 1) % order != 0, "{verdict}");
            }
            let answer = verify(certificate);
            assert_eq!(answer["supersingular"], curve.is_supersingular(), "{verdict}");
            assert_eq!(
                answer["statement"].as_str().unwrap().contains("surface"),
                verdict["reason"] == "wrong_level"
            );
        }
    }
}

#[test]
fn large_keys_and_curves_of_every_model_get_certificates_of_their_own_curve() {
    for (params, key, supersingular) in [
        ("csidh-512", 6, true),
        ("csidh-512", 7, false),
        ("crads-1024", 0, true),
        ("csurf-512", 0, true),
        ("csurf-512", 5, false),
    ] {
        let verdict = ask::<ValidateRequest>(
            &json!({"params": params, "key": key, "encoding": "integer", "certificate": true}),
        );
        assert_eq!(verdict["certificate"]["curve"]["ainvs"][1], key.to_string());
        assert_eq!(verify(&verdict["certificate"])["supersingular"], supersingular, "{verdict}");
    }
    let curves = [
        (json!({"model": "montgomery", "p": "csidh-512", "a": 6, "b": -1}), true),
        (json!({"model": "montgomery", "p": "csidh-512", "a": 0, "b": 5}), true),
        (json!({"model": "edwards", "p": "2^127 - 1", "d": -1}), true),
        (json!({"p": 1019, "ainvs": [0, 0, 1, 0, 0]}), true),
        (json!({"p": 1019, "ainvs": [1, 2, 3, 4, 5]}), false),
        (json!("Ed25519"), false),
        (json!("p-256"), false),
    ];
    for (curve, supersingular) in curves {
        for method in ["auto", "ladder", "sutherland-general"] {
            let answer =
                ask::<SupersingularRequest>(&json!({"curve": curve, "method": method, "certificate": true}));
            assert_eq!(verify(&answer["certificate"])["supersingular"], supersingular, "{curve}: {answer}");
        }
    }
}

#[test]
fn a_verdict_that_cannot_have_a_certificate_says_so() {
    // PARI/GP: this p is 4qr − 1 for two primes q and r of 41 bits.
    for p in ["4835703282988504605322723", "7", "3"] {
        let verdict = ask::<ValidateRequest>(
            &json!({"params": {"p": p}, "key": 0, "encoding": "integer", "strict": false, "certificate": true}),
        );
        assert_eq!(
            (&verdict["valid"], &verdict["warnings"][1]),
            (&json!(true), &json!("certificate_unavailable")),
            "{p}"
        );
    }
    let refusal = ask::<ValidateRequest>(
        &json!({"params": {"p": "4835703282988504605322723"}, "key": "00", "method": "product-tree"}),
    );
    assert_eq!(refusal["code"], "method_not_applicable");
}

#[test]
fn no_false_claim_verifies_for_any_point_or_order() {
    for p in [43u64, 47] {
        for (a4, x) in (0..p)
            .flat_map(|a4| (0..p).map(move |x| (a4, x)))
            .filter(|(a4, _)| (4 * a4 * a4 * a4 + 27) % p != 0)
        {
            let curve = SmallCurve { p, a2: 0, a4, a6: 1 };
            let order = (1..=2 * p).find(|&k| curve.multiple(x, k).is_none()).unwrap();
            let mut claim = json!({"version": 1, "curve": {"p": p, "ainvs": [0, 0, 0, a4, 1]}, "supersingular": false, "x": x});
            assert_eq!(verify(&claim)["verified"], (p + 1) % order != 0, "{claim}");
            for claimed in [p + 1, p.div_ceil(2), order] {
                let primes: Vec<_> = [2]
                    .into_iter()
                    .chain(odd_primes(3..2 * p))
                    .filter(|prime| claimed % prime == 0)
                    .collect();
                (claim["supersingular"], claim["order"], claim["primes"]) =
                    (json!(true), json!(claimed), json!(primes));
                let true_claim = claimed == order && (p + 1) % order == 0 && order * order > 16 * p;
                assert_eq!(verify(&claim)["verified"], true_claim, "{claim}");
                assert!(!true_claim || curve.is_supersingular());
            }
        }
    }
}

#[test]
fn a_tampered_certificate_proves_nothing() {
    // PARI/GP: on this curve the point with x = 13 has order 105.
    let genuine = json!({"version": 1, "curve": {"p": "419", "ainvs": [0, 158, 0, 1, 0]}, "supersingular": true, "x": 13, "order": 105, "primes": [3, 5, 7]});
    assert_eq!(
        verify(&genuine)["statement"],
        "The curve y^2 = x^3 + 158*x^2 + x over F_419 is supersingular and lies on the floor."
    );
    let changes = [
        ("/curve/p", json!(209)),
        ("/curve/p", json!(-419)),
        ("/curve/p", json!(2)),
        ("/curve/ainvs/1", json!(2)),
        ("/curve/ainvs/1", json!(159)),
        ("/supersingular", json!(false)),
        ("/x", json!(0)),
        ("/x", json!(13 + 419)),
        ("/x", json!(-13)),
        ("/order", json!(0)),
        ("/order", json!(-105)),
        ("/order", json!(420)),
        ("/primes", json!([])),
        ("/primes", json!([105])),
        ("/primes", json!([3, 5])),
        ("/primes", json!([3, 5, 7, 7])),
        ("/primes", json!([3, 5, 7, 1])),
        ("/primes", json!([3, 5, 7, 0])),
    ];
    for (pointer, value) in changes {
        let mut certificate = genuine.clone();
        *certificate.pointer_mut(pointer).unwrap() = value;
        assert_eq!(verify(&certificate)["verified"], false, "{certificate}");
    }
    let mut certificate = genuine;
    certificate.as_object_mut().unwrap().remove("order");
    assert_eq!(verify(&certificate)["verified"], false);
}

#[test]
fn a_certificate_proves_valid_just_the_key_that_validation_accepts() {
    let sets =
        [(419, "montgomery+"), (359, "montgomery+"), (359, "montgomery-"), (359, "montgomery+surface")];
    for (p, key_model) in sets {
        let params = json!({"p": p, "key_model": key_model});
        let keys: Vec<u64> = (0..p).collect();
        let batch = json!({"params": params, "keys": keys, "encoding": "integer", "certificate": true});
        let verdicts = ask::<BatchRequest>(&batch)["results"].take();
        for (key, verdict) in
            (0..p).zip(verdicts.as_array().unwrap()).filter(|(_, verdict)| verdict["reason"] != "singular")
        {
            let mut request = json!({"certificate": verdict["certificate"], "params": params, "key": key, "encoding": "integer"});
            let answer = ask::<VerifyRequest>(&request);
            assert_eq!(
                [&answer["valid"], &answer["detail"]],
                [&verdict["valid"], &verdict["detail"]],
                "{request}"
            );
            request["strict"] = json!(false);
            let is_key = verdict["valid"] == true || verdict["reason"] == "base_curve";
            assert_eq!(ask::<VerifyRequest>(&request)["valid"], is_key, "{request}");
            request["key"] = json!((key + 1) % p);
            assert_eq!(ask::<VerifyRequest>(&request)["valid"], false, "{request}");
        }
    }
}

#[test]
fn a_certificate_of_another_field_or_form_proves_no_key_valid() {
    let certificate = |curve| {
        ask::<SupersingularRequest>(&json!({"curve": curve, "certificate": true}))["certificate"].take()
    };
    let genuine = certificate(json!({"p": 419, "ainvs": [0, 158, 0, 1, 0]}));
    let mut forged = genuine.clone();
    forged["x"] = json!(0);
    let cases = [
        (&genuine, "csidh-512", "a different prime"),
        (
            &certificate(json!({"p": 419, "ainvs": [0, 0, 0, 0, 1]})),
            "toy-419",
            "not that of a montgomery+ key",
        ),
        (&forged, "toy-419", "proves nothing"),
    ];
    for (certificate, params, words) in cases {
        let answer =
            ask::<VerifyRequest>(&json!({"certificate": certificate, "params": params, "strict": false}));
        assert!(answer["valid"] == false && answer["detail"].as_str().unwrap().contains(words), "{answer}");
    }
    assert_eq!(verify(&genuine).get("valid"), None);
    let refusals = [
        (json!({"key": "00"}), "/params"),
        (json!({"params": "x25519"}), "/params"),
        (json!({"params": null}), "/params"),
        (json!({"params": "toy-419", "key": 158}), "/key"),
        (json!({"params": "toy-419", "encoding": "le"}), "/encoding"),
    ];
    for (mut request, pointer) in refusals {
        request["certificate"] = genuine.clone();
        assert_eq!(ask::<VerifyRequest>(&request)["pointer"], pointer, "{request}");
    }
}
