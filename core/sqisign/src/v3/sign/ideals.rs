//! The ideals of a key and of a commitment, and the means to follow one.

use isoscope_algebra::field::{FiniteField, Ring};
use isoscope_algebra::integer::primes::is_prime;
use num_bigint::BigInt;
use num_integer::Integer;

use super::constants::Constants;
use super::streams::{Seed, Stream};
use crate::matrix::Matrix;
use crate::quaternions::{Gaussian, InertIdeal, LeftIdeal, has_small_factor};
use crate::v3::ParameterSet;

/// The team's code draws a small coefficient as a sum of two words of 32 bits.
const COEFFICIENT_WIDTH: u32 = 33;

impl Constants {
    /// A random ideal of norm D, with a reduced basis.
    fn random_ideal(&self, seed: &Seed, stream: &mut Stream) -> Option<LeftIdeal> {
        let f = self.walk.general();
        let norm = BigInt::from(f.p().clone());
        let (x, square) = std::iter::repeat_with(|| stream.below(&norm, norm.bits() + 2))
            .map(|x| (f.signed(&-(&x * &x * 4u32 + self.algebra.p())), x))
            .find_map(|(square, x)| f.is_square_vartime(&square).has(0).then_some((x, square)))?;

        // With D − 1 = 2^s·t, the root is a^((t + 1)/2)·z^k for the least k, as Tonelli and Shanks find it. Here z is the
        // t-th power of a random non-square, so it is −1 if D ≡ 3 (mod 4).
        let twos = (f.p() - 1u32).trailing_zeros()?;
        let mut root = f.pow_vartime(&square, &((f.p() >> (twos + 1)) + 1u32));
        if twos > 1 {
            let (mut spare, count) = (Stream::new(seed, b"def"), &norm - 1);
            let mut drawn = std::iter::repeat_with(|| f.signed(&(spare.below(&count, norm.bits() + 2) + 1)));
            let unity =
                f.pow_vartime(&drawn.find(|value| !f.is_square_vartime(value).has(0))?, &(f.p() >> twos));
            let mut roots =
                std::iter::successors(Some(root), |root| Some(f.mul(root, &unity))).take(1 << twos);
            root = roots.find(|root| f.square(root) == square)?;
        }
        let root = BigInt::from(f.encode(&root));
        let odd = if root.is_odd() { root } else { root + &norm };
        let odd = if stream.word_below(2, 2) == 1 { 2 * &norm - odd } else { odd };
        InertIdeal { norm, offset: Gaussian::new(x, odd >> 1) }.ideal(&self.algebra).reduced()
    }

    /// The private ideal of a seed. It has a prime norm, a little above √p.
    pub(super) fn private_ideal(&self, seed: &Seed) -> Option<InertIdeal> {
        let stream = &mut Stream::new(seed, b"key");
        let ideal = self.random_ideal(seed, stream)?;
        let degree = ideal.degree_form();
        let mut drawn = (0..(self.search_radius + 1).pow(4)).filter_map(|_| {
            let coefficients = [(); 4].map(|()| stream.within(self.search_radius, COEFFICIENT_WIDTH));
            let content = coefficients.iter().fold(0, |content, coefficient| coefficient.gcd(&content));
            (content > 0).then(|| coefficients.map(|coefficient| coefficient / content))
        });
        ideal.equivalent(&ideal.element(drawn.find(|&coefficients| is_large_prime(&degree(coefficients)))?))
    }

    /// The team's code draws an ideal of odd norm in the class, but the signature depends on the class alone.
    pub(super) fn commitment_ideal(&self, seed: &Seed) -> Option<InertIdeal> {
        let ideal = self.random_ideal(seed, &mut Stream::new(seed, b"com"))?;
        let degree = ideal.degree_form();
        let candidates = [[1, 0, 0, 0], [0, 0, 1, 0], [1, 0, 1, 0], [0, 1, 1, 0]];
        ideal.equivalent(
            &ideal.element(candidates.into_iter().find(|&coefficients| degree(coefficients).is_odd())?),
        )
    }
}

pub(super) fn is_large_prime(number: &BigInt) -> bool {
    number.is_odd() && !has_small_factor(number) && is_prime(number.magnitude())
}

/// How one chain from E₀ × E₀ reaches the curve of an ideal of odd norm, by Kani's lemma.
pub(super) struct Route {
    /// The kernel is below the pairs (`kernel`·T, T).
    pub(super) kernel: Matrix,
    /// The chain takes (T, 0) to its image under an isogeny of this odd degree.
    pub(super) degree: BigInt,
    /// The ideal's own isogeny is this matrix, followed by the chain's isogeny of odd degree.
    pub(super) correction: Matrix,
}

impl Route {
    pub(super) fn new(set: &ParameterSet, ideal: &LeftIdeal) -> Option<Self> {
        let constants = set.signing();
        let [first, second] = ideal.reduced()?.two_degrees(set.ideal_chain_length())?;
        let degree = ideal.degree(&first);
        let around = (&first * &second.conjugate()).over(&ideal.norm);
        let kernel = constants.action(&around).over(&degree)?;
        Some(Self { kernel, correction: constants.action(&first).over(&degree)?, degree })
    }
}
