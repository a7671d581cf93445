//! Against published values, brute force and the laws of a field.

use std::collections::HashSet;
use std::time::Duration;

use isoscope_algebra::testing::{brute_trace, proptest_config};
use proptest::prelude::*;

use super::*;
use crate::{Backend, CountMethod, CountRequest, Engine, Error, ErrorCode, Limits, Observer};

fn integer(text: &str) -> Integer {
    text.parse().unwrap()
}

fn refusal<T>(result: Result<T, Error>) -> ErrorCode {
    result.err().unwrap().code
}

fn points(curve: &Curve, p: u32) -> Vec<Point> {
    (0..p * p).filter_map(|index| curve.point(index / p, index % p).ok()).chain([curve.infinity()]).collect()
}

/// CryptoHack's exercises on this curve.
#[test]
fn sums_and_multiples_are_the_published_ones() {
    let curve = Curve::new(&Field::prime(9739).unwrap(), 497, 1768).unwrap();
    let point = |x, y| curve.point(x, y).unwrap();
    assert_eq!(point(493, 5564) * 2 + point(1539, 4742) + point(4403, 5202), point(4215, 2162));
    assert_eq!(point(2339, 2213) * 7863, point(9467, 2742));
    assert_eq!(point(2339, 2213) * -7863, point(9467, -2742));
    assert_eq!(-point(8045, 6936), point(8045, 2803));
    assert!(
        (point(8045, 6936) - point(8045, 6936)).is_infinity()
            && (point(8045, 6936) * Integer::default()).is_infinity()
    );
}

/// The generator is that of FIPS 186, and its double is among NIST's vectors.
#[test]
fn a_named_curve_has_its_generator() {
    let curve = Engine::default().curve(&crate::Curve::named("P-256")).unwrap();
    let x = integer("0x6b17d1f2e12c4247f8bce6e563a440f277037d812deb33a0f4a13945d898c296");
    let y = integer("0x4fe342e2fe1a7f9b8ee7eb4a7c0f9e162bce33576b315ececbb6406837bf51f5");
    let order = integer("0xffffffff00000000ffffffffffffffffbce6faada7179e84f3b9cac2fc632551");
    let generator = curve.point(x, y).unwrap();
    assert!((&generator * &order).is_infinity() && &generator * (order + 1) == generator);
    let (x, _) = (&generator + &generator).coordinates().unwrap();
    assert_eq!(
        format!("{:x}", x.to_integer().unwrap()),
        "7cf27b188d034f7e8a52380304b51ac3c08969e277f21b35a60b48fc47669978"
    );
}

/// y² = x³ + x has p + 1 points where p is 3 mod 4.
#[test]
fn a_field_too_wide_for_words_has_points_and_special_counts() {
    let field = Field::prime(integer("2^1279 - 1")).unwrap();
    let curve = Curve::new(&field, 1, 0).unwrap();
    let lift = |x: Element| curve.point(&x, (&x * &x * &x + &x).sqrt()?).ok();
    let point = (2..).find_map(|x| lift(field.element(x))).unwrap();
    assert_eq!(curve.order().unwrap(), field.order() + 1);
    assert_eq!(&point * field.order(), -&point);
    assert_eq!(&point * 3, &point + &point + &point);
    assert_eq!(curve.j_invariant(), field.element(1728));
    assert_eq!(curve.isogenies(2).unwrap()[0].codomain().j_invariant(), field.element(1728));
    assert_eq!(refusal(curve.isogenies(3)), ErrorCode::LimitExceeded);
    assert_eq!(refusal(Curve::new(&field, 1, 1).unwrap().order()), ErrorCode::LimitExceeded);
}

#[test]
#[expect(clippy::mutable_key_type, reason = "a field's tables are no part of its hash")]
fn counts_and_isogenies_agree_with_the_points() {
    let mut isogenies = 0;
    for p in [2, 3, 5, 23] {
        let field = Field::prime(p).unwrap();
        for curve in (0..8).filter_map(|c| Curve::general(&field, [1, c / 2, c / 4, c, c + 1]).ok()) {
            let all = points(&curve, p);
            assert_eq!(all.len() as i64, i64::from(p) + 1 - brute_trace(curve.equation()));
            assert_eq!(curve.order().unwrap(), all.len() as i64);
            for isogeny in [2, 3, 5].into_iter().flat_map(|degree| curve.isogenies(degree).unwrap()) {
                let images: HashSet<_> = all.iter().map(|point| isogeny.image(point).unwrap()).collect();
                assert!(images.is_subset(&points(isogeny.codomain(), p).into_iter().collect()), "{isogeny}");
                assert!(images.len() == all.len() || isogeny.degree() * images.len() == all.len() as i64);
                isogenies += 1;
            }
        }
    }
    assert!(isogenies > 20);
}

/// Such an observer fails any work that takes a step.
struct Cancelled;

impl Observer for Cancelled {
    fn is_cancelled(&self) -> bool {
        true
    }
}

/// The order and its factors are from PARI.
#[test]
fn a_curve_keeps_an_order_that_it_is_told_and_hands_it_on() {
    let curve = Curve::new(&Field::prime(integer("2^127 - 1")).unwrap(), -3, 7).unwrap();
    let order = integer("170141183460469231731856429072173860392");
    assert_eq!(refusal(curve.set_order(&order + 2, &())), ErrorCode::InvalidRequest);
    assert_eq!(curve.known_order(), None);
    let earlier = curve.isogenies(2).unwrap().remove(0);
    curve.set_order(&order, &()).unwrap();
    let later = earlier.codomain().isogenies(2).unwrap().remove(0);
    for isogenous in [&curve, earlier.codomain(), later.codomain()] {
        assert_eq!(isogenous.order_observed(&Cancelled).unwrap(), order);
        assert_eq!(isogenous.count(CountMethod::Sea, &()).unwrap().order, order);
        assert!(!isogenous.is_supersingular(&Cancelled).unwrap());
    }
    assert_eq!(
        Curve::new(curve.field(), -3, 7).unwrap().known_order(),
        None,
        "an equal curve has learnt nothing"
    );
}

#[test]
fn a_false_claim_of_an_order_is_not_believed() {
    let text = "E = EllipticCurve(GF(9739), [497, 1768])\nE.set_order(9736)";
    let curve = Engine::default().curve(&crate::Curve::from_text(text)).unwrap();
    assert_eq!(curve.point(2339, 2213).unwrap().order().unwrap(), 885);
    assert_eq!(curve.order().unwrap(), 9735);
}

#[test]
fn the_order_of_every_point_is_its_least_multiple_that_is_zero() {
    let field = Field::prime(211).unwrap();
    for b in 1..8 {
        for is_counted in [false, true] {
            let new = || Curve::new(&field, 1, b).unwrap();
            for (x, y) in points(&new(), 211).iter().filter_map(Point::coordinates) {
                let point = new().point(x, y).unwrap();
                if is_counted {
                    point.curve().order().unwrap();
                }
                let multiples =
                    std::iter::successors(Some(point.clone()), |multiple| Some(multiple + &point));
                assert_eq!(
                    point.order().unwrap(),
                    multiples.take_while(|sum| !sum.is_infinity()).count() as i64 + 1
                );
            }
        }
    }
}

#[test]
fn a_model_has_the_points_of_its_own_equation() {
    let field = Field::prime(101).unwrap();
    let on_montgomery: fn(i64, i64) -> i64 = |x, y| x * x * x + 7 * x * x + x - 3 * y * y;
    let on_edwards = |x, y| 4 * x * x + y * y - 1 - 2 * x * x * y * y;
    for (curve, equation) in
        [(Curve::montgomery(&field, 7, 3), on_montgomery), (Curve::edwards(&field, 4, 2), on_edwards)]
    {
        let curve = curve.unwrap();
        for x in 0..101 {
            let expected =
                (0..101).filter(|&y| equation(x, y) % 101 == 0).map(|y| (field.element(x), field.element(y)));
            assert!(
                curve.lift_x(x).unwrap().iter().map(|point| point.coordinates().unwrap()).eq(expected),
                "{x} on {curve}"
            );
        }
        assert_ne!(curve, curve.weierstrass());
    }
}

#[test]
fn one_field_serves_many_curves_on_many_threads() {
    let field = Field::prime(integer("2^61 - 1")).unwrap();
    std::thread::scope(|scope| {
        for b in 1..5 {
            let curve = Curve::new(&field, -3, b + 2).unwrap();
            scope.spawn(move || {
                let mut request = CountRequest::new((&curve).into());
                request.method = CountMethod::Bsgs;
                let expected = Engine::default().run(&request).unwrap().order;
                assert_eq!(crate::Integer::from(curve.count(CountMethod::Sea, &()).unwrap().order), expected);
            });
        }
    });
}

#[test]
fn mistakes_are_errors() {
    let field = Field::prime(integer("2^127 - 1")).unwrap();
    let curve = Curve::new(&field, -3, 7).unwrap();
    let other = Curve::new(&Field::prime(617).unwrap(), 347, 76).unwrap();
    assert!([-7, 0, 1, 4, 561].iter().all(|&p| refusal(Field::prime(p)) == ErrorCode::NotPrime));
    assert_eq!(refusal(Field::prime(Integer::from(2).pow(9689) - 1)), ErrorCode::LimitExceeded);
    assert_eq!(refusal(Curve::new(&field, -3, 2)), ErrorCode::SingularCurve);
    assert_eq!(refusal(Curve::new(&field, other.j_invariant(), 2)), ErrorCode::FieldMismatch);
    assert_eq!(refusal(curve.point(1, 1)), ErrorCode::NotOnCurve);
    assert_eq!(refusal(other.isogenies(2).unwrap()[0].image(&curve.infinity())), ErrorCode::NotOnCurve);
    assert_eq!(refusal(curve.isogenies(6)), ErrorCode::NotPrime);
    assert_eq!(refusal(curve.isogenies(601)), ErrorCode::LimitExceeded);
    assert_eq!(refusal(curve.count(CountMethod::Naive, &())), ErrorCode::LimitExceeded);
    assert_eq!(refusal(curve.count(CountMethod::Cm, &())), ErrorCode::MethodNotApplicable);
    assert_eq!(refusal(curve.count(CountMethod::Auto, &Cancelled)), ErrorCode::Cancelled);
    assert_eq!(refusal(curve.isogenies_observed(7, &Cancelled)), ErrorCode::Cancelled);
    assert_eq!(refusal("2^".parse::<Integer>()), ErrorCode::InvalidRequest);

    let hurried = Engine::new(
        Backend::Portable,
        Limits { deadline: Some(Duration::from_micros(1)), ..Limits::default() },
    );
    let slow = Curve::new(&hurried.unwrap().prime_field(field.order()).unwrap(), -3, 7).unwrap();
    assert_eq!([refusal(slow.order()), refusal(slow.isogenies(7))], [ErrorCode::LimitExceeded; 2]);
}

#[test]
#[should_panic = "an element of GF(7) is not an element of GF(5)"]
fn an_operator_refuses_elements_of_two_fields() {
    let _ = Field::prime(5).unwrap().element(1) + Field::prime(7).unwrap().element(1);
}

#[test]
#[should_panic = "a point of y^2 = x^3 + x + 2 over GF(5) is not a point of y^2 = x^3 + x + 1 over GF(5)"]
fn an_operator_refuses_points_of_two_curves() {
    let [first, second] = [1, 2].map(|b| Curve::new(&Field::prime(5).unwrap(), 1, b).unwrap().infinity());
    let _ = first + second;
}

proptest! {
    #![proptest_config(proptest_config())]

    #[test]
    fn integers_are_rusts(a: i64, b: i64) {
        let [wide_a, wide_b] = [a, b].map(i128::from);
        let n = Integer::from(a);
        prop_assert_eq!([&n + b, &n - b, &n * b, -&n].map(|n| n.to_i128()), [wide_a + wide_b, wide_a - wide_b, wide_a * wide_b, -wide_a].map(Some));
        if b != 0 {
            prop_assert_eq!([&n / b, &n % b], [wide_a / wide_b, wide_a % wide_b].map(Integer::from));
        }
        prop_assert_eq!(n.cmp(&b.into()), a.cmp(&b));
        prop_assert_eq!(&Integer::from_signed_bytes_le(&a.to_le_bytes()), &n);
        prop_assert_eq!(&Integer::from_signed_bytes_le(&n.to_signed_bytes_le()), &n);
        prop_assert_eq!(integer(&a.to_string()), n);
    }

    #[test]
    fn elements_are_residues(p in prop::sample::select(vec![2i64, 3, 13, 97, 8191]), a in -9999i64..9999, b in -9999i64..9999) {
        let field = Field::prime(p).unwrap();
        let x = field.element(a);
        let values = [&x + b, &x - b, &x * b, -&x, x.pow(3).unwrap()].map(|x| x.to_integer().unwrap());
        prop_assert_eq!(values, [a + b, a - b, a * b, -a, a * a * a].map(|n| Integer::from(n.rem_euclid(p))));
        prop_assert_eq!(x.sqrt(), (0..p).find(|root| (root * root - a) % p == 0).map(|root| field.element(root)));
        prop_assert_eq!(x.pow(-1), (0..p).find(|inverse| (inverse * a - 1) % p == 0).map(|inverse| field.element(inverse)));
        if b % p != 0 {
            prop_assert_eq!(&x / b * b, x);
        }
    }
}
