//! One finite field inside another, and extensions of extensions.

use std::fmt;
use std::sync::Arc;

use isoscope_algebra::error::{Error, ErrorCode, Result};
use isoscope_algebra::field::{FiniteField, Value};
use isoscope_algebra::observer::Observer;
use isoscope_algebra::random::Random;

use crate::element::Sealed;
use crate::integers::invalid;
use crate::{Curve, Element, Field, Integer, IntoElement, Isogeny, Model, Point, Polynomial};

/// A map of one field into another, which carries curves, points and isogenies along.
#[derive(Clone, PartialEq, Eq)]
pub struct Embedding {
    source: Field,
    target: Field,
    /// The images of the powers of the source's generator.
    basis: Arc<[Value]>,
}

impl Field {
    /// Every embedding of this field in `target`, in rising order of the generator's image. There is none unless this
    /// field's degree divides the target's.
    pub fn embeddings(&self, target: &Self, observer: &dyn Observer) -> Result<Vec<Embedding>> {
        if self.f().p() != target.f().p() || !target.degree().is_multiple_of(self.degree()) {
            return Ok(Vec::new());
        }
        let roots = self.modulus_over(target).roots(observer)?;
        Ok(roots.iter().map(|(root, _)| Embedding::of_root(self, root)).collect())
    }

    /// The generator's minimal polynomial, over a field of the same characteristic.
    fn modulus_over(&self, target: &Self) -> Polynomial {
        let terms = self.generator().minimal_polynomial().coefficients();
        Polynomial::of_values(target, terms.iter().map(|term| target.f().constant(&term.code())).collect())
    }

    /// Extends this field by a root of an irreducible polynomial over it. Returns the embedding of this field in the
    /// extension, and the root.
    ///
    /// The extension's modulus over F_p is written in `variable`. Its generator is the root itself, if the root
    /// generates the whole extension over F_p.
    pub fn extension_by(
        &self,
        modulus: &Polynomial,
        variable: &str,
        observer: &dyn Observer,
    ) -> Result<(Embedding, Element)> {
        let (one, base) = (Polynomial::new(self, [1])?, self.prime_field());
        one.admit(modulus)?;
        let degree = modulus.degree().unwrap_or(0) * self.degree() as usize;
        self.settings().extension_degree(self.f().p(), &degree.into())?;
        if !modulus.is_irreducible(observer)? {
            return Err(Error::new(
                ErrorCode::ReducibleModulus,
                "the modulus is reducible over this field, so it does not define an extension field",
            ));
        }
        if modulus.degree() == Some(1) {
            return Ok((Embedding::of_root(self, &self.generator()), -modulus.monic().coefficient(0)));
        }
        // The root plus a shift generates the whole field if the product of its polynomial's conjugates is irreducible.
        let (mut shift, mut random) = (self.element(0), Random::seeded(0));
        loop {
            let line = Polynomial::new(self, [-&shift, self.element(1)])?;
            let constant = |term: &Element| Polynomial::new(self, [term]).expect("it is an element");
            let terms = modulus.monic().coefficients();
            let shifted = terms
                .iter()
                .rfold(constant(&self.element(0)), |sum, term| &(&sum * &line) + &constant(term))
                .coefficients();
            let conjugate = |times| Polynomial::new(self, shifted.iter().map(|term| term.frobenius(times)));
            let norm = (0..self.degree().into())
                .try_fold(one.clone(), |norm, times| norm.multiply(&conjugate(times)?))?;
            let lower = norm.coefficients()[..degree].iter().map(Element::code).collect();
            if let Some(target) = base.extension_of_terms(lower, variable, observer)? {
                let embedding = self.embedding_with_root(&shifted, &target, observer)?;
                let root = target.generator() - embedding.element(&shift)?;
                return Ok((embedding, root));
            }
            shift = self.draw(&mut random);
        }
    }

    /// The one embedding under which the target's generator is a root of the polynomial with these terms.
    fn embedding_with_root(
        &self,
        terms: &[Element],
        target: &Self,
        observer: &dyn Observer,
    ) -> Result<Embedding> {
        let generator = Polynomial::new(target, [target.generator()])?;
        let mut value = Polynomial::new(target, [0])?;
        for term in terms.iter().rev() {
            value = &(&value * &generator) + &Polynomial::new(target, term.coefficients())?;
        }
        Ok(Embedding::of_root(self, &-value.gcd(&self.modulus_over(target), observer)?.coefficient(0)))
    }
}

/// The coefficients, in the subfield of the degree `step`, of an element as a polynomial in a root of the degree `count`
/// over it. Lagrange's interpolation at the root's conjugates gives them. `None` if the root's degree is lower.
fn coordinates(element: &Element, root: &Element, step: u32, count: u32) -> Option<Vec<Element>> {
    let conjugates = |first: Element| {
        std::iter::successors(Some(first), move |last| Some(last.frobenius(step.into()))).take(count as usize)
    };
    let others = Polynomial::with_roots(root.field(), conjugates(root.clone()).skip(1));
    let scale = element * others.evaluate(root).ok()?.inverse()?;
    others
        .coefficients()
        .iter()
        .map(|term| conjugates(term * &scale).reduce(|sum, next| sum + next))
        .collect()
}

impl Embedding {
    /// The embedding that takes the generator of `source` to `image`. It fails unless `image` is a root of the source's
    /// modulus.
    pub fn new(source: &Field, image: &Element) -> Result<Self> {
        let target = image.field();
        if source.f().p() != target.f().p() || !source.modulus_over(target).evaluate(image)?.is_zero() {
            return Err(invalid(format!(
                "{image} cannot be the image of the generator of {source}, since it is not a root of \
                 that field's modulus"
            )));
        }
        Ok(Self::of_root(source, image))
    }

    fn of_root(source: &Field, root: &Element) -> Self {
        let powers = std::iter::successors(Some(root.field().element(1)), |power| Some(power * root));
        let basis = powers.take(source.degree() as usize).map(|power| power.value().clone()).collect();
        Self { source: source.clone(), target: root.field().clone(), basis }
    }

    /// The field that is embedded: the smaller one.
    pub fn source(&self) -> &Field {
        &self.source
    }

    /// The field that the embedding maps into: the larger one.
    pub fn target(&self) -> &Field {
        &self.target
    }

    fn value(&self, value: &Value) -> Value {
        let f = self.target.f();
        f.substitute(&f.of_limbs(self.source.f().kernels(), value), &self.basis)
    }

    /// The image of an element.
    pub fn element(&self, element: impl IntoElement) -> Result<Element> {
        element.with_value(&self.source, |value| Element::new(&self.target, self.value(value)))
    }

    /// The element that has this image, if there is one.
    pub fn preimage(&self, image: impl IntoElement) -> Result<Option<Element>> {
        let (image, degree) =
            (Element::new(&self.target, image.into_value(&self.target)?), self.source.degree());
        let is_inside = image.frobenius(degree.into()) == image;
        let found =
            coordinates(&image, &self.element(self.source.generator())?, 1, degree).filter(|_| is_inside);
        let integers = |found: Vec<Element>| found.into_iter().map(|term| Integer::natural(term.code()));
        found.map(|found| self.source.element_of_coefficients(integers(found))).transpose()
    }

    /// Writes an element of the target as a polynomial in `root` over the source. `root` must generate the target over
    /// the source.
    pub fn coordinates(&self, element: impl IntoElement, root: &Element) -> Result<Polynomial> {
        let [element, root] = [element.into_value(&self.target)?, root.into_value(&self.target)?]
            .map(|value| Element::new(&self.target, value));
        let (step, count) = (self.source.degree(), self.target.degree() / self.source.degree());
        let found = coordinates(&element, &root, step, count).ok_or_else(|| {
            invalid("the root lies in a smaller field, so its powers are not a basis of the extension")
        })?;
        let terms = found.iter().map(|term| self.preimage(term)).collect::<Result<Vec<_>>>()?;
        Polynomial::new(&self.source, terms.into_iter().flatten())
    }

    /// The image of a polynomial: its coefficients, mapped into the target field.
    pub fn polynomial(&self, polynomial: &Polynomial) -> Result<Polynomial> {
        self.admit(polynomial.field())?;
        Polynomial::new(&self.target, polynomial.coefficients().iter().map(|term| self.image(term)))
    }

    fn admit(&self, field: &Field) -> Result<()> {
        let mismatch = || {
            Error::new(
                ErrorCode::FieldMismatch,
                format!("the embedding maps from {}, and not from {field}", self.source),
            )
        };
        (*field == self.source).then_some(()).ok_or_else(mismatch)
    }

    fn image(&self, element: &Element) -> Element {
        Element::new(&self.target, self.value(element.value()))
    }

    /// The base change of a curve to the target field, in the same model. If the curve's order is known, so is the
    /// result's.
    pub fn curve(&self, curve: &Curve) -> Result<Curve> {
        self.admit(curve.field())?;
        let larger = match curve.model() {
            Model::Weierstrass => Curve::general(&self.target, curve.ainvs().map(|a| self.image(&a))),
            Model::Montgomery { a, b } => Curve::montgomery(&self.target, self.image(a), self.image(b)),
            Model::Edwards { a, d } => Curve::edwards(&self.target, self.image(a), self.image(d)),
        }?;
        if let Some(trace) = curve.known_trace() {
            larger.learn(curve.trace_over(trace, self.target.degree() / self.source.degree()));
        }
        Ok(larger)
    }

    /// The image of a point, on the base change of its curve that [`Self::curve`] gives.
    pub fn point(&self, point: &Point) -> Result<Point> {
        let inner = point.inner.as_ref().map(|point| point.each_ref().map(|value| self.value(value)));
        Ok(self.curve(point.curve())?.known_point(inner))
    }

    /// The base change of an isogeny to the target field.
    pub fn isogeny(&self, isogeny: &Isogeny) -> Result<Isogeny> {
        let [domain, codomain] = [self.curve(isogeny.domain())?, self.curve(isogeny.codomain())?];
        Ok(Isogeny::onto(
            &domain,
            &codomain,
            isogeny.path().embedded(self.target.tables(), &|value| self.value(value)),
        ))
    }
}

impl fmt::Debug for Embedding {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let generator = self.source.generator();
        write!(
            formatter,
            "embedding of {} in {}, with {generator} as {}",
            self.source,
            self.target,
            self.image(&generator)
        )
    }
}
