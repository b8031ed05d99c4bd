"""What the scan believes of a library agrees with the library, installed or not."""

import builtins
import json
import sys
import venv
from pathlib import Path

import pytest

from findings import codes_by_type, scan
from harness import run

EXAMPLES = Path(__file__).parent / "examples"

# For each class of records.py: whether a lookup and a repr recurse on a blank instance, and
# whether the repr of a built one asks the file system.
OBSERVE_RECORDS = """
import inspect, json, os, records

def recurses(operation, cls):
    try:
        operation(cls.__new__(cls, *[None] * len(vars(cls).get("_fields", ()))))
    except Exception as error:
        return isinstance(error, RecursionError)
    return False

def does_io(cls):
    asked = []
    os.path.getsize = lambda path: asked.append(path) or 0
    if "path" in cls.__annotations__:
        value = cls(path="x")
        asked.clear()
        repr(value)
    return bool(asked)

print(json.dumps({
    f"records.{name}": ["RL101"] * recurses(lambda value: value.absent, cls)
    + ["RL102"] * recurses(repr, cls) + ["RL401"] * does_io(cls)
    for name, cls in vars(records).items() if inspect.isclass(cls)
}))
"""


@pytest.mark.heavy
def test_findings_on_records_are_what_their_libraries_do():
    observed = json.loads(run(sys.executable, "-Bc", OBSERVE_RECORDS, cwd=EXAMPLES).stdout)
    found = codes_by_type(scan(EXAMPLES / "records.py", "--python", sys.executable))

    assert {name: sorted(found.get(name, set()) - {"RL301"}) for name in observed} == observed
    assert {code for codes in observed.values() for code in codes} == {"RL101", "RL102", "RL401"}


def test_a_builtin_exception_has_the_attributes_that_cpython_gives_it(project):
    exceptions = {
        cls
        for cls in vars(builtins).values()
        if isinstance(cls, type) and issubclass(cls, BaseException)
    }
    names = {name for cls in exceptions for name in dir(cls) if not name.startswith("_")}
    # Only some versions of Python have these, and the catalog is the same for all.
    names -= {"add_note", "name", "obj", "name_from", "end_lineno", "end_offset", "winerror"}
    classes = {f"{cls.__name__}_{name}": (cls, name) for cls in exceptions for name in names}
    source = "".join(
        f"class {label}({cls.__name__}):\n"
        f"  def __getattr__(self, name): return getattr(self.{name}, name)\n"
        for label, (cls, name) in classes.items()
    )

    found = set(codes_by_type(scan(project.write("m.py", source))))
    assert found == {
        f"m.{label}" for label, (cls, name) in classes.items() if not hasattr(cls, name)
    }


@pytest.mark.heavy
def test_installing_the_libraries_changes_no_finding(accuracy_python, tmp_path):
    venv.create(tmp_path)
    without = codes_by_type(scan(EXAMPLES, "--python", tmp_path / "bin" / "python"))

    assert {"orms.FallsBack", "orms.Repository", "records.Computed"} <= set(without)
    for python in (accuracy_python, sys.executable):
        assert codes_by_type(scan(EXAMPLES, "--python", python)) == without
