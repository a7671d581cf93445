//! Public keys: parameter sets, encodings and validation.

pub mod certificate;
pub mod diagnose;
pub mod encoding;
pub mod params;
mod surface;
pub mod validate;

use isoscope_algebra::names::named_enum;

named_enum! {
    /// Why a key is not valid. A verdict gives the first that applies.
    pub enum Reason ("reason") {
        /// The key cannot be read in the request's encoding.
        Malformed = "malformed",
        /// The key's number is negative, or not below p.
        OutOfRange = "out_of_range",
        /// The key's equation is singular, so it is not an elliptic curve.
        Singular = "singular",
        /// The key's curve is ordinary, not supersingular.
        Ordinary = "ordinary",
        /// The key's curve is supersingular, but is not on the volcano level, or in the form, that the set's keys have.
        WrongLevel = "wrong_level",
        /// The key is the base curve, whose private key everyone knows.
        BaseCurve = "base_curve",
        /// The key is a point whose order divides the cofactor.
        SmallOrder = "small_order",
        /// The key repeats an earlier one. Only the command line's `--unique` gives this reason.
        Duplicate = "duplicate",
        /// No point of the curve has the key's coordinates.
        NotOnCurve = "not_on_curve",
        /// The key is the identity of the group.
        Infinity = "infinity",
        /// The key is a point of the curve, outside its subgroup of prime order.
        WrongSubgroup = "wrong_subgroup",
        /// The key names another curve, or another algorithm, than the one that was asked for.
        WrongCurve = "wrong_curve",
        /// The key brings explicit parameters, which an audit finds weak or false.
        WeakCurve = "weak_curve",
        /// Nothing is known of the key, since it is of a kind that is not checked, such as RSA's.
        NotChecked = "not_checked",
    }
}

/// A reason, with the particulars for people.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rejection {
    pub reason: Reason,
    pub detail: String,
}

impl Rejection {
    pub fn new(reason: Reason, detail: impl Into<String>) -> Self {
        Self { reason, detail: detail.into() }
    }
}
