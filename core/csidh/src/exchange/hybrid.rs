//! Derives the hybrid's bounds, after section 5.2 of Chi-Domínguez and Reijnders, and holds the table to them.
//!
//! They start from CSURF's. Of the T points of order 3 that its rounds yield, T − 1 go to Vélu's formulas
//! and the last starts a chain, of the length that costs least for each bit of key space. Those bits are
//! given back where they cost most. If that saves less than the chain costs, the bounds stay CSURF's.

use super::space::KeySpace;
use super::strategy::{Strategy, Style};

/// A chain's cost in exponentiations: the odd 3-isogeny and three to leave, and one for each 9-isogeny.
fn chain_cost(length: u32) -> f64 {
    4.0 + f64::from(length) / 2.0
}

/// The rough cost of one of Vélu's isogenies, in products: the kernel, the curve and two images, and its share of the
/// ladders.
fn velu_cost(prime: u32) -> f64 {
    8.0 * f64::from(prime) + 60.0 * f64::from(prime).log2()
}

/// A prime's kernel is trivial once in ℓ rounds, and the action lasts until its slowest prime is done.
fn mean_rounds(primes: &[u32], bounds: &[u32]) -> f64 {
    let is_done = |prime: u32, bound: u32, rounds: u32| -> f64 {
        let failure = 1.0 / f64::from(prime);
        let exactly = |k: u32| {
            let ways: f64 = (0..k).map(|i| f64::from(rounds - i) / f64::from(i + 1)).product();
            ways * (1.0 - failure).powi(k as i32) * failure.powi((rounds - k) as i32)
        };
        (bound..=rounds).map(exactly).sum()
    };
    let all_done = |rounds| primes.iter().zip(bounds).map(|(&l, &m)| is_done(l, m, rounds)).product::<f64>();
    (0..60).map(|rounds| 1.0 - all_done(rounds)).sum()
}

/// The bounds for Vélu's formulas, and that of the chain for 3. The primes start 2, 3.
fn derive(csurf: &KeySpace) -> (Vec<u32>, u32) {
    let (primes, before): (_, Vec<_>) =
        (&csurf.degrees.primes, csurf.batches.iter().map(|batch| batch.bound).collect());
    let bits = |bound: u32| f64::from(csurf.style.sides() as u32 * bound + 1).log2();
    let velu = (mean_rounds(&primes[2..], &before[2..]) * 2.0 / 3.0) as u32 - 1;
    let price = |length: &u32| chain_cost(*length) / (bits(velu + length) - bits(velu));
    let radical = (2..100).step_by(2).min_by(|a, b| price(a).total_cmp(&price(b))).unwrap();

    let mut bounds = [&[0, velu], &before[2..]].concat();
    let mut spare = bits(velu + radical) - bits(before[1]);
    loop {
        let loss = |index: usize| bits(bounds[index]) - bits(bounds[index] - 1);
        let price = |index: &usize| velu_cost(primes[*index]) / loss(*index);
        let affordable = (2..primes.len()).filter(|&index| bounds[index] > 0 && loss(index) <= spare);
        let Some(index) = affordable.max_by(|a, b| price(a).total_cmp(&price(b))) else { break };
        spare -= loss(index);
        bounds[index] -= 1;
    }
    let cost =
        |bounds: &[u32]| primes.iter().zip(bounds).map(|(&l, &m)| f64::from(m) * velu_cost(l)).sum::<f64>();
    let exponentiation = csurf.set.prime.field.modulus().bits() as f64 + 100.0;
    if cost(&bounds) + chain_cost(radical) * exponentiation < cost(&before) {
        (bounds, radical)
    } else {
        (before, 0)
    }
}

#[test]
fn the_table_has_the_derived_bounds() {
    for set in
        KeySpace::names().filter(|name| name.starts_with("crads")).map(|name| KeySpace::find(name).unwrap())
    {
        for &style in Style::ALL {
            let [csurf, hybrid] = [Strategy::Csurf, Strategy::Hybrid]
                .map(|strategy| set.variant(Some(strategy), style).unwrap());
            let stored =
                (hybrid.batches.iter().map(|batch| batch.bound).collect(), hybrid.batches[1].radical);
            assert_eq!(stored, derive(csurf), "{} {style}", set.name);
            assert!(hybrid.batches[0].radical == csurf.batches[0].radical && hybrid.bits() >= csurf.bits());
        }
    }
}
