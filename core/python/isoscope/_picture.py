"""A volcano in SVG: its crater on a circle, and each lower level on a wider one."""

import math
from collections import defaultdict
from html import escape

# In pixels.
_LEVEL_GAP = 62
_MARGIN = 36
_DOT_GAP = 5
_CHARACTER = 6.4
_LONGEST_LABEL = 11
# Past this many vertices on one circle, labels would be too small to read.
_MOST_LABELLED = 64


def _angles(levels: list[int], edges: list[tuple[int, int]]) -> list[float]:
    """Each leaf has an equal share of the circle, and each vertex is in the middle of its leaves."""
    beside: dict[int, list[int]] = defaultdict(list)
    below: dict[int, list[int]] = defaultdict(list)
    roots = dict.fromkeys(range(len(levels)))
    for source, target in edges:
        if levels[target] == levels[source]:
            beside[source].append(target)
        elif levels[target] > levels[source] and target in roots:
            below[source].append(target)
            del roots[target]

    # Depth first, which goes round a crater.
    order: list[int] = []
    waiting = list(reversed(roots))
    while waiting:
        if (vertex := waiting.pop()) in roots:
            del roots[vertex]
            order.append(vertex)
            waiting.extend(beside[vertex])

    places: dict[int, float] = {}
    leaves = 0
    path = [(vertex, -1) for vertex in reversed(order)]
    while path:
        vertex, first_leaf = path.pop()
        if first_leaf < 0:
            path.append((vertex, leaves))
            path.extend((child, -1) for child in below[vertex])
            leaves += not below[vertex]
        else:
            places[vertex] = (first_leaf + leaves - 1) / 2
    return [math.tau * places[vertex] / leaves - math.pi / 2 for vertex in range(len(levels))]


def _shortened(label: str) -> str:
    return label if len(label) <= _LONGEST_LABEL else f"{label[:4]}…{label[-4:]}"


def volcano(
    labels: list[str], levels: list[int], edges: list[tuple[int, int]], depth: int, truncated: bool
) -> str:
    """Draws a volcano in SVG, with the first vertex marked."""
    top = min(levels)
    counts = [levels.count(level) for level in range(top, max(levels) + 1)]
    is_labelled = max(counts) <= _MOST_LABELLED
    width = _CHARACTER * max(len(_shortened(label)) for label in labels) + 12
    radii: list[float] = []
    for count in counts:
        needed = 0 if count == 1 else max(count, 5) * (width + 8 if is_labelled else _DOT_GAP) / math.tau
        radii.append(max(needed, radii[-1] + max(_LEVEL_GAP, width + 12)) if radii else needed)
    half = radii[-1] + _MARGIN + width / 2
    polar = zip((radii[level - top] for level in levels), _angles(levels, edges), strict=True)
    places = [(round(radius * math.cos(angle)), round(radius * math.sin(angle))) for radius, angle in polar]

    shapes = ['<g stroke="#8a94a3" fill="none">']
    for first, second in sorted({tuple(sorted(edge)) for edge in edges}):
        x, y = places[first]
        loop = f'<circle cx="{x}" cy="{y - 14}" r="10"/>'
        shapes.append(loop if first == second else '<path d="M{},{}L{},{}"/>'.format(x, y, *places[second]))
    shapes.append("</g>")
    for index, ((x, y), label) in enumerate(zip(places, labels, strict=True)):
        colour = "#ffc861" if index == 0 else "#dbe7f7"
        box = f'<rect x="{x - width / 2}" y="{y - 9}" width="{width}" height="18" rx="9" fill="{colour}"/>'
        text = f'<text x="{x}" y="{y + 4}">{escape(_shortened(label))}</text>'
        dot = f'<circle cx="{x}" cy="{y}" r="{3 if index else 8}" fill="{"#3b6cb3" if index else colour}"/>'
        title = f"<title>j = {escape(label)}, level {levels[index]}</title>"
        shapes.append(f"<g>{title}{box + text if is_labelled else dot}</g>")
    shown = f"{'The nearest ' if truncated else ''}{len(labels)} j-invariant{'s' * (len(labels) > 1)}"
    rings = f"; levels {top} to {max(levels)} of {depth}, from the middle outwards" if depth else ""
    shapes.append(f'<text y="{half + 8}">{shown}{rings}. Yours is yellow.</text>')

    side = max(half, 290)
    frame = f'x="{-side}" y="{-half}" width="{2 * side}" height="{2 * half + 20}"'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{-side} {-half} {2 * side} {2 * half + 20}" '
        f'width="{min(2 * side, 1000)}" font-family="monospace" font-size="10.5" text-anchor="middle">'
        f'<rect {frame} fill="white"/>{"".join(shapes)}</svg>'
    )
