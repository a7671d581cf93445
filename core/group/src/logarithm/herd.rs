//! One thread's walks: which jump each takes, and how far each has come.
//!
//! A walk moves between classes of members that a cheap map takes to each other, such as ±P. It adds the image of its
//! class's jump that fits its own member, so its place is always distance·base + weight·target. Such walks fall into short
//! cycles, and leave them at the lowest key (Bernstein, Lange and Schwabe, ePrint 2011/003).

use isoscope_algebra::field::walkers::{KEY_BITS, mixed};

use super::distinguished::{LEVEL_BITS, MAX_LEVEL, Place};

/// The jumps after those of the classes, which lead out of a cycle.
pub(super) const ESCAPES: usize = 16;
/// A cycle of up to half this length is seen.
const WINDOW: u64 = 16;
/// A walk is in a longer cycle if it has no distinguished point for this many times the mean distance.
const PATIENCE: u64 = 24;
/// As a walk's lowest key, it makes the next jump a random one.
const KICKED: u64 = 0;

/// What a walk sees of its member.
#[derive(Clone, Copy)]
pub(super) struct Class {
    pub(super) key: u64,
    /// A second key, which tells distinguished points apart.
    pub(super) check: u64,
    /// Which of the class's members it is.
    pub(super) image: usize,
}

struct Walk {
    distance: i128,
    /// The lowest key in this window, plus 1.
    lowest: u64,
    weight: u32,
    /// The window of its last distinguished point.
    last_seen: u32,
}

pub(super) struct Sighting {
    pub(super) walk: usize,
    pub(super) name: u64,
    pub(super) place: Place,
}

pub(crate) struct Herd<'a> {
    walks: Vec<Walk>,
    /// The length of each image of each jump.
    lengths: &'a [i128],
    class_bits: u32,
    images: usize,
    /// A key is distinguished if the bits after its class are at most this.
    threshold: u64,
    level: u32,
    rounds: u64,
    noise: u64,
    pub(super) sightings: Vec<Sighting>,
}

impl<'a> Herd<'a> {
    pub(super) fn new(starts: &[Place], lengths: &'a [i128], images: usize, noise: u64) -> Self {
        let walk = |start: &Place| Walk {
            distance: start.distance,
            lowest: u64::MAX,
            weight: start.weight,
            last_seen: 0,
        };
        Self {
            walks: starts.iter().map(walk).collect(),
            lengths,
            class_bits: (lengths.len() / images - ESCAPES).ilog2(),
            images,
            threshold: 0,
            level: MAX_LEVEL,
            rounds: 0,
            noise,
            sightings: Vec::new(),
        }
    }

    pub(super) fn len(&self) -> usize {
        self.walks.len()
    }

    pub(super) fn set_level(&mut self, level: u32) {
        (self.level, self.threshold) = (level, u64::MAX >> level);
    }

    /// Picks each walk's jump by its member's class. Its distance is then that after the jump.
    #[inline(always)]
    pub(super) fn steer(&mut self, class_of: impl Fn(usize) -> Class, jumps: &mut [u16]) {
        let Self { lengths, class_bits, images, threshold, .. } = *self;
        let mut walks = std::mem::take(&mut self.walks);
        for (index, (walk, entry)) in walks.iter_mut().zip(jumps).enumerate() {
            let class = class_of(index);
            let (key, mut jump) =
                ((class.key >> (64 - KEY_BITS)) + 1, (class.key >> (64 - class_bits)) as usize);
            if key == walk.lowest || walk.lowest == KICKED || class.key << class_bits <= threshold {
                jump = self.steer_rarely((index, walk), [class.key, class.check], jump);
            } else {
                walk.lowest = walk.lowest.min(key);
            }
            *entry = (jump * images + class.image) as u16;
            // It wraps only if it is past 2^26 times the largest order, and a meeting is checked.
            walk.distance = walk.distance.wrapping_add(lengths[usize::from(*entry)]);
        }
        self.walks = walks;
    }

    #[cold]
    fn steer_rarely(
        &mut self,
        (index, walk): (usize, &mut Walk),
        [whole_key, check]: [u64; 2],
        jump: usize,
    ) -> usize {
        let key = (whole_key >> (64 - KEY_BITS)) + 1;
        if walk.lowest == KICKED {
            (walk.lowest, self.noise) = (u64::MAX, self.noise.wrapping_add(1));
            return (mixed(self.noise) >> (64 - self.class_bits)) as usize;
        } else if key == walk.lowest {
            walk.lowest = u64::MAX;
            return (1 << self.class_bits) + jump % ESCAPES;
        }
        let zeros = (whole_key << self.class_bits).leading_zeros().min(MAX_LEVEL);
        let name =
            mixed(mixed(key) ^ check >> (64 - KEY_BITS)) >> LEVEL_BITS << LEVEL_BITS | u64::from(zeros);
        (walk.lowest, walk.last_seen) = (walk.lowest.min(key), (self.rounds / WINDOW) as u32);
        self.sightings.push(Sighting {
            walk: index,
            name,
            place: Place { distance: walk.distance, weight: walk.weight },
        });
        jump
    }

    /// Takes back jumps that were not made.
    pub(super) fn retreat(&mut self, jumps: &[u16]) {
        for (walk, &entry) in self.walks.iter_mut().zip(jumps) {
            (walk.distance, walk.lowest) =
                (walk.distance.wrapping_sub(self.lengths[usize::from(entry)]), u64::MAX);
        }
    }

    /// Sends a walk off a path that leads to nothing new.
    pub(super) fn kick(&mut self, index: usize) {
        self.walks[index].lowest = KICKED;
    }

    /// Tells whether a window has ended.
    pub(super) fn end_round(&mut self) -> bool {
        self.rounds += 1;
        if !self.rounds.is_multiple_of(WINDOW) {
            return false;
        }
        let (window, patience) = ((self.rounds / WINDOW) as u32, (PATIENCE << self.level) / WINDOW + 1);
        for walk in self.walks.iter_mut().filter(|walk| walk.lowest != KICKED) {
            walk.lowest = u64::MAX;
            if u64::from(window.wrapping_sub(walk.last_seen)) > patience {
                (walk.lowest, walk.last_seen) = (KICKED, window);
            }
        }
        true
    }
}
