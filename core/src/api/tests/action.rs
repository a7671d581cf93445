//! The action of free exponents, and the key models of custom primes.

use isoscope_algebra::testing::{SmallCurve, odd_primes, power};

use super::*;

#[test]
fn keys_on_the_surface_get_the_reason_that_brute_force_gives() {
    for p in odd_primes(7..400).filter(|p| p % 8 == 7) {
        let params = json!({"p": p, "key_model": "montgomery+surface"});
        let keys: Vec<_> = (0..p).collect();
        let is_square = |value| power(value, p / 2, p) == 1;
        let expected = keys.iter().map(|&a| match SmallCurve::montgomery(p, a) {
            _ if a * a % p == 4 => json!("singular"),
            curve if !curve.is_supersingular() => json!("ordinary"),
            _ if !is_square(a + 2) || !is_square(a + p - 2) => json!("wrong_level"),
            _ => Value::Null,
        });
        let answer = ask::<BatchRequest>(
            &json!({"params": params, "keys": keys, "encoding": "integer", "strict": false}),
        );
        let verdicts = answer["results"].as_array().unwrap();
        assert!(verdicts.iter().map(|verdict| verdict["reason"].clone()).eq(expected), "p = {p}");

        let warned: Vec<_> =
            (0..p).filter(|&a| verdicts[a as usize]["warnings"] == json!(["base_curve"])).collect();
        assert!(matches!(warned[..], [base] if 2 * base * base % p == 9 % p), "p = {p}: {warned:?}");
    }
}

#[test]
fn an_action_is_undone_by_its_inverse_in_every_model() {
    for key_model in ["montgomery+", "montgomery-", "montgomery+surface"] {
        let params = json!({"p": "8 * 3 * 5 * 2^119 * 7 * 11 * 13 * 29 - 1", "key_model": key_model});
        let act = |request: Value| ask::<ActRequest>(&request)["montgomery_a"].as_str().unwrap().to_owned();
        let base = act(json!({"params": params, "exponents": [0, 0, 0, 0, 0, 0, 0]}));
        let there = act(json!({"params": params, "exponents": [-7, 200, 0, -3, 1, 1, 2]}));
        assert_ne!(there, base);
        assert_eq!(
            act(json!({"params": params, "exponents": [7, -200, 0, 3, -1, -1, -2], "from": there})),
            base
        );
    }
}

#[test]
fn a_bad_action_names_its_field() {
    let surface = json!({"p": 419, "key_model": "montgomery+surface"});
    for (request, code, pointer, words) in [
        (json!({"params": "toy-419", "exponents": [1]}), "invalid_request", "/exponents", "primes 3, 5, 7"),
        (
            json!({"params": "csurf-512", "exponents": []}),
            "invalid_request",
            "/exponents",
            "75, for the primes 2, 3",
        ),
        (json!({"params": "toy-419", "exponents": [0, 32768, 0]}), "limit_exceeded", "/exponents/1", "32767"),
        (
            json!({"params": "toy-419", "exponents": [0, 0, 0], "from": 1}),
            "invalid_public_key",
            "/from",
            "ordinary",
        ),
        (
            json!({"params": "x25519", "exponents": []}),
            "method_not_applicable",
            "/params",
            "has no group action",
        ),
        (json!({"params": {"p": 415}, "exponents": []}), "not_prime", "/params/p", "not a prime"),
        (json!({"params": {"p": 13}, "exponents": [1]}), "invalid_request", "/params/p", "3 mod 4"),
        (
            json!({"params": surface, "exponents": [0, 0, 0]}),
            "invalid_request",
            "/params/key_model",
            "7 mod 8",
        ),
    ] {
        let error = ask::<ActRequest>(&request);
        assert_eq!((&error["code"], &error["pointer"]), (&json!(code), &json!(pointer)), "{request}");
        assert!(error["detail"].as_str().unwrap().contains(words), "{error}");
    }
}
