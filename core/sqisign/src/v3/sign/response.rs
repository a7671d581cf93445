//! The response to a challenge, and its auxiliary isogeny, as quaternions.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, ToPrimitive, Zero};

use super::ideals::{Route, is_large_prime};
use super::key::PrivateKey;
use super::streams::{Seed, Stream};
use crate::matrix::Matrix;
use crate::quaternions::{
    Connecting, Gaussian, InertIdeal, LeftIdeal, Quaternion, inverse, solve_binary_form,
};
use crate::v3::ParameterSet;

/// About one element in a hundred has a prime degree.
const SEARCH_RADIUS: i64 = 64;
/// About one draw in ten is in the ball, and odd.
const DRAWS_A_CHALLENGE_BIT: u32 = 12;

pub(super) struct Response {
    /// To the curve at the end of the response and then the auxiliary isogeny.
    pub(super) route: Route,
    /// q, which is odd. The auxiliary isogeny has the degree 2^e − q.
    pub(super) degree: BigInt,
    /// The commitment's isogeny, the response and the auxiliary isogeny, over q, are this and then the route's isogeny.
    pub(super) action: Matrix,
}

impl Response {
    pub(super) fn new(
        key: &PrivateKey,
        commitment: &InertIdeal,
        challenge: &BigInt,
        seed: &Seed,
    ) -> Option<Self> {
        let (set, stream) = (key.set, &mut Stream::new(seed, b"res"));
        let constants = set.signing();
        let challenged = challenged_ideal(key, challenge)?;
        // Any equivalent ideal whose norm is prime to the others gives the same signature.
        let degree_of = challenged.degree_form();
        let mut candidates =
            (0..SEARCH_RADIUS).flat_map(|a| (-a..=a).flat_map(move |b| [[a, b, 1, 0], [-a - 1, b, 1, 0]]));
        let by =
            challenged.element(candidates.find(|&coefficients| is_large_prime(&degree_of(coefficients)))?);
        let equivalent = challenged.equivalent(&by)?;

        let (element, degree) =
            short_element(set, &Connecting::new(&constants.algebra, &equivalent, commitment)?, stream)?;
        let auxiliary_degree = (BigInt::one() << set.chain_length) - &degree;
        let generator = &auxiliary_generator(set, &auxiliary_degree, stream)? * &by.conjugate();
        let route =
            Route::new(set, &equivalent.ideal(&constants.algebra).meet(&generator, &auxiliary_degree)?)?;
        let action =
            route.correction.after(&constants.action(&element)).over(&(&equivalent.norm * &degree))?;
        Some(Self { route, degree, action })
    }
}

/// The ideal of the private isogeny and then the challenge, with a reduced basis.
fn challenged_ideal(key: &PrivateKey, challenge: &BigInt) -> Option<LeftIdeal> {
    let constants = key.set.signing();
    let kernel = key.matrix.apply(&[BigInt::one(), challenge.clone()]);
    // P₀ generates the torsion over Z[i].
    let turned = constants.action(&Quaternion::unit(&constants.algebra, 1)).apply(&[1.into(), 0.into()]);
    let over_gaussians = Matrix::new([[1.into(), 0.into()], turned], key.set.challenge_bits).inverse()?;
    let image = |element: &Quaternion| {
        let [re, im] = over_gaussians.apply(&constants.action(element).apply(&kernel));
        [Gaussian::new(re, im), Gaussian::zero()]
    };
    let ideal =
        key.ideal.ideal(&constants.algebra).restrict(&(BigInt::one() << key.set.challenge_bits), image)?;
    ideal.without_even_split_part().reduced()
}

/// Uniform among those of an odd degree below 2^(e − 1).
fn short_element(
    set: &ParameterSet,
    lattice: &Connecting,
    stream: &mut Stream,
) -> Option<(Quaternion, BigInt)> {
    let most = (BigInt::one() << (set.chain_length - 1)) - 1;
    let [a, b, c, d] = lattice.radii(&most).map(|radius| radius.to_i64().filter(|radius| radius >> 60 == 0));
    let radii = [a?, b?, c?, d?];
    let mut draw = |radius: i64| radius.checked_ilog2().map_or(0, |log| stream.within(radius, log + 3));
    (0..DRAWS_A_CHALLENGE_BIT * set.challenge_bits)
        .map(|_| lattice.element(radii.map(&mut draw)))
        .find(|(_, degree)| degree.is_odd() && *degree <= most)
}

/// An element that, together with `norm`, generates a random ideal of that odd norm.
fn auxiliary_generator(set: &ParameterSet, norm: &BigInt, stream: &mut Stream) -> Option<Quaternion> {
    let constants = set.signing();
    let whole = |parts: [BigInt; 4]| Quaternion::halving(&constants.algebra, parts.map(|part| part << 1));
    let p = constants.algebra.p();
    let target = norm * &constants.auxiliary_cofactor;
    let room = (&target / p).to_u64()?;
    let low_bits = u64::from(target.bit(1)) * 2 + 1;
    let of_norm = (0..room).find_map(|_| {
        let z = stream.positive((room - 1).isqrt());
        let t = stream.positive((room - z * z).isqrt());
        // Only a prime that is 1 modulo 4 serves, and p is 3.
        let sum = Some(z * z + t * t).filter(|sum| (low_bits + sum) % 4 == 1)?;
        let [x, y] = solve_binary_form(1, &(&target - p * sum))?;
        let (x, y) = if x < y { (x, y) } else { (y, x) };
        whole([x, y, z.into(), t.into()])
    })?;
    let mut drawn =
        std::iter::repeat_with(|| whole([(); 4].map(|()| stream.below(norm, norm.bits() + 1) + 1))).flatten();
    Some(&of_norm * &drawn.find(|element| inverse(&element.norm(), norm).is_some())?)
}
