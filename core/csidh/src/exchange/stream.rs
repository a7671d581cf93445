//! A CTIDH key as highctidh draws it from a random stream, for people who derive their keys from seeds.
//!
//! The method is that of the CTIDH paper (ePrint 2021/633). A batch of w exponents with the bound S takes w + S
//! random words. In their sorted order, the gaps before each of the first w are the sizes. Signs follow, and a
//! draw is thrown away so often that a zero, which has one sign only, is not favoured.

use zeroize::Zeroizing;

use super::space::KeySpace;
use isoscope_algebra::secret::{Choice, choose, equal, less, nonzero, reveal};

/// The worst batch, of `ctidh-511`, keeps one draw in 7.6, so only a stream that is not random runs out of these.
const MAX_DRAWS: usize = 10_000;

/// Fills a buffer, or says that it cannot.
pub type Stream<'a> = dyn FnMut(&mut [u8]) -> bool + 'a;

impl KeySpace {
    /// Draws a private key from a stream. `None` if the stream fails, or is not random.
    pub fn generate_from(&self, stream: &mut Stream) -> Option<Zeroizing<Vec<u8>>> {
        let mut exponents = Zeroizing::new(vec![0; self.degrees.primes.len()]);
        for batch in &self.batches {
            draw_batch(&mut exponents[batch.primes.clone()], batch.bound, stream)?;
        }
        Some(self.bytes(&exponents))
    }
}

fn draw_batch(exponents: &mut [i16], bound: u32, stream: &mut Stream) -> Option<()> {
    for _ in 0..MAX_DRAWS {
        let words = take_words(exponents.len() + bound as usize, stream)?;
        // What is thrown away says nothing about what is kept.
        if reveal(has_tie(&words)) {
            continue;
        }
        set_sizes(exponents, &words);
        let signs = take_words(exponents.len().div_ceil(32), stream)?;
        if !reveal(apply_signs(exponents, &signs, bound)) {
            return Some(());
        }
    }
    None
}

fn take_words(count: usize, stream: &mut Stream) -> Option<Zeroizing<Vec<u32>>> {
    let mut bytes = Zeroizing::new(vec![0; 4 * count]);
    stream(&mut bytes)
        .then(|| Zeroizing::new(bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect()))
}

/// Words sort as signed numbers, without their lowest bit.
fn sort_key(word: u32) -> u32 {
    (word ^ 1 << 31) >> 1
}

fn has_tie(words: &[u32]) -> Choice {
    let pairs = (0..words.len()).flat_map(|later| (0..later).map(move |earlier| [earlier, later]));
    pairs.fold(Choice::FALSE, |tie, [earlier, later]| {
        tie | equal(sort_key(words[earlier]), sort_key(words[later]))
    })
}

/// Sets the sizes from the words by counting, which needs no secret address.
fn set_sizes(sizes: &mut [i16], words: &[u32]) {
    let (markers, units) = words.split_at(sizes.len());
    sizes.fill(0);
    for &unit in units {
        let is_before = |&marker: &u32| choose(less(sort_key(marker), sort_key(unit)), 1, 0);
        let gap = markers.iter().map(is_before).fold(0, u32::wrapping_add);
        for (index, size) in (0..).zip(sizes.iter_mut()) {
            *size = size.wrapping_add(equal(gap, index).to_u8().into());
        }
    }
}

/// Gives the condition that a zero is negative. Every vector has w − S zeros, so that many are let pass.
fn apply_signs(exponents: &mut [i16], signs: &[u32], bound: u32) -> Choice {
    let certain_zeros = (exponents.len() as u32).saturating_sub(bound);
    let mut zeros: u32 = 0;
    let mut is_refused = Choice::FALSE;
    for (index, exponent) in exponents.iter_mut().enumerate() {
        let size = *exponent as u32;
        let is_negative = nonzero(signs[index / 32] >> (index % 32) & 1);
        let is_zero = !nonzero(size);
        is_refused |= is_zero & is_negative & !less(zeros, certain_zeros);
        zeros = zeros.wrapping_add(is_zero.to_u8().into());
        *exponent = choose(is_negative, size.wrapping_neg(), size) as i16;
    }
    is_refused
}
