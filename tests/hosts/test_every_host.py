"""What holds for each host that can show a value within the process."""

import re
import sys

import pytest
from programs.values import CARD, ERRORS, HARMLESS, HAZARDS, ROWS

TRACERS = ["cheap_repr", "hunter", "hunter_repr", "pdb", "pysnooper", "snoop"]
REPORTERS = ["loguru", "rich", "sentry", "structlog", "traceback"]
OTHERS = ["asyncio", "logging", "mock", "unittest"]
HOSTS = TRACERS + REPORTERS + OTHERS
STANDARD = {"asyncio", "logging", "mock", "pdb", "traceback", "unittest"}


def at_both_ends(hosts):
    """Each host with each end of its range. The standard library has but one."""
    newest = [(host, None) for host in hosts]
    oldest = [(host, "oldest") for host in hosts if host not in STANDARD]
    if "mock" in hosts:
        oldest += [("mock_backport", "newest"), ("mock_backport", "oldest")]
    heavy = [pytest.param(*case, marks=pytest.mark.heavy) for case in oldest]
    return pytest.mark.parametrize(("host", "releases"), newest + heavy)


@pytest.fixture
def show(project, host, releases, use_releases):
    if releases:
        use_releases(releases)

    def show(kit, *, guarded=True):
        command = ("show.py", host, kit)
        if not guarded:
            return project.python(*command)
        asked = {f"REPRLINT_{host.upper()}": 1} if host in ("asyncio", "logging") else {}
        result = project.reprlint("run", "--", sys.executable, *command, env=asked)
        assert "reprlint: warning" not in result.stderr
        return result

    return show


def texts(result):
    return re.sub(r"0x[0-9a-fA-F]+|id='\d+'", "0x", result.stdout).split("\f")[:-1]


def shows_by_address(host, text):
    """By default hunter shows any unlisted instance by its address, and nothing that it holds."""
    return host == "hunter" and re.search(r"<\S+ object at 0x>|LazyList\(\[\]\)", text)


@at_both_ends(HOSTS)
def test_hazards_become_placeholders(show, host):
    result = show("hazards")

    assert "must stay hidden" not in result.stdout
    assert CARD not in result.stdout
    for text, (_, expected) in zip(texts(result), HAZARDS, strict=True):
        assert expected in text or shows_by_address(host, text)


@at_both_ends(HOSTS)
def test_harmless_values_look_as_they_did(show):
    unguarded = show("harmless", guarded=False)
    guarded = show("harmless")

    assert len(texts(unguarded)) == len(HARMLESS)
    assert texts(guarded) == texts(unguarded)
    assert guarded.stderr == unguarded.stderr


@at_both_ends(REPORTERS)
def test_a_message_that_formats_a_hazard(show):
    result = show("errors")

    assert CARD not in result.stdout
    for text, (_, expected) in zip(texts(result), ERRORS, strict=True):
        assert expected in text


@pytest.mark.heavy
@pytest.mark.parametrize(("host", "releases"), [(host, "newest") for host in HOSTS])
def test_lazy_rows_run_no_query(show, host):
    for text, expected in zip(texts(show("rows")), ROWS, strict=True):
        assert expected in text or shows_by_address(host, text)
