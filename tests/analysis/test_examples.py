"""Each file in examples/ shows one group of mechanisms.

A comment on a class statement names the rules that must report it. Any other class must be clean.
"""

import re
from pathlib import Path

import pytest

from findings import scan

EXAMPLES = Path(__file__).parent / "examples"


@pytest.mark.parametrize(
    "path", sorted(EXAMPLES.rglob("*.py")), ids=lambda path: str(path.relative_to(EXAMPLES))
)
def test_findings_are_those_in_the_comments(path):
    lines = path.read_text().splitlines()
    expected = {
        (line.partition("#")[0].strip(), number, code)
        for number, line in enumerate(lines, 1)
        for code in re.findall(r"RL\d{3}", line.partition("#")[2])
    }
    report = scan(path)

    found = {
        (lines[f["line"] - 1].partition("#")[0].strip(), f["line"], f["code"])
        for f in report["findings"]
    }
    assert sorted(found) == sorted(expected)
    assert report["skipped"] == []


def test_the_result_is_the_same_for_any_number_of_threads():
    assert scan(EXAMPLES, "--threads", "1") == scan(EXAMPLES, "--threads", "7")


def test_a_relation_is_named_by_its_path_from_the_object(project):
    source = """
        from django.db import models
        class Page(models.Model):
            site = models.ForeignKey("Site")
        class View:
            page: Page
            def __repr__(self): return self.page.site.name
    """
    [finding] = scan(project.write("m.py", source))["findings"]
    assert finding["message"] == "repr() loads a related row through `self.page.site`"
