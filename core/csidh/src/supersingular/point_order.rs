//! What Algorithms 2 and 3 share: gathering a random point's order, one prime power at a time.
//!
//! A divisor of p + 1 above 4√p that divides the point's order leaves p + 1 as the only possible
//! group order. A point that p + 1 does not kill proves the curve ordinary.

use num_bigint::BigUint;
use num_traits::One;

use super::characteristic::Leaf;
use super::{Context, Method, TestResult, Witness};
use isoscope_algebra::curve::ladder::multiply_vartime;
use isoscope_algebra::curve::line::XLine;
use isoscope_algebra::error::Result;
use isoscope_algebra::field::{Elem, FiniteField, Mask, PrimeField, Ring};
use isoscope_algebra::integer::primes::PrimePower;
use isoscope_algebra::observer::Observer;

/// Where a suitable point exists, a random one fails at most nine times in ten. None does for
/// some curves with p < 64.
const ATTEMPTS: u32 = 512;

/// The part of one point's order that each lane has shown so far.
pub(super) struct Tally<'a> {
    pub(super) context: &'a Context<'a>,
    pub(super) undecided: Mask,
    /// Chains are faster, but on tiny primes they can fail for every point.
    pub(super) use_chains: bool,
    /// The lanes in which p + 1 is known to kill the point.
    pub(super) killed: Mask,
    ordinary: Mask,
    orders: Vec<(BigUint, Vec<PrimePower>)>,
}

/// A search's point, times all of p + 1 but a cofactor and some leaves. Those hold every one that it has counted.
pub(super) struct Multiple<'a, L: XLine> {
    pub(super) point: L::Point,
    pub(super) cofactor: BigUint,
    pub(super) leaves: &'a [Leaf],
}

impl Tally<'_> {
    /// Takes in Q = [(p + 1)/ℓ^e]P for the leaf ℓ^e.
    pub(super) fn record<L: XLine>(&mut self, line: &L, point: L::Point, leaf: &Leaf) -> Result<()> {
        let PrimePower { prime, exponent } = &leaf.power;
        let mut finite = self.undecided & line.classify(&point).finite;
        let informative = finite;
        let mut valuations = vec![0; self.orders.len()];
        let mut point = point;
        for round in 1..=*exponent {
            finite.lanes().for_each(|lane| valuations[lane] = round);
            if finite.is_empty() || round == *exponent && (finite - self.killed).is_empty() {
                finite = Mask::NONE;
                break;
            }
            point = multiply_vartime(line, &point, prime, self.context.observer)?;
            finite &= line.classify(&point).finite;
        }

        self.ordinary |= finite;
        self.killed |= informative - finite;
        for lane in (informative - finite).lanes() {
            let (order, powers) = &mut self.orders[lane];
            let power = PrimePower { prime: prime.clone(), exponent: valuations[lane] };
            *order *= power.value();
            powers.push(power);
        }
        self.undecided = self.undecided - self.ordinary - self.proven();
        Ok(())
    }

    fn proven(&self) -> Mask {
        Mask::from_fn(self.orders.len(), |lane| self.orders[lane].0 > self.context.prime.hasse_width)
    }
}

/// Runs `search` on random points until each of the first `count` lanes is decided, or gives up.
pub(super) fn decide<'p, L: XLine<Field: PrimeField>>(
    line: &L,
    count: usize,
    method: Method,
    context: &mut Context,
    search: impl Fn(&mut Tally, &Elem<L::Field>) -> Result<Multiple<'p, L>>,
) -> Result<Vec<Option<TestResult>>> {
    let mut findings = vec![None; count];
    for attempt in 0..ATTEMPTS {
        let undecided = Mask::from_fn(count, |lane| findings[lane].is_none());
        if undecided.is_empty() {
            break;
        }
        let abscissas = context.random.nonzero(context.prime.p(), count);
        let x = line.field().load(&abscissas);
        let orders = vec![(BigUint::one(), Vec::new()); count];
        let mut tally = Tally {
            context,
            undecided,
            use_chains: attempt == 0,
            killed: Mask::NONE,
            ordinary: Mask::NONE,
            orders,
        };
        let multiple = search(&mut tally, &x)?;

        for lane in tally.ordinary.lanes() {
            let witness = context.witnesses.then(|| Witness { x: abscissas[lane].clone(), order: None });
            findings[lane] = Some(TestResult { witness, ..TestResult::proven(method, false) });
        }
        let mut witnesses =
            if context.witnesses { order_witnesses(line, multiple, &tally)? } else { vec![None; count] };
        for lane in tally.proven().lanes() {
            findings[lane] =
                Some(TestResult { witness: witnesses[lane].take(), ..TestResult::proven(method, true) });
        }
    }
    Ok(findings)
}

/// For each proven lane, the multiple of its point whose order is exactly what was tallied.
fn order_witnesses<L: XLine<Field: PrimeField>>(
    line: &L,
    Multiple { mut point, cofactor: mut shared, leaves }: Multiple<L>,
    tally: &Tally,
) -> Result<Vec<Option<Witness>>> {
    let f = line.field();
    let proven = tally.proven();
    let observer = tally.context.observer;
    if proven.is_empty() {
        return Ok(vec![None; tally.orders.len()]);
    }
    // Each lane clears the primes that it did not count. Most are the same in all lanes.
    for leaf in leaves {
        let counts = |lane: usize| tally.orders[lane].1.iter().any(|power| power.prime == leaf.power.prime);
        let counting = proven & Mask::from_fn(tally.orders.len(), counts);
        if counting.is_empty() {
            shared *= &leaf.value;
        } else if counting != proven {
            let cleared = multiply_vartime(line, &point, &leaf.value, observer)?;
            point = line.select(counting, &point, &cleared);
        }
    }
    let point = multiply_vartime(line, &point, &shared, observer)?;
    let (x, z) = L::coordinates(&point);
    let abscissas = f.read(&f.mul(x, &f.invert(z)));
    let witnesses = abscissas.into_iter().zip(&tally.orders).enumerate();
    Ok(witnesses
        .map(|(lane, (x, order))| proven.has(lane).then(|| Witness { x, order: Some(order.1.clone()) }))
        .collect())
}

/// Whether the point in lane 0 has exactly the order ∏ powers, for distinct primes.
pub fn has_exact_order<L: XLine>(
    line: &L,
    point: &L::Point,
    powers: &[PrimePower],
    observer: &dyn Observer,
) -> Result<bool> {
    let times = |point: &L::Point, k: &BigUint| multiply_vartime(line, point, k, observer);
    match powers {
        [] => Ok(line.classify(point).infinite.has(0)),
        [power] => {
            let last = times(point, &power.prime.pow(power.exponent - 1))?;
            Ok(line.classify(&last).finite.has(0)
                && line.classify(&times(&last, &power.prime)?).infinite.has(0))
        }
        _ => {
            let (left, right) = powers.split_at(powers.len() / 2);
            let product = |powers: &[PrimePower]| powers.iter().map(PrimePower::value).product();
            Ok(has_exact_order(line, &times(point, &product(right))?, left, observer)?
                && has_exact_order(line, &times(point, &product(left))?, right, observer)?)
        }
    }
}
