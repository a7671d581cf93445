//! Validating any number of keys against a parameter set that is prepared once.

use isoscope_algebra::error::At;
use std::sync::Arc;

use super::point_keys::{Asked, PointKeys};
use super::pointer::at_method;
use super::signature::lengths::{Part, set_of_private_length};
use super::signature::version_3;
use super::{
    Certificate, Engine, Key, KeyOptions, ValidWith, Verdict, Warning, cost, jobs, mistakes, private_shape,
    signature, x25519,
};
use isoscope_algebra::error::{Error, ErrorCode, Result};
use isoscope_algebra::field::Backend;
use isoscope_algebra::observer::{Muted, Observer, checkpoint};
use isoscope_csidh::keys::encoding::{Encoding, Written};
use isoscope_csidh::keys::params::{KeyModel, ParameterSet};
use isoscope_csidh::keys::validate::{Judgement, Rules};
use isoscope_csidh::keys::{Reason, Rejection, diagnose};
use isoscope_csidh::supersingular::Method;
use isoscope_formats::key::carrier;
use isoscope_formats::key::file::Kind;
use isoscope_formats::key::private::Recogniser;
use isoscope_formats::key::public_bytes;
use isoscope_sqisign::v3::{self, ValidKey};
use num_bigint::BigUint;

/// Enough keys to hide the set-up of a job, and to fill lanes after the unreadable ones leave.
const MAX_KEYS_A_JOB: usize = 32;
/// The most points in a job. Testing a point is a thousand times as quick as testing a curve.
const MAX_POINTS_A_JOB: usize = 256;
const X25519_SECONDS: f64 = 1e-4;

/// Validates public keys. Use it for a stream of keys, since a custom prime is tested only once and no limit applies to
/// the number of keys.
#[derive(Clone, Debug)]
pub struct Validator {
    backend: Backend,
    scheme: Scheme,
    options: KeyOptions,
}

#[derive(Clone, Debug)]
enum Scheme {
    Csidh(Arc<ParameterSet>),
    X25519,
    Sqisign(&'static v3::ParameterSet),
    Points(PointKeys),
}

impl Scheme {
    /// The scheme that the options name, if its keys have a single encoding and a single test.
    fn fixed(options: &KeyOptions) -> Result<Option<Self>> {
        if options.params.is_x25519() {
            return admit_x25519(options).map(|()| Some(Self::X25519));
        }
        let Some(set) = options.params.signature_set() else { return Ok(None) };
        admit_sqisign(options).map(|()| Some(Self::Sqisign(set)))
    }
}

impl Engine {
    /// A validator with these options. Fails if the parameter set does not exist, or the method does not apply to it.
    pub fn validator(&self, options: &KeyOptions) -> Result<Validator> {
        refuse_general_method(options.method)?;
        if let Some(scheme) = Scheme::fixed(options)? {
            let options = KeyOptions { method: Method::Ladder, ..options.clone() };
            return Ok(Validator { backend: self.backend(), scheme, options });
        }
        if let Some(asked) = Asked::of(options, self)? {
            let options = KeyOptions { method: Method::Subgroup, ..options.clone() };
            return Ok(Validator {
                backend: self.backend(),
                scheme: Scheme::Points(PointKeys::new(&asked, self)?),
                options,
            });
        }
        let set = options.params.resolve(self.limits())?;
        let method = options.method.resolve(&set.prime, true, options.certificate).map_err(at_method)?;
        Ok(Validator {
            backend: self.backend(),
            scheme: Scheme::Csidh(set),
            options: KeyOptions { method, ..options.clone() },
        })
    }
}

impl Validator {
    /// The length in bytes of a binary key, or of a compressed point. `None` if the encoding is `integer`, or the set
    /// is `auto`.
    pub fn key_length(&self) -> Option<usize> {
        match &self.scheme {
            Scheme::Csidh(set) => self.options.encoding.length(set.prime.field.modulus().bits()),
            Scheme::X25519 => Some(size_of::<x25519::Abscissa>()),
            Scheme::Sqisign(set) => Some(set.key_length()),
            Scheme::Points(points) => points.length(None),
        }
    }

    /// The length of the binary key that starts with this byte. It is not a stable interface.
    #[doc(hidden)]
    pub fn key_length_from(&self, first: u8) -> Option<usize> {
        match &self.scheme {
            Scheme::Points(points) => points.length(Some(first)),
            _ => self.key_length(),
        }
    }

    /// Which forms our readers of key files look for. It is not a stable interface.
    #[doc(hidden)]
    pub fn file_kind(&self) -> Kind {
        match &self.scheme {
            Scheme::Csidh(_) | Scheme::Sqisign(_) => Kind::Bare,
            Scheme::X25519 => Kind::X25519,
            Scheme::Points(points) if points.has_one_curve() => Kind::Points,
            Scheme::Points(_) => Kind::Carried,
        }
    }

    /// What tells private keys from public ones in our readers of key files. It is not a stable interface.
    #[doc(hidden)]
    pub const RECOGNISE_PRIVATE: Recogniser = private_shape::extent;

    /// Reads a key, and gives bytes that are equal for two spellings of one key. It is `None` if the key is
    /// malformed or out of range, or has the shape of a private key or of a piece of one.
    ///
    /// A key is not tested, unless it is of SQIsign 3.0, where only the test tells it from a piece of a private key.
    pub fn read(&self, key: &Key) -> Option<Vec<u8>> {
        let value = self.identity(key).filter(|_| !self.has_private_shape(&key.0))?;
        match self.scheme {
            Scheme::Sqisign(set) => {
                version_3::judge_keys(set, self.backend, &[&key.0])[0].is_ok().then_some(value)
            }
            Scheme::Csidh(_) | Scheme::X25519 | Scheme::Points(_) => Some(value),
        }
    }

    /// Writes a public key out again from its decoded bytes, so that nothing of the text around it goes on. The text
    /// is hex, or decimal for the `integer` encoding. It is `None` whenever [`read`](Self::read) is, and for the set `auto`.
    pub fn rewrite(&self, key: &Key) -> Option<String> {
        let value = self.read(key)?;
        if let Scheme::Points(points) = &self.scheme {
            return points.bare_bytes(&key.0).map(hex::encode);
        }
        let Some(length) = self.key_length() else { return Some(BigUint::from_bytes_be(&value).to_string()) };
        Some(match (&self.scheme, &key.0) {
            (Scheme::X25519, key) => hex::encode(x25519::decode(key).ok()?),
            (Scheme::Csidh(_), Written::Text(text)) => hex::encode(public_bytes(text, length).ok()?),
            (_, key) => hex::encode(signature::bytes(key).ok()?),
        })
    }

    /// What [`read`](Self::read) gives, whatever the key's shape. It is not a stable interface.
    #[doc(hidden)]
    pub fn identity(&self, key: &Key) -> Option<Vec<u8>> {
        Some(match &self.scheme {
            Scheme::Csidh(set) => self.options.encoding.decode(&key.0, set).ok()?.to_bytes_be(),
            Scheme::X25519 => x25519::reduced(&x25519::decode(&key.0).ok()?).to_bytes_be(),
            // The last byte is a hint, of which one curve has many.
            Scheme::Sqisign(set) => signature::bytes(&key.0)
                .ok()
                .filter(|bytes| bytes.len() == set.key_length())?
                .split_last()?
                .1
                .into(),
            Scheme::Points(points) => points.identity(&key.0)?,
        })
    }

    fn csidh_set(&self) -> Option<&ParameterSet> {
        match &self.scheme {
            Scheme::Csidh(set) => Some(set),
            Scheme::X25519 | Scheme::Sqisign(_) | Scheme::Points(_) => None,
        }
    }

    fn has_private_shape(&self, key: &Written) -> bool {
        if let (Scheme::Points(_), Written::Text(text)) = (&self.scheme, key)
            && carrier::read(text).is_some_and(|carried| carried.key.is_ok())
        {
            return false;
        }
        let has_private_length = |bytes: Vec<u8>| set_of_private_length(bytes.len()).is_some();
        if matches!(self.scheme, Scheme::Sqisign(_)) && signature::bytes(key).is_ok_and(has_private_length) {
            return true;
        }
        let is_toy = self.csidh_set().is_some_and(|set| *set.prime.p() == 419u32.into());
        private_shape::is_private(
            key,
            is_toy && !matches!(self.options.encoding, Encoding::Le | Encoding::Be),
        )
    }

    /// A verdict for each key, in order. Pass many at once: a vector holds up to eight.
    pub fn check(&self, keys: &[Key]) -> Result<Vec<Verdict>> {
        self.check_observed(keys, &())
    }

    /// Validates keys as [`check`](Self::check) does, reporting to an observer that can cancel the work.
    pub fn check_observed(&self, keys: &[Key], observer: &dyn Observer) -> Result<Vec<Verdict>> {
        let most = if matches!(self.scheme, Scheme::Points(_)) { MAX_POINTS_A_JOB } else { MAX_KEYS_A_JOB };
        jobs::run(keys, self.backend, most, observer, |keys, observer| self.check_job(keys, observer))
    }

    fn check_job(&self, keys: &[Key], observer: &dyn Observer) -> Result<Vec<Verdict>> {
        let written: Vec<_> = keys.iter().map(|key| &key.0).collect();
        let mut verdicts = match &self.scheme {
            Scheme::Csidh(set) => self.check_curves(set, &written, observer)?,
            Scheme::X25519 => x25519::judge(self.backend, &written)
                .into_iter()
                .map(|rejection| self.uncertified(rejection))
                .collect(),
            Scheme::Sqisign(set) => checkpoint(observer).map(|()| self.check_signing_keys(set, &written))?,
            Scheme::Points(points) => return self.check_points(points, &written, observer),
        };
        for (verdict, key) in verdicts.iter_mut().zip(written) {
            if !verdict.valid {
                self.name_mistake(verdict, key);
            } else if matches!(self.scheme, Scheme::X25519) && self.has_private_shape(key) {
                // X25519 takes nearly any 32 bytes, and so a piece of another scheme's private key.
                verdict.warnings.push(Warning::PrivateKey);
            }
        }
        Ok(verdicts)
    }

    fn check_points(
        &self,
        points: &PointKeys,
        keys: &[&Written],
        observer: &dyn Observer,
    ) -> Result<Vec<Verdict>> {
        let verdicts = points.check(keys, self.options.diagnose, observer)?.into_iter().zip(keys);
        let complete = |((mut verdict, is_bare), key): ((Verdict, bool), &&Written)| {
            if is_bare && !verdict.valid {
                self.name_mistake(&mut verdict, key);
            }
            verdict.warnings.extend(self.options.certificate.then_some(Warning::CertificateUnavailable));
            verdict
        };
        Ok(verdicts.map(complete).collect())
    }

    fn name_mistake(&self, verdict: &mut Verdict, key: &Written) {
        if self.has_private_shape(key) {
            verdict.warnings.push(Warning::PrivateKey);
            // The usual words may quote the key.
            verdict.detail = Some("this has the shape of a private key; give its public key".into());
        } else if let (Some(Reason::Malformed), Some(detail), Some(length)) =
            (verdict.reason, &mut verdict.detail, self.key_length())
            // The others have already said what a length may mean.
            && matches!(self.scheme, Scheme::Csidh(_) | Scheme::X25519)
        {
            detail.extend(mistakes::sets_of_its_length(key, self.options.encoding, length));
        }
    }

    /// The verdict on a key of a scheme that has no certificates.
    fn uncertified(&self, rejection: Option<Rejection>) -> Verdict {
        let mut verdict = self.verdict(Judgement { rejection, tested: None });
        verdict.warnings.extend(self.options.certificate.then_some(Warning::CertificateUnavailable));
        verdict
    }

    fn check_signing_keys(&self, set: &v3::ParameterSet, keys: &[&Written]) -> Vec<Verdict> {
        let verdict = |outcome| match outcome {
            Ok(ValidKey { is_base_curve: true }) if self.options.strict => self.uncertified(Some(
                Rejection::new(Reason::BaseCurve, "the curve has j = 1728, so anyone can sign"),
            )),
            Ok(ValidKey { is_base_curve }) => {
                let mut verdict = self.uncertified(None);
                verdict.warnings.extend(is_base_curve.then_some(Warning::BaseCurve));
                verdict
            }
            Err(rejection) => self.uncertified(Some(rejection)),
        };
        version_3::judge_keys(set, self.backend, keys).into_iter().map(verdict).collect()
    }

    fn check_curves(
        &self,
        set: &ParameterSet,
        written: &[&Written],
        observer: &dyn Observer,
    ) -> Result<Vec<Verdict>> {
        let KeyOptions { encoding, method, strict, certificate, .. } = self.options;
        let rules = Rules { backend: self.backend, set, encoding, method, strict, witnesses: certificate };
        let mut verdicts: Vec<_> =
            rules.judge(written, observer)?.into_iter().map(|found| self.verdict(found)).collect();
        if self.options.diagnose {
            let (invalid, keys): (Vec<_>, Vec<_>) = verdicts
                .iter_mut()
                .zip(written.iter().copied())
                .filter(|(verdict, _)| !verdict.valid)
                .unzip();
            if !keys.is_empty() {
                for (verdict, hint) in
                    invalid.into_iter().zip(diagnose::hints(&rules, &keys, &Muted(observer))?)
                {
                    verdict.valid_with = hint.map(|(params, encoding)| ValidWith { params, encoding });
                    verdict.hint = verdict.valid_with.as_ref().map(ValidWith::hint);
                }
            }
        }
        Ok(verdicts)
    }

    fn verdict(&self, Judgement { rejection, tested }: Judgement) -> Verdict {
        let mut verdict = Verdict::proven(self.options.method);
        rejection.into_iter().for_each(|rejection| verdict.reject(rejection));
        let Some((coefficient, test)) = tested else { return verdict };
        verdict.method = test.method;
        // A rejected key is invalid whatever the test's error: a curve on the wrong level is no
        // key, supersingular or not.
        verdict.error_log2 = test.error_log2.filter(|_| verdict.valid);
        verdict.proven = verdict.error_log2.is_none();
        if verdict.valid && self.csidh_set().is_some_and(|set| coefficient == set.base) {
            verdict.warnings.push(Warning::BaseCurve);
        }
        if self.options.certificate {
            let curve = self.csidh_set().and_then(|set| set.curve(&coefficient));
            verdict.certificate =
                curve.zip(test.witness).map(|(curve, witness)| Certificate::new(&curve, &witness));
            if verdict.certificate.is_none() {
                verdict.warnings.push(Warning::CertificateUnavailable);
            }
        }
        verdict
    }
}

fn refuse_general_method(method: Method) -> Result<()> {
    if method == Method::SutherlandGeneral {
        let detail = "sutherland-general is for curves of any model, and is slow on keys";
        return Err(
            Error::setting(ErrorCode::MethodNotApplicable, detail, "method", "sutherland").at("/method")
        );
    }
    Ok(())
}

fn admit_x25519(options: &KeyOptions) -> Result<()> {
    if !matches!(options.method, Method::Auto | Method::Ladder) {
        let detail = format!("the method {} tests curves, but an x25519 key is a point", options.method);
        return Err(Error::removing(ErrorCode::MethodNotApplicable, detail, "method"));
    }
    x25519::refuse_encoding(options.encoding)
}

fn admit_sqisign(options: &KeyOptions) -> Result<()> {
    if !matches!(options.method, Method::Auto | Method::Ladder) {
        let detail = format!(
            "the method {} tests curves over F_p, but SQIsign's curves are over F_p²",
            options.method
        );
        return Err(Error::removing(ErrorCode::MethodNotApplicable, detail, "method"));
    }
    if options.encoding != Encoding::default() {
        let detail = "a key of SQIsign has only one encoding, so no other can be chosen";
        return Err(Error::removing(ErrorCode::InvalidRequest, detail, "encoding"));
    }
    Ok(())
}

pub(super) fn further_seconds(engine: &Engine, options: &KeyOptions, keys: &[Key]) -> Result<f64> {
    let are_points = Scheme::fixed(options)?.is_none() && Asked::of(options, engine)?.is_some();
    Ok(if are_points { Asked::further_seconds(keys) } else { 0.0 })
}

pub(super) fn seconds(engine: &Engine, options: &KeyOptions, keys: usize) -> Result<f64> {
    refuse_general_method(options.method)?;
    match Scheme::fixed(options)? {
        Some(Scheme::Sqisign(set)) => {
            let each_thread = keys.div_ceil(isoscope_algebra::threads::count());
            return Ok(version_3::seconds(set, engine.backend(), Part::Key, each_thread));
        }
        Some(_) => return Ok(keys as f64 * X25519_SECONDS),
        None => {}
    }
    if let Some(asked) = Asked::of(options, engine)? {
        return asked.seconds(engine, keys);
    }
    let modulus = options.params.modulus(engine.limits())?;
    let p = &modulus.p;
    let backend = engine.backend();
    let factored = options.certificate || matches!(options.method, Method::ProductTree | Method::RandomPoint);
    let preparation = modulus.primality_seconds() + if factored { modulus.factoring_seconds() } else { 0.0 };

    let mut products = options.method.products(p, true);
    let mut scalar_products = 0.0;
    if options.certificate && options.params.key_model() == KeyModel::MontgomeryMinus {
        scalar_products += Method::ProductTree.products(p, false);
    } else if options.certificate {
        products += Method::ProductTree.products(p, true);
    }
    if options.diagnose {
        // The other encodings, and the other sets with keys of the same length.
        products += 6.0 * Method::Ladder.products(p, true);
    }
    if keys == 1 {
        return Ok(preparation + cost::scalar_seconds(products + scalar_products, p));
    }
    let passes = keys.div_ceil(backend.lanes()).div_ceil(isoscope_algebra::threads::count()) as f64;
    let scalar =
        cost::scalar_seconds(keys.div_ceil(isoscope_algebra::threads::count()) as f64 * scalar_products, p);
    Ok(preparation + passes * products * cost::product_seconds(backend, p) + scalar)
}
