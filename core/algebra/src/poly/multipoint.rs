//! The values of a polynomial at many points, by Bernstein's scaled remainder tree
//! (cr.yp.to/papers.html#scaledmod).

use super::{Coefficients, Poly, Polynomials};
use crate::error::Result;
use crate::field::{Elem, Ring};

/// ∏(x − point), with its coefficients from the highest down, and the same for each half of the points.
struct Tree<F: Ring> {
    reversed: Poly<F>,
    halves: Option<Box<[Self; 2]>>,
}

pub struct Multipoint<'a, F: Ring> {
    polynomials: Polynomials<'a, F>,
    tree: Tree<F>,
    /// The power series of 1/`reversed`.
    reciprocal: Vec<Elem<F>>,
}

impl<F: Coefficients> Tree<F> {
    fn new(polynomials: Polynomials<F>, points: &[Elem<F>]) -> Result<Self> {
        polynomials.checkpoint()?;
        if let [point] = points {
            return Ok(Self { reversed: vec![polynomials.f.one(), polynomials.f.neg(point)], halves: None });
        }
        let (low, high) = points.split_at(points.len() / 2);
        let halves = [Self::new(polynomials, low)?, Self::new(polynomials, high)?];
        Ok(Self {
            reversed: polynomials.product(&halves[0].reversed, &halves[1].reversed),
            halves: Some(halves.into()),
        })
    }

    /// `scaled` has the terms in 1/x, 1/x², ... of the polynomial over this node's, one for each point.
    fn descend(
        &self,
        polynomials: Polynomials<F>,
        scaled: &[Elem<F>],
        values: &mut Vec<Elem<F>>,
    ) -> Result<()> {
        polynomials.checkpoint()?;
        let Some([low, high]) = self.halves.as_deref() else {
            values.extend_from_slice(scaled);
            return Ok(());
        };
        for (half, other) in [(low, high), (high, low)] {
            let product = polynomials.product(scaled, &other.reversed);
            half.descend(polynomials, &product[other.reversed.len() - 1..scaled.len()], values)?;
        }
        Ok(())
    }
}

impl<'a, F: Coefficients> Multipoint<'a, F> {
    /// Prepares to evaluate polynomials of at most `length` coefficients, at one point or more.
    pub fn new(polynomials: Polynomials<'a, F>, points: &[Elem<F>], length: usize) -> Result<Self> {
        let f = polynomials.f;
        let tree = Tree::new(polynomials, points)?;
        // Newton's iteration doubles the terms that are right.
        let mut reciprocal = vec![f.one()];
        while reciprocal.len() < length {
            polynomials.checkpoint()?;
            let known = reciprocal.len();
            let mut error =
                polynomials.product(&tree.reversed[..tree.reversed.len().min(2 * known)], &reciprocal);
            error.resize(2 * known, f.zero());
            let correction = polynomials.product(&error[known..], &reciprocal);
            reciprocal.extend(correction[..known.min(length - known)].iter().map(|term| f.neg(term)));
        }
        Ok(Self { polynomials, tree, reciprocal })
    }

    pub fn values(&self, a: &[Elem<F>]) -> Result<Vec<Elem<F>>> {
        let count = self.tree.reversed.len() - 1;
        let reversed: Vec<_> = a.iter().rev().cloned().collect();
        let mut scaled = vec![self.polynomials.f.zero(); count];
        scaled.extend(self.polynomials.product(&reversed, &self.reciprocal[..a.len()]));
        let mut values = Vec::with_capacity(count);
        self.tree.descend(self.polynomials, &scaled[a.len()..][..count], &mut values)?;
        Ok(values)
    }
}
