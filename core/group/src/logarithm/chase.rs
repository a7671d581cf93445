//! Random walks until two meet: rho in a group of prime order, and kangaroos in a range.
//!
//! Both run many walks that report their distinguished points (van Oorschot and Wiener, doi:10.1007/PL00003816). The
//! kangaroos jump both ways, so that they can use the negation map (Galbraith and Ruprai, ePrint 2010/615). A third are
//! tame, and stay near 0. The wild ones keep one parity, which doubles their chance to meet each other's negatives; that
//! layout is RetiredCoder's.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use isoscope_algebra::error::Result;
use isoscope_algebra::field::walkers::{WALKS_TOGETHER, mixed};
use isoscope_algebra::integer::{inverse_vartime, residue};
use isoscope_algebra::observer::{Observer, checkpoint};
use isoscope_algebra::random::Random;
use isoscope_algebra::threads;
use num_bigint::{BigInt, BigUint};
use num_integer::Integer as _;
use num_traits::{Signed, ToPrimitive, Zero};

use super::cost;
use super::distinguished::{DistinguishedPoints, MAX_LEVEL, Place};
use super::groups::Searchable;
use super::herd::{ESCAPES, Herd};
use super::walks::Turn;
use crate::cyclic::Member;

/// A distance must fit in 128 bits, and a key must have the zeros that distinguish a point.
pub(super) const MAX_WALK_BITS: u64 = 100;
/// Kangaroos that have taken this many times the expected steps have missed with a chance below 10⁻⁹.
const MAX_KANGAROO_LUCK: f64 = 8.0;
/// Less work than this is not worth a thread.
const SECONDS_FOR_A_THREAD: f64 = 0.002;
/// The expected number of distinguished points, for each thread and at most. Each walk loses its last stretch, so there
/// must be many more than walks.
const POINTS_FOR_A_THREAD: usize = 1 << 16;
const MAX_EXPECTED_POINTS: usize = 1 << 19;

/// Where the logarithm lies.
pub(super) enum Ground {
    /// The base has this prime order, and the target is one of its powers.
    Group(BigUint),
    /// The logarithm may be below this bound. The base's order is given if it is known.
    Range(BigUint, Option<BigUint>),
}

/// What a chase takes from its search.
pub(super) struct Setting<'a> {
    pub(super) saved: &'a DistinguishedPoints,
    /// Whether the points outlast the search, and so may come from many machines.
    pub(super) is_kept: bool,
    pub(super) seed: u64,
    pub(super) observer: &'a dyn Observer,
    /// Hears of the steps so far, those of earlier runs included.
    pub(super) report: &'a (dyn Fn(u64) + Sync),
}

pub(super) struct Chase<M> {
    /// The target. In a range, it is moved by `centre` so that its logarithm lies around 0.
    target: M,
    base: M,
    centre: BigUint,
    ground: Ground,
    turn: Option<Turn>,
    /// For each member of a class, the power that takes the class's first member to it.
    images: Vec<BigInt>,
    pub(super) id: u64,
    pub(super) expected_steps: f64,
}

fn signed_power<M: Member>(base: &M, exponent: &BigInt, observer: &dyn Observer) -> Result<M> {
    let power = base.power(exponent.magnitude(), observer)?;
    Ok(if exponent.is_negative() { power.inverted() } else { power })
}

fn narrow(value: &BigInt) -> i128 {
    value.to_i128().expect("the size of a chase is limited")
}

impl<M: Searchable> Chase<M> {
    pub(super) fn new(target: &M, base: &M, ground: Ground, observer: &dyn Observer) -> Result<Self> {
        let (turn, centre) = match &ground {
            Ground::Group(order) => (base.turn(order, observer)?, BigUint::ZERO),
            Ground::Range(range, _) => (None, range >> 1),
        };
        let mut turns = vec![BigInt::from(1)];
        if let (Some((turn, eigenvalue)), Ground::Group(order)) = (&turn, &ground) {
            let inverse = inverse_vartime(eigenvalue, order).expect("it is a root of 1");
            turns.extend((1..turn.count() as u32).map(|times| BigInt::from(inverse.pow(times) % order)));
        }
        let (size, expected_steps) = match &ground {
            Ground::Group(order) => (order, cost::rho_steps(order, M::SYMMETRY * turns.len())),
            Ground::Range(range, _) => (range, cost::kangaroo_steps(range, M::SYMMETRY)),
        };
        let codes = [target, base].map(M::codes).concat();
        let words = [size, &centre].into_iter().chain(&codes).flat_map(BigUint::iter_u64_digits);
        Ok(Self {
            id: words.fold(0, |id, word| mixed(id) ^ word),
            target: target.times(&base.power(&centre, observer)?.inverted()),
            base: base.clone(),
            centre,
            turn: turn.map(|(turn, _)| turn),
            images: turns.into_iter().flat_map(|turn| [turn.clone(), -turn]).collect(),
            ground,
            expected_steps,
        })
    }

    /// The logarithm, which is checked. `None` if it is not in the range.
    pub(super) fn run(&self, setting: &Setting) -> Result<Option<BigUint>> {
        let (field, observer) = (self.base.field(), setting.observer);
        if self.target.is_identity() {
            return Ok(Some(self.centre.clone()));
        }
        let seconds = self.expected_steps * M::step_seconds(field);
        let threads = threads::count().min((seconds / SECONDS_FOR_A_THREAD) as usize).max(1);
        let points = if setting.is_kept {
            MAX_EXPECTED_POINTS
        } else {
            (threads * POINTS_FOR_A_THREAD).min(MAX_EXPECTED_POINTS)
        };
        let distance = (self.expected_steps / 512.0).sqrt().max(self.expected_steps / points as f64).max(8.0);
        let level = (distance.log2().round() as u32).min(MAX_LEVEL);
        let (meetings, earlier_steps, capacity) = {
            let mut saved = setting.saved.lock();
            let capacity = saved.room(self.id).min(points * 7 / 2);
            let table = saved.table(self.id, level);
            (std::mem::take(&mut table.meetings), table.steps, capacity)
        };
        let found = OnceLock::new();
        let try_meeting = |meeting| {
            let log = self.solve(meeting);
            log.map(|log| found.get_or_init(|| (log, meeting))).is_some()
        };
        if !meetings.into_iter().any(try_meeting) {
            let (lengths, jumps) = self.jumps(observer)?;
            let best =
                (self.expected_steps / threads as f64 * M::inversion_steps(field) / (32.0 + distance)).sqrt();
            let walks =
                (best.min(16.0 * M::inversion_steps(field)) as usize).max(1).next_multiple_of(WALKS_TOGETHER);
            let max_steps = match self.ground {
                Ground::Group(_) => f64::INFINITY,
                Ground::Range(..) => {
                    MAX_KANGAROO_LUCK * (self.expected_steps + (walks * threads) as f64 * distance)
                }
            };
            // A run that goes on with the same seed must not repeat its walks.
            let seeds = AtomicU64::new(mixed(mixed(setting.seed) ^ earlier_steps));
            threads::share(threads, || {
                let mut random = Random::seeded(seeds.fetch_add(1, Relaxed));
                let (places, starts) = self.starts(walks, &mut random, observer)?;
                let (mut herd, mut unreported) =
                    (Herd::new(&places, &lengths, self.images.len(), random.word()), 0);
                herd.set_level(level);
                M::walk([&starts, &jumps], self.turn.as_ref(), &mut herd, &mut |herd| {
                    unreported += herd.len() as u64;
                    let has_window_ended = herd.end_round();
                    if !has_window_ended && herd.sightings.is_empty() {
                        return Ok(true);
                    }
                    let (steps, meetings) =
                        self.record(herd, std::mem::take(&mut unreported), capacity, setting);
                    for (walk, meeting) in meetings {
                        if found.get().is_none() && !try_meeting(meeting) {
                            herd.kick(walk);
                        }
                    }
                    if has_window_ended && found.get().is_none() {
                        (setting.report)(steps);
                        checkpoint(observer)?;
                    }
                    Ok(found.get().is_none() && (steps as f64) < max_steps)
                })
            })
            .or_else(|error| found.get().map(|_| ()).ok_or(error))?;
        }
        Ok(found.into_inner().map(|(log, meeting)| {
            setting.saved.lock().table(self.id, level).close(meeting);
            log
        }))
    }

    /// Moves a herd's sightings to the table. Gives all the steps so far, and each meeting with its walk.
    fn record(
        &self,
        herd: &mut Herd,
        steps: u64,
        capacity: usize,
        setting: &Setting,
    ) -> (u64, Vec<(usize, [Place; 2])>) {
        let order = match &self.ground {
            Ground::Group(order) => order.to_i128(),
            Ground::Range(..) => None,
        };
        let mut saved = setting.saved.lock();
        let (table, mut meetings) = (saved.table(self.id, 0), Vec::new());
        for sighting in herd.sightings.drain(..) {
            let Place { distance, weight } = sighting.place;
            let place =
                Place { distance: order.map_or(distance, |order| distance.rem_euclid(order)), weight };
            meetings.extend(
                table.insert(sighting.name, place, capacity).map(|other| (sighting.walk, [other, place])),
            );
        }
        table.steps = table.steps.saturating_add(steps);
        herd.set_level(table.level);
        (table.steps, meetings)
    }

    /// The logarithm, if it follows from two places in one class.
    fn solve(&self, [first, second]: [Place; 2]) -> Option<BigUint> {
        let order = match &self.ground {
            Ground::Group(order) | Ground::Range(_, Some(order)) => Some(order),
            Ground::Range(_, None) => None,
        };
        self.images.iter().filter(|_| first != second).find_map(|image| {
            let (top, bottom) =
                (image * second.distance - first.distance, first.weight - image * second.weight);
            let log = match order {
                Some(order) => BigInt::from(
                    residue(&top, order) * inverse_vartime(&residue(&bottom, order), order)? % order,
                ),
                None => (!bottom.is_zero() && top.is_multiple_of(&bottom)).then(|| top / bottom)?,
            };
            (signed_power(&self.base, &log, &()).ok()? == self.target).then_some(())?;
            let log = log + BigInt::from(self.centre.clone());
            order.map_or_else(|| log.to_biguint(), |order| Some(residue(&log, order)))
        })
    }

    /// Every image of every jump, and its length. They depend on the chase alone, so that any two runs can meet. Each is
    /// a sum from two short lists, which takes few multiples.
    fn jumps(&self, observer: &dyn Observer) -> Result<(Vec<i128>, Vec<M>)> {
        let [rows, columns] = match self.expected_steps {
            ..3e4 => [8, 8],
            ..3e7 => [16, 16],
            _ => [32, 16],
        };
        let (bound, unit) = match &self.ground {
            Ground::Group(order) => (order.clone(), 1),
            Ground::Range(range, _) => {
                // A walk then strays by about a 64th of the range.
                let rounds = self.expected_steps / (2.0 * self.expected_steps).sqrt().min(2048.0);
                (range / (128 * rounds.sqrt() as u64).max(1), 2)
            }
        };
        let mut random = Random::seeded(0);
        let (sums, members) = loop {
            let mut draw =
                |count| -> Vec<_> { (0..count).map(|_| BigInt::from(random.below(&bound)) * unit).collect() };
            let lists = [draw(rows + ESCAPES / columns), draw(columns)];
            let [rows, columns] = lists.each_ref().map(|list| {
                list.iter()
                    .map(|length| signed_power(&self.base, length, observer))
                    .collect::<Result<Vec<_>>>()
            });
            let columns = columns?;
            let members: Vec<_> = rows?.iter().flat_map(|row| row.times_each(&columns)).collect();
            if !members.iter().any(M::is_identity) {
                let sums: Vec<_> =
                    lists[0].iter().flat_map(|row| lists[1].iter().map(move |column| row + column)).collect();
                break (sums, members);
            }
        };
        let length = |length: BigInt| match &self.ground {
            Ground::Group(order) => {
                let half = BigInt::from(order >> 1);
                narrow(&(BigInt::from(residue(&(length + &half), order)) - half))
            }
            Ground::Range(..) => narrow(&length),
        };
        let turns = || self.images.iter().step_by(2);
        let lengths = sums
            .iter()
            .flat_map(|sum| turns().map(move |turn| length(sum * turn)))
            .flat_map(|length| [length, -length]);
        Ok((lengths.collect(), M::images(&members, self.turn.as_ref())))
    }

    /// Where the walks start. Each kind lies along a line of its own, whose members share their inversions.
    fn starts(
        &self,
        walks: usize,
        random: &mut Random,
        observer: &dyn Observer,
    ) -> Result<(Vec<Place>, Vec<M>)> {
        loop {
            // Each line's count, and its first place and its stride.
            let mut draw = |bound: &BigUint| narrow(&random.below(bound).into());
            let lines = match &self.ground {
                Ground::Group(order) => {
                    vec![(walks, [(draw(order), draw(&(1u32 << 31).into()) as u32), (draw(order), 1)])]
                }
                Ground::Range(range, _) => {
                    let tame = walks / (M::SYMMETRY + 1);
                    let mut spread = |count: usize, width: BigUint, weight| {
                        let stride = 2 * narrow(&(&width / (2 * count)).into());
                        let first = 2 * (draw(&stride.unsigned_abs().into()) - narrow(&width.into()) / 4);
                        (count, [(first, weight), (stride + i128::from(1 - weight), 0)])
                    };
                    vec![spread(tame, range / 16u32, 0), spread(walks - tame, range.clone(), 1)]
                }
            };
            let (mut places, mut members) = (Vec::new(), Vec::new());
            for (count, line @ [first, stride]) in lines {
                let [start, step] = line.map(|(distance, weight)| -> Result<M> {
                    Ok(signed_power(&self.base, &distance.into(), observer)?
                        .times(&self.target.power(&weight.into(), observer)?))
                });
                members.extend(start?.progression(&step?, count));
                let place = |index: u32| Place {
                    distance: first.0 + i128::from(index) * stride.0,
                    weight: first.1 + index * stride.1,
                };
                places.extend((0..count as u32).map(place));
            }
            if !members.iter().any(M::is_identity) {
                return Ok((places, members));
            }
        }
    }
}
