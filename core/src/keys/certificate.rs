//! Finding a witness for a verdict, and checking one without randomness.

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::{One, Zero};

use crate::curve::ladder::multiply_vartime;
use crate::curve::line::XLine;
use crate::curve::model::Model;
use crate::curve::weierstrass::WeierstrassLine;
use crate::error::{Error, ErrorCode, Result};
use crate::field::dispatch::{Job, on_scalar};
use crate::field::{Backend, Modulus, PrimeField};
use crate::integer::primes::{PrimePower, is_prime};
use crate::observer::{Observer, checkpoint};
use crate::supersingular::{self, Context, Finding, Method, Witness, has_exact_order};

/// Whether a test that gave no witness should be followed by a product tree that does.
fn wants_witness(finding: &Finding, context: &Context) -> bool {
    let possible =
        context.prime.modulus.bits() > 2 && (!finding.supersingular || context.prime.can_prove_order());
    context.witnesses && finding.witness.is_none() && possible
}

/// The witness proves what the first test found, so the two must agree.
fn merge(finding: Finding, proof: Finding) -> Result<Finding> {
    if finding.supersingular != proof.supersingular {
        let detail =
            format!("{} and {} disagree about this curve; please report it", finding.method, proof.method);
        return Err(Error::new(ErrorCode::Internal, detail));
    }
    Ok(Finding { method: finding.method, ..proof })
}

/// Tests Montgomery curves, with witnesses if the context wants them and there are any.
pub(crate) fn test_montgomery(
    backend: Backend,
    coefficients: &[BigUint],
    method: Method,
    context: &mut Context,
) -> Result<Vec<Finding>> {
    let mut findings = supersingular::montgomery::test(backend, coefficients, method, context)?;
    let wanting: Vec<_> =
        (0..findings.len()).filter(|&index| wants_witness(&findings[index], context)).collect();
    let again: Vec<_> = wanting.iter().map(|&index| coefficients[index].clone()).collect();
    let proofs = supersingular::montgomery::test(backend, &again, Method::ProductTree, context)?;
    for (index, proof) in wanting.into_iter().zip(proofs) {
        findings[index] = merge(findings[index].clone(), proof)?;
    }
    Ok(findings)
}

/// Gives a finding about `curve` a witness, if the context wants one and there is any.
pub(crate) fn add_witness(finding: Finding, curve: &Model, context: &mut Context) -> Result<Finding> {
    if !wants_witness(&finding, context) {
        return Ok(finding);
    }
    merge(finding, supersingular::general::test(curve, Method::ProductTree, context)?)
}

/// The factorisation of `order` over `primes`, if it can show a curve over F_p supersingular.
/// The inner error says what is wrong with it.
pub(crate) fn check_order(
    p: &BigUint,
    order: &BigUint,
    primes: &[BigUint],
    observer: &dyn Observer,
) -> Result<Result<Vec<PrimePower>, &'static str>> {
    if order * order <= p << 4u32 {
        return Ok(Err("the order is not above 4*sqrt(p)"));
    }
    if !(p + 1u32).is_multiple_of(order) {
        return Ok(Err("the order does not divide p + 1"));
    }
    let (mut rest, mut powers) = (order.clone(), Vec::new());
    for prime in primes {
        checkpoint(observer)?;
        let mut exponent = 0;
        while prime.bits() > 1 && (&rest % prime).is_zero() {
            (rest, exponent) = (rest / prime, exponent + 1);
        }
        if exponent == 0 || !is_prime(prime) {
            return Ok(Err("an entry of primes is repeated, is not prime, or does not divide the order"));
        }
        powers.push(PrimePower { prime: prime.clone(), exponent });
    }
    Ok(if rest.is_one() { Ok(powers) } else { Err("the order has a factor that is not among the primes") })
}

/// Whether the witness's point is what it says, for p > 3. This runs on the Weierstrass formulas,
/// so a key's certificate is checked by other code than made it.
pub(crate) fn holds(curve: &Model, witness: &Witness, observer: &dyn Observer) -> Result<bool> {
    on_scalar(&Modulus::new(curve.p.clone()), Check { curve, witness, observer })
}

struct Check<'a> {
    curve: &'a Model,
    witness: &'a Witness,
    observer: &'a dyn Observer,
}

impl Job for Check<'_> {
    type Output = Result<bool>;

    fn run<F: PrimeField>(self, f: &F) -> Result<bool> {
        let short = self.curve.short();
        let line = WeierstrassLine::new(f, f.constant(&short.a), &f.constant(&short.b));
        let point = line.point(f.constant(&short.short_x(&self.witness.x)), f.one());
        match &self.witness.order {
            Some(powers) => has_exact_order(&line, &point, powers, self.observer),
            None => {
                let multiple = multiply_vartime(&line, &point, &(&self.curve.p + 1u32), self.observer)?;
                Ok(line.classify(&multiple).finite.has(0))
            }
        }
    }
}
