//! `Curve`.

use std::borrow::Cow;
use std::sync::Arc;
use std::time::{Duration, Instant};

use isoscope_core::DescribeRequest;
use isoscope_core::algebra::{self, Model};
use isoscope_group::Steps;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyTuple};

use crate::element::{Element, given_out, hash_of};
use crate::error::{exception, raise, refuse};
use crate::field::{self, Field};
use crate::integer::{self, to_python};
use crate::isogeny::Isogeny;
use crate::point::Point;
use crate::polynomial::Polynomial;
use crate::work::{self, Deadline, Progress, QUICK_BITS};
use crate::{Object, foreign, settings};

/// An elliptic curve over a finite field.
///
/// Give a name, the text of Sage, PARI or a PEM file, or a curve of Sage. Or give a `Field`, or `p` with a
/// `modulus` or the degree of an `extension` if any, and then:
///
/// - `a` and `b`, for y² = x³ + ax + b; or `ainvs`, as two or five; or `j`
/// - `model="montgomery"`, `a` and optionally `b`, for by² = x³ + ax² + x
/// - `model="edwards"`, `d` and optionally `a`, for ax² + y² = 1 + dx²y²
///
/// >>> Curve(p=617, a=347, b=76).order()
/// 654
/// >>> Curve(Field(617), [347, 76])
/// Curve(p=617, a=347, b=76)
/// >>> print(Curve(p=431, modulus="i^2 + 1", model="montgomery", a="208*i + 161").j_invariant())
/// 364*i + 304
/// >>> Curve("Curve25519").generator().xy()[0]
/// 9
#[pyclass(frozen, module = "isoscope")]
#[derive(Clone)]
pub struct Curve {
    pub inner: algebra::Curve,
    source: Option<Arc<Source>>,
}

/// The name or the text that a curve was given as, which may claim a generator and an order.
struct Source {
    text: String,
    listed_name: Option<String>,
    generator: Option<[algebra::Element; 2]>,
}

impl From<algebra::Curve> for Curve {
    fn from(inner: algebra::Curve) -> Self {
        Self { inner, source: None }
    }
}

/// The keywords of an equation.
struct Equation<'a, 'py> {
    model: Option<&'a Object<'py>>,
    ainvs: Option<&'a Object<'py>>,
    a: Option<&'a Object<'py>>,
    b: Option<&'a Object<'py>>,
    d: Option<&'a Object<'py>>,
    j: Option<&'a Object<'py>>,
}

impl<'py> Equation<'_, 'py> {
    fn given(&self) -> impl Iterator<Item = (&'static str, &Object<'py>)> {
        let Self { model, ainvs, a, b, d, j } = *self;
        let keywords = [("model", model), ("ainvs", ainvs), ("a", a), ("b", b), ("d", d), ("j", j)];
        keywords.into_iter().filter_map(|(name, value)| Some((name, value?)))
    }

    fn over(&self, py: Python<'py>, field: &algebra::Field) -> PyResult<Curve> {
        let element = |value: &Object| field::element(field, value);
        let or_one = |value: Option<&Object>| value.map_or_else(|| Ok(field.element(1)), element);
        let is_model = |name: &str| self.model.is_some_and(|model| model.eq(name).unwrap_or(false));
        let is_plain = self.model.is_none();
        let listed = self.ainvs.map(|ainvs| elements(field, "ainvs", ainvs)).transpose()?;
        let curve = match (listed.as_deref(), self.a, self.b, self.d, self.j) {
            (Some([a, b]), None, None, None, None) if is_plain => algebra::Curve::new(field, a, b),
            (Some([a1, a2, a3, a4, a6]), None, None, None, None) if is_plain => {
                algebra::Curve::general(field, [a1, a2, a3, a4, a6])
            }
            (None, Some(a), Some(b), None, None) if is_plain => {
                algebra::Curve::new(field, element(a)?, element(b)?)
            }
            (None, None, None, None, Some(j)) if is_plain => {
                algebra::Curve::with_j_invariant(field, element(j)?)
            }
            (None, Some(a), b, None, None) if is_model("montgomery") => {
                algebra::Curve::montgomery(field, element(a)?, or_one(b)?)
            }
            (None, a, None, Some(d), None) if is_model("edwards") => {
                algebra::Curve::edwards(field, or_one(a)?, element(d)?)
            }
            // The reader of requests takes the rarer forms, and says what is wrong with the others.
            _ => {
                let keywords = PyDict::new(py);
                self.given().try_for_each(|(name, value)| keywords.set_item(name, value))?;
                if let Some(listed) = listed {
                    keywords.set_item("ainvs", listed.into_iter().map(Element).collect::<Vec<_>>())?;
                }
                return Curve::of(&foreign(py, "curve_of_keywords", (Field(field.clone()), keywords))?);
            }
        };
        curve.map(Curve::from).map_err(refuse)
    }
}

fn elements(field: &algebra::Field, name: &str, values: &Object) -> PyResult<Vec<algebra::Element>> {
    match values.cast_exact::<PyList>() {
        Ok(list) => list.iter().map(|value| field::element(field, &value)).collect(),
        Err(_) => elements(field, name, &foreign(values.py(), "listed", (name, values))?),
    }
}

impl Curve {
    /// Whatever `Curve` takes as its only argument.
    pub fn of(source: &Object) -> PyResult<Self> {
        match source.cast_exact::<Self>() {
            Ok(curve) => Ok(curve.get().clone()),
            Err(_) => Self::of(&foreign(source.py(), "curve", (source,))?),
        }
    }

    pub fn element(&self, value: &Object) -> PyResult<algebra::Element> {
        field::element(self.inner.field(), value)
    }

    /// Whether a few multiples of a point are quick.
    fn has_quick_points(&self) -> bool {
        self.inner.field().bits() <= QUICK_BITS
    }
}

/// The number of points of each curve. Curves over prime fields of up to 50 bits are counted side by side on the vector
/// lanes, whatever their primes. Each curve keeps its order.
///
/// >>> orders(Curve(p=p, a=1, b=1) for p in (617, 1019, 9739))
/// [628, 1052, 9847]
#[pyfunction]
#[pyo3(signature = (curves, *, progress=None))]
pub fn orders<'py>(curves: &Object<'py>, progress: Progress<'py>) -> PyResult<Vec<Object<'py>>> {
    /// So many quick counts take a few milliseconds.
    const MAX_QUICK_CURVES: usize = 256;
    let py = curves.py();
    let curves =
        curves.try_iter()?.map(|curve| Ok(Curve::of(&curve?)?.inner)).collect::<PyResult<Vec<_>>>()?;
    let is_quick = curves.len() <= MAX_QUICK_CURVES && curves.iter().all(algebra::Curve::has_quick_order);
    let orders =
        work::run_value(py, is_quick, progress, move |observer| algebra::orders_observed(&curves, observer))?;
    orders.iter().map(|order| to_python(py, order)).collect()
}

#[pymethods]
impl Curve {
    #[new]
    #[pyo3(signature = (source=None, ainvs=None, *, p=None, modulus=None, extension=None, model=None, a=None, b=None, d=None, j=None))]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn new<'py>(
        py: Python<'py>,
        source: Option<&Object<'py>>,
        ainvs: Option<&Object<'py>>,
        p: Option<&Object<'py>>,
        modulus: Option<&Object<'py>>,
        extension: Option<&Object<'py>>,
        model: Option<&Object<'py>>,
        a: Option<&Object<'py>>,
        b: Option<&Object<'py>>,
        d: Option<&Object<'py>>,
        j: Option<&Object<'py>>,
    ) -> PyResult<Self> {
        let equation = Equation { model, ainvs, a, b, d, j };
        if let (None, Some(p)) = (source, p) {
            return equation.over(py, &Field::new(p, modulus, extension)?.0);
        }
        if p.or(modulus).or(extension).is_some() {
            return Err(PyTypeError::new_err("give a field, or else p with its modulus or extension"));
        }
        let source = source.cloned().unwrap_or_else(|| py.None().into_bound(py));
        let field =
            if source.is_exact_instance_of::<Field>() { &source } else { &foreign(py, "field", (&source,))? };
        match (field.cast_exact::<Field>(), equation.given().next()) {
            (Ok(field), _) => equation.over(py, &field.get().0),
            (_, Some(_)) => {
                Err(PyTypeError::new_err("coefficients need a field, as in Curve(p=617, a=347, b=76)"))
            }
            (_, None) => Self::of(&source),
        }
    }

    /// Reads a curve from the JSON of a `describe` request. If it has claims, they are kept as this text, or else as
    /// the core writes them.
    #[staticmethod]
    fn _read(py: Python, request: String, has_claims: bool, text: Option<String>) -> PyResult<Self> {
        let engine = settings::engine()?;
        let request: DescribeRequest = engine.parse(request.as_bytes()).map_err(raise)?;
        work::run(py, None, move |observer| {
            let description = engine.run_observed(&request, observer)?;
            let inner = engine.curve_in_own_model(&request.curve)?;
            let parse = |[x, y]: [isoscope_core::Integer; 2]| {
                Ok::<_, isoscope_core::Error>([
                    inner.field().parse(&x.to_string())?,
                    inner.field().parse(&y.to_string())?,
                ])
            };
            let source = Source {
                text: text.unwrap_or(description.canonical),
                listed_name: description.source.and(description.name),
                generator: description.generator.map(parse).transpose()?,
            };
            Ok(Self { inner, source: has_claims.then(|| source.into()) })
        })
    }

    /// Its text and its listed name, if it was given by a text.
    fn _source(&self) -> Option<(&str, Option<&str>)> {
        self.source.as_ref().map(|source| (&*source.text, source.listed_name.as_deref()))
    }

    /// The name of its model with the coefficients by name, unless it is in Weierstrass form.
    fn _model(&self) -> Option<(&'static str, [(&'static str, Element); 2])> {
        match self.inner.model().clone() {
            Model::Weierstrass => None,
            Model::Montgomery { a, b } => Some(("montgomery", [("a", Element(a)), ("b", Element(b))])),
            Model::Edwards { a, d } => Some(("edwards", [("a", Element(a)), ("d", Element(d))])),
        }
    }

    /// The point with these coordinates on the curve of `ainvs()`, or with none the zero. Pickles name this.
    #[pyo3(signature = (x=None, y=None))]
    fn _from_weierstrass(this: &Bound<Self>, x: Option<&Object>, y: Option<&Object>) -> PyResult<Point> {
        let curve = this.get();
        let Some((x, y)) = x.zip(y) else { return Ok(Self::infinity(this)) };
        let point = curve.inner.weierstrass().point(curve.element(x)?, curve.element(y)?).map_err(refuse)?;
        Ok(Point::on(this, curve.inner.known_point(point.on_equation().clone())))
    }

    /// A found isogeny, from the kernel polynomials of its steps and its last isomorphism's u. Pickles name this.
    fn _path_to(
        this: &Bound<Self>,
        codomain: &Bound<Self>,
        kernels: Vec<Object>,
        scale: &Object,
    ) -> PyResult<Isogeny> {
        let [domain, other] = [this, codomain].map(|curve| curve.get().inner.clone());
        let kernels = kernels
            .iter()
            .map(|kernel| elements(domain.field(), "a kernel", kernel))
            .collect::<PyResult<_>>()?;
        let steps = Steps { kernels, scale: this.get().element(scale)? };
        let path = work::run_value(this.py(), false, None, move |observer| {
            domain.path_to(&other, &steps, observer)
        })?;
        Ok(Isogeny::found(this, codomain, path))
    }

    /// The field that the curve is defined over.
    fn field(&self) -> Field {
        Field(self.inner.field().clone())
    }

    /// The coefficients a₁, a₂, a₃, a₄ and a₆ of the curve's Weierstrass equation. For a Montgomery or Edwards curve,
    /// they are those of an equivalent equation.
    fn ainvs<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let [a1, a2, a3, a4, a6] = self.inner.ainvs().map(|a| given_out(py, a));
        (a1?, a2?, a3?, a4?, a6?).into_pyobject(py)
    }

    /// The j-invariant: an int over F_p, and an element over an extension.
    fn j_invariant<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        given_out(py, self.inner.j_invariant())
    }

    /// The discriminant of the Weierstrass equation of `ainvs()`.
    fn discriminant<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        given_out(py, self.inner.discriminant())
    }

    /// A point from x and y in the curve's own model, from such a pair, from the bytes of `decode`, or from a point of Sage.
    #[pyo3(signature = (x, y=None))]
    pub fn point(this: &Bound<Self>, x: &Object, y: Option<&Object>) -> PyResult<Point> {
        let curve = this.get();
        if let Some(y) = y {
            return Ok(Point::on(
                this,
                curve.inner.point(curve.element(x)?, curve.element(y)?).map_err(refuse)?,
            ));
        }
        match x.cast_exact::<Point>().map(|point| &point.get().inner) {
            Ok(point) => {
                curve.inner.admit_point(point).map(|()| Point::on(this, point.clone())).map_err(refuse)
            }
            Err(_) => Self::point(this, &foreign(this.py(), "point", (this, x))?, None),
        }
    }

    /// The points with this x-coordinate: two, one or none.
    fn lift_x(this: &Bound<Self>, x: &Object) -> PyResult<Vec<Point>> {
        let (curve, x) = (&this.get().inner, this.get().element(x)?);
        let points = work::on_value(this.py(), curve, curve.field().bits(), move |curve, _| curve.lift_x(x))?;
        Ok(points.into_iter().map(|point| Point::on(this, point)).collect())
    }

    /// The points of an Edwards curve with this y-coordinate: two, one or none.
    fn lift_y(this: &Bound<Self>, y: &Object) -> PyResult<Vec<Point>> {
        let (curve, y) = (&this.get().inner, this.get().element(y)?);
        let points = work::on_value(this.py(), curve, curve.field().bits(), move |curve, _| curve.lift_y(y))?;
        Ok(points.into_iter().map(|point| Point::on(this, point)).collect())
    }

    /// The point with these bytes: SEC 1, RFC 8032 on an Edwards curve, RFC 7748 on a Montgomery curve, or Zcash's
    /// encoding on BLS12-381. It may be outside the subgroup; `validate` checks a public key.
    ///
    /// >>> curve = Curve("secp256k1")
    /// >>> curve.decode(curve.generator().encode()) == curve.generator()
    /// True
    fn decode(this: &Bound<Self>, encoding: Cow<[u8]>) -> PyResult<Point> {
        let (curve, bytes) = (&this.get().inner, encoding.into_owned());
        let point =
            work::on_value(this.py(), curve, curve.field().bits(), move |curve, _| curve.decode(&bytes))?;
        Ok(Point::on(this, point))
    }

    /// The identity of the group: the point at infinity, or (0, 1) on an Edwards curve.
    pub fn infinity(this: &Bound<Self>) -> Point {
        Point::on(this, this.get().inner.infinity())
    }

    /// The generator that the curve's standard or file gives. `audit` checks its order.
    fn generator(this: &Bound<Self>) -> PyResult<Point> {
        let Some([x, y]) = this.get().source.as_ref().and_then(|source| source.generator.as_ref()) else {
            return Err(exception(
                "method_not_applicable",
                "this curve has no generator: only a named curve or a curve from a file comes with one",
            ));
        };
        Ok(Point::on(this, this.get().inner.point(x, y).map_err(refuse)?))
    }

    /// The number of points. It is counted once, and is wrong with a chance of at most 2^-128.
    #[pyo3(signature = (*, progress=None))]
    fn order<'py>(&self, py: Python<'py>, progress: Progress) -> PyResult<Object<'py>> {
        if let Some(order) = self.inner.known_order() {
            return to_python(py, &order);
        }
        let curve = self.inner.clone();
        to_python(
            py,
            &work::run_value(py, curve.has_quick_order(), progress, move |observer| {
                curve.order_observed(observer)
            })?,
        )
    }

    /// Checks a claimed order, which is far quicker than counting. The curve keeps one that is true.
    #[pyo3(signature = (order, *, progress=None))]
    fn has_order(&self, order: &Object, progress: Progress) -> PyResult<bool> {
        let (curve, claim) = (self.inner.clone(), integer::integer("order", order)?);
        work::run_value(order.py(), self.has_quick_points(), progress, move |observer| {
            curve.has_order(claim, observer)
        })
    }

    /// Tells the curve its number of points, so that it is never counted. A number that fails `has_order` is an error.
    ///
    /// >>> curve = Curve(p=9739, a=497, b=1768)
    /// >>> curve.set_order(9735)
    /// >>> curve.point(2339, 2213).order()
    /// 885
    #[pyo3(signature = (order, *, progress=None))]
    fn set_order(&self, order: &Object, progress: Progress) -> PyResult<()> {
        let (curve, claim) = (self.inner.clone(), integer::integer("order", order)?);
        work::run_value(order.py(), self.has_quick_points(), progress, move |observer| {
            curve.set_order(claim, observer)
        })
    }

    /// Whether the curve is supersingular. False is proven, and True is wrong with a chance of at most 2^-128.
    #[pyo3(signature = (*, progress=None))]
    fn is_supersingular(&self, py: Python, progress: Progress) -> PyResult<bool> {
        let curve = self.inner.clone();
        work::run_value(py, self.has_quick_points(), progress, move |observer| {
            curve.is_supersingular(observer)
        })
    }

    /// Whether an isogeny over their field joins the two curves. Most pairs that are not isogenous are told apart
    /// without a count.
    #[pyo3(signature = (other, *, progress=None))]
    fn is_isogenous(&self, other: &Object, progress: Progress) -> PyResult<bool> {
        let [curve, second] = [self.inner.clone(), Self::of(other)?.inner];
        let is_quick = curve.has_quick_order() && self.has_quick_points();
        work::run_value(other.py(), is_quick, progress, move |observer| curve.is_isogenous(&second, observer))
    }

    /// The isogeny with this kernel: a point that generates it, a list of points that do, or its kernel polynomial. The
    /// polynomial may be a list of coefficients, with the constant term first.
    #[pyo3(signature = (kernel, *, progress=None))]
    fn isogeny(this: &Bound<Self>, kernel: &Object, progress: Progress) -> PyResult<Isogeny> {
        let (py, curve) = (this.py(), &this.get().inner);
        if kernel.is_exact_instance_of::<Polynomial>() {
            return Isogeny::of_polynomial(
                this,
                Polynomial::over(curve.field(), kernel)?.coefficients(),
                progress,
            );
        }
        if let Ok(list) = kernel.cast::<PyList>()
            && list.get_item(0).is_ok_and(|first| first.is_exact_instance_of::<Point>())
        {
            let points = list
                .iter()
                .map(|point| Ok(Self::point(this, &point, None)?.inner))
                .collect::<PyResult<Vec<_>>>()?;
            let curve = curve.clone();
            let isogeny = work::patiently(py, move |observer| curve.isogeny_from_points(&points, observer))?;
            return Isogeny::derived(
                py,
                isogeny,
                [Some(this), None],
                (this, "isogeny", list.get_slice(0, list.len())),
            );
        }
        match kernel.is_instance_of::<PyList>() {
            true => Isogeny::of_polynomial(
                this,
                elements(this.get().inner.field(), "the kernel", kernel)?,
                progress,
            ),
            false => Isogeny::of_point(this, Self::point(this, kernel, None)?.inner, progress),
        }
    }

    /// Every isogeny of this prime degree that is defined over the field.
    ///
    /// >>> [isogeny.codomain().j_invariant() for isogeny in Curve(p=617, a=347, b=76).isogenies(7)]
    /// [280, 390]
    #[pyo3(signature = (degree, *, progress=None))]
    fn isogenies(this: &Bound<Self>, degree: &Object, progress: Progress) -> PyResult<Vec<Isogeny>> {
        let (curve, degree) = (this.get().inner.clone(), integer::small("the degree", degree)?);
        // Over a tiny p, a degree above 3 takes a count.
        let is_quick = u64::from(degree) * curve.field().bits() <= QUICK_BITS / 2
            && (degree <= 3 || curve.field().degree() <= 2);
        let found = work::run_value(this.py(), is_quick, progress, move |observer| {
            curve.isogenies_observed(degree, observer)
        })?;
        found.into_iter().map(|isogeny| Isogeny::of_kernel(this, isogeny, None, true)).collect()
    }

    /// Searches for an isogeny that ends exactly on `other`. None means that none was found in time, not that there is
    /// none.
    #[pyo3(signature = (other, *, seconds=Some(60.0), progress=None), text_signature = "($self, other, *, seconds=60, progress=None)")]
    fn find_isogeny(
        this: &Bound<Self>,
        other: &Object,
        seconds: Option<f64>,
        progress: Progress,
    ) -> PyResult<Option<Isogeny>> {
        let seconds = seconds.unwrap_or(f64::INFINITY);
        if seconds.is_nan() || seconds < 0.0 {
            return Err(exception("invalid_request", "seconds must be 0 or more"));
        }
        let end = Duration::try_from_secs_f64(seconds).ok().and_then(|time| Instant::now().checked_add(time));
        let other = Bound::new(this.py(), Self::of(other)?)?;
        let [domain, codomain] = [this, &other].map(|curve| curve.get().inner.clone());
        let search = move |observer: &dyn isoscope_core::Observer| {
            domain.find_isogeny(&codomain, &Deadline(end, observer))
        };
        Ok(work::run_value(this.py(), false, progress, search)?
            .map(|path| Isogeny::found(this, &other, path)))
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.inner == other.inner
    }

    fn __hash__(&self) -> isize {
        hash_of(&self.inner)
    }

    fn __str__(&self) -> String {
        self.inner.to_string()
    }
}
