"""Past each limit in docs/limits.md comes a clear warning, within a cap on memory and time."""

import json

import pytest

from harness import REPRLINT, WINDOWS

HAZARD = "class Proxy:\n    def __getattr__(self, name):\n        return self.target\n"
CAPPED = 'ulimit -d 1000000 -t 20; exec "$@"'  # kilobytes, and seconds of processor time


def in_a_repr(*lines):
    return "class A:\n def __repr__(self):\n" + "".join(f"  {line}\n" for line in lines)


def branching_calls(depth):
    """Methods that each call the next with two new arguments, so that no call repeats."""
    method = " def f{0}(self, x):\n  return self.f{1}(x + 'a') + self.f{1}(x + 'b')\n"
    return in_a_repr("return self.f0('')") + "".join(method.format(i, i + 1) for i in range(depth))


PAST_A_LIMIT = {
    "larger than the limit of 64 MiB": lambda: "#" * (64 * 2**20 + 1),
    "nested past the limit of 200": lambda: in_a_repr("return " + "[" * 10**6 + "]" * 10**6),
    "past the limit of 100 levels": lambda: in_a_repr(*(" " * i + "if 'a':" for i in range(600))),
    "past the limit of 1,000 levels": lambda: in_a_repr("return self" + ".a" * 100_000),
    "past the limit of 250,000 tokens": lambda: in_a_repr("return [" + "1," * 10**7 + "]"),
    "too many syntax errors": lambda: "(\n" * 10**6,
    "a string is not closed": lambda: in_a_repr("return " + "f'{" * 10**5 + "1" + "}'" * 10**5),
    "steps": lambda: branching_calls(40),
}


def capped_scan(project, source):
    project.write("hazard.py", HAZARD)
    project.write("large.py", source)
    capped = () if WINDOWS else ("sh", "-c", CAPPED, "sh")
    result = project.run(*capped, REPRLINT, "-j2", "--format", "json", status=1)
    report = json.loads(result.stdout)
    assert "hazard.Proxy" in [finding["type"] for finding in report["findings"]]
    return report["skipped"]


@pytest.mark.parametrize("reason", PAST_A_LIMIT)
def test_past_a_limit(project, reason):
    warnings = capped_scan(project, PAST_A_LIMIT[reason]())
    assert {warning["file"] for warning in warnings} == {"large.py"}
    assert any(reason in warning["reason"] for warning in warnings), warnings


LARGE_BUT_FINE = {
    "a table": lambda: "class A: pass\nTABLE = [\n" + "  (1, 'a'),\n" * 4_000_000 + "]\n",
    "a string": lambda: in_a_repr("return '" + "a" * 50_000_000 + "'"),
    "many classes": lambda: "".join(f"class A{i}: pass\n" for i in range(100_000)),
    "many assignments": lambda: "class A: pass\n" + "x = 1\n" * 1_000_000,
    "many branches": lambda: "if a: pass\n" + "elif a: pass\n" * 100_000 + "else:\n class A: pass",
}


@pytest.mark.parametrize("kind", LARGE_BUT_FINE)
def test_large_files_within_the_limits(project, kind):
    assert capped_scan(project, LARGE_BUT_FINE[kind]()) == []


GENERATED_MODEL = """
class Model#:
    is_short = False
    def __init__(self, name, parent, field#):
        self.name, self.parent, self.field# = name, parent, field#
    def __repr__(self):
        return self.name if self.is_short else f"{self.parent!r} {self.field#!r} {self.name.text()}"

def load#(model, parent, row):
    Model#.is_short = True
    model.name, model.field# = row
    model.parent = parent
    parent.field# = model
"""


def test_a_generated_module_is_not_searched_again_for_each_class(project):
    source = "".join(GENERATED_MODEL.replace("#", str(number)) for number in range(5000))
    assert capped_scan(project, source) == []
