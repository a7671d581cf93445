//! Up to eight values for each input, as one element. A formula on bundles is written once, and fills the lanes
//! both for a batch and for an input alone.
//!
//! With an input in each lane, every value has a register, and rearranging a bundle moves only handles.
//! With one input, lane l of the registers taken in order holds value l mod the width.
//!
//! A bundle of width 1, 2 or 4 repeats itself to meet a wider one, so constants need no copies.

use arrayvec::ArrayVec;

use super::lanes::Route;
use super::{Elem, FiniteField, MAX_LANES, Mask, Reduced, Ring, Spread};

pub const MOST_VALUES: usize = 8;

/// A loose bundle's registers are loose, whatever their type says.
pub struct Bundle<F: Ring> {
    registers: ArrayVec<Elem<F>, MOST_VALUES>,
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
    fn in_one_register(register: Elem<F>, width: usize) -> Self {
        let mut registers = ArrayVec::new();
        registers.push(register);
        Self { registers, width }
    }

    /// Past the last, they repeat.
    #[inline]
    fn register(&self, index: usize) -> &Elem<F> {
        let count = self.registers.len();
        debug_assert!(index < count || self.width.is_power_of_two());
        &self.registers[if index < count { index } else { index & (count - 1) }]
    }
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
            return Bundle::in_one_register(Reduced::exact(register(0)), width);
        }
        let mut bundle = Bundle { registers: ArrayVec::new(), width };
        for index in 0..(width + self.sharing - 1) >> self.sharing.trailing_zeros() {
            bundle.registers.push(Reduced::exact(register(index)));
        }
        bundle
    }

    #[inline(always)]
    fn zip(&self, a: &Bundle<F>, b: &Bundle<F>, each: impl Fn(&Elem<F>, &Elem<F>) -> F::Loose) -> Bundle<F> {
        self.build(a.width.max(b.width), |index| each(a.register(index), b.register(index)))
    }

    /// `each` must treat the lanes alike and apart.
    pub fn map(&self, a: &Elem<Self>, each: impl Fn(&Elem<F>) -> Elem<F>) -> Elem<Self> {
        Reduced::exact(self.build(a.width, |index| each(&a.registers[index]).into_loose()))
    }

    /// Of width 1. For an input alone, the value must be the same in all lanes.
    pub fn single(&self, value: Elem<F>) -> Elem<Self> {
        Reduced::exact(Bundle::in_one_register(value, 1))
    }

    pub fn of(&self, values: impl IntoIterator<Item = Elem<F>>) -> Elem<Self> {
        let singles: Vec<_> = values.into_iter().map(|value| self.single(value)).collect();
        self.join(&singles.iter().collect::<Vec<_>>())
    }

    /// One of a bundle's values, in all of its input's lanes.
    pub fn value(&self, a: &Elem<Self>, index: usize) -> Elem<F> {
        self.pick(a, &[index]).registers[0].clone()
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
        let mut repeated = [0; MOST_VALUES + MAX_LANES];
        for (slot, &place) in repeated[..MOST_VALUES].iter_mut().zip(places.iter().cycle()) {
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
            let period = if source.width.is_power_of_two() { source.width } else { MOST_VALUES };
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
        let sources: ArrayVec<&Bundle<F>, MOST_VALUES> = sources.iter().map(|source| &***source).collect();
        Reduced::exact(self.gather_loose(&sources, places))
    }

    pub fn pick_loose(&self, source: &Bundle<F>, places: &[usize]) -> Bundle<F> {
        self.gather_loose(&[source], places)
    }

    pub fn pick(&self, source: &Elem<Self>, places: &[usize]) -> Elem<Self> {
        Reduced::exact(self.pick_loose(source, places))
    }

    /// End to end.
    pub fn join(&self, sources: &[&Elem<Self>]) -> Elem<Self> {
        let width = sources.iter().map(|source| source.width).sum();
        self.gather(sources, &[0, 1, 2, 3, 4, 5, 6, 7][..width])
    }

    /// [`Spread::hadamard_4`] of each four values.
    pub fn hadamard_4(&self, a: &Elem<Self>) -> Bundle<F> {
        debug_assert!(a.width.is_multiple_of(4));
        if self.sharing > 1 {
            return self.build(a.width, |index| self.base.hadamard_across(&a.registers[index]));
        }
        let mut bundle = Bundle { registers: ArrayVec::new(), width: a.width };
        for four in a.registers.as_chunks().0 {
            bundle.registers.extend(self.base.hadamard_4(four.each_ref()).map(Reduced::exact));
        }
        bundle
    }

    /// The inputs that have a zero among their values.
    pub fn has_zero(&self, a: &Elem<Self>) -> Mask {
        let lanes =
            a.registers.iter().fold(Mask::NONE, |lanes, register| lanes | self.base.is_zero(register));
        if self.sharing > 1 && !lanes.is_empty() { self.all_lanes() } else { lanes }
    }

    /// With a mask for each value.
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
    /// For one inversion (Montgomery's trick). A zero spoils other values of its own input, and no other input.
    pub fn invert(&self, a: &Elem<Self>) -> Elem<Self> {
        let f = self.base;
        let mut inverses = a.clone().into_loose();
        let mut product = f.one();
        for register in &mut inverses.registers {
            let next = f.mul(&product, register);
            *register = std::mem::replace(&mut product, next);
        }
        let mut inverse = f.invert(&product);
        for (before, value) in inverses.registers.iter_mut().zip(&a.registers).rev() {
            *before = f.mul(before, &inverse);
            inverse = f.mul(&inverse, value);
        }
        Reduced::exact(inverses)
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
        Reduced::exact(self.zip(a, b, |a, b| self.base.mul(a, b).into_loose()))
    }

    fn square(&self, a: &Bundle<F>) -> Elem<Self> {
        Reduced::exact(self.build(a.width, |index| self.base.square(&a.registers[index]).into_loose()))
    }

    /// The inputs whose values are all zero.
    fn is_zero(&self, a: &Elem<Self>) -> Mask {
        let all = self.all_lanes();
        let lanes = a.registers.iter().fold(all, |lanes, register| lanes & self.base.is_zero(register));
        if self.sharing > 1 && lanes != all { Mask::NONE } else { lanes }
    }

    fn select_loose(&self, mask: Mask, chosen: &Bundle<F>, other: &Bundle<F>) -> Bundle<F> {
        self.select_each_loose(&[mask; MOST_VALUES][..chosen.width.max(other.width)], chosen, other)
    }
}
