//! The Montgomery ladder, one curve and point a lane, for a public scalar.

use std::mem::swap;

use num_bigint::BigUint;

use super::chain::Multiples;
use super::line::XLine;
use crate::error::Result;
use crate::field::{Elem, Field, Mask};
use crate::observer::{Observer, checkpoint};

/// [k](x : z), or [k](x : 1) without `z`: Algorithm 1 of Banegas, Gilchrist and Smith.
pub(crate) fn ladder_vartime<L: XLine>(
    line: &L,
    x: &Elem<L::Field>,
    z: Option<&Elem<L::Field>>,
    k: &BigUint,
    observer: &dyn Observer,
) -> Result<L::Point> {
    watched_ladder_vartime(line, x, z, k, observer, |_, _| {})
}

/// `watch` sees each bit's index, and both registers after its step.
pub(super) fn watched_ladder_vartime<L: XLine>(
    line: &L,
    x: &Elem<L::Field>,
    z: Option<&Elem<L::Field>>,
    k: &BigUint,
    observer: &dyn Observer,
    mut watch: impl FnMut(u64, [&L::Point; 2]),
) -> Result<L::Point> {
    let start = line.point(x.clone(), z.cloned().unwrap_or_else(|| line.field().one()));
    let mut storage = [line.infinity(), start.clone(), start];
    let [low, high, mut spare] = storage.each_mut();
    let mut registers = [low, high];
    for index in (0..k.bits()).rev() {
        checkpoint(observer)?;
        let doubled = usize::from(k.bit(index));
        line.add_into(spare, [registers[1 - doubled], registers[doubled]], x, z);
        swap(&mut spare, &mut registers[1 - doubled]);
        line.double_into(spare, registers[doubled]);
        swap(&mut spare, &mut registers[doubled]);
        watch(index, [registers[0], registers[1]]);
    }
    Ok(registers[0].clone())
}

/// [k]P, right for every P that is not (0 : 0) already.
pub(crate) fn multiply_vartime<L: XLine>(
    line: &L,
    point: &L::Point,
    k: &BigUint,
    observer: &dyn Observer,
) -> Result<L::Point> {
    let twos = k.trailing_zeros().expect("the scalar is positive");
    let (f, odd) = (line.field(), k >> twos);
    let mut multiple = point.clone();
    if odd.bits() > 1 {
        let (x, z) = L::coordinates(point);
        multiple = ladder_vartime(line, x, Some(z), &odd, observer)?;
        let classes = line.classify(&multiple);
        let failed = Mask::first(L::Field::LANES) - classes.finite - classes.infinite;
        if !failed.is_empty() {
            // The ladder fails only for a point of order 1 or 2, which an odd scalar fixes.
            let (ladder_x, ladder_z) = L::coordinates(&multiple);
            multiple = line.point(f.select(failed, x, ladder_x), f.select(failed, z, ladder_z));
        }
    }
    if twos == 0 {
        return Ok(multiple);
    }
    let mut multiples = Multiples::new(line, multiple);
    multiples.double(twos, observer)?;
    Ok(multiples.current().clone())
}
