"""Other people's tests end the same under `safe_repr` as under a callback that does nothing."""

import importlib.util
import json
import os
import sys
import sysconfig
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from harness import installed
from isolation import needs_guard

pytestmark = [pytest.mark.heavy, needs_guard]

# What to give pytest in each package's sources. Tests that start a server are left out.
PACKAGES = {
    "jinja2": ["tests"],
    "werkzeug": ["tests", "-ppytest_timeout", "--ignore=tests/test_serving.py", "-mnot dev_server"],
    "wrapt": ["tests/core"],
}
CPYTHON_MODULES = [
    "test_contextlib",
    "test_dataclasses",
    "test_descr",
    "test_enum",
    "test_exceptions",
    "test_functools",
    "test_generators",
    "test_tempfile",
    "test_warnings",
]

# Tests that count what any repr or tracer changes, and what each counts.
MAY_DIFFER = {
    "test_dataclasses": {
        "TestDescriptors::test_getting_field_calls_get": "counts reads of a field that is shown",
    },
    "test_descr": {
        "ClassPropertiesAndMethods::test_module_subclasses": "logs what a module's repr looks up",
        "ClassPropertiesAndMethods::test_slots": "counts objects, which the tracer's buffer frees",
    },
}


def run_suite(project, callback, arguments, sources):
    # The two runs are side by side, and CPython's tests write where they stand. A package's tests
    # write elsewhere, and are named by their paths.
    cwd = sources or tempfile.mkdtemp(dir=project.path)
    path = project.path / f"{callback}.json"
    variables = {
        "PYTHONPATH": f"{project.path}/site-packages{os.pathsep}{Path(__file__).parent}",
        "PYTHONHASHSEED": 0,
        "PYTEST_DISABLE_PLUGIN_AUTOLOAD": 1,
        "REPRLINT_EXCLUDE": os.devnull,
    }
    options = "-q", "--assert=plain", "--tb=short", "-pno:cacheprovider", "-ptraced_suite"
    options += f"--callback={callback}", f"--outcomes={path}", f"--basetemp={path}.tmp"
    command = sys.executable, "-m", "pytest", *options, *arguments
    process = project.run(*command, cwd=cwd, env=variables, status=None, timeout=600)
    assert process.returncode in (0, 1), process.stdout[-2000:] + process.stderr[-2000:]
    return json.loads(path.read_text())


def compare(project, suite, arguments, sources=None):
    # By that name the runtime tells a library from the user's own code.
    (project.path / "site-packages").symlink_to(installed("suites"))
    with ThreadPoolExecutor() as pool:
        callbacks = "nothing", "safe_repr"
        baseline, traced = pool.map(
            lambda each: run_suite(project, each, arguments, sources), callbacks
        )
    expected = baseline["tests"]
    assert [outcome for outcome, _ in expected.values()].count("passed") > 0.8 * len(expected)
    assert traced["calls"] > 10 * len(expected)
    assert traced["tests"].keys() == expected.keys()
    differences = {
        name.rpartition(".py::")[2]: f"{name}: {expected[name][0]}, but {outcome}\n{detail}"
        for name, (outcome, detail) in traced["tests"].items()
        if outcome != expected[name][0]
    }
    assert differences.keys() <= MAY_DIFFER.get(suite, {}).keys(), "\n".join(differences.values())


@pytest.mark.parametrize("package", PACKAGES)
def test_a_packages_suite(project, package):
    [sources] = [path for path in installed("sources").glob(f"{package}-*") if path.is_dir()]
    compare(project, package, PACKAGES[package], sources)


@pytest.mark.parametrize("module", CPYTHON_MODULES)
def test_one_of_cpythons_modules(project, module):
    only_unittest = "-opython_classes=", "-opython_functions=", "-pno:warnings"
    root = f"--rootdir={sysconfig.get_path('stdlib')}"
    path = importlib.util.find_spec(f"test.{module}").origin
    compare(project, module, [*only_unittest, root, path])
