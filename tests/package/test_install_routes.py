"""Each way of installing gives a product that works once its source has gone."""

import re
import shutil
import sys
import sysconfig
import zipfile
from pathlib import Path

import pytest

from harness import BUILD_TIMEOUT, Project, bare_environment, copy_of_checkout, run

pytestmark = pytest.mark.heavy

SYSTEM_LIBRARIES = re.compile(r"(libc|libm|libstdc\+\+|libgcc_s|ld-linux.*)\.so\.\d+")


def install(folder, requirement):
    run(sys.executable, "-m", "venv", folder)
    run(folder / "bin/pip", "install", "--no-cache-dir", requirement, timeout=BUILD_TIMEOUT)
    return folder


def check_product(environment, folder, *reprlint):
    project = Project(folder)
    reprlint = reprlint or [environment / "bin/reprlint"]
    project.write("app.py", "class Loop:\n    def __repr__(self):\n        return repr(self)\n")
    project.run(*reprlint, "app.py", "-o", ".reprlint-exclude")
    assert "\napp.Loop " in (folder / ".reprlint-exclude").read_text()

    code = (
        "import app, traceback; app.Loop.__repr__ = lambda self: 'not guarded';"
        "print(traceback.FrameSummary('', 1, '', locals={'x': app.Loop()}).locals['x'])"
    )
    command = (*reprlint, "run", "--", environment / "bin/python", "-c", code)
    assert project.run(*command).stdout.startswith("<app.Loop ")


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    """Built from the source archive, as `python -m build` does."""
    source = copy_of_checkout(tmp_path_factory.mktemp("source"))
    # As Wine's drive Z: does after scripts/test-windows. To follow it would take hours.
    (source / "build").mkdir()
    (source / "build/drive").symlink_to("/")
    dist = tmp_path_factory.mktemp("dist")
    run(sys.executable, "-m", "build", "--outdir", dist, source, timeout=BUILD_TIMEOUT)
    shutil.rmtree(source)
    (path,) = dist.glob("*.whl")
    return path


def test_a_wheel_built_from_the_source_archive(tmp_path, wheel):
    check_product(install(tmp_path / "env", wheel), tmp_path / "work")


def test_uvx_guards_a_python_that_lacks_the_runtime(tmp_path, wheel):
    bare_environment(tmp_path / "env")
    options = ("--offline", "--cache-dir", tmp_path / "cache", "--python", sys.executable)
    check_product(tmp_path / "env", tmp_path / "work", "uvx", *options, "--from", wheel, "reprlint")


def test_pip_install_from_git(tmp_path):
    source = copy_of_checkout(tmp_path / "source")
    environment = install(tmp_path / "env", f"git+{source.as_uri()}")
    shutil.rmtree(source)
    check_product(environment, tmp_path / "work")


def test_quickstart_and_its_pip_install_of_the_checkout(tmp_path):
    source = copy_of_checkout(tmp_path / "source")
    options = {"cwd": source, "env": {"PYTHON": sys.executable}, "timeout": BUILD_TIMEOUT}

    first = run("scripts/quickstart", **options)
    assert "\n6\n499999500000\n" in first.stdout
    assert re.search(r"Operator.__init__\n +self = <\w+\.Operator \(", first.stdout)
    assert re.search(r"samples = <\w+\.Samples \(", first.stdout)
    assert "operator = Operator('total')\n    samples = Samples(1 2 3)" in first.stdout

    second = run("scripts/quickstart", "examples", **options)
    assert "==>" in first.stderr
    assert "==>" not in second.stderr
    assert "pipeline.Operator" in second.stdout

    for entry in source.iterdir():
        if entry.is_dir() and entry.name != ".venv":
            shutil.rmtree(entry)
    check_product(source / ".venv", tmp_path / "work")


def test_the_wheel_is_typed_and_holds_its_notices(wheel):
    with zipfile.ZipFile(wheel) as archive:
        names = archive.namelist()
        notices = {Path(name).stem: archive.read(name) for name in names if "third-party/" in name}

    assert {"reprlint/py.typed", "reprlint/_native.pyi"} <= set(names)
    assert {name.partition("/")[0].partition("-")[0] for name in names} == {
        "reprlint",
        "reprlint.pth",
    }
    assert notices.keys() - {"abseil"} == {
        "cli11",
        "fmt",
        "icu",
        "nlohmann-json",
        "re2",
        "tomlplusplus",
        "tree-sitter",
        "tree-sitter-python",
    }
    assert all(b"copyright" in text.lower() for text in notices.values())


def test_the_wheel_needs_only_the_c_and_cxx_runtimes(tmp_path, wheel):
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path)
    (executable,) = tmp_path.glob("*.data/scripts/reprlint")
    extension = tmp_path / "reprlint" / f"_native{sysconfig.get_config_var('EXT_SUFFIX')}"

    for binary in (executable, extension):
        dynamic = run("readelf", "--dynamic", binary, env={"LC_ALL": "C"}).stdout
        needed = re.findall(r"\(NEEDED\).*\[(.*)\]", dynamic)
        assert "libc.so.6" in needed
        assert [name for name in needed if not SYSTEM_LIBRARIES.fullmatch(name)] == []
