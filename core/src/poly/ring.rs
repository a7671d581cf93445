//! F_p[x] modulo a monic polynomial, on the vector back ends. Nearly all of a count's time is here.

use std::borrow::Cow;
use std::cell::RefCell;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::reduction::Reduction;
use super::residue::{Basis, Planes, Size};
use super::{Poly, Polynomials, trimmed};
use crate::error::Result;
use crate::field::words::Scalar;
use crate::field::{Elem, Field, Mask, Reduced, one_exact_lane, power};

/// An element of a [`Ring`].
pub(crate) type Residue = Reduced<Planes>;

/// One thread's context.
pub(crate) struct Ring<'a> {
    pub(crate) polynomials: Polynomials<'a>,
    pub(super) basis: &'a Basis,
    modulus: Poly,
    reduction: RefCell<Reduction>,
}

impl<'a> Ring<'a> {
    /// `modulus` is monic, and not constant.
    pub(crate) fn new(polynomials: Polynomials<'a>, modulus: Poly) -> Result<Self> {
        let basis = polynomials.tables.basis(Size::at_least(modulus.len() - 1).doubled());
        Ok(Self {
            polynomials,
            basis,
            reduction: Reduction::new(polynomials, basis, &modulus)?.into(),
            modulus,
        })
    }

    pub(crate) fn degree(&self) -> usize {
        self.modulus.len() - 1
    }

    pub(crate) fn modulus(&self) -> &Poly {
        &self.modulus
    }

    pub(crate) fn load(&self, a: &[Scalar]) -> Result<Residue> {
        Ok(Reduced::exact(self.basis.import(&self.polynomials.remainder(a, &self.modulus)?, self.degree())))
    }

    pub(crate) fn read(&self, a: &Residue) -> Poly {
        trimmed(self.basis.export(self.polynomials.f, a, 0..self.degree(), 0))
    }

    /// The list whose convolution with any b is the coefficient of x^(n − 1) in a·b.
    pub(crate) fn dual(&self, a: &Residue) -> Vec<Scalar> {
        self.reduction.borrow_mut().shifted_quotient(self.basis, self.polynomials, a)
    }

    pub(crate) fn power(&self, base: &Residue, exponent: &BigUint) -> Result<Residue> {
        power::sliding_window(self, base, exponent, self.polynomials.observer)
    }

    /// x^p. Multiplying by x is free.
    pub(crate) fn frobenius(&self) -> Result<Residue> {
        if self.degree() == 1 {
            return self.load(&self.polynomials.monomial(1));
        }
        let p = self.polynomials.f.p();
        let mut unread = p.bits().saturating_sub(self.degree().ilog2().into());
        let start = (p >> unread).to_usize().expect("it is below the degree");
        let mut power = self.load(&self.polynomials.monomial(start))?.into_loose();
        let mut reduction = self.reduction.borrow_mut();
        while unread > 0 {
            self.polynomials.checkpoint()?;
            unread -= 1;
            reduction.multiply(self.basis, &power, None);
            reduction.reduce(self.basis, p.bit(unread), &mut power);
        }
        Ok(Reduced::exact(power))
    }

    /// b in the form that `mul_prepared` takes.
    pub(super) fn prepare<'b>(&self, b: &'b Planes) -> Cow<'b, Planes> {
        self.reduction.borrow().prepare(self.basis, b).map_or(Cow::Borrowed(b), Cow::Owned)
    }

    /// a·b, or a².
    pub(super) fn mul_prepared(&self, a: &Planes, b: Option<&Planes>) -> Planes {
        let (mut out, mut reduction) = (self.basis.zeros(self.degree()), self.reduction.borrow_mut());
        reduction.multiply(self.basis, a, b);
        reduction.reduce(self.basis, false, &mut out);
        out
    }

    /// Brings a sum's coefficients back below p/2.
    pub(super) fn converted(&self, sum: &Planes) -> Planes {
        let mut out = self.basis.zeros(self.degree());
        self.basis.convert(sum, 0, 0, &mut out);
        out
    }

    fn add_multiple(&self, a: &Planes, factor: f64, b: &Planes) -> Residue {
        let mut sum = a.clone();
        self.basis.add(&mut sum, 0, factor, b, 0..self.degree());
        Reduced::exact(self.converted(&sum))
    }
}

impl Field for Ring<'_> {
    type Loose = Planes;
    one_exact_lane!();

    fn zero(&self) -> Residue {
        Reduced::exact(self.basis.zeros(self.degree()))
    }

    fn one(&self) -> Residue {
        Reduced::exact(self.basis.import(&self.polynomials.monomial(0), self.degree()))
    }

    fn add(&self, a: &Residue, b: &Residue) -> Residue {
        self.add_multiple(a, 1.0, b)
    }

    fn sub(&self, a: &Residue, b: &Residue) -> Residue {
        self.add_multiple(a, -1.0, b)
    }

    fn mul(&self, a: &Planes, b: &Planes) -> Residue {
        Reduced::exact(self.mul_prepared(a, Some(&self.prepare(b))))
    }

    fn square(&self, a: &Planes) -> Residue {
        Reduced::exact(self.mul_prepared(a, None))
    }

    fn is_zero(&self, a: &Residue) -> Mask {
        Mask::from_fn(1, |_| a.vanishes())
    }
}
