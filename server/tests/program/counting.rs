//! `count`, `check-order`, `isogenous` and `neighbors`, on the thesis's curve over F_617.

use serde_json::json;

use super::*;

const CURVE: &str = "--p 617 --a 347 --b 76";

#[test]
fn count_prints_the_orders_and_their_factors() {
    let text = run(&format!("count {CURVE}"), "");
    let expected = "curve        y^2 = x^3 + 347*x + 76 over GF(617)\n\
                    order        654\n           = 2 * 3 * 109\ntwist order  582\n           = 2 * 3 * 97\n\
                    trace        -36\nj-invariant  391\nordinary, proven by naive\n\
                    warning (small_subgroup): no prime factor of the order is large, so logarithms take under 2^100 steps\n";
    assert_eq!((text.status, text.stdout.as_str(), text.stderr.as_str()), (0, expected, ""));
    assert!(run("count --curve secp256k1", "").stdout.contains("1494337 (prime)\n"));
    for flags in ["--threads 1", "--threads 5", "--backend portable"] {
        let answer = run(&format!("count --p 2^127-1 --a -3 --b 0x7 --json {flags}"), "").json();
        assert_eq!(answer[0]["order"], "170141183460469231731856429072173860392");
    }
}

#[test]
fn a_curve_in_json_keeps_its_long_integers() {
    let curve = r#"{"p":170141183460469231731687303715884105727,"a":-3,"b":7}"#;
    let answer =
        run(&format!("check-order --curve {curve} --order 170141183460469231731856429072173860392"), "");
    assert!(answer.status == 0 && answer.stdout.contains("\ncorrect, with a chance"), "{}", answer.stderr);
}

#[test]
fn the_status_says_yes_or_no() {
    for (arguments, status, text) in [
        (format!("check-order {CURVE} --order 654"), 0, "correct, proven\n"),
        (format!("check-order {CURVE} --order -654"), 1, "not the curve's order, proven\n"),
        (format!("isogenous {CURVE} --a 75 --b 260"), 0, "isogenous, proven\nboth have 654 points\n"),
        (
            "isogenous --p 5 --a 1 --b 1 --b 0".into(),
            1,
            "not isogenous, proven\nmodulo 2, the first trace is 1 and the second is 0\n",
        ),
        (
            format!("neighbors {CURVE} --degree 5"),
            0,
            "no isogeny of that degree from {\"p\":\"617\",\"a\":\"347\",\"b\":\"76\"}\n",
        ),
    ] {
        let answer = run(&arguments, "");
        assert_eq!((answer.status, answer.after_equations().as_str()), (status, text), "{}", answer.stderr);
    }
    assert!(
        run(&format!("neighbors {CURVE} --degree 7"), "")
            .stdout
            .contains("kernel       x^3 + 50*x^2 + 41*x + 211\n")
    );
    assert_eq!(run("isogenous --curve Curve25519 --p 2^255-19 --a 3 --b 5", "").status, 1);
}

#[test]
fn flags_that_make_no_request_say_so() {
    for (arguments, cure) in [
        (format!("isogenous {CURVE}"), "give two curves"),
        (format!("isogenous {CURVE} --a 1 --a 2"), "give two curves"),
        (format!("count {CURVE} --a 1"), "give one curve"),
        (format!("count {CURVE} --curve P-256"), "give one curve"),
        ("count --curve {p:1}".into(), "not JSON"),
        ("isogenous --curve P-256 --curve P-384".into(), "different fields"),
    ] {
        let answer = run(&arguments, "");
        assert!(answer.status == 2 && answer.stderr.contains(cure), "{arguments}: {}", answer.stderr);
    }
    let error: Value = serde_json::from_str(&run("count --json --p 561 --a 1 --b 1", "").stderr).unwrap();
    assert_eq!([&error["code"], &error["pointer"]], [&json!("not_prime"), &json!("/curve/p")]);
}
