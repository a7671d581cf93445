//! Many random walks at once, on a curve or among a field's units, with one in each lane of each register. All of their
//! values are public, and nothing here is constant-time.
//!
//! A walk picks each jump by a key of its place. Saved walks go on under any back end, so a key's first [`KEY_BITS`] bits
//! depend on the field and the value alone, but for a rare error in the last of them.

mod forms;
pub(super) mod limbs;
mod narrow;

use crate::backend::Backend;
use crate::field::words::ExtensionKernels;
use crate::field::{Elem, MAX_LANES, Modulus, Reduced, Ring};
use crate::integer::limbs::Limbs;

pub const KEY_BITS: u32 = 42;
/// So many registers go through each stage of a sum together, so that no product waits for the one before it.
const BLOCK: usize = 4;
/// The number of walks must be a multiple of this.
pub const WALKS_TOGETHER: usize = BLOCK * MAX_LANES;

/// One index or key for each lane.
pub type PerLane<T> = [T; MAX_LANES];
type Value = Reduced<Limbs>;

/// The walks' starts and their jumps, each as a list of units, or as a list of x and one of y on y² = x³ + ax + b.
pub struct Course<'a> {
    pub starts: &'a [Vec<Value>],
    pub jumps: &'a [Vec<Value>],
    /// Keys are taken of a coordinate times one of these.
    pub factors: &'a [Value],
}

pub trait Walkers {
    /// Each walk's key. The keys of a value and of its negative sum to 0. In F_p the key of x is 2⁶⁴x/p.
    fn keys(&self, coordinate: usize, factor: usize, keys: &mut [u64]);
    /// Moves each walk by the jump with its index. If a point has its jump's x, none is moved, and it gives those walks.
    fn step(&mut self, jumps: &[u16]) -> Result<(), Vec<usize>>;
}

/// Runs `job` on the quickest walkers of F_p.
pub fn with_walkers(
    backend: Backend,
    modulus: &Modulus,
    source: &ExtensionKernels,
    course: &Course,
    job: &mut dyn FnMut(&mut dyn Walkers),
) {
    if narrow::run(backend, modulus.value(), source, course, job) {
        return;
    }
    match source.word() {
        Some(f) => job(&mut Registers::new(f, course)),
        None => super::on_lanes(backend, modulus, |f| {
            job(&mut Registers::new(&forms::Wide::new(f, source), course))
        }),
    }
}

/// A form of a field that walks run on.
pub trait Keyed {
    type Ring: Ring;
    type Table;
    type Probe;

    fn ring(&self) -> &Self::Ring;
    fn table(&self, values: &[Value]) -> Self::Table;
    /// In each lane, the table's value with that lane's index. There is an index for each lane.
    fn gather(&self, table: &Self::Table, indices: &[u16]) -> Elem<Self::Ring>;
    /// For the keys of values times this factor.
    fn probe(&self, factor: &Value) -> Self::Probe;
    fn keys(&self, probe: &Self::Probe, a: &Elem<Self::Ring>) -> PerLane<u64>;
    /// `None` if a lane holds 0.
    fn invert(&self, a: &Elem<Self::Ring>) -> Option<Elem<Self::Ring>>;

    /// Runs `body` with the instructions that the form's inlined operations need.
    #[inline(always)]
    fn enter<R>(&self, body: impl FnOnce() -> R) -> R {
        body()
    }
}

type Block<K> = [Elem<<K as Keyed>::Ring>; BLOCK];

/// The walks' places, by coordinate.
pub struct Registers<'a, K: Keyed> {
    keyed: &'a K,
    places: Vec<Vec<Block<K>>>,
    jumps: Vec<K::Table>,
    probes: Vec<K::Probe>,
    /// For each register: the x of its jumps, and the product of the runs before it in its chain.
    pending: Vec<[Block<K>; 2]>,
}

impl<'a, K: Keyed> Registers<'a, K> {
    pub fn new(keyed: &'a K, course: &Course) -> Self {
        let indices: Vec<_> = (0..course.starts[0].len() as u16).collect();
        let blocks = |values: &Vec<Value>| {
            let (table, lanes) = (keyed.table(values), keyed.ring().lanes());
            let block = |indices: &[u16]| {
                std::array::from_fn(|index| keyed.gather(&table, &indices[index * lanes..][..lanes]))
            };
            indices.chunks(BLOCK * lanes).map(block).collect()
        };
        let places: Vec<Vec<Block<K>>> = course.starts.iter().map(blocks).collect();
        Self {
            keyed,
            pending: places[1..].iter().flatten().map(|block| [block.clone(), block.clone()]).collect(),
            places,
            jumps: course.jumps.iter().map(|values| keyed.table(values)).collect(),
            probes: course.factors.iter().map(|factor| keyed.probe(factor)).collect(),
        }
    }

    #[inline(always)]
    fn multiply(&mut self, jumps: &[u16]) {
        let (keyed, f) = (self.keyed, self.keyed.ring());
        for (unit, jumps) in self.places[0].as_flattened_mut().iter_mut().zip(jumps.chunks_exact(f.lanes())) {
            *unit = f.mul(unit, &keyed.gather(&self.jumps[0], jumps));
        }
    }

    /// The product of the runs of the chords in each of the block's chains.
    #[inline(always)]
    fn multiply_runs(&mut self, jumps: &[u16]) -> Block<K> {
        let (keyed, f, lanes) = (self.keyed, self.keyed.ring(), self.keyed.ring().lanes());
        let mut products: Block<K> = std::array::from_fn(|_| f.one());
        for ((xs, [jump_xs, before]), jumps) in
            self.places[0].iter().zip(&mut self.pending).zip(jumps.chunks_exact(BLOCK * lanes))
        {
            for i in 0..BLOCK {
                jump_xs[i] = keyed.gather(&self.jumps[0], &jumps[i * lanes..][..lanes]);
                let product = f.mul(&products[i], &f.sub_loose(&jump_xs[i], &xs[i]));
                before[i] = std::mem::replace(&mut products[i], product);
            }
        }
        products
    }

    /// Five products and a square for each sum, with Montgomery's trick for the slopes.
    #[inline(always)]
    fn add_jumps(&mut self, jumps: &[u16], mut inverses: Block<K>) {
        let (keyed, f, lanes) = (self.keyed, self.keyed.ring(), self.keyed.ring().lanes());
        let [all_xs, all_ys] = &mut self.places[..] else { unreachable!("a point has two coordinates") };
        for block in (0..all_xs.len()).rev() {
            let (xs, ys, [jump_xs, slopes]) =
                (&mut all_xs[block], &mut all_ys[block], &mut self.pending[block]);
            let jumps = &jumps[block * BLOCK * lanes..][..BLOCK * lanes];
            for i in 0..BLOCK {
                slopes[i] = f.mul(&inverses[i], &slopes[i]);
                inverses[i] = f.mul(&inverses[i], &f.sub_loose(&jump_xs[i], &xs[i]));
            }
            for i in 0..BLOCK {
                let jump_y = keyed.gather(&self.jumps[1], &jumps[i * lanes..][..lanes]);
                slopes[i] = f.mul(&f.sub_loose(&jump_y, &ys[i]), &slopes[i]);
            }
            for i in 0..BLOCK {
                jump_xs[i] = f.sub(&f.square(&slopes[i]), &f.add(&xs[i], &jump_xs[i]));
            }
            for i in 0..BLOCK {
                ys[i] = f.sub(&f.mul(&slopes[i], &f.sub_loose(&xs[i], &jump_xs[i])), &ys[i]);
                xs[i] = jump_xs[i].clone();
            }
        }
    }

    fn stuck(&self) -> Vec<usize> {
        let f = self.keyed.ring();
        let pairs =
            self.places[0].iter().zip(&self.pending).flat_map(|(xs, [jump_xs, _])| xs.iter().zip(jump_xs));
        let walks =
            |(register, (x, jump_x))| f.equal(x, jump_x).lanes().map(move |lane| register * f.lanes() + lane);
        pairs.enumerate().flat_map(walks).collect()
    }
}

impl<K: Keyed> Walkers for Registers<'_, K> {
    fn keys(&self, coordinate: usize, factor: usize, keys: &mut [u64]) {
        let (keyed, probe) = (self.keyed, &self.probes[factor]);
        keyed.enter(
            #[inline(always)]
            || {
                let lanes = keyed.ring().lanes();
                for (value, keys) in
                    self.places[coordinate].as_flattened().iter().zip(keys.chunks_exact_mut(lanes))
                {
                    keys.copy_from_slice(&keyed.keys(probe, value)[..lanes]);
                }
            },
        );
    }

    fn step(&mut self, jumps: &[u16]) -> Result<(), Vec<usize>> {
        let keyed = self.keyed;
        if self.places.len() == 1 {
            keyed.enter(
                #[inline(always)]
                || self.multiply(jumps),
            );
            return Ok(());
        }
        let [a, b, c, d] = &keyed.enter(
            #[inline(always)]
            || self.multiply_runs(jumps),
        );
        let mul = |a: &Elem<K::Ring>, b: &Elem<K::Ring>| product(keyed, a, b);
        let (ab, cd) = (mul(a, b), mul(c, d));
        let inverse = keyed.invert(&mul(&ab, &cd)).ok_or_else(|| self.stuck())?;
        let (over_ab, over_cd) = (mul(&inverse, &cd), mul(&inverse, &ab));
        let inverses = [mul(&over_ab, b), mul(&over_ab, a), mul(&over_cd, d), mul(&over_cd, c)];
        keyed.enter(
            #[inline(always)]
            || self.add_jumps(jumps, inverses),
        );
        Ok(())
    }
}

/// One copy of the product, for the few outside the loops.
#[inline(never)]
fn product<K: Keyed>(keyed: &K, a: &Elem<K::Ring>, b: &Elem<K::Ring>) -> Elem<K::Ring> {
    keyed.enter(
        #[inline(always)]
        || keyed.ring().mul(a, b),
    )
}
