//! Two multiples of one point by one differential addition chain: about 10.5 products for each bit of the larger, where
//! a chain for each takes 17.6 between them.
//!
//! The state is three multiples, of which one is the sum of the others. The search runs Euclid's algorithm backward with
//! halvings, as Montgomery's PRAC does (Evaluating recurrences of form X_{m+n} = f(X_m, X_n, X_{m−n}) via Lucas chains,
//! 1992), and keeps the most promising ways at each step. Like any chain, it may give (0 : 0) on a point of small order.

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::ToPrimitive;

use super::line::XLine;

/// How many partial chains the search keeps. With more, a chain is hardly shorter.
const WAYS: usize = 12;
// In products.
const ADDITION: u32 = 6;
const DOUBLING: u32 = 5;
const COST_OF_A_BIT: f64 = 10.5;

/// A step of the chain, with the places in the state that it concerns.
#[derive(Clone, Copy, Debug)]
enum Step {
    /// The difference of the other two gives way to their sum.
    Add(usize),
    /// One is added to another, and then doubled. The third is their difference, and stays.
    AddAndDouble { doubled: usize, sum: usize },
}

#[derive(Debug)]
pub struct PairChain {
    /// The state starts as [2]P in this place, and P in the others.
    first_double: usize,
    steps: Vec<Step>,
}

/// A state that leads to the scalars, by the step at `first` in a list of all that were tried.
struct Way<N> {
    multiples: [N; 3],
    largest: usize,
    cost: u32,
    promise: f64,
    first: Option<usize>,
}

const fn others(place: usize) -> [usize; 2] {
    [(place + 1) % 3, (place + 2) % 3]
}

impl PairChain {
    /// Searches for a chain for two coprime scalars above 1.
    pub fn new([first, second]: [&BigUint; 2]) -> Self {
        let multiples = [first.clone(), second.clone(), distance(first, second)];
        if first.bits().max(second.bits()) < u128::BITS.into() {
            return search(multiples.map(|n| n.to_u128().unwrap_or_default()), |&n| (n as f64).log2());
        }
        search(multiples, |n| {
            let dropped = n.bits().saturating_sub(32);
            (n >> dropped).to_f64().unwrap_or(1.0).log2() + dropped as f64
        })
    }

    pub fn multiply<L: XLine>(&self, line: &L, point: &L::Point) -> [L::Point; 2] {
        let mut state = [(); 3].map(|()| point.clone());
        state[self.first_double] = line.double(L::operand(point));
        for &step in &self.steps {
            match step {
                Step::Add(place) => {
                    let [first, second] = others(place);
                    state[place] = line.differential_add(&state[first], &state[second], &state[place]);
                }
                Step::AddAndDouble { doubled, sum } => {
                    state[sum] =
                        line.differential_add(&state[doubled], &state[sum], &state[3 - doubled - sum]);
                    state[doubled] = line.double(L::operand(&state[doubled]));
                }
            }
        }
        let [first, second, _] = state;
        [first, second]
    }
}

fn distance<N: Integer + Clone>(a: &N, b: &N) -> N {
    a.max(b).clone() - a.min(b).clone()
}

/// The states from which one step leads to this one.
fn earlier<N: Integer + Clone + From<u8>>(
    Way { multiples, largest, .. }: &Way<N>,
) -> impl Iterator<Item = (Step, [N; 3])> {
    let [a, b] = others(*largest).map(|place| &multiples[place]);
    // Subtracting alone would take a lopsided state for ever.
    let subtraction = (multiples[*largest].clone() / N::from(16) < *a.min(b)).then(|| {
        let mut state = multiples.clone();
        state[*largest] = distance(a, b);
        (Step::Add(*largest), state)
    });
    // The multiples are coprime, so exactly one is even.
    let doubled = multiples.iter().position(N::is_even).unwrap_or_default();
    let [a, b] = others(doubled).map(|place| &multiples[place]);
    let other_half = if doubled == *largest { distance(a, b) } else { a.clone() + b.clone() } / N::from(2);
    let halvings = others(doubled).map(|sum| {
        let mut state = multiples.clone();
        state[doubled] = multiples[doubled].clone() / N::from(2);
        state[sum] = other_half.clone();
        (Step::AddAndDouble { doubled, sum }, state)
    });
    subtraction.into_iter().chain(halvings)
}

fn search<N: Integer + Clone + From<u8>>(multiples: [N; 3], log2: impl Fn(&N) -> f64) -> PairChain {
    let way = |multiples: [N; 3], cost: u32, first| {
        let largest = (0..3).max_by_key(|&place| &multiples[place]).unwrap_or_default();
        Way {
            promise: f64::from(cost) + COST_OF_A_BIT * log2(&multiples[largest]),
            multiples,
            largest,
            cost,
            first,
        }
    };
    let mut tried = Vec::new();
    let mut ways = vec![way(multiples, 0, None)];
    let mut best = (u32::MAX, 0, None);
    while !ways.is_empty() {
        let mut longer = Vec::with_capacity(3 * WAYS);
        for later in ways {
            if later.multiples[later.largest] == N::from(2) {
                best = best.min((later.cost, later.largest, later.first));
                continue;
            }
            for (step, multiples) in earlier(&later) {
                let cost = if matches!(step, Step::Add(_)) { ADDITION } else { ADDITION + DOUBLING };
                longer.push(way(multiples, later.cost + cost, Some(tried.len())));
                tried.push((step, later.first));
            }
        }
        longer.retain(|way| way.cost < best.0);
        longer.sort_unstable_by(|a, b| a.promise.total_cmp(&b.promise));
        longer.dedup_by(|a, b| a.multiples.iter().all(|multiple| b.multiples.contains(multiple)));
        longer.truncate(WAYS);
        ways = longer;
    }
    let (_, first_double, first) = best;
    let steps = std::iter::successors(first, |&index| tried[index].1).map(|index| tried[index].0);
    PairChain { first_double, steps: steps.collect() }
}
