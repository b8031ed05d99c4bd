"""What users stored with release 0.1.0 still opens, whole.

That release wrote fixtures/exclude-list, findings.json and log.jsonl from fixtures/project, whose
configuration uses every key. Never write them again: add a later release's files beside them.
"""

import json
import re
import shutil
from pathlib import Path

import pytest

FIXTURES = Path(__file__).parent / "fixtures"


@pytest.fixture
def stored(project):
    shutil.copytree(FIXTURES / "project", project.path, dirs_exist_ok=True)
    for name in ("exclude-list", "log.jsonl"):
        shutil.copy(FIXTURES / name, project.path)
    return project


def show(stored, **variables):
    variables |= {"PYTHONPATH": "vendor", "REPRLINT_EXCLUDE": "exclude-list"}
    return stored.python("show.py", env=variables)


def entries(path):
    """Each line's entry and author, without a condition that only narrows it."""
    lines = re.sub(
        r"  unless-guarded|(?<=on=getattr) unless-set=\S+", "", path.read_text()
    ).splitlines()
    return {line.partition("]")[0] for line in lines}


def test_the_list_hides_what_it_hid(stored):
    result = show(stored)
    assert result.stderr == ""
    starts = [
        "<shop.Proxy (unbuilt",
        "Proxy(1)",
        "<shop.Rows (large",
        "Rows([1])",
        "<shop.Stored (listed",
        "<shop.Mirror (listed",
        "<__main__.Connected (listed",
        "<__main__.Secret (listed",
    ]
    lines = result.stdout.splitlines()
    assert [line[: len(start)] for line, start in zip(lines, starts, strict=True)] == starts


def test_an_update_of_the_list_loses_no_line(stored):
    assert "warning" not in stored.reprlint("-o", "exclude-list").stderr
    assert entries(stored.path / "exclude-list") == entries(FIXTURES / "exclude-list")


def fields(value):
    """Every key in a JSON value, with its type."""
    if isinstance(value, list):
        return {field for item in value for field in fields(item)}
    if isinstance(value, dict):
        return {(key, *field) for key, item in value.items() for field in fields(item)}
    return {(type(value),)}


def test_the_configuration_and_its_catalog_give_the_same_findings_in_the_same_fields(stored):
    old = json.loads((FIXTURES / "findings.json").read_text())
    new = json.loads(stored.reprlint("--format", "json", status=1).stdout)

    def facts(report):
        keys = ("file", "line", "column", "code", "rule", "kind", "type", "at_fault")
        return sorted([finding[key] for key in keys] for finding in report["findings"])

    assert fields(old) <= fields(new)
    assert (new["version"], facts(new)) == (old["version"], facts(old))
    assert old["summary"].items() <= new["summary"].items()
    assert any("asks the store" in finding["message"] for finding in new["findings"])


def test_the_log_is_read_and_added_to(stored):
    old = (FIXTURES / "log.jsonl").read_text()
    assert stored.reprlint("report", "--log", "log.jsonl", "-o", "run.html").stderr == ""
    assert "shop.Mirror" in (stored.path / "run.html").read_text()

    show(stored, REPRLINT_LOG="log.jsonl")
    text = (stored.path / "log.jsonl").read_text()
    assert text.startswith(old)
    before, added = ([*map(json.loads, part.splitlines())] for part in (old, text[len(old) :]))
    assert fields(before) <= fields(added)
