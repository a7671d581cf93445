//! The named parameter sets and curves.

use serde::Serialize;

use super::{Curve, Integer};
use crate::api::named::NAMED_CURVES;
use isoscope_csidh::keys::encoding::Encoding;
use isoscope_csidh::keys::params::{KeyModel, NAMED_SETS};

/// A named parameter set.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct ParamsInfo {
    /// The name that requests use.
    pub name: &'static str,
    /// The size of p, in bits.
    pub bits: u64,
    /// The prime.
    #[cfg_attr(feature = "openapi", schema(value_type = String))]
    pub p: Integer,
    /// The form of the curve that a public key stands for.
    pub key_model: KeyModel,
    /// The length of a `montgomery-le` public key, in bytes.
    pub key_bytes: usize,
}

/// A standard curve.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct CurveInfo {
    /// The name that requests use.
    pub name: &'static str,
    /// Other names that requests may use.
    pub aliases: Vec<&'static str>,
    /// The document that defines the curve.
    pub source: &'static str,
    /// The curve's equation.
    pub curve: Curve,
    /// The curve's published number of points, cofactor included.
    #[cfg_attr(feature = "openapi", schema(value_type = String))]
    pub order: Integer,
    /// The cofactor: `order` divided by the order of the largest subgroup of prime order.
    #[cfg_attr(feature = "openapi", schema(value_type = String))]
    pub cofactor: Integer,
    /// The published generator of the largest subgroup of prime order, as [x, y] in the curve's own model.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false, value_type = Option<Vec<String>>))]
    pub generator: Option<[Integer; 2]>,
    /// The curve's object identifier (OID), which requests may use as a name.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub oid: Option<&'static str>,
}

/// Every parameter set that has a name.
pub fn named_params() -> Vec<ParamsInfo> {
    let describe = NAMED_SETS.iter().map(|named| {
        let bits = named.set().prime.field.modulus().bits();
        let key_bytes = Encoding::MontgomeryLe.length(bits).unwrap_or_default();
        ParamsInfo { name: named.name, bits, p: named.p.into(), key_model: named.key_model, key_bytes }
    });
    describe.collect()
}

/// Every curve that has a name.
pub fn named_curves() -> Vec<CurveInfo> {
    let describe = NAMED_CURVES.iter().map(|named| CurveInfo {
        name: named.name,
        aliases: named.aliases.clone(),
        source: named.source,
        curve: named.curve(),
        order: named.order.into(),
        cofactor: named.cofactor.into(),
        generator: named.generator.map(|point| point.map(Integer::from)),
        oid: named.oid,
    });
    describe.collect()
}
