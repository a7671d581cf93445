//! F_p[x] modulo a monic polynomial, on the vector back ends. Nearly all of a count's time is here.

use std::cell::RefCell;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::residue::{Basis, Planes, Size};
use super::{Poly, Polynomials, trimmed};
use crate::error::Result;
use crate::field::words::Scalar;
use crate::field::{Elem, Field, Mask, Reduced, one_exact_lane, power};

/// An element of a [`Ring`].
pub(crate) type Residue = Reduced<Planes>;

/// One thread's context. Reduction is Barrett's, with its two constants transformed once.
pub(crate) struct Ring<'a> {
    pub(crate) polynomials: Polynomials<'a>,
    pub(super) basis: &'a Basis,
    modulus: Poly,
    /// At least the degree n. A full product takes twice this.
    size: Size,
    /// ⌊x^(2n − 1) / modulus⌋.
    reciprocal: Planes,
    /// The modulus times −2, since its product has one level fewer than the one it is added to.
    subtrahend: Planes,
    scratch: RefCell<Scratch>,
}

struct Scratch {
    product: Planes,
    work: Planes,
    quotient: Planes,
}

impl<'a> Ring<'a> {
    /// `modulus` is monic, and not constant.
    pub(crate) fn new(polynomials: Polynomials<'a>, modulus: Poly) -> Result<Self> {
        let (f, n) = (polynomials.f, modulus.len() - 1);
        let size = Size::at_least(n);
        let basis = polynomials.tables.basis(size.doubled());
        let reciprocal = polynomials.quotient(&polynomials.monomial(2 * n - 1), &modulus)?;
        let mut wrapped = modulus.clone();
        if n == size.length() {
            wrapped[0] = f.add(&modulus[0], &modulus[n]);
            wrapped.pop();
        }
        let product = basis.zeros(2 * size.length() + 1);
        Ok(Self {
            polynomials,
            basis,
            modulus,
            size,
            reciprocal: basis.spectrum(size.doubled(), &basis.import(&reciprocal, n), 1.0),
            subtrahend: basis.spectrum(size, &basis.import(&wrapped, wrapped.len()), -2.0),
            scratch: RefCell::new(Scratch { work: product.clone(), product, quotient: basis.zeros(n) }),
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
        let (n, size, work) = (self.degree(), self.size.doubled(), &mut self.scratch.borrow_mut().work);
        self.basis.multiply(size, a, Some(&self.reciprocal), work);
        self.basis.export(self.polynomials.f, work, n..2 * n, size.levels)
    }

    pub(crate) fn power(&self, base: &Residue, exponent: &BigUint) -> Result<Residue> {
        power::sliding_window(self, base, exponent, self.polynomials.observer)
    }

    /// x^p. Multiplying by x is free.
    pub(crate) fn frobenius(&self) -> Result<Residue> {
        let p = self.polynomials.f.p();
        let mut unread = p.bits().saturating_sub(self.degree().ilog2().into());
        let start = (p >> unread).to_usize().expect("it is below the degree");
        let mut power = self.load(&self.polynomials.monomial(start))?.into_loose();
        while unread > 0 {
            self.polynomials.checkpoint()?;
            unread -= 1;
            self.multiply(&power, None);
            self.reduce(p.bit(unread), &mut power);
        }
        Ok(Reduced::exact(power))
    }

    /// b in the form that `mul_prepared` takes.
    pub(super) fn prepare(&self, b: &Planes) -> Planes {
        self.basis.spectrum(self.size.doubled(), b, 1.0)
    }

    /// a·b, or a².
    pub(super) fn mul_prepared(&self, a: &Planes, b: Option<&Planes>) -> Planes {
        let mut out = self.basis.zeros(self.degree());
        self.multiply(a, b);
        self.reduce(false, &mut out);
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

    fn multiply(&self, a: &Planes, b: Option<&Planes>) {
        self.basis.multiply(self.size.doubled(), a, b, &mut self.scratch.borrow_mut().product);
    }

    /// The remainder of the last product, or of x times it.
    fn reduce(&self, times_x: bool, out: &mut Planes) {
        let Scratch { product, work, quotient } = &mut *self.scratch.borrow_mut();
        let (basis, n, full, start) = (self.basis, self.degree(), self.size.doubled(), usize::from(!times_x));
        basis.convert(product, start + n, full.levels, quotient);
        basis.multiply(full, quotient, Some(&self.reciprocal), work);
        basis.convert(work, n, full.levels, quotient);
        // The remainder is shorter than the half-size transform, so it can be found cyclically.
        basis.multiply(self.size, quotient, Some(&self.subtrahend), work);
        for half in [start, start + self.size.length()] {
            basis.add(work, 1, 1.0, product, half..half + n);
        }
        basis.convert(work, 1, full.levels, out);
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
