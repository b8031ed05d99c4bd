"""What can be learnt of the wheels for macOS without a Mac."""

import os
import re
from pathlib import Path

import pytest

from harness import run
from wheels import COMMON_NOTICES, Unpacked, find_wheels

SYSTEM_LIBRARIES = {"/usr/lib/libSystem.B.dylib", "/usr/lib/libiconv.2.dylib"}


class MacWheel(Unpacked):
    def __init__(self, wheel, folder):
        super().__init__(wheel, folder)
        tags = re.search(r"-cp3(\d+)-macosx_(\d+)_(\d+)_(\w+)\.whl$", wheel.name)
        self.minor, self.system, self.processor = tags[1], f"{tags[2]}.{tags[3]}", tags[4]
        subdir = "osx-arm64" if self.processor == "arm64" else "osx-64"
        prefix = Path(os.environ["CROSS"], f"python-{subdir}-3.{self.minor}")
        self.python = prefix / "bin" / f"python3.{self.minor}"


@pytest.fixture(scope="module", params=find_wheels("*-macosx_*.whl"), ids=lambda path: path.stem)
def wheel(request, tmp_path_factory):
    return MacWheel(request.param, tmp_path_factory.mktemp("wheel"))


def dump(binary, option):
    return run("llvm-objdump", "--macho", option, binary).stdout


def exports(binary):
    return set(re.findall(r"^0x\w+ +(\S+)", dump(binary, "--exports-trie"), re.MULTILINE))


def unbound_imports(binary):
    """The names that no library was found for, which the loader seeks in the whole process."""
    bindings = dump(binary, "--bind") + dump(binary, "--lazy-bind")
    return set(re.findall(r" flat-namespace +(\S+)", bindings))


def test_each_binary_is_for_the_system_in_the_tag(wheel):
    assert os.access(wheel.executable, os.X_OK)
    assert wheel.extension.name == f"_native.cpython-3{wheel.minor}-darwin.so"
    for binary in (wheel.executable, wheel.extension):
        headers = dump(binary, "--private-headers")
        assert re.search(rf"MH_MAGIC_64 +{wheel.processor.upper()} ", headers)
        assert re.findall(r"minos (\S+)", headers) == [wheel.system]
        assert "LC_RPATH" not in headers
        assert "LC_CODE_SIGNATURE" in headers or wheel.processor != "arm64"


def test_each_binary_needs_only_the_systems_libraries(wheel):
    for binary in (wheel.executable, wheel.extension):
        needed = re.findall(r"LC_LOAD_DYLIB\n.*\n +name (\S+)", dump(binary, "--private-headers"))
        assert "/usr/lib/libSystem.B.dylib" in needed
        assert set(needed) <= SYSTEM_LIBRARIES


def test_python_defines_all_that_is_left_for_it(wheel):
    wanted = unbound_imports(wheel.extension)
    assert "_PyObject_Repr" in wanted
    assert wanted - exports(wheel.python) == set()
    assert unbound_imports(wheel.executable) == set()


def test_the_extension_exports_none_of_its_own_names_but_its_entry(wheel):
    """Zig cannot hide the weak `new` and `delete` of its C++ library."""
    linkers_own = {"___dso_handle", "__mh_dylib_header"}
    names = exports(wheel.extension) - linkers_own
    assert {name for name in names if not re.match("__Z(nw|na|dl|da)", name)} == {"_PyInit__native"}


def test_the_wheel_holds_its_notices(wheel):
    assert wheel.notices == COMMON_NOTICES | {"libc++", "libc++abi", "zig"}
