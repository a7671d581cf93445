//! The distinguished points that random walks have reached, and their bytes.

use std::collections::HashMap;
use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use isoscope_algebra::error::{At, Error, ErrorCode, Result};

use crate::integers::invalid;

const MAGIC: &[u8] = b"isoscope distinguished points\n";
const VERSION: u32 = 1;
/// The most distinguished points that are kept. They fill a hash table of 69 MB.
pub(super) const MAX_POINTS: usize = 7 << 18;
/// The memory of a search on one thread that saves nothing.
pub const MAX_LOG_BYTES: usize = 16 << 20;
/// The bits at the bottom of a point's name that count the zeros which distinguish it.
pub(super) const LEVEL_BITS: u32 = 6;
/// The most zeros that may distinguish a point. A key has no more bits to spare.
pub(super) const MAX_LEVEL: u32 = 32;
/// Nearly every meeting gives the logarithm, so a merge keeps few.
const MAX_MEETINGS: usize = 256;

/// The point distance·base + weight·target.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(Rust, packed(4))]
pub(super) struct Place {
    pub(super) distance: i128,
    pub(super) weight: u32,
}

/// The points of one chase.
#[derive(Clone)]
pub(super) struct Table {
    /// Tells the chases of one logarithm apart.
    id: u64,
    /// How many zeros distinguish a point. It rises when the table is full.
    pub(super) level: u32,
    pub(super) steps: u64,
    places: HashMap<u64, Place>,
    /// Pairs of places with one name, which a merge has found or which have given the logarithm.
    pub(super) meetings: Vec<[Place; 2]>,
}

impl Table {
    /// Gives the place that has this name already, if there is one.
    pub(super) fn insert(&mut self, name: u64, place: Place, capacity: usize) -> Option<Place> {
        if let Some(&other) = self.places.get(&name) {
            return Some(other);
        }
        while self.places.len() >= capacity && self.level < MAX_LEVEL {
            self.raise(self.level + 1);
        }
        if level_of(name) >= self.level && self.places.len() < capacity {
            self.places.insert(name, place);
        }
        None
    }

    /// The points with more zeros are distinguished too, so walks that have met still show it.
    fn raise(&mut self, level: u32) {
        if level > self.level {
            self.level = level;
            // Removal in place would leave marks that make the table grow.
            let kept: Vec<_> = self.places.drain().filter(|(name, _)| level_of(*name) >= level).collect();
            self.places.extend(kept);
        }
    }

    /// Keeps the meeting that gave the logarithm, and nothing else.
    pub(super) fn close(&mut self, meeting: [Place; 2]) {
        (self.places, self.meetings) = (HashMap::new(), vec![meeting]);
    }

    fn absorb(&mut self, name: u64, place: Place) {
        let other = self.insert(name, place, MAX_POINTS).filter(|other| *other != place);
        self.meet(other.map(|other| [other, place]));
    }

    fn meet(&mut self, meeting: Option<[Place; 2]>) {
        let is_new =
            |meeting: &[Place; 2]| self.meetings.len() < MAX_MEETINGS && !self.meetings.contains(meeting);
        self.meetings.extend(meeting.filter(is_new));
    }
}

fn level_of(name: u64) -> u32 {
    (name % (1 << LEVEL_BITS)) as u32
}

#[derive(Default)]
pub(super) struct Saved {
    /// The curve or the field, the base and the target, as text. It is empty until a search has begun.
    problem: String,
    tables: Vec<Table>,
}

impl Saved {
    pub(super) fn table(&mut self, id: u64, level: u32) -> &mut Table {
        let index = self.tables.iter().position(|table| table.id == id).unwrap_or_else(|| {
            self.tables.push(Table { id, level, steps: 0, places: HashMap::new(), meetings: Vec::new() });
            self.tables.len() - 1
        });
        &mut self.tables[index]
    }

    pub(super) fn steps(&self, id: u64) -> u64 {
        self.tables.iter().find(|table| table.id == id).map_or(0, |table| table.steps)
    }

    /// The points that one table may hold beside the others.
    pub(super) fn room(&self, id: u64) -> usize {
        let others: usize =
            self.tables.iter().filter(|table| table.id != id).map(|table| table.places.len()).sum();
        MAX_POINTS.saturating_sub(others).max(MAX_POINTS / 8)
    }

    pub(super) fn adopt(&mut self, problem: &str) -> Result<()> {
        if self.problem.is_empty() {
            self.problem = problem.into();
        }
        if self.problem != problem && !problem.is_empty() {
            let detail =
                "the saved points belong to another logarithm: the curve, the base or the point differs";
            return Err(invalid(detail).at("/saved"));
        }
        Ok(())
    }
}

/// The distinguished points that the random walks of one logarithm have reached. A search adds to them while it runs,
/// and clones share them.
///
/// The set holds 1.8 million points at most. A wrong point in it costs time, and never gives a wrong logarithm.
#[derive(Clone, Default)]
pub struct DistinguishedPoints(Arc<Mutex<Saved>>);

impl DistinguishedPoints {
    pub(super) fn lock(&self) -> MutexGuard<'_, Saved> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The number of distinguished points that are held.
    pub fn count(&self) -> usize {
        self.lock().tables.iter().map(|table| table.places.len()).sum()
    }

    /// The number of steps that random walks took to find the points.
    pub fn steps(&self) -> u64 {
        self.lock().tables.iter().fold(0, |sum, table| sum.saturating_add(table.steps))
    }

    /// The saved work as the bytes of a file, from which any back end can resume.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(28 * self.count() + 4096);
        let saved = self.lock();
        let put_place = |bytes: &mut Vec<u8>, Place { distance, weight }| {
            bytes.extend(distance.to_le_bytes());
            bytes.extend(weight.to_le_bytes());
        };
        bytes.extend(MAGIC);
        bytes.extend(
            [VERSION, saved.problem.len() as u32, saved.tables.len() as u32]
                .map(u32::to_le_bytes)
                .as_flattened(),
        );
        bytes.extend(saved.problem.as_bytes());
        for table in &saved.tables {
            bytes.extend([table.id, table.steps].map(u64::to_le_bytes).as_flattened());
            let counts = [table.level, table.meetings.len() as u32, table.places.len() as u32];
            bytes.extend(counts.map(u32::to_le_bytes).as_flattened());
            table.meetings.iter().flatten().for_each(|&place| put_place(&mut bytes, place));
            for (name, &place) in &table.places {
                bytes.extend(name.to_le_bytes());
                put_place(&mut bytes, place);
            }
        }
        bytes
    }

    /// Adds the points that [`Self::to_bytes`] wrote for the same logarithm. It fails for any other bytes, and then
    /// adds nothing. Points that are already held do not count again, nor do their steps.
    pub fn merge(&self, bytes: &[u8]) -> Result<()> {
        let refuse = |detail: &str| invalid(detail).at("/saved");
        let mut reader = Reader(
            bytes.strip_prefix(MAGIC).ok_or_else(|| refuse("this is not a file of distinguished points"))?,
        );
        let damaged = || refuse("the file of distinguished points is cut short or damaged");
        match reader.take().map(u32::from_le_bytes).ok_or_else(damaged)? {
            VERSION => {}
            version => {
                let detail = format!(
                    "the file of distinguished points has format version {version}, which needs a newer \
                     Isoscope"
                );
                return Err(Error::new(ErrorCode::InvalidRequest, detail).at("/saved"));
            }
        }
        let (problem, tables) = reader.contents().filter(|_| reader.0.is_empty()).ok_or_else(damaged)?;
        let mut saved = self.lock();
        saved.adopt(problem)?;
        for Stored { id, steps, level, meetings, mut points } in tables {
            let table = saved.table(id, level);
            table.raise(level);
            meetings.into_iter().for_each(|meeting| table.meet(Some(meeting)));
            let (mut all, mut repeated) = (0u64, 0u64);
            while let Some((name, place)) = points.take().map(u64::from_le_bytes).zip(points.place()) {
                all += u64::from(level_of(name) >= table.level);
                repeated += u64::from(table.places.get(&name) == Some(&place));
                table.absorb(name, place);
            }
            let new_share = if all == 0 { 1.0 } else { 1.0 - repeated as f64 / all as f64 };
            table.steps = table.steps.saturating_add((steps as f64 * new_share) as u64);
        }
        Ok(())
    }
}

impl fmt::Debug for DistinguishedPoints {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "<{} distinguished points from {} steps>", self.count(), self.steps())
    }
}

/// A table as a file has it.
struct Stored<'a> {
    id: u64,
    steps: u64,
    level: u32,
    meetings: Vec<[Place; 2]>,
    points: Reader<'a>,
}

struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn take<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.0.split_off(..N)?.try_into().ok()
    }

    fn count(&mut self, most: usize) -> Option<usize> {
        usize::try_from(u32::from_le_bytes(self.take()?)).ok().filter(|&count| count <= most)
    }

    fn place(&mut self) -> Option<Place> {
        Some(Place { distance: i128::from_le_bytes(self.take()?), weight: u32::from_le_bytes(self.take()?) })
    }

    fn contents(&mut self) -> Option<(&'a str, Vec<Stored<'a>>)> {
        let (length, tables) = (self.count(1 << 20)?, self.count(1 << 12)?);
        let problem = str::from_utf8(self.0.split_off(..length)?).ok()?;
        Some((problem, (0..tables).map(|_| self.table()).collect::<Option<_>>()?))
    }

    fn table(&mut self) -> Option<Stored<'a>> {
        let (id, steps) = (u64::from_le_bytes(self.take()?), u64::from_le_bytes(self.take()?));
        let (level, meetings, points) =
            (self.count(MAX_LEVEL as usize)?, self.count(MAX_MEETINGS)?, self.count(MAX_POINTS)?);
        let meetings = (0..meetings).map(|_| Some([self.place()?, self.place()?])).collect::<Option<_>>()?;
        Some(Stored {
            id,
            steps,
            level: level as u32,
            meetings,
            points: Reader(self.0.split_off(..28 * points)?),
        })
    }
}
