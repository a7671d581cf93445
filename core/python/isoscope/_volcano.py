"""A curve's component in the graph of isogenies of one prime degree."""

from dataclasses import dataclass
from typing import Any, SupportsIndex

from . import _answers, _picture
from ._native import Curve
from ._progress import Progress
from ._request import ask, integer, optional_integer


@dataclass(frozen=True)
class Vertex:
    """A class of isomorphic curves. The crater is level 0. `truncated` means that a neighbour is omitted."""

    curve: Curve
    level: int
    truncated: bool


@dataclass(frozen=True)
class Edge:
    """An isogeny between two indices of `vertices`. Its `direction` is "up", "down" or "horizontal"."""

    source: int
    target: int
    direction: str


@dataclass(frozen=True)
class Volcano:
    """An isogeny volcano, with the given curve as its first vertex.

    `floorless` is true for a supersingular graph over F_p².
    """

    vertices: tuple[Vertex, ...]
    edges: tuple[Edge, ...]
    depth: int
    level: int
    crater_size: int | None
    truncated: bool
    floorless: bool

    def _repr_svg_(self) -> str:
        labels = [str(vertex.curve.j_invariant()) for vertex in self.vertices]
        levels = [vertex.level for vertex in self.vertices]
        edges = [(edge.source, edge.target) for edge in self.edges]
        return _picture.volcano(labels, levels, edges, self.depth, self.truncated)


def volcano(
    curve: Any,
    degree: SupportsIndex = 2,
    *,
    max_vertices: SupportsIndex | None = None,
    progress: Progress = None,
) -> Volcano:
    """Maps the isogeny volcano of a curve in any form, the nearest vertices first. A notebook draws it.

    >>> graph = volcano(Curve(p=10993, a=5054, b=3283))
    >>> graph.depth, graph.crater_size, len(graph.vertices)
    (2, 2, 14)
    """
    curve = Curve(curve)
    request = {
        "curve": curve,
        "degree": integer("degree", degree),
        "max_vertices": optional_integer("max_vertices", max_vertices),
    }
    answer = ask("/v1/volcano", request, progress=progress)
    edges = [Edge(edge["from"], edge["to"], edge["direction"]) for edge in answer["edges"]]
    vertices = []
    for vertex in answer["vertices"]:
        equation = {name: value for name, value in vertex["curve"].items() if name not in ("p", "modulus")}
        vertices.append(Vertex(Curve(curve.field(), **equation), vertex["level"], vertex["truncated"]))
    return _answers.read(Volcano, answer, vertices=tuple(vertices), edges=tuple(edges))
