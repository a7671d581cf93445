//! Where an element's limbs live: in an array for the common sizes, on the heap for the rest.

use super::layout::Shape;

pub(super) trait Width: Copy {
    type Limbs<L: Copy>: Clone;
    const ONE_BLOCK: bool;

    fn shape(self) -> Shape;
    fn filled<L: Copy>(self, limb: L) -> Self::Limbs<L>;
    fn slice<L: Copy>(limbs: &Self::Limbs<L>) -> &[L];
    fn slice_mut<L: Copy>(limbs: &mut Self::Limbs<L>) -> &mut [L];
    /// Calls `action` with the tile as a constant.
    fn with_tile(self, action: impl WithTile);
}

/// A closure that is generic over the tile.
pub(super) trait WithTile {
    fn call<const TILE: usize>(self);
}

#[derive(Clone, Copy)]
pub(super) struct Fixed<const TILE: usize, const BLOCKS: usize>;

impl<const TILE: usize, const BLOCKS: usize> Width for Fixed<TILE, BLOCKS> {
    type Limbs<L: Copy> = [[L; TILE]; BLOCKS];
    const ONE_BLOCK: bool = BLOCKS == 1;

    #[inline(always)]
    fn shape(self) -> Shape {
        Shape { tile: TILE, blocks: BLOCKS }
    }

    #[inline(always)]
    fn filled<L: Copy>(self, limb: L) -> Self::Limbs<L> {
        [[limb; TILE]; BLOCKS]
    }

    #[inline(always)]
    fn slice<L: Copy>(limbs: &Self::Limbs<L>) -> &[L] {
        limbs.as_flattened()
    }

    #[inline(always)]
    fn slice_mut<L: Copy>(limbs: &mut Self::Limbs<L>) -> &mut [L] {
        limbs.as_flattened_mut()
    }

    #[inline(always)]
    fn with_tile(self, action: impl WithTile) {
        action.call::<TILE>();
    }
}

/// Two blocks or more.
#[derive(Clone, Copy)]
pub(super) struct Heap(pub(super) Shape);

impl Width for Heap {
    type Limbs<L: Copy> = Box<[L]>;
    const ONE_BLOCK: bool = false;

    #[inline(always)]
    fn shape(self) -> Shape {
        self.0
    }

    #[inline(always)]
    fn filled<L: Copy>(self, limb: L) -> Box<[L]> {
        vec![limb; self.0.limbs()].into()
    }

    #[inline(always)]
    fn slice<L: Copy>(limbs: &Box<[L]>) -> &[L] {
        limbs
    }

    #[inline(always)]
    fn slice_mut<L: Copy>(limbs: &mut Box<[L]>) -> &mut [L] {
        limbs
    }

    #[inline(always)]
    fn with_tile(self, action: impl WithTile) {
        match self.0.tile {
            6 => action.call::<6>(),
            7 => action.call::<7>(),
            8 => action.call::<8>(),
            9 => action.call::<9>(),
            10 => action.call::<10>(),
            tile => unreachable!("no shape has a tile of {tile}"),
        }
    }
}
