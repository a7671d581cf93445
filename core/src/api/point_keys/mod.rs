//! Public keys that are points of a curve: of the one that `params` gives, or each of the one that it names itself.

mod curve;
mod read;

use std::sync::Arc;

use isoscope_algebra::error::{At, Error, ErrorCode, Result};
use isoscope_algebra::observer::Observer;
use isoscope_algebra::threads;
use isoscope_audit::weakness::resists_rho;
use isoscope_csidh::keys::encoding::{Encoding, Written};
use isoscope_csidh::keys::{Reason, Rejection};
use isoscope_csidh::supersingular::Method;
use isoscope_group::{Fault, PointEncoding};
use num_bigint::BigUint;

use super::named::{self, NAMED_CURVES, NamedCurve};
use super::{Engine, Key, KeyOptions, Params, ValidWith, Verdict, Warning, cost};
pub(super) use curve::KeyCurve;
use read::{Carrier, EncodedPoint, Read};

/// The products for each bit of p in the worst case: a ladder by the order, and one by the cofactor.
const PRODUCTS_A_BIT: f64 = 25.0;
/// The time to read a certificate, and the length from which a key may be one, or have explicit parameters.
const CARRIER_SECONDS: f64 = 1e-4;
const MIN_CARRIER_BYTES: usize = 250;
/// The audit of explicit parameters of a usual size.
const AUDIT_SECONDS: f64 = 0.02;

#[derive(Clone)]
pub(super) struct PointKeys {
    engine: Engine,
    /// The curve of all keys, or `None` if each key names its own.
    curve: Option<Arc<KeyCurve>>,
    /// The lengths that a bare key may have.
    lengths: Vec<usize>,
}

/// What `params` asks for, if it asks for points.
pub(super) enum Asked {
    Auto,
    Listed(&'static NamedCurve, bool),
    Own(Box<curve::Own>),
}

impl Asked {
    pub(super) fn of(options: &KeyOptions, engine: &Engine) -> Result<Option<Self>> {
        let asked = match &options.params {
            params if params.is_auto() => Self::Auto,
            Params::Named(name) => match named::lookup(name) {
                Some(listed) => Self::Listed(listed, listed.is_oid(name)),
                None => return Ok(None),
            },
            Params::Curve { curve, subgroup_order, cofactor } => {
                Self::Own(Box::new((Clone::clone(&**curve), subgroup_order.clone(), cofactor.clone())))
            }
            Params::Prime(_) | Params::Custom { .. } => return Ok(None),
        };
        if !matches!(options.method, Method::Auto | Method::Subgroup) {
            let detail = format!("the method {} tests curves, but these keys are points", options.method);
            return Err(Error::removing(ErrorCode::MethodNotApplicable, detail, "method"));
        }
        if options.encoding != Encoding::default() {
            let detail = "a point is always read in its curve's usual encoding, so no other can be chosen";
            return Err(Error::removing(ErrorCode::InvalidRequest, detail, "encoding"));
        }
        match asked {
            Self::Listed(listed, _) if listed.p().bits() > engine.limits().max_prime_bits => {
                let detail = format!(
                    "{} has {} bits, and the limit is {}",
                    listed.name,
                    listed.p().bits(),
                    engine.limits().max_prime_bits
                );
                Err(Error::new(ErrorCode::LimitExceeded, detail).at("/params"))
            }
            asked => Ok(Some(asked)),
        }
    }

    pub(super) fn seconds(&self, engine: &Engine, keys: usize) -> Result<f64> {
        let (q, preparation, lanes) = match self {
            Self::Auto => {
                (BigUint::from(1u32) << 520, keys as f64 * CARRIER_SECONDS, engine.backend().lanes())
            }
            Self::Listed(listed, _) => (listed.order(), 0.0, engine.backend().lanes()),
            Self::Own(own) => {
                let curve = own.0.outline(engine.limits()).map_err(|error| error.at("/params"))?;
                let preparation =
                    2.0 * curve.setup_seconds() + curve.claims_seconds() + cost::check_seconds(&curve.q);
                (curve.q, preparation, if curve.degree == 1 { engine.backend().lanes() } else { 1 })
            }
        };
        let has_ladder = !matches!(self, Self::Listed(listed, _) if listed.cofactor == "1");
        let products = q.bits() as f64 * if has_ladder { PRODUCTS_A_BIT } else { 1.0 };
        let passes = keys.div_ceil(lanes).div_ceil(threads::count());
        Ok(preparation + passes as f64 * products * cost::product_seconds(engine.backend(), &q))
    }

    /// The time to audit the keys that may have explicit parameters. A batch has few different ones.
    pub(super) fn further_seconds(keys: &[Key]) -> f64 {
        let is_long = |key: &&Key| match &key.0 {
            Written::Text(text) => {
                text.len() >= MIN_CARRIER_BYTES
                    && !text.trim_start_matches("0x").bytes().all(|digit| digit.is_ascii_hexdigit())
                    || text.starts_with("3082")
            }
            Written::Bytes(bytes) => bytes.len() >= MIN_CARRIER_BYTES,
            Written::Number(_) | Written::Unreadable(_) => false,
        };
        keys.iter().filter(is_long).take(8).count() as f64 * AUDIT_SECONDS
    }
}

fn rejection(fault: Fault) -> Rejection {
    let reason = match fault {
        Fault::Malformed(_) => Reason::Malformed,
        Fault::OutOfRange => Reason::OutOfRange,
        Fault::NotOnCurve => Reason::NotOnCurve,
        Fault::Infinity => Reason::Infinity,
        Fault::SmallOrder => Reason::SmallOrder,
        Fault::WrongSubgroup => Reason::WrongSubgroup,
    };
    Rejection::new(reason, fault.detail())
}

impl PointKeys {
    pub(super) fn new(asked: &Asked, engine: &Engine) -> Result<Self> {
        let curve = match asked {
            Asked::Auto => None,
            Asked::Listed(listed, is_oid) => Some(KeyCurve::of_listed(listed, *is_oid)),
            Asked::Own(own) => Some(KeyCurve::of_own(own, engine).map_err(|error| error.at("/params"))?),
        };
        let lengths = curve.iter().flat_map(|curve| curve.encoding.lengths(curve.subgroup.curve())).collect();
        Ok(Self { engine: engine.clone(), curve, lengths })
    }

    pub(super) fn has_one_curve(&self) -> bool {
        self.curve.is_some()
    }

    /// The length of the bare key that starts with this byte, or of a compressed one.
    pub(super) fn length(&self, first: Option<u8>) -> Option<usize> {
        let KeyCurve { encoding, subgroup, .. } = &**self.curve.as_ref()?;
        Some(first.map_or(self.lengths[0], |first| encoding.length_from(subgroup.curve(), first)))
    }

    /// The bytes of a well-formed key, if they can stand alone as a key of the curve that was asked for.
    pub(super) fn bare_bytes(&self, key: &Written) -> Option<Vec<u8>> {
        let EncodedPoint { curve, encoding, bytes } = self.read(key, &()).ok()?.point.ok()?;
        let is_alike = self
            .curve
            .as_ref()
            .is_some_and(|own| own.encoding == encoding && own.subgroup.curve() == curve.subgroup.curve());
        (is_alike && encoding.split(curve.subgroup.curve(), &bytes).is_ok()).then(|| bytes.into())
    }

    /// The subgroup's order and the compressed point, which are equal for two spellings of one key.
    pub(super) fn identity(&self, key: &Written) -> Option<Vec<u8>> {
        let EncodedPoint { curve, encoding, bytes } = self.read(key, &()).ok()?.point.ok()?;
        let own = curve.subgroup.curve();
        encoding.split(own, &bytes).ok()?;
        let is_usual = encoding == curve.encoding && bytes.len() == encoding.lengths(own)[0];
        // A point that is off the curve has no other spelling.
        let compressed =
            (!is_usual).then(|| own.decode(&bytes).and_then(|point| point.encode(true)).ok()).flatten();
        Some([curve.subgroup.order().to_bytes_be(), compressed.unwrap_or_else(|| bytes.into())].concat())
    }

    /// Each verdict, and whether its key may be anything at all, since no carrier was recognised.
    pub(super) fn check(
        &self,
        keys: &[&Written],
        diagnose: bool,
        observer: &dyn Observer,
    ) -> Result<Vec<(Verdict, bool)>> {
        // The keys of each curve share their passes, wherever they stand.
        let mut groups: Vec<(Arc<KeyCurve>, Vec<usize>, Vec<_>)> = Vec::new();
        let mut verdicts = Vec::with_capacity(keys.len());
        for (index, key) in keys.iter().enumerate() {
            let Read { point, carrier } = self.read(key, observer)?;
            let mut verdict = Verdict::proven(Method::Subgroup);
            let parts = point.and_then(|EncodedPoint { curve, encoding, bytes }| {
                let parts = encoding.split(curve.subgroup.curve(), &bytes).map_err(rejection)?;
                let group = groups.iter().position(|(known, ..)| Arc::ptr_eq(known, &curve));
                let group = group.unwrap_or_else(|| {
                    groups.push((Arc::clone(&curve), Vec::new(), Vec::new()));
                    groups.len() - 1
                });
                // The user who names a curve has chosen it. Here a stranger has.
                if self.curve.is_none() && !resists_rho(curve.subgroup.order()) {
                    verdict.warnings.push(Warning::SmallSubgroup);
                }
                groups[group].1.push(index);
                groups[group].2.push(parts);
                Ok(())
            });
            if let Err(rejection) = parts {
                verdict.reject(rejection);
            }
            let is_bare = carrier.is_none();
            if let Some(carrier) = carrier {
                let Carrier { owner, curve, audit } = *carrier;
                verdict = Verdict { owner, curve, audit, ..verdict };
            }
            verdicts.push((verdict, is_bare));
        }
        for (curve, indices, parts) in groups {
            for (index, fault) in
                indices.into_iter().zip(curve.subgroup.judge(self.engine.backend(), &parts, observer)?)
            {
                fault.into_iter().for_each(|fault| verdicts[index].0.reject(rejection(fault)));
            }
        }
        for ((verdict, is_bare), key) in verdicts.iter_mut().zip(keys).filter(|_| diagnose) {
            if !verdict.valid && *is_bare {
                verdict.valid_with = self.other_curves(key, observer)?;
                verdict.hint = verdict.valid_with.as_ref().map(ValidWith::hint);
            }
        }
        Ok(verdicts)
    }

    /// The listed curves on which a bare key is valid. Only a key with both coordinates says that much: half of all
    /// compressed keys are valid on any curve of prime order.
    fn other_curves(&self, key: &Written, observer: &dyn Observer) -> Result<Option<ValidWith>> {
        let Some(bytes) = super::mistakes::bytes(key).filter(|bytes| bytes.first() == Some(&4)) else {
            return Ok(None);
        };
        let mut params = Vec::new();
        for listed in
            NAMED_CURVES.iter().filter(|listed| 2 * listed.p().bits().div_ceil(8) + 1 == bytes.len() as u64)
        {
            let KeyCurve { subgroup, encoding, .. } = &*KeyCurve::of_listed(listed, false);
            if let (PointEncoding::Sec1, Ok(parts)) = (encoding, encoding.split(subgroup.curve(), &bytes))
                && subgroup.judge(self.engine.backend(), &[parts], observer)? == [None]
            {
                params.push(listed.name);
            }
        }
        Ok((!params.is_empty()).then_some(ValidWith { params, encoding: None }))
    }
}

impl std::fmt::Debug for PointKeys {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter
            .debug_tuple("PointKeys")
            .field(&self.curve.as_ref().map(|curve| curve.subgroup.curve()))
            .finish()
    }
}
