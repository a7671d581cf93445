//! How a modulus is cut into limbs, and the constants of its Montgomery arithmetic.
//!
//! With β = 2^radix, n limbs and R = βⁿ, the value a is held as some integer ≡ aR (mod p) whose
//! limbs are all below β. Nothing is reduced fully until it is read. With B = `Shape::bound`:
//!
//! - a reduced element is below Bp;
//! - a loose one is a signed sum of at most four reduced ones, lifted into [0, 4Bp];
//! - reducing T gives less than T/R + (B − 2)p (see `kernel::reduce`).
//!
//! So R > 8B²p makes the product of two loose elements reduced: 16B²p²/R < 2p.

use std::hint::black_box;

use num_bigint::BigUint;
use num_traits::One;
use zeroize::Zeroizing;

/// The ways in which a back end multiplies two limbs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Multiplier {
    /// 52 × 52 bits, with the low and the high half added to separate 64-bit sums.
    Split52,
    /// 32 × 32 bits, added to a 64-bit sum.
    Whole32,
    /// 64 × 64 bits, added to a 128-bit sum.
    Whole64,
}

impl Multiplier {
    /// The tile that holds a 513-bit modulus in one block (two for `Whole32`).
    pub(super) const fn usual_tile(self) -> usize {
        match self {
            Self::Split52 => 10,
            Self::Whole32 | Self::Whole64 => 9,
        }
    }

    /// The widest limbs for which n products and a carry fit in one sum.
    #[inline(always)]
    pub(super) const fn radix(self, limbs: usize) -> u32 {
        match self {
            Self::Split52 => 52,
            Self::Whole32 if limbs <= 62 => 29,
            Self::Whole32 if limbs <= 254 => 28,
            Self::Whole32 => 27,
            Self::Whole64 => 60,
        }
    }

    /// How many limb products a sum can hold.
    #[inline(always)]
    pub(super) const fn capacity(self, radix: u32) -> usize {
        match self {
            // A product reaches a column as two halves below 2^52.
            Self::Split52 => 1 << 11,
            Self::Whole32 => 1 << (64 - 2 * radix),
            Self::Whole64 => 1 << (128 - 2 * radix),
        }
    }

    /// Unused bits in a factor. Each level of Karatsuba takes one.
    #[inline(always)]
    pub(super) const fn spare_bits(self, radix: u32) -> u32 {
        match self {
            Self::Split52 => 0,
            Self::Whole32 => 32 - radix,
            Self::Whole64 => 64 - radix,
        }
    }
}

/// An element is `blocks` blocks of `tile` limbs, and `blocks` is a power of two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Shape {
    pub(super) tile: usize,
    pub(super) blocks: usize,
}

impl Shape {
    /// The smallest shape with room for `p`, and no smaller than one usual tile.
    fn fitting(p: &BigUint, multiplier: Multiplier) -> Self {
        let single = Self { tile: multiplier.usual_tile(), blocks: 1 };
        let larger = (1..).flat_map(|level| (6..=10).map(move |tile| Self { tile, blocks: 1 << level }));
        let mut shapes = std::iter::once(single).chain(larger);
        let fits = |shape: &Self| {
            let r_bits = shape.limbs() as u64 * u64::from(multiplier.radix(shape.limbs()));
            (p * (8 * shape.bound() * shape.bound())).bits() <= r_bits
        };
        shapes.find(fits).expect("the shapes grow without end")
    }

    #[inline(always)]
    pub(super) const fn limbs(self) -> usize {
        self.tile * self.blocks
    }

    /// B of the module's comment.
    #[inline(always)]
    pub(super) const fn bound(self) -> usize {
        4 + self.blocks.ilog2() as usize
    }
}

/// Every constant is n limbs, least significant first.
#[derive(Debug)]
pub(super) struct Layout {
    pub(super) shape: Shape,
    pub(super) radix: u32,
    /// How many products of reduced elements may share a reduction.
    pub(super) terms: usize,
    /// p, 2p, ..., Bp.
    pub(super) multiples: Vec<u64>,
    /// −1/p mod β.
    pub(super) negated_inverse: u64,
    /// 1/β mod p.
    pub(super) limb_fold: Vec<u64>,
    /// 1/β^h mod p for h = n/2, n/4, ..., tile.
    pub(super) block_folds: Vec<u64>,
    /// R mod p.
    pub(super) one: Vec<u64>,
    /// R² mod p.
    pub(super) r_squared: Vec<u64>,
    /// R − Bp.
    pub(super) minus_bound: Vec<u64>,
}

impl Layout {
    /// So many are no larger than one product of loose elements.
    pub(super) const MOST_TERMS: usize = 16;

    pub(super) fn new(p: &BigUint, multiplier: Multiplier) -> Self {
        assert!(p.bit(0) && p.bits() > 1, "Montgomery arithmetic needs an odd modulus above 1");
        let shape = Shape::fitting(p, multiplier);
        let (n, radix) = (shape.limbs(), multiplier.radix(shape.limbs()));
        assert!(n + 2 <= multiplier.capacity(radix), "the limits keep a modulus within the widest shape");
        let limbs = |value: &BigUint| split(value, radix).take(n).collect::<Vec<_>>();
        let r = BigUint::one() << (n * radix as usize);

        let negated_inverse = negated_inverse(p.iter_u64_digits().next().unwrap_or(1)) & ((1 << radix) - 1);
        let limb_fold = ((p * negated_inverse + 1u32) >> radix) % p;
        let block_folds = (1..=shape.blocks.ilog2())
            .flat_map(|level| limbs(&limb_fold.modpow(&BigUint::from(n >> level), p)))
            .collect();
        Self {
            shape,
            radix,
            // The reduction adds n products and a carry to a column.
            terms: ((multiplier.capacity(radix) - n - 2) / n).clamp(1, Self::MOST_TERMS),
            multiples: (1..=shape.bound()).flat_map(|k| limbs(&(p * k))).collect(),
            negated_inverse,
            limb_fold: limbs(&limb_fold),
            block_folds,
            one: limbs(&(&r % p)),
            r_squared: limbs(&(&r * &r % p)),
            minus_bound: limbs(&(&r - p * shape.bound())),
        }
    }

    /// The remainder by p of limbs below Bp, as little-endian bytes, in constant time.
    pub(super) fn canonical_bytes(&self, limbs: &mut [u64], length: usize) -> Zeroizing<Vec<u8>> {
        let (p, radix) = (&self.multiples[..limbs.len()], self.radix);
        for _ in 1..self.shape.bound() {
            let is_below = limbs
                .iter()
                .zip(p)
                .fold(0, |borrow, (limb, p)| limb.wrapping_sub(p.wrapping_add(borrow)) >> 63);
            let (taken, mut borrow) = (black_box(is_below.wrapping_sub(1)), 0);
            for (limb, p) in limbs.iter_mut().zip(p) {
                let difference = limb.wrapping_sub((p & taken).wrapping_add(borrow));
                (*limb, borrow) = (difference & ((1 << radix) - 1), difference >> 63);
            }
        }
        let limb = |index: usize| limbs.get(index).copied().unwrap_or(0);
        let byte = |position: usize| {
            let (index, shift) = (8 * position / radix as usize, (8 * position) as u32 % radix);
            (limb(index) >> shift | limb(index + 1) << (radix - shift)) as u8
        };
        Zeroizing::new((0..length).map(byte).collect())
    }

    /// A limb of Bp + R, with R spread out so that every limb is at least β − 1.
    pub(super) fn subtraction_bias(&self, index: usize) -> u64 {
        let bound = &self.multiples[self.multiples.len() - self.shape.limbs()..];
        bound[index] + ((1 << self.radix) - 1) + u64::from(index == 0)
    }
}

/// −1/odd mod 2^64. Newton's step doubles the correct bits, and odd² ≡ 1 (mod 8) gives three.
pub(super) fn negated_inverse(odd: u64) -> u64 {
    (0..5).fold(odd, |x, _| x.wrapping_mul(2u64.wrapping_sub(odd.wrapping_mul(x)))).wrapping_neg()
}

/// The digits of `value` in base 2^radix, followed by zeros without end.
pub(super) fn split(value: &BigUint, radix: u32) -> impl Iterator<Item = u64> {
    let mut words = value.iter_u64_digits();
    let (mut buffer, mut held) = (0u128, 0);
    std::iter::repeat_with(move || {
        if held < radix {
            buffer |= u128::from(words.next().unwrap_or(0)) << held;
            held += 64;
        }
        let digit = buffer as u64 & ((1 << radix) - 1);
        (buffer, held) = (buffer >> radix, held - radix);
        digit
    })
}

/// The inverse of [`split`].
pub(super) fn join(digits: impl Iterator<Item = u64>, radix: u32) -> BigUint {
    let mut words = Vec::new();
    let (mut buffer, mut held) = (0u128, 0);
    for digit in digits {
        buffer |= u128::from(digit) << held;
        held += radix;
        while held >= 32 {
            words.push(buffer as u32);
            (buffer, held) = (buffer >> 32, held - 32);
        }
    }
    words.push(buffer as u32);
    BigUint::new(words)
}
