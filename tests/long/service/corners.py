"""Requests at the corners of each route's limits: degrees, sizes of fields, extensions and special curves.

A field is the bits of p and its degree. A corner is marked `largest` if it takes as much memory as its route
allows with the default settings, and the soak then sends it.
"""

import json
from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice, product

import shapes
from shapes import deep_volcano, field, general, kernel, kernel_polynomial, prime, special

from peers.programs import ROOT, isoscope

# Within the limit on counting; within that on graphs of isogenies; and up to the limit on any field.
COUNTABLE = [(16, 1), (64, 1), (256, 1), (3, 24), (64, 2), (16, 8), (8, 24)]
GRAPHS = [(20, 1), (256, 1), (768, 1), (20, 2), (768, 2), (128, 6), (16, 24), (64, 24)]
WIDE = [(9216, 1), (4423, 2), (384, 24)]
EVERY_SIZE = [(20, 1), (3, 24), (64, 24), (256, 1), (2048, 1), *WIDE]
# No prime of three bits has a special curve.
SPECIAL_SIZES = [size for size in EVERY_SIZE if size != (3, 24)]

LARGEST_30_BIT_PRIME = 2**30 - 35
LARGEST_20_BIT_PRIME = 2**20 - 3
POINT = [0, 1]
KEY_FILES = ROOT / "tests/vectors/key-files"


@dataclass(frozen=True)
class Corner:
    path: str
    name: str
    request: Callable[[], dict]
    largest: bool

    @property
    def is_shared_out(self):
        """Whether it is the largest of a route whose work is shared among threads."""
        return self.largest and self.path.endswith(("-batch", "/count", "/audit", "/search"))


CORNERS = []


def add(route, name, request, cases=((),), largest=()):
    """A corner for each tuple of arguments to `request`."""
    assert set(largest) <= set(cases), name
    for case in cases:
        label = f"{route}: {name} {' '.join(map(str, case))}".strip()
        CORNERS.append(Corner(f"/v1/{route}", label, lambda case=case: request(*case), case in largest))


def on_curves(route, name, fields, largest=(), **members):
    add(route, name, lambda *over: {"curve": general(*over), **members}, fields, largest)


def keys(params, method, count=None, **options):
    """Valid keys cost the most. The key 0 is valid for any p, but it ends Sutherland's walk at once."""
    key = "6" if params == "ctidh-512" else "0"
    params = {"p": prime(params)} if isinstance(params, int) else params
    request = {"params": params, "encoding": "integer", "method": method, "strict": False, **options}
    return request | ({"key": key} if count is None else {"keys": [key] * count})


def generator(curve):
    (answer,) = isoscope(
        "multiply", "--curve", curve, "--point", "G", "--scalar", "1", "--encode", "compressed"
    )
    return answer["point"]


def lifted(curve):
    """The curve with a base and a point, which are its first two by their abscissas."""
    answers = (isoscope("lift", "--curve", json.dumps(curve), "--x", str(x))[0] for x in range(3, 99))
    base, point = islice((answer["points"][0] for answer in answers if answer["points"]), 2)
    return {"curve": curve, "base": base, "point": point}


def certificate(p):
    (answer,) = isoscope("supersingular", "--p", p, "--a", "1", "--b", "0", "--certificate")
    return {"certificate": answer["certificate"]}


def montgomery(bits):
    return field(bits) | {"model": "montgomery", "a": 0}


METHODS = ["ladder", "doliskani", "product-tree", "random-point", "sutherland"]
add("keys/validate", "", keys, list(product(["toy-419", "ctidh-512", "ctidh-2048"], METHODS)))
add(
    "keys/validate",
    "",
    keys,
    [(1024, "doliskani"), (4423, "auto"), (9216, "auto"), ("crads-4096", "product-tree")],
)
add(
    "keys/validate",
    "certificate",
    lambda p: keys(p, "auto", certificate=True),
    [("crads-4096",), (9216,)],
    [(9216,)],
)
add("keys/validate-batch", "", keys, [("toy-419", method, 10_000) for method in METHODS])
add("keys/validate-batch", "", keys, [("ctidh-512", method, 100) for method in METHODS])
add("keys/validate-batch", "", keys, [("ctidh-512", "auto", 10_000), (4423, "auto", 16), (9216, "auto", 8)])
add(
    "keys/validate-batch",
    "certificates",
    lambda params, count: keys(params, "auto", count, certificate=True),
    [
        ("toy-419", 10_000),
        ("ctidh-512", 10_000),
        ("ctidh-1024", 10_000),
        ("ctidh-2048", 200),
        ("csurf-512", 200),
    ],
    [("ctidh-1024", 10_000)],
)
add(
    "keys/validate-batch",
    "hints",
    lambda: keys("ctidh-512", "auto", 0, diagnose=True) | {"keys": ["7"] * 10_000},
)
add("keys/validate-batch", "x25519", lambda: {"params": "x25519", "keys": ["09" + "00" * 31] * 10_000})
add(
    "keys/validate-batch",
    "points",
    lambda curve, count: {"params": curve, "keys": [generator(curve)] * count},
    list(product(["P-256", "P-521", "Ed25519", "Ed448", "BLS12-381", "BLS12-381-G2"], [1, 10_000])),
)
add(
    "keys/validate-batch",
    "files",
    lambda name, count: {"params": "auto", "keys": [(KEY_FILES / name).read_text()] * count},
    list(product(["request.pem", "explicit.pem", "ssh-block"], [1, 10_000])),
)
add(
    "certificates/verify",
    "",
    certificate,
    [("toy-419",), ("ctidh-512",), ("crads-4096",), (prime(9216),)],
    [(prime(9216),)],
)

SETS = [("SQIsign_p324_3",), ("SQIsign_p664_17",)]
add("sqisign/verify", "", lambda params: {"params": params} | shapes.valid_signature(params), SETS)
add("sqisign/verify", "research", shapes.research_signature)
add(
    "sqisign/verify",
    "message",
    lambda params: {"params": params} | shapes.valid_signature(params) | {"message": "ab" * 8_300_000},
    SETS,
    SETS[1:],
)
add(
    "sqisign/verify-batch",
    "",
    lambda params, count: {"params": params, "items": [shapes.valid_signature(params)] * count},
    [(params, count) for (params,) in SETS for count in (200, 10_000)],
    [("SQIsign_p664_17", 10_000)],
)
add("sqisign/verify-batch", "research", lambda: {"items": [shapes.research_signature()] * 50})
add(
    "sqisign/verify-batch",
    "messages",
    lambda params: {
        "params": params,
        "items": [shapes.valid_signature(params) | {"message": "ab" * 1_000_000}] * 8,
    },
    SETS[:1],
)
add("deuring/ideal-to-curve", "", shapes.ideal, [(64,), (4096,)], [(4096,)])

on_curves("curves/describe", "", EVERY_SIZE, [(9216, 1)])
on_curves("curves/supersingular", "ordinary", EVERY_SIZE)
add(
    "curves/supersingular",
    "j =",
    lambda *case: {"curve": special(*case)},
    [(1728, *over) for over in [(20, 1), (20, 2), (768, 2), *WIDE]],
    [(1728, 9216, 1)],
)
add(
    "curves/supersingular",
    "",
    lambda method, *over: {"curve": special(1728, *over), "method": method, "certificate": True},
    [
        ("sutherland-general", 768, 1),
        ("sutherland-general", 384, 2),
        ("sutherland-general", 20, 2),
        ("auto", 768, 1),
        ("auto", 2048, 1),
    ],
)
add(
    "curves/supersingular",
    "twisted",
    lambda bits: {"curve": field(bits, 2) | {"a": "i + 2", "b": 0}},
    [(64,), (768,), (4423,)],
)

on_curves(
    "curves/count",
    "",
    [
        *COUNTABLE,
        (44, 1),
        (384, 1),
        (128, 2),
        (521, 1),
        (640, 1),
        (768, 1),
        (256, 2),
        (16, 24),
        (32, 24),
        (384, 2),
        (720, 1),
    ],
    [(720, 1)],
)
add(
    "curves/count",
    "j =",
    lambda *case: {"curve": special(*case)},
    [(j, *over) for j in (0, 1728) for over in [(768, 2), *WIDE]],
)
add("curves/count", "ordinary j = 1728", lambda bits: {"curve": deep_volcano(bits, 2)}, [(256,), (2048,)])
add(
    "curves/count",
    "subfield",
    lambda *over: {"curve": field(*over) | {"a": 3, "b": 1}},
    [(128, 24), (256, 2)],
)
add("curves/count", "too large", lambda *over: {"curve": general(*over)}, [(2048, 1), (4423, 1), (768, 2)])
add(
    "curves/count",
    "",
    lambda method, *over: {"curve": general(*over), "method": method},
    [
        ("naive", 24, 1),
        ("naive", 10, 2),
        ("naive", 3, 6),
        ("bsgs", 80, 1),
        ("bsgs", 96, 1),
        ("bsgs", 32, 2),
        ("bsgs", 3, 24),
        ("schoof", 96, 1),
        ("schoof", 256, 1),
        ("schoof", 32, 2),
        ("schoof", 3, 24),
        ("sea", 3, 24),
        ("sea", 5, 24),
    ],
    [("bsgs", 96, 1)],
)
add(
    "curves/check-order",
    "",
    lambda bits, degree: {
        "curve": special(1728, bits, degree),
        "order": f"({prime(bits, 3)})^{degree} + 1"
        if degree % 2
        else f"(({prime(bits, 3)})^{degree // 2} - ({(-1) ** (degree // 2)}))^2",
    },
    [(20, 1), (20, 2), (64, 24), (256, 1), (2048, 1), *WIDE],
    [(9216, 1)],
)
add(
    "curves/check-order",
    "cofactor",
    lambda bits: {"curve": general(bits), "order": f"2^{bits // 2 - 4} + 1"},
    [(64,), (256,), (1024,)],
)
add(
    "curves/isogenous",
    "",
    lambda *over: {"curves": [general(*over), general(*over)]},
    [*COUNTABLE, (384, 1), (640, 1)],
    [(640, 1)],
)
add(
    "curves/isogenous",
    "j = 0 and 1728",
    lambda *over: {"curves": [special(0, *over), special(1728, *over)]},
    [(256, 1), (768, 2), (4423, 1), (384, 24)],
)
add(
    "curves/isogenous",
    "unlike",
    lambda *over: {"curves": [general(*over), general(*over) | {"b": 2}]},
    [(256, 1), (768, 1), (384, 2), (2048, 1)],
)

on_curves("curves/audit", "1 second", [(64, 1), (256, 1), (768, 1), (128, 2), (16, 24)], seconds=1)
on_curves("curves/audit", "", [(200, 1), (240, 1), (640, 1)], [(640, 1)], seconds=20)
add(
    "curves/audit",
    "j = 1728",
    lambda *over: {"curve": special(1728, *over), "seconds": 1},
    [(2048, 1), (1024, 2), (85, 24)],
)
add(
    "curves/search",
    "",
    lambda bits, seconds: {
        "curve": field(bits) | {"a": -3},
        "vary": "b",
        "twist_cofactor": 1,
        "seconds": seconds,
    },
    [(20, 1), (64, 1), (256, 1), (768, 1), (521, 20), (768, 20)],
    [(768, 20)],
)


def neighbors(curve):
    return lambda degree, *over: {"curve": curve(*over), "degree": degree}


add(
    "curves/neighbors", "", neighbors(general), [(degree, *over) for degree in (2, 3, 101) for over in GRAPHS]
)
add(
    "curves/neighbors",
    "",
    neighbors(general),
    [
        (19, 768, 2),
        (401, 20, 1),
        (401, 768, 1),
        (401, 20, 2),
        (401, 768, 2),
        (401, 16, 24),
        (401, 64, 24),
        (599, 20, 1),
        (599, 768, 1),
        (2, 4423, 1),
        (2, 4423, 2),
        (2, 128, 24),
    ],
    [(599, 768, 1)],
)
add(
    "curves/neighbors",
    "tiny p",
    neighbors(general),
    [(101, 3, 1), (401, 3, 1), (401, 9, 1), (97, 6, 2), (13, 3, 24), (31, 3, 24), (97, 6, 6)],
)
add(
    "curves/neighbors",
    "every kernel, j =",
    lambda j, *case: neighbors(lambda *over: special(j, *over))(*case),
    [
        (1728, 101, 20, 2),
        (0, 101, 20, 2),
        (1728, 13, 768, 2),
        (1728, 31, 384, 2),
        (1728, 101, 768, 2),
        (1728, 401, 20, 2),
        (1728, 401, 256, 2),
        (1728, 31, 16, 24),
        (1728, 101, 64, 24),
        (1728, 31, 5, 2),
        (1728, 97, 6, 2),
        (1728, 13, 5, 24),
    ],
)
add(
    "curves/neighbors",
    "every kernel",
    lambda degree, bits: {"curve": deep_volcano(bits, degree), "degree": degree},
    [(101, 256), (599, 64), (599, 768)],
)
add(
    "curves/neighbors",
    "trace 0",
    lambda degree, *over: {"curve": field(*over, degree) | {"a": 1, "b": 0}, "degree": degree},
    [(4093, 20, 1), (4093, 768, 1), (4093, 1536, 1), (4093, 64, 23), (2027, 9216, 1)],
)


def volcano(curve):
    return lambda degree, vertices, *over: {"curve": curve(*over), "degree": degree, "max_vertices": vertices}


def with_isogenies(degree, *over):
    """A curve of trace 0 over an odd extension has two isogenies of each degree that divides p + 1."""
    return field(*over, degree) | {"a": 1, "b": 0}


add(
    "volcano",
    "cycle",
    lambda degree, vertices, *over: volcano(lambda *over: with_isogenies(degree, *over))(
        degree, vertices, *over
    ),
    [
        (degree, vertices, *over)
        for degree, vertices in [(3, 100), (5, 50), (101, 10)]
        for over in [(24, 1), (256, 1), (768, 1), (256, 3), (16, 23), (64, 23)]
    ],
)
add(
    "volcano",
    "floorless, j =",
    lambda j, *case: volcano(lambda *over: special(j, *over))(*case),
    [
        *[
            (1728, 2, vertices, *over)
            for vertices, over in [
                (20_000, (20, 2)),
                (2000, (256, 2)),
                (20_000, (256, 2)),
                (20_000, (768, 2)),
                (100, (16, 24)),
                (10, (64, 24)),
            ]
        ],
        *[(1728, degree, 100, *over) for degree in (3, 5, 19) for over in [(20, 2), (256, 2), (16, 24)]],
        *[
            (1728, 101, 50, 20, 2),
            (0, 101, 50, 20, 2),
            (1728, 101, 1, 64, 2),
            (1728, 101, 2000, 768, 2),
            (1728, 19, 20_000, 20, 2),
            (1728, 3, 20_000, 64, 2),
        ],
        *[(1728, 31, 2000, 6, 2), (1728, 101, 2000, 8, 2), (1728, 13, 2000, 5, 24)],
    ],
    [(1728, 2, 20_000, 256, 2)],
)
add(
    "volcano",
    "floorless, by default",
    lambda: {"curve": {"p": 1000003, "extension": 2, "a": 1, "b": 0}, "degree": 101},
)
add(
    "volcano",
    "crater",
    lambda degree, vertices, bits: volcano(deep_volcano)(degree, vertices, bits, degree),
    [(2, 20_000, 256), (2, 2000, 768), (5, 500, 256), (101, 2000, 48), (101, 20, 64), (101, 2000, 768)],
)
add(
    "volcano",
    "floor",
    lambda degree, bits: volcano(deep_volcano)(degree, 10, bits, degree, True),
    [(2, 256), (2, 768), (5, 128)],
)
add("volcano", "tiny p", volcano(general), [(101, 2000, 8, 1), (31, 2000, 6, 2), (13, 100, 3, 24)])
add(
    "volcano/walk",
    "",
    lambda method, bits: {"curve": montgomery(bits), "method": method, "graph": True},
    list(product(["sutherland", "sutherland-general"], [13, 64, 768])),
    [("sutherland-general", 768)],
)
add("volcano/walk", "deep", lambda bits: {"curve": deep_volcano(bits, 2)}, [(256,), (768,)])
add(
    "ladder",
    "",
    lambda option, bits, scalar: {
        "curve": montgomery(bits),
        "x": 5,
        "scalar": f"2^{scalar} - 3",
        "trace": option == "trace",
        "explain": option == "explain",
    },
    [
        ("plain", 20, 9216),
        ("plain", 9216, 9216),
        ("trace", 1100, 1100),
        ("trace", 20, 1100),
        ("explain", 768, 768),
        ("explain", 12, 768),
    ],
    [("explain", 768, 768)],
)

on_curves("points/multiply", "", EVERY_SIZE, [(384, 24)], point=POINT, scalar="2^9216 - 3")
on_curves("points/add", "", EVERY_SIZE, [(9216, 1)], points=[POINT] * 1000)
on_curves("points/lift", "", EVERY_SIZE, [(384, 24)], x=0)
add(
    "points/lift",
    "2-adic",
    lambda bits: {"curve": deep_volcano(bits, 2) | {"b": 2}, "x": 1},
    [(768,), (2048,)],
)
on_curves("points/order", "", [*COUNTABLE, (240, 1), (640, 1)], [(640, 1)], point=POINT, seconds=20)
add(
    "points/order",
    "power of 2",
    lambda: {"curve": (case := kernel(2**4400, 4423))["curve"], "point": case["kernel"]},
)
add(
    "curves/convert",
    "",
    lambda *over: {
        "curve": field(*over) | {"model": "edwards", "a": 4, "d": 3},
        "to": "weierstrass",
        "points": [["1/2", 0]] * 1000,
    },
    [*EVERY_SIZE, (4423, 1)],
    [(4423, 1)],
)
add(
    "curves/convert",
    "to edwards",
    lambda *over: {"curve": field(*over) | {"a": 4, "b": 0}, "to": "edwards", "points": [[0, 0]] * 1000},
    EVERY_SIZE,
)

KERNEL = "isogenies/from-kernel"
add(
    KERNEL,
    "",
    kernel,
    [
        *[
            (LARGEST_30_BIT_PRIME, *over)
            for over in [(40, 1), (256, 1), (767, 1), (384, 2), (128, 6), (40, 19)]
        ],
        *[
            (LARGEST_20_BIT_PRIME, *over)
            for over in [(32, 1), (768, 1), (384, 2), (32, 24), (1536, 1), (768, 2), (128, 24)]
        ],
        *[(16_777_213, *over) for over in [(64, 1), (768, 1), (384, 2), (64, 12)]],
        (2**4400, 4423, 1),
    ],
    [(LARGEST_30_BIT_PRIME, 767, 1)],
)
add(
    KERNEL,
    "points",
    lambda *case: kernel(*case) | {"points": [[-1, 1]] * 1000},
    [(8191, 32, 1), (8209, 32, 1), (101, 768, 1), (101, 64, 24), (7, 9216, 1)],
)
add(
    KERNEL,
    "maps",
    lambda *case: kernel(*case) | {"maps": True},
    [(4093, 32, 1), (4093, 768, 1), (4093, 768, 2), (4093, 32, 24), (1021, 1536, 1), (2027, 9216, 1)],
)
add(
    KERNEL,
    "polynomial",
    lambda *case: kernel_polynomial(*case) | {"maps": True, "points": [[-1, 1]] * 100},
    [(4093, 32, 1), (4093, 768, 1), (4093, 768, 2), (4093, 32, 24), (1021, 1536, 1)],
    [(4093, 32, 24)],
)
for route, largest in [("curves/group", (8, 24)), ("curves/endomorphisms", (256, 1))]:
    on_curves(route, "", [(16, 1), (64, 1), (256, 1), (64, 2), (8, 24)], [largest], seconds=2)
add(
    "points/log",
    "",
    lambda *over: lifted(general(*over)) | {"seconds": 3},
    [(16, 1), (48, 1), (56, 1), (256, 1), (24, 2), (3, 24)],
)
add(
    "points/log",
    "bound",
    lambda *over: lifted(special(0, *over)) | {"bound": "2^48", "seconds": 3},
    [(256, 1), (768, 2), (2048, 1), (64, 24)],
    [(2048, 1)],
)
on_curves("curves/audit", "demonstration", [(48, 1), (64, 2)], demonstrate=True, seconds=2)
add(
    "curves/torsion",
    "",
    lambda *over: {"curve": special(0, *over), "order": 12},
    [(20, 2), (768, 2), (4423, 2)],
    [(768, 2)],
)
add("curves/isomorphisms", "", lambda *over: {"curves": [special(0, *over)] * 2}, SPECIAL_SIZES, [(384, 24)])
add(
    "points/pairing",
    "",
    lambda *over: {"curve": special(0, *over), "points": [POINT] * 2, "order": "3^5000", "kind": "weil"},
    SPECIAL_SIZES,
    [(384, 24)],
)
add(
    KERNEL,
    "dual",
    lambda *case: kernel(*case) | {"dual": True, "maps": True},
    [(599, 64), (599, 768), (4093, 64), (2**12, 256)],
)
on_curves(KERNEL, "count", [(64, 1), (256, 1), (8, 24)], kernel=POINT, seconds=2)
add(
    "isogenies/find",
    "",
    lambda seconds, *over: {"curves": [special(0, *over), special(1728, *over)], "seconds": seconds},
    [*[(1, *over) for over in GRAPHS], (30, 64, 2), (30, 256, 2), (30, 768, 2)],
    [(30, 64, 2)],
)
add(
    "isogenies/find",
    "degree 401",
    lambda *over: {"curves": [special(0, *over), special(1728, *over)], "degrees": [401], "seconds": 1},
    [(64, 1), (768, 1), (20, 2), (768, 2)],
)
add(
    "isogenies/find",
    "points",
    lambda *over: {"curves": [special(0, *over), special(1728, *over)], "points": [POINT] * 1000},
    [(24, 1), (20, 2), (16, 24)],
)
