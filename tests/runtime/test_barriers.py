"""Reprs that use a real library and a real server, and change nothing.

The catalog gives the words for a refusal in these libraries, and refuses nothing itself.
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
from isolation import needs_guard

pytestmark = needs_guard

PLAY = Path(__file__).with_name("barriers") / "play.py"
RELEASES = ["old", "new"]
STANDARD_LIBRARY = {
    "stdlib_network": servers.web,
    "stdlib_concurrency": servers.web,
    "stdlib_state": servers.web,
}
LIBRARIES = {
    "asyncpg": servers.postgresql,
    "botocore": servers.web,
    "django": servers.postgresql,
    "duckdb": servers.web,
    "grpc": servers.web,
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
    """Plays a library's scenarios, once. Gives their outcomes."""
    with contextlib.ExitStack() as running:
        start = functools.cache(lambda server: running.enter_context(server()))

        @functools.cache
        def play(library, release=None):
            folder = tmp_path_factory.mktemp(library)
            variables = {
                **start((STANDARD_LIBRARY | LIBRARIES)[library]),
                "PYTHONPATH": release and installed(f"libraries-{release}"),
                "REPRLINT_EXCLUDE": os.devnull,
            }
            lines = run(sys.executable, PLAY, f"using_{library}", cwd=folder, env=variables).stdout
            return [json.loads(line) for line in lines.splitlines()]

        yield play


def fault_in(expected, guarded, untraced, plain=None, **_):
    """What is wrong with a scenario's runs, if anything."""
    if any("error" in run for run in (guarded, untraced, plain or {})):
        return "the program failed"
    if expected == "traced":
        return None if guarded == untraced else "tracing changed the program"
    if untraced["requests"]:
        return "the server is busy without a repr"
    if guarded["requests"] or guarded["state"] != untraced["state"]:
        return "the repr had an effect"
    is_stopped = " (barrier" in guarded["text"] or " (budget" in guarded["text"]
    if not is_stopped and (plain is None or guarded["text"] != plain["text"]):
        return "the text is neither plain repr's nor that of a repr that was stopped"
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


@pytest.mark.parametrize("part", STANDARD_LIBRARY)
def test_the_standard_library(play, part):
    check(play(part))


@pytest.mark.heavy
@pytest.mark.parametrize("release", RELEASES)
@pytest.mark.parametrize("library", LIBRARIES)
def test_a_library(play, library, release):
    check(play(library, release))


@pytest.mark.heavy
def test_every_name_in_the_catalog_is_a_function_of_some_release(project):
    catalog = tomllib.loads((ROOT / "rules/catalog/barriers.toml").read_text())
    names = {name for barrier in catalog["barrier"] for name in barrier["functions"]}
    names = {name for name in names if name.split(".")[0] not in sys.stdlib_module_names}
    source = """
        import inspect, pkgutil, sys
        for name in sys.argv[1:]:
            owner, _, method = name.rpartition(".")
            try:
                module = pkgutil.resolve_name(owner)
                function = inspect.unwrap(getattr(module, method))
                if f"{function.__globals__['__name__']}.{function.__code__.co_qualname}" == name:
                    print(name)
            except (AttributeError, ImportError):
                pass
    """
    folders = [installed(f"libraries-{release}") for release in RELEASES]
    found = [project.script(source, *names, env={"PYTHONPATH": each}).stdout for each in folders]
    assert names - set("".join(found).split()) == set()
