//! Against the algebra's axioms and brute force.

use num_traits::{One, ToPrimitive, Zero};

use super::*;
use crate::matrix::Matrix;
use crate::parameters::Parameters;

fn drawn(algebra: &Algebra, radius: u64, random: &mut Random) -> Quaternion {
    Quaternion::new(algebra, [(); 4].map(|()| within(random, &radius.into())))
}

fn is_in(element: &Quaternion, generator: &Quaternion, norm: &BigInt) -> bool {
    (element * &generator.conjugate()).coordinates().iter().all(|coordinate| coordinate.is_multiple_of(norm))
}

/// A lattice's index in O₀.
fn index(lattice: &Lattice) -> BigInt {
    fn determinant(rows: &[Vec<BigInt>]) -> BigInt {
        let Some((first, rest)) = rows.split_first() else { return BigInt::one() };
        let minor = |skipped: usize| {
            rest.iter().map(|row| [&row[..skipped], &row[skipped + 1..]].concat()).collect::<Vec<_>>()
        };
        first
            .iter()
            .enumerate()
            .map(|(column, entry)| entry * determinant(&minor(column)) * (1 - 2 * (column as i32 % 2)))
            .sum()
    }
    determinant(&lattice.basis.each_ref().map(|element| element.coordinates().to_vec())).into_parts().1.into()
}

#[test]
fn products_follow_the_relations_and_their_matrices_compose() {
    let algebra = &Parameters::ALL[0].algebra();
    let p = algebra.p();
    let random = &mut Random::seeded(1);
    let [one, i, j, k] = [0, 1, 2, 3].map(|index| Quaternion::unit(algebra, index));
    assert_eq!(
        [&i * &i, &j * &j, &i * &j, &j * &i],
        [one.times(&(-1).into()), one.times(&-p), k.clone(), k.conjugate()]
    );
    for _ in 0..100 {
        let [x, y, z] = [(); 3].map(|()| drawn(algebra, u64::MAX, random));
        assert_eq!(&(&x * &y) * &z, &x * &(&y * &z));
        assert_eq!(((&x * &y).norm(), &x * &x.conjugate()), (x.norm() * y.norm(), one.times(&x.norm())));
        assert_eq!(Matrix::of(&(&x * &y)), Matrix::of(&x).after(&Matrix::of(&y)));
    }
}

#[test]
fn an_ideal_of_any_norm_has_its_square_as_index_and_a_short_basis() {
    let algebra = &Parameters::TOY.algebra();
    let p = algebra.p();
    let random = &mut Random::seeded(2);
    for round in 0..300 {
        // Some are divisible by an integer, and some by j.
        let factor = [
            Quaternion::unit(algebra, 0),
            Quaternion::integer(algebra, 6.into()),
            Quaternion::unit(algebra, 2),
        ];
        let own = drawn(algebra, 40, random);
        let factor = &factor[round % 3];
        let generator = &own * factor;
        let norm = own.norm().gcd(&BigInt::from(30_030).pow(20)) * factor.norm();
        if own.coordinates().iter().fold(norm.clone(), |gcd, coordinate| gcd.gcd(coordinate)) > BigInt::one()
        {
            continue;
        }
        assert_eq!(Lattice::norm_of(&generator, &norm), norm);
        let ideal = Lattice::order(algebra).meet(&generator, &norm).reduced();
        assert_eq!(index(&ideal.lattice), &norm * &norm);
        assert!(ideal.lattice.basis.iter().all(|element| is_in(element, &generator, &norm)));
        // The Gram determinant is p²/16, and LLL keeps the product of the degrees within 32 times that.
        let degrees = ideal.lattice.basis.each_ref().map(|element| ideal.lattice.degree(element));
        assert!(degrees.iter().product::<BigInt>() < p * p * 2);
    }
    assert_eq!(Lattice::norm_of(&Quaternion::integer(algebra, 2.into()), &2.into()), 4.into());
    assert_eq!(Lattice::norm_of(&Quaternion::unit(algebra, 1), &5.into()), 1.into());
}

#[test]
fn cornacchia_solves_every_prime_that_a_search_does_and_is_never_wrong() {
    for d in [1, 2, 3, 5, 7, 14] {
        for target in (0..9000u64).chain(1_200_000..1_203_000) {
            let is_sum =
                (0..=(target / d).isqrt()).any(|b| (target - d * b * b).isqrt().pow(2) == target - d * b * b);
            match solve_binary_form(d as u32, &target.into()) {
                Some([a, b]) => assert_eq!((&a * &a + &b * &b * d).to_u64(), Some(target)),
                None => {
                    assert!(
                        !is_sum || !isoscope_algebra::integer::primes::is_prime(&target.into()),
                        "{d}, {target}"
                    )
                }
            }
        }
    }
    assert!(solve_binary_form(1, &(-5).into()).is_none());
}

#[test]
fn a_path_has_a_power_of_two_as_its_degree_and_lies_in_both_ideals() {
    let algebra = &Parameters::ALL[0].algebra();
    let random = &mut Random::seeded(3);
    for _ in 0..5 {
        let [start, end] = [64, 130].map(|bits| {
            PrimeIdeal::random(algebra, PrimeIdeal::random_norm(bits, random).unwrap(), random).unwrap()
        });
        let (path, length) = start.path(random).unwrap();
        assert!(length <= 742 && path.norm() == &start.norm << length && path.is_cyclic());
        assert!(is_in(&path.conjugate(), &start.generator, &start.norm));

        let (path, _) = start.path_to(&end.lattice(), Some(1050), random).unwrap();
        assert!((path.norm() - ((&start.norm * &end.norm) << 1050u32)).is_zero() && path.is_cyclic());
        assert!(
            is_in(&path, &start.generator, &start.norm)
                && is_in(&path.conjugate(), &end.generator, &end.norm)
        );
        assert!(start.path_to(&end.lattice(), Some(600), random).is_none());
    }
}

/// The exact LLL spans the same lattice, and a search of its small combinations finds the true minimum.
#[test]
fn a_reduced_ideal_starts_with_a_shortest_element_and_solves_its_norm_equation() {
    let algebra = &Algebra::new((BigInt::from(3) << 324) - 1);
    let random = &mut Random::seeded(28);
    for bits in [200, 330, 600] {
        let mut draw = || {
            let [norm, x] = [(); 2].map(|()| below(random, &(BigInt::from(1) << bits)) | BigInt::from(1));
            let square = -(&x * &x * 4u32 + algebra.p());
            let root = square_root(&square, Some(&norm).filter(|norm| !has_small_factor(norm))?)?;
            Some((Quaternion::halving(algebra, [2 * x, root, 1.into(), 0.into()])?, norm))
        };
        let (generator, norm) = (0..).find_map(|_| draw()).unwrap();
        let ideal = InertIdeal { norm: norm.clone(), offset: generator.gaussian_coordinates()[0].clone() };
        let ideal = ideal.ideal(algebra).reduced().unwrap();
        let exact = Lattice::order(algebra).meet(&generator, &norm).reduced().lattice;
        let combination = |digits: u32| {
            let term = |index: u32| {
                exact.basis[index as usize].times(&(i64::from(digits / 5u32.pow(index) % 5) - 2).into())
            };
            exact.degree(&(1..4).fold(term(0), |sum, index| &sum + &term(index)))
        };
        let least = (0..625).map(combination).filter(|degree| degree.bits() > 0).min().unwrap();
        assert_eq!(ideal.degree(&ideal.basis[0]), least);

        let elements = ideal.two_degrees(322).unwrap();
        let [first, second] = elements.each_ref().map(|element| ideal.degree(element));
        assert!(first.bit(0) && first + second == BigInt::from(1) << 322);
        for element in elements {
            assert!((&element * &generator.conjugate()).modulo(&norm).norm().bits() == 0);
        }
    }
}
