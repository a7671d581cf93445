//! A proven count over a small field: Shanks's baby steps and giant steps, on abscissas alone and with no big integers.
//!
//! One point leaves every order within Hasse's bound that kills it. Further points, of the curve or of its twist, strike
//! orders off until one is left. By Mestre's theorem that happens for q above 457.

use isoscope_algebra::curve::ladder::ladder;
use isoscope_algebra::curve::line::XLine;
use isoscope_algebra::curve::owned::OwnedCurve;
use isoscope_algebra::curve::short::{Short, ShortLine};
use isoscope_algebra::error::{Error, Result};
use isoscope_algebra::field::{Backend, Elem, Scalars, on_scalars};
use isoscope_algebra::stretches;
use num_traits::ToPrimitive;

use super::check::MESTRE_BOUND;

/// Past this size a search with shared inversions is quicker over an extension, since it takes fewer products.
const MAX_EXTENSION_BITS: u64 = 28;
/// Enough to fill the lanes in the later rounds too, which few curves need.
pub(super) const CURVES_AT_ONCE: usize = 128;
/// The steps that a batch holds at once, which keeps them in the second cache.
const MAX_STEPS_AT_ONCE: u64 = 1 << 15;
/// A longer stretch would leave the second cache while it is computed on lanes.
const MAX_LENGTH: u64 = 512;
/// Lanes pay for their ladders from this many steps on.
const MIN_STEPS_ON_LANES: u64 = 128;
/// A sixth or more of the points of one side are of use, so a curve that needs more shows a fault.
const MAX_POINTS: u64 = 4000;

pub(super) fn takes(curve: &OwnedCurve) -> bool {
    let max_bits = if curve.field.is_prime() { stretches::MAX_BITS } else { MAX_EXTENSION_BITS };
    curve.q().bits() <= max_bits && *curve.q() > MESTRE_BOUND.into()
}

/// The traces of curves that this method [`takes`]. Several must be over prime fields of one size.
pub(super) fn traces(curves: &[&OwnedCurve], backend: Backend) -> Result<Vec<i64>> {
    let mut counts: Vec<_> = curves.iter().map(|curve| Progress::new(curve)).collect();
    let lanes = stretches::lanes(backend).filter(|_| curves[0].field.is_prime());
    let widest = counts.iter().map(|count| count.bound).max().unwrap_or(0);
    for round in 0..MAX_POINTS {
        let (mut searched, mut sifted): (Vec<_>, Vec<_>) =
            counts.iter_mut().filter(|count| !count.is_proven).partition(|count| count.traces.is_empty());
        if searched.is_empty() && sifted.is_empty() {
            return Ok(counts.iter().map(|count| count.traces[0]).collect());
        }
        // A giant step that is the point at infinity spoils a search, so each round takes other giant steps.
        let babies = widest.isqrt() + 2 + round % 8;
        for counts in searched.chunks_mut((MAX_STEPS_AT_ONCE / babies).max(1) as usize) {
            search(counts, babies, Walker { backend, lanes })?;
        }
        sift(&mut sifted, Walker { backend, lanes })?;
    }
    Err(Error::self_check("no point determines a small curve's order"))
}

/// What is known of one curve.
struct Progress<'a> {
    curve: &'a OwnedCurve,
    q: u64,
    /// ⌊2√q⌋.
    bound: u64,
    /// The code of the abscissa in use, and 1 if its point is on the curve or −1 if it is on the twist.
    x: u64,
    side: i64,
    /// The traces that are left, once a search has succeeded.
    traces: Vec<i64>,
    /// Whether one trace is left, and a second point has confirmed it.
    is_proven: bool,
}

impl<'a> Progress<'a> {
    fn new(curve: &'a OwnedCurve) -> Self {
        let q = curve.q().to_u64().expect("the field is small");
        Self { curve, q, bound: (4 * q).isqrt(), x: 0, side: 0, traces: Vec::new(), is_proven: false }
    }

    /// The codes go through the whole field, by a prime stride that is larger than p.
    fn take_next_point(&mut self) {
        const STRIDE: u64 = (1 << 61) - 1;
        on_scalars!(&self.curve.field, |f| self.side = side_of_next(f, &self.curve.short(f), || {
            self.x = (self.x + STRIDE) % self.q;
            self.x
        }));
    }

    /// The order of the point's own side, if the curve has this trace.
    fn order(&self, trace: i64) -> u64 {
        (self.q + 1).wrapping_add_signed(-self.side * trace)
    }
}

/// Passes over the abscissas of order 2.
fn side_of_next<F: Scalars>(f: &F, curve: &Short<F>, mut next_code: impl FnMut() -> u64) -> i64 {
    loop {
        let cubic = curve.cubic_at(f, &f.decode(&next_code().into()));
        if !f.is_zero_vartime(&cubic) {
            return if f.is_square_vartime(&cubic).has(0) { 1 } else { -1 };
        }
    }
}

/// Finds every order within Hasse's bound that kills a new point of each curve. A point of too small an order
/// leaves its curve as it was.
fn search(counts: &mut [&mut Progress], babies: u64, walker: Walker) -> Result<()> {
    counts.iter_mut().for_each(|count| count.take_next_point());
    let lanes = walker.lanes.filter(|_| counts.len() as u64 * babies >= MIN_STEPS_ON_LANES);
    let pieces =
        lanes.map_or(1, |lanes| babies.div_ceil(MAX_LENGTH).max((lanes / (2 * counts.len())) as u64));
    let length = babies.div_ceil(pieces);
    // An order is a giant step plus or minus a baby step. As many giant steps as baby steps span the interval.
    let stride = 2 * pieces * length + 1;
    let first_giant = |count: &Progress| (count.order(count.side * count.bound as i64) / stride).max(1);
    let mut walks = Vec::with_capacity(2 * counts.len() * pieces as usize);
    for is_giant in [false, true] {
        for count in counts.iter() {
            let (step, first) = if is_giant { (stride, first_giant(count)) } else { (1, 1) };
            walks.extend((0..pieces).map(|piece| Walk { count, step, first: first + piece * length }));
        }
    }
    let found = Walker { lanes, ..walker }.abscissas(&walks, length as usize);
    let (all_babies, all_giants) = found.split_at(found.len() / 2);
    let sides = all_babies.chunks(pieces as usize).zip(all_giants.chunks(pieces as usize));
    let mut table = Table::new((pieces * length) as usize);
    for (count, (babies, giants)) in counts.iter_mut().zip(sides) {
        if babies.iter().chain(giants).any(Option::is_none) || !table.fill(babies.iter().flatten().flatten())
        {
            continue;
        }
        for (giant, &word) in (first_giant(count)..).zip(giants.iter().flatten().flatten()) {
            let Some(baby) = table.find(word) else { continue };
            for order in [giant * stride - baby, giant * stride + baby] {
                let trace = count.side * ((count.q + 1) as i64 - order as i64);
                count.traces.extend((trace.unsigned_abs() <= count.bound).then_some(trace));
            }
        }
        if count.traces.is_empty() {
            return Err(Error::self_check("no order within Hasse's bound is a multiple of a point's order"));
        }
    }
    Ok(())
}

/// Keeps the traces whose orders kill a new point of each curve.
fn sift(counts: &mut [&mut Progress], walker: Walker) -> Result<()> {
    counts.iter_mut().for_each(|count| count.take_next_point());
    let walks: Vec<_> = (counts.iter())
        .flat_map(|count| {
            count.traces.iter().map(|&trace| Walk { count, step: 1, first: count.order(trace) })
        })
        .collect();
    let lanes = walker.lanes.filter(|&lanes| 4 * walks.len() >= lanes);
    let mut are_killed =
        Walker { lanes, ..walker }.abscissas(&walks, 1).into_iter().map(|words| words.is_none());
    for count in counts {
        count.traces.retain(|_| are_killed.next() == Some(true));
        count.is_proven = count.traces.len() == 1;
        if count.traces.is_empty() {
            return Err(Error::self_check("no candidate is a small curve's order"));
        }
    }
    Ok(())
}

/// The multiples [(first + i)·step]P of a curve's point in use.
struct Walk<'a> {
    count: &'a Progress<'a>,
    step: u64,
    first: u64,
}

#[derive(Clone, Copy)]
struct Walker {
    backend: Backend,
    /// The number of lanes, or `None` for scalars.
    lanes: Option<usize>,
}

impl Walker {
    /// The words of each walk's abscissas, in the form that [`stretches::abscissas`] gives.
    fn abscissas(self, walks: &[Walk], length: usize) -> Vec<Option<Vec<u64>>> {
        let Some(lanes) = self.lanes else {
            return walks
                .iter()
                .map(|walk| on_scalars!(&walk.count.curve.field, |f| walk.on_scalars(f, length)))
                .collect();
        };
        let stretches: Vec<_> = walks.iter().map(Walk::stretch).collect();
        stretches.chunks(lanes).flat_map(|pass| stretches::abscissas(self.backend, pass, length)).collect()
    }
}

impl Walk<'_> {
    fn stretch(&self) -> stretches::Stretch {
        let Progress { curve, q, x, .. } = *self.count;
        let f = curve.field.general().word().expect("lanes are for prime fields");
        let Short { a, b } = curve.short(f);
        stretches::Stretch { p: q, a: f.to_word(&a), b: f.to_word(&b), x, step: self.step, first: self.first }
    }

    fn on_scalars<F: Scalars>(&self, f: &F, length: usize) -> Option<Vec<u64>> {
        let line = self.count.curve.short(f).line(f);
        let mut step = [f.decode(&self.count.x.into()), f.one()];
        if self.step > 1 {
            [step, _] = consecutive_multiples(&line, &step, self.step);
        }
        let mut points = Vec::with_capacity(length + 1);
        points.extend(consecutive_multiples(&line, &step, self.first));
        if length == 1 {
            return (!f.is_zero_vartime(&points[0][1])).then(Vec::new);
        }
        // The even and the odd multiples are two chains, whose work overlaps.
        let two_steps = line.double(&step);
        for index in 2..length {
            let (gap, step) = if index < 4 { (1, &step) } else { (2, &two_steps) };
            points.push(line.differential_add(&points[index - gap], step, &points[index - 2 * gap]));
        }
        let inverses = f.invert_all_vartime(&points.iter().map(|[_, z]| z.clone()).collect::<Vec<_>>())?;
        Some(
            points.iter().zip(inverses).map(|([x, _], inverse)| f.fingerprint(&f.mul(x, &inverse))).collect(),
        )
    }
}

/// [k]P and [k + 1]P.
fn consecutive_multiples<F: Scalars>(
    line: &ShortLine<F>,
    [x, z]: &[Elem<F>; 2],
    k: u64,
) -> [[Elem<F>; 2]; 2] {
    let changes = k ^ k >> 1;
    let Ok(mut registers) =
        ladder(line, x, Some(z), (u64::BITS - k.leading_zeros()).into(), |index, registers| {
            registers.swap(0, (changes >> index & 1) as usize);
            Ok::<_, std::convert::Infallible>(registers[0].clone())
        });
    registers.swap(0, (k & 1) as usize);
    registers
}

/// The baby steps by their words, with open addressing.
struct Table {
    /// The number of a step, or 0.
    slots: Vec<u32>,
    /// The word of each step, by the step's number less 1.
    words: Vec<u64>,
}

impl Table {
    /// A table for this many steps. With few slots in use, most probes end at the first, and their branches are
    /// foreseen.
    fn new(steps: usize) -> Self {
        Self { slots: vec![0; (8 * steps).next_power_of_two()], words: Vec::with_capacity(steps) }
    }

    /// The slot that holds this word, or else the free one where it belongs.
    fn slot(&self, word: u64) -> usize {
        let mut slot = (word.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - self.slots.len().ilog2())) as usize;
        while self.slots[slot] != 0 && self.words[self.slots[slot] as usize - 1] != word {
            slot = (slot + 1) & (self.slots.len() - 1);
        }
        slot
    }

    /// Replaces the steps. False if two have one abscissa, which shows a point of small order.
    fn fill<'a>(&mut self, mut words: impl Iterator<Item = &'a u64>) -> bool {
        self.slots.fill(0);
        self.words.clear();
        words.all(|&word| {
            let slot = self.slot(word);
            self.words.push(word);
            std::mem::replace(&mut self.slots[slot], self.words.len() as u32) == 0
        })
    }

    fn find(&self, word: u64) -> Option<u64> {
        Some(self.slots[self.slot(word)].into()).filter(|&step| step != 0)
    }
}
