"""Lists a package's modules from its files, without importing them."""

from __future__ import annotations

import importlib.machinery
import importlib.util
import os
from collections.abc import Iterable, Iterator

from .channel import Message

# Programs rather than libraries: importing one runs it, or needs a test runner.
PROGRAMS = {"__main__", "benchmarks", "conftest", "examples", "setup", "tests"}


def is_within(name: str, package: str) -> bool:
    return name == package or name.startswith(package + ".")


def find_package(name: str) -> Message:
    """Its modules, parents first, and its files or folders. No modules if it is not installed."""
    try:
        spec = importlib.util.find_spec(name)
    except ModuleNotFoundError as error:
        if not is_within(name, error.name or ""):
            raise
        spec = None
    if spec is None:
        return {"modules": [], "sources": []}
    folders = list(spec.submodule_search_locations or ())
    file = [spec.origin] if spec.origin and spec.origin.endswith(".py") else []
    return {
        "modules": [name, *sorted(set(_submodules(name, folders, set())))],
        "sources": [path for path in folders or file if os.path.exists(path)],
    }


def _submodules(package: str, folders: Iterable[str], seen: set[str]) -> Iterator[str]:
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
                if os.path.exists(os.path.join(path, "__init__.py")):
                    yield f"{package}.{stem}"
                yield from _submodules(f"{package}.{stem}", [path], seen)
            elif stem not in ("", "__init__") and _is_module(stem, entry[len(stem) :]):
                yield f"{package}.{stem}"


def _is_module(stem: str, suffix: str) -> bool:
    is_plain_library = suffix == ".so" and stem.startswith("lib")
    return suffix in (".py", *importlib.machinery.EXTENSION_SUFFIXES) and not is_plain_library
