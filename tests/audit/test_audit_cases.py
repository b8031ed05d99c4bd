"""Programs that only build the hazards of tests/cases, and format nothing."""

import json
import shutil
import sys

from harness import every_case

CODES = {
    "cycle": {"RL201"},
    "effect": {"RL401", "RL402", "RL403", "RL404", "RL405"},
    "recursion": {"RL101", "RL102"},
}

# docs/audit.md names this limit: the hook fails only for names of its own.
OUT_OF_REACH = {"getattr_refetch_and_retry"}

# The witness builds the safe twin too, if it is told that this is the hazard.
BUILD = """
import sys, hazard, safe, witness
if sys.argv[1] == "safe":
    witness.hazard = safe
kept = witness.make_hazard()
"""


def audit(project, twin, types):
    command = ("--", sys.executable, "-c", BUILD, twin)
    result = project.reprlint("audit", "--format", "json", "--exit-zero", *command)
    assert "Traceback" not in result.stderr
    findings = json.loads(result.stdout)["findings"]
    return {each["code"] for each in findings if each["type"] in types}


@every_case
def test_a_hazard_is_found_and_its_twin_is_not(project, case):
    shutil.copytree(case, project.path, dirs_exist_ok=True)
    facts = json.loads((case / "case.json").read_text())
    if facts["kind"] in CODES and case.name not in OUT_OF_REACH:
        assert audit(project, "hazard", facts["hazard"]) & CODES[facts["kind"]]
    assert audit(project, "safe", facts["safe"]) == set()
