//! Lenstra's elliptic curve method, with a curve in each lane. The curves are Suyama's, whose orders 12
//! divides, and both stages are Montgomery's (doi:10.1090/S0025-5718-1987-0866113-7).

mod bounds;

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use num_bigint::BigUint;

use crate::proper_factor;
use bounds::{Tables, schedule};
use isoscope_algebra::backend::facts;
use isoscope_algebra::curve::ladder::ladder_vartime;
use isoscope_algebra::curve::line::XLine;
use isoscope_algebra::curve::montgomery::{MontgomeryLine, XPoint};
use isoscope_algebra::error::{Error, Result};
use isoscope_algebra::field::lanes::{FpLanes, Value, on_lanes};
use isoscope_algebra::field::{Backend, FiniteField, Modulus, PrimeField, Ring, invert_all};
use isoscope_algebra::observer::{Observer, checkpoint};
use isoscope_algebra::threads;

/// Suyama's curve is singular for some σ below this.
const FIRST_SIGMA: u64 = 6;
/// For each unit of the first bound, in both stages.
const PRODUCTS: f64 = 23.0;
/// So many giant steps share an inversion.
const GIANTS_AT_ONCE: usize = 256;

/// Why a pass ended early.
enum Stop {
    /// A value had no inverse. Its gcd with n may still be n.
    NoInverse(Option<BigUint>),
    Failed(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

/// Roughly what so many curves take on one thread.
pub(crate) fn seconds(bits: u64, curves: u64, backend: Backend) -> f64 {
    let bounds: f64 =
        schedule(bits, curves).map(|(level, curves)| f64::from(level.first_bound) * curves as f64).sum();
    let product = 0.7 * facts(backend).product_seconds * (bits.max(300) as f64 / 512.0).powi(2);
    bounds * PRODUCTS * product / backend.lanes() as f64
}

/// Tries the curves after the first `curves`, a pass on each thread, and counts them.
pub(crate) fn find_factor(
    n: &BigUint,
    curves: &mut u64,
    backend: Backend,
    observer: &dyn Observer,
) -> Result<Option<BigUint>> {
    let (level, _) = schedule(n.bits(), *curves + 1).last().expect("the last level has no end");
    let tables = level.tables();
    let modulus = Modulus::new(n.clone());
    let tried = AtomicU64::new(*curves);
    let found = OnceLock::new();
    threads::share(level.curves.div_ceil(backend.lanes() as u64) as usize, || {
        let sigma = FIRST_SIGMA + tried.fetch_add(backend.lanes() as u64, Relaxed);
        match on_lanes(backend, &modulus, |ring| run_pass(ring, sigma, tables, observer)) {
            Err(Stop::Failed(error)) => return Err(error),
            Err(Stop::NoInverse(Some(factor))) => drop(found.set(factor)),
            _ => {}
        }
        Ok(())
    })?;
    *curves = tried.into_inner();
    Ok(found.into_inner())
}

/// A factor shows as a value with no inverse.
fn run_pass<'a>(
    ring: &'a FpLanes<'a>,
    first_sigma: u64,
    tables: &Tables,
    observer: &dyn Observer,
) -> Result<(), Stop> {
    let sigmas: Vec<_> = (first_sigma..).take(ring.lanes()).map(BigUint::from).collect();
    let (line, x) = suyama(ring, &ring.load(&sigmas))?;
    let point = ladder_vartime(&line, &x, None, &tables.scalar, observer)?;
    let product = second_stage(&line, &point, tables, observer)?;
    invert(ring, &product).map(drop)
}

/// Suyama's curve and its point. With u = σ² − 5 and v = 4σ, the point has x = u³/v³, and (A + 2)/4 = (v − u)³(3u +
/// v)/16u³v.
fn suyama<'a>(
    ring: &'a FpLanes<'a>,
    sigma: &Value<'a>,
) -> Result<(MontgomeryLine<'a, FpLanes<'a>>, Value<'a>), Stop> {
    let cube = |value: &Value<'a>| ring.mul(&ring.square(value), value);
    let u = ring.sub(&ring.square(sigma), &ring.small(5));
    let v = ring.times(4, sigma);
    let numerator = ring.mul(&cube(&ring.sub(&v, &u)), &ring.add(&ring.times(3, &u), &v));
    let denominator = ring.times(16, &ring.mul(&cube(&u), &v));
    let mut quotients =
        abscissas(ring, &[XPoint::new(ring, numerator, denominator), XPoint::new(ring, cube(&u), cube(&v))])?;
    let x = quotients.swap_remove(1);
    Ok((MontgomeryLine::new(ring, quotients.swap_remove(0)), x))
}

/// ∏(x([giant]P) − x([baby]P)), which vanishes modulo a prime where P has the order giant ± baby.
fn second_stage<'a>(
    line: &MontgomeryLine<'a, FpLanes<'a>>,
    point: &XPoint<FpLanes<'a>>,
    tables: &Tables,
    observer: &dyn Observer,
) -> Result<Value<'a>, Stop> {
    let ring = line.f;
    let doubled = line.double(&point.pair);
    let odd_multiples: Vec<_> =
        progression(line, point.clone(), line.differential_add(&doubled, point, point), &doubled)
            .take(tables.stride as usize / 4 + 1)
            .collect();
    let babies: Vec<_> = tables.babies.iter().map(|&baby| odd_multiples[baby as usize / 2].clone()).collect();
    let babies = abscissas(ring, &babies)?;

    let stride = line.double(&odd_multiples[odd_multiples.len() - 1].pair);
    let mut giants = progression(line, stride.clone(), line.double(&stride.pair), &stride);
    // Two products, so that neither waits for the last multiplication.
    let mut products = [ring.one(), ring.one()];
    for pairs in tables.pairs.chunks(GIANTS_AT_ONCE) {
        checkpoint(observer)?;
        let giants = abscissas(ring, &giants.by_ref().take(pairs.len()).collect::<Vec<_>>())?;
        for (giant, words) in giants.iter().zip(pairs) {
            for (babies, mut word) in babies.chunks(64).zip(*words) {
                while word != 0 {
                    products[0] = ring
                        .mul(&products[0], &ring.sub_loose(giant, &babies[word.trailing_zeros() as usize]));
                    products.swap(0, 1);
                    word &= word - 1;
                }
            }
        }
    }
    Ok(ring.mul(&products[0], &products[1]))
}

/// P, P + D, P + 2D, ..., from the first two.
fn progression<'l, L: XLine>(
    line: &'l L,
    first: L::Point,
    second: L::Point,
    step: &'l L::Point,
) -> impl Iterator<Item = L::Point> {
    let mut pair = [first, second];
    std::iter::repeat_with(move || {
        let next = line.differential_add(&pair[1], step, &pair[0]);
        pair.swap(0, 1);
        std::mem::replace(&mut pair[1], next)
    })
}

/// X/Z for each, with one inversion.
fn abscissas<'a>(ring: &FpLanes<'a>, points: &[XPoint<FpLanes<'a>>]) -> Result<Vec<Value<'a>>, Stop> {
    let denominators: Vec<_> = points.iter().map(|point| point.z.clone()).collect();
    let inverses =
        invert_all(&denominators, ring.one(), |a, b| ring.mul(a, b), |product| invert(ring, product))?;
    Ok(points.iter().zip(inverses).map(|(point, inverse)| ring.mul(&point.x, &inverse)).collect())
}

/// Inverts the value in every lane, with one inversion for all.
fn invert<'a>(ring: &FpLanes<'a>, value: &Value<'a>) -> Result<Value<'a>, Stop> {
    let n = ring.p();
    let values = ring.read(value);
    let failure = || Stop::NoInverse(values.iter().find_map(|value| proper_factor(value, n)));
    let invert = |product: &BigUint| product.modinv(n).ok_or_else(failure);
    Ok(ring.load(&invert_all(&values, 1u32.into(), |a, b| a * b % n, invert)?))
}
