import json
import sys

import pytest

from findings import scan
from harness import CASES, run

every_case = pytest.mark.parametrize(
    "case", sorted(path.parent for path in CASES.glob("*/case.json")), ids=lambda case: case.name
)


@every_case
def test_each_hazard_is_found_and_its_safe_twin_is_not(case):
    expected = json.loads((case / "case.json").read_text())
    findings = scan(case, "--extend-select", "RL501")["findings"]

    found = {finding["type"] for finding in findings if finding["kind"] == expected["kind"]}
    assert found >= set(expected["hazard"])
    assert [finding for finding in findings if finding["type"] in expected["safe"]] == []


@every_case
def test_execution_shows_the_difference(case):
    run(sys.executable, "-B", "witness.py", cwd=case)
