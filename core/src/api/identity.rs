//! Which listed curve some numbers are, and whether the name and the generator that came with them fit.

use isoscope_algebra::error::Result;

use super::Engine;
use super::claimed::ClaimedPoint;
use super::curve::Evaluated;
use super::named::{NAMED_CURVES, NamedCurve};
use crate::algebra::{Curve, Model, Point};

/// What the list of named curves says of a curve.
pub(super) struct Identity {
    /// The listed curve that has these numbers, in this model or another.
    pub(super) listed: Option<&'static NamedCurve>,
    /// Whether a generator came with it that is not the listed one.
    has_other_generator: bool,
    /// The listed curve whose name or OID came with it, if that is another curve.
    impersonated: Option<&'static NamedCurve>,
    /// A name or an OID came with it that is not listed, and that no answer shows.
    has_unused_name: bool,
    /// The name that came with it.
    own_name: Option<String>,
}

/// The equation y² = x³ + ax + b that the standards give for a curve of any model.
struct ShortForm {
    curve: Curve,
    /// The image of the generator, if there is one and it is on the curve.
    generator: Option<Point>,
}

impl ShortForm {
    fn new(curve: &Curve, generator: Option<&ClaimedPoint>) -> Result<Self> {
        let map = curve.to_short()?;
        let generator = generator.and_then(|point| point.placed(curve));
        Ok(Self {
            curve: map.codomain().clone(),
            generator: generator.map(|point| map.image(&point)).transpose()?,
        })
    }
}

/// Whether a change of scale takes `theirs` to `ours`, which have one j other than 0 and 1728; and if it does, whether
/// it takes their generator to ours or its opposite.
fn compare_scaled(theirs: &ShortForm, ours: &ShortForm) -> Option<bool> {
    let [[.., a, b], [.., scaled_a, scaled_b]] = [theirs, ours].map(|form| form.curve.ainvs());
    let scale = a * scaled_b * (b * scaled_a).inverse()?;
    scale.sqrt()?;
    let abscissa = |form: &ShortForm| Some(form.generator.as_ref()?.coordinates()?.0);
    Some(abscissa(theirs).map(|x| x * scale) == abscissa(ours))
}

impl Identity {
    pub(super) fn of(
        evaluated: &Evaluated,
        generator: Option<&ClaimedPoint>,
        engine: &Engine,
    ) -> Result<Self> {
        let generator = generator.filter(|generator| **generator != ClaimedPoint::Unread);
        let names: Vec<_> = evaluated.own_claims.name.iter().chain(&evaluated.own_claims.oid).collect();
        let is_claimed = |listed: &NamedCurve| {
            evaluated.named.is_some_and(|named| named.name == listed.name)
                || names.iter().any(|name| listed.goes_by(name))
        };
        // Each with whether its generator is another.
        let (mut matches, mut scaled) = (Vec::new(), Vec::new());
        for listed in NAMED_CURVES.iter().filter(|listed| listed.p() == evaluated.field().p()) {
            let other = listed.curve().evaluate_beside(Some(evaluated.field()), engine, &())?;
            if other.field() != evaluated.field()
                || other.weierstrass().j_invariant() != evaluated.weierstrass().j_invariant()
            {
                continue;
            }
            let standard =
                listed.claims(false).generator.map(|point| ClaimedPoint::read(&point, &other.curve));
            let theirs = ShortForm::new(&other.curve, standard.transpose()?.as_ref())?;
            let ours = ShortForm::new(&evaluated.curve, generator)?;
            let differs = |is_same: bool| generator.is_some() && theirs.generator.is_some() && !is_same;
            if ours.curve == theirs.curve {
                // A Montgomery curve's generator is used by its x alone, and sources differ on its y.
                let is_opposite = matches!(other.curve.model(), Model::Montgomery { .. })
                    && ours.generator.as_ref().map(|point| -point) == theirs.generator;
                matches.push((listed, differs(ours.generator == theirs.generator || is_opposite)));
            } else if is_claimed(listed) {
                scaled.extend(compare_scaled(&theirs, &ours).map(|is_same| (listed, differs(is_same))));
            }
        }
        // An isomorphic equation has a right to the name, unless it is listed under a name of its own.
        if matches.is_empty() {
            matches = scaled;
        }
        let is_unlisted = |name: &&String| !NAMED_CURVES.iter().any(|listed| listed.goes_by(name));
        let own = &evaluated.own_claims;
        let has_unused_name = own
            .oid
            .iter()
            .chain(own.name.iter().filter(|_| !matches.is_empty()))
            .any(|name| is_unlisted(&name));
        let mut false_names =
            names.iter().filter(|name| !matches.iter().any(|(listed, _)| listed.goes_by(name)));
        let impersonated = false_names.find_map(|name| super::named::find(name).ok());
        // A few curves are listed twice, under the names of two standards.
        let best = matches.iter().min_by_key(|(listed, is_other)| (!is_claimed(listed), *is_other));
        Ok(Self {
            listed: best.map(|(listed, _)| *listed),
            has_other_generator: best.is_some_and(|(_, is_other)| *is_other),
            impersonated,
            has_unused_name,
            own_name: evaluated.own_claims.name.clone(),
        })
    }

    /// The listed curve, unless it has another generator.
    pub(super) fn standard(&self) -> Option<&'static NamedCurve> {
        self.listed.filter(|_| !self.has_other_generator)
    }

    /// The name to head an answer with. It is never a listed name that the curve has no right to.
    pub(super) fn name(&self) -> Option<String> {
        let own = self.own_name.as_ref().filter(|_| self.listed.is_none() && self.impersonated.is_none());
        // A Cyrillic P or a space of no width would make an unlisted name look like a listed one.
        let plain = |letter: char| if letter.is_ascii() { letter } else { '?' };
        let own = own.map(|name| name.chars().map(plain).collect());
        self.standard().map(|listed| listed.name.into()).or(own)
    }

    /// The parts of the curve's text that were not read, with a name that nothing could be checked against.
    pub(super) fn unread(&self, evaluated: &Evaluated) -> Vec<String> {
        let name = self.has_unused_name.then(|| "a name or an OID that is not listed".into());
        evaluated.unread.iter().cloned().chain(name).collect()
    }

    /// A sentence on what does not fit. It holds none of the user's text.
    pub(super) fn misfit(&self) -> Option<String> {
        let other_generator = if self.has_other_generator { " with another generator" } else { "" };
        match (self.impersonated, self.listed) {
            (Some(claimed), Some(listed)) => Some(format!(
                "The curve is labelled {}, but it is {}{other_generator}.",
                claimed.name, listed.name
            )),
            (Some(claimed), None) => Some(format!(
                "The curve is labelled {}, but these are not that curve's parameters.",
                claimed.name
            )),
            (None, Some(listed)) if self.has_other_generator => Some(format!(
                "This is {0} with another generator, so its maker may be able to sign for a real {0} key.",
                listed.name
            )),
            (None, _) => None,
        }
    }
}
