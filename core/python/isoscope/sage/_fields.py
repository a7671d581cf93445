"""Sage's finite fields, their towers and their embeddings."""

import functools
import weakref
from collections.abc import Iterator
from typing import Any

import isoscope

from ._base import Unsupported, Value, choose, polynomial_text, seed
from ._elements import TABLE_ORDER, Element, element
from ._integers import Integer, whole
from ._polynomials import PolynomialRing

# Sage's constructors give the same object for the same arguments, and scripts compare with `is`.
_FIELDS: "weakref.WeakValueDictionary[Any, Field]" = weakref.WeakValueDictionary()


def _field(
    native: isoscope.Field, name: str = "x", base: Any = None, embedding: Any = None, root: Any = None
) -> "Field":
    key = native, name if native.degree() > 1 else "x", base, root
    if (field := _FIELDS.get(key)) is None:
        field = _FIELDS[key] = Field(native, key[1], base, embedding, root)
    return field


class Field(Value):
    def __init__(
        self, native: isoscope.Field, name: str, base: "Field | None", embedding: Any, root: Any
    ) -> None:
        self.native, self._name = native, name
        # An extension of an extension has that base, its embedding, and the root that generates it.
        self._base, self._embedding, self._root = base, embedding, root
        self._is_small = native.degree() == 1 or native.order() < TABLE_ORDER

    def __reduce__(self) -> tuple[Any, ...]:
        return _field, (self.native, self._name, self._base, self._embedding, self._root)

    def _extends(self, other: "Field") -> bool:
        is_own_prime = other.native.degree() == 1 and other.native.order() == self.native.characteristic()
        return other is self or is_own_prime or (self._base is not None and self._base._extends(other))

    def _common(self, other: "Field") -> "Field":
        if self._extends(other) or other._extends(self):
            return self if self._extends(other) else other
        raise TypeError(f"an element of {other} does not mix with one of {self}; give an embedding")

    def __call__(self, value: Any = 0) -> Element:
        if type(value) is Element:
            return value if value._parent is self else element(self, self._converted(value))
        if isinstance(value, int | str | isoscope.Element):
            return element(self, self.native(value))
        if isinstance(value, list | tuple) and len(value) > self.degree():
            raise ValueError(f"an element of {self} has no more than {self.degree()} coefficients")
        if isinstance(value, list | tuple) or hasattr(type(value), "variable_name"):
            base, root = self.base_ring(), self.gen()
            return functools.reduce(lambda sum, term: sum * root + base(term), reversed([*value]), self(0))
        return element(self, self.native(value))

    def _converted(self, value: Element) -> isoscope.Element:
        source = value._parent
        if self._base and self._base._extends(source):
            return self._embedding(self._base(value).native)  # type: ignore[no-any-return]
        if source._base and (inside := source._embedding.preimage(value.native)) is not None:
            return self(element(source._base, inside)).native
        constant, *others = value.native.coefficients()
        is_comparable = (
            self.characteristic() == source.characteristic() or source.degree() == self.degree() == 1
        )
        if any(others) or not is_comparable:
            raise TypeError(f"{value} is no element of {self}; give an embedding")
        return self.native(constant)

    def __contains__(self, value: Any) -> bool:
        try:
            return bool(self(value) == value)
        except (TypeError, ValueError):
            return False

    def __iter__(self) -> Iterator[Element]:
        """Iterates over the field's elements.

        For an extension, their order differs from Sage's, which depends on the field's size.
        """
        return map(self.from_integer, range(self.order()))

    def __getitem__(self, name: Any) -> Any:
        return PolynomialRing(self, name)

    def __repr__(self) -> str:
        if self._base:
            ring = f"Univariate Quotient Polynomial Ring in {self._name} over {self._base}"
            return f"{ring} with modulus {self.modulus(self._name)}"
        if self.is_prime_field():
            return f"Finite Field of size {self.order()}"
        return f"Finite Field in {self._name} of size {self.characteristic()}^{self.degree()}"

    def characteristic(self) -> Integer:
        return Integer(self.native.characteristic())

    def order(self) -> Integer:
        return Integer(self.native.order())

    cardinality = order

    def degree(self) -> Integer:
        return Integer(self.native.degree() // (self._base.native.degree() if self._base else 1))

    def is_field(self) -> bool:
        return True

    is_finite = is_field

    def is_prime_field(self) -> bool:
        return self.native.degree() == 1

    def prime_subfield(self) -> "Field":
        return _field(self.native.prime_field())

    def base_ring(self) -> "Field":
        return self._base or self.prime_subfield()

    def parent(self) -> type:
        return Field

    def variable_name(self) -> str:
        return self._name

    def gen(self, n: int = 0) -> Element:
        return self.gens()[n]

    def gens(self) -> tuple[Element]:
        return (element(self, self._root if self._base else self.native.generator()),)

    def _first_ngens(self, count: int) -> tuple[Element]:
        return self.gens()

    def zero(self) -> Element:
        return self(0)

    def one(self) -> Element:
        return self(1)

    def modulus(self, name: str = "x") -> Any:
        ring = self.base_ring()[name]
        return ring.gen() ** self.degree() - ring((self.gen() ** self.degree()).list())

    def polynomial(self, name: str | None = None) -> Any:
        return self.modulus(name or self._name)

    def from_integer(self, n: int) -> Element:
        p, degree = self.native.characteristic(), self.native.degree()
        if not 0 <= n < self.native.order():
            raise ValueError("the integer must be from 0 to the field's order less 1")
        return element(self, self.native([n // p**power % p for power in range(degree)]))

    def random_element(self) -> Element:
        return element(self, self.native.random_element(seed=seed()))

    def multiplicative_generator(self) -> Element:
        return element(self, self.native.multiplicative_generator())

    primitive_element = multiplicative_generator

    def extension(self, modulus: Any, name: Any = None, names: Any = None, map: bool = False) -> Any:
        """Extends the field by a degree, or by an irreducible polynomial over this field."""
        if isinstance(modulus, int):
            larger = GF((self.characteristic(), self.native.degree() * modulus), name or names)
        elif self.is_prime_field():
            larger = GF((self.characteristic(), len([*modulus]) - 1), name or names, modulus)
        else:
            name = _one_name(name or names or modulus.variable_name())
            embedding, root = self.native.extension_by(self["x"](modulus).native, name)
            larger = _field(embedding.target(), name, self, embedding, root)
        return (larger, self._inclusion(larger) or self.embeddings(larger)[0]) if map else larger

    def _inclusion(self, larger: "Field") -> "Embedding | None":
        if not larger._extends(self):
            return None
        image = larger(element(self, self.native.generator()))
        return Embedding(self, larger, isoscope.Embedding(self.native, image.native))

    def embeddings(self, other: "Field") -> list["Embedding"]:
        return [Embedding(self, other, native) for native in self.native.embeddings(other.native)]

    def hom(self, im_gens: list[Element]) -> "Embedding":
        if self._base:
            raise Unsupported("maps from an extension of an extension by the image of its generator")
        (image,) = im_gens
        return Embedding(self, image.parent(), isoscope.Embedding(self.native, image.native))

    def _embedding_for(self, target: Any) -> "Embedding":
        """What `change_ring` is given: a larger field, or an embedding."""
        embedding = target if isinstance(target, Embedding) else self._inclusion(target)
        if embedding is None or embedding.domain() is not self:
            raise TypeError(f"{self} has no known embedding there; give one of its `embeddings`")
        return embedding


class Embedding(Value):
    def __init__(self, source: Field, target: Field, native: isoscope.Embedding) -> None:
        self._source, self._target, self.native = source, target, native

    def __call__(self, value: Any) -> Element:
        return element(self._target, self.native(self._source(value).native))

    def domain(self) -> Field:
        return self._source

    def codomain(self) -> Field:
        return self._target

    def __repr__(self) -> str:
        root = self._source.gen()
        ends = f"  From: {self._source}\n  To:   {self._target}"
        return f"Ring morphism:\n{ends}\n  Defn: {root} |--> {self(root)}"


def _one_name(name: Any) -> str:
    (name,) = [name] if isinstance(name, str) else name
    return str(name)


@functools.lru_cache(maxsize=64)
def _standard(p: int, degree: int, name: str) -> isoscope.Field:
    return isoscope.Field(p).standard_extension(degree, name)


def GF(
    order: Any, name: Any = None, modulus: Any = None, names: Any = None, impl: Any = None, proof: Any = None
) -> Field:
    """A finite field, from a prime power or a pair (p, degree).

    Its default modulus is that of a named field in Sage.

    >>> GF(101**2, "a").modulus()
    x^2 + 97*x + 2
    """
    choose("impl", impl, None, "modn", "pari_ffelt", "givaro")
    p, degree = map(whole, order) if isinstance(order, tuple) else _prime_power(whole(order))
    name = _one_name(name or names or f"z{degree}")
    if modulus is None or (isinstance(modulus, str) and degree == 1 and modulus != "primitive"):
        return _field(_standard(p, degree, name), name)
    if isinstance(modulus, str):
        choose("modulus", modulus, "random")
        modulus = isoscope.Field(p, degree=degree).generator().minimal_polynomial().coefficients()
    polynomial = isoscope.Polynomial(isoscope.Field(p), [*map(whole, modulus)]).monic()
    if polynomial.degree() != degree:
        raise ValueError(f"the modulus has the degree {polynomial.degree()}, and the field {degree}")
    if degree == 1:
        raise Unsupported("a modulus for a prime field")
    return _field(isoscope.Field(p, _text(polynomial, name)), name)


def _text(polynomial: isoscope.Polynomial, name: str) -> str:
    return polynomial_text(polynomial.coefficients(), name)


def _prime_power(order: int) -> tuple[int, int]:
    for degree in range(1, max(order, 0).bit_length()):
        low, high = 1, 1 << -(-order.bit_length() // degree)
        while degree > 1 and high - low > 1:
            middle = (low + high) // 2
            low, high = (middle, high) if middle**degree <= order else (low, middle)
        root = order if degree == 1 else low
        if root**degree == order and isoscope.is_prime(root):
            return int(root), degree
    raise ValueError("a finite field's order must be a power of a prime")


FiniteField = GF


def Mod(value: Any, p: int) -> Element:
    if not isoscope.is_prime(p):
        raise Unsupported("residues modulo a number that is no prime")
    return GF((p, 1))(value)
