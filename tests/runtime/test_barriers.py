"""Every barrier in the catalog, met by a repr that uses the real library and a real server.

barriers/scenario.py says how the scenarios are written.
"""

import contextlib
import functools
import json
import os
import sys
import tomllib
from pathlib import Path

import pytest

import servers
from harness import ROOT, installed, run
from isolation import ABSENT_BARRIERS, needs_guard

pytestmark = needs_guard

PLAY = Path(__file__).with_name("barriers") / "play.py"
RELEASES = ["old", "new"]
STANDARD_LIBRARY = {
    "stdlib_network": servers.web,
    "stdlib_concurrency": servers.web,
    "stdlib_state": servers.web,
}
LIBRARIES = {
    "botocore": servers.web,
    "django": servers.postgresql,
    "httpx": servers.web,
    "mongoengine": servers.mongodb,
    "peewee": servers.postgresql,
    "pg8000": servers.postgresql,
    "pony": servers.postgresql,
    "psycopg": servers.postgresql,
    "psycopg2": servers.postgresql,
    "pymongo": servers.mongodb,
    "pymysql": servers.mysql,
    "redis": servers.redis,
    "requests": servers.web,
    "sqlalchemy": servers.postgresql,
    "sqlobject": servers.postgresql,
    "urllib3": servers.web,
    "wrapt": servers.web,
}


@pytest.fixture(scope="module")
def play(tmp_path_factory):
    """Plays a library's scenarios, once. Gives their outcomes, and the barriers that they met."""
    with contextlib.ExitStack() as running:
        start = functools.cache(lambda server: running.enter_context(server()))

        @functools.cache
        def play(library, release=None):
            folder = tmp_path_factory.mktemp(library)
            variables = {
                **start((STANDARD_LIBRARY | LIBRARIES)[library]),
                "PYTHONPATH": release and installed(f"libraries-{release}"),
                "REPRLINT_EXCLUDE": os.devnull,
                "REPRLINT_LOG": folder / "log",
            }
            lines = run(sys.executable, PLAY, f"using_{library}", cwd=folder, env=variables).stdout
            records = map(json.loads, (folder / "log").read_text().splitlines())
            met = {record["total"].get("prevented") for record in records if "total" in record}
            return [json.loads(line) for line in lines.splitlines()], met

        yield play


def fault_in(expected, guarded, untraced, plain=None, allowed=0, **_):
    """What is wrong with a scenario's runs, if anything."""
    if any("error" in run for run in (guarded, untraced, plain or {})):
        return "the program failed"
    if expected == "traced":
        extra = guarded["requests"] - untraced["requests"]
        is_same = guarded["state"] == untraced["state"] and 0 <= extra <= allowed
        return None if is_same else "tracing changed the program"
    if untraced["requests"]:
        return "the server is busy without a repr"
    is_hidden = not guarded["text"].startswith("Value(")
    if is_hidden and (guarded["requests"] or guarded["state"] != untraced["state"]):
        return "the repr was stopped, and still had an effect"
    if not is_hidden and (plain is None or guarded["state"] != plain["state"]):
        return "the repr finished, and not as plain repr does"
    if expected.startswith("refused") and " (barrier" not in guarded["text"]:
        return "the repr met no barrier"
    if expected == "shown" and guarded["text"] != plain["text"]:
        return "a harmless repr was not shown"
    if expected in ("refused", "shown"):
        has_effect = plain["requests"] > 0 or plain["state"] != untraced["state"]
        if has_effect != (expected == "refused"):
            return "the scenario is wrong about plain repr"
    return None


def check(scenarios):
    assert scenarios
    faults = [
        f"{fault}: {json.dumps(scenario, indent=2)}"
        for scenario in scenarios
        if (fault := fault_in(**scenario))
    ]
    assert not faults, "\n".join(faults)


def catalog_names(*, standard):
    catalog = tomllib.loads((ROOT / "rules/catalog/barriers.toml").read_text())
    names = {name for barrier in catalog["barrier"] for name in barrier["functions"]}
    return {name for name in names if (name.split(".")[0] in sys.stdlib_module_names) == standard}


@pytest.mark.parametrize("part", STANDARD_LIBRARY)
def test_the_standard_library(play, part):
    check(play(part)[0])


def test_every_barrier_in_the_standard_library_is_met(play):
    met = set().union(*(play(part)[1] for part in STANDARD_LIBRARY))
    assert catalog_names(standard=True) - met == ABSENT_BARRIERS


@pytest.mark.heavy
@pytest.mark.parametrize("release", RELEASES)
@pytest.mark.parametrize("library", LIBRARIES)
def test_a_library(play, library, release):
    check(play(library, release)[0])


@pytest.mark.heavy
def test_every_barrier_in_a_library_is_met(play):
    met = set().union(*(play(library, release)[1] for library in LIBRARIES for release in RELEASES))
    assert catalog_names(standard=False) - met == set()
