"""What holds for every host, each given the same values within one process."""

import json
import re
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest
from programs.values import CARD, ERRORS, HARMLESS, HAZARDS, ROWS

from harness import needs_fork

UNFROZEN = "-Xfrozen_modules=off"  # or pydevd warns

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


def each_release(hosts, but=()):
    cases = [
        pytest.param(host, releases, marks=[pytest.mark.heavy] * (releases is not None))
        for host in hosts
        for releases in HOSTS[host]
        if (host, releases) not in but
    ]
    return pytest.mark.parametrize(("host", "releases"), cases)


@pytest.fixture
def use_path(use_releases, monkeypatch):
    def use(releases, hosts):
        if releases:
            use_releases(releases)
        elif "pydevd" in hosts:
            bundled = Path(find_spec("debugpy").origin).parent / "_vendored" / "pydevd"
            monkeypatch.setenv("PYTHONPATH", str(bundled))

    return use


def run_guarded(project, hosts, *words):
    asked = {f"REPRLINT_{host.upper()}": 1 for host in ("asyncio", "logging") if host in hosts}
    result = project.reprlint("run", "-q", "--", sys.executable, UNFROZEN, *words, env=asked)
    assert "reprlint: warning" not in result.stderr
    return result


@pytest.fixture
def show(project, host, releases, use_path):
    use_path(releases, [host])

    def show(*words, guarded=True):
        if guarded:
            return run_guarded(project, [host], "show.py", host, *words)
        return project.python(UNFROZEN, "show.py", host, *words)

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


@each_release(
    [host for host in HOSTS if host != "viztracer"],
    # These are slow to start, and each is started twice.
    but=[("ipython", "oldest"), *((host, "viewers-oldest") for host in HOSTS)],
)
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


@needs_fork
@pytest.mark.heavy
@pytest.mark.parametrize("releases", [None, "newest", "pycharm-newest", "viewers-newest"])
def test_looking_changes_nothing(project, releases, use_path):
    hosts = [host for host in HOSTS if releases in HOSTS[host]]
    use_path(releases, hosts)
    stderr = run_guarded(project, hosts, "effects.py", "expand", *hosts).stderr

    assert "Exception ignored" not in stderr
    for host in hosts:
        texts, state = json.loads((project.path / f"{host}.json").read_text())
        assert state == {"happened": [], "lines": ["a", "b"], "left": 3}, host
        # Whoever expands a value asks for the fields that it stores.
        assert CARD not in "".join(texts) or host in EXPANDERS, host
        for text, expected in zip(texts, ROWS, strict=False):
            assert expected.strip().rpartition(".")[2].lower() in text.lower(), host


@each_release(["pudb"])
def test_a_huge_string_is_shortened(project, host, releases, use_releases):
    use_releases(releases)
    code = f"import show; print(len(show.text_of({host!r}, 'x' * 30_000_000)))"
    assert 1000 < int(run_guarded(project, [host], "-c", code).stdout) < 3_000_000
