"""The examples of the docstrings and the manual."""

import doctest
import importlib
from pathlib import Path

import pytest

import isoscope

ROOT = Path(__file__).resolve().parents[3]
MODULES = [importlib.import_module(f"isoscope.{name}") for name in ("highctidh", "sage", "sqisign")]
PUBLIC = [getattr(isoscope, name) for name in isoscope.__all__]
PAGES = [page for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")] if "```pycon" in page.read_text()]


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


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_manual(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = page.read_text().replace("\n```", "\n\n```")
    example = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
    assert example.examples
    assert passes([example])
