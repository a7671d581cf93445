//! Miller's function of a point on y² = x³ + ax + b (doi:10.1007/s00145-004-0315-8), in variable time.
//!
//! Where a line vanishes at the argument, its leading coefficient there stands for its value. A pairing changes by an
//! n-th power at most, so dependent points need no auxiliary one.

use num_bigint::BigUint;

use super::jacobian::{Affine, Jacobian, JacobianCurve};
use crate::error::Result;
use crate::field::{Elem, FiniteField};
use crate::observer::{Observer, checkpoint};

/// The monic function with the divisor n(P) − ([n]P) − (n − 1)(0), at one point.
pub struct Miller<'a, F: FiniteField> {
    group: &'a JacobianCurve<'a, F>,
    argument: &'a Affine<F>,
    pub numerator: Elem<F>,
    pub denominator: Elem<F>,
    /// [n]P.
    multiple: Jacobian<F>,
    /// Whether a line vanished, which shows that the argument is a multiple of P.
    pub has_met_argument: bool,
}

impl<'a, F: FiniteField> Miller<'a, F> {
    /// Evaluates Miller's function for an n above 0, which is read in non-adjacent form.
    pub fn new(
        group: &'a JacobianCurve<'a, F>,
        n: &BigUint,
        point: &Affine<F>,
        argument: &'a Affine<F>,
        observer: &dyn Observer,
    ) -> Result<Self> {
        let (f, triple, opposite) = (group.f, n * 3u32, group.negate(point));
        let (numerator, denominator, multiple) = (f.one(), f.one(), group.lift(point));
        let mut miller = Self { group, argument, numerator, denominator, multiple, has_met_argument: false };
        for bit in (1..triple.bits() - 1).rev() {
            checkpoint(observer)?;
            miller.numerator = f.square(&miller.numerator);
            miller.denominator = f.square(&miller.denominator);
            miller.advance(group.tangent(&miller.multiple));
            match (triple.bit(bit), n.bit(bit)) {
                (true, false) => miller.advance(group.chord(&miller.multiple, point)),
                (false, true) => {
                    miller.advance(group.chord(&miller.multiple, &opposite));
                    let vertical = miller.or_leading(f.sub(&argument[0], &point[0]));
                    miller.denominator = f.mul(&miller.denominator, &vertical);
                }
                _ => {}
            }
        }
        Ok(miller)
    }

    /// Whether [n]P is the zero.
    pub fn is_torsion(&self) -> bool {
        self.group.f.is_zero_vartime(&self.multiple.z)
    }

    /// The function of −n.
    pub fn negated(mut self) -> Self {
        if !self.is_torsion() {
            self.times_vertical();
        }
        Self { numerator: self.denominator, denominator: self.numerator, ..self }
    }

    /// Multiplies by the line that led to this sum, over the vertical through it.
    fn advance(&mut self, (sum, slope): (Jacobian<F>, Elem<F>)) {
        let (f, [x, y]) = (self.group.f, self.argument);
        if f.is_zero_vartime(&sum.z) && !self.is_torsion() {
            self.times_vertical();
        } else if !self.is_torsion() {
            let zz = f.square(&sum.z);
            let run = f.sub(&f.mul(x, &zz), &sum.x);
            let rise = f.sub(&f.add(&f.mul(y, &f.mul(&zz, &sum.z)), &sum.y), &f.mul(&slope, &run));
            if f.is_zero_vartime(&run) || f.is_zero_vartime(&rise) {
                let inverse = f.invert_vartime(&sum.z);
                let line = match f.is_zero_vartime(&rise) {
                    true => self.leading_of_line(&f.mul(&slope, &inverse)),
                    false => f.mul(&rise, &f.mul(&inverse, &f.square(&inverse))),
                };
                let vertical = self.or_leading(f.mul(&run, &f.square(&inverse)));
                self.times(&line, &vertical);
            } else {
                self.times(&rise, &f.mul(&run, &sum.z));
            }
        }
        self.multiple = sum;
    }

    fn times(&mut self, numerator: &Elem<F>, denominator: &Elem<F>) {
        let f = self.group.f;
        self.numerator = f.mul(&self.numerator, numerator);
        self.denominator = f.mul(&self.denominator, denominator);
    }

    /// Multiplies by the vertical through the present multiple.
    fn times_vertical(&mut self) {
        let f = self.group.f;
        let zz = f.square(&self.multiple.z);
        let run = f.sub(&f.mul(&self.argument[0], &zz), &self.multiple.x);
        let scale = if f.is_zero_vartime(&run) { f.one() } else { zz };
        let vertical = self.or_leading(run);
        self.times(&vertical, &scale);
    }

    /// The cubic's derivative at the argument.
    fn derivative(&self) -> Elem<F> {
        let f = self.group.f;
        f.add(&f.times(3, &f.square(&self.argument[0])), &self.group.a)
    }

    /// The value of a vertical, unless it is 0. The local parameter is x − x₀, or y at a point of order 2.
    fn or_leading(&mut self, vertical: Elem<F>) -> Elem<F> {
        let f = self.group.f;
        if !f.is_zero_vartime(&vertical) {
            return vertical;
        }
        self.has_met_argument = true;
        if f.is_zero_vartime(&self.argument[1]) { f.invert_vartime(&self.derivative()) } else { f.one() }
    }

    /// From the first terms of y as a series in x − x₀.
    fn leading_of_line(&mut self, slope: &Elem<F>) -> Elem<F> {
        let (f, [x, y]) = (self.group.f, self.argument);
        self.has_met_argument = true;
        if f.is_zero_vartime(y) {
            return f.one();
        }
        let inverse = f.invert_vartime(&f.double(y));
        let tangent = f.mul(&self.derivative(), &inverse);
        let terms = [f.sub(&tangent, slope), f.mul(&f.sub(&f.times(3, x), &f.square(&tangent)), &inverse)];
        terms.into_iter().find(|term| !f.is_zero_vartime(term)).unwrap_or(inverse)
    }
}
