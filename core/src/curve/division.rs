//! Division polynomials, or their values in a ring, in any characteristic.
//!
//! fₖ is ψₖ for odd k and ψₖ/ψ₂ for even k, so that it is a polynomial in x alone.

use std::collections::HashMap;
use std::rc::Rc;

use num_bigint::BigInt;

use super::model::Model;
use crate::error::Result;
use crate::field::words::Fp;
use crate::field::{Elem, Field, Reduced};
use crate::observer::{Observer, checkpoint};
use crate::poly::compose::Substitution;
use crate::poly::ring::{Residue, Ring};
use crate::poly::{Poly, Polynomials, trimmed};

/// ψ₂², f₃ and f₄.
pub(crate) fn seeds(f: &Fp, curve: &Model) -> [Poly; 3] {
    let [b2, b4, b6, b8] = &curve.b_invariants();
    let polynomial = |terms: &[BigInt]| trimmed(terms.iter().map(|term| f.signed(term)).collect());
    [
        polynomial(&[b6.clone(), 2 * b4, b2.clone(), 4.into()]),
        polynomial(&[b8.clone(), 3 * b6, 3 * b4, b2.clone(), 3.into()]),
        polynomial(&[b4 * b8 - b6 * b6, b2 * b8 - b4 * b6, 10 * b8, 10 * b6, 5 * b4, b2.clone(), 2.into()]),
    ]
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Term {
    /// fₖ.
    Value,
    /// fₖ².
    Square,
    /// fₖ₋₁·fₖ₊₁.
    Product,
    /// ψₖ².
    WholeSquare,
    /// ψₖ₋₁·ψₖ₊₁.
    WholeProduct,
}

/// Remembers what it has computed, since neighbouring indices share most of their terms.
pub(crate) struct Divisions<'a, F: Field> {
    f: &'a F,
    observer: &'a dyn Observer,
    seeds: [Rc<Elem<F>>; 3],
    known: HashMap<(Term, u32), Rc<Elem<F>>>,
}

impl<'a> Divisions<'a, Polynomials<'a>> {
    pub(crate) fn of(polynomials: &'a Polynomials<'a>, curve: &Model) -> Self {
        Self::new(polynomials, seeds(polynomials.f, curve).map(Reduced::exact), polynomials.observer)
    }
}

impl<'a> Divisions<'a, Ring<'a>> {
    pub(crate) fn at_x(ring: &'a Ring<'a>, curve: &Model) -> Result<Self> {
        let [two, three, four] = seeds(ring.polynomials.f, curve).map(|seed| ring.load(&seed));
        Ok(Self::new(ring, [two?, three?, four?], ring.polynomials.observer))
    }

    pub(crate) fn at(ring: &'a Ring<'a>, curve: &Model, x: &Residue) -> Result<Self> {
        let powers = Substitution::new(ring, x, 16)?;
        let [two, three, four] = seeds(ring.polynomials.f, curve).map(|seed| powers.evaluate(&seed));
        Ok(Self::new(ring, [two?, three?, four?], ring.polynomials.observer))
    }
}

impl<'a, F: Field> Divisions<'a, F> {
    fn new(f: &'a F, seeds: [Elem<F>; 3], observer: &'a dyn Observer) -> Self {
        Self { f, observer, seeds: seeds.map(Rc::new), known: HashMap::new() }
    }

    pub(crate) fn value(&mut self, k: u32) -> Result<Elem<F>> {
        Ok(Elem::<F>::clone(&*self.term(Term::Value, k)?))
    }

    /// x([k]P) as a numerator and a denominator, where the seeds are those of x(P) = x.
    pub(crate) fn abscissa(&mut self, k: u32, x: &Elem<F>) -> Result<[Elem<F>; 2]> {
        if k == 1 {
            return Ok([x.clone(), self.f.one()]);
        }
        let (square, product) = (self.term(Term::WholeSquare, k)?, self.term(Term::WholeProduct, k)?);
        Ok([self.f.sub(&self.f.mul(x, &square), &product), Elem::<F>::clone(&square)])
    }

    fn term(&mut self, term: Term, k: u32) -> Result<Rc<Elem<F>>> {
        use Term::*;
        if let Some(known) = self.known.get(&(term, k)) {
            return Ok(Rc::clone(known));
        }
        let (f, half, odd) = (self.f, k / 2, k % 2 == 1);
        let value = match (term, k) {
            (Value, 0) | (Product | WholeProduct, 1) => f.zero(),
            (Value | Square, 1 | 2) => f.one(),
            (Value, 3 | 4) => return Ok(Rc::clone(&self.seeds[k as usize - 2])),
            (WholeSquare, 2) => return Ok(Rc::clone(&self.seeds[0])),
            (Product, 2 | 3) => return self.term(Value, k + 1),
            (WholeSquare, _) if odd => return self.term(Square, k),
            (WholeProduct, _) if !odd => return self.term(Product, k),
            (Value, _) if odd => self.determinant(WholeProduct, WholeSquare, half + 1, half)?,
            (Value, _) => self.determinant(Product, Square, half + 1, half - 1)?,
            (Square, _) => f.square(&*self.term(Value, k)?),
            (Product, _) => f.mul(&*self.term(Value, k - 1)?, &*self.term(Value, k + 1)?),
            (WholeSquare, _) => f.mul(&*self.term(Square, k)?, &self.seeds[0]),
            (WholeProduct, _) => f.mul(&*self.term(Product, k)?, &self.seeds[0]),
        };
        checkpoint(self.observer)?;
        Ok(Rc::clone(self.known.entry((term, k)).or_insert(Rc::new(value))))
    }

    fn determinant(&mut self, product: Term, square: Term, high: u32, low: u32) -> Result<Elem<F>> {
        let f = self.f;
        let first = f.mul(&*self.term(product, high)?, &*self.term(square, low)?);
        Ok(f.sub(&first, &f.mul(&*self.term(product, low)?, &*self.term(square, high)?)))
    }
}
