//! Points of elliptic curves.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::{Add, Mul, Neg, Sub};

use isoscope_algebra::curve::owned::OwnedPoint;
use isoscope_algebra::error::{Error, ErrorCode, Result};
use isoscope_algebra::field::Scalars;
use isoscope_algebra::observer::Observer;
use num_traits::Signed;

use crate::{Curve, Element, Integer, IntoElement, Model};

/// A point of a [`Curve`], with `+`, `-`, and `*` by an integer on its right.
#[derive(Clone, PartialEq, Eq)]
pub struct Point {
    curve: Curve,
    /// The point on the curve's Weierstrass equation.
    pub(crate) inner: OwnedPoint,
}

impl Curve {
    /// The point (x, y) of the curve's own model. It fails unless that satisfies the equation.
    pub fn point(&self, x: impl IntoElement, y: impl IntoElement) -> Result<Point> {
        let [x, y] = [x.into_value(self.field())?, y.into_value(self.field())?];
        self.place(x.clone(), y.clone()).map(|inner| self.known_point(inner)).ok_or_else(|| {
            let [x, y] = [x, y].map(|value| Element::new(self.field(), value));
            Error::new(ErrorCode::NotOnCurve, format!("({x}, {y}) is not a point of {self}"))
        })
    }

    /// The points with this x-coordinate: two, one or none, in rising order of y.
    pub fn lift_x(&self, x: impl IntoElement) -> Result<Vec<Point>> {
        let points = x.with_value(self.field(), |x| self.points_at(x))?;
        Ok(points.into_iter().map(|inner| self.known_point(inner)).collect())
    }

    /// The points of an Edwards curve with this y-coordinate: two, one or none, in rising order of x. It fails for
    /// another model.
    pub fn lift_y(&self, y: impl IntoElement) -> Result<Vec<Point>> {
        let Model::Edwards { a, d } = self.model() else {
            let detail = "only an Edwards curve's points are found from their y; give an x";
            return Err(Error::new(ErrorCode::MethodNotApplicable, detail));
        };
        let y = Element::new(self.field(), y.into_value(self.field())?);
        let yy = &y * &y;
        let root = (d * &yy - a).inverse().and_then(|inverse| ((yy - 1) * inverse).sqrt());
        let mut abscissas: Vec<_> = root.into_iter().flat_map(|x| [-&x, x]).collect();
        abscissas.sort_by(|a, b| self.field().f().compare(a.value(), b.value()));
        abscissas.dedup();
        abscissas.iter().map(|x| self.point(x, &y)).collect()
    }

    /// The identity of the group: the point at infinity, or (0, 1) on an Edwards curve.
    pub fn infinity(&self) -> Point {
        self.known_point(None)
    }

    /// Wraps a point that is known to be on the Weierstrass equation, without a check.
    #[doc(hidden)]
    #[inline]
    pub fn known_point(&self, inner: OwnedPoint) -> Point {
        Point { curve: self.clone(), inner }
    }

    /// Fails unless the point is one of this curve.
    #[doc(hidden)]
    #[inline]
    pub fn admit_point(&self, point: &Point) -> Result<()> {
        if point.curve != *self {
            return Err(Error::new(
                ErrorCode::NotOnCurve,
                format!("a point of {} is not a point of {self}", point.curve),
            ));
        }
        Ok(())
    }
}

impl Point {
    /// The curve that the point lies on.
    #[inline]
    pub fn curve(&self) -> &Curve {
        &self.curve
    }

    /// The point's (x, y) in its curve's own model, or `None` at infinity. The identity of an Edwards curve is (0, 1),
    /// and an Edwards curve that is not complete has two or four other points at infinity.
    pub fn coordinates(&self) -> Option<(Element, Element)> {
        let [x, y] = self.curve.present(&self.inner)?.map(|value| Element::new(self.curve.field(), value));
        Some((x, y))
    }

    #[doc(hidden)]
    pub fn on_equation(&self) -> &OwnedPoint {
        &self.inner
    }

    /// This point on its curve's Weierstrass form, [`Curve::weierstrass`].
    pub fn weierstrass(&self) -> Self {
        self.curve.weierstrass().known_point(self.inner.clone())
    }

    /// Whether the point is the identity of the group.
    pub fn is_infinity(&self) -> bool {
        self.inner.is_none()
    }

    /// The point times `scalar`, as `*` gives it, reporting to an observer that can cancel the work.
    pub fn multiply_observed(&self, scalar: impl Into<Integer>, observer: &dyn Observer) -> Result<Self> {
        let Integer(k) = scalar.into();
        let multiple = self.curve.known_point(self.curve.equation().multiply_observed(
            &self.inner,
            k.magnitude(),
            observer,
        )?);
        Ok(if k.is_negative() { -multiple } else { multiple })
    }
}

impl Hash for Point {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.inner.iter().flatten().for_each(|value| self.curve.field().f().fingerprint(value).hash(state));
    }
}

impl Add<&Point> for &Point {
    type Output = Point;

    #[track_caller]
    fn add(self, other: &Point) -> Point {
        assert!(self.curve == other.curve, "a point of {} is not a point of {}", other.curve, self.curve);
        self.curve.known_point(self.curve.equation().add(&self.inner, &other.inner))
    }
}

impl Sub<&Point> for &Point {
    type Output = Point;

    #[track_caller]
    fn sub(self, other: &Point) -> Point {
        self.add(&other.neg())
    }
}

/// Implements an operator for operands that are owned.
macro_rules! by_value {
    ($($operator:ident $method:ident: $left:ty, $right:ty;)*) => {$(
        impl $operator<$right> for $left {
            type Output = Point;

            #[track_caller]
            fn $method(self, other: $right) -> Point {
                <&Point as $operator<&Point>>::$method(&self, &other)
            }
        }
    )*};
}

by_value! {
    Add add: Point, Point;
    Add add: Point, &Point;
    Add add: &Point, Point;
    Sub sub: Point, Point;
    Sub sub: Point, &Point;
    Sub sub: &Point, Point;
}

impl Neg for &Point {
    type Output = Point;

    fn neg(self) -> Point {
        self.curve.known_point(self.curve.equation().negate(&self.inner))
    }
}

impl Neg for Point {
    type Output = Point;

    fn neg(self) -> Point {
        -&self
    }
}

impl<T: Into<Integer>> Mul<T> for &Point {
    type Output = Point;

    fn mul(self, scalar: T) -> Point {
        self.multiply_observed(scalar, &()).expect("nothing cancels it")
    }
}

impl<T: Into<Integer>> Mul<T> for Point {
    type Output = Point;

    fn mul(self, scalar: T) -> Point {
        &self * scalar
    }
}

impl fmt::Display for Point {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.coordinates() {
            Some((x, y)) => write!(formatter, "({x}, {y})"),
            None => formatter.write_str("infinity"),
        }
    }
}

impl fmt::Debug for Point {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{self} on {}", self.curve)
    }
}
