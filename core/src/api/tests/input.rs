//! Curves and keys in the forms that people have them. The values are PARI's.

use super::*;

fn count(curve: Value) -> Value {
    ask::<CountRequest>(&json!({ "curve": curve }))
}

#[test]
fn a_described_curve_reads_back_as_itself() {
    let others = [
        json!({"p": 59, "ainvs": [1, 58, 3, 54, 31]}),
        json!({"model": "montgomery", "p": 101, "a": -3, "b": -1}),
    ];
    for curve in named_curves().iter().map(|named| json!(named.name)).chain(others) {
        let first = ask::<DescribeRequest>(&json!({ "curve": curve }));
        let second = ask::<DescribeRequest>(&json!({ "curve": first["equation"] }));
        assert!(first["curve"].is_object() && first["curve"] == second["curve"], "{first} {second}");
    }
}

#[test]
fn every_name_and_oid_stands_for_one_curve() {
    for named in named_curves() {
        for name in named.aliases.iter().chain(&named.oid).chain([&named.name]) {
            let spelt = name.to_uppercase().replace('-', " ");
            assert_eq!(ask::<DescribeRequest>(&json!({ "curve": spelt }))["name"], named.name);
        }
    }
    assert!(
        ask::<DescribeRequest>(&json!({"curve": "bn254"}))["note"].as_str().unwrap().contains("Fp254BNb")
    );
}

#[test]
fn the_curve_of_a_j_invariant_has_it() {
    for p in [2, 3, 5, 7, 103] {
        for j in 0..p {
            let answer = count(json!({"p": p, "j": j}));
            assert_eq!(answer["j_invariant"], j.to_string());
            assert_eq!(count(answer["curve"].clone())["order"], answer["order"]);
        }
    }
}

#[test]
fn a_count_warns_of_what_its_order_shows() {
    let warnings = |curve| count(curve)["warnings"].clone();
    assert_eq!(warnings(json!({"p": 1019, "a": 373, "b": 837})), json!(["anomalous", "small_subgroup"]));
    assert_eq!(warnings(json!("BN254"))[0], "small_embedding_degree");
    assert_eq!(warnings(json!("brainpoolP256t1")), json!([]));
    assert_eq!(warnings(json!("secp256k1")), json!([]));
}

#[test]
fn a_refusal_names_the_likely_cause() {
    let cases = [
        (json!({"p": "419^2", "a": 1, "b": 0}), "prime power 419^2"),
        (json!({"p": "FFFFFFFFFFFFFFC5", "a": 1, "b": 0}), "add 0x"),
        (json!({"p": "csidh-521", "a": 1, "b": 0}), "did you mean csidh-512?"),
        (json!("secp256k"), "did you mean secp256k1?"),
        (json!("sect163k1"), "binary field"),
        (json!("ellinit([1, system(\"ls\")], 101)"), "system"),
        (json!("x".repeat(1 << 20)), "65536 bytes"),
    ];
    for (curve, cause) in cases {
        let answer = count(curve);
        assert!(answer["detail"].as_str().is_some_and(|detail| detail.contains(cause)), "{cause}: {answer}");
    }
    let verdict = ask::<ValidateRequest>(&json!({"params": "ctidh-1024", "key": KEY}));
    assert!(verdict["detail"].as_str().unwrap().contains("ctidh-512"), "{verdict}");
}

#[test]
fn an_equation_is_read_in_any_arrangement() {
    let cases = [
        ("y^2 = x^3 + 1/-2*x + 7 mod 101", json!({"a": "50", "b": "7"})),
        ("y² ≡ x³ + 0x + 7 (mod 101)", json!({"a": "0", "b": "7"})),
        ("x^3 + x*2 + 40 - y*y = 0 over F_101", json!({"a": "2", "b": "40"})),
        ("y^2 = x(x - 1)(x + 1) over GF(101)", json!({"a": "100", "b": "0"})),
        ("y(y + x + 3) = (x + 20)^3 mod 101", json!({"ainvs": ["1", "60", "3", "89", "21"]})),
        ("5y^2 = x(x^2 + 6x + 1) mod 101", json!({"model": "montgomery", "a": "6", "b": "5"})),
        ("-x²+y² = 1 - (1/3)x²y² mod 101", json!({"model": "edwards", "a": "100", "d": "67"})),
        ("y^2 = x^3 + 1 over GF(103²)", json!({"modulus": "i^2 + 1"})),
        ("y^2 = (x + i)(x - i)x over GF(103^2) with i^2 + 1 = 0", json!({"a": "1", "b": "0"})),
        (
            "q = 25; p = 4*q + 1; a = -q; EllipticCurve(GF(p), [a + 1, p - q])",
            json!({"p": "101", "a": "77", "b": "76"}),
        ),
        (
            "R.<x> = GF(103)[]; F = GF(103^2, 'i', x^2 + 1); z = F.gen(); EllipticCurve(F, [z^3, 1])",
            json!({"a": "102*i"}),
        ),
    ];
    for (text, curve) in cases {
        let answer = ask::<DescribeRequest>(&json!({ "curve": text }));
        assert!(super::vectors::holds(&curve, &answer["curve"]), "{text}: {answer}");
    }
}

#[test]
fn a_text_is_never_read_as_another_curve() {
    let cases = [
        ("y^2 = x^3 + 3/x^2 + 7 mod 101", "a division by x"),
        ("y^2 = x^3 + 2 3 mod 101", "expected an operator"),
        ("y^2 = 2*x^3 + 1 mod 101", "usual form"),
        ("y^2 = x^3 + x^4 + 1 mod 101", "usual form"),
        ("y^2 = x^3 + 1 = 2 mod 101", "expected an operator"),
        ("y^2 = x^3 + a*x + 1 mod 101", "unknown variable"),
        ("y^2 = x^3 + 2x + 3 mod 101^2", "not a finite field"),
        ("y^2 = x^3 + 2x + 3 mod 103^2 with i^2 + 1 = 0", "not a finite field"),
        ("y^2 = x^3 + 2x + 3 over Ring of integers modulo 101^2", "not a finite field"),
        ("EllipticCurve(Zmod(101^2), [2, 3])", "not a finite field"),
        ("p = 101; EllipticCurve(Integers(p**2), [2, 3])", "not a finite field"),
        ("R = IntegerModRing(15); EllipticCurve([R(2), R(3)])", "not a finite field"),
        ("p = 7#+1\nellinit([1, 2], p)", "found '#'"),
        ("ellinit([2, 3], 101^2)", "not a finite field"),
        ("EllipticCurve(GF(103^2), [3i, 1])", "does not give the field's modulus"),
        (
            "F.<i> = GF(103^2, modulus=x^2*x + x + 4); EllipticCurve(F, [i, 1])",
            "does not match the field's size",
        ),
        ("y^2 = x^3 + x + 1 over GF(103^2) with x^2 + 1 = 0", "the field's variable too"),
    ];
    for (text, cause) in cases {
        let answer = count(json!(text));
        assert!(answer["detail"].as_str().is_some_and(|detail| detail.contains(cause)), "{text}: {answer}");
    }
}

#[test]
fn an_encoded_point_is_not_reduced_as_an_x() {
    let x = "F9308A019258C31049344F85F89D5229B531C845836F99B08601F113BCE036F9";
    let flagged = format!("0x97{}", "11".repeat(47));
    for (curve, x) in
        [("secp256k1", format!("0x03{x}")), ("secp256k1", format!("0x04{x}{x}")), ("BLS12-381", flagged)]
    {
        let errors = [
            ask::<LiftRequest>(&json!({"curve": curve, "x": x})),
            ask::<OrderRequest>(&json!({"curve": curve, "point": [x, 1]})),
        ];
        assert!(
            errors.iter().all(|error| error["detail"].to_string().contains("compressed point")),
            "{errors:?}"
        );
    }
    assert!(
        ask::<LiftRequest>(&json!({"curve": "P-256", "x": format!("0x{x}{x}")}))["detail"]
            .to_string()
            .contains("x and y together")
    );
    let lifted = |x: &str| ask::<LiftRequest>(&json!({"curve": "secp256k1", "x": x}))["points"].clone();
    assert_eq!(lifted(&format!("0x{x}")).as_array().unwrap().len(), 2);
    assert_eq!(lifted(&format!("2*p + 0x{x}")), lifted(&format!("0x{x}")));
}

#[test]
fn a_private_key_of_any_set_is_never_read_as_a_public_one() {
    let engine = Engine::default();
    let validators = ["csidh-512", "ctidh-1024", "crads-512", "x25519"]
        .map(|name| engine.validator(&KeyOptions::new(name)).unwrap());
    for set in named_params().iter().filter(|set| set.name != "toy-419") {
        let file = engine.exchange(set.name).unwrap().generate().unwrap().to_text();
        let key = Key::from(str::from_utf8(file.as_bytes()).unwrap());
        for validator in &validators {
            assert_eq!(validator.read(&key), None);
            assert_eq!(
                validator.check(std::slice::from_ref(&key)).unwrap()[0].warnings,
                [Warning::PrivateKey]
            );
        }
    }
}

/// The list is that of cr.yp.to/ecdh.html, with the spellings past p that RFC 7748 allows.
#[test]
fn x25519_refuses_the_points_of_small_order_alone() {
    let number = |digits: &str| digits.parse::<num_bigint::BigUint>().unwrap();
    let p = (number("1") << 255u32) - 19u32;
    let order_eight = [
        "325606250916557431795983626356110631294008115727848805560023387167927233504",
        "39382357235489614581723060781553021112529911719440698176882885853963445705823",
    ];
    let small = [
        number("0"),
        number("1"),
        &p - 1u32,
        p.clone(),
        &p + 1u32,
        number(order_eight[0]),
        number(order_eight[1]),
    ];
    for backend in Backend::testable() {
        let validator = engine(backend).validator(&KeyOptions::new("x25519")).unwrap();
        for top_bit in [0, 0x80] {
            let key = |value: &num_bigint::BigUint| {
                let mut bytes = value.to_bytes_le();
                bytes.resize(32, 0);
                bytes[31] |= top_bit;
                Key::from_bytes(bytes)
            };
            let keys: Vec<_> = small.iter().chain(&[number("2"), number("9"), &p + 2u32]).map(key).collect();
            let reasons: Vec<_> =
                validator.check(&keys).unwrap().into_iter().map(|verdict| verdict.reason).collect();
            assert_eq!(
                reasons,
                [&[Some(crate::Reason::SmallOrder); 7][..], &[None; 3]].concat(),
                "{backend}"
            );
        }
    }
}
