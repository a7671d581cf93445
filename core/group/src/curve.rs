//! Elliptic curves.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use isoscope_algebra::curve::owned::OwnedCurve;
use isoscope_algebra::curve::short::Short;
use isoscope_algebra::error::{Error, ErrorCode, Result};
use isoscope_algebra::field::{Backend, Ring, Scalars, Value};

use crate::count::Learnt;
use crate::{Element, Field, IntoElement, Model};

/// An elliptic curve in one model. It keeps its order once that is known, and hands it on through isogenies.
///
/// Two curves are equal if their fields and equations are, and their points have the same coordinates.
#[derive(Clone)]
pub struct Curve(Arc<Shared>);

struct Shared {
    field: Field,
    /// The Weierstrass equation that its points are held on.
    equation: OwnedCurve,
    /// The curve's model, or `None` for the Weierstrass form, which most curves have and which then takes no space.
    model: Option<Box<Model>>,
    learnt: Arc<Learnt>,
}

impl Curve {
    /// The short Weierstrass curve y² = x³ + ax + b.
    pub fn new(field: &Field, a: impl IntoElement, b: impl IntoElement) -> Result<Self> {
        let zero = || field.f().zero();
        Self::of_ainvs(field, [zero(), zero(), zero(), a.into_value(field)?, b.into_value(field)?])
    }

    /// The general Weierstrass curve y² + a₁xy + a₃y = x³ + a₂x² + a₄x + a₆, from [a₁, a₂, a₃, a₄, a₆].
    pub fn general(field: &Field, ainvs: [impl IntoElement; 5]) -> Result<Self> {
        let [a1, a2, a3, a4, a6] = ainvs.map(|a| a.into_value(field));
        Self::of_ainvs(field, [a1?, a2?, a3?, a4?, a6?])
    }

    /// The Montgomery curve by² = x³ + ax² + x.
    pub fn montgomery(field: &Field, a: impl IntoElement, b: impl IntoElement) -> Result<Self> {
        let [a, b] = [a.into_value(field)?, b.into_value(field)?];
        let equation =
            OwnedCurve::montgomery(field.tables(), &a, &b).ok_or_else(|| match field.tables().p().bit(0) && !b.is_zero() {
 true => Error::new(ErrorCode::SingularCurve, "with a = 2 or -2 a Montgomery curve crosses itself, so it is not an elliptic curve; choose another a"),
 false => singular("2b"),
})?;
        let model = Model::Montgomery { a: Element::new(field, a), b: Element::new(field, b) };
        Ok(Self::assemble(field, equation, model, Arc::default()))
    }

    /// The twisted Edwards curve ax² + y² = 1 + dx²y².
    pub fn edwards(field: &Field, a: impl IntoElement, d: impl IntoElement) -> Result<Self> {
        let [a, d] = [a.into_value(field)?, d.into_value(field)?];
        let equation = OwnedCurve::edwards(field.tables(), &a, &d).ok_or_else(|| singular("2ad(a - d)"))?;
        let model = Model::Edwards { a: Element::new(field, a), d: Element::new(field, d) };
        Ok(Self::assemble(field, equation, model, Arc::default()))
    }

    /// A curve with this j-invariant: of its twists, the one that PARI's `ellfromj` gives.
    pub fn with_j_invariant(field: &Field, j: impl IntoElement) -> Result<Self> {
        let (f, j) = (field.f(), j.into_value(field)?);
        let (zero, one) = (|| f.zero(), || f.one());
        let ainvs = match (u32::try_from(field.tables().p()), j.is_zero()) {
            (Ok(2), true) => [zero(), zero(), one(), zero(), zero()],
            (Ok(2), false) => [one(), zero(), zero(), zero(), one()],
            (Ok(3), false) => [zero(), j, zero(), zero(), f.neg(&one())],
            _ => {
                let Short { a, b } = Short::with_j_invariant(f, &j);
                [zero(), zero(), zero(), a, b]
            }
        };
        Self::of_ainvs(field, ainvs)
    }

    fn of_ainvs(field: &Field, ainvs: [Value; 5]) -> Result<Self> {
        let equation = OwnedCurve::new(field.tables(), ainvs).ok_or_else(|| singular("its discriminant"))?;
        Ok(Self::assemble(field, equation, Model::Weierstrass, Arc::default()))
    }

    #[inline]
    fn assemble(field: &Field, equation: OwnedCurve, model: Model, learnt: Arc<Learnt>) -> Self {
        let model = (!matches!(model, Model::Weierstrass)).then(|| model.into());
        Self(Arc::new(Shared { field: field.clone(), equation, model, learnt }))
    }

    /// A curve that is isogenous to this one, and so has the same order.
    pub(crate) fn isogenous(&self, equation: OwnedCurve, model: Model) -> Self {
        Self::assemble(self.field(), equation, model, Arc::clone(&self.0.learnt))
    }

    #[doc(hidden)]
    #[inline]
    pub fn equation(&self) -> &OwnedCurve {
        &self.0.equation
    }

    pub(crate) fn learnt(&self) -> &Learnt {
        &self.0.learnt
    }

    pub(crate) fn backend(&self) -> Backend {
        self.field().settings().backend
    }

    /// The field that the curve is defined over.
    #[inline]
    pub fn field(&self) -> &Field {
        &self.0.field
    }

    /// The form of the curve's equation, with the coefficients of a Montgomery or Edwards curve.
    #[inline]
    pub fn model(&self) -> &Model {
        const WEIERSTRASS: &Model = &Model::Weierstrass;
        self.0.model.as_deref().unwrap_or(WEIERSTRASS)
    }

    /// This curve in Weierstrass form, with the coefficients of [`ainvs`](Self::ainvs).
    pub fn weierstrass(&self) -> Self {
        match self.model() {
            Model::Weierstrass => self.clone(),
            _ => self.isogenous(self.equation().clone(), Model::Weierstrass),
        }
    }

    /// The coefficients [a₁, a₂, a₃, a₄, a₆] of the curve's Weierstrass equation. For a Montgomery or Edwards curve,
    /// they are those of the equivalent equation that [`Model`] describes.
    pub fn ainvs(&self) -> [Element; 5] {
        self.equation().ainvs.clone().map(|a| Element::new(self.field(), a))
    }

    /// The discriminant of the Weierstrass equation of [`ainvs`](Self::ainvs). It is never 0.
    pub fn discriminant(&self) -> Element {
        Element::new(self.field(), self.equation().discriminant())
    }

    /// The curve's j-invariant, which all of its twists share.
    pub fn j_invariant(&self) -> Element {
        Element::new(self.field(), self.equation().j_invariant())
    }

    /// The model, if its coordinates differ from the Weierstrass equation's. For a Montgomery curve with b = 1 they do
    /// not.
    pub(crate) fn own_model(&self) -> Option<&Model> {
        let is_plain = |model: &&Model| matches!(model, Model::Montgomery { b, .. } if *b.value() == b.field().f().one());
        self.0.model.as_deref().filter(|model| !is_plain(model))
    }
}

fn singular(cause: &str) -> Error {
    let detail =
        format!("the equation is not an elliptic curve, since {cause} is 0 mod p; check the coefficients");
    Error::new(ErrorCode::SingularCurve, detail)
}

impl PartialEq for Curve {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
            || self.field() == other.field()
                && self.equation().ainvs == other.equation().ainvs
                && self.own_model() == other.own_model()
    }
}

impl Eq for Curve {}

impl Hash for Curve {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.equation().ainvs.each_ref().map(|a| self.field().f().fingerprint(a)).hash(state);
    }
}
