//! F_q[x] modulo a monic polynomial.

use std::cell::OnceCell;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::coefficients::Remainders;
use super::compose::{MAX_POWERS, Substitution};
use super::{Coefficients, Poly, Polynomials};
use crate::error::Result;
use crate::field::words::Fp;
use crate::field::{Elem, Mask, Reduced, Ring, one_exact_lane, power};

pub(super) type Form<F> = <<F as Coefficients>::Remainders as Remainders<F>>::Form;

/// An element of a [`QuotientRing`].
pub type Residue<F = Fp> = Reduced<Form<F>>;

/// One thread's context.
pub struct QuotientRing<'a, F: Coefficients = Fp> {
    pub polynomials: Polynomials<'a, F>,
    modulus: Poly<F>,
    pub(super) remainders: F::Remainders,
    x_to_the_p: OnceCell<Residue<F>>,
}

impl<'a, F: Coefficients> QuotientRing<'a, F> {
    /// `modulus` is monic, and not constant.
    pub fn new(polynomials: Polynomials<'a, F>, modulus: Poly<F>) -> Result<Self> {
        Ok(Self {
            polynomials,
            remainders: F::Remainders::new(polynomials, &modulus)?,
            modulus,
            x_to_the_p: OnceCell::new(),
        })
    }

    pub fn degree(&self) -> usize {
        self.modulus.len() - 1
    }

    pub fn modulus(&self) -> &Poly<F> {
        &self.modulus
    }

    /// The residue of a polynomial of lower degree than the modulus.
    fn import(&self, a: &[Elem<F>]) -> Residue<F> {
        Reduced::exact(self.remainders.import(self.polynomials.f, a, self.degree()))
    }

    pub fn load(&self, a: &[Elem<F>]) -> Result<Residue<F>> {
        Ok(self.import(&self.polynomials.remainder(a, &self.modulus)?))
    }

    pub fn x(&self) -> Result<Residue<F>> {
        self.load(&self.polynomials.monomial(1))
    }

    pub fn read(&self, a: &Residue<F>) -> Poly<F> {
        self.polynomials.trimmed(self.remainders.export(self.polynomials.f, a))
    }

    /// The list whose convolution with any b is the coefficient of x^(n − 1) in a·b.
    pub fn dual(&self, a: &Residue<F>) -> Vec<Elem<F>> {
        self.remainders.shifted_quotient(self.polynomials, a)
    }

    pub fn power(&self, base: &Residue<F>, exponent: &BigUint) -> Result<Residue<F>> {
        power::sliding_window(self, base, exponent, || self.polynomials.checkpoint())
    }

    /// x^q.
    pub fn frobenius(&self) -> Result<Residue<F>> {
        if self.degree() == 1 {
            return self.x();
        }
        if !self.substitution_pays() {
            return self.power_of_x(self.polynomials.f.q());
        }
        self.through_conjugates(self.x_to_the_p()?.clone(), &|power| power)
    }

    /// a^((q − 1)/2), for odd q.
    pub fn half_power(&self, a: &Residue<F>) -> Result<Residue<F>> {
        let f = self.polynomials.f;
        if !self.substitution_pays() {
            return self.power(a, &(f.q() >> 1));
        }
        // (q − 1)/2 = (1 + p + ... + p^(k − 1))·(p − 1)/2.
        let first = self.power(a, &(f.p() >> 1))?;
        self.through_conjugates(first.clone(), &|power| self.mul(&power, &first))
    }

    /// Over an extension, a^p is a with its coefficients conjugated and x^p put for x (von zur Gathen and
    /// Shoup, doi:10.1007/BF01272074). That takes about this many products, where a power takes one a bit.
    fn substitution_pays(&self) -> bool {
        let f = self.polynomials.f;
        let steps = f.degree() - 1;
        let powers = (steps * self.degree()).isqrt().clamp(1, MAX_POWERS);
        let products = powers + steps * (4 + 2 * self.degree() / powers);
        steps > 0 && self.degree() > 1 && 3 * products < 2 * steps * f.p().bits() as usize
    }

    fn x_to_the_p(&self) -> Result<&Residue<F>> {
        if let Some(power) = self.x_to_the_p.get() {
            return Ok(power);
        }
        let power = self.power_of_x(self.polynomials.f.p())?;
        Ok(self.x_to_the_p.get_or_init(|| power))
    }

    /// Raises to the p-th power and then calls `finish`, k − 1 times.
    fn through_conjugates(
        &self,
        mut value: Residue<F>,
        finish: &dyn Fn(Residue<F>) -> Residue<F>,
    ) -> Result<Residue<F>> {
        let f = self.polynomials.f;
        let substitution = Substitution::new(self, self.x_to_the_p()?, (f.degree() - 1) * self.degree())?;
        for _ in 1..f.degree() {
            let conjugated: Vec<_> = self.read(&value).iter().map(|term| f.frobenius(term)).collect();
            value = finish(substitution.apply(&self.import(&conjugated))?);
        }
        Ok(value)
    }

    /// Multiplying by x is free.
    fn power_of_x(&self, exponent: &BigUint) -> Result<Residue<F>> {
        let unread = exponent.bits().saturating_sub(self.degree().ilog2().into());
        let start = (exponent >> unread).to_usize().expect("it is below the degree");
        let mut power = self.load(&self.polynomials.monomial(start))?.into_loose();
        for bit in (0..unread).rev() {
            self.polynomials.checkpoint()?;
            self.remainders.square_in_place(self.polynomials, &mut power, exponent.bit(bit));
        }
        Ok(Reduced::exact(power))
    }
}

impl<F: Coefficients> Ring for QuotientRing<'_, F> {
    type Loose = Form<F>;
    one_exact_lane!();

    fn zero(&self) -> Residue<F> {
        self.import(&[])
    }

    fn one(&self) -> Residue<F> {
        self.import(&[self.polynomials.f.one()])
    }

    fn add(&self, a: &Residue<F>, b: &Residue<F>) -> Residue<F> {
        Reduced::exact(self.remainders.sum(self.polynomials.f, a, b, false))
    }

    fn sub(&self, a: &Residue<F>, b: &Residue<F>) -> Residue<F> {
        Reduced::exact(self.remainders.sum(self.polynomials.f, a, b, true))
    }

    fn mul(&self, a: &Form<F>, b: &Form<F>) -> Residue<F> {
        Reduced::exact(self.remainders.product(
            self.polynomials,
            a,
            Some(self.remainders.prepare(b).as_ref().unwrap_or(b)),
        ))
    }

    fn square(&self, a: &Form<F>) -> Residue<F> {
        Reduced::exact(self.remainders.product(self.polynomials, a, None))
    }

    fn is_zero(&self, a: &Residue<F>) -> Mask {
        Mask::from_fn(1, |_| self.remainders.is_zero(self.polynomials.f, a))
    }
}
