//! Against brute force, and against what the trace says about the number of subgroups.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{ToPrimitive, Zero};

use super::neighbors::{Neighbor, neighbors};
use super::torsion;
use crate::curve::model::Model;
use crate::field::Backend;
use crate::integer::primes::small_primes;
use crate::poly::Tables;
use crate::testing::{brute_trace, counted_curves, every_class, every_curve, model};

/// Distinct isogenies, as many as Frobenius has eigenlines.
fn found(tables: &Tables, curve: &Model, trace: &BigInt, degree: u32) -> Vec<Neighbor> {
    let found = neighbors(tables.polynomials(&()), curve, degree)
        .unwrap_or_else(|error| panic!("{error}: {degree}, {curve:?}"));
    let (p, l) = (BigInt::from(curve.p.clone()), BigInt::from(degree));
    let eigenvalues = (1..degree).filter(|&k| (k * k - trace * k + &p).mod_floor(&l).is_zero()).count();
    let may_be_scalar = eigenvalues == 1 && (trace * trace - p * 4u32).mod_floor(&l.pow(2)).is_zero();
    assert!(
        found.len() == eigenvalues || may_be_scalar && found.len() == degree as usize + 1,
        "{degree}, {curve:?}"
    );
    assert!(found.is_sorted_by(|a, b| (&a.j_invariant, &a.kernel) < (&b.j_invariant, &b.kernel)));
    found
}

#[test]
fn every_curve_over_tiny_fields_has_its_isogenies_even_of_degree_p_and_above() {
    for p in [2, 3, 5, 7, 11, 13] {
        let tables = Tables::new(&p.into(), Backend::fastest());
        for curve in every_curve(p) {
            let trace = brute_trace(&curve);
            for degree in small_primes().take(9) {
                for neighbor in found(&tables, &curve, &trace.into(), degree) {
                    assert_eq!(brute_trace(&neighbor.image), trace, "{degree}, {curve:?}");
                }
            }
        }
    }
}

/// Roots repeat often here, and the two routes share no formula.
#[test]
fn modular_polynomials_and_division_polynomials_give_the_same_kernels() {
    let mut scalar = 0;
    for p in [17, 19, 37, 61, 97, 157, 337] {
        let tables = Tables::new(&p.into(), Backend::fastest());
        for curve in every_class(p) {
            let trace = brute_trace(&curve);
            for degree in [5, 7, 11, 13, 17, 19] {
                let kernels =
                    torsion::kernels(tables.polynomials(&()), &curve, degree, p as u32, trace).unwrap();
                let mut expected: Vec<Vec<_>> = kernels
                    .iter()
                    .map(|kernel| kernel.iter().map(|term| tables.f.value(term)).collect())
                    .collect();
                let mut actual: Vec<_> = found(&tables, &curve, &trace.into(), degree)
                    .into_iter()
                    .map(|neighbor| neighbor.kernel)
                    .collect();
                expected.sort();
                actual.sort();
                assert_eq!(actual, expected, "{degree}, {curve:?}");
                scalar += usize::from(actual.len() > 2);
            }
        }
    }
    assert!(scalar > 5);
}

#[test]
fn large_degrees_over_small_fields_keep_the_order() {
    for (p, degree) in [(2, 107), (3, 103), (7, 101), (101, 101), (103, 101), (307, 101), (1009, 397)] {
        let tables = Tables::new(&p.into(), Backend::fastest());
        let curves = (0..12).filter_map(|c| model(p, [1, c / 2, c / 4, c, c + 1]));
        let mut total = 0;
        for curve in curves.take(5) {
            let trace = brute_trace(&curve);
            for neighbor in found(&tables, &curve, &trace.into(), degree) {
                assert_eq!(brute_trace(&neighbor.image), trace, "{degree}, {curve:?}");
                total += 1;
            }
        }
        assert!(total > 0, "{p}, {degree}");
    }
}

#[test]
fn the_awkward_families_have_their_isogenies_and_each_has_a_dual() {
    for kind in ["twists", "small CM", "-isogenous to j", "supersingular,", "far from cyclic"] {
        for (curve, trace) in counted_curves(kind) {
            let tables = Tables::new(&curve.p, Backend::fastest());
            for degree in [2, 3, 5, 7, 13, 37] {
                for neighbor in found(&tables, &curve, &trace, degree).into_iter().take(2) {
                    let back = found(&tables, &neighbor.image, &trace, degree);
                    assert!(
                        back.iter().any(|dual| dual.j_invariant == curve.j_invariant()),
                        "{degree}, {curve:?}"
                    );
                    assert_eq!(neighbor.kernel.last().and_then(ToPrimitive::to_u32), Some(1));
                }
            }
        }
    }
}
