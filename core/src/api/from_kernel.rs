//! The isogeny with a given kernel. It is not constant-time.

use std::fmt;

use isoscope_algebra::error::{Error, ErrorCode, Result};
use isoscope_algebra::expression::{Coefficients, evaluate_polynomial};
use isoscope_algebra::field::Field;
use isoscope_algebra::observer::Observer;
use num_bigint::BigUint;
use serde::de::value::SeqAccessDeserializer;
use serde::de::{self, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use super::curve::{Evaluated, Outline};
use super::engine::{Sealed, Token};
use super::points::{DEFAULT_SECONDS, decoding_seconds, out_of_time, points_seconds};
use super::time_limit::allowed_seconds;
use super::{Curve, Engine, FieldSize, Integer, Limits, Point, Request, cost, json, memory, point};
use crate::algebra::Isogeny;
use isoscope_algebra::error::At;
use isoscope_group::Timer;
use isoscope_group::{MAX_KERNEL_TERMS, admit_maps};

/// A polynomial in x. In JSON it is a list or a string.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Polynomial {
    /// The coefficients, from the constant term up.
    Coefficients(Vec<Integer>),
    /// An expression in x, such as Sage and PARI print.
    Text(String),
}

/// Where does Vélu's isogeny with this kernel lead?
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct FromKernelRequest {
    /// The curve, for p above 3.
    pub curve: Curve,
    /// A point that generates the kernel.
    #[serde(default, deserialize_with = "json::present")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub kernel: Option<Point>,
    /// Up to two points that generate the kernel together, instead of `kernel`.
    #[serde(default, deserialize_with = "at_most_two")]
    #[cfg_attr(feature = "openapi", schema(max_items = 2))]
    pub kernels: Vec<Point>,
    /// The kernel polynomial, instead of `kernel`. Its roots are the x-coordinates of the kernel's points on the
    /// answer's `domain`.
    #[serde(default, deserialize_with = "json::present")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub kernel_polynomial: Option<Polynomial>,
    /// A curve to end on, which must be isomorphic to Vélu's codomain over their field.
    #[serde(default, deserialize_with = "json::present")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub codomain: Option<Curve>,
    /// Whether to answer with the dual isogeny, which leads back from the codomain. `points` must then be on the
    /// codomain.
    #[serde(default)]
    pub dual: bool,
    /// Up to 1,000 points to map.
    #[serde(default, deserialize_with = "point::list")]
    pub points: Vec<Point>,
    /// Whether to give the rational maps, for a degree of up to 4,096.
    #[serde(default)]
    pub maps: bool,
    /// The seconds allowed for finding the kernel point's order: 60 by default, and never past the deadline.
    #[serde(default, deserialize_with = "json::present")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub seconds: Option<f64>,
}

/// An isogeny. It is normalised, unless the request has a `codomain` or asks for the dual.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct FromKernelAnswer {
    /// The isogeny's degree: the number of points in its kernel.
    pub degree: Integer,
    /// The Weierstrass equation that the isogeny starts from. A curve that the request gave in that form is unchanged.
    pub domain: Curve,
    /// The Weierstrass equation that the isogeny ends on: Vélu's, or else that of the request's `codomain`.
    pub curve: Curve,
    /// The j-invariant of `curve`.
    pub j_invariant: Integer,
    /// The images of the request's points, in the codomain's own model.
    pub images: Vec<Point>,
    /// The isogeny's rational maps, if the request asked for them.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub maps: Option<RationalMaps>,
}

/// The rational maps of an isogeny, which take (x, y) on `domain` to X = x_numerator/x_denominator and Y =
/// (y·y_numerator + y_offset)/y_denominator. Each part is a polynomial in x, from the constant term up.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct RationalMaps {
    /// The monic polynomial whose roots are the x-coordinates of the kernel's points.
    pub kernel_polynomial: Vec<Integer>,
    /// The numerator of X. It has the isogeny's degree, and is monic if the isogeny is normalised.
    pub x_numerator: Vec<Integer>,
    /// The denominator of X, which is monic.
    pub x_denominator: Vec<Integer>,
    /// The factor of y in the numerator of Y. It is monic if the isogeny is normalised.
    pub y_numerator: Vec<Integer>,
    /// The term without y in the numerator of Y. It is empty unless either curve's equation has a₁ or a₃.
    pub y_offset: Vec<Integer>,
    /// The denominator of Y, which is monic.
    pub y_denominator: Vec<Integer>,
}

fn at_most_two<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Point>, D::Error> {
    json::list(deserializer, 2)
}

impl FromKernelRequest {
    /// A request for the isogeny whose kernel the point `kernel` generates.
    pub fn new(curve: Curve, kernel: Point) -> Self {
        Self {
            curve,
            kernel: Some(kernel),
            kernels: Vec::new(),
            kernel_polynomial: None,
            codomain: None,
            dual: false,
            points: Vec::new(),
            maps: false,
            seconds: None,
        }
    }

    /// A request for the isogeny with this kernel polynomial.
    pub fn of_polynomial(curve: Curve, polynomial: Polynomial) -> Self {
        Self { kernel: None, kernel_polynomial: Some(polynomial), ..Self::new(curve, Point::Infinity) }
    }

    fn isogeny(&self, evaluated: &Evaluated, engine: &Engine, observer: &dyn Observer) -> Result<Isogeny> {
        let curve = &evaluated.curve;
        let (limits, tables) = (engine.limits(), curve.field().tables());
        if let Some(polynomial) = &self.kernel_polynomial {
            let element = |code| curve.field().element_of_code(&code);
            let isogeny = (polynomial.codes(tables, limits)).and_then(|codes| {
                curve.isogeny_from_polynomial_observed(codes.into_iter().map(element), observer)
            });
            return isogeny.map_err(|error| {
                if error.code == ErrorCode::Cancelled { error } else { error.at("/kernel_polynomial") }
            });
        }
        let timer = Timer::start(allowed_seconds(self.seconds, DEFAULT_SECONDS, limits)?, observer);
        let listed =
            self.kernels.iter().enumerate().map(|(index, point)| (point, format!("/kernels/{index}")));
        let mut isogeny: Option<Isogeny> = None;
        for (point, pointer) in self.kernel.iter().map(|point| (point, "/kernel".into())).chain(listed) {
            let kernel = point.place(evaluated, limits, &pointer)?;
            let kernel = isogeny.as_ref().map_or(Ok(kernel.clone()), |earlier| earlier.image(&kernel))?;
            let order = kernel.factored_order(&timer).map_err(out_of_time(observer))?;
            let earlier = isogeny.as_ref().map_or(1u32.into(), |earlier| earlier.path().degree.clone());
            let degrees = curve.chain_degrees(&order).map_err(|error| error.at(&pointer));
            if self.maps {
                admit_maps(&(&earlier * isoscope_group::product(&order)))
                    .map_err(|error| error.at("/maps"))?;
            }
            let degrees = degrees?;
            self.admit_chain(tables, &degrees, &earlier, engine, observer)?;
            let next = kernel.curve().chain(&kernel, &degrees, observer)?;
            isogeny = Some(isogeny.map_or(Ok(next.clone()), |earlier| earlier.then(&next))?);
        }
        Ok(isogeny.expect("the request has a kernel"))
    }

    /// Admits the time and memory of a chain of these prime degrees, after an isogeny of the degree `earlier`.
    fn admit_chain(
        &self,
        tables: &Field,
        degrees: &[u32],
        earlier: &BigUint,
        engine: &Engine,
        observer: &dyn Observer,
    ) -> Result<()> {
        let (field, sizes) = (FieldSize::of_field(tables), || degrees.iter().copied().map(f64::from));
        let mapped = u32::try_from(earlier)
            .ok()
            .filter(|_| self.maps)
            .map_or(0.0, |earlier| f64::from(earlier) * sizes().product::<f64>());
        let mut seconds = cost::chain_seconds(field, tables.q(), degrees, self.points.len() + 1)
            + self.maps_seconds(field, mapped);
        let mut bytes = memory::chain_bytes(field, degrees, self.points.len(), mapped);
        // The dual of a larger step is refused.
        let duals = || sizes().filter(|&size| self.dual && size < 2.0 * MAX_KERNEL_TERMS as f64);
        seconds += duals().map(|size| self.dual_seconds(field, size)).sum::<f64>();
        bytes += duals().map(|size| memory::dual_bytes(field, size)).fold(0.0, f64::max);
        engine.admit_step(seconds, bytes, observer)
    }

    /// The time to find the rational maps. The kernel of several links is pulled back through each in quadratic time.
    fn maps_seconds(&self, field: FieldSize, degree: f64) -> f64 {
        let is_composed = self.dual || self.codomain.is_some() || self.kernels.len() > 1;
        cost::maps_seconds(field, degree)
            + if is_composed && self.maps { cost::dual_seconds(field, degree) } else { 0.0 }
    }

    fn dual_seconds(&self, field: FieldSize, degree: f64) -> f64 {
        cost::dual_seconds(field, degree)
            + (100.0 + 8.0 * degree) * self.points.len() as f64 * field.product_seconds()
    }

    /// An upper bound on the degree of the kernel polynomial's isogeny, or 0 if the request has no polynomial.
    pub(super) fn polynomial_degree(&self, curve: &Outline, limits: &Limits) -> Result<f64> {
        let terms =
            self.kernel_polynomial.as_ref().map(|polynomial| polynomial.most_terms(&curve.modulus.p, limits));
        Ok(2.0 * terms.transpose().map_err(|error| error.at("/kernel_polynomial"))?.unwrap_or(0) as f64)
    }
}

impl Polynomial {
    /// An upper bound on the number of coefficients. It needs no field, so it is quick.
    pub(super) fn most_terms(&self, p: &BigUint, limits: &Limits) -> Result<usize> {
        match self {
            Self::Coefficients(terms) => Ok(terms.len()),
            Self::Text(text) => Ok(read_text(text, Coefficients::Ignored(p), limits)?.len()),
        }
    }

    fn codes(&self, field: &Field, limits: &Limits) -> Result<Vec<BigUint>> {
        let code = |(index, term): (usize, &Integer)| term.code_in(field, limits, &format!("/{index}"));
        match self {
            Self::Coefficients(terms) => terms.iter().enumerate().map(code).collect(),
            Self::Text(text) => read_text(text, Coefficients::of(field), limits),
        }
    }
}

fn read_text(text: &str, coefficients: Coefficients, limits: &Limits) -> Result<Vec<BigUint>> {
    evaluate_polynomial(text, coefficients, MAX_KERNEL_TERMS - 1, limits.max_prime_bits)
}

struct PolynomialVisitor;

impl<'de> Visitor<'de> for PolynomialVisitor {
    type Value = Polynomial;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a list of coefficients, or a polynomial in x")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Polynomial, E> {
        Ok(Polynomial::Text(text.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Polynomial, A::Error> {
        json::list(SeqAccessDeserializer::new(list), MAX_KERNEL_TERMS).map(Polynomial::Coefficients)
    }
}

impl<'de> Deserialize<'de> for Polynomial {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(PolynomialVisitor)
    }
}

fn in_codomain(mut error: Error) -> Error {
    error.pointer = error.pointer.replacen("/curve", "/codomain", 1);
    error
}

impl Sealed for FromKernelRequest {
    fn from_json(json: &[u8], _: &Limits) -> Result<Self> {
        json::parse(json)
    }

    fn seconds(&self, engine: &Engine) -> Result<f64> {
        let curve = self.curve.outline(engine.limits())?;
        curve.admit_characteristic("an isogeny from its kernel")?;
        allowed_seconds(self.seconds, DEFAULT_SECONDS, engine.limits())?;
        let forms = [self.kernel.is_some(), !self.kernels.is_empty(), self.kernel_polynomial.is_some()];
        if forms.into_iter().filter(|&is_given| is_given).count() != 1 {
            let detail = "give either a kernel point, a list of kernel points or a kernel polynomial";
            return Err(Error::new(ErrorCode::InvalidRequest, detail).at("/kernel"));
        }
        let terms = self.polynomial_degree(&curve, engine.limits())? / 2.0;
        let codomain =
            self.codomain.as_ref().map(|codomain| codomain.outline(engine.limits()).map_err(in_codomain));
        let codomain = codomain
            .transpose()?
            .map_or(0.0, |curve| points_seconds(&curve, 6) + 2.0 * cost::check_seconds(&curve.q));
        let dual = if self.dual { self.dual_seconds(curve.size(), 2.0 * terms) } else { 0.0 };
        let products = terms * (4.0 * terms + 2000.0 + 15.0 * self.points.len() as f64);
        // The check of a kernel polynomial takes the maps, whether they are asked for or not.
        let maps =
            cost::maps_seconds(curve.size(), 2.0 * terms) + self.maps_seconds(curve.size(), 2.0 * terms);
        Ok(points_seconds(&curve, self.points.len())
            + decoding_seconds(&curve, &self.points)
            + cost::scalar_seconds(products, &curve.q)
            + maps
            + codomain
            + dual)
    }

    fn further_seconds(&self, engine: &Engine) -> Result<f64> {
        let curve = self.curve.outline(engine.limits())?;
        let seconds = 0.05 + engine.count_seconds(&curve) + 10.0 * cost::check_seconds(&curve.q);
        Ok(if self.kernel_polynomial.is_none() { seconds.min(DEFAULT_SECONDS) } else { 0.0 })
    }
}

impl Request for FromKernelRequest {
    type Answer = FromKernelAnswer;

    fn answer(&self, engine: &Engine, observer: &dyn Observer, _: Token) -> Result<FromKernelAnswer> {
        let evaluated = self.curve.evaluate(engine, observer)?;
        let field = evaluated.field();
        let place = |evaluated| Point::place_all(&self.points, evaluated, engine.limits());
        let codomain =
            self.codomain.as_ref().map(|codomain| codomain.evaluate_beside(Some(field), engine, observer));
        let codomain = codomain.transpose().map_err(in_codomain)?;
        // A point that is off its curve is refused before the long work.
        let start = if self.dual { codomain.as_ref() } else { Some(&evaluated) };
        let points = start.map(place).transpose()?;
        let mut isogeny = self.isogeny(&evaluated, engine, observer)?;
        if let Some(codomain) = &codomain {
            isogeny = isogeny.ending_on(&codomain.curve).map_err(|error| error.at("/codomain"))?;
        }
        let velu = self.dual.then(|| {
            Curve::of_model(isogeny.codomain().equation()).evaluate_beside(Some(field), engine, observer)
        });
        let points = match (points, velu.transpose()?) {
            (None, Some(velu)) => Point::place_all(&self.points, &velu, engine.limits())?,
            (points, _) => points.unwrap_or_default(),
        };
        if self.dual {
            isogeny = isogeny.dual(observer).map_err(|error| {
                if error.code == ErrorCode::Cancelled { error } else { error.at("/dual") }
            })?;
        }
        let path = isogeny.path();
        let maps = self.maps.then(|| path.rational_maps(engine.backend(), observer)).transpose()?;
        let printed = |terms: Vec<_>| terms.iter().map(|term| field.print_value(term).into()).collect();
        Ok(FromKernelAnswer {
            degree: Integer::decimal(&path.degree),
            domain: Curve::of_model(&path.domain),
            curve: Curve::of_model(path.codomain()),
            j_invariant: Integer::printed(field, &path.codomain().j_code()),
            images: Point::present_all(&isogeny.images(&points, observer)?)?,
            maps: maps.map(|(kernel, maps)| RationalMaps {
                kernel_polynomial: printed(kernel),
                x_numerator: printed(maps.x_numerator),
                x_denominator: printed(maps.x_denominator),
                y_numerator: printed(maps.y_numerator),
                y_offset: printed(maps.y_offset),
                y_denominator: printed(maps.y_denominator),
            }),
        })
    }
}
