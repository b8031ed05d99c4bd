"""Runs first in a probe's worker, so that it imports edited source which is not yet written."""

import os
from importlib.machinery import SourceFileLoader
from types import CodeType


def _identity(path: str) -> str:
    return os.path.normcase(os.path.realpath(path))


def lay_over(files: dict[str, str]) -> None:
    """Take each file's path and its new bytes, both in hexadecimal."""
    sources = {
        _identity(os.fsdecode(bytes.fromhex(path))): bytes.fromhex(source)
        for path, source in files.items()
    }
    read_code = SourceFileLoader.get_code

    # This step also reads and writes cached bytecode, which an edited file must do neither of.
    def get_code(self: SourceFileLoader, fullname: str) -> CodeType | None:
        source = sources.get(_identity(self.path))
        if source is None:
            return read_code(self, fullname)
        return compile(source, self.path, "exec", dont_inherit=True)

    SourceFileLoader.get_code = get_code  # type: ignore[method-assign, assignment]
