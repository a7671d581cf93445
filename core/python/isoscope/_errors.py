"""The package's exceptions."""

from typing import Any

# Where an argument is not named as the API's field is.
_ARGUMENTS = {"from": "start", "to": "last"}


class IsoscopeError(Exception):
    """The base class of the package's errors.

    `code` is the HTTP API's, and is stable; `detail` may change.
    """

    def __init__(self, code: str, detail: str) -> None:
        super().__init__(code, detail)
        self.code = code
        self.detail = detail

    def __str__(self) -> str:
        return self.detail


class InputError(IsoscopeError, ValueError):
    """An argument has a value that cannot be used.

    >>> try:
    ...     Field(1001)
    ... except ValueError as error:
    ...     print(error.code)
    not_prime
    """


class Undecided(IsoscopeError):
    """A logarithm was neither found nor ruled out. `result` is the `Logarithm` so far."""

    def __init__(self, result: Any) -> None:
        super().__init__("limit_exceeded", str(result))
        self.args = (result,)
        self.result = result


class Interrupted(KeyboardInterrupt):
    """Ctrl-C in an audit or a search. `result` is the `Audit`, `Search` or `Logarithm` so far."""

    def __init__(self, result: Any) -> None:
        super().__init__(result)
        self.result = result

    def __str__(self) -> str:
        return str(self.result)


def _for_code(code: str, detail: str, pointer: str) -> IsoscopeError:
    """Makes the exception that the native module raises for an error's code."""
    place = ""
    for part in pointer.split("/")[1:]:
        place = f"{place}[{part}]" if part.isdigit() else _ARGUMENTS.get(part, part)
    kind = IsoscopeError if code in ("internal", "cancelled") else InputError
    return kind(code, f"{place}: {detail}" if place else detail)
