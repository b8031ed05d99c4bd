"""`reprlint run` before the real uv and poetry, which choose the environment themselves."""

import shutil
import zipfile
from pathlib import Path

import pytest

import reprlint
from harness import bare_environment, python_in, site_packages_in

STREAM = """\
class Stream:
    def __repr__(self):
        return f"Stream({self!r})"
"""

# Only a list gives the reason `listed`: the guard alone would say `recursion`.
MAIN = """
    import importlib, sys, reprlint

    for module in sys.argv[1:]:
        print(reprlint.safe_repr(importlib.import_module(module).Stream()))
"""

PYPROJECT = """
    [project]
    name = "shop"
    version = "1"
    requires-python = ">=3.11"
    dependencies = []

    [tool.poetry]
    package-mode = false
"""


def install_into(environment):
    """Gives the environment the runtime, and a package with a hazard."""
    site = site_packages_in(environment)
    shutil.copytree(Path(reprlint.__file__).parent, site / "reprlint")
    (site / "library.py").write_text(STREAM)


@pytest.fixture
def shop(project):
    """Runs a command in a project, with every cache and setting of its own."""
    project.write("shop/pyproject.toml", PYPROJECT)
    project.write("shop/main.py", MAIN)
    project.write("shop/own.py", STREAM)
    env = {f"XDG_{kind}_HOME": project.path / kind.lower() for kind in ("CACHE", "CONFIG", "DATA")}
    env |= {"UV_OFFLINE": 1, "POETRY_VIRTUALENVS_PATH": project.path / "envs"}
    return lambda *command: project.run(*command, cwd=project.path / "shop", env=env)


def listed_types(result):
    return [line.split()[0][1:] for line in result.stdout.splitlines() if "(listed" in line]


def test_uv_run(project, shop):
    bare_environment(project.path / "shop/.venv")
    install_into(project.path / "shop/.venv")
    command = ("reprlint", "run", "--", "uv", "run", "main.py", "library", "own")

    first = shop(*command)
    assert listed_types(first) == ["library.Stream", "own.Stream"]
    assert "scanning the installed packages in .venv (" in first.stderr
    assert first.stderr.count("scanning the installed") == 1

    again = shop(*command)
    assert listed_types(again) == ["library.Stream", "own.Stream"]
    assert "scanning" not in again.stderr
    assert "Hides its repr" in shop("reprlint", "explain", "library.Stream").stdout


def test_uv_run_with_another_package(project, shop):
    bare_environment(project.path / "shop/.venv")
    install_into(project.path / "shop/.venv")
    wheel = project.path / "extra-1-py3-none-any.whl"
    with zipfile.ZipFile(wheel, "w") as archive:
        archive.writestr("extra.py", STREAM)
        archive.writestr(
            "extra-1.dist-info/METADATA", "Metadata-Version: 2.1\nName: extra\nVersion: 1\n"
        )
        archive.writestr("extra-1.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n")
        archive.writestr("extra-1.dist-info/RECORD", "")
    command = ("reprlint", "run", "--", "uv", "run", "--with", wheel, "main.py", "library", "extra")

    assert listed_types(shop(*command)) == ["library.Stream", "extra.Stream"]
    again = shop(*command)
    assert listed_types(again) == ["library.Stream", "extra.Stream"]
    assert "scanning" not in again.stderr


def test_poetry_run(project, shop):
    code = "import sys; print(sys.prefix)"
    environment = Path(shop("poetry", "run", "python", "-c", code).stdout.strip())
    assert environment.parent == project.path / "envs"
    install_into(environment)

    result = shop("reprlint", "run", "--", "poetry", "run", "python", "main.py", "library", "own")
    assert listed_types(result) == ["library.Stream", "own.Stream"]
    assert f"scanning the installed packages in {environment.as_posix()} (" in result.stderr
    assert result.stderr.count("scanning the installed") == 1
    assert "warning" not in result.stderr


def test_a_child_in_another_environment(project, shop):
    for name in "first", "second":
        bare_environment(project.path / name)
        install_into(project.path / name)
    (site_packages_in(project.path / "first") / "library.py").unlink()
    first, second = (python_in(project.path / name) for name in ("first", "second"))
    code = f"import subprocess; subprocess.run([{str(second)!r}, 'main.py', 'library'])"
    result = shop("reprlint", "run", "--quiet", "--", first, "-c", code)
    assert (listed_types(result), result.stderr) == (["library.Stream"], "")
