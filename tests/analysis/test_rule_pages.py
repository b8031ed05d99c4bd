"""A rule's page shows an example and its fix. Both are checked."""

import re

import pytest

from findings import codes_by_type, scan
from harness import ROOT

PAGES = sorted((ROOT / "docs" / "rules").glob("*.md"))


def code_of(page):
    return page.read_text().split()[1]


def snippet(page, heading):
    return re.search(rf"## {heading}\n.*?```python\n(.*?)```", page.read_text(), re.DOTALL)[1]


@pytest.mark.parametrize("page", [p for p in PAGES if code_of(p) != "RL601"], ids=code_of)
def test_the_example_is_reported_and_the_fix_is_clean(project, page):
    code = code_of(page)
    example = project.write("example.py", snippet(page, "Example"))
    fix = project.write("fix.py", snippet(page, "Fix"))

    assert code in set().union(*codes_by_type(scan(example, "--extend-select", code)).values())
    assert scan(fix, "--extend-select", code)["findings"] == []


@pytest.mark.parametrize("page", PAGES, ids=code_of)
def test_explain_prints_the_page(project, page):
    blind_spots = page.read_text().partition("## What it cannot see")[2]
    assert blind_spots.split()
    printed = project.reprlint("explain", code_of(page)).stdout
    assert " ".join(blind_spots.split()) in " ".join(printed.split())
