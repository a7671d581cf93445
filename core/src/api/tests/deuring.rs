//! Ideals whose curves PARI/GP found by Vélu's formulas, and the stored keys and signatures.

use super::*;
use crate::ErrorCode;

fn lines(text: &str) -> impl Iterator<Item = Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap())
}

#[test]
fn ideals_of_smooth_norm_give_what_velu_gives() {
    for case in lines(include_str!("../../../../tests/vectors/ideals.jsonl")) {
        assert_eq!(
            ask::<IdealRequest>(&case["request"])["j_invariant"],
            case["expect"]["j_invariant"],
            "{case}"
        );
    }
    // Principal ideals, the second of them 3·O₀.
    for (norm, generator) in [(1, [0; 4]), (9, [3, 0, 0, 0]), (5, [2, 1, 0, 0])] {
        let answer = Engine::default().run(&IdealRequest::new(1, norm, generator)).unwrap();
        assert_eq!(answer.j_invariant, [1728, 0].map(Integer::from));
    }
}

#[test]
fn what_is_no_such_ideal_is_refused_at_its_field() {
    let cases = [
        (json!({ "level": 2 }), "/level", "use 1, 3 or 5"),
        (json!({ "norm": 0 }), "/norm", "positive"),
        (json!({ "norm": "2^4096" }), "/norm", "limit"),
        (json!({ "norm": 7 }), "/norm", "norm, 1: the given norm does not divide"),
        (
            json!({ "norm": 3, "generator": [3, 0, 6, 0] }),
            "/norm",
            "norm, 9: the generator and the given norm share",
        ),
        (json!({ "generator": [1, 0, 1] }), "/generator", "four"),
        (json!({ "generator": [1, 0, 1, "k"] }), "/generator/3", ""),
        (json!({ "denominator": 2 }), "/generator", "not in O₀"),
        (json!({ "denominator": 3 }), "/generator", "not in O₀"),
        (json!({ "denominator": 0 }), "/denominator", "positive"),
    ];
    for (change, pointer, cause) in cases {
        let mut request = json!({ "level": 1, "norm": 79, "generator": [1, 0, 1, 0] });
        request.as_object_mut().unwrap().extend(change.as_object().unwrap().clone());
        let refusal = ask::<IdealRequest>(&request);
        assert!(
            refusal["pointer"] == pointer && refusal["detail"].as_str().unwrap().contains(cause),
            "{refusal}"
        );
    }
}

#[test]
fn keys_and_signatures_of_format_1_still_open() {
    for mut case in lines(include_str!("../../../../tests/vectors/sqisign-v1.jsonl")) {
        let private = case.as_object_mut().unwrap().remove("private_key").unwrap();
        assert_eq!(ask::<SignatureRequest>(&case)["valid"], true);
        let key = SigningKey::from_bytes(&hex::decode(private.as_str().unwrap()).unwrap()).unwrap();
        assert_eq!(hex::encode(key.public_key()), case["public_key"]);
        assert!(format!("{key:?}").ends_with("secret: Secret(..) }"));
        (case["signature"], case["message"]) =
            (json!(hex::encode(key.sign(&Message::new(b"")).unwrap())), json!(""));
        assert_eq!(ask::<SignatureRequest>(&case)["valid"], true);
    }
}

#[test]
fn a_malformed_key_or_signature_is_a_no_that_names_its_cause() {
    let cases: Vec<_> = lines(include_str!("../../../../tests/vectors/sqisign-v1.jsonl")).collect();
    let text = |level: usize, field: &str| cases[level][field].as_str().unwrap();
    let key = text(0, "public_key");
    let signature = text(0, "signature");
    let changes = [
        ("public_key", "?".into(), "malformed_key", "neither hex"),
        ("public_key", text(0, "private_key").into(), "malformed_key", "private key"),
        ("public_key", key.replacen("0101", "0201", 1), "malformed_key", "version 2"),
        ("public_key", key.replacen("0101", "0103", 1), "malformed_key", "70 bytes"),
        ("public_key", format!("{}{}", &key[..12], "ff".repeat(64)), "malformed_key", "below p"),
        ("public_key", format!("{}01{}", &key[..12], "00".repeat(63)), "not_supersingular", ""),
        ("signature", String::new(), "malformed_signature", "0 bytes"),
        ("signature", text(1, "signature").into(), "malformed_signature", "level 1 has 168"),
        ("signature", format!("01{}", "ff".repeat(167)), "malformed_signature", "canonical form"),
        ("message", "00".into(), "wrong_challenge", ""),
    ];
    for (field, value, reason, cause) in changes {
        let mut request = json!({ "public_key": key, "signature": signature, "message": text(0, "message") });
        request[field] = json!(value);
        let answer = ask::<SignatureRequest>(&request);
        assert!(answer["valid"] == false && answer["reason"] == reason, "{answer}");
        assert!(answer["detail"].as_str().unwrap().contains(cause), "{answer}");
    }
    let plain = json!({ "public_key": key, "signature": signature, "message": "Hello" });
    assert_eq!(ask::<SignatureRequest>(&plain)["pointer"], "/message");
    assert_eq!(
        SigningKey::from_bytes(&hex::decode(key).unwrap()).unwrap_err().code,
        ErrorCode::InvalidPrivateKey
    );
    assert_eq!(SigningKey::generate(2).unwrap_err().code, ErrorCode::UnknownParams);
}
