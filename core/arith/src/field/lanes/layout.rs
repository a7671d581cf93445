//! How a modulus is cut into limbs, and the constants of its Montgomery arithmetic (Montgomery,
//! doi:10.1090/S0025-5718-1985-0777282-X).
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

use crate::isa::Multiplier;

/// An element is `blocks` blocks of `tile` limbs, and `blocks` is a power of two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Shape {
    pub(super) tile: usize,
    pub(super) blocks: usize,
}

impl Shape {
    /// The tiles that hold an element alone. They fit 256, 326, 384 and 513 bits, which take two
    /// tiles from 326 bits on with `Whole32`.
    pub(super) const fn single_tiles(multiplier: Multiplier) -> &'static [usize] {
        match multiplier {
            Multiplier::Split52 => &[6, 7, 8, 10],
            Multiplier::Whole32 => &[10],
            Multiplier::Whole64 => &[5, 6, 7, 9],
        }
    }

    /// The smallest shape with room for `p`.
    fn fitting(p: &BigUint, multiplier: Multiplier) -> Self {
        let single = Self::single_tiles(multiplier).iter().map(|&tile| Self { tile, blocks: 1 });
        let larger = (1..).flat_map(|level| (6..=10).map(move |tile| Self { tile, blocks: 1 << level }));
        let mut shapes = single.chain(larger);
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
pub(in crate::field) struct Layout {
    pub(super) multiplier: Multiplier,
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
    pub(super) const MAX_TERMS: usize = 16;

    pub(in crate::field) fn new(p: &BigUint, multiplier: Multiplier) -> Self {
        assert!(p.bit(0) && p.bits() > 1, "Montgomery arithmetic needs an odd modulus above 1");
        let shape = Shape::fitting(p, multiplier);
        let n = shape.limbs();
        let radix = multiplier.radix(n);
        assert!(n + 2 <= multiplier.capacity(radix), "the limits keep a modulus within the widest shape");
        let limbs = |value: &BigUint| split(value, radix).take(n).collect::<Vec<_>>();
        let r = BigUint::one() << (n * radix as usize);
        assert!(r > p * (8 * shape.bound().pow(2)), "R > 8B²p");

        let negated_inverse = negated_inverse(p.iter_u64_digits().next().unwrap_or(1)) & ((1 << radix) - 1);
        let limb_fold = ((p * negated_inverse + 1u32) >> radix) % p;
        let block_folds = (1..=shape.blocks.ilog2())
            .flat_map(|level| limbs(&limb_fold.modpow(&BigUint::from(n >> level), p)))
            .collect();
        Self {
            multiplier,
            shape,
            radix,
            // The reduction adds n products and a carry to a column.
            terms: ((multiplier.capacity(radix) - n - 2) / n).clamp(1, Self::MAX_TERMS),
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
        let p = &self.multiples[..limbs.len()];
        let radix = self.radix;
        for _ in 1..self.shape.bound() {
            let is_below = limbs
                .iter()
                .zip(p)
                .fold(0, |borrow, (limb, p)| limb.wrapping_sub(p.wrapping_add(borrow)) >> 63);
            let taken = black_box(is_below.wrapping_sub(1));
            let mut borrow = 0;
            for (limb, p) in limbs.iter_mut().zip(p) {
                let difference = limb.wrapping_sub((p & taken).wrapping_add(borrow));
                (*limb, borrow) = (difference & ((1 << radix) - 1), difference >> 63);
            }
        }
        let limb = |index: usize| limbs.get(index).copied().unwrap_or(0);
        let byte = |position: usize| {
            let index = 8 * position / radix as usize;
            let shift = (8 * position) as u32 % radix;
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
pub fn negated_inverse(odd: u64) -> u64 {
    (0..5).fold(odd, |x, _| x.wrapping_mul(2u64.wrapping_sub(odd.wrapping_mul(x)))).wrapping_neg()
}

/// The digits of `value` in base 2^radix, followed by zeros without end.
pub(super) fn split(value: &BigUint, radix: u32) -> impl Iterator<Item = u64> {
    digits(value.iter_u64_digits(), radix)
}

/// [`split`], for an integer's 64-bit words.
pub(super) fn digits(mut words: impl Iterator<Item = u64>, radix: u32) -> impl Iterator<Item = u64> {
    let mut buffer = 0u128;
    let mut held = 0;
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

/// The 64-bit words of the integer with these digits in base 2^radix, followed by zeros without end.
pub(super) fn words(mut digits: impl Iterator<Item = u64>, radix: u32) -> impl Iterator<Item = u64> {
    let mut buffer = 0u128;
    let mut held = 0;
    std::iter::repeat_with(move || {
        while held < 64 {
            buffer |= u128::from(digits.next().unwrap_or(0)) << held;
            held += radix;
        }
        let word = buffer as u64;
        (buffer, held) = (buffer >> 64, held - 64);
        word
    })
}

/// The inverse of [`split`].
pub(in crate::field) fn join(digits: impl Iterator<Item = u64>, radix: u32) -> BigUint {
    let mut words = Vec::new();
    let mut buffer = 0u128;
    let mut held = 0;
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

#[test]
fn a_narrow_prime_has_narrow_elements() {
    let limbs = |multiplier| {
        [256, 326, 384, 512]
            .map(|bits| Shape::fitting(&((BigUint::one() << bits) - 1u32), multiplier).limbs())
    };
    assert_eq!(limbs(Multiplier::Split52), [6, 7, 8, 10]);
    assert_eq!(limbs(Multiplier::Whole32), [10, 12, 14, 18]);
    assert_eq!(limbs(Multiplier::Whole64), [5, 6, 7, 9]);
}
