//! The shape of an element: a constant for the common sizes, and a value for the rest.

use super::layout::Shape;

pub(super) trait Width: Copy {
    /// If it is a constant.
    const SHAPE: Option<Shape>;
    const BLOCKS: Option<usize> = match Self::SHAPE {
        Some(shape) => Some(shape.blocks),
        None => None,
    };

    fn shape(self) -> Shape;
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
    const SHAPE: Option<Shape> = Some(Shape { tile: TILE, blocks: BLOCKS });

    #[inline(always)]
    fn shape(self) -> Shape {
        Shape { tile: TILE, blocks: BLOCKS }
    }

    #[inline(always)]
    fn with_tile(self, action: impl WithTile) {
        action.call::<TILE>();
    }
}

/// Two blocks or more.
#[derive(Clone, Copy)]
pub(super) struct Blocks(Shape);

impl Blocks {
    pub(super) fn new(shape: Shape) -> Self {
        assert!(shape.blocks > 1, "every single tile has kernels of its own");
        Self(shape)
    }
}

impl Width for Blocks {
    const SHAPE: Option<Shape> = None;

    #[inline(always)]
    fn shape(self) -> Shape {
        self.0
    }

    #[inline(always)]
    fn with_tile(self, action: impl WithTile) {
        match self.0.tile {
            6 => action.call::<6>(),
            7 => action.call::<7>(),
            8 => action.call::<8>(),
            9 => action.call::<9>(),
            10 => action.call::<10>(),
            tile => unreachable!("no shape of several blocks has a tile of {tile}"),
        }
    }
}
