//! Deciding a claimed trace without counting: does its order kill random points of the curve, and
//! the twist's order those of the twist? `docs/counting.md` derives the bound.

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::ToPrimitive;

use isoscope_algebra::certainty::{Repetition, SECURITY_BITS};
use isoscope_algebra::curve::ladder::ladder_vartime;
use isoscope_algebra::curve::line::XLine;
use isoscope_algebra::curve::owned::OwnedCurve;
use isoscope_algebra::curve::short::Short;
use isoscope_algebra::error::Result;
use isoscope_algebra::field::{Elem, FiniteField, on_scalars, words};
use isoscope_algebra::integer::hasse_width;
use isoscope_algebra::observer::Observer;
use isoscope_algebra::random::Random;
use isoscope_algebra::threads;

/// Above this, the curve or its twist has a point that no false order kills: by Mestre for a prime, and by Cremona
/// and Sutherland (doi:10.5802/jtnb.719) for any q.
pub(super) const MESTRE_BOUND: u32 = 457;
/// One search makes at most 2^this checks. Each is that much surer than an answer must be, and one
/// bit more, since an isogeny check rests on a search and a check.
pub(super) const MAX_CHECKS_LOG2: i32 = 14;

/// The orders of the curve and of its twist, if the trace is within Hasse's bound.
pub fn orders(q: &BigUint, trace: &BigInt) -> Option<[BigUint; 2]> {
    let middle = BigInt::from(q + 1u32);
    (trace.magnitude().pow(2) <= q * 4u32)
        .then(|| [&middle - trace, middle + trace].map(|order| order.into_parts().1))
}

/// Checks a trace, for q above `MESTRE_BOUND`. `None` proves the trace false; otherwise it gives log2 of a bound on the
/// chance that a false trace passes.
pub(super) fn check(curve: &OwnedCurve, trace: &BigInt, observer: &dyn Observer) -> Result<Option<i32>> {
    let Some(orders) = orders(curve.q(), trace) else { return Ok(None) };
    let Repetition { runs, error_log2 } = repetition(curve.q(), &orders);
    Ok(passes(curve, orders, runs, observer)?.then_some(error_log2))
}

/// One run of [`check`], which is enough to show a fault in a count that is proven.
pub(super) fn passes_once(curve: &OwnedCurve, trace: &BigInt, observer: &dyn Observer) -> Result<bool> {
    orders(curve.q(), trace).map_or(Ok(false), |orders| passes(curve, orders, 1, observer))
}

fn passes(curve: &OwnedCurve, orders: [BigUint; 2], runs: u32, observer: &dyn Observer) -> Result<bool> {
    let q = curve.q();
    let exponents = if has_integer_frobenius(q, &orders) { orders.map(|order| order.sqrt()) } else { orders };
    let mut random = Random::fresh()?;
    for _ in 0..runs {
        let passed = on_scalars!(&curve.field, |f| {
            let short = curve.short(f);
            let [own, twisted] = [1, -1].map(|side| abscissa(f, &short, side, &mut random));
            let test = |x, exponent| is_killed(f, &short, x, exponent, observer);
            // Below this size a ladder is too short to share, and a false trace mostly fails the first.
            if q.bits() > words::MAX_BITS {
                let (first, second) =
                    threads::both(|| test(&own, &exponents[0]), || test(&twisted, &exponents[1]));
                first? && second?
            } else {
                test(&own, &exponents[0])? && test(&twisted, &exponents[1])?
            }
        });
        if !passed {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Whether t² = 4q. Each group is then (Z/m)², for the root m of its order.
fn has_integer_frobenius(q: &BigUint, [own, twisted]: &[BigUint; 2]) -> bool {
    own * twisted == (q - 1u32).pow(2)
}

/// For a q too small for `check`: whether the orders kill every point. That is necessary only.
pub(super) fn kills_every_point(curve: &OwnedCurve, trace: &BigInt) -> Result<bool> {
    let Some(orders) = orders(curve.q(), trace) else { return Ok(false) };
    let f = curve.field.general();
    let short = curve.short(f);
    for x in (0..curve.q().to_u32().unwrap_or(MESTRE_BOUND)).map(|code| f.decode(&code.into())) {
        if !is_killed(f, &short, &x, &orders[usize::from(side_of(f, &short, &x) < 0)], &())? {
            return Ok(false);
        }
    }
    Ok(true)
}

/// One run takes a point of each side.
pub(super) fn repetition(q: &BigUint, orders: &[BigUint; 2]) -> Repetition {
    // Each side has at least `fewest` points of order above 2, and a false order N kills at most
    // 4√q·gcd(N, q − 1) points. The points that √N kills are a group whose order divides both N and the true one.
    let width = hasse_width(q);
    let fewest = q - &width / 2u32 - 4u32;
    let excess =
        |order: &BigUint| if has_integer_frobenius(q, orders) { 1u32.into() } else { order.gcd(&(q - 1u32)) };
    let killed = |order: &BigUint| (excess(order) * &width).min(fewest.clone());
    let misleading = killed(&orders[0]) * killed(&orders[1]);
    let all = fewest.pow(2);
    // By Mestre's theorem they are in any case a proper subgroup on one side: a little over half.
    let bits = SECURITY_BITS + MAX_CHECKS_LOG2 as u64 + 1;
    match &misleading * 25u32 < &all * 13u32 {
        true => Repetition::reaching(bits, &misleading, &all),
        false => Repetition::reaching(bits, &13u32.into(), &25u32.into()),
    }
}

/// Uniform among those of the curve (side 1) or of its twist (side −1), apart from the 2-torsion.
pub(super) fn abscissa<F: FiniteField>(f: &F, curve: &Short<F>, side: i8, random: &mut Random) -> Elem<F> {
    loop {
        let x = f.random_element(random);
        if side_of(f, curve, &x) == side {
            return x;
        }
    }
}

/// 1 for an abscissa of the curve, −1 for one of its twist, and 0 for one of both.
fn side_of<F: FiniteField>(f: &F, curve: &Short<F>, x: &Elem<F>) -> i8 {
    let cubic = curve.cubic_at(f, x);
    if f.is_zero_vartime(&cubic) { 0 } else { 2 * i8::from(f.is_square_vartime(&cubic).has(0)) - 1 }
}

fn is_killed<F: FiniteField>(
    f: &F,
    curve: &Short<F>,
    x: &Elem<F>,
    order: &BigUint,
    observer: &dyn Observer,
) -> Result<bool> {
    let line = curve.line(f);
    Ok(line.classify(&ladder_vartime(&line, x, None, order, observer)?).infinite.has(0))
}
