"""What users stored with an earlier release still opens, whole.

Each folder that is named after a commit holds what that commit wrote from fixtures/project, whose
configuration uses every key. Never write them again: add a later release's folder beside them.
"""

import json
import re
import shutil
from pathlib import Path

import pytest

FIXTURES = Path(__file__).parent / "fixtures"


@pytest.fixture(params=["225e798", "986bb06"])
def release(request):
    return FIXTURES / request.param


@pytest.fixture
def stored(project, release):
    for folder in (FIXTURES / "project", release):
        shutil.copytree(folder, project.path, dirs_exist_ok=True)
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


def test_an_update_of_the_list_loses_no_line(stored, release):
    assert "warning" not in stored.reprlint("-o", "exclude-list").stderr
    assert entries(stored.path / "exclude-list") == entries(release / "exclude-list")


def fields(value):
    """Every key in a JSON value, with its type."""
    if isinstance(value, list):
        return {field for item in value for field in fields(item)}
    if isinstance(value, dict):
        return {(key, *field) for key, item in value.items() for field in fields(item)}
    return {(type(value),)}


def test_the_configuration_and_its_catalog_give_the_same_findings_in_the_same_fields(
    stored, release
):
    old = json.loads((release / "findings.json").read_text())
    new = json.loads(stored.reprlint("--format", "json", status=1).stdout)

    def facts(report):
        keys = ("file", "line", "column", "code", "rule", "kind", "type", "at_fault")
        return sorted([finding[key] for key in keys] for finding in report["findings"])

    assert fields(old) <= fields(new)
    assert (new["version"], facts(new)) == (old["version"], facts(old))
    assert old["summary"].items() <= new["summary"].items()
    assert any("asks the store" in finding["message"] for finding in new["findings"])


def test_the_log_is_read_and_added_to(stored, release):
    old = (release / "log.jsonl").read_text()
    assert stored.reprlint("report", "--log", "log.jsonl", "-o", "run.html").stderr == ""
    assert "shop.Mirror" in (stored.path / "run.html").read_text()

    show(stored, REPRLINT_LOG="log.jsonl")
    text = (stored.path / "log.jsonl").read_text()
    assert text.startswith(old)
    before, added = ([*map(json.loads, part.splitlines())] for part in (old, text[len(old) :]))
    assert fields(before) <= fields(added)


@pytest.mark.parametrize("release", [FIXTURES / "986bb06"], ids=["986bb06"])
def test_the_baseline_excuses_what_it_did_and_no_more(stored):
    flags = ("--fail-on", "note", "--baseline", "baseline.json")
    assert "No findings" in stored.reprlint(*flags).stdout
    stored.write("new.py", "class Loop:\n    def __repr__(self): return repr(self)\n")
    assert "1 finding for 1 type" in stored.reprlint(*flags, status=1).stdout
