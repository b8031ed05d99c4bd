"""Lists a package's modules from its files, without importing them."""

from __future__ import annotations

import importlib.machinery
import importlib.util
import os
from collections.abc import Iterable, Iterator

# Programs rather than libraries: importing one runs it, or needs a test runner.
PROGRAMS = {"__main__", "benchmarks", "conftest", "examples", "setup", "tests"}


def is_within(name: str, package: str) -> bool:
    return name == package or name.startswith(package + ".")


def find_package(name: str) -> tuple[dict[str, str], list[str]]:
    """The file of each of its modules, and its own folders or file; empty if not installed."""
    try:
        spec = importlib.util.find_spec(name)
    except ModuleNotFoundError as error:
        if not is_within(name, error.name or ""):
            raise
        spec = None
    if spec is None:
        return {}, []
    origin = spec.origin or ""
    folders = list(spec.submodule_search_locations or ())
    files = {name: origin, **dict(_submodules(name, folders, set()))}
    sources = folders or ([origin] if origin.endswith(".py") else [])
    return files, [path for path in sources if os.path.exists(path)]


def _submodules(package: str, folders: Iterable[str], seen: set[str]) -> Iterator[tuple[str, str]]:
    for folder in folders:
        if not os.path.isdir(folder) or os.path.realpath(folder) in seen:
            continue
        seen.add(os.path.realpath(folder))
        for entry in sorted(os.listdir(folder)):
            stem = entry.partition(".")[0]
            if stem in PROGRAMS or stem.startswith("test_") or not f"_{stem}".isidentifier():
                continue
            path = os.path.join(folder, entry)
            if entry == stem:
                if os.path.exists(init := os.path.join(path, "__init__.py")):
                    yield f"{package}.{stem}", init
                yield from _submodules(f"{package}.{stem}", [path], seen)
            elif stem not in ("", "__init__") and _is_module(stem, entry[len(stem) :]):
                yield f"{package}.{stem}", path


def _is_module(stem: str, suffix: str) -> bool:
    is_plain_library = suffix == ".so" and stem.startswith("lib")
    return suffix in (".py", *importlib.machinery.EXTENSION_SUFFIXES) and not is_plain_library
