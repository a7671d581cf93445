//! The functions on integers.

use isoscope_core::algebra::Integer;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::error::refuse;
use crate::integer::{all_to_python, integer, seed as read_seed, to_python};
use crate::{Object, work};

/// The prime factors of an integer above 0, in rising order, each with its exponent.
///
/// >>> factor(2**67 - 1)
/// {193707721: 1, 761838257287: 1}
#[pyfunction]
pub fn factor<'py>(n: &Object<'py>) -> PyResult<Bound<'py, PyDict>> {
    let (py, n) = (n.py(), integer("n", n)?);
    let factors = PyDict::new(py);
    for (prime, exponent) in work::patiently(py, move |observer| n.factor(observer))? {
        factors.set_item(to_python(py, &prime)?, exponent)?;
    }
    Ok(factors)
}

/// Whether n is a prime, by the Baillie-PSW test, which no composite is known to pass.
#[pyfunction]
pub fn is_prime(n: &Object) -> PyResult<bool> {
    let value = integer("n", n)?;
    work::on_value(n.py(), &value, value.bits(), |value, _| Ok(value.is_prime()))
}

/// The least prime above n.
#[pyfunction]
pub fn next_prime<'py>(n: &Object<'py>) -> PyResult<Object<'py>> {
    let value = integer("n", n)?;
    to_python(n.py(), &work::patiently(n.py(), move |observer| value.next_prime(observer))?)
}

/// A uniformly random prime from `least` to `most`. It is not for secrets.
#[pyfunction]
#[pyo3(signature = (least, most, *, seed=None))]
pub fn random_prime<'py>(least: &Object<'py>, most: &Object, seed: Option<&Object>) -> PyResult<Object<'py>> {
    let (py, least, most, seed) =
        (least.py(), integer("least", least)?, integer("most", most)?, read_seed(seed)?);
    to_python(py, &work::patiently(py, move |observer| Integer::random_prime(&least, &most, seed, observer))?)
}

/// The Kronecker symbol of a over n, which is the Legendre symbol for an odd prime n.
#[pyfunction]
pub fn kronecker(a: &Object, n: &Object) -> PyResult<i8> {
    Ok(integer("a", a)?.kronecker(&integer("n", n)?))
}

/// Solves congruences by the Chinese remainder theorem. Gives the least integer from 0 up with each residue modulo its
/// modulus, or None if they contradict each other.
///
/// >>> crt([2, 3], [5, 7])
/// 17
#[pyfunction]
pub fn crt<'py>(residues: &Object<'py>, moduli: &Object<'py>) -> PyResult<Option<Object<'py>>> {
    let read = |name, list: &Object| {
        list.try_iter()?.map(|item| integer(name, &item?)).collect::<PyResult<Vec<_>>>()
    };
    let (py, residues, moduli) = (residues.py(), read("a residue", residues)?, read("a modulus", moduli)?);
    if residues.len() != moduli.len() {
        return Err(crate::error::exception("invalid_request", "give one modulus for each residue"));
    }
    let solution = Integer::crt(residues.into_iter().zip(moduli)).map_err(refuse)?;
    solution.map(|solution| to_python(py, &solution)).transpose()
}

/// The Hilbert class polynomial from the constant term up, for a discriminant down to -500 or a class number up to 3.
#[pyfunction]
pub fn class_polynomial<'py>(discriminant: &Object<'py>) -> PyResult<Vec<Object<'py>>> {
    all_to_python(
        discriminant.py(),
        &integer("the discriminant", discriminant)?.class_polynomial().map_err(refuse)?,
    )
}
