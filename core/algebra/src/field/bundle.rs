//! Up to eight values for each input, as one element. A formula on bundles is written once, and fills the lanes
//! both for a batch and for an input alone.
//!
//! With an input in each lane, every value has a register, and rearranging a bundle moves only handles.
//! With one input, lane l of the registers taken in order holds value l mod the width.
//!
//! A bundle of width 1, 2 or 4 repeats itself to meet a wider one, so constants need no copies.

use std::convert::Infallible;

use arrayvec::ArrayVec;

use super::lanes::Route;
use super::{Elem, FiniteField, MAX_LANES, Mask, Reduced, Ring, Spread, invert_all};

pub const MAX_VALUES: usize = 8;

pub struct Bundle<F: Ring> {
    registers: ArrayVec<F::Loose, MAX_VALUES>,
    width: usize,
}

impl<F: Ring> Clone for Bundle<F> {
    fn clone(&self) -> Self {
        Self { registers: self.registers.clone(), width: self.width }
    }
}

impl<F: Ring> Bundle<F> {
    pub fn width(&self) -> usize {
        self.width
    }

    #[inline(always)]
    fn in_one_register(register: F::Loose, width: usize) -> Self {
        let mut registers = ArrayVec::new();
        registers.push(register);
        Self { registers, width }
    }

    /// The register at this index. Past the last, the registers repeat.
    #[inline]
    fn register(&self, index: usize) -> &F::Loose {
        let count = self.registers.len();
        debug_assert!(index < count || self.width.is_power_of_two());
        &self.registers[if index < count { index } else { index & (count - 1) }]
    }
}

#[inline(always)]
fn register<F: Ring>(a: &Reduced<Bundle<F>>, index: usize) -> &Elem<F> {
    a.part(|bundle| bundle.register(index))
}

fn registers<F: Ring>(a: &Reduced<Bundle<F>>) -> impl Iterator<Item = &Elem<F>> {
    (0..a.registers.len()).map(|index| register(a, index))
}

/// The ring of bundles. Its masks are of inputs: an input alone has all lanes or none.
pub struct Bundles<'a, F> {
    pub base: &'a F,
    /// How many values share a register.
    sharing: usize,
}

impl<'a, F: Spread> Bundles<'a, F> {
    pub fn new(base: &'a F) -> Self {
        Self { base, sharing: base.lanes_per_input() }
    }

    /// How many values cost no more than one.
    pub fn values_at_once(&self) -> usize {
        self.sharing
    }

    #[inline(always)]
    fn build(&self, width: usize, mut register: impl FnMut(usize) -> F::Loose) -> Bundle<F> {
        // A bundle that a loop fills is then copied, and that stalls until all the arithmetic before it is done.
        if width <= self.sharing {
            return Bundle::in_one_register(register(0), width);
        }
        let mut bundle = Bundle { registers: ArrayVec::new(), width };
        for index in 0..(width + self.sharing - 1) >> self.sharing.trailing_zeros() {
            bundle.registers.push(register(index));
        }
        bundle
    }

    #[inline(always)]
    fn zip(
        &self,
        a: &Elem<Self>,
        b: &Elem<Self>,
        each: impl Fn(&Elem<F>, &Elem<F>) -> F::Loose,
    ) -> Bundle<F> {
        self.build(a.width.max(b.width), |index| each(register(a, index), register(b, index)))
    }

    /// Whether each of two bundles fits in half a register.
    #[inline(always)]
    fn have_room(&self, [first, second]: [usize; 2]) -> bool {
        2 * first.max(second) <= self.sharing && first != 3 && second != 3
    }

    /// A narrow bundle repeats itself, so each already has its values in both halves.
    #[inline(always)]
    fn side_by_side(&self, low: &Bundle<F>, high: &Bundle<F>) -> F::Loose {
        self.base.side_by_side(&low.registers[0], &high.registers[0])
    }

    #[inline(always)]
    fn halves(&self, register: &F::Loose, [first, second]: [usize; 2]) -> [Elem<Self>; 2] {
        let [low, high] = self.base.halves(register);
        [
            Reduced::exact(Bundle::in_one_register(low, first)),
            Reduced::exact(Bundle::in_one_register(high, second)),
        ]
    }

    /// `each` must treat the lanes alike and apart.
    pub fn map(&self, a: &Elem<Self>, each: impl Fn(&Elem<F>) -> Elem<F>) -> Elem<Self> {
        Reduced::exact(self.build(a.width, |index| each(register(a, index)).into_loose()))
    }

    /// A bundle of width 1. For an input alone, the value must be the same in all lanes.
    pub fn single(&self, value: Elem<F>) -> Elem<Self> {
        Reduced::exact(Bundle::in_one_register(value.into_loose(), 1))
    }

    pub fn of(&self, values: impl IntoIterator<Item = Elem<F>>) -> Elem<Self> {
        let singles: Vec<_> = values.into_iter().map(|value| self.single(value)).collect();
        self.join(&singles.iter().collect::<Vec<_>>())
    }

    /// One of a bundle's values, in all of its input's lanes.
    pub fn value(&self, a: &Elem<Self>, index: usize) -> Elem<F> {
        register(&self.pick(a, &[index]), 0).clone()
    }

    /// The values at these places in the sources, laid end to end.
    pub fn gather_loose(&self, sources: &[&Bundle<F>], places: &[usize]) -> Bundle<F> {
        debug_assert!(places.iter().all(|&place| place < sources.iter().map(|source| source.width).sum()));
        if self.sharing == 1 {
            let locate = |mut place: usize| {
                for source in sources {
                    if place < source.width {
                        return F::Loose::clone(&source.registers[place]);
                    }
                    place -= source.width;
                }
                panic!("the place is past the sources");
            };
            return self.build(places.len(), |index| locate(places[index]));
        }
        let mut repeated = [0; MAX_VALUES + MAX_LANES];
        for (slot, &place) in repeated[..MAX_VALUES].iter_mut().zip(places.iter().cycle()) {
            *slot = place as u8;
        }
        self.build(places.len(), |index| {
            self.assemble(sources, repeated[index * self.sharing..].first_chunk().expect("there is a margin"))
        })
    }

    /// A register whose lanes hold the values at these places.
    fn assemble(&self, sources: &[&Bundle<F>], places: &[u8; MAX_LANES]) -> F::Loose {
        let mut assembled = None;
        let mut start = 0;
        for source in sources {
            // A narrow bundle already has each value in several lanes.
            let period = if source.width.is_power_of_two() { source.width } else { MAX_VALUES };
            for (index, register) in source.registers.iter().enumerate() {
                let count = self.sharing.min(source.width - index * self.sharing);
                let origin = |lane: usize| usize::from(places[lane]).wrapping_sub(start);
                let lanes = Mask::from_fn(MAX_LANES, |lane| origin(lane) < count) & self.all_lanes();
                if !lanes.is_empty() {
                    let in_place = Mask::from_fn(MAX_LANES, |lane| origin(lane) == lane & (period - 1));
                    let routed = match (lanes - in_place).is_empty() {
                        true => F::Loose::clone(register),
                        false => {
                            self.base.shuffle(register, Route::new(|lane| origin(lane) & (self.sharing - 1)))
                        }
                    };
                    assembled = Some(match assembled {
                        Some(others) => self.base.select_loose(lanes, &routed, &others),
                        None => routed,
                    });
                }
                start += count;
            }
        }
        assembled.expect("the places are in the sources")
    }

    pub fn gather(&self, sources: &[&Elem<Self>], places: &[usize]) -> Elem<Self> {
        let sources: ArrayVec<&Bundle<F>, MAX_VALUES> = sources.iter().map(|source| &***source).collect();
        Reduced::exact(self.gather_loose(&sources, places))
    }

    #[inline(always)]
    pub fn pick_loose(&self, source: &Bundle<F>, places: &[usize]) -> Bundle<F> {
        // The places are mostly constants, and then so is the route.
        if self.sharing > 1 && source.width.max(places.len()) <= self.sharing {
            let route = Route::new(|lane| places[lane % places.len()]);
            return Bundle::in_one_register(self.base.shuffle(&source.registers[0], route), places.len());
        }
        self.gather_loose(&[source], places)
    }

    #[inline(always)]
    pub fn pick(&self, source: &Elem<Self>, places: &[usize]) -> Elem<Self> {
        Reduced::exact(self.pick_loose(source, places))
    }

    /// Joins bundles end to end.
    pub fn join(&self, sources: &[&Elem<Self>]) -> Elem<Self> {
        let width = sources.iter().map(|source| source.width).sum();
        self.gather(sources, &[0, 1, 2, 3, 4, 5, 6, 7][..width])
    }

    /// [`Spread::hadamard_4`] of each four values.
    pub fn hadamard_4(&self, a: &Elem<Self>) -> Bundle<F> {
        debug_assert!(a.width.is_multiple_of(4));
        if self.sharing > 1 {
            return self.build(a.width, |index| self.base.hadamard_across(register(a, index)));
        }
        let mut bundle = Bundle { registers: ArrayVec::new(), width: a.width };
        for start in (0..a.width).step_by(4) {
            bundle
                .registers
                .extend(self.base.hadamard_4([0, 1, 2, 3].map(|index| register(a, start + index))));
        }
        bundle
    }

    /// The inputs that have a zero among their values.
    pub fn has_zero(&self, a: &Elem<Self>) -> Mask {
        let lanes = registers(a).fold(Mask::NONE, |lanes, register| lanes | self.base.is_zero(register));
        if self.sharing > 1 && !lanes.is_empty() { self.all_lanes() } else { lanes }
    }

    /// For each value, the inputs where it is zero.
    pub fn zeros(&self, a: &Elem<Self>) -> [Mask; MAX_VALUES] {
        let of_registers: ArrayVec<_, MAX_VALUES> =
            registers(a).map(|register| self.base.is_zero(register)).collect();
        std::array::from_fn(|index| match (index % a.width, self.sharing) {
            (index, 1) => of_registers[index],
            (index, lanes) => Mask::from_fn(lanes, |_| of_registers[index / lanes].has(index % lanes)),
        })
    }

    /// Selects between two bundles, with a mask for each value.
    pub fn select_each_loose(&self, masks: &[Mask], chosen: &Bundle<F>, other: &Bundle<F>) -> Bundle<F> {
        let mut of_lanes = masks.iter().cycle().map(|mask| mask.has(0));
        self.build(masks.len(), |index| {
            let mask = match self.sharing {
                1 => masks[index],
                lanes => Mask::from_fn(lanes, |_| of_lanes.next() == Some(true)),
            };
            self.base.select_loose(mask, chosen.register(index), other.register(index))
        })
    }

    pub fn select_each(&self, masks: &[Mask], chosen: &Elem<Self>, other: &Elem<Self>) -> Elem<Self> {
        Reduced::exact(self.select_each_loose(masks, chosen, other))
    }
}

impl<F: Spread + FiniteField> Bundles<'_, F> {
    /// Inverts all values with one inversion (Montgomery's trick). A zero spoils other values of its own input, and no
    /// other input.
    pub fn invert(&self, a: &Elem<Self>) -> Elem<Self> {
        let f = self.base;
        let invert = |product: &Elem<F>| Ok::<_, Infallible>(f.invert(product));
        let Ok(inverses) =
            invert_all(&registers(a).cloned().collect::<Vec<_>>(), f.one(), |a, b| f.mul(a, b), invert);
        let mut bundle = a.clone().into_loose();
        bundle
            .registers
            .iter_mut()
            .zip(inverses)
            .for_each(|(register, inverse)| *register = inverse.into_loose());
        Reduced::exact(bundle)
    }
}

impl<F: Spread> Ring for Bundles<'_, F> {
    type Loose = Bundle<F>;

    fn lanes(&self) -> usize {
        self.base.lanes()
    }

    fn zero(&self) -> Elem<Self> {
        self.single(self.base.zero())
    }

    fn one(&self) -> Elem<Self> {
        self.single(self.base.one())
    }

    fn add(&self, a: &Elem<Self>, b: &Elem<Self>) -> Elem<Self> {
        Reduced::exact(self.zip(a, b, |a, b| self.base.add(a, b).into_loose()))
    }

    fn sub(&self, a: &Elem<Self>, b: &Elem<Self>) -> Elem<Self> {
        Reduced::exact(self.zip(a, b, |a, b| self.base.sub(a, b).into_loose()))
    }

    fn add_loose(&self, a: &Elem<Self>, b: &Elem<Self>) -> Bundle<F> {
        self.zip(a, b, |a, b| self.base.add_loose(a, b))
    }

    fn sub_loose(&self, a: &Elem<Self>, b: &Elem<Self>) -> Bundle<F> {
        self.zip(a, b, |a, b| self.base.sub_loose(a, b))
    }

    fn mul(&self, a: &Bundle<F>, b: &Bundle<F>) -> Elem<Self> {
        let product = |index| self.base.mul(a.register(index), b.register(index)).into_loose();
        Reduced::exact(self.build(a.width.max(b.width), product))
    }

    fn square(&self, a: &Bundle<F>) -> Elem<Self> {
        Reduced::exact(self.build(a.width, |index| self.base.square(&a.registers[index]).into_loose()))
    }

    #[inline]
    fn hadamard(&self, a: &Elem<Self>, b: &Elem<Self>) -> [Bundle<F>; 2] {
        let width = a.width.max(b.width);
        if width <= self.sharing {
            let [sum, difference] = self.base.hadamard(register(a, 0), register(b, 0));
            return [Bundle::in_one_register(sum, width), Bundle::in_one_register(difference, width)];
        }
        let mut differences = ArrayVec::new();
        let sums = self.build(width, |index| {
            let [sum, difference] = self.base.hadamard(register(a, index), register(b, index));
            differences.push(difference);
            sum
        });
        [sums, Bundle { registers: differences, width }]
    }

    #[inline]
    fn mul_both(&self, [a, b]: [&Bundle<F>; 2], [c, d]: [&Bundle<F>; 2]) -> [Elem<Self>; 2] {
        let widths = [a.width.max(b.width), c.width.max(d.width)];
        if !self.have_room(widths) {
            return [self.mul(a, b), self.mul(c, d)];
        }
        self.halves(&self.base.mul(&self.side_by_side(a, c), &self.side_by_side(b, d)), widths)
    }

    #[inline]
    fn square_both(&self, [a, b]: [&Bundle<F>; 2]) -> [Elem<Self>; 2] {
        if !self.have_room([a.width, b.width]) {
            return [self.square(a), self.square(b)];
        }
        self.halves(&self.base.square(&self.side_by_side(a, b)), [a.width, b.width])
    }

    /// The inputs whose values are all zero.
    fn is_zero(&self, a: &Elem<Self>) -> Mask {
        let all = self.all_lanes();
        let lanes = registers(a).fold(all, |lanes, register| lanes & self.base.is_zero(register));
        if self.sharing > 1 && lanes != all { Mask::NONE } else { lanes }
    }

    fn select_loose(&self, mask: Mask, chosen: &Bundle<F>, other: &Bundle<F>) -> Bundle<F> {
        self.select_each_loose(&[mask; MAX_VALUES][..chosen.width.max(other.width)], chosen, other)
    }
}
