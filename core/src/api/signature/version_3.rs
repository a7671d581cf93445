//! The verdicts of SQIsign 3.0, on signatures and on keys.

use std::io::{self, Read};

use isoscope_algebra::error::{Error, ErrorCode, Result, quoted};
use isoscope_algebra::field::Backend;
use isoscope_csidh::keys::encoding::Written;
use isoscope_csidh::keys::{Reason, Rejection};
use isoscope_formats::names::{are_same, suggestion};
use isoscope_sqisign::v3::{
    self, Commitment, Flaw, KeyFlaw, Malformed, PARAMETER_SETS, ParameterSet, ValidKey,
};

use super::answer::{Refusal, base_curve, malformed_key, malformed_signature, wrong_challenge};
use super::lengths::Part;
use super::{SignatureAnswer, SignatureReason, bytes};
use crate::api::{Key, cost};
use isoscope_algebra::error::At;

/// The products of F_p for each bit of p, and the share of a pass that one input alone takes.
const SIGNATURE_PRODUCTS: f64 = 470.0;
const KEY_PRODUCTS: f64 = 28.0;
const SHARE_ALONE: f64 = 0.4;

pub(in crate::api) fn named(name: &str) -> Option<&'static ParameterSet> {
    PARAMETER_SETS
        .iter()
        .find(|set| are_same(set.name, name) || are_same(set.name.trim_start_matches("SQIsign"), name))
}

pub(in crate::api) fn find(name: &str) -> Result<&'static ParameterSet> {
    named(name).ok_or_else(|| {
        let known = PARAMETER_SETS.each_ref().map(|set| set.name);
        if ["lvl1", "lvl3", "lvl5"].iter().any(|level| are_same(level, name) || are_same(&format!("SQIsign{level}"), name)) {
            let detail = format!(
                "{} is a set of SQIsign's second round, which Isoscope does not verify; the sets of 3.0 are {}",
                quoted(name),
                known.join(", ")
            );
            return Error::new(ErrorCode::UnknownParams, detail).at("/params");
        }
        let detail = format!(
            "no parameter set of SQIsign 3.0 is named {}{}; use one of {}, or name none, and the set is \
             inferred from the key",
            quoted(name),
            suggestion(name, known),
            known.join(", ")
        );
        Error::new(ErrorCode::UnknownParams, detail).at("/params")
    })
}

/// The time to check `count` keys or signatures on one thread.
pub(in crate::api) fn seconds(set: &ParameterSet, backend: Backend, part: Part, count: usize) -> f64 {
    let products = set.p().bits() as f64 * if part == Part::Key { KEY_PRODUCTS } else { SIGNATURE_PRODUCTS };
    let passes =
        if count == 1 && backend.lanes() > 1 { SHARE_ALONE } else { count.div_ceil(backend.lanes()) as f64 };
    // These primes' products are quicker than a general one's.
    0.6 * passes * products * cost::product_seconds(backend, set.p())
}

fn cause(malformed: Malformed, set: &ParameterSet, part: Part, length: usize) -> String {
    let curve = if part == Part::Key { "its curve" } else { "its auxiliary curve" };
    match malformed {
        Malformed::Length => {
            format!(
                "it has {length} bytes, and {} has {}{}",
                set.name,
                part.length(set),
                part.other_meaning(length)
            )
        }
        Malformed::Unreduced => format!("the coefficient of {curve} is not below p"),
        Malformed::Singular => format!("{curve} is singular"),
        Malformed::Hint => {
            "a hint for a torsion basis is wrong: the search that it asks for finds no point".into()
        }
        Malformed::LargeEntry => "an entry of its matrix is too large".into(),
        Malformed::NegatedMatrix => {
            "its matrix has the wrong sign: only the negated matrix is allowed".into()
        }
    }
}

fn refusal(refusal: v3::Refusal, set: &ParameterSet, [key, signature]: [&[u8]; 2]) -> Refusal {
    let not_by_key =
        |reason, cause: &str| (reason, format!("{cause}, so the signature was not made with this key"));
    match refusal {
        v3::Refusal::Key(malformed) => malformed_key(cause(malformed, set, Part::Key, key.len())),
        v3::Refusal::Signature(malformed) => malformed_signature(cause(malformed, set, Part::Signature, signature.len())),
        v3::Refusal::BaseCurve => base_curve(),
        v3::Refusal::KeyOrder => (
            SignatureReason::WrongOrder,
            "the public key gives a point of the wrong order: its curve is not supersingular, or its hint is wrong".into(),
        ),
        v3::Refusal::Kernel(Flaw::NoBasis) => {
            not_by_key(SignatureReason::WrongOrder, "the response's points have the wrong order, or are dependent")
        }
        v3::Refusal::Kernel(Flaw::NotIsotropic) => {
            not_by_key(SignatureReason::NotIsotropic, "the response's kernel is not isotropic")
        }
        v3::Refusal::Kernel(Flaw::EarlyProduct) => not_by_key(
            SignatureReason::NotSplit,
            "the response's isogeny chain splits into a product of elliptic curves before its last step",
        ),
        v3::Refusal::NotSplit => not_by_key(
            SignatureReason::NotSplit,
            "the response's isogeny chain does not split into a product of elliptic curves",
        ),
    }
}

/// For each public key and signature, all of verification but the message.
pub(super) fn commitments(
    set: &ParameterSet,
    backend: Backend,
    pairs: &[[&Key; 2]],
) -> Vec<Result<Commitment, Refusal>> {
    let read = |[key, signature]: &[&Key; 2]| {
        let signature = bytes(&signature.0).map_err(malformed_signature)?;
        Ok([bytes(&key.0).map_err(malformed_key)?, signature])
    };
    let read: Vec<Result<_, Refusal>> = pairs.iter().map(read).collect();
    let items: Vec<_> = read.iter().flatten().map(|[key, signature]| [&key[..], &signature[..]]).collect();
    let mut outcomes = v3::commitments(set, backend, &items).into_iter().zip(items);
    let outcome = |read: &Result<_, Refusal>| {
        read.as_ref().map_err(Clone::clone)?;
        let (outcome, item) = outcomes.next().expect("each item has an outcome");
        outcome.map_err(|refused| refusal(refused, set, item))
    };
    read.iter().map(outcome).collect()
}

/// Finishes a verification with its message, which is not read if the signature has already failed.
pub(super) fn conclude(
    set: &ParameterSet,
    commitment: Result<Commitment, Refusal>,
    message: impl Read,
) -> io::Result<SignatureAnswer> {
    let outcome = match commitment {
        Ok(commitment) => commitment.signs(message)?.then_some(()).ok_or_else(wrong_challenge),
        Err(refusal) => Err(refusal),
    };
    Ok(SignatureAnswer::new(Some(set.level), outcome))
}

pub(in crate::api) fn judge_keys(
    set: &ParameterSet,
    backend: Backend,
    keys: &[&Written],
) -> Vec<Result<ValidKey, Rejection>> {
    let read: Vec<_> = keys.iter().map(|key| bytes(key)).collect();
    let readable: Vec<_> = read.iter().flatten().map(Vec::as_slice).collect();
    let mut outcomes = v3::check_keys(set, backend, &readable).into_iter();
    let judge = |read: &Result<Vec<u8>, String>| {
        let length = read.as_ref().map_err(|cause| Rejection::new(Reason::Malformed, cause.clone()))?.len();
        outcomes.next().expect("each key has an outcome").map_err(|flaw| match flaw {
            KeyFlaw::Malformed(malformed) => {
                let reason = match malformed {
                    Malformed::Unreduced => Reason::OutOfRange,
                    Malformed::Singular => Reason::Singular,
                    _ => Reason::Malformed,
                };
                Rejection::new(reason, cause(malformed, set, Part::Key, length))
            }
            KeyFlaw::Ordinary => Rejection::new(Reason::Ordinary, "the curve is not supersingular"),
            KeyFlaw::WrongHint => Rejection::new(
                Reason::Malformed,
                "its last byte, the hint, gives no torsion basis on its curve",
            ),
        })
    };
    read.iter().map(judge).collect()
}
