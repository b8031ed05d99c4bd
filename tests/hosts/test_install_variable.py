"""REPRLINT_INSTALL=1, in an environment that holds reprlint and nothing else."""

import json
import re
import shutil
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest
from debug_adapter import Editor

from harness import (
    REPRLINT,
    ROOT,
    Project,
    bare_environment,
    not_under_wine,
    site_packages_in,
    started,
)

# Only a scan gives the reason `listed`. The guard alone would say `recursion`.
APP = """
    class Loop:
        def __repr__(self):
            return f"Loop({self!r})"

    def fail(value):
        raise ValueError(value)
"""
SHOW = "import app, traceback; print(*traceback.format_exception_only(ValueError(app.Loop())))"
ON = {"REPRLINT_INSTALL": 1}


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    folder = tmp_path_factory.mktemp("environment")
    python = bare_environment(folder)
    package = Path(find_spec("reprlint").origin).parent
    shutil.copytree(package, site_packages_in(folder) / "reprlint")
    shutil.copy(package.parent / "reprlint.pth", site_packages_in(folder))
    shutil.copy(REPRLINT, python.parent)
    return python


@pytest.fixture
def project(tmp_path, caches, monkeypatch):
    monkeypatch.setenv("REPRLINT_CACHE_DIR", str(caches / "install"))
    project = Project(tmp_path)
    project.write("reprlint.toml")
    project.write("app.py", APP)
    return project


def test_it_scans_and_guards_a_program_and_its_children_once(project, python):
    child = f"import subprocess, sys; subprocess.run([sys.executable, '-c', {SHOW!r}], cwd='.')"
    result = project.run(python, "-c", f"{SHOW}; {child}", env=ON)

    assert result.stdout.count("<app.Loop (listed)") == 2
    assert result.stderr.count("scanning the project") == 1
    assert "warning" not in result.stderr


def test_the_nearest_list_applies_too_and_a_named_one_replaces_the_scan(project, python):
    code = f"{SHOW}; import reprlint; print(reprlint.safe_repr(range(3)))"
    nearest = project.write(".reprlint-exclude", "builtins.range\n")
    child = f"import subprocess, sys; subprocess.run([sys.executable, '-c', {code!r}])"

    both = project.run(python, "-c", child, env=ON).stdout
    assert "<app.Loop (listed)" in both
    assert "<builtins.range (listed)" in both
    named = project.run(python, "-c", code, env=ON | {"REPRLINT_EXCLUDE": nearest}).stdout
    assert "<app.Loop (recursion" in named
    assert "<builtins.range (listed)" in named


@pytest.mark.parametrize("value", [None, "0", "maybe"])
def test_otherwise_nothing_is_hooked(project, python, value):
    code = "import sys; print('reprlint' in sys.modules, 'reprlint._hosts' in sys.modules)"
    result = project.run(python, "-c", code, env={"REPRLINT_INSTALL": value})

    assert result.stdout == f"{value is not None} False\n"
    assert result.stderr.count("REPRLINT_INSTALL is ignored") == (value == "maybe")


def test_a_scan_that_fails_leaves_the_guard_on(project, python):
    project.write("reprlint.toml", "not toml")
    result = project.run(python, "-c", SHOW, env=ON)

    assert "<app.Loop (recursion" in result.stdout
    assert "reprlint.toml" in result.stderr


def test_it_needs_no_cache_and_leaves_nothing_behind(project, python):
    (temporary := project.path / "temporary").mkdir()
    unusable = {"REPRLINT_CACHE_DIR": project.write("file") / "cache", "TMPDIR": temporary}

    assert "<app.Loop (listed)" in project.run(python, "-c", SHOW, env=ON | unusable).stdout
    assert not list(temporary.iterdir())


@not_under_wine("debugpy calls os.getppid, which is replaced only in the tests' own environment")
def test_the_launch_json_of_the_manual(project, python):
    page = (ROOT / "docs" / "hosts.md").read_text()
    (configuration,) = json.loads(re.search(r"```json\n(.*?)```", page, re.S)[1])["configurations"]
    program = project.write("main.py", "import app\napp.fail(app.Loop())\n")
    # What the editor fills in.
    configuration |= {"program": str(program), "python": str(python), "cwd": str(project.path)}

    with started(sys.executable, "-m", "debugpy.adapter", cwd=project.path) as adapter:
        editor = Editor(adapter.stdout.buffer, adapter.stdin.buffer, configuration)
        assert editor.locals["value"]["value"].startswith("<app.Loop (listed)")
        editor.ask("disconnect")
