import os
import sysconfig
import uuid
from pathlib import Path

import pytest

from harness import ROOT, Project, python_in, run


@pytest.fixture(scope="session", autouse=True)
def caches(tmp_path_factory):
    """Holds each test's cache, and one for the fixtures that tests share."""
    folder = tmp_path_factory.mktemp("caches")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("REPRLINT_CACHE_DIR", str(folder / "shared"))
        yield folder


@pytest.fixture(autouse=True)
def cache_folder(caches, monkeypatch):
    """The test's own cache, which does not exist until it is written to."""
    folder = caches / uuid.uuid4().hex[:12]
    monkeypatch.setenv("REPRLINT_CACHE_DIR", str(folder))
    return folder


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)


@pytest.fixture(scope="session")
def accuracy_python():
    """The interpreter of the environment that holds just tests/requirements/accuracy.txt.

    It lacks reprlint. The interpreter that runs the heavy tests can import its packages too.
    """
    default = ROOT / "build" / "envs" / f"accuracy-{sysconfig.get_python_version()}"
    environment = Path(os.environ.get("ACCURACY_ENV", default))
    python = python_in(environment)
    if not python.exists():
        pytest.fail(f"{environment} is missing: scripts/test --all makes it", pytrace=False)
    return python


@pytest.fixture(scope="session")
def accuracy_packages(accuracy_python):
    """That environment's site-packages."""
    code = "import sysconfig; print(sysconfig.get_path('purelib'))"
    return Path(run(accuracy_python, "-c", code).stdout.strip())
