"""The wheels that scripts/test-platforms has given these tests."""

import os
import zipfile
from pathlib import Path

COMMON_NOTICES = {
    "cli11",
    "fmt",
    "icu",
    "nlohmann-json",
    "re2",
    "tomlplusplus",
    "tree-sitter",
    "tree-sitter-python",
}


def find_wheels(pattern):
    wheels = sorted(Path(os.environ["WHEELS"]).glob(pattern))
    assert wheels, f"there is no wheel like {pattern}"
    return wheels


class Unpacked:
    def __init__(self, wheel, folder):
        with zipfile.ZipFile(wheel) as archive:
            for entry in archive.infolist():
                os.chmod(archive.extract(entry, folder), entry.external_attr >> 16)
        self.folder = folder
        (self.executable,) = folder.glob("*.data/scripts/reprlint")
        (self.extension,) = folder.glob("reprlint/_native.*.so")
        notices = folder.glob("*.dist-info/licenses/third-party/*")
        self.notices = {path.stem for path in notices if path.read_text().strip()}
