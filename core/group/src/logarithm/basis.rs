//! A point's coordinates in a basis of two.

use isoscope_algebra::error::{Error, Result};
use isoscope_algebra::integer::primes::PrimePower;
use isoscope_algebra::observer::Observer;

use super::log;
use crate::cyclic::{self, Member};
use crate::integers::invalid;
use crate::{Integer, Point, product};

impl Point {
    /// The a and b such that this point is a·P + b·Q, for the pair P, Q. `order` and `None` mean what they do for
    /// [`Self::log`]. The order of one of P and Q must divide that of the other, as in any basis that a curve gives. If
    /// they are a basis, each of a and b is below its point's order.
    pub fn log_in_basis(
        &self,
        [first, second]: [&Self; 2],
        order: Option<&Integer>,
        observer: &dyn Observer,
    ) -> Result<Option<[Integer; 2]>> {
        [first, second].into_iter().try_for_each(|point| self.curve().admit_point(point))?;
        let powers = first.multiple_given(order, observer)?.order_of(first, observer)?;
        if second.power(&product(&powers), observer)?.is_infinity() {
            return self.log_in_nested([first, second], &powers, observer);
        }
        let powers = second.multiple_given(order, observer)?.order_of(second, observer)?;
        if !first.power(&product(&powers), observer)?.is_infinity() {
            return Err(invalid("the order of one point of a basis must divide that of the other"));
        }
        Ok(self.log_in_nested([second, first], &powers, observer)?.map(|[b, a]| [a, b]))
    }

    /// The point's coordinates in a pair whose first point has this order, a multiple of the second's. Pairing with the
    /// first point has its multiples as the kernel, and so shows b.
    fn log_in_nested(
        &self,
        [first, second]: [&Self; 2],
        order: &[PrimePower],
        observer: &dyn Observer,
    ) -> Result<Option<[Integer; 2]>> {
        let n = Integer::natural(product(order));
        if !self.power(n.0.magnitude(), observer)?.is_infinity() {
            return Ok(None);
        }
        let base = first.weil_pairing(second, &n, observer)?;
        let own = cyclic::order_dividing(&base, order, observer)?
            .ok_or_else(|| Error::self_check("a pairing has the wrong order"))?;
        let of_pairing = |a: &Self, b: &Self| log(&a.weil_pairing(b, &n, observer)?, &base, &own, observer);
        let Some(b) = of_pairing(first, self)? else { return Ok(None) };
        let rest = self - second.power(&b, observer)?;
        // Where the two generate all that n kills, a second pairing is quicker than a logarithm of points.
        let a = if own == order { of_pairing(&rest, second)? } else { log(&rest, first, order, observer)? };
        match a {
            Some(a) if first.power(&a, observer)? == rest => Ok(Some([a, b].map(Integer::natural))),
            Some(_) => Err(Error::self_check("a logarithm does not give its point")),
            None => Ok(None),
        }
    }
}
