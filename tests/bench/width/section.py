"""The sections of `make bench` that time every public operation, on one core."""

import tempfile
from collections import defaultdict
from pathlib import Path
from typing import Any

from ..timing import on_one_core
from . import questions
from .inputs import SETS, key_inputs
from .interfaces import Interfaces, on_command_line, started
from .operations import IN_JAVASCRIPT, OPERATIONS
from .rows import Row, Timer, against_fastest, medians, report, timer

SIZES = [10, 32, 64, 128, 256, 600]
REQUEST_SIZES = [(16, 1), (64, 1), (256, 1), (16, 2), (128, 2)]
# It does next to no work, so its time is that of the interface itself.
EMPTY = "/v1/curves/describe", {"curve": {"p": "7", "a": "1", "b": "1"}}

Groups = dict[str, list[Row]]


def values() -> None:
    from . import cases

    groups: Groups = defaultdict(list)
    with on_one_core(), started() as (rust, node, _):
        for case in (cases.draw(bits, degree) for degree in (1, 2) for bits in SIZES):
            ours, sage, pari = cases.for_python(case), cases.for_sage(case), cases.for_pari(case)
            for runner in (rust, node):
                runner.send(values=cases.plain(case))
            for name, operation in OPERATIONS.items():
                if case.bits * case.degree > operation.max_bits:
                    continue
                sides = {
                    "ours": (operation.python, ours),
                    "Sage": (operation.sage, sage),
                    "PARI": (operation.pari, pari),
                }
                timers = {
                    side: timer(statement, names) for side, (statement, names) in sides.items() if statement
                }
                timers["Rust"] = rust.timer(operation=name)
                if name in IN_JAVASCRIPT:
                    timers["Node"] = node.timer(statement=IN_JAVASCRIPT[name])
                times = medians(timers)
                for side in {"Rust", "Node"} & set(times):
                    groups[f"{side}, beside our Python"].append(
                        Row(name, str(case), times.pop(side), times["ours"], "Python")
                    )
                groups[f"{name.split(':')[0]}, from Python"] += against_fastest(name, str(case), times)
    report(groups)


def small_counts() -> None:
    from . import counts

    with on_one_core():
        groups = {
            "`order()` in a loop": counts.one_at_a_time(),
            "`orders`": counts.in_a_batch(),
            "`order()` over small extensions": counts.over_extensions(counts.EXTENSIONS),
            "`order()` for p = 5 or 7": counts.over_extensions(counts.SMALL_CHARACTERISTIC),
            "The chain at SIKEp434": counts.chain(),
        }
    report(groups)


def route_timers(interfaces: Interfaces, path: str, request: Any) -> dict[str, Timer]:
    import isoscope

    return {
        "Rust": interfaces.rust.timer(path=path, request=request),
        "Python": timer(lambda: isoscope.ask(path, request or {})),
        "Node": interfaces.node.timer(path=path, request=request),
        "HTTP": interfaces.over_http(path, request),
    }


def wide_requests() -> None:
    """Each interface is set against the Rust library's time, plus that of its own empty call."""
    import isoscope

    from . import cases

    groups: Groups = defaultdict(list)
    with on_one_core(), started() as interfaces, tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        command = on_command_line(questions.arguments("describe", EMPTY[1]), folder)
        empty = medians(route_timers(interfaces, *EMPTY) | {"The command line": command})

        def add(work: str, size: str, timers: dict[str, Timer], arguments: list[str]) -> None:
            times = medians(timers | {"The command line": on_command_line(arguments, folder)})
            library = times.pop("Rust")
            for side, seconds in times.items():
                groups[side].append(Row(work, size, seconds, library + empty[side], "Rust and an empty call"))

        for case in (cases.draw(*size) for size in REQUEST_SIZES):
            texts, names = cases.plain(case), cases.for_python(case) | vars(isoscope)
            image = dict(zip("ab", map(str, names["U"].ainvs()[3:]), strict=True))
            texts["U"] = questions.curve(texts | image)
            for path, question in questions.CURVE_ROUTES.items():
                if (
                    case.bits * case.degree > question.max_bits
                    or case.degree > 1
                    and question.needs_prime_field
                ):
                    continue
                request = question.request(texts)
                timers = route_timers(interfaces, path, request)
                timers |= {"Python": timer(question.python, names)} if question.python else {}
                add(path, str(case), timers, questions.arguments(question.command, request))

        for level, params in enumerate(SETS):
            keys, requests = key_inputs(params, level, folder)
            names = (
                keys
                | vars(isoscope)
                | {"exchange": isoscope.KeyExchange(params), "own": bytes.fromhex(keys["text"])}
            )
            for runner in (interfaces.rust, interfaces.node):
                runner.send(keys={name: keys[name] for name in ("params", "peer", "exponents", "scheme")})
            for path, route in questions.KEY_ROUTES.items():
                timers = route_timers(interfaces, path, requests[path])
                timers |= {"Python": timer(route.python, names)} if route.python else {}
                size = keys["scheme"] if "sqisign" in path else params
                add(path, size, timers, route.command.format(**keys).split())
            for work, call in questions.CALLS.items():
                timers = {"Rust": interfaces.rust.timer(operation=work), "Python": timer(call.python, names)}
                timers["Node"] = interfaces.node.timer(statement=call.javascript)
                add(
                    work,
                    keys["scheme"] if "SQIsign" in work else params,
                    timers,
                    call.command.format(**keys).split(),
                )
    report(groups)
