import json
import sys

import pytest

from findings import scan
from harness import every_case, run


@every_case
def test_each_hazard_is_found_and_its_safe_twin_is_not(case, request):
    expected = json.loads((case / "case.json").read_text())
    unbuilt = [] if expected.get("safe_raises_unbuilt") else ["--extend-select", "RL501"]
    findings = scan(case, *unbuilt)["findings"]

    assert [finding for finding in findings if finding["type"] in expected["safe"]] == []
    if "missed_because" in expected:
        request.applymarker(pytest.mark.xfail(reason=expected["missed_because"]))
    found = {finding["type"] for finding in findings if finding["kind"] == expected["kind"]}
    assert found >= set(expected["hazard"])


@every_case
def test_execution_shows_the_difference(case):
    run(sys.executable, "-B", "witness.py", cwd=case)
