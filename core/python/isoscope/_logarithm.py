"""What a search for a discrete logarithm gives."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Logarithm:
    """What `Point.search_log` found. It is true only if `log` is there.

    `finished` without `found` is a proof that there is no logarithm. Otherwise `reason` is "out_of_reach",
    "stopped" or "beyond_bound", and the logarithm, if there is one, is `residue` modulo `known_modulus`.
    `modulus` is the base's order, and `script` solves a transferred logarithm in PARI/GP.
    """

    found: bool
    finished: bool
    log: int | None
    modulus: int | None
    method: str | None
    reason: str | None
    estimated_seconds: float | None
    residue: int | None
    known_modulus: int | None
    steps: int
    script: str | None
    summary: str

    def __bool__(self) -> bool:
        return self.found

    def __str__(self) -> str:
        return self.summary
