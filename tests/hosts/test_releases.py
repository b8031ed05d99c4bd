"""What happens at and beyond the ends of each host's range."""

import re
import shutil
import sys

import pytest

from harness import ROOT
from reprlint._hosts._releases import SUPPORTED

GROUPS = ("viewers-", "pycharm-", "")
PASSING_TEST = "def test_it():\n    assert 1 + 1 == 2\n"


def pins(*names):
    text = "".join((ROOT / "tests" / "requirements" / name).read_text() for name in names)
    return {
        name.lower().replace("-", "_"): version
        for name, version in re.findall(r"^([\w-]+)==(\S+)", text, re.M)
    }


def warnings(result):
    return [line for line in result.stderr.splitlines() if line.startswith("reprlint: warning")]


@pytest.mark.parametrize("host", SUPPORTED)
def test_the_tests_and_the_docs_follow_the_supported_range(host):
    _, distribution, oldest, newest = SUPPORTED[host]
    tested_oldest = pins(*(f"releases/{group}oldest.txt" for group in GROUPS))
    tested_newest = pins(
        "test.txt", "hosts.txt", *(f"releases/{each}newest.txt" for each in GROUPS)
    )
    first, last = (each[distribution.lower()] for each in (tested_oldest, tested_newest))

    assert first in (oldest, f"{oldest}.0")
    assert int(last.partition(".")[0]) <= newest
    assert f"| {first} | {last} |" in (ROOT / "docs" / "hosts.md").read_text()


def test_a_newer_major_release_is_guarded_with_one_warning(project):
    (package,) = project.python("-c", "import loguru; print(*loguru.__path__)").stdout.splitlines()
    project.write("site/loguru-99.0.0rc1.dist-info/METADATA")
    shutil.copytree(package, project.path / "site" / "loguru")
    command = ("run", "--", sys.executable, "show.py", "loguru", "hazards")
    result = project.reprlint(*command, env={"PYTHONPATH": project.path / "site"})

    assert "<values.Listed " in result.stdout
    (warning,) = warnings(result)
    assert "loguru 99.0.0rc1 is outside the supported range, 0.6 to 0.x" in warning


@pytest.mark.heavy
def test_pytest_6_runs_with_reprlint_installed(project, use_releases):
    use_releases("unsupported")
    project.write("test_it.py", PASSING_TEST)
    command = "-m", "pytest", "-p", "no:anyio", "-p", "no:xdist"  # these need pytest 7

    result = project.python(*command)
    assert "pytest-6.2.5" in result.stdout
    assert not result.stderr

    project.write("test_it.py", "import values\ndef test_it():\n    assert values.Listed() == 1\n")
    result = project.python(*command, "--reprlint", "--capture=no", status=1)
    assert "<values.Listed " in result.stdout
    (warning,) = warnings(result)
    assert "pytest 6.2.5 is outside the supported range" in warning


@pytest.mark.heavy
@pytest.mark.parametrize(
    ("host", "code"),
    [
        ("rich", "import rich.pretty, rich.traceback; rich.pretty.pprint(['shown'])"),
        ("structlog", "import structlog; structlog.get_logger().info('shown')"),
    ],
)
def test_an_older_release_gets_one_warning_and_works(project, use_releases, host, code):
    use_releases("unsupported")
    result = project.reprlint("run", "--", sys.executable, "-Werror::UserWarning", "-c", code)

    assert "shown" in result.stdout
    assert len([warning for warning in warnings(result) if host in warning]) == 1
