"""Score `reprlint fix` by the labels that oracle.py gives before and after it.

Usage: python mend.py copy SITE_PACKAGES COPY
       python mend.py score SITE_PACKAGES COPY LABELS_FOLDER LABELS_OF_THE_COPY

Run it with the environment's own interpreter. It fails unless nine in ten of the scored lookups
that recursed no longer do, no class newly recurses, and all that imported still does.
"""

import ast
import contextlib
import filecmp
import importlib
import itertools
import json
import os
import re
import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path

import oracle
from score import BAD, Record, read_labels

LEAST_SHARE = 0.9


def copy(packages: Path, target: Path) -> None:
    """Only source can be edited, so the rest is linked to."""

    def copy_file(source: str, destination: str) -> None:
        (shutil.copy2 if source.endswith(".py") else os.symlink)(source, destination)

    shutil.copytree(packages.resolve(), target, copy_function=copy_file)


def module_of(file: Path) -> str:
    return ".".join(file.with_suffix("").parts).removesuffix(".__init__")


def edited_modules(packages: Path, edited: Path) -> list[str]:
    files = (path.relative_to(edited) for path in edited.rglob("*.py"))
    changed = (file for file in files if not filecmp.cmp(packages / file, edited / file))
    return sorted(map(module_of, changed))


def import_each(folder: Path, modules: Iterable[str], scratch: str) -> Iterator[Record]:
    sys.addaudithook(oracle.refuse)
    sys.path.insert(0, str(folder))
    os.chdir(scratch)
    os.environ.update(HOME=scratch, MPLBACKEND="agg")
    for module in modules:
        oracle.limit(oracle.IMPORT_SECONDS)
        with contextlib.suppress(BaseException):
            if Path(importlib.import_module(module).__file__ or "").is_relative_to(folder):
                yield {"imported": module}


def importable(folder: Path, modules: list[str]) -> set[str]:
    found = set()
    with tempfile.TemporaryDirectory() as scratch:
        for _, package in itertools.groupby(modules, lambda name: name.partition(".")[0]):
            records, _ = oracle.forked(import_each, folder.resolve(), list(package), scratch)
            found |= {record["imported"] for record in records}
    return found


def not_imported(labels: Path) -> set[str]:
    lists = re.findall(r"not imported: (\[.*\])", (labels / "oracle.log").read_text())
    return {module for each in lists for module in ast.literal_eval(each)}


def all_labels(folder: Path) -> dict[str, Record]:
    lines = (line for path in folder.glob("*.jsonl") for line in path.read_text().splitlines())
    return {label["type"]: label for label in map(json.loads, lines)}


def score(packages: Path, edited: Path, old: Path, new: Path) -> bool:
    before, after = all_labels(old), all_labels(new)

    def share_mended(title: str, labels: Iterable[Record]) -> float:
        names = [label["type"] for label in labels if label["getattr"] in BAD]
        mended = sum(after.get(name, {}).get("getattr") in ("ok", "raises") for name in names)
        print(f"{title}: {mended} of {len(names)} mended ({mended / len(names):.1%})")
        return mended / len(names)

    share = share_mended("scored lookups that recursed", read_labels(old.glob("*.jsonl")))
    share_mended("with abstract classes, and those made at run time", before.values())

    modules = edited_modules(packages, edited)
    imported = importable(packages, modules)
    print(f"{len(before):,} classes; {len(modules)} edited modules, {len(imported)} importable")

    def newly(outcomes: set[str]) -> set[str]:
        return {
            name
            for name, probe in itertools.product(before.keys() & after.keys(), oracle.PROBES)
            if after[name][probe] in outcomes and before[name][probe] in ("ok", "raises")
        }

    def has_edited_hook(name: str) -> bool:
        owners = (before[name][f"{hook.strip('_')}_owner"] for hook in oracle.HOOKS)
        files = (before.get(owner, {}).get("file") for owner in owners)
        return any(file and module_of(Path(file)) in modules for file in files)

    # A blank instance of a native class may read memory that was never set, and so crash by chance.
    by_chance = {name for name in newly({"crash"}) if not has_edited_hook(name)}
    print(f"new crashes with no hook in an edited file: {', '.join(sorted(by_chance)) or 'none'}")
    harms = {
        "classes that are gone": before.keys() - after.keys(),
        "classes that newly recurse, hang or crash": newly(BAD) | (newly({"crash"}) - by_chance),
        "modules that no longer import": (imported - importable(edited, modules))
        | (not_imported(new) - not_imported(old)),
    }
    for title, names in harms.items():
        print(f"{title}: {', '.join(sorted(names)) or 'none'}")
    return share >= LEAST_SHARE and not any(harms.values())


if __name__ == "__main__":
    sys.dont_write_bytecode = True
    match sys.argv[1:]:
        case ["copy", *paths]:
            copy(*map(Path, paths))
        case ["score", *paths]:
            sys.exit(not score(*map(Path, paths)))
        case _:
            sys.exit(__doc__)
