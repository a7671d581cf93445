"""The examples of the docstrings and the manual."""

import doctest
import importlib
from pathlib import Path

import pytest

import isoscope

ROOT = Path(__file__).resolve().parents[3]
MODULES = [importlib.import_module(f"isoscope.{name}") for name in ("highctidh", "sage", "sqisign")]
PUBLIC = [getattr(isoscope, name) for name in isoscope.__all__]


def passes(examples):
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
    return not sum(runner.run(example).failed for example in examples)


@pytest.mark.parametrize("item", [isoscope, *MODULES, *PUBLIC], ids=lambda item: item.__name__)
def test_docstrings(item):
    assert item.__doc__
    finder = doctest.DocTestFinder(recurse=item in PUBLIC)
    assert passes(
        finder.find(item, module=False, globs=vars(isoscope) | (vars(item) if item in MODULES else {}))
    )


@pytest.mark.parametrize(
    "page",
    [
        "README.md",
        "docs/python.md",
        "docs/action.md",
        "docs/guide.md",
        "docs/group.md",
        "docs/sage.md",
        "docs/logarithms.md",
    ],
)
def test_the_manual(page):
    text = (ROOT / page).read_text().replace("\n```", "\n\n```")
    example = doctest.DocTestParser().get_doctest(text, {}, page, page, 0)
    assert example.examples
    assert passes([example])
