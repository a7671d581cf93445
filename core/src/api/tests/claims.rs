//! What comes with a curve is checked or reported, and never dropped. The keys are OpenSSL's, made for these tests.

use isoscope_formats::{bytes, pem};

use super::*;

const P256: &str = "-----BEGIN EC PARAMETERS-----
BggqhkjOPQMBBw==
-----END EC PARAMETERS-----";
const SECP112R1: &str = "-----BEGIN EC PARAMETERS-----
BgUrgQQABg==
-----END EC PARAMETERS-----";
/// One key of secp112r1: compressed, as RFC 5915 has it, and in PKCS #8.
const KEYS: [&str; 3] = [
    "-----BEGIN PUBLIC KEY-----
MCQwEAYHKoZIzj0CAQYFK4EEAAYDEAACZBr+Rl0veJiKEGfIix0=
-----END PUBLIC KEY-----",
    "-----BEGIN EC PRIVATE KEY-----
MD4CAQEEDhgbAk1nMlZUPYFOjsfFoAcGBSuBBAAGoSADHgAEZBr+Rl0veJiKEGfI
ix0ocVtuYgGqWpm7cRHq0A==
-----END EC PRIVATE KEY-----",
    "-----BEGIN PRIVATE KEY-----
ME4CAQAwEAYHKoZIzj0CAQYFK4EEAAYENzA1AgEBBA4YGwJNZzJWVD2BTo7HxaEg
Ax4ABGQa/kZdL3iYihBnyIsdKHFbbmIBqlqZu3ER6tA=
-----END PRIVATE KEY-----",
];
/// Keys of Ed25519, X25519, Ed448 and X448.
const MODERN_KEYS: [&str; 4] = [
    "-----BEGIN PUBLIC KEY-----
MCowBQYDK2VwAyEALAYb+RP2t/fwci9f4v7wHUppHHAIK4PMZMWGDJ3ytxA=
-----END PUBLIC KEY-----",
    "-----BEGIN PUBLIC KEY-----
MCowBQYDK2VuAyEA1xGIbucXLW8lWDdlR+nEPNC4JvSei2BjAH6NauecqDI=
-----END PUBLIC KEY-----",
    "-----BEGIN PUBLIC KEY-----
MEMwBQYDK2VxAzoA8qDWlLtrR5sNnk3E1tfRwuqWHZNrL9QBVLg46RBtbpYuTWA+
6pbrTFRlWpSCai4Kk+LSuRDvEeQA
-----END PUBLIC KEY-----",
    "-----BEGIN PUBLIC KEY-----
MEIwBQYDK2VvAzkAMvIUOWLnxMWpX/cDsiWb3XOQRw8Ib/kdysM2t6SdF506owl7
n+TbCbq5G/d/EqUENOX0ZcM4iNg=
-----END PUBLIC KEY-----",
];

fn describe(text: &str) -> Value {
    ask::<DescribeRequest>(&json!({ "curve": text }))
}

/// The audit of a text, which must be that of its canonical form too.
#[track_caller]
fn audit(text: &str) -> Value {
    let audit = |text: &str| ask::<AuditRequest>(&json!({"curve": text, "seconds": 0}));
    let answer = audit(text);
    if let Some(canonical) = describe(text)["canonical"].as_str() {
        let again = audit(canonical);
        assert_eq!([&again["checks"], &again["code"]], [&answer["checks"], &answer["code"]], "{canonical}");
    }
    answer
}

fn result<'a>(answer: &'a Value, check: &str) -> &'a str {
    answer["checks"][check]["result"].as_str().unwrap_or("none")
}

fn key_file(prefix: &str, key: &str) -> String {
    let der = bytes::hex(&format!("{prefix}{key}")).unwrap();
    String::from_utf8(pem::encode("PUBLIC KEY", &der).to_vec()).unwrap()
}

#[test]
fn a_key_beside_other_parameters_is_refused_naming_both() {
    for key in KEYS {
        for text in [format!("{P256}\n{key}"), format!("{key}\n{P256}")] {
            let detail = describe(&text)["detail"].to_string();
            assert!(detail.contains("P-256") && detail.contains("secp112r1"), "{text}: {detail}");
        }
        let text = format!("{SECP112R1}\n{key}");
        assert_eq!(result(&audit(&text), "public_key"), "pass", "{text}");
        let is_private = key.contains("PRIVATE");
        assert_eq!(
            describe(&text)["unread"],
            json!(Vec::from_iter(is_private.then_some("the private key in PEM block 2")))
        );
        assert_eq!(describe(&text)["canonical"], describe(KEYS[0])["canonical"]);
    }
}

#[test]
fn a_block_that_is_not_read_leaves_the_verdict_open() {
    let answer =
        audit(&format!("issuer: us\n{P256}\n-----BEGIN VENDOR KEY-----\nAAAA\n-----END VENDOR KEY-----"));
    assert_eq!(answer["verdict"], "undecided");
    assert_eq!(answer["unread"], json!(["PEM block 2", "the text outside the PEM blocks"]));
}

#[test]
fn a_public_key_must_have_the_order_of_the_subgroup() {
    for key in MODERN_KEYS {
        let answer = audit(key);
        assert_eq!(
            [result(&answer, "public_key"), answer["verdict"].as_str().unwrap()],
            ["pass", "sound"],
            "{key}"
        );
    }
    let (ed25519, x25519) = ("302a300506032b6570032100", "302a300506032b656e032100");
    let little = |first: &str| format!("{first:0<64}");
    // By PARI: the zero, and points of order 4, 2 and 8 times the prime.
    for (prefix, key) in
        [(ed25519, little("01")), (ed25519, little("00")), (x25519, little("00")), (ed25519, little("03"))]
    {
        let answer = audit(&key_file(prefix, &key));
        assert_eq!(
            [result(&answer, "public_key"), answer["verdict"].as_str().unwrap()],
            ["fail", "weak"],
            "{key}"
        );
    }
    // No x has y = 2, x = 2 is on the twist, y = p + 1 is not reduced, and the zero has no sign.
    let unreduced = format!("ee{}7f", "ff".repeat(30));
    let signed_zero = format!("{:0<62}80", "01");
    for (prefix, key) in
        [(ed25519, little("02")), (x25519, little("02")), (ed25519, unreduced), (ed25519, signed_zero)]
    {
        assert_eq!(audit(&key_file(prefix, &key))["code"], "not_on_curve", "{key}");
    }
    let off = ask::<AuditRequest>(&json!({"curve": "P-256", "public_key": [1, 1]}));
    assert_eq!([&off["code"], &off["pointer"]], ["not_on_curve", "/public_key"]);
}

/// By PARI the curve has 654 = 6·109 points, (467, 425) has order 109, and (456, 309) has order 327.
#[test]
fn the_claims_of_scripts_and_json_are_checked() {
    let sage = "E = EllipticCurve(GF(617), [347, 76])\n";
    let cases = [
        (format!("{sage}G = E(467, 425)"), "none pass none"),
        (format!("{sage}G = E.lift_x(467)\nQ = E(456, 309)"), "none pass fail"),
        (format!("{sage}G = E(467, 426)"), "none fail none"),
        (format!("{sage}G = 6*E.random_point()"), "none unknown none"),
        (format!("{sage}E.set_order(654)"), "pass none none"),
        (format!("{sage}order = 109; E.set_order(109)"), "fail none none"),
        (format!("{sage}order = 656"), "fail none none"),
        ("E = ellinit([347, 76], 617); G = [456, 309]; n = 109; h = 6".into(), "pass fail none"),
        (r#"{"p": 617, "a": 347, "b": 76, "G": [467, 425], "order": 109}"#.into(), "pass pass none"),
        (
            r#"{"curve": {"p": 617, "a": 347, "b": 76}, "G": "0301d3", "order": 654, "cofactor": 6}"#.into(),
            "pass pass none",
        ),
        (r#"{"curve": "P-256", "G": [1, 1]}"#.into(), "pass fail none"),
        (r#"{"curve": "P-256", "order": 7}"#.into(), "fail pass none"),
    ];
    for (text, expected) in cases {
        let answer = audit(&text);
        assert_eq!(
            ["parameters", "generator", "public_key"].map(|name| result(&answer, name)).join(" "),
            expected,
            "{text}"
        );
    }
    assert_eq!(audit(&format!("{sage}Q = E(1, 1, check=False)"))["code"], "not_on_curve");
    assert_eq!(
        audit(r#"{"curve": "secp256k1", "name": "sect163k1"}"#)["unread"],
        json!(["a name or an OID that is not listed"])
    );
    let text = format!("secret = 31337\n{sage}G = E(467, 425)\nprint(secret*G)");
    assert!(!describe(&text).to_string().contains("31337"));
    let unread = ["secret on line 1", "a statement on line 4", "the claimed generator"];
    assert_eq!(ask::<CountRequest>(&json!({ "curve": text }))["unread"], json!(unread));
    let replaced = ask::<AuditRequest>(&json!({"curve": text, "generator": [456, 309]}));
    assert!(replaced["unread"][2].as_str().unwrap().contains("the generator in the curve's text"));
}

#[test]
fn numbers_are_compared_with_the_list() {
    for named in named_curves() {
        let generator = Point::Affine(named.generator.clone().unwrap());
        let text = json!({"curve": named.curve, "name": named.name, "generator": generator}).to_string();
        assert_eq!(describe(&text)["name"], named.name);
        let double =
            engine(Backend::fastest()).run(&MultiplyRequest::new(named.curve.clone(), generator, 2)).unwrap();
        let forged = describe(&json!({"curve": named.curve, "generator": double.point}).to_string());
        assert!(
            forged["name"].is_null() && forged["misfit"].as_str().unwrap().contains("another generator"),
            "{forged}"
        );
    }
    assert_eq!(describe(r#"{"p": 617, "a": 347, "b": 76, "name": "\u0420-256"}"#)["name"], "?-256");
    let numbers = |name: &str| describe(name)["curve"].clone();
    let other = ask::<MultiplyRequest>(
        &json!({"curve": "P-256", "point": describe("P-256")["generator"], "scalar": -1}),
    );
    // (x, y) ↦ (u²x, u³y) with u² = 4 is an isomorphism, and with u² = −1 a twist.
    let scaled = |square: i32, y: &str| {
        let (curve, generator) = (numbers("P-256"), describe("P-256")["generator"].clone());
        let times = |factor: String, value: &Value| format!("{factor} * {}", value.as_str().unwrap());
        let [a, b] =
            [(2, "a"), (3, "b")].map(|(power, name)| times(format!("({square})^{power}"), &curve[name]));
        let generator = [times(square.to_string(), &generator[0]), times(y.into(), &generator[1])];
        json!({"p": curve["p"], "a": a, "b": b, "name": "P-256", "G": generator})
    };
    let cases = [
        (scaled(4, "8"), json!("P-256"), "sound", "This is P-256"),
        (scaled(-1, "1"), Value::Null, "weak", "not that curve's parameters"),
        (
            json!({"curve": numbers("brainpoolP256t1"), "name": "brainpoolP256r1"}),
            json!("brainpoolP256t1"),
            "weak",
            "but it is",
        ),
        (json!({"curve": numbers("P-256")}), json!("P-256"), "sound", "This is P-256"),
        (json!({"curve": numbers("P-256"), "name": "ours"}), json!("P-256"), "sound", "This is P-256"),
        (
            json!({"curve": numbers("Fp254BNb"), "name": "bn254"}),
            json!("Fp254BNb"),
            "sound",
            "This is Fp254BNb",
        ),
        (
            json!({"curve": numbers("secp256k1"), "name": "P-256"}),
            json!("secp256k1"),
            "weak",
            "but it is secp256k1",
        ),
        (json!({"curve": "secp256k1", "oid": "1.3.132.0.34"}), json!("secp256k1"), "weak", "labelled P-384"),
        (
            json!({"p": 617, "a": 347, "b": 76, "name": "nistp256"}),
            Value::Null,
            "weak",
            "not that curve's parameters",
        ),
        (json!({"curve": "P-256", "G": other["point"]}), Value::Null, "weak", "P-256 with another generator"),
    ];
    for (text, name, verdict, words) in cases {
        let answer = audit(&text.to_string());
        assert_eq!([&answer["name"], &answer["verdict"]], [&name, &json!(verdict)], "{text}");
        assert!(answer["checks"]["name"]["detail"].as_str().unwrap().contains(words), "{answer}");
    }
}

#[test]
fn no_answer_quotes_a_private_key_that_was_given_as_a_curve() {
    let secret = "c8a9d5a91091ad851c668b0736c1c9a02936c0d3ad62670858088047ba057475";
    let base64 = "yKnVqRCRrYUcZosHNsHJoCk2wNOtYmcIWAiAR7oFdHU";
    let script = format!(
        "E = EllipticCurve(GF(2^255 - 19), [3, 5]); n = 0x{secret}; h = 0x77; R = n*E(0); pub = (1, n)"
    );
    let texts = [
        secret.into(),
        base64.into(),
        "c8:a9:d5:a9".into(),
        format!("y^2 = x^3 + 7 mod 101\nd = 0x{secret}"),
        script,
    ];
    let decimal = num_bigint::BigUint::parse_bytes(secret.as_bytes(), 16).unwrap()
        % ((num_bigint::BigUint::from(1u32) << 255u32) - 19u32);
    for text in texts {
        let answer = describe(&text).to_string();
        assert!(
            ["c8a9", "c8:a9", "yKnV", &decimal.to_string()].iter().all(|part| !answer.contains(part)),
            "{answer}"
        );
    }
}

/// The points are the (x, y) of RFC 7836, appendix A.2.
#[test]
fn an_oid_stands_for_the_form_that_its_files_use() {
    let generators = [
        ("1.2.643.7.1.2.1.1.1", "0x91e38443a5e82c0d880923425712b2bb658b9196932e02c78b2582fe742daa28"),
        (
            "1.2.643.7.1.2.1.2.3",
            "0xe2e31edfc23de7bdebe241ce593ef5de2295b7a9cbaef021d385f7074cea043aa27272a7ae602bf2a7b9033db9ed3610c6fb85487eae97aac5bc7928c1950148",
        ),
    ];
    for (oid, x) in generators {
        let curve = describe(oid);
        let lifted = ask::<LiftRequest>(&json!({"curve": oid, "x": x}));
        assert!(lifted["points"].as_array().unwrap().contains(&curve["generator"]), "{lifted}");
        let answer =
            ask::<AuditRequest>(&json!({"curve": oid, "generator": curve["generator"], "seconds": 0}));
        assert_eq!([&answer["verdict"], &answer["name"]], [&json!("sound"), &curve["name"]]);
        let listed = named_curves().into_iter().find(|named| named.oid == Some(oid)).unwrap();
        assert_eq!(describe(listed.aliases[0])["curve"], curve["curve"]);
        assert_eq!(describe(curve["name"].as_str().unwrap())["curve"]["model"], "edwards");
    }
}
