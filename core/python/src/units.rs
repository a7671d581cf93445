//! The methods of `Field` and `Element` for conjugates, roots, orders and logarithms.

use pyo3::prelude::*;

use crate::element::Element;
use crate::embedding::Embedding;
use crate::error::refuse;
use crate::field::Field;
use crate::integer::{self, to_python};
use crate::polynomial::Polynomial;
use crate::{Object, work};

#[pymethods]
impl Field {
    /// The prime subfield F_p.
    fn prime_field(&self) -> Self {
        Self(self.0.prime_field())
    }

    /// A uniformly random element. The same seed gives the same element.
    #[pyo3(signature = (*, seed=None))]
    fn random_element(&self, seed: Option<&Object>) -> PyResult<Element> {
        self.0.random_element(integer::seed(seed)?).map(Element).map_err(refuse)
    }

    /// The first generator of the field's multiplicative group. It factors q - 1, for a field of q elements.
    fn multiplicative_generator(&self, py: Python) -> PyResult<Element> {
        let field = self.0.clone();
        work::patiently(py, move |observer| field.multiplicative_generator(observer)).map(Element)
    }

    /// The extension of F_p with the modulus that Sage's `GF(p^degree, variable)` has.
    ///
    /// >>> Field(101).standard_extension(2, "a")
    /// Field(101, 'a^2 + 97*a + 2')
    fn standard_extension(&self, degree: &Object, variable: String) -> PyResult<Self> {
        let (py, field, degree) = (degree.py(), self.0.clone(), integer::small("the degree", degree)?);
        work::patiently(py, move |observer| field.standard_extension(degree, &variable, observer)).map(Self)
    }

    /// Extends this field by a root of an irreducible polynomial over it. Returns the embedding of this field in the
    /// extension, and the root.
    ///
    /// >>> embedding, v = Field(103, "u^2 + 1").extension_by("x^3 - (u + 2)", "v")
    /// >>> v**3 == embedding("u + 2"), embedding.target().degree()
    /// (True, 6)
    fn extension_by(&self, modulus: &Object, variable: String) -> PyResult<(Embedding, Element)> {
        let (py, field, modulus) = (modulus.py(), self.0.clone(), Polynomial::over(&self.0, modulus)?);
        let (embedding, root) =
            work::patiently(py, move |observer| field.extension_by(&modulus, &variable, observer))?;
        Ok((Embedding(embedding), Element(root)))
    }

    /// Every embedding of this field in `target`.
    fn embeddings(&self, py: Python, target: &Self) -> PyResult<Vec<Embedding>> {
        let (source, target) = (self.0.clone(), target.0.clone());
        Ok(work::patiently(py, move |observer| source.embeddings(&target, observer))?
            .into_iter()
            .map(Embedding)
            .collect())
    }
}

#[pymethods]
impl Element {
    /// Whether the element is a square. 0 counts as one.
    fn is_square(&self) -> bool {
        self.0.is_square()
    }

    /// An n-th root of the element, or None if it has none.
    fn nth_root(&self, n: &Object) -> PyResult<Option<Self>> {
        let (py, element, n) = (n.py(), self.0.clone(), integer::integer("n", n)?);
        Ok(work::patiently(py, move |observer| element.nth_root(&n, observer))?.map(Self))
    }

    /// All n-th roots of the element, of which there may be up to 65,536.
    fn nth_roots(&self, n: &Object) -> PyResult<Vec<Self>> {
        let (py, element, n) = (n.py(), self.0.clone(), integer::integer("n", n)?);
        Ok(work::patiently(py, move |observer| element.nth_roots(&n, observer))?
            .into_iter()
            .map(Self)
            .collect())
    }

    /// The Frobenius map applied `times` times: the element to the power p^times. `times` may be negative.
    #[pyo3(signature = (times=1))]
    fn frobenius(&self, times: i64) -> Self {
        Self(self.0.frobenius(times))
    }

    /// The element's norm to F_p, the product of its conjugates, as an int.
    fn norm<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        to_python(py, &self.0.norm())
    }

    /// The element's trace to F_p, the sum of its conjugates, as an int.
    fn trace<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        to_python(py, &self.0.trace())
    }

    /// The element's minimal polynomial: the monic polynomial of the least degree over F_p that has it as a root.
    fn minimal_polynomial(&self) -> Polynomial {
        Polynomial(self.0.minimal_polynomial())
    }

    /// The element's multiplicative order: the least n >= 1 whose power is 1. It may have to factor q - 1, for a field
    /// of q elements.
    fn multiplicative_order<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        let element = self.0.clone();
        to_python(py, &work::patiently(py, move |observer| element.multiplicative_order(observer))?)
    }
}
