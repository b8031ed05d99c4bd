"""A package in which everything misbehaves is probed to the end, and its reproducers reproduce."""

import json
import re
import signal
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

from harness import REPRLINT, WINDOWS, WINE, bare_environment, posix_only, run, started

FIXTURES = Path(__file__).parent / "fixtures"

# How the report names each end of a process, and its status.
if WINDOWS:
    FAULT, ABORT = (
        ("STATUS_ACCESS_VIOLATION", 0xC0000005),
        ("STATUS_STACK_BUFFER_OVERRUN", 0xC0000409),
    )
else:
    FAULT, ABORT = ("SIGSEGV", -signal.SIGSEGV), ("SIGABRT", -signal.SIGABRT)


@pytest.fixture(scope="module")
def bare_python(tmp_path_factory):
    """An interpreter without reprlint."""
    return bare_environment(tmp_path_factory.mktemp("bare"))


@pytest.fixture(scope="module", params=["in forks"] * (not WINDOWS) + ["without a fork"])
def report(bare_python, request):
    flags = ["--format=json", "--timeout=1", "--memory=512", "--python", bare_python]
    if request.param == "without a fork":
        flags += ["--setup", "import os; vars(os).pop('fork', None)"]
    return json.loads(run(REPRLINT, "probe", "unruly", *flags, cwd=FIXTURES, status=1).stdout)


def finding(report, name, code):
    (match,) = (f for f in report["findings"] if f["type"].endswith(name) and f["code"] == code)
    return match


def reproduce(report, name, code, **options):
    program = finding(report, name, code)["reproducer"]
    return run(sys.executable, "-B", "-c", program, cwd=FIXTURES, **options)


def test_each_outcome_is_told_apart(report):
    seen = {
        f"{f['type'].rpartition('.')[2]} {f['code']} {f['outcome']}" for f in report["findings"]
    }
    unseen = {"Hogs RL301 memory"} if WINE else set()  # it ignores a job's limit on memory
    assert (
        seen
        == {
            "Bag RL301 grows",
            "Crashes RL601 crash",
            "CrashesOnLookup RL601 crash",
            "Deadlocks RL402 hang",
            "Exits RL601 crash",
            "ExitsAtOnce RL601 crash",
            "Floods RL401 effect",
            "Generated RL101 recursion",
            "Hides RL102 recursion",
            "Hogs RL301 memory",
            "Loops RL402 hang",
            "Prompts RL402 effect",
            "Proxy RL101 recursion",
            "Proxy RL102 recursion",
            "Retries RL101 hang",
            "Retries RL102 hang",
            "Retries RL103 hang",
            "Truncates RL301 grows",
            "Unnamed RL101 recursion",
            "Unnamed RL102 recursion",
            "Zebra RL102 recursion",
        }
        - unseen
    )
    assert finding(report, ".Crashes", "RL601")["kind"] == "crash"
    assert (report["summary"]["fine"], report["summary"]["untried"]) == (1 + len(unseen), 1)


def test_what_could_not_be_probed_is_listed(report):
    reasons = {each["file"]: each["reason"] for each in report["skipped"]}
    expected = {
        "unruly.fatal.CrashesWhenMade": ABORT[0],
        "unruly.import_crashes": FAULT[0],
        "unruly.import_exits": "SystemExit: not for import",
        "unruly.import_exits_at_once": "exit code 7",
        "unruly.import_floods": "printed more than",
        "unruly.import_hogs": "MemoryError",
        "unruly.import_loops": "did not finish",
        "unruly.import_prompts": "wait for input",
    }
    assert reasons.keys() == expected.keys()
    assert all(expected[name] in reason for name, reason in reasons.items())


def test_a_finding_has_its_place_trail_and_missing_attributes(report):
    proxy = finding(report, ".Proxy", "RL102")
    assert (proxy["file"], proxy["line"], proxy["column"]) == ("unruly/recursive.py", 1, 1)
    assert [step["function"] for step in proxy["trail"]] == ["__repr__", "__getattr__"]
    assert proxy["missing"] == ["_target"]  # and not `name`, which no instance has
    assert finding(report, ".Retries", "RL103")["missing"] == ["_name", "_operation"]
    assert finding(report, ".Deadlocks", "RL402")["trail"][-1]["source"].startswith(
        "with self.lock"
    )
    assert finding(report, ".Generated", "RL101")["file"] is None


def test_findings_are_set_beside_the_scans(report):
    assert finding(report, ".Proxy", "RL101")["status"] == "confirmed"
    assert finding(report, ".Bag", "RL301")["status"] == "confirmed"
    assert finding(report, ".Crashes", "RL601")["status"] == "found-by-running"
    unproved = {f["type"]: (f["status"], f["outcome"]) for f in report["not_reproduced"]}
    assert unproved["unruly.sized.Capped"] == ("not-reproduced", "bounded")


@pytest.mark.parametrize(
    ("name", "code", "status", "said"),
    [
        (".Proxy", "RL101", 1, "RecursionError"),
        (".Proxy", "RL102", 1, "RecursionError"),
        (".Generated", "RL101", 1, "RecursionError"),
        (".Unnamed", "RL102", 1, "RecursionError"),
        (".Hides", "RL102", 0, r"\d{3}/1 .*\(__repr__\)"),
        (".Crashes", "RL601", FAULT[1], ""),
        (".CrashesOnLookup", "RL601", ABORT[1], ""),
        (".Exits", "RL601", 3, ""),
        pytest.param(".Hogs", "RL301", 1, "MemoryError", marks=posix_only("it sets an rlimit")),
        (".Prompts", "RL402", 1, "^builtins.input"),
        (".Bag", "RL301", 0, "2000 items: 10893 characters.*\n16000 items: 100893 characters"),
    ],
)
def test_reproducers_reproduce(report, name, code, status, said):
    result = reproduce(report, name, code, status=status)
    assert re.search(said, result.stdout + result.stderr)


@pytest.mark.parametrize(
    ("name", "code"), [(".Retries", "RL103"), (".Loops", "RL402"), (".Deadlocks", "RL402")]
)
def test_reproducers_of_hangs_hang(report, name, code):
    *setup, call = finding(report, name, code)["reproducer"].splitlines()
    program = "\n".join([*setup, "print(flush=True)", call])
    with started(sys.executable, "-B", "-c", program, cwd=FIXTURES) as process:
        assert process.stdout.readline() == "\n"
        with pytest.raises(subprocess.TimeoutExpired):
            process.wait(1)


def test_the_reproducer_in_the_text_report_can_be_pasted(project):
    project.write(
        "shapes.py",
        """
        import abc

        class Outer:
            class Shape(abc.ABC):
                def __new__(cls, sides):
                    return super().__new__(cls) if sides > 0 else None
                @abc.abstractmethod
                def area(self): ...
                def __repr__(self):
                    return f"{self!r}"
        """,
    )
    text = project.reprlint("probe", "shapes", status=1).stdout
    assert text.startswith("RL102 repr-recursion: shapes.Outer.Shape [error] [confirmed]\n")
    program = textwrap.dedent(re.search(r"reproduce:\n((    .*\n|\n)+)", text)[1])
    assert "RecursionError" in project.script(program, status=1).stderr
