//! `Polynomial`.

use isoscope_core::{Error, algebra};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyZeroDivisionError;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString, PyTuple};

use crate::element::Element;
use crate::error::{raise, refuse};
use crate::field::{self, Field};
use crate::{Object, integer, work};

/// A polynomial over a `Field`, from a list that starts with the constant term, or from an expression in x.
///
/// It has `+ - * ** // %`, and a number serves as the other operand. Calling it gives its value.
///
/// >>> cubic = Polynomial(Field(101), "x^3 + 2*x + 3")
/// >>> [(str(factor), multiplicity) for factor, multiplicity in (cubic**2).factor()]
/// [('x + 1', 2), ('x^2 + 100*x + 3', 2)]
#[pyclass(frozen, eq, hash, module = "isoscope")]
#[derive(PartialEq, Hash)]
pub struct Polynomial(pub algebra::Polynomial);

impl Polynomial {
    /// What an argument stands for.
    pub fn over(field: &algebra::Field, value: &Object) -> PyResult<algebra::Polynomial> {
        if let Ok(own) = value.cast_exact::<Self>() {
            let own = &own.get().0;
            let terms =
                || own.coefficients().iter().map(|term| field.embed(term)).collect::<Result<Vec<_>, _>>();
            return if own.field() == field {
                Ok(own.clone())
            } else {
                terms().and_then(|terms| algebra::Polynomial::new(field, terms)).map_err(refuse)
            };
        } else if let Ok(text) = value.cast_exact::<PyString>() {
            return algebra::Polynomial::parse(field, &text.to_cow()?).map_err(raise);
        }
        let terms = match value.is_instance_of::<PyList>() || value.is_instance_of::<PyTuple>() {
            true => value.try_iter()?.map(|term| field::element(field, &term?)).collect::<PyResult<_>>()?,
            false => vec![field::element(field, value)?],
        };
        algebra::Polynomial::new(field, terms).map_err(refuse)
    }

    fn operate<'py>(
        &self,
        other: &Object<'py>,
        operation: fn(&algebra::Polynomial, &algebra::Polynomial) -> Result<algebra::Polynomial, Error>,
    ) -> PyResult<Object<'py>> {
        let (py, field) = (other.py(), self.0.field());
        if !other.is_exact_instance_of::<Self>() && field::coerce(field, other)?.is_none() {
            return Ok(py.NotImplemented().into_bound(py));
        }
        Self(operation(&self.0, &Self::over(field, other)?).map_err(refuse)?).into_bound_py_any(py)
    }
}

#[pymethods]
impl Polynomial {
    #[new]
    fn new(field: &Field, coefficients: &Object) -> PyResult<Self> {
        Self::over(&field.0, coefficients).map(Self)
    }

    /// The field of the polynomial's coefficients.
    fn field(&self) -> Field {
        Field(self.0.field().clone())
    }

    /// The polynomial's degree, which is -1 for the zero polynomial.
    fn degree(&self) -> isize {
        self.0.degree().map_or(-1, usize::cast_signed)
    }

    /// The polynomial's coefficients as elements, from the constant term up.
    fn coefficients(&self) -> Vec<Element> {
        self.0.coefficients().into_iter().map(Element).collect()
    }

    /// The coefficient of this power of x.
    fn coefficient(&self, power: usize) -> Element {
        Element(self.0.coefficient(power))
    }

    /// The polynomial divided by its leading coefficient.
    fn monic(&self) -> Self {
        Self(self.0.monic())
    }

    /// The polynomial's formal derivative.
    fn derivative(&self) -> Self {
        Self(self.0.derivative())
    }

    /// The monic greatest common divisor.
    fn gcd(&self, other: &Object) -> PyResult<Self> {
        let (py, own, other) = (other.py(), self.0.clone(), Self::over(self.0.field(), other)?);
        work::patiently(py, move |observer| own.gcd(&other, observer)).map(Self)
    }

    /// The polynomial's roots in its field, each with its multiplicity.
    fn roots(&self, py: Python) -> PyResult<Vec<(Element, u32)>> {
        let own = self.0.clone();
        let roots = work::patiently(py, move |observer| own.roots(observer))?;
        Ok(roots.into_iter().map(|(root, multiplicity)| (Element(root), multiplicity)).collect())
    }

    /// The polynomial's monic irreducible factors, in rising order of degree, each with its multiplicity.
    fn factor(&self, py: Python) -> PyResult<Vec<(Self, u32)>> {
        let own = self.0.clone();
        let factors = work::patiently(py, move |observer| own.factor(observer))?;
        Ok(factors.into_iter().map(|(factor, multiplicity)| (Self(factor), multiplicity)).collect())
    }

    /// Whether the polynomial is irreducible: not constant, and with no factor of a lower degree.
    fn is_irreducible(&self, py: Python) -> PyResult<bool> {
        let own = self.0.clone();
        work::patiently(py, move |observer| own.is_irreducible(observer))
    }

    fn __call__(&self, x: &Object) -> PyResult<Element> {
        self.0.evaluate(field::element(self.0.field(), x)?).map(Element).map_err(refuse)
    }

    fn __add__<'py>(&self, other: &Object<'py>) -> PyResult<Object<'py>> {
        self.operate(other, |a, b| Ok(a + b))
    }

    fn __radd__<'py>(&self, other: &Object<'py>) -> PyResult<Object<'py>> {
        self.__add__(other)
    }

    fn __sub__<'py>(&self, other: &Object<'py>) -> PyResult<Object<'py>> {
        self.operate(other, |a, b| Ok(a - b))
    }

    fn __rsub__<'py>(&self, other: &Object<'py>) -> PyResult<Object<'py>> {
        self.operate(other, |a, b| Ok(b - a))
    }

    fn __mul__<'py>(&self, other: &Object<'py>) -> PyResult<Object<'py>> {
        self.operate(other, algebra::Polynomial::multiply)
    }

    fn __rmul__<'py>(&self, other: &Object<'py>) -> PyResult<Object<'py>> {
        self.__mul__(other)
    }

    fn __neg__(&self) -> Self {
        Self(-&self.0)
    }

    fn __divmod__(&self, divisor: &Object) -> PyResult<(Self, Self)> {
        let (py, own, divisor) = (divisor.py(), self.0.clone(), Self::over(self.0.field(), divisor)?);
        divisor.degree().ok_or_else(|| PyZeroDivisionError::new_err("division by the zero polynomial"))?;
        let (quotient, remainder) = work::patiently(py, move |observer| own.div_rem(&divisor, observer))?;
        Ok((Self(quotient), Self(remainder)))
    }

    fn __floordiv__(&self, divisor: &Object) -> PyResult<Self> {
        Ok(self.__divmod__(divisor)?.0)
    }

    fn __mod__(&self, divisor: &Object) -> PyResult<Self> {
        Ok(self.__divmod__(divisor)?.1)
    }

    fn __pow__(&self, exponent: &Object, modulus: Option<&Object>) -> PyResult<Self> {
        let (py, own, exponent) =
            (exponent.py(), self.0.clone(), integer::integer("the exponent", exponent)?);
        let modulus = modulus.map(|modulus| Self::over(own.field(), modulus)).transpose()?;
        work::patiently(py, move |observer| own.pow(&exponent, modulus.as_ref(), observer)).map(Self)
    }

    fn __bool__(&self) -> bool {
        self.0.degree().is_some()
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }
}
