import shutil
import sysconfig
from pathlib import Path

import pytest

from harness import REPRLINT, ROOT

EXCLUDE = """
    values.Listed
    values.ListedRecord
    values.ListedMapping
    values.Touchy      on=getattr
    values.VeryTouchy  on=getattr
    values.query       barrier
    !values.die        barrier
"""


@pytest.fixture
def project(project):
    """A project that holds the files in programs/, and a list for their hazards."""
    shutil.copytree(Path(__file__).parent / "programs", project.path, dirs_exist_ok=True)
    lists = {"REPRLINT_EXCLUDE": project.write(".reprlint-exclude", EXCLUDE)}
    run = project.run
    project.lists = lists  # for a test that starts a program itself

    def run_with_that_list_alone(*command, env=None, **options):
        """With no scan, whatever the list leaves out is left to the guard."""
        return run(*command, env=(lists if REPRLINT in command else {}) | (env or {}), **options)

    project.run = run_with_that_list_alone
    return project


@pytest.fixture
def use_releases(monkeypatch):
    """A function that has programs import what a file in tests/requirements/releases pins."""

    def use(name):
        folder = ROOT / "build" / "releases" / sysconfig.get_python_version() / name
        if not folder.exists():
            pytest.fail(f"{folder} is missing: scripts/test --all makes it", pytrace=False)
        monkeypatch.setenv("PYTHONPATH", str(folder))
        monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "")

    return use


@pytest.fixture(params=["newest", pytest.param("oldest", marks=pytest.mark.heavy)])
def release(request, use_releases):
    """Runs a test at both ends of its host's range. The newest is in the tests' environment."""
    if request.param == "oldest":
        use_releases("oldest")
    return request.param


@pytest.fixture(
    params=[pytest.param(name, marks=pytest.mark.heavy) for name in ("newest", "oldest")]
)
def heavy_release(request, use_releases):
    """The same, for a test that needs a package which that environment lacks."""
    use_releases(request.param)
    return request.param
