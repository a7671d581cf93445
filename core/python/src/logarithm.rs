//! Discrete logarithms of points and of elements, and the distinguished points that a search can save.

use std::borrow::Cow;

use isoscope_core::algebra::{self, LogOptions, Logarithm};
use isoscope_core::{Error, Observer};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict};

use crate::element::Element;
use crate::error::{exception, refuse};
use crate::integer::{self, to_python};
use crate::point::Point;
use crate::work::{self, Progress};
use crate::{Object, field};

/// A search that takes longer starts again on threads, which hear Ctrl-C.
const SECONDS_ON_CALLER: f64 = 0.004;

/// The distinguished points that the random walks of one logarithm have reached. `search_log` adds to them, and resumes
/// from them.
///
/// `bytes(points)` is the file that `isoscope log --save` writes, and `DistinguishedPoints(data)` reads one.
#[pyclass(frozen, module = "isoscope")]
pub struct DistinguishedPoints(algebra::DistinguishedPoints);

#[pymethods]
impl DistinguishedPoints {
    #[new]
    #[pyo3(signature = (data=None))]
    fn new(data: Option<&Object>) -> PyResult<Self> {
        let points = Self(algebra::DistinguishedPoints::default());
        data.map_or(Ok(()), |data| points.merge(data))?;
        Ok(points)
    }

    /// Adds the points of another run for the same logarithm, or their bytes.
    fn merge(&self, other: &Object) -> PyResult<()> {
        let bytes = match other.cast::<Self>() {
            Ok(points) => Cow::Owned(points.get().0.to_bytes()),
            Err(_) => other.extract::<Cow<[u8]>>()?,
        };
        other.py().detach(|| self.0.merge(&bytes)).map_err(refuse)
    }

    /// The number of steps that random walks took to find the points.
    #[getter]
    fn steps(&self) -> u64 {
        self.0.steps()
    }

    fn __len__(&self) -> usize {
        self.0.count()
    }

    fn __bytes__<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
        PyBytes::new(py, &py.detach(|| self.0.to_bytes()))
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> (Object<'py>, (Bound<'py, PyBytes>,)) {
        (this.get_type().into_any(), (this.get().__bytes__(this.py()),))
    }

    fn __repr__(&self) -> String {
        format!("{:?}", self.0)
    }
}

fn options([order, bound, seed]: [Option<&Object>; 3], seconds: Option<f64>) -> PyResult<LogOptions> {
    if seconds.is_some_and(|seconds| seconds.is_nan() || seconds < 0.0) {
        return Err(exception("invalid_request", "the time must be 0 seconds or more"));
    }
    let mut options = LogOptions::default();
    (options.order, options.bound) =
        (integer::optional("the order", order)?, integer::optional("the bound", bound)?);
    (options.seconds, options.seed) = (seconds, integer::seed(seed)?);
    Ok(options)
}

/// An `isoscope.Logarithm`.
fn described<'py>(py: Python<'py>, found: &Logarithm) -> PyResult<Object<'py>> {
    let optional =
        |value: &Option<algebra::Integer>| value.as_ref().map(|value| to_python(py, value)).transpose();
    let fields = PyDict::new(py);
    fields.set_item("found", found.log.is_some())?;
    fields.set_item("finished", found.stop.is_none())?;
    fields.set_item("log", optional(&found.log)?)?;
    fields.set_item("modulus", optional(&found.modulus)?)?;
    fields.set_item("method", found.method.map(|method| method.name()))?;
    fields.set_item("reason", found.stop.map(|stop| stop.name()))?;
    fields.set_item("estimated_seconds", found.estimated_seconds)?;
    fields.set_item("residue", optional(&found.stop.map(|_| found.residue.clone()))?)?;
    fields.set_item("known_modulus", optional(&found.stop.map(|_| found.known_modulus.clone()))?)?;
    fields.set_item("steps", found.steps)?;
    fields.set_item("script", &found.script)?;
    fields.set_item("summary", found.to_string())?;
    py.import("isoscope._logarithm")?.getattr("Logarithm")?.call((), Some(&fields))
}

fn with_result(py: Python, name: &str, found: &Logarithm) -> PyErr {
    let made =
        described(py, found).and_then(|result| py.import("isoscope._errors")?.call_method1(name, (result,)));
    made.map_or_else(|failure| failure, PyErr::from_value)
}

fn search(
    py: Python,
    options: LogOptions,
    progress: Progress,
    work: impl Fn(&LogOptions, &dyn Observer) -> Result<Logarithm, Error> + Send + Sync + 'static,
) -> PyResult<Logarithm> {
    if options.saved.is_none() && options.seconds.is_none_or(|seconds| seconds > SECONDS_ON_CALLER) {
        let mut brief = options.clone();
        brief.seconds = Some(SECONDS_ON_CALLER);
        let found = py.detach(|| isoscope_group::alone(|| work(&brief, &()))).map_err(refuse)?;
        // In that time an order may have been done without, which more time would find.
        if found.stop.is_none() && (found.modulus.is_some() || found.log.is_none()) {
            return Ok(found);
        }
    }
    let interrupted = |py: Python, interruption: PyErr, found: Result<Logarithm, Error>| match found {
        Ok(found) if interruption.is_instance_of::<pyo3::exceptions::PyKeyboardInterrupt>(py) => {
            with_result(py, "Interrupted", &found)
        }
        _ => interruption,
    };
    work::run_keeping(
        py,
        work::as_callback(py, progress)?,
        move |observer| Ok(work(&options, observer)),
        interrupted,
    )?
    .map_err(refuse)
}

fn decided<'py>(py: Python<'py>, found: &Logarithm) -> PyResult<Option<Object<'py>>> {
    match found.stop {
        None => found.log.as_ref().map(|log| to_python(py, log)).transpose(),
        Some(_) => Err(with_result(py, "Undecided", found)),
    }
}

impl Point {
    fn search(&self, base: &Object, options: LogOptions, progress: Progress) -> PyResult<Logarithm> {
        let (py, point, base) = (base.py(), self.inner.clone(), self.other(base)?);
        search(py, options, progress, move |options, observer| point.search_log(&base, options, observer))
    }
}

#[pymethods]
impl Point {
    /// The discrete logarithm: the least k >= 0 such that k * base is this point. None is a proof that there is none.
    ///
    /// `order` is a known multiple of the base's order, which is checked, and `bound` promises that k is below it.
    /// It raises `Undecided` after `seconds`, or at once if the work would take over an hour. Ctrl-C raises `Interrupted`.
    ///
    /// >>> curve = Curve(p=9739, a=497, b=1768)
    /// >>> curve.point(9467, 2742).log(curve.point(2339, 2213))
    /// 783
    #[pyo3(signature = (base, order=None, *, bound=None, seconds=None, progress=None))]
    fn log<'py>(
        &self,
        base: &Object<'py>,
        order: Option<&Object>,
        bound: Option<&Object>,
        seconds: Option<f64>,
        progress: Progress,
    ) -> PyResult<Option<Object<'py>>> {
        decided(base.py(), &self.search(base, options([order, bound, None], seconds)?, progress)?)
    }

    /// Searches for a discrete logarithm as `log` does, but gives a `Logarithm`, which says what is known even if the
    /// search is undecided.
    ///
    /// `transfer` moves the logarithm into a finite field by a pairing. `saved` is a `DistinguishedPoints` to resume
    /// from and to add to; with it, work is begun however long it is expected to take.
    #[pyo3(signature = (base, order=None, *, bound=None, seconds=None, seed=None, transfer=false, saved=None, progress=None))]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn search_log<'py>(
        &self,
        base: &Object<'py>,
        order: Option<&Object>,
        bound: Option<&Object>,
        seconds: Option<f64>,
        seed: Option<&Object>,
        transfer: bool,
        saved: Option<&DistinguishedPoints>,
        progress: Progress,
    ) -> PyResult<Object<'py>> {
        let mut options = options([order, bound, seed], seconds)?;
        (options.transfer, options.saved) = (transfer, saved.map(|saved| saved.0.clone()));
        described(base.py(), &self.search(base, options, progress)?)
    }
}

#[pymethods]
impl Element {
    /// The discrete logarithm: the least k >= 0 such that base ** k is this element. The other arguments are those of
    /// `Point.log`. It uses no index calculus.
    ///
    /// >>> Field(101)(57).log(2)
    /// 65
    #[pyo3(signature = (base, order=None, *, bound=None, seconds=None, progress=None))]
    fn log<'py>(
        &self,
        base: &Object<'py>,
        order: Option<&Object>,
        bound: Option<&Object>,
        seconds: Option<f64>,
        progress: Progress,
    ) -> PyResult<Option<Object<'py>>> {
        let (py, element, base) = (base.py(), self.0.clone(), field::element(self.0.field(), base)?);
        let work =
            move |options: &LogOptions, observer: &dyn Observer| element.search_log(&base, options, observer);
        decided(py, &search(py, options([order, bound, None], seconds)?, progress, work)?)
    }
}
