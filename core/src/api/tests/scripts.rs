//! Curves as projects keep them. PARI/GP gives y² = x³ + 373x + 837 over F_1019 the order 1019.

use super::*;

fn describe(text: &str) -> Value {
    ask::<DescribeRequest>(&json!({ "curve": text }))
}

const CURVE: &str = "E = EllipticCurve(GF(p), [a, b])";

#[test]
fn straight_lines_are_followed_and_the_rest_is_passed_over() {
    let texts = [
        "#!/usr/bin/env sage\n'''A challenge.'''\nimport os\nfrom Crypto.Util.number import *\n\ndef pad(p, a):\n    b = p + a\n    return b\n\np, a, b = 1019, 373, 837\nassert is_prime(p)\n@",
        "p = 1000\np = p + 19\n(a, b) = (837, 373)\na, b = b, a\n@\na = randint(1, p)",
        "u = 17\np = (u^3 - 3*u*u*2 - 122)/3\na = 746//2\nb = -182 % p\n@",
        "p: int = 0x3fb\nc = [373, 837]\nprint(c)\na, b = c\n@",
        "p = 1019; c = (373, 837)\na = c[0]; b = c[1]\n@",
        "p = 1019\nif __name__ == '__main__':\n    a = 373\n    b = 800 + \\\n        37\n    @\n    for a in range(3): print(a)",
        "p = 1019\ndef make():\n    a, b = 373, 837\n    return EllipticCurve(GF(p), [a, b])",
        "def lift(E): return EllipticCurve(Qp(p), E.ainvs())\nK = GF(1019)\nE = EllipticCurve([K(746)/K(2), -K(182)])",
        "class Cipher:\n    p = 5\n    def key(self): a = 1\np = pow(2, 10) - 5; a = Integer(373); b = 837\nflag = open('flag').read()\n@",
        "default(parisize, 10^8);\np = 1019; f(x) = x + 1\nE = ellinit([373, 837]*Mod(1, p));",
        "p = 2039\\2; E = ellinit([Mod(373, p), 3*Mod(279, p)])",
        "A curve:\n```python\np, a, b = 1019, 373, 837\n@\n```\nFind the flag.",
        "p = 1019\na = 373\nb = p - 182\n```",
        "Prime: 1019 (0x3fb)\nA:\n    01:75\nB:    837 (0x345)",
        "E: Y^2 = X^3 + 373X + 837, p: 1019",
        "y^2 = x^3 + ax + b (mod p)\np = 1019\na = 373\nb = 837",
        "```json\n{\"p\": 1019, \"a\": 373, \"b\": 837}\n```",
        r#"[{"field": {"p": "0x03fb"}, "a": "0x0175", "b": "0x0345", "order": "0x03fb"}]"#,
    ];
    for text in texts.map(|text| text.replace('@', CURVE)) {
        assert_eq!(
            describe(&text)["curve"],
            json!({"p": "1019", "a": "373", "b": "837"}),
            "{text}: {}",
            describe(&text)
        );
    }
}

#[test]
fn a_line_that_might_change_the_curve_is_named() {
    let cases = [
        ("p += 2\n@", 2),
        ("if hard: p = 1021\n@", 2),
        ("if hard:\n    pass\nelse:\n    x = 1; a = 5\n@", 5),
        ("for a in range(9):\n    pass\n@", 2),
        ("while not is_prime(p):\n    p = p + 1\n@", 3),
        ("while True:\n    @\n    b = b + 1", 4),
        ("def grow():\n    global p\n    p = 1021\ngrow()\n@", 4),
        ("def grow():\n    global b\n    b = 1\nb = 837\ngrow()\n@", 4),
        ("from secret import b\n@", 2),
        ("from secret import *\n@", 2),
        ("load('more.sage')\n@", 2),
        ("with open('b') as b: pass\n@", 2),
        ("print(a := 5)\n@", 2),
        ("p = next_prime(p)\n@", 2),
        ("b = 1 + randint(1, p)\n@", 2),
        ("GF = Zmod\n@", 3),
        ("c = [a, b]\nc.reverse()\nE = EllipticCurve(GF(p), c)", 3),
        ("c = [a, b]\nd = c\nd[0] = 1\nE = EllipticCurve(GF(p), c)", 3),
        ("c = [a, b]\nc[0] = 1\nE = EllipticCurve(GF(p), c)", 3),
        ("b = GF(p)(7) // 2\n@", 2),
        ("def make(a):\n    return EllipticCurve(GF(p), [a, b])", 2),
        ("@\nE = E.quadratic_twist()", 3),
    ];
    let pari = [
        ("p++\n", 2),
        ("if(1, a = 2)\n", 2),
        ("f() = x = 1; b = 2\nf()\n", 2),
        ("for(i = 1, 2, b = b + 1)\n", 2),
        ("read(\"more.gp\")\n", 2),
    ];
    let sage =
        cases.map(|(rest, line)| (format!("p, a, b = 1019, 373, 837\n{}", rest.replace('@', CURVE)), line));
    let pari =
        pari.map(|(rest, line)| (format!("p = 1019; a = 373; b = 837\n{rest}ellinit([a, b], p)"), line));
    let listings = [("p = 1019\n+ 2\na = 1\nb = 2", 2), ("p = 1019\nMontgomery form\nA = 6\nB = 1", 2)];
    for (text, line) in sage.into_iter().chain(pari).chain(listings.map(|(text, line)| (text.into(), line))) {
        let detail = describe(&text)["detail"].to_string();
        assert!(
            [' ', ':'].iter().any(|next| detail.contains(&format!("line {line}{next}"))),
            "{text}: {detail}"
        );
    }
}

/// PARI/GP counts 15984 points on y² = x³ + 4(u + 1) over F_127(u), with u² = −1.
#[test]
fn an_extension_may_be_built_in_steps() {
    let fields = [
        "K = GF(127)\nR.<x> = K[]\nF.<u> = K.extension(x^2 + 1)",
        "K = GF(127)\nt = polygen(K)\nF = K.extension(t^2 + 1, 'u')\nu = F.gen()",
        "F.<u> = GF(127^2, modulus=[1, 0, 1])\nK = GF(127)",
    ];
    for (field, b) in
        fields.iter().flat_map(|field| ["4*F([1, 1])", "K(4)*(u + 1)", "F(4*u + 4)"].map(|b| (field, b)))
    {
        let text = format!("{field}\nE = EllipticCurve(F, [0, {b}])");
        assert_eq!(
            ask::<CountRequest>(&json!({ "curve": text }))["order"],
            "15984",
            "{text}: {}",
            describe(&text)
        );
    }
    let extended = json!({"curve": {"curve": "y^2 = x^3 + 373x + 837 mod 1019", "extension": 2}});
    assert_eq!(ask::<CountRequest>(&extended)["order"], (1019 * 1021).to_string());
}

#[test]
fn one_of_several_curves_is_selected_with_its_own_claims() {
    let script = "p = 101\nE1 = EllipticCurve(GF(p), [2, 3])\nG = E1(3, 6)\nE2 = EllipticCurve(GF(p), [0, 7])\nQ = E2(4, 24)";
    assert!(describe(script)["detail"].as_str().unwrap().contains("E1 on line 2, E2 on line 4"));
    let selected =
        |choice: Value| ask::<DescribeRequest>(&json!({"curve": {"curve": script, "select": choice}}));
    let first = json!({"curve": {"b": "3"}, "generator": ["3", "6"], "public_keys": []});
    assert!(vectors::holds(&first, &selected(json!("E1"))), "{}", selected(json!("E1")));
    assert_eq!(
        (&selected(json!(2))["curve"]["b"], &selected(json!(2))["generator"]),
        (&json!("7"), &Value::Null)
    );
    assert_eq!(selected(json!("E3"))["code"], "invalid_request");
}

#[test]
fn a_fenced_script_is_split_whatever_prose_is_around_it() {
    let script = "E = EllipticCurve(GF(101), [2, 3])\nF = EllipticCurve(GF(103), [2, 5])";
    for prose in ["Two curves", "Two curves (see below:", "P-256", "1) E, and [F", "\"E\" and F"] {
        let page = format!("{prose}\n```sage\n{script}\n```\n");
        let by_name = ask::<DescribeRequest>(&json!({"curve": {"curve": page, "select": "F"}}));
        assert_eq!(by_name["curve"]["b"], "5", "{prose}: {by_name}");
        let parts = isoscope_formats::curve::split(&page);
        let primes: Vec<_> = parts.iter().map(|part| describe(part)["curve"]["p"].clone()).collect();
        assert_eq!(primes, ["101", "103"], "{prose}");
    }
}

#[test]
fn curves_that_are_nested_without_end_are_refused() {
    let nested = |depth, around: &dyn Fn(String) -> String| {
        describe(&(0..depth).fold("P-192".to_owned(), |inner, _| around(inner)))
    };
    // These escapes do not double at each level.
    let quoted = |text: String| format!("\"{}\"", text.replace('\\', "\\u005c").replace('"', "\\u0022"));
    for choice in ["1", "P-192"] {
        let selected = |inner| format!(r#"{{"select":"{choice}","curve":{}}}"#, quoted(inner));
        assert_eq!(nested(2, &selected)["name"], "P-192");
        assert_eq!(nested(40, &selected)["code"], "invalid_request");
    }
    let extended = |inner: String| {
        format!(r#"{{"extension":2,"curve":{}}}"#, if inner.starts_with('{') { inner } else { quoted(inner) })
    };
    assert_eq!(nested(1, &extended)["code"], Value::Null);
    assert!(nested(2000, &extended)["detail"].as_str().unwrap().contains("nested more than"));
}

#[test]
fn the_text_of_openssl_gives_the_listed_curve() {
    let explicit = "EC-Parameters: (112 bit)\nField Type: prime-field\nPrime:\n    00:db:7c:2a:bf:62:e3:5e:66:80:76:be:ad:20:8b\nA:   \n    \
        00:db:7c:2a:bf:62:e3:5e:66:80:76:be:ad:20:88\nB:   \n    65:9e:f8:ba:04:39:16:ee:de:89:11:70:2b:22\nGenerator (uncompressed):\n    \
        04:09:48:72:39:99:5a:5e:e7:6b:55:f9:c2:f0:98:\n    a8:9c:e5:af:87:24:c0:a2:3e:0e:0f:f7:75:00\nOrder: \n    \
        00:db:7c:2a:bf:62:e3:5e:76:28:df:ac:65:61:c5\nCofactor:  1 (0x1)\nSeed:\n    00:f5:0b:02:8e:4d:69:6e:67:68:75:61:51:75:29:\n    04:72:78:3f:b1\n";
    let expected = json!({"name": "secp112r1", "cofactor": "1", "unread": ["EC-Parameters on line 1", "Seed on line 15"]});
    assert!(vectors::holds(&expected, &describe(explicit)), "{}", describe(explicit));
    assert_eq!(
        describe("EC-Parameters: (256 bit)\nASN1 OID: prime256v1\nNIST CURVE: P-256\n")["name"],
        "P-256"
    );
}

#[test]
fn a_suggestion_is_never_another_curve() {
    for name in [
        "secq256k1",
        "secp384k1",
        "P-384K",
        "BLS12-381-GT",
        "BLS12-461",
        "babyjubs",
        "Ed25519ph",
        "BN256",
        "brainpoolP256",
        "MNT4-992",
    ] {
        assert!(
            describe(name)["detail"].as_str().is_some_and(|detail| !detail.contains("did you mean")),
            "{}",
            describe(name)
        );
    }
    for (name, meant) in [
        ("scep256k1", "secp256k1"),
        ("P-512", "P-521"),
        ("curv25519", "Curve25519"),
        ("brainpool256r1", "brainpoolP256r1"),
    ] {
        assert!(
            describe(name)["detail"].as_str().unwrap().contains(&format!("did you mean {meant}?")),
            "{name}"
        );
    }
}

#[test]
fn a_field_whose_variable_is_x_prints_its_coordinates_as_capitals() {
    let described =
        ask::<DescribeRequest>(&json!({"curve": {"p": 127, "modulus": "x^2+1", "a": "x", "b": 1}}));
    let equation = described["equation"].as_str().unwrap();
    assert!(equation.starts_with("Y^2 = X^3 + (x)*X + 1 over"), "{equation}");
    assert_eq!(describe(equation)["curve"], described["curve"]);
    assert!(
        describe("y^2 = x^3 + 1 over GF(127^2) with x^2 + 1 = 0")["detail"]
            .as_str()
            .unwrap()
            .contains("X and Y")
    );
}
