//! `Field`.

use std::sync::{Mutex, PoisonError};

use isoscope_core::Error;
use isoscope_core::algebra::{self, Integer};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyInt, PyList, PyString};

use crate::element::Element;
use crate::error::{raise, refuse};
use crate::integer::{self, from_python, to_python};
use crate::work::{self, QUICK_BITS};
use crate::{Object, foreign, settings};

/// The fields that were made last keep their tables, since `Curve(p=...)` makes a field each time.
const MAX_RECENT_FIELDS: usize = 8;

/// A finite field: F_p, or its extension by a monic `modulus` or of a `degree`. It takes a field of Sage too.
///
/// Calling it makes an element, from an integer, a fraction, an expression, a list of coefficients or an element of Sage.
///
/// >>> field = Field(431, "i^2 + 1")
/// >>> field.order(), field == Field(431, degree=2)
/// (185761, True)
/// >>> print(field("3*i + 1") * field.generator())
/// i + 428
#[pyclass(frozen, eq, hash, module = "isoscope")]
#[derive(PartialEq, Hash)]
pub struct Field(pub algebra::Field);

/// The arguments of a field.
#[derive(Clone, PartialEq)]
struct Recipe {
    p: Integer,
    modulus: Option<String>,
    degree: u32,
}

impl Recipe {
    fn field(self, py: Python) -> PyResult<algebra::Field> {
        /// It is locked only under the GIL, and so never while Python forks.
        static RECENT: Mutex<Vec<(Recipe, algebra::Field)>> = Mutex::new(Vec::new());
        let recent = || RECENT.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, field)) = recent().iter().find(|(recipe, _)| *recipe == self) {
            return Ok(field.clone());
        }
        let (engine, recipe) = (settings::engine()?, self.clone());
        let is_quick = self.p.bits() <= QUICK_BITS && self.modulus.is_none() && self.degree <= 2;
        let field = work::run_value(py, is_quick, None, move |observer| {
            let base = engine.prime_field(recipe.p)?;
            match (recipe.modulus, recipe.degree) {
                (Some(modulus), _) => base.extension_observed(&modulus, observer),
                (None, 1) => Ok::<_, Error>(base),
                (None, degree) => base.extension_of_degree_observed(&degree.into(), observer),
            }
        })?;
        let mut recent = recent();
        recent.truncate(MAX_RECENT_FIELDS - 1);
        recent.insert(0, (self, field.clone()));
        Ok(field)
    }
}

/// The element that a number stands for, or `None` for a value of another kind.
#[inline]
pub fn coerce(field: &algebra::Field, value: &Object) -> PyResult<Option<algebra::Element>> {
    if let Ok(element) = value.cast_exact::<Element>() {
        return field.embed(&element.get().0).map(Some).map_err(refuse);
    }
    if let Ok(integer) = value.cast::<PyInt>() {
        return Ok(Some(field.element(from_python(integer)?)));
    }
    let element = foreign(value.py(), "element", (Field(field.clone()), value))?;
    Ok(element.cast::<Element>().ok().map(|element| element.get().0.clone()))
}

/// The element that an argument stands for. It may be an expression.
#[inline]
pub fn element(field: &algebra::Field, value: &Object) -> PyResult<algebra::Element> {
    if let Ok(text) = value.cast_exact::<PyString>() {
        return field.parse(&text.to_cow()?).map_err(raise);
    }
    match coerce(field, value)? {
        Some(element) => Ok(element),
        None => {
            let kind = value.get_type().name()?;
            Err(PyTypeError::new_err(format!(
                "a {kind} is not a field element; give an integer, or an expression as text"
            )))
        }
    }
}

#[pymethods]
impl Field {
    #[new]
    #[pyo3(signature = (p, modulus=None, *, degree=None))]
    pub fn new(p: &Object, modulus: Option<&Object>, degree: Option<&Object>) -> PyResult<Self> {
        if !p.is_instance_of::<PyInt>()
            && let Ok(field) = foreign(p.py(), "field", (p,))?.cast::<Self>()
        {
            return match modulus.or(degree) {
                None => Ok(Self(field.get().0.clone())),
                Some(_) => Err(PyTypeError::new_err(
                    "a modulus or a degree needs a prime, and not a field; give the field's prime",
                )),
            };
        }
        if modulus.and(degree).is_some() {
            return Err(PyTypeError::new_err("give a modulus or a degree, and not both"));
        }
        let not_text = |_| {
            PyTypeError::new_err(
                r#"the modulus must be a string, such as "i^2 + 1"; for a degree, write degree=2"#,
            )
        };
        let recipe = Recipe {
            modulus: modulus.map(|modulus| modulus.extract().map_err(not_text)).transpose()?,
            degree: degree.map_or(Ok(1), |degree| integer::small("the degree", degree))?,
            p: integer::integer("p", p)?,
        };
        recipe.field(p.py()).map(Self)
    }

    /// The prime p.
    fn characteristic<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        to_python(py, &self.0.characteristic())
    }

    /// The degree over F_p.
    fn degree(&self) -> u32 {
        self.0.degree()
    }

    /// The number of elements.
    fn order<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        to_python(py, &self.0.order())
    }

    /// The modulus of an extension, as text. F_p has None.
    fn modulus(&self) -> Option<String> {
        self.0.modulus()
    }

    /// The field's generator over F_p: the root of its modulus, or 1 in F_p itself.
    fn generator(&self) -> Element {
        Element(self.0.generator())
    }

    fn __call__(&self, value: &Object) -> PyResult<Element> {
        let Ok(list) = value.cast_exact::<PyList>() else { return element(&self.0, value).map(Element) };
        let coefficients =
            list.iter().map(|term| integer::integer("a coefficient", &term)).collect::<PyResult<Vec<_>>>()?;
        self.0.element_of_coefficients(coefficients).map(Element).map_err(refuse)
    }
}
