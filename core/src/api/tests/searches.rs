//! Searches beside brute force.

use isoscope_algebra::random::Random;
use num_bigint::BigUint;

use super::*;

fn search(request: &Value) -> Value {
    ask::<SearchRequest>(request)
}

fn number(value: &Value) -> Option<i64> {
    value.as_str()?.parse().ok()
}

/// The orders of the curve and its twist, by Euler's criterion on a cubic with the same orders. `None` if the curve is
/// singular.
fn brute_orders(p: i64, model: &str, a: i64, second: i64) -> Option<[i64; 2]> {
    let (discriminant, cubic) = match model {
        "weierstrass" => (4 * a.pow(3) + 27 * second.pow(2), [second, a, 0, 1]),
        "montgomery" => (second * (a * a - 4), [0, second, a * second, second]),
        _ => (a * second * (a - second), [0, (a - second).pow(2), 2 * (a + second), 1]),
    };
    let symbol = |value: i64| {
        if value == 0 { 0 } else { 2 * i64::from((1..p).any(|root| root * root % p == value)) - 1 }
    };
    let sum: i64 =
        (0..p).map(|x| symbol(cubic.iter().rev().fold(0, |sum, term| (sum * x + term).rem_euclid(p)))).sum();
    (discriminant % p != 0).then_some([p + 1 + sum, p + 1 - sum])
}

#[test]
fn a_search_finds_what_brute_force_does_and_refuses_only_what_cannot_succeed() {
    let mut random = Random::seeded(14);
    let mut below = |bound: usize| usize::try_from(random.below(&BigUint::from(bound))).unwrap();
    let mut outcomes = [0; 3];
    for _ in 0..1500 {
        let p = [5, 7, 11, 13, 37, 43, 61][below(7)];
        let (model, second) = [("weierstrass", "b"), ("montgomery", "b"), ("edwards", "d")][below(3)];
        let varies_a = below(2) == 0;
        let fixed = below(4) as i64;
        let from = below(9) as i64 - 4;
        let step = [1, 2, -1, -3][below(4)];
        let cofactors = [1, 2, 3, 4, 4, 8, 12];
        let cofactor = cofactors[below(7)];
        let twist_cofactor = (below(3) == 0).then(|| cofactors[below(7)]);
        let qualifies = |value: &i64| {
            let orders = if varies_a {
                brute_orders(p, model, *value, fixed)
            } else {
                brute_orders(p, model, fixed, *value)
            };
            let fits = |order: i64, h: i64| {
                order % h == 0 && order / h > 1 && (2..order / h).all(|d| order / h % d != 0)
            };
            orders.is_some_and(|[own, twisted]| {
                fits(own, cofactor) && twist_cofactor.is_none_or(|h| fits(twisted, h))
            })
        };
        let expected = (0..p).map(|index| from + index * step).find(qualifies);

        let [vary, other] = if varies_a { ["a", second] } else { [second, "a"] };
        let mut request = json!({"curve": {"model": model, "p": p, other: fixed}, "vary": vary, "from": from, "step": step, "cofactor": cofactor});
        twist_cofactor.into_iter().for_each(|h| request["twist_cofactor"] = json!(h));
        let answer = search(&request);
        assert_eq!(number(&answer["value"]), expected, "{request} gave {answer}");
        outcomes[answer["found"].as_bool().map_or(2, usize::from)] += 1;
    }
    assert!(outcomes.iter().all(|&count| count > 30), "{outcomes:?}");
}

/// PARI finds d = −5435.
#[test]
fn shards_cover_the_range_once_and_each_goes_on_from_its_next() {
    let family = json!({"curve": {"model": "edwards", "p": "246113604852683"}, "vary": "d", "step": -1, "cofactor": 4, "twist_cofactor": 4});
    let shard = |index: u32, from: i64, to: i64| {
        let mut request = family.clone();
        request["shard"] = json!({"index": index, "count": 7});
        request["from"] = json!(from);
        request["to"] = json!(to);
        search(&request)
    };
    let firsts: Vec<_> = (0..7).map(|index| shard(index, -5300, -5302)).collect();
    assert_eq!(firsts.iter().map(|answer| answer["examined"].as_u64().unwrap()).sum::<u64>(), 3);
    let mut nexts: Vec<_> = firsts.iter().map(|answer| number(&answer["next"]).unwrap()).collect();
    let found = (0..).zip(&nexts).filter_map(|(index, &next)| number(&shard(index, next, -5500)["value"]));
    assert_eq!(found.max(), Some(-5435));
    nexts.sort_unstable();
    assert_eq!(nexts, Vec::from_iter(-5309..=-5303));
}

#[test]
fn a_search_with_no_time_loses_nothing() {
    let answer =
        search(&json!({"curve": {"p": "2^255 - 19", "a": -3}, "vary": "b", "from": 77, "seconds": 0}));
    assert_eq!(
        [&answer["found"], &answer["finished"], &answer["next"]],
        [&json!(false), &json!(false), &json!("77")]
    );
}

#[test]
fn refusals_name_their_field() {
    let p = "2^255 - 19";
    let short = json!({"p": p, "a": -3});
    let montgomery = json!({"model": "montgomery", "p": p});
    for (request, code, pointer) in [
        (json!({"curve": montgomery, "vary": "a"}), "invalid_request", "/cofactor"),
        (
            json!({"curve": montgomery, "vary": "a", "cofactor": 4, "twist_cofactor": 4}),
            "invalid_request",
            "/twist_cofactor",
        ),
        (json!({"curve": short, "vary": "b", "step": 0}), "invalid_request", "/step"),
        (json!({"curve": short, "vary": "b", "from": 5, "to": 4}), "invalid_request", "/to"),
        (json!({"curve": short, "vary": "b", "from": 5, "to": 6, "step": -2}), "invalid_request", "/to"),
        (json!({"curve": short, "vary": "a"}), "invalid_request", "/curve/a"),
        (json!({"curve": short, "vary": "d"}), "invalid_request", "/vary"),
        (json!({"curve": {"p": p}, "vary": "b"}), "invalid_request", "/curve/a"),
        (json!({"curve": short, "vary": "b", "cofactor": 0}), "invalid_request", "/cofactor"),
        (json!({"curve": short, "vary": "b", "cofactor": "2^300"}), "invalid_request", "/cofactor"),
        (
            json!({"curve": short, "vary": "b", "shard": {"index": 2, "count": 2}}),
            "invalid_request",
            "/shard",
        ),
        (json!({"curve": {"p": p, "b": 0}, "vary": "a"}), "invalid_request", "/vary"),
        (json!({"curve": {"p": "2^96 - 17", "a": 0}, "vary": "b", "seconds": 0}), "invalid_request", "/vary"),
        (
            json!({"curve": {"model": "edwards", "p": p, "a": 0}, "vary": "d", "cofactor": 4}),
            "singular_curve",
            "/curve",
        ),
        (json!({"curve": {"p": "2^255 - 21", "a": 1}, "vary": "b"}), "not_prime", "/curve/p"),
        (json!({"curve": {"p": "2^1279 - 1", "a": 1}, "vary": "b"}), "limit_exceeded", "/curve/p"),
    ] {
        let error = search(&request);
        assert_eq!([&error["code"], &error["pointer"]], [code, pointer], "{request}");
    }
}
