//! What makes a logarithm easier on a special curve: a subgroup of the order p, a pairing into a small field, and the
//! automorphisms at j = 0 and 1728.

use isoscope_algebra::curve::jacobian::JacobianCurve;
use isoscope_algebra::error::{Error, ErrorCode, Result};
use isoscope_algebra::field::{FiniteField, MAX_DEGREE, Ring};
use isoscope_algebra::integer::primes::PrimePower;
use isoscope_algebra::observer::{Observer, checkpoint};
use isoscope_algebra::random::Random;
use num_bigint::BigUint;
use num_traits::{One, Zero};

use super::walks::Turn;
use crate::cyclic::Member;
use crate::{Curve, Element, Field, Integer, Point, product};

/// No known method finds a logarithm in a larger field.
const MAX_TRANSFER_BITS: u64 = 3072;
/// A point fails with the chance 1 − φ(n)/n, which is below 0.93 within the limits.
const MAX_PAIRING_TRIES: usize = 1024;

/// The logarithm of a point of order p, on a short equation.
///
/// The slopes of the lines that sum p·P add up to a homomorphism into the field (Semaev, doi:10.1090/S0025-5718-98-00887-4;
/// Rück, doi:10.1090/S0025-5718-99-01043-1). That is Smart's attack with no lift, so no canonical lift can make it fail.
pub(super) fn anomalous_log(target: &Point, base: &Point, observer: &dyn Observer) -> Result<BigUint> {
    let field = base.curve().field();
    let f = field.f();
    let (group, last) = (JacobianCurve { f, a: base.curve().equation().ainvs[3].clone() }, f.p() - 1u32);
    let sum_of_slopes = |point: &Point| -> Result<Option<Element>> {
        let Some(point) = &point.inner else { return Ok(Some(field.element(0))) };
        // The last line is vertical, and counts for nothing.
        let (mut multiple, mut top, mut bottom) = (group.lift(point), f.zero(), f.one());
        for bit in (0..last.bits() - 1).rev() {
            checkpoint(observer)?;
            top = f.double(&top);
            for is_chord in [false, true].into_iter().filter(|&is_chord| !is_chord || last.bit(bit)) {
                let (sum, slope) =
                    if is_chord { group.chord(&multiple, point) } else { group.tangent(&multiple) };
                (top, bottom) =
                    (f.add(&f.mul(&top, &sum.z), &f.mul(&slope, &bottom)), f.mul(&bottom, &sum.z));
                multiple = sum;
            }
        }
        Ok(Element::new(field, bottom).inverse().map(|inverse| inverse * Element::new(field, top)))
    };
    let quotient = sum_of_slopes(target)?
        .zip(sum_of_slopes(base)?)
        .and_then(|(top, bottom)| Some(top * bottom.inverse()?));
    quotient.map(|log| log.code()).ok_or_else(|| Error::self_check("a point of order p has no sum of slopes"))
}

/// The least k with n dividing q^k − 1, if that field is within the limits.
fn embedding_degree(field: &Field, n: &BigUint) -> Option<u32> {
    let (q, max_bits) =
        (field.f().q(), MAX_TRANSFER_BITS.min(field.settings().max_field_bits).max(field.bits()));
    let max_degree = (MAX_DEGREE as u64 / u64::from(field.degree())).min(max_bits / field.bits());
    let powers = std::iter::successors(Some(q % n), |power| Some(power * q % n));
    (1..=max_degree as u32)
        .zip(powers)
        .find_map(|(degree, power)| (power.is_one() || n.is_one()).then_some(degree))
}

/// Moves a logarithm to a field's units, by the Tate pairing with a third point (Menezes, Okamoto and Vanstone,
/// doi:10.1109/18.259647; Frey and Rück, doi:10.1090/S0025-5718-1994-1218343-6). The base has this order, which is a
/// multiple of the target's.
pub(super) fn transfer(
    [target, base]: [&Point; 2],
    order: &[PrimePower],
    observer: &dyn Observer,
) -> Result<[Element; 2]> {
    let (field, n) = (base.curve().field(), product(order));
    base.curve().admit_characteristic()?;
    let degree = embedding_degree(field, &n).ok_or_else(|| {
        let detail = format!(
            "no pairing moves this logarithm into a field within the limits of {MAX_TRANSFER_BITS} bits \
             and degree {MAX_DEGREE}"
        );
        Error::new(ErrorCode::MethodNotApplicable, detail)
    })?;
    let mut points = [target.clone(), base.clone()];
    if degree > 1 {
        let larger =
            field.prime_field().extension_of_degree_observed(&(degree * field.degree()).into(), observer)?;
        let embedding = field.embeddings(&larger, observer)?.swap_remove(0);
        points = [embedding.point(target)?, embedding.point(base)?];
    }
    let (mut random, n) = (Random::seeded(0), Integer::natural(n));
    for _ in 0..MAX_PAIRING_TRIES {
        let other = points[1].curve().draw(&mut random);
        let root = points[1].tate_pairing(&other, &n, observer)?;
        if root.generates(order, observer)? {
            return Ok([points[0].tate_pairing(&other, &n, observer)?, root]);
        }
    }
    Err(Error::self_check("the Tate pairing is degenerate"))
}

/// A PARI/GP script for the k that is `residue` modulo `modulus`, and has base^k = target for a base of this order.
pub(super) fn script(
    [target, base]: &[Element; 2],
    order: &BigUint,
    (residue, modulus): (&BigUint, &BigUint),
) -> String {
    let field = base.field();
    let tables = field.tables();
    let polynomial = match field.degree() {
        1 => "'w".into(),
        _ => tables.print_polynomial("'w"),
    };
    let element = |element: &Element| {
        let terms: Vec<_> = element.coefficients().iter().map(Integer::to_string).collect();
        format!("subst(Polrev([{}]), 'x, w) * w^0", terms.join(", "))
    };
    [
        "\\\\ A pairing has moved the logarithm into a finite field, where index calculus applies.".into(),
        "default(parisizemax, \"8G\")".into(),
        format!("w = ffgen(Mod(1, {}) * ({polynomial}), 'w);", tables.p()),
        format!("base = {};", element(base)),
        format!("target = {};", element(target)),
        format!("order = {order};"),
        format!("print(lift(chinese(Mod({residue}, {modulus}), Mod(fflog(target, base, order), order))))\n"),
    ]
    .join("\n")
}

/// Whether a point is a multiple of a base of this order, which kills it. Only a prime that divides q − 1 can have two
/// independent points, and the Weil pairing tells those.
pub(super) fn is_multiple(
    [target, base]: [&Point; 2],
    order: &[PrimePower],
    observer: &dyn Observer,
) -> Result<bool> {
    let units = base.curve().equation().q() - 1u32;
    let (split, cyclic): (Vec<_>, Vec<_>) =
        order.iter().cloned().partition(|power| (&units % &power.prime).is_zero());
    if split.is_empty() {
        return Ok(true);
    }
    let [target, base] = [target, base].map(|point| point.power(&product(&cyclic), observer));
    Ok(base?.weil_pairing(&target?, Integer::natural(product(&split)), observer)?.is_identity())
}

/// The order of the extra automorphism of a short equation, if the field and the prime have its roots of 1.
pub(super) fn turn_order(curve: &Curve, prime: &BigUint) -> Option<u32> {
    let [.., a, b] = &curve.equation().ainvs;
    let order: u32 = if a.is_zero() { Some(3) } else { b.is_zero().then_some(4) }?;
    [curve.equation().q(), prime].iter().all(|&size| (size % order).is_one()).then_some(order)
}

/// An automorphism that maps the multiples of a point of this prime order to themselves, and the multiple that it is.
pub(super) fn turn(
    base: &Point,
    prime: &BigUint,
    observer: &dyn Observer,
) -> Result<Option<(Turn, BigUint)>> {
    let Some(order) = turn_order(base.curve(), prime) else { return Ok(None) };
    let is_primitive = |root: &Element| !(root * root).is_identity();
    let root_in = |field: &Field| -> Result<Element> {
        Ok(field
            .element(1)
            .nth_roots(order, observer)?
            .into_iter()
            .find(is_primitive)
            .expect("the field has them"))
    };
    let root = root_in(base.curve().field())?;
    let turn = if order == 3 { Turn::Third(root) } else { Turn::Quarter(root) };
    let multiple = root_in(&Field::prime(Integer::natural(prime.clone()))?)?;
    for multiple in [multiple.code(), multiple.inverted().code()] {
        if base.power(&multiple, observer)? == turn.apply(base) {
            return Ok(Some((turn, multiple)));
        }
    }
    Ok(None)
}
