"""From the JSON of an answer to a dataclass, by the types of its fields."""

import dataclasses
from collections.abc import Mapping
from types import UnionType
from typing import Any, TypeAlias, TypeVar, get_args, get_origin

T = TypeVar("T")

# Each prime with its exponent.
Factors: TypeAlias = dict[int, int]


class Verdicts(list[T]):
    """A list of verdicts. `bool()` raises TypeError if one is invalid, so `if verdicts:` cannot mislead."""

    def __bool__(self) -> bool:
        if not all(self):
            raise TypeError(
                "a list with an invalid verdict has no truth value; write all(verdicts) or len(verdicts)"
            )
        return len(self) > 0


def read(kind: type[T], answer: Mapping[str, Any], **given: Any) -> T:
    """Builds a dataclass from an answer. A field that the answer lacks is None."""
    fields = [field for field in dataclasses.fields(kind) if field.name not in given]  # type: ignore[arg-type]
    return kind(**{field.name: _value(field.type, answer.get(field.name)) for field in fields}, **given)


def _value(kind: Any, value: Any) -> Any:
    parts = get_args(kind)
    if value is None or kind is Any:
        return value
    if kind == Factors:
        return {int(factor["prime"]): factor["exponent"] for factor in value}
    if get_origin(kind) is UnionType:
        return _value(parts[0], value)
    if get_origin(kind) is tuple:
        return tuple(_value(parts[0], item) for item in value)
    if get_origin(kind) is dict:
        return {name: _value(parts[1], item) for name, item in value.items()}
    return read(kind, value) if isinstance(kind, type) and dataclasses.is_dataclass(kind) else kind(value)
