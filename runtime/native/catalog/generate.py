"""Write the catalog's tables as C++, so that the extension carries no TOML parser.

Usage: generate.py CATALOG_FOLDER OUTPUT posix|windows
"""

import json
import re
import sys
import tomllib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

MOST_PACKAGES = 62  # each is a bit, beside two that the guard keeps: see `Owner` in catalog.h


def expanded(names: Iterable[str]) -> Iterator[str]:
    """The names, with each `a.{b,c}` written out as `a.b` and `a.c`."""
    for name in names:
        if found := re.search(r"\{(.*?)\}", name):
            start, end = name[: found.start()], name[found.end() :]
            yield from expanded(start + choice + end for choice in found[1].split(","))
        else:
            yield name


def constant(words: str) -> str:
    return "k" + words.title().replace("-", "")


def array(kind: str, name: str, rows: Iterable[str]) -> str:
    return f"inline constexpr {kind} {constant(name)}[] = {{\n  " + ",\n  ".join(rows) + "};\n"


def barrier_rows(entries: list[dict[str, Any]], vouched: dict[str, int]) -> Iterator[str]:
    for entry in entries:
        does = json.dumps(entry.get("does", ""))
        only_if = json.dumps(entry.get("only-if", ""))
        when = constant(entry.get("when", "always"))
        for name in expanded(entry["functions"]):
            owners = vouched.get(name.partition(".")[0], 0)
            yield f"{{{json.dumps(name)}, {does}, When::{when}, {owners}U, {only_if}}}"


def summary_rows(entries: list[dict[str, Any]]) -> Iterator[str]:
    for entry in entries:
        rest = (" ".join(entry["facts"]), entry.get("size", ""), entry.get("stored", False))
        for name in expanded(entry["types"]):
            yield "{" + ", ".join(map(json.dumps, (name, *rest))) + "}"


def tables(catalog: dict[str, Any]) -> Iterator[str]:
    groups = {each["name"]: [each["name"], *each.get("also", [])] for each in catalog["library"]}
    packages = sorted({package for group in groups.values() for package in group})
    if len(packages) > MOST_PACKAGES:
        sys.exit(f"libraries.toml names more than {MOST_PACKAGES} packages")
    vouched = {
        name: sum(1 << packages.index(package) for package in set(group))
        for name, group in groups.items()
    }
    yield array("std::string_view", "packages", map(json.dumps, packages))
    yield array(
        "Barrier", "barriers", barrier_rows(catalog["barrier"] + catalog["python"], vouched)
    )
    yield array("Barrier", "natives", barrier_rows(catalog["native"], vouched))
    yield array("Summary", "summaries", summary_rows(catalog["summary"]))
    for key, values in catalog.items():
        if isinstance(values[0], str):
            yield array("std::string_view", key, map(json.dumps, expanded(values)))


def main(folder: str, output: str, system: str) -> None:
    catalog: dict[str, Any] = {}
    for path in [Path(folder, "barriers.toml"), *sorted(Path(folder, "runtime").glob("*.toml"))]:
        catalog |= tomllib.loads(path.read_text(encoding="utf-8"))
    catalog["native"] = [e for e in catalog["native"] if e.get("only-on", system) == system]
    text, target = "".join(tables(catalog)), Path(output)
    if not target.exists() or target.read_text(encoding="utf-8") != text:  # else all is rebuilt
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
