"""What the build does on a system without the header-only libraries. Nothing here is downloaded."""

import hashlib
import shutil
import sys
from pathlib import Path

import pytest

from harness import BUILD_TIMEOUT, ROOT, run

pytestmark = pytest.mark.heavy

HEADERS = {"cli11": "CLI", "fmt": "fmt", "nlohmann-json": "nlohmann", "tomlplusplus": "toml++"}


def configure(folder, *options, status):
    hidden = ("-DCMAKE_IGNORE_PATH=/usr/include", f"-DPython_EXECUTABLE={sys.executable}")
    command = ("cmake", "-S", ROOT, "-B", folder / "build", "-G", "Ninja", *hidden, *options)
    return run(*command, timeout=BUILD_TIMEOUT, status=status)


@pytest.fixture
def pins(tmp_path):
    """Names local archives, laid out as their makers' are, of the system's own headers."""
    lines = []
    for name, headers in HEADERS.items():
        top = tmp_path / f"{name}-1.0"
        shutil.copytree(Path("/usr/include", headers), top / "include" / headers)
        (top / "LICENSE").write_text(f"The licence of {name}")
        archive = Path(shutil.make_archive(tmp_path / name, "gztar", tmp_path, top.name))
        digest = hashlib.sha256(archive.read_bytes()).hexdigest()
        lines.append(f"set(PIN_{name} {archive.as_uri()} {digest})\n")
    (tmp_path / "pins.cmake").write_text("".join(lines))
    return f"-DREPRLINT_PINS={tmp_path}/pins.cmake"


def test_they_are_fetched_with_their_licences(tmp_path, pins):
    configure(tmp_path, pins, "-DSKBUILD=2", "-DSKBUILD_SCRIPTS_DIR=bin", status=0)

    commands = (tmp_path / "build/compile_commands.json").read_text()
    for name in HEADERS:
        assert f"fetched/{name}/{name}-1.0/include" in commands
        assert (tmp_path / f"build/notices/{name}.txt").read_text() == f"The licence of {name}"


def test_an_archive_that_is_altered_or_absent_stops_the_build_with_the_command(tmp_path, pins):
    shutil.copy(tmp_path / "cli11.tar.gz", tmp_path / "fmt.tar.gz")
    (tmp_path / "cli11.tar.gz").unlink()
    errors = configure(tmp_path, pins, status=1).stderr

    assert "sudo apt-get install libfmt-dev libcli11-dev\n" in errors
    assert "fmt.tar.gz: its SHA-256 is " in errors
    assert "cli11.tar.gz: " in errors
    assert not (tmp_path / "build/fetched/fmt").exists()


def test_fetching_can_be_forbidden(tmp_path, pins):
    errors = configure(tmp_path, pins, "-DREPRLINT_FETCH=OFF", status=1).stderr

    assert "brew install fmt cli11 nlohmann-json tomlplusplus\n" in errors
