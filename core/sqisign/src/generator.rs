//! Makes the connecting tuples, after Appendix A of Onuki and Nakagawa (ePrint 2024/778).
//!
//! Without tuples no walk can leave E₀. They start with an isogeny of odd smooth degree. We start with
//! one of prime degree, which one chain from E₀ × E₀ gives (QFESTA, ePrint 2023/1468).

use num_bigint::BigInt;
use num_traits::One;

use super::curves::Basis;
use super::level::Level;
use super::matrix::Matrix;
use super::position::Position;
use super::quaternions::{Lattice, PrimeIdeal, Quaternion, below, represent, solve_binary_form, square_root};
use super::tests::every_level;
use super::tuples::{STORED, Stored, Tuple};
use crate::product::Domain;
use isoscope_algebra::curve::montgomery::XPoint;
use isoscope_algebra::field::Ring;
use isoscope_algebra::random::Random;

/// The number of connecting tuples. With E₀ that makes five, which the paper found enough for 10,000 runs.
const COUNT: usize = 4;

/// The text of `data/tuples.json`, always the same.
fn generate() -> String {
    let rows = every_level().flat_map(rows);
    let rows: Vec<_> = rows.map(|row| serde_json::to_string(&row).expect("a row is JSON")).collect();
    format!("[\n{}\n]\n", rows.join(",\n"))
}

fn rows(level: &'static Level) -> Vec<Stored> {
    let base = &[Tuple::base(level).expect("E₀ has a basis")];
    let random = &mut Random::seeded(level.parameters.bits().div_ceil(64).into());
    // p is inert in Q(√−d) if d is a square modulo p.
    let square_free = (2..).filter(|d: &u32| (2..*d).all(|factor| !d.is_multiple_of(factor * factor)));
    let inert = square_free.filter_map(|d| Some((d, square_root(&d.into(), &level.parameters.p())?)));
    let tuple =
        |(d, root)| (0..1 << 20).find_map(|_| attempt(d, &root, base, random)).expect("an attempt succeeds");
    inert.take(COUNT).map(tuple).collect()
}

fn attempt(d: u32, root: &BigInt, base: &[Tuple], random: &mut Random) -> Option<Stored> {
    let level = base[0].basis.level;
    let algebra = &level.parameters.algebra();
    let p = algebra.p();
    // (ai + bj + ck)/2, with a and b odd, has the square −norm²·d.
    let norm = (below(random, p) + p) | BigInt::one();
    let a = &norm * root * 2u32 % p;
    let [b, c] = solve_binary_form(1, &((&norm * &norm * (4 * d) - &a * &a) / p))?;
    let sigma = Quaternion::halving(algebra, [0.into(), a, b, c])
        .filter(|sigma| Lattice::norm_of(sigma, &norm) == norm)?;

    // An equivalent ideal of half the size makes the lattices that meet it quicker to reduce.
    let ideal = Lattice::order(algebra).meet(&sigma, &norm).reduced();
    let short = ideal.prime_part(random)?;
    let sigma = (&(&short.generator * &sigma) * &short.generator.conjugate()).over(&(&norm * &norm));
    let target = PrimeIdeal { generator: sigma, norm: short.norm };
    if Lattice::norm_of(&target.generator, &target.norm) != target.norm {
        return None;
    }

    let (start, position) = leave(&base[0], random)?;
    let (mut path, length) = start.path_to(&target.lattice(), None, random)?;
    let reached = position.walk(&mut path, length, base, random)?.reached_by(&path)?;
    Some(Stored {
        level: level.parameters.level,
        d,
        norm: target.norm.to_string(),
        sigma: target.generator.coordinates().map(|part| part.to_string()),
        a: hex::encode(level.encode(&reached.basis.curve.a)),
        torsion: reached.torsion.columns.map(|column| column.map(|entry| entry.to_string())),
    })
}

/// An endomorphism θ of degree u(2^n − u) factors both ways. The isogeny with kernel (uP, θP) takes
/// (P, 0) to its images under the two first factors, and their pairings tell which has degree u.
fn leave(base: &Tuple, random: &mut Random) -> Option<(PrimeIdeal, Position)> {
    let Basis { level, curve, .. } = &base.basis;
    let f = &level.f;
    let algebra = &level.parameters.algebra();
    let length = level.parameters.twos() - 2;
    let norm = PrimeIdeal::random_norm((length - 1).min(64), random)?;
    let generator = represent(algebra, &(&norm * ((BigInt::one() << length) - &norm)), random)?;
    let sides = [base.torsion.times(&norm), Matrix::of(&generator)];
    let above = [0, 1].map(|index| sides.each_ref().map(|side| base.basis.combine(&side.columns[index])));
    let domain = Domain::new([curve; 2], &above, length, &base.basis.with_difference())?;

    let pairing = |basis: &Basis| Some(basis.pairings(&basis.points[0], &basis.points[1..])?[0]);
    let expected = f.pow_vartime(&pairing(&base.basis)?, norm.magnitude());
    let images = domain.codomain(level)?.iter().find_map(|factor| {
        let (a, mut x_points) = factor.curve(f)?;
        let curve = level.normal_form(&a, &mut x_points)?;
        Basis::lift(level, &curve, &XPoint::abscissas(f, &x_points)?)
            .filter(|images| pairing(images) == Some(expected))
    })?;
    let ideal = PrimeIdeal { generator, norm };
    let basis = Basis::of(level, images.curve)?;
    let torsion = Matrix::new(basis.coordinates(&images.points)?.try_into().ok()?, level.parameters.twos());
    let position = Position { basis, ideal: ideal.lattice(), torsion };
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
