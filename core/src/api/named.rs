//! The standard curves, by name.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock, OnceLock};

use isoscope_algebra::error::{Error, ErrorCode, Result, quoted};
use isoscope_algebra::expression::may_be_hex;
use isoscope_csidh::keys::params::NamedSet;
use isoscope_formats::curve::{BINARY_FIELD, Claims, Point};
use isoscope_formats::names::{are_same, folded, suggestion};
use num_bigint::BigUint;
use serde::Deserialize;
use serde_json::value::RawValue;

use super::Curve;
use super::point_keys::KeyCurve;

#[derive(Deserialize)]
pub(crate) struct NamedCurve {
    pub(crate) name: &'static str,
    pub(crate) aliases: Vec<&'static str>,
    pub(crate) oid: Option<&'static str>,
    pub(crate) source: &'static str,
    /// What else goes by one of its names.
    pub(crate) note: Option<&'static str>,
    /// The names that others give it, and that stand for another curve here.
    #[serde(default)]
    foreign_names: Vec<&'static str>,
    /// The form that files with its OID use, if that is not the form that its name stands for.
    oid_form: Option<OidForm>,
    #[serde(skip)]
    p: OnceLock<BigUint>,
    /// The two forms as keys need them: that of its name, and that of its OID.
    #[serde(skip)]
    pub(super) key_curves: [OnceLock<Arc<KeyCurve>>; 2],
    /// The curve's JSON, in the form that a request takes.
    #[serde(borrow)]
    curve: &'static RawValue,
    pub(crate) order: &'static str,
    pub(crate) cofactor: &'static str,
    pub(crate) generator: Option<[&'static str; 2]>,
}

#[derive(Deserialize)]
struct OidForm {
    #[serde(borrow)]
    curve: &'static RawValue,
    generator: [&'static str; 2],
}

pub(crate) static NAMED_CURVES: LazyLock<Vec<NamedCurve>> =
    LazyLock::new(|| serde_json::from_str(include_str!("../../data/curves.json")).expect(WELL_FORMED));

const MAX_NAME_BYTES: usize = 256;
const MAX_SHOWN_BYTES: usize = 24;
const WELL_FORMED: &str = "the table of curves is well formed";

impl NamedCurve {
    pub(super) fn names(&self) -> impl Iterator<Item = &'static str> {
        [self.name].into_iter().chain(self.aliases.iter().copied())
    }

    /// Whether it has this name or OID, here or elsewhere.
    pub(super) fn goes_by(&self, name: &str) -> bool {
        self.names()
            .chain(self.oid)
            .chain(self.foreign_names.iter().copied())
            .any(|known| are_same(known, name))
    }

    /// Whether this name of it is its OID, or the OID's own name, such as id-tc26-gost-3410-2012-256-paramSetA.
    pub(super) fn is_oid(&self, name: &str) -> bool {
        let own_names =
            self.aliases.iter().filter(|alias| alias.starts_with("id-") || alias.starts_with("1."));
        self.oid.iter().chain(own_names).any(|oid| are_same(oid, name))
    }

    /// The published order of its subgroup, and the cofactor.
    pub(super) fn subgroup(&self) -> [BigUint; 2] {
        [self.order() / number(self.cofactor), number(self.cofactor)]
    }

    pub(super) fn p(&self) -> &BigUint {
        #[derive(Deserialize)]
        struct Prime<'a> {
            p: &'a str,
        }
        self.p.get_or_init(|| number(serde_json::from_str::<Prime>(self.curve.get()).expect(WELL_FORMED).p))
    }

    /// The published number of points.
    pub(super) fn order(&self) -> BigUint {
        number(self.order)
    }

    /// The equation that its name stands for.
    pub(super) fn curve(&self) -> Curve {
        self.form(false)
    }

    /// The equation that its OID, or else its name, stands for.
    pub(super) fn form(&self, is_oid: bool) -> Curve {
        let json = self.oid_form.as_ref().filter(|_| is_oid).map_or(self.curve, |form| form.curve);
        serde_json::from_str(json.get()).expect(WELL_FORMED)
    }

    /// The published generator, on the equation of `form`, with its order and cofactor.
    pub(super) fn claims(&self, is_oid: bool) -> Claims {
        let generator =
            self.oid_form.as_ref().filter(|_| is_oid).map(|form| form.generator).or(self.generator);
        Claims {
            generator: generator.map(|point| Point::Affine(point.map(String::from))),
            subgroup_order: Some(self.subgroup()[0].to_string()),
            cofactor: Some(self.cofactor.into()),
            ..Claims::default()
        }
    }
}

fn number(digits: &str) -> BigUint {
    digits.parse().expect(WELL_FORMED)
}

/// The hard prime factors of the numbers that the audit of a listed curve with this order needs. They are only
/// hints: the audit divides by each, and tests it.
pub(super) fn shipped_factors(order: &BigUint) -> Vec<BigUint> {
    static FACTORS: LazyLock<BTreeMap<&str, Vec<&str>>> =
        LazyLock::new(|| serde_json::from_str(include_str!("../../data/factors.json")).expect(WELL_FORMED));
    let order = order.to_string();
    let listed = NAMED_CURVES.iter().filter(|listed| listed.order == order);
    listed.filter_map(|listed| FACTORS.get(listed.name)).flatten().map(|prime| number(prime)).collect()
}

pub(super) fn lookup(name: &str) -> Option<&'static NamedCurve> {
    static BY_NAME: LazyLock<BTreeMap<String, &NamedCurve>> = LazyLock::new(|| {
        let names = |curve: &'static NamedCurve| {
            curve.names().chain(curve.oid).map(move |name| (folded(name), curve))
        };
        NAMED_CURVES.iter().rev().flat_map(names).collect()
    });
    (name.len() <= MAX_NAME_BYTES).then(|| BY_NAME.get(&folded(name)).copied())?
}

pub(crate) fn find(name: &str) -> Result<&'static NamedCurve> {
    lookup(name).ok_or_else(|| Error::new(ErrorCode::UnknownCurve, why_unknown(name)))
}

fn why_unknown(name: &str) -> String {
    // A long text may be a key, so it is not shown.
    let is_oid = name.contains('.') && name.chars().all(|letter| letter == '.' || letter.is_ascii_digit());
    let shown =
        if is_oid || name.len() <= MAX_SHOWN_BYTES { quoted(name) } else { "like this long text".into() };
    if name.is_empty() {
        "there is no curve in it".into()
    } else if is_binary(name) {
        format!("{shown} is not supported: {BINARY_FIELD}")
    } else if NamedSet::find(name).is_some() {
        format!(
            "{shown} is a parameter set, not a curve; for the curve of one of its keys, give the set's \
             name as p, montgomery as the model, and the key as the coefficient a"
        )
    } else if is_oid {
        format!("no listed curve over a prime field has the OID {shown}; give its explicit parameters")
    } else if may_be_hex(name) && (name.len() > MAX_SHOWN_BYTES || name.contains(':')) {
        "that is a number, not a curve; give p and the coefficients".into()
    } else {
        let nearest = suggestion(name, NAMED_CURVES.iter().flat_map(NamedCurve::names));
        format!(
            "no curve is named {shown}{nearest}; use a listed name such as P-256, or give the coefficients"
        )
    }
}

/// Whether SEC 2, X9.62 or FIPS 186-4 gives this name to a curve over a binary field.
pub(super) fn is_binary(name: &str) -> bool {
    let nist = ["B", "K", "nistb", "nistk"].into_iter();
    let mut nist = nist.flat_map(|kind| [163, 233, 283, 409, 571].map(|bits| format!("{kind}{bits}")));
    ["sect", "c2pnb", "c2tnb", "c2onb"].iter().any(|prefix| name.to_ascii_lowercase().starts_with(prefix))
        || nist.any(|known| are_same(&known, name))
}
