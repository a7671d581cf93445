//! Makes the connecting tuples, after Appendix A of Onuki and Nakagawa.
//!
//! Without tuples no walk can leave E₀. They start with an isogeny of odd smooth degree. We start with
//! one of prime degree, which one chain from E₀ × E₀ gives (QFESTA, of the same authors).

use num_bigint::BigInt;
use num_traits::One;

use super::curves::{Basis, Curve, Line, Point};
use super::matrix::Matrix;
use super::parameters::Parameters;
use super::position::Position;
use super::quaternions::{Lattice, PrimeIdeal, Quaternion, below, cornacchia, represent, square_root};
use super::theta;
use super::tuples::{STORED, Stored, Tuple};
use crate::random::Random;

/// With E₀ that makes five, which the paper found enough for 10,000 runs.
const COUNT: usize = 4;

/// The text of `data/tuples.json`, always the same.
fn generate() -> String {
    let rows = [level::<1>(), level::<4>(), level::<6>(), level::<8>()].into_iter().flatten();
    let rows: Vec<_> = rows.map(|row| serde_json::to_string(&row).expect("a row is JSON")).collect();
    format!("[\n{}\n]\n", rows.join(",\n"))
}

fn level<const N: usize>() -> Vec<Stored> {
    let (base, random) = (&[Tuple::<N>::base().expect("E₀ has a basis")], &mut Random::seeded(N as u64));
    // p is inert in Q(√−d) if d is a square modulo p.
    let square_free = (2..).filter(|d: &u32| (2..*d).all(|factor| !d.is_multiple_of(factor * factor)));
    let inert = square_free.filter_map(|d| Some((d, square_root(&d.into(), Parameters::of(N).p())?)));
    let tuple =
        |(d, root)| (0..1 << 20).find_map(|_| attempt(d, &root, base, random)).expect("an attempt succeeds");
    inert.take(COUNT).map(tuple).collect()
}

fn attempt<const N: usize>(d: u32, root: &BigInt, base: &[Tuple<N>], random: &mut Random) -> Option<Stored> {
    let (parameters, p) = (Parameters::of(N), Parameters::of(N).p());
    // (ai + bj + ck)/2, with a and b odd, has the square −norm²·d.
    let norm = (below(random, p) + p) | BigInt::one();
    let a = &norm * root * 2u32 % p;
    let [b, c] = cornacchia(1, &((&norm * &norm * (4 * d) - &a * &a) / p))?;
    let sigma =
        Quaternion::halving(p, [0.into(), a, b, c]).filter(|sigma| Lattice::norm_of(sigma, &norm) == norm)?;

    // An equivalent ideal of half the size makes the lattices that meet it quicker to reduce.
    let ideal = Lattice::order(p).meet(&sigma, &norm).reduced();
    let short = ideal.prime_part(random)?;
    let sigma = (&(&short.generator * &sigma) * &short.generator.conjugate()).over(&(&norm * &norm));
    let target = PrimeIdeal { generator: sigma, norm: short.norm };
    if Lattice::norm_of(&target.generator, &target.norm) != target.norm {
        return None;
    }

    let (start, position) = leave(&base[0], random)?;
    let (mut path, length) = start.path_to(&target.lattice(), None, random)?;
    let reached = position.walk(&mut path, length, base, random)?.through(&path)?;
    Some(Stored {
        level: parameters.level,
        d,
        norm: target.norm.to_string(),
        sigma: target.generator.coordinates().map(|part| part.to_string()),
        a: hex::encode(reached.basis.curve.a.bytes()),
        torsion: reached.torsion.0.map(|column| column.map(|entry| entry.to_string())),
    })
}

/// An endomorphism θ of degree u(2^n − u) factors both ways. The isogeny with kernel (uP, θP) takes
/// (P, 0) to its images under the two first factors, and their pairings tell which has degree u.
fn leave<const N: usize>(base: &Tuple<N>, random: &mut Random) -> Option<(PrimeIdeal, Position<N>)> {
    let (p, length, curve) = (Parameters::of(N).p(), Parameters::of(N).twos() - 2, base.basis.curve);
    let norm = PrimeIdeal::random_norm((length - 1).min(64), random)?;
    let generator = represent(p, &(&norm * ((BigInt::one() << length) - &norm)), random)?;
    let sides = [base.torsion.times(&norm), Matrix::of(&generator)];
    let above = [0, 1].map(|index| sides.each_ref().map(|side| base.basis.combine(&side.0[index])));
    let points = base.basis.with_difference().map(|point| [point, Point::INFINITY]);

    let pairing = |basis: &Basis<N>| Some(basis.curve.pairings(&basis.points[0], &basis.points[1..])?[0]);
    let expected = pairing(&base.basis)?.power(norm.magnitude());
    let images = theta::chain([curve; 2], above, length, &points)?.iter().find_map(|factor| {
        let (a, mut lines) = factor.curve()?;
        let curve = Curve::normal(a, &mut lines)?;
        Basis::lift(curve, &Line::abscissas(&lines)?).filter(|images| pairing(images) == Some(expected))
    })?;
    let (ideal, basis) = (PrimeIdeal { generator, norm }, Basis::of(images.curve)?);
    let position = Position {
        basis,
        ideal: ideal.lattice(),
        torsion: Matrix(basis.coordinates(&images.points)?.try_into().ok()?),
    };
    Some((ideal, position))
}

#[test]
fn the_stored_tuples_are_the_generated_ones() {
    let generated = generate();
    if std::env::var_os("ISOSCOPE_WRITE_TUPLES").is_some() {
        std::fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/data/tuples.json"), generated).unwrap();
    } else {
        assert!(generated == STORED, "the generator has changed: run `make tuples`");
    }
}
