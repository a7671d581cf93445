//! What one small prime shows about the trace.

use super::{atkin, eigenvalue, schoof};
use isoscope_algebra::curve::division::seeds;
use isoscope_algebra::curve::owned::OwnedCurve;
use isoscope_algebra::curve::short::Short;
use isoscope_algebra::curve::weierstrass::Weierstrass;
use isoscope_algebra::error::Result;
use isoscope_algebra::integer::inverse_mod;
use isoscope_algebra::isogeny::modular::Modular;
use isoscope_algebra::isogeny::{cycle, elkies};
use isoscope_algebra::observer::StepKind;
use isoscope_algebra::poly::quotient::QuotientRing;
use isoscope_algebra::poly::{Coefficients, Polynomials};

/// A curve with p > 3 as y² = x³ + ax + b, in both forms that its examination needs.
pub(super) struct ShortCurve<'a, F: Coefficients> {
    pub(super) short: Short<F>,
    pub(super) equation: Weierstrass<'a, F>,
}

impl<'a, F: Coefficients> ShortCurve<'a, F> {
    pub(super) fn new(f: &'a F, curve: &OwnedCurve) -> Self {
        let short = curve.short(f);
        Self { equation: Weierstrass::from_short(f, &short), short }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct TraceQuery {
    pub(super) prime: u32,
    pub(super) approach: Approach,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Approach {
    /// The torsion of this order, a power of the prime.
    Schoof(u32),
    /// The subgroups of an odd prime order.
    Subgroups(Refinements),
}

/// The extra work that would narrow the residues.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Refinements {
    /// For an Elkies prime that is 1 mod 4, whether to find the sign of the eigenvalue.
    pub(super) sign: bool,
    /// For an Elkies prime, the largest power of it to reach through an isogeny cycle.
    pub(super) most_modulus: u32,
    /// For an Atkin prime, whether to find the order of Frobenius on the subgroups.
    pub(super) order: bool,
}

#[derive(Clone, Debug)]
pub(super) struct TraceModL {
    pub(super) prime: u32,
    /// A power of the prime.
    pub(super) modulus: u32,
    pub(super) kind: StepKind,
    /// Rising. Unless there is just one, they come in pairs ±t.
    pub(super) residues: Vec<u32>,
}

impl TraceQuery {
    /// The quickest way to learn most of what there is to know modulo a small prime.
    pub(super) fn thorough(prime: u32) -> Self {
        let refinements = Refinements { sign: true, most_modulus: prime, order: true };
        Self {
            prime,
            approach: if prime == 2 { Approach::Schoof(2) } else { Approach::Subgroups(refinements) },
        }
    }

    /// Finds the possible traces modulo a prime other than p. Where no modular polynomial serves, Schoof's method does.
    pub(super) fn run<F: Coefficients>(
        self,
        polynomials: Polynomials<F>,
        curve: &ShortCurve<F>,
    ) -> Result<TraceModL> {
        let Self { prime, approach } = self;
        let modulus = match approach {
            Approach::Schoof(modulus) => modulus,
            Approach::Subgroups(refinements) => match classify(polynomials, curve, prime, refinements)? {
                Some(trace_mod_l) => return Ok(trace_mod_l),
                None => prime,
            },
        };
        let residues = vec![schoof::trace_modulo(polynomials, curve, prime, modulus)?];
        Ok(TraceModL { prime, modulus, kind: StepKind::Schoof, residues })
    }
}

fn classify<F: Coefficients>(
    polynomials: Polynomials<F>,
    curve: &ShortCurve<F>,
    prime: u32,
    refinements: Refinements,
) -> Result<Option<TraceModL>> {
    let f = polynomials.f;
    let modular = Modular::new(polynomials, prime);
    // Each subgroup of order 3 has one abscissa, so the division polynomial stands in for Φ.
    let phi = match &modular {
        Some(modular) => modular.at(&curve.short),
        None if prime == 3 => polynomials.monic(seeds(polynomials, &curve.equation)[1].clone()),
        None => return Ok(None),
    };
    let ring = QuotientRing::new(polynomials, phi)?;
    let frobenius = ring.frobenius()?;
    for root in polynomials.split_roots(ring.rational_part(&frobenius)?)? {
        let kernels = match &modular {
            Some(modular) => elkies::kernels(polynomials, modular, &curve.short, ring.modulus(), &root)?,
            None => Some(vec![vec![f.neg(&root), f.one()]]),
        };
        let Some(mut kernels) = kernels else { return Ok(None) };
        if let Some(kernel) = kernels.pop() {
            return from_kernel(&QuotientRing::new(polynomials, kernel)?, curve, prime, refinements)
                .map(Some);
        }
    }
    let residues = atkin::residues(&ring, &frobenius, prime, refinements.order)?;
    Ok(Some(TraceModL { prime, modulus: prime, kind: StepKind::Atkin, residues }))
}

/// The trace is λ + q/λ, for the eigenvalue λ on a rational cyclic subgroup.
fn from_kernel<F: Coefficients>(
    kernel: &QuotientRing<F>,
    curve: &ShortCurve<F>,
    prime: u32,
    refinements: Refinements,
) -> Result<TraceModL> {
    let polynomials = kernel.polynomials;
    let mut modulus = prime;
    let mut eigenvalues = eigenvalue::find(kernel, curve, prime, refinements.sign)?;
    if let [eigenvalue] = &mut eigenvalues[..]
        && refinements.most_modulus > prime
        && let Some((order, generators)) =
            cycle::extend(polynomials, &curve.short, prime, kernel.modulus(), refinements.most_modulus)?
    {
        let ring = QuotientRing::new(polynomials, generators)?;
        let size = eigenvalue::up_to_sign(&ring, curve, order, &ring.frobenius()?)?;
        *eigenvalue = if size % prime == *eigenvalue { size } else { order - size };
        modulus = order;
    }
    let q = polynomials.f.q_mod(modulus);
    let mut residues: Vec<_> =
        eigenvalues.iter().map(|&k| (k + q * inverse_mod(k, modulus)) % modulus).collect();
    residues.sort_unstable();
    residues.dedup();
    Ok(TraceModL { prime, modulus, kind: StepKind::Elkies, residues })
}
