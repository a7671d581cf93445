//! `Isogeny`.

use isoscope_core::algebra;
use isoscope_group::Steps;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::Object;
use crate::curve::Curve;
use crate::element::{Element, given_out, hash_of};
use crate::error::refuse;
use crate::integer::to_python;
use crate::point::Point;
use crate::work::{self, Progress, QUICK_BITS};

/// Up to this degree of each step, an isogeny and an image take no longer than a few multiples of a point.
const QUICK_DEGREE: u32 = 256;

/// An isogeny, which can be called on points. A curve's `isogeny`, `isogenies` and `isomorphisms`, among others, make
/// one.
///
/// `second * first` composes two, `-` negates one, and `==` compares two as maps.
///
/// >>> curve = Curve(p=9739, a=497, b=1768)
/// >>> point = curve.point(2339, 2213)
/// >>> isogeny = curve.isogeny(9735 // 5 * point)
/// >>> isogeny.degree(), isogeny.codomain().order()
/// (5, 9735)
/// >>> isogeny(3 * point) == 3 * isogeny(point)
/// True
#[pyclass(frozen, module = "isoscope")]
pub struct Isogeny {
    pub inner: algebra::Isogeny,
    pub domain: Py<Curve>,
    pub codomain: Py<Curve>,
    origin: Origin,
    has_quick_images: bool,
}

/// What makes an isogeny again.
enum Origin {
    Generator(Box<algebra::Point>),
    Polynomial,
    Path,
    /// An object, the name of its method, and the arguments.
    Call(Py<PyTuple>),
}

impl Isogeny {
    pub fn of_kernel(
        domain: &Bound<Curve>,
        inner: algebra::Isogeny,
        generator: Option<algebra::Point>,
        has_quick_images: bool,
    ) -> PyResult<Self> {
        Ok(Self {
            domain: domain.clone().unbind(),
            codomain: Py::new(domain.py(), Curve::from(inner.codomain().clone()))?,
            origin: generator.map_or(Origin::Polynomial, |point| Origin::Generator(point.into())),
            has_quick_images,
            inner,
        })
    }

    pub fn of_polynomial(
        domain: &Bound<Curve>,
        terms: Vec<algebra::Element>,
        progress: Progress,
    ) -> PyResult<Self> {
        let curve = domain.get().inner.clone();
        let is_quick = terms.len() as u64 * curve.field().bits() <= 4 * QUICK_BITS;
        let make = move |observer: &dyn isoscope_core::Observer| {
            curve.isogeny_from_polynomial_observed(terms, observer)
        };
        Self::of_kernel(domain, work::run_value(domain.py(), is_quick, progress, make)?, None, true)
    }

    pub fn of_point(domain: &Bound<Curve>, kernel: algebra::Point, progress: Progress) -> PyResult<Self> {
        let (py, curve) = (domain.py(), &domain.get().inner);
        curve.admit_kernel(&kernel).map_err(refuse)?;
        let bits = curve.field().bits();
        let order = (bits <= QUICK_BITS)
            .then(|| work::on_value(py, &kernel, bits, |point, observer| point.order_at_once(observer)));
        let degrees = order
            .transpose()?
            .flatten()
            .map(|order| curve.chain_degrees(&order))
            .transpose()
            .map_err(refuse)?;
        let is_quick =
            degrees.as_ref().is_some_and(|degrees| degrees.iter().all(|&degree| degree <= QUICK_DEGREE));
        let (curve, point) = (curve.clone(), kernel.clone());
        let inner = work::run_value(py, is_quick, progress, move |observer| match degrees {
            Some(degrees) => curve.chain(&point, &degrees, observer),
            None => curve.isogeny_observed(&point, observer),
        })?;
        Self::of_kernel(domain, inner, Some(kernel), is_quick)
    }

    pub fn found(domain: &Bound<Curve>, codomain: &Bound<Curve>, inner: algebra::Isogeny) -> Self {
        let [domain, codomain] = [domain, codomain].map(|curve| curve.clone().unbind());
        Self { inner, domain, codomain, origin: Origin::Path, has_quick_images: true }
    }

    /// Wraps an isogeny that a method call made. A domain or codomain that is given keeps its name.
    pub fn derived<'py>(
        py: Python<'py>,
        inner: algebra::Isogeny,
        [domain, codomain]: [Option<&Bound<Curve>>; 2],
        call: impl IntoPyObject<'py, Output = Bound<'py, PyTuple>, Error = PyErr>,
    ) -> PyResult<Self> {
        let end = |given: Option<&Bound<Curve>>, curve: &algebra::Curve| {
            given.map_or_else(|| Py::new(py, Curve::from(curve.clone())), |given| Ok(given.clone().unbind()))
        };
        Ok(Self {
            domain: end(domain, inner.domain())?,
            codomain: end(codomain, inner.codomain())?,
            origin: Origin::Call(call.into_pyobject(py)?.unbind()),
            has_quick_images: inner.degree().bits() <= 4 * QUICK_BITS
                && inner.path().step_degrees().all(|degree| degree <= QUICK_DEGREE.into()),
            inner,
        })
    }

    /// The size that [`work::on_value`] judges work by.
    fn work_bits(&self) -> u64 {
        if self.has_quick_images { self.inner.domain().field().bits() } else { u64::MAX }
    }
}

#[pymethods]
impl Isogeny {
    #[new]
    fn new() -> PyResult<Self> {
        Err(PyTypeError::new_err("an isogeny is made by a curve's isogeny(), isogenies() or find_isogeny()"))
    }

    /// The curve that the isogeny starts from.
    fn domain(&self) -> &Py<Curve> {
        &self.domain
    }

    /// The curve that the isogeny leads to. For an isogeny that was made from its kernel, it is Vélu's codomain.
    fn codomain(&self) -> &Py<Curve> {
        &self.codomain
    }

    /// The isogeny's degree. For a separable isogeny it is the number of points in the kernel.
    fn degree<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        to_python(py, &self.inner.degree())
    }

    /// The isogeny's kernel polynomial on the curve of `domain().ainvs()`, from the constant term up. The isogeny's
    /// degree may be up to 4096.
    fn kernel_polynomial<'py>(&self, py: Python<'py>) -> PyResult<Vec<Object<'py>>> {
        let terms =
            work::on_value(py, &self.inner, self.work_bits(), |isogeny, _| isogeny.kernel_polynomial())?;
        terms.into_iter().map(|term| given_out(py, term)).collect()
    }

    /// The point that it was made from, if it was.
    fn _generator(&self, py: Python) -> Option<Point> {
        let Origin::Generator(point) = &self.origin else { return None };
        Some(Point::on(self.domain.bind(py), (**point).clone()))
    }

    /// The object, the name of the method and the arguments that made it, if it came from another value.
    fn _call(&self) -> Option<&Py<PyTuple>> {
        if let Origin::Call(call) = &self.origin { Some(call) } else { None }
    }

    /// The kernel polynomials of its steps and the u of its last isomorphism, if it is a path that was found.
    fn _steps(&self) -> PyResult<Option<(Vec<Vec<Element>>, Element)>> {
        let Origin::Path = self.origin else { return Ok(None) };
        let Steps { kernels, scale } = self.inner.steps().map_err(refuse)?;
        Ok(Some((
            kernels.into_iter().map(|kernel| kernel.into_iter().map(Element).collect()).collect(),
            Element(scale),
        )))
    }

    fn __call__(&self, point: &Object) -> PyResult<Point> {
        let py = point.py();
        let points = [Curve::point(self.domain.bind(py), point, None)?.inner];
        let mut images = work::on_value(py, &self.inner, self.work_bits(), move |isogeny, observer| {
            isogeny.images(&points, observer)
        })?;
        Ok(Point::on(self.codomain.bind(py), images.swap_remove(0)))
    }

    fn __eq__(&self, py: Python, other: &Self) -> PyResult<bool> {
        let [own, other] = [self, other].map(|isogeny| isogeny.inner.clone());
        work::patiently(py, move |observer| own.equals(&other, observer))
    }

    fn __hash__(&self) -> isize {
        hash_of(&self.inner)
    }
}
