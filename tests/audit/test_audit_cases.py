"""Programs that only build the hazards of tests/cases, and format nothing."""

import json
import shutil
import sys

import pytest

from harness import CASES

# What each built instance does. A case that is not here has a blank instance as its hazard, or one
# that docs/audit.md names as a limit.
EXPECTED = {}

# The witness builds the safe twin too, if it is told that this is the hazard.
BUILD = """
import sys, hazard, safe, witness
if sys.argv[1] == "safe":
    witness.hazard = safe
kept = witness.make_hazard()
"""


def audit(project, name, twin):
    shutil.copytree(CASES / name, project.path, dirs_exist_ok=True)
    command = ("--", sys.executable, "-c", BUILD, twin)
    result = project.reprlint("audit", "--format", "json", "--exit-zero", *command)
    assert "Traceback" not in result.stderr
    findings = json.loads(result.stdout)["findings"]
    return {each["code"] for each in findings if each["type"].partition(".")[0] == twin}


@pytest.mark.parametrize("name", EXPECTED)
def test_a_hazard_is_found_and_its_twin_is_not(project, name):
    assert EXPECTED[name] in audit(project, name, "hazard")
    assert audit(project, name, "safe") == set()
