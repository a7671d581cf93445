//! The rounds of a herd's walks, on a curve and in a field, and the classes that they see.

use std::hint::select_unpredictable;

use isoscope_algebra::error::Result;
use isoscope_algebra::field::walkers::{Course, with_walkers};
use isoscope_algebra::field::{Ring, Value};
use isoscope_algebra::random::Random;

use super::herd::{Class, Herd};
use crate::{Element, Field, Point};

/// Hears of each round, and tells whether to go on.
pub(super) type AfterRound<'a> = &'a mut dyn FnMut(&mut Herd) -> Result<bool>;

/// An automorphism of a short equation other than ±1.
#[derive(Clone)]
pub(crate) enum Turn {
    /// (x, y) ↦ (βx, y), at j = 0.
    Third(Element),
    /// (x, y) ↦ (−x, iy), at j = 1728.
    Quarter(Element),
}

impl Turn {
    /// How many of its powers differ in more than their sign.
    pub(super) fn count(&self) -> usize {
        if matches!(self, Self::Third(_)) { 3 } else { 2 }
    }

    pub(super) fn apply(&self, point: &Point) -> Point {
        let f = point.curve().field().f();
        point.curve().known_point(point.inner.as_ref().map(|[x, y]| match self {
            Self::Third(beta) => [f.mul(beta.value(), x), y.clone()],
            Self::Quarter(i) => [f.neg(x), f.mul(i.value(), y)],
        }))
    }
}

/// The cost of a round's inversion, in steps.
pub(super) fn inversion_steps(field: &Field) -> f64 {
    if field.degree() == 1 { 16.0 * field.settings().backend.lanes() as f64 } else { 8.0 }
}

fn is_negative(key: u64) -> bool {
    key.cast_signed() < 0
}

/// A key that a value shares with its negative.
fn folded(key: u64) -> u64 {
    key.cast_signed().unsigned_abs() << 1
}

/// `probes` are the coordinate and the factor of each key that `classify` takes.
#[inline(always)]
fn walk<const KEYS: usize>(
    (field, course): (&Field, &Course),
    probes: [(usize, usize); KEYS],
    classify: impl Fn([u64; KEYS]) -> Class,
    herd: &mut Herd,
    after_round: AfterRound,
) -> Result<()> {
    let (mut keys, mut jumps) = (probes.map(|_| vec![0; herd.len()]), vec![0; herd.len()]);
    with_walkers(field.settings().backend, field.f(), course, |walkers| {
        loop {
            for ((coordinate, factor), keys) in probes.into_iter().zip(&mut keys) {
                walkers.keys(coordinate, factor, keys);
            }
            let keys = keys.each_ref().map(|keys| &keys[..jumps.len()]);
            herd.steer(|walk| classify(keys.map(|keys| keys[walk])), &mut jumps);
            if let Err(stuck) = walkers.step(&jumps) {
                herd.retreat(&jumps);
                stuck.into_iter().for_each(|walk| herd.kick(walk));
            }
            if !after_round(herd)? {
                return Ok(());
            }
        }
    })
}

/// Walks among the finite points of a short equation. The members of a class are numbered 2t + s, where t turns and the
/// sign s take them to its first one.
pub(super) fn walk_points(
    points: [&[Point]; 2],
    turn: Option<&Turn>,
    herd: &mut Herd,
    after_round: AfterRound,
) -> Result<()> {
    let field = points[0][0].curve().field();
    let coordinate = |point: &Point, index: usize| {
        point.inner.as_ref().expect("no start or jump is the zero")[index].clone()
    };
    let [starts, jumps] = points
        .map(|points| [0, 1].map(|index| points.iter().map(|point| coordinate(point, index)).collect()));
    let mut factors = vec![field.f().one()];
    if let Some(Turn::Third(root) | Turn::Quarter(root)) = turn {
        factors.extend([root.value().clone(), field.f().square(root.value())]);
    }
    let ground = (field, &Course { starts: &starts, jumps: &jumps, factors: &factors });
    match turn {
        None => {
            let classify =
                |[x, y]: [u64; 2]| Class { key: x, check: folded(y), image: is_negative(y).into() };
            walk(ground, [(0, 0), (1, 0)], classify, herd, after_round)
        }
        Some(Turn::Quarter(_)) => {
            let classify = |[x, y, turned]: [u64; 3]| {
                let y = select_unpredictable(is_negative(x), turned, y);
                Class {
                    key: folded(x),
                    check: folded(y),
                    image: 2 * usize::from(is_negative(x)) + usize::from(is_negative(y)),
                }
            };
            walk(ground, [(0, 0), (1, 0), (1, 1)], classify, herd, after_round)
        }
        Some(Turn::Third(_)) => {
            let classify = |[x, once, twice, y]: [u64; 4]| {
                let least = (x & !3).min(once & !3 | 1).min(twice & !3 | 2);
                Class {
                    key: folded(y),
                    check: least,
                    image: 2 * (least & 3) as usize + usize::from(is_negative(y)),
                }
            };
            walk(ground, [(0, 0), (0, 1), (0, 2), (1, 0)], classify, herd, after_round)
        }
    }
}

/// A class has one unit. Its key's first bit chooses between a jump and its inverse, so that kangaroos do not drift.
pub(super) fn walk_units(units: [&[Element]; 2], herd: &mut Herd, after_round: AfterRound) -> Result<()> {
    let field = units[0][0].field();
    let [starts, jumps] = units.map(|units| [units.iter().map(|unit| unit.value().clone()).collect()]);
    // Random factors spread the keys of a subgroup that has a pattern, such as the powers of 2 modulo 2ⁿ − 1.
    let mut random = Random::seeded(0);
    let factors: [Value; 2] = [(); 2].map(|()| field.draw(&mut random).value().clone());
    let classify = |[key, check]: [u64; 2]| Class { key: key << 1, check, image: is_negative(key).into() };
    walk(
        (field, &Course { starts: &starts, jumps: &jumps, factors: &factors }),
        [(0, 0), (0, 1)],
        classify,
        herd,
        after_round,
    )
}
