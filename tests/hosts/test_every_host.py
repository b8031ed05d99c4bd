"""What holds for every host, each given the same values within one process."""

import json
import re
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest
from programs.values import CARD, ERRORS, HARMLESS, HAZARDS, ROWS

BOTH_ENDS = (None, "oldest")  # None is the tests' own environment
HEAVY_ENDS = ("newest", "oldest")
VIEWERS = ("viewers-newest", "viewers-oldest")

# Each host, and the files in tests/requirements/releases that it is taken from.
HOSTS = {
    **dict.fromkeys(("asyncio", "logging", "mock", "pdb", "traceback", "unittest"), (None,)),
    **dict.fromkeys(("cheap_repr", "hunter", "hunter_repr", "pysnooper", "snoop"), BOTH_ENDS),
    **dict.fromkeys(("loguru", "pytest", "rich", "sentry", "structlog", "viztracer"), BOTH_ENDS),
    **dict.fromkeys(("django", "ipython", "jupyter_debugger", "mock_backport"), HEAVY_ENDS),
    **dict.fromkeys(("debug_toolbar", "elastic_apm", "logfire", "marimo"), VIEWERS),
    **dict.fromkeys(("pudb", "rollbar", "spyder"), VIEWERS),
    "pydevd": (None, "pycharm-newest", "pycharm-oldest"),
}
REPORTERS = ("elastic_apm", "loguru", "rich", "rollbar", "sentry", "structlog", "traceback")
EXPANDERS = ("ipython", "jupyter_debugger", "pudb", "pydevd")


def each_release(hosts, *, newest_only=False):
    cases = [
        pytest.param(host, releases, marks=[pytest.mark.heavy] * (releases is not None))
        for host in hosts
        for releases in HOSTS[host]
        if not (newest_only and "oldest" in str(releases))
    ]
    return pytest.mark.parametrize(("host", "releases"), cases)


@pytest.fixture
def show(project, host, releases, use_releases, monkeypatch):
    if releases:
        use_releases(releases)
    elif host == "pydevd":
        bundled = Path(find_spec("debugpy").origin).parent / "_vendored" / "pydevd"
        monkeypatch.setenv("PYTHONPATH", str(bundled))

    def show(*words, guarded=True):
        command = ("-Xfrozen_modules=off", "show.py", host, *words)
        if not guarded:
            return project.python(*command)
        asked = {f"REPRLINT_{host.upper()}": 1} if host in ("asyncio", "logging") else {}
        result = project.reprlint("run", "-q", "--", sys.executable, *command, env=asked)
        assert "reprlint: warning" not in result.stderr
        return result

    return show


def texts(result):
    return re.sub(r"0x[0-9a-fA-F]+|id='\d+'|\(\d{7,}\)", "0x", result.stdout).split("\f")[:-1]


def shows_no_repr(host, text):
    """By default these show an instance as its type, and perhaps its address or its length."""
    by_address = host == "hunter" and re.search(r"<\S+ object at 0x>|LazyList\(\[\]\)", text)
    return by_address or host in ("marimo", "spyder")


@each_release(HOSTS)
def test_hazards_become_placeholders(show, host):
    result = show("hazards")

    assert "must stay hidden" not in result.stdout
    assert CARD not in result.stdout
    for text, (_, expected) in zip(texts(result), HAZARDS, strict=True):
        assert expected in text or shows_no_repr(host, text)


@each_release([host for host in HOSTS if host != "viztracer"])
def test_harmless_values_look_as_they_did(show):
    """But for VizTracer, where long ones are shortened."""
    unguarded = show("harmless", "expand", guarded=False)
    guarded = show("harmless", "expand")

    assert len(texts(unguarded)) == len(HARMLESS)
    assert texts(guarded) == texts(unguarded)
    assert guarded.stderr == unguarded.stderr


@each_release(REPORTERS)
def test_a_message_that_formats_a_hazard(show):
    result = show("errors")

    assert CARD not in result.stdout
    for text, (_, expected) in zip(texts(result), ERRORS, strict=True):
        assert expected in text


@pytest.mark.heavy
@each_release(HOSTS, newest_only=True)
def test_looking_changes_nothing(show, host):
    result = show("effects", "expand")

    assert json.loads(result.stdout.rpartition("\f")[2]) == {
        "happened": [],
        "lines": ["a", "b"],
        "left": 3,
    }
    # Whoever expands a value asks for the fields that it stores.
    assert CARD not in result.stdout or host in EXPANDERS
    assert "Exception ignored" not in result.stderr
    for text, expected in zip(texts(result), ROWS, strict=False):
        assert expected.strip().rpartition(".")[2] in text
