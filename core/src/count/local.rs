//! What one small prime shows about the trace.

use super::{atkin, eigenvalue, schoof};
use crate::curve::model::Model;
use crate::error::Result;
use crate::field::words::Fp;
use crate::integer::inverse_mod;
use crate::isogeny::modular::Modular;
use crate::isogeny::{Short, elkies};
use crate::observer::StepKind;
use crate::poly::Polynomials;
use crate::poly::ring::Ring;

/// A curve with p > 3, in the forms that its examination needs.
pub(super) struct Subject {
    pub(super) short: Short,
    /// The same short equation.
    pub(super) model: Model,
}

impl Subject {
    pub(super) fn new(f: &Fp, curve: &Model) -> Self {
        let short = curve.short();
        let ainvs = [0u32.into(), 0u32.into(), 0u32.into(), short.a.clone(), short.b.clone()];
        Self { short: Short::new(f, &short), model: Model { p: curve.p.clone(), ainvs, montgomery: None } }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Task {
    Schoof(u32),
    /// Without `thorough`, the extra work that would narrow the residues is left out.
    Modular {
        prime: u32,
        thorough: Thoroughness,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Thoroughness {
    /// For an Elkies prime that is 1 mod 4, the sign of the eigenvalue.
    pub(super) sign: bool,
    /// For an Atkin prime, the order of Frobenius on the subgroups.
    pub(super) order: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Finding {
    pub(super) prime: u32,
    pub(super) kind: StepKind,
    /// Rising. Unless there is just one, they come in pairs ±t.
    pub(super) residues: Vec<u32>,
}

impl Task {
    /// The quickest way to learn most of what a small prime can show.
    pub(super) fn thorough(prime: u32) -> Self {
        match prime {
            2 | 3 => Self::Schoof(prime),
            _ => Self::Modular { prime, thorough: Thoroughness { sign: true, order: true } },
        }
    }

    pub(super) fn prime(self) -> u32 {
        let (Self::Schoof(prime) | Self::Modular { prime, .. }) = self;
        prime
    }

    /// For a prime other than p. Where no modular polynomial serves, Schoof's method does.
    pub(super) fn run(self, polynomials: Polynomials, curve: &Subject) -> Result<Finding> {
        if let Self::Modular { prime, thorough } = self
            && let Some(modular) = Modular::new(polynomials, prime)
            && let Some(finding) = classify(polynomials, &modular, curve, thorough)?
        {
            return Ok(finding);
        }
        let residue = schoof::trace_modulo(polynomials, curve, self.prime())?;
        Ok(Finding { prime: self.prime(), kind: StepKind::Schoof, residues: vec![residue] })
    }
}

fn classify(
    polynomials: Polynomials,
    modular: &Modular,
    curve: &Subject,
    thorough: Thoroughness,
) -> Result<Option<Finding>> {
    let (prime, ring) = (modular.level, Ring::new(polynomials, modular.at(&curve.short))?);
    let frobenius = ring.frobenius()?;
    for root in polynomials.split_roots(ring.rational_part(&frobenius)?)? {
        let Some(mut kernels) = elkies::kernels(polynomials, modular, &curve.short, ring.modulus(), &root)?
        else {
            return Ok(None);
        };
        let Some(kernel) = kernels.pop() else { continue };
        let eigenvalues = eigenvalue::find(&Ring::new(polynomials, kernel)?, curve, prime, thorough.sign)?;
        let p = polynomials.f.p_mod(prime);
        let mut residues: Vec<_> =
            eigenvalues.iter().map(|&k| (k + p * inverse_mod(k, prime)) % prime).collect();
        residues.sort_unstable();
        residues.dedup();
        return Ok(Some(Finding { prime, kind: StepKind::Elkies, residues }));
    }
    let residues = atkin::residues(&ring, &frobenius, prime, thorough.order)?;
    Ok(Some(Finding { prime, kind: StepKind::Atkin, residues }))
}
