//! `Embedding`.

use isoscope_core::algebra;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

use crate::Object;
use crate::curve::Curve;
use crate::element::{Element, hash_of};
use crate::error::refuse;
use crate::field::{self, Field};
use crate::isogeny::Isogeny;
use crate::point::Point;
use crate::polynomial::Polynomial;

/// The map of a field into another that takes its generator to `image`. `Field.embeddings` lists them.
///
/// Call it on an element, a polynomial, a curve, a point or an isogeny.
///
/// >>> curve = Curve(p=431, a=1, b=0)
/// >>> (embedding,) = curve.field().embeddings(Field(431, degree=2))
/// >>> embedding(curve).invariants()
/// [432, 432]
#[pyclass(frozen, eq, module = "isoscope")]
#[derive(PartialEq)]
pub struct Embedding(pub algebra::Embedding);

#[pymethods]
impl Embedding {
    #[new]
    fn new(source: &Field, image: &Element) -> PyResult<Self> {
        algebra::Embedding::new(&source.0, &image.0).map(Self).map_err(refuse)
    }

    /// The field that is embedded: the smaller one.
    fn source(&self) -> Field {
        Field(self.0.source().clone())
    }

    /// The field that the embedding maps into: the larger one.
    fn target(&self) -> Field {
        Field(self.0.target().clone())
    }

    /// The element that has this image, or None.
    fn preimage(&self, image: &Object) -> PyResult<Option<Element>> {
        Ok(self.0.preimage(field::element(self.0.target(), image)?).map_err(refuse)?.map(Element))
    }

    /// Writes an element of the target as a polynomial in `root` over the source. `root` must generate the target over
    /// the source.
    fn coordinates(&self, element: &Object, root: &Element) -> PyResult<Polynomial> {
        self.0.coordinates(field::element(self.0.target(), element)?, &root.0).map(Polynomial).map_err(refuse)
    }

    fn __call__<'py>(this: &Bound<'py, Self>, value: &Object<'py>) -> PyResult<Object<'py>> {
        let (py, embedding) = (this.py(), &this.get().0);
        if let Ok(curve) = value.cast_exact::<Curve>() {
            Curve::from(embedding.curve(&curve.get().inner).map_err(refuse)?).into_bound_py_any(py)
        } else if let Ok(point) = value.cast_exact::<Point>() {
            let point = embedding.point(&point.get().inner).map_err(refuse)?;
            Point::on(&Bound::new(py, Curve::from(point.curve().clone()))?, point).into_bound_py_any(py)
        } else if let Ok(isogeny) = value.cast_exact::<Isogeny>() {
            let image = embedding.isogeny(&isogeny.get().inner).map_err(refuse)?;
            Isogeny::derived(py, image, [None; 2], (this, "__call__", value))?.into_bound_py_any(py)
        } else if let Ok(polynomial) = value.cast_exact::<Polynomial>() {
            Polynomial(embedding.polynomial(&polynomial.get().0).map_err(refuse)?).into_bound_py_any(py)
        } else {
            Element(embedding.element(field::element(embedding.source(), value)?).map_err(refuse)?)
                .into_bound_py_any(py)
        }
    }

    fn __hash__(&self) -> isize {
        hash_of(&(self.0.source(), self.0.target()))
    }
}
