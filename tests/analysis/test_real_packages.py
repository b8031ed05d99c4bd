import json

import pytest

from findings import codes_by_type, scan

pytestmark = pytest.mark.heavy

EVERYDAY_VALUES = """
    import concurrent.futures, dataclasses, enum, json, pathlib
    import numpy, pandas, sympy, torch
    import reprlint

    class Colour(enum.Enum):
        RED = 1

    @dataclasses.dataclass
    class Point:
        x: int
        tags: list

    reprlint.load("list")
    values = [
        pathlib.Path("/a/b"), Colour.RED, concurrent.futures.Future(), Point(1, ["a"]),
        torch.ones(2), torch.nn.Parameter(torch.ones(2)), torch.nn.Linear(2, 2), numpy.arange(3),
        pandas.DataFrame({"a": [1, 2]}), pandas.Series([1, 2]), sympy.Symbol("x"),
        sympy.Symbol("x") + 1,
    ]
    print(json.dumps([[reprlint.safe_repr(value), repr(value)] for value in values]))
"""


def test_everyday_values_stay_visible_with_a_whole_environment_listed(project, accuracy_packages):
    library = project.python("-c", "import os; print(os.path.dirname(os.__file__))").stdout.strip()
    everyday = [f"{library}/{name}" for name in ("concurrent", "dataclasses.py", "enum.py")]
    [pathlib] = project.python("-c", "import pathlib; print(pathlib.__file__)").stdout.split()
    project.reprlint(accuracy_packages, *everyday, pathlib, "-o", "list")

    for shown, real in json.loads(project.script(EVERYDAY_VALUES).stdout):
        assert shown == real


def test_known_hazards_are_found_in_one_whole_scan(accuracy_packages):
    report = scan(accuracy_packages)
    found = codes_by_type(report)

    assert found["torch._ops.OpOverloadPacket"] >= {"RL101", "RL102", "RL103"}
    assert "RL301" in found["torch.storage.UntypedStorage"] & found["torch.storage.TypedStorage"]
    assert "RL401" in found["django.db.models.query.QuerySet"]
    assert "RL401" in found["django.contrib.auth.models.Permission"]
    assert report["skipped"] == []
    assert report == scan(accuracy_packages, "--threads", "1", "--no-cache")
    assert report == scan(accuracy_packages)  # from the cache
