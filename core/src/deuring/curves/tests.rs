//! Against big integers, and against counting over F_8191².

use num_bigint::{BigInt, BigUint};

use super::isogeny::Isogeny;
use super::*;
use crate::deuring::parameters::Parameters;
use crate::deuring::quaternions::below;
use crate::deuring::tests::{is_two_isogenous, on_every_size, supersingular_invariants};
use crate::deuring::tuples::Tuple;
use crate::random::Random;

fn element<const N: usize>(parts: &[BigUint; 2]) -> Option<Fp2<N>> {
    let padded =
        |part: &BigUint| part.to_bytes_le().into_iter().chain([0].repeat(64)).take(Fp2::<N>::BYTES / 2);
    Fp2::from_bytes(&parts.iter().flat_map(padded).collect::<Vec<_>>())
}

#[test]
fn the_field_agrees_with_big_integers() {
    fn check<const N: usize>() {
        let (p, random) = (Parameters::of(N).p().magnitude(), &mut Random::seeded(1));
        assert!(crate::integer::primes::is_prime(p) && p.bits() == u64::from(Parameters::of(N).bits()));
        let edges = [
            0u32.into(),
            1u32.into(),
            p - 1u32,
            p >> 1,
            BigUint::from(u64::MAX) % p,
            random.below(p),
            random.below(p),
        ];
        let values: Vec<_> =
            edges.iter().flat_map(|a| edges.iter().map(|b| [a.clone(), b.clone()])).collect();
        for parts @ [a, b] in &values {
            let x = element::<N>(parts).unwrap();
            for other @ [c, d] in &values {
                let y = element(other).unwrap();
                assert_eq!((x * y).parts(), [(a * c + (p - b) * d) % p, (a * d + b * c) % p]);
                assert_eq!(
                    [x + y, x - y].map(Fp2::parts),
                    [[(a + c) % p, (b + d) % p], [(a + p - c) % p, (b + p - d) % p]]
                );
            }
            assert!(
                x.square() == x * x && x.half().double() == x && (x.is_zero() || x * x.inverse() == Fp2::ONE)
            );
            let is_square = (a * a + b * b).modpow(&(p >> 1), p) != p - 1u32;
            assert_eq!(
                (x.is_square(), x.square_root().map(|root| root.square())),
                (is_square, is_square.then_some(x))
            );
        }
        assert!(
            element::<N>(&[p.clone(), 0u32.into()]).is_none()
                && element::<N>(&[0u32.into(), p.clone()]).is_none()
        );
    }
    on_every_size!(check);
}

#[test]
fn coordinates_are_the_scalars_that_made_a_point() {
    fn check<const N: usize>() {
        let (order, random) = (&(BigInt::from(1) << Parameters::of(N).twos()), &mut Random::seeded(2));
        for Tuple { basis, .. } in Tuple::<N>::all() {
            assert!(basis.is_whole());
            let edges = [[1, 0], [0, 1], [2, 0], [1, 1], [4, 6]].map(|vector| vector.map(BigInt::from));
            let drawn = (0..4).map(|_| [(); 2].map(|()| below(random, order)));
            for vector in edges.into_iter().chain([[order - 1, 0.into()]]).chain(drawn) {
                let point = Point::affine([basis.combine(&vector)]).unwrap();
                assert_eq!(basis.coordinates(&point).unwrap(), [vector]);
            }
        }
    }
    on_every_size!(check);
}

#[test]
fn a_whole_basis_is_found_on_exactly_the_supersingular_curves() {
    let (invariants, mut found) = (supersingular_invariants(), 0);
    for (real, imaginary) in (0..8191).flat_map(|real| (0..12).map(move |imaginary| (real, imaginary))) {
        let a = Fp2::<1>::small(real, imaginary);
        let basis = Curve::normal(a, &mut []).and_then(Basis::of).filter(Basis::is_whole);
        let is_singular = a.square() == Fp2::small(4, 0);
        assert_eq!(
            basis.is_some(),
            !is_singular && invariants.contains(&Curve::new(a).j_invariant().parts()),
            "{a:?}"
        );
        found += u32::from(basis.is_some());
    }
    assert!(found > 100);
}

#[test]
fn the_six_4_isogenies_of_a_curve_are_two_steps_of_the_modular_polynomial_and_their_duals_return() {
    let invariants = supersingular_invariants();
    let mut basis = Tuple::<1>::all()[1].basis;
    for round in 0..60 {
        let kernels = [(false, 0), (false, 1), (false, 2), (false, 3), (true, 0), (true, 2)];
        let images = kernels.map(|(is_swapped, scalar)| {
            let kernel = Kernel { length: 2, is_swapped, scalar: scalar.into() };
            let mut other = [basis.generator(&basis.combine(&kernel.vectors()[1]), 2)];
            let Isogeny { codomain, ends } = basis.isogeny(&kernel, &mut other).unwrap();
            let [start, end] = [basis.curve, codomain].map(|curve| curve.j_invariant().parts());
            assert!(
                invariants
                    .iter()
                    .any(|middle| is_two_isogenous(&start, middle) && is_two_isogenous(middle, &end))
            );
            let dual = codomain.isogeny(other[0], 2, &mut []).unwrap();
            assert!(dual.codomain.a == basis.curve.a && dual.ends[0].is(&ends[1]));
            codomain
        });
        basis = Basis::of(images[round * round % 6]).unwrap();
    }
}

#[test]
fn a_strategy_costs_what_the_best_does() {
    for (lowering, image) in [(32, 22), (2, 1)] {
        let mut best = vec![0; 2];
        for length in 2..150 {
            let cost = |split: usize| {
                best[split] + best[length - split] + (length - split) * lowering + split * image
            };
            best.push((1..length).map(cost).min().unwrap());
            let (strategy, cost) =
                (Strategy::new(length as u32, lowering as u32, image as u32), std::cell::Cell::new(0));
            let mut stack = vec![((), length as u32)];
            while strategy
                .next(&mut stack, |(), times| cost.update(|cost| cost + times as usize * lowering))
                .is_some()
            {
                cost.update(|cost| cost + stack.len() * image);
            }
            assert_eq!(cost.get(), best[length]);
        }
    }
}
