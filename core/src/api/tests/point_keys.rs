//! Keys that are points. The expected verdicts come from whole multiples of the decoded point, one at a time.

use isoscope_algebra::random::Random;
use isoscope_algebra::testing::sampled;

use super::*;
use crate::algebra::{self, Field};
use crate::{Reason, named_curves};

/// The reason for bytes of the right form, by the definition.
fn expected(
    curve: &algebra::Curve,
    order: &algebra::Integer,
    cofactor: &algebra::Integer,
    key: &[u8],
) -> Option<Reason> {
    match curve.decode(key) {
        Err(error) if error.code == crate::ErrorCode::NotOnCurve => Some(Reason::NotOnCurve),
        Err(error) if error.detail.contains("not below p") => Some(Reason::OutOfRange),
        Err(_) => Some(Reason::Malformed),
        Ok(point) if point.is_infinity() => Some(Reason::Infinity),
        Ok(point) if (&point * cofactor).is_infinity() => Some(Reason::SmallOrder),
        Ok(point) => (!(point * order).is_infinity()).then_some(Reason::WrongSubgroup),
    }
}

/// Gives the reasons, which every back end must find in a batch.
fn compare(
    params: &Params,
    curve: &algebra::Curve,
    [order, cofactor]: [&algebra::Integer; 2],
    keys: &[Vec<u8>],
) -> Vec<Option<Reason>> {
    let wanted: Vec<_> = keys.iter().map(|key| expected(curve, order, cofactor, key)).collect();
    let written: Vec<_> = keys.iter().cloned().map(Key::from_bytes).collect();
    let is_quick =
        |&backend: &Backend| backend != Backend::IfmaModel || curve.field().bits() < 256 && keys.len() < 400;
    for backend in Backend::testable().filter(is_quick) {
        let validator = engine(backend).validator(&KeyOptions::new(params.clone())).unwrap();
        for ((verdict, wanted), key) in validator.check(&written).unwrap().iter().zip(&wanted).zip(keys) {
            assert_eq!(
                (verdict.reason, verdict.valid),
                (*wanted, wanted.is_none()),
                "{} of {curve} on {backend}",
                hex::encode(key)
            );
        }
    }
    wanted
}

/// Every compressed key of a toy curve, and the uncompressed form of some with a neighbor off the curve.
fn every_key(curve: &algebra::Curve) -> Vec<Vec<u8>> {
    let p = curve.field().characteristic().to_i128().unwrap() as u8;
    let coordinates: Vec<Vec<u8>> = match curve.field().degree() {
        1 => (0..=p).map(|x| vec![x]).collect(),
        _ => (0..=p).flat_map(|high| (0..=p).map(move |low| vec![high, low])).collect(),
    };
    let keys = coordinates.into_iter().flat_map(|bytes| match curve.model() {
        algebra::Model::Weierstrass => [2, 3].map(|form| [&[form], &bytes[..]].concat()).to_vec(),
        algebra::Model::Montgomery { .. } => vec![bytes],
        algebra::Model::Edwards { .. } => {
            let mut signed = bytes.clone();
            *signed.last_mut().unwrap() |= 0x80;
            vec![bytes, signed]
        }
    });
    let mut keys: Vec<_> = keys.collect();
    let whole: Vec<_> =
        keys.iter().step_by(3).filter_map(|key| curve.decode(key).ok()?.encode(false).ok()).collect();
    for (index, key) in whole.into_iter().enumerate() {
        let mut neighbor = key.clone();
        *neighbor.last_mut().unwrap() ^= 1;
        keys.splice(index..index, [key, neighbor]);
    }
    keys
}

#[test]
fn every_key_of_a_toy_curve_has_its_verdict_in_every_model() {
    // The primes are 1, 3, 5 and 7 modulo 8. The second extension is not by a root of −1.
    let primes = [73, 83, 101, 103, 113, 109].map(|p| Field::prime(p).unwrap());
    let extensions = [(11, "i^2+1"), (13, "w^2+2")]
        .map(|(p, modulus)| Field::prime(p).unwrap().extension(modulus).unwrap());
    let mut cofactors = std::collections::BTreeSet::new();
    for field in primes.iter().chain(&extensions) {
        let curves = (2..60).flat_map(|k| {
            let t = &(field.generator() + k);
            [
                algebra::Curve::new(field, t, 3),
                algebra::Curve::new(field, 0, t),
                algebra::Curve::general(
                    field,
                    [&field.element(1), t, &field.element(3), &field.element(4), t],
                ),
                algebra::Curve::montgomery(field, t, 1 + k % 3),
                algebra::Curve::edwards(field, 1 - 2 * (k % 2), t),
            ]
        });
        for curve in sampled(3, curves.flatten()) {
            let points = curve.order().unwrap().to_i128().unwrap() as i64;
            let order =
                (2..=points).rfind(|&r| points % r == 0 && algebra::Integer::from(r).is_prime()).unwrap();
            if order == 2 || points / order % order == 0 {
                continue;
            }
            let params = Params::curve((&curve).into(), Some(order.into()), None);
            let reasons =
                compare(&params, &curve, [&order.into(), &(points / order).into()], &every_key(&curve));
            assert!(reasons.contains(&None), "{curve}");
            cofactors.insert(points / order);
        }
    }
    assert!([1, 2, 3, 4, 8, 12].iter().all(|cofactor| cofactors.contains(cofactor)), "{cofactors:?}");
}

/// Over F_37, z = −2 gives the curve y² = x³ + b with 39 points.
#[test]
fn the_endomorphism_of_a_toy_bls12_curve_accepts_only_its_subgroup() {
    let field = Field::prime(37).unwrap();
    let mut curves = (1..37).map(|b| algebra::Curve::new(&field, 0, b).unwrap());
    let curve = curves.find(|curve| curve.order().unwrap() == 39).unwrap();
    let params = Params::curve((&curve).into(), Some(13.into()), None);
    let reasons = compare(&params, &curve, [&13.into(), &3.into()], &every_key(&curve));
    assert!(
        [None, Some(Reason::SmallOrder), Some(Reason::WrongSubgroup)]
            .iter()
            .all(|reason| reasons.contains(reason))
    );
}

#[test]
fn each_listed_curve_accepts_its_subgroup_and_nothing_beside_it() {
    let random = &mut Random::seeded(25);
    let has_own_test = |name: &str| name.starts_with("BLS12") || name.starts_with("Ed") || name == "FourQ";
    let (special, rest): (Vec<_>, Vec<_>) =
        named_curves().into_iter().partition(|listed| has_own_test(listed.name));
    for listed in special.into_iter().chain(sampled(3, rest)) {
        let curve = Engine::default().curve_in_own_model(&listed.curve).unwrap();
        let [points, cofactor] = [&listed.order, &listed.cofactor]
            .map(|number| number.to_string().parse::<algebra::Integer>().unwrap());
        let order = algebra::Integer(&points.0 / &cofactor.0);
        let field = curve.field();
        let abscissas = std::iter::repeat_with(|| field.element_of_code(&random.below(field.tables().q())));
        let points = abscissas.filter_map(|x| curve.lift_x(x).unwrap().pop()).take(5);
        let points =
            points.flat_map(|point| [&point * &cofactor, &point * &order, &point * 2, &point * 4, -point]);
        let mut keys: Vec<_> =
            points.flat_map(|point| [point.encode(true), point.encode(false)]).flatten().collect();
        for index in 0..keys.len().min(12) {
            keys.push(keys[index].clone());
            let middle = keys[index].len() / 2;
            keys.last_mut().unwrap()[middle] ^= 1;
        }
        let reasons = compare(&listed.name.into(), &curve, [&order, &cofactor], &keys);
        assert!(reasons.contains(&None) && reasons.iter().any(Option::is_some), "{}", listed.name);
    }
}

/// The generators are as RFC 8032, SEC 2 and Zcash's specification print them.
#[test]
fn generators_have_their_published_bytes() {
    let published = [
        ("secp256k1", "0279be667ef9dcbbac55a06295ce870b07029bfcdb2dce28d959f2815b16f81798"),
        ("Ed25519", "5866666666666666666666666666666666666666666666666666666666666666"),
        ("Curve25519", "0900000000000000000000000000000000000000000000000000000000000000"),
        (
            "BLS12-381",
            "97f1d3a73197d7942695638c4fa9ac0fc3688c4f9774b905a14e3a3f171bac586c55e83ff97a1aeffb3af00adb22c6bb",
        ),
        (
            "BLS12-381-G2",
            "93e02b6052719f607dacd3a088274f65596bd0d09920b61ab5da61bbdc7f5049334cf11213945d57e5ac7d055d042b7e024aa2b2f08f0a91260805272dc51051c6e47ad4fa403b02b4510b647ae3d1770bac0326a805bbefd48056c8c121bdb8",
        ),
    ];
    for (curve, bytes) in published {
        let multiple = |point, more: Value| {
            let mut request = json!({"curve": curve, "point": point, "scalar": 1});
            request.as_object_mut().unwrap().extend(more.as_object().cloned().unwrap());
            ask::<MultiplyRequest>(&request)["point"].take()
        };
        assert_eq!(multiple("G", json!({"encode": "compressed"})), bytes);
        assert_eq!(multiple(bytes, json!({})), multiple("G", json!({})), "{curve}");
    }
    let lifted = ask::<LiftRequest>(&json!({"curve": "Ed25519", "y": "4/5", "encode": "compressed"}));
    assert_eq!(lifted["points"][0], published[1].1);
}

#[test]
fn an_encoding_has_one_spelling() {
    let g1 =
        "17f1d3a73197d7942695638c4fa9ac0fc3688c4f9774b905a14e3a3f171bac586c55e83ff97a1aeffb3af00adb22c6bb";
    let whole = ask::<MultiplyRequest>(
        &json!({"curve": "P-256", "point": "G", "scalar": 1, "encode": "uncompressed"}),
    );
    let whole = whole["point"].as_str().unwrap();
    let cases = [
        ("P-256", format!("07{}", &whole[2..]), "hybrid"),
        ("P-256", whole[2..].into(), "put 04 before"),
        ("P-256", whole[2..66].into(), "put 02 before"),
        ("P-256", whole[..66].into(), "disagree"),
        ("BLS12-381", g1.into(), "disagree"),
        ("BLS12-381", format!("d7{}", &g1[2..]), "infinity flag"),
        ("BLS12-381", format!("e0{}", "00".repeat(47)), "infinity flag"),
        ("BLS12-381", format!("37{}{g1}", &g1[2..]), "not compressed"),
        ("Ed25519", format!("01{}80", "00".repeat(30)), "sign bit is set"),
    ];
    for (params, key, cause) in cases {
        let verdict = ask::<ValidateRequest>(&json!({"params": params, "key": key}));
        assert!(
            verdict["reason"] == "malformed" && verdict["detail"].as_str().unwrap().contains(cause),
            "{key}: {verdict}"
        );
    }
    let hinted = ask::<ValidateRequest>(&json!({"params": "secp256k1", "key": whole, "diagnose": true}));
    assert_eq!(hinted["valid_with"]["params"], json!(["P-256"]));
}

/// PARI/GP gives y² = x³ + 497x + 1768 over F_9739 the order 9735 = 3·5·11·59.
#[test]
fn a_curve_of_ones_own_needs_its_true_subgroup() {
    let curve = json!({"p": 9739, "a": 497, "b": 1768});
    let cases = [
        (json!({"curve": curve}), "/params/subgroup_order"),
        (json!({"curve": curve, "subgroup_order": 9735}), "/params/subgroup_order"),
        (json!({"curve": curve, "subgroup_order": 61}), "/params/subgroup_order"),
        (json!({"curve": curve, "subgroup_order": 9733}), "/params/subgroup_order"),
        (json!({"curve": curve, "subgroup_order": 9733, "cofactor": 1}), "/params/cofactor"),
        (json!({"curve": curve, "subgroup_order": 59, "p": 7}), "/params/p"),
        (json!({"p": 419, "subgroup_order": 7}), "/params/subgroup_order"),
        (json!({"curve": {"p": 9741, "a": 1, "b": 1}, "subgroup_order": 59}), "/params/curve/p"),
        (json!({"curve": "Ed25519", "subgroup_order": 59}), "/params/subgroup_order"),
    ];
    for (params, pointer) in cases {
        assert_eq!(
            ask::<ValidateRequest>(&json!({"params": params, "key": "00"}))["pointer"],
            pointer,
            "{params}"
        );
    }
    let key = |scalar| {
        ask::<MultiplyRequest>(
            &json!({"curve": curve, "point": [1804, 5368], "scalar": scalar, "encode": "compressed"}),
        )["point"]
            .take()
    };
    let batch =
        json!({"params": {"curve": curve, "subgroup_order": 59}, "keys": [key(165), key(1), key(59)]});
    let reasons =
        json!({"results": [{"valid": true}, {"reason": "wrong_subgroup"}, {"reason": "small_order"}]});
    assert!(vectors::holds(&reasons, &ask::<BatchRequest>(&batch)));
}
