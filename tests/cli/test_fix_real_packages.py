"""Other people's tests end the same after `reprlint fix` has edited their package."""

import os
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import pytest

from harness import installed

pytestmark = pytest.mark.heavy

# What to give pytest in each package's sources. Tests that start a server are left out.
PACKAGES = {
    "click": [],
    "jinja2": [],
    "werkzeug": ["-ppytest_timeout", "--ignore=tests/test_serving.py", "-mnot dev_server"],
}


def outcomes(project, package, folder):
    """For each test, the ways in which it did not pass."""
    variables = {
        "PYTHONPATH": f"{folder / 'src'}{os.pathsep}{installed('suites')}",
        "PYTHONHASHSEED": 0,
        "PYTEST_DISABLE_PLUGIN_AUTOLOAD": 1,
    }
    where = project.python("-c", f"import {package}; print({package}.__file__)", env=variables)
    assert where.stdout.startswith(str(folder))
    options = (
        "-q",
        "--assert=plain",
        "--tb=no",
        "--junitxml=results.xml",
        f"--basetemp={folder}.tmp",
    )
    command = sys.executable, "-m", "pytest", "tests", *options, *PACKAGES[package]
    project.run(*command, cwd=folder, env=variables, status=None, timeout=600)
    return {
        (test.get("classname"), test.get("name").replace(str(folder), "")): [
            part.tag for part in test
        ]
        for test in ElementTree.parse(folder / "results.xml").iter("testcase")
    }


@pytest.mark.parametrize("package", PACKAGES)
def test_a_packages_suite_ends_the_same(project, package):
    [sources] = [path for path in installed("sources").glob(f"{package}-*") if path.is_dir()]
    folders = [shutil.copytree(sources, project.path / name) for name in ("before", "after")]
    assert ": fixed RL101" in project.reprlint("fix", "src", cwd=folders[1]).stdout

    with ThreadPoolExecutor() as pool:
        before, after = pool.map(lambda folder: outcomes(project, package, folder), folders)
    assert list(before.values()).count([]) > 0.9 * len(before) > 500
    assert after == before
