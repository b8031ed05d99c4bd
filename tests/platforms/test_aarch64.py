"""The wheel for Linux on aarch64, under QEMU, with the oldest glibc that its tag allows."""

import json
import os
import sys
import sysconfig
from pathlib import Path

import pytest

from harness import CASES, REPRLINT, ROOT, run
from wheels import COMMON_NOTICES, Unpacked, find_wheels

PYTHON = Path(os.environ["AARCH64_PYTHON"])
STANDARD_LIBRARY = Path(sysconfig.get_path("stdlib"))
SLOW = 900  # seconds; only ends a hang

# libgcc_s is part of every system, and here it comes with the Python.
QEMU = ("qemu-aarch64", "-E", f"LD_LIBRARY_PATH={PYTHON.parent.parent}/lib")


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    abi = PYTHON.name.replace("python3.", "cp3")
    (path,) = find_wheels(f"*-{abi}-manylinux_*_aarch64.whl")
    return Unpacked(path, tmp_path_factory.mktemp("wheel"))


@pytest.mark.parametrize(
    "paths",
    [
        [CASES, ROOT / "tests/analysis/examples"],
        [STANDARD_LIBRARY / name for name in ("collections", "logging", "xml")],
    ],
    ids=["cases", "standard-library"],
)
def test_a_scan_finds_what_it_does_on_this_machine(tmp_path, wheel, paths):
    def scan(*command):
        options = ("--format", "json", "--exit-zero", "--python", sys.executable, "-o", "list")
        report = json.loads(run(*command, *paths, *options, cwd=tmp_path, timeout=SLOW).stdout)
        entries = (tmp_path / "list").read_text()
        (tmp_path / "list").unlink()
        return report["findings"], entries

    findings, entries = scan(REPRLINT)
    assert findings
    assert scan(*QEMU, wheel.executable) == (findings, entries)


def test_the_runtime_lists_cuts_and_stops(wheel):
    """QEMU cannot start a second aarch64 program, and is too slow for what depends on time."""
    packages = os.pathsep.join((str(wheel.folder), sysconfig.get_path("purelib")))
    variables = {"PYTHONPATH": packages, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    files = [f"tests/runtime/test_{name}.py" for name in ("guard", "listed_types")]
    chosen = "(listed_types and not a_scripts_classes) or cut or barrier"
    command = (*QEMU, PYTHON, "-m", "pytest", "-q", "-p", "no:cacheprovider", "-k", chosen)
    assert " passed" in run(*command, *files, cwd=ROOT, env=variables, timeout=SLOW).stdout


def test_the_wheel_links_re2_and_holds_its_notices(wheel):
    assert b"re2/re2.cc" in wheel.executable.read_bytes()  # as its complaints name themselves
    assert wheel.notices == COMMON_NOTICES | {"libstdc++"}


def test_no_binary_looks_for_libraries_where_it_was_built(wheel):
    for binary in (wheel.executable, wheel.extension):
        dynamic = run("llvm-readelf", "--dynamic", binary).stdout
        assert "libc.so.6" in dynamic
        assert "PATH)" not in dynamic
