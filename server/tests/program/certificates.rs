//! `verify`.

use serde_json::json;

use super::*;

/// What `validate` says of a key of `toy-419`, where 158 is valid, 1 is ordinary and 0 is the base curve.
fn answer(key: u32) -> Value {
    run(&format!("validate --params toy-419 --encoding integer --certificate --json --key {key}"), "")
        .json()
        .remove(0)
}

fn with(mut answer: Value, members: Value) -> String {
    answer.as_object_mut().unwrap().extend(members.as_object().unwrap().clone());
    answer.to_string()
}

#[test]
fn verify_reads_certificates_alone_or_in_answers() {
    let answers = run("validate --params csidh-512 --certificate --json", format!("{}\n{}\n", good(), bad()));
    let claims = |text: &str| {
        run("verify --json", text)
            .json()
            .iter()
            .map(|answer| answer["supersingular"].clone())
            .collect::<Vec<_>>()
    };
    assert_eq!(claims(&answers.stdout), [true, false]);
    assert_eq!(claims(&json!({"valid_count": 1, "results": answers.json()}).to_string()), [true, false]);

    let mut certificate = answers.json()[0]["certificate"].take();
    let pretty = format!("\u{feff}{certificate:#}\n").replace('\n', "\r\n");
    assert_eq!(run("verify", &pretty).status, 0);
    assert_eq!(run("verify", pretty.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()).status, 0);
    certificate["x"] = json!("5");
    assert_eq!(run("verify", certificate.to_string()).status, 1);
    for text in [
        "",
        " \n",
        "{",
        "[]",
        "7",
        "valid, proven",
        r#"{"results": []}"#,
        r#"{"valid": true, "method": "ladder"}"#,
    ] {
        assert_eq!(run("verify", text).status, 2, "{text}");
    }
}

#[test]
fn the_status_is_0_only_for_a_proof_of_supersingularity_that_nothing_contradicts() {
    let [valid, ordinary, base] = [158, 1, 0].map(answer);
    let bare = |answer: &Value| json!({"certificate": answer["certificate"]});
    let other = run("supersingular --p 1013 --j 0 --certificate --json", "").json().remove(0);
    let cases = [
        (valid.to_string(), 0, "verified: The curve"),
        (other.to_string(), 0, "verified: The curve"),
        (
            with(bare(&valid), json!({"params": "toy-419", "key": 158, "encoding": "integer"})),
            0,
            "verified: The",
        ),
        (ordinary.to_string(), 1, "not supersingular"),
        (ordinary["certificate"].to_string(), 1, "NOT supersingular"),
        (base.to_string(), 1, "base curve"),
        (with(bare(&ordinary), json!({"valid": true})), 1, "calls the key valid, but the curve is not"),
        (with(bare(&base), json!({"valid": true})), 1, "calls the key valid, but the key is the base curve"),
        (with(bare(&other), json!({"valid": true})), 1, "is not the curve of any key"),
        (with(bare(&ordinary), json!({"supersingular": true})), 1, "calls the curve supersingular"),
        (with(valid.clone(), json!({"supersingular": false})), 1, "calls the curve ordinary"),
        (with(valid.clone(), json!({"valid": false})), 1, "calls the key invalid"),
        (with(valid.clone(), json!({"reason": "singular"})), 1, "calls the key invalid"),
        (with(valid.clone(), json!({"params": "csidh-512"})), 1, "a different prime"),
        (with(valid.clone(), json!({"key": "6", "encoding": "integer"})), 1, "another key"),
        (with(other, json!({"curve": {"p": 1013, "a": 1, "b": 1}})), 1, "different curves"),
        (json!({"valid_count": 2, "results": [valid]}).to_string(), 1, "counts 2 valid keys"),
        (with(valid.clone(), json!({"public_key": "00"})), 2, "unknown field `public_key`"),
        (with(valid.clone(), json!({"valid": "yes"})), 2, "cannot be checked"),
        (with(ordinary.clone(), json!({"results": [valid]})), 2, "cannot be checked"),
        (valid.to_string().replacen('{', r#"{"valid": false,"#, 1), 2, "duplicate field"),
    ];
    for (text, status, words) in cases {
        run("verify", &text).says(status, words);
    }
    let forged = with(bare(&ordinary), json!({"valid": true}));
    assert_eq!(run("verify --json", forged).json()[0]["verified"], false);
    assert_eq!(run("verify --json", valid.to_string()).json()[0].get("valid"), None);
}

#[test]
fn params_and_key_tie_a_certificate_to_the_key_that_the_user_has() {
    let cases = [
        (158, "--params toy-419 --key 6000000000000000", 0, "valid: The curve"),
        (158, "--p 419 --key 158 --encoding integer", 0, "valid: The curve"),
        (158, "--params toy-419", 0, "valid: The curve"),
        (158, "--params toy-419 --key 6 --encoding integer", 1, "another key"),
        (158, "--params toy-419 --key 60", 1, "(malformed)"),
        (158, "--params csidh-512", 1, "a different prime"),
        (1, "--params toy-419 --key 1 --encoding integer", 1, "not supersingular"),
        (0, "--params toy-419", 1, "base curve"),
        (158, "--key 6000000000000000", 2, "--params"),
        (158, "--params toy-420", 2, "no parameter set"),
        (158, "--params x25519", 2, "no certificates"),
    ];
    for (key, flags, status, words) in cases {
        let answer = answer(key);
        for text in [&answer, &answer["certificate"]] {
            run(&format!("verify {flags}"), text.to_string()).says(status, words);
        }
    }
    run("verify --params toy-419 --no-strict", answer(0)["certificate"].to_string())
        .says(0, "valid: The curve");
    let own_set = with(answer(158), json!({"params": "toy-419"}));
    run("verify --params csidh-512", own_set).says(1, "a different prime");
}
