"""Write the catalog's tables as C++, so that the extension carries no TOML parser.

Usage: generate.py CATALOG_FOLDER OUTPUT
"""

import json
import re
import sys
import tomllib
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

Entry = dict[str, Any]


def expanded(names: Iterable[str]) -> Iterator[str]:
    """The names, with each `a.{b c}` written out as `a.b` and `a.c`. `a.{ b.}c` has `a.c` too."""
    for name in names:
        if found := re.search(r"\{(.*?)\}", name, re.DOTALL):
            start, end = name[: found.start()], name[found.end() :]
            yield from expanded(start + choice + end for choice in re.split(r"\s+", found[1]))
        else:
            yield name


def constant(words: str) -> str:
    return "k" + words.title().replace("-", "")


def words(names: Iterable[str]) -> str:
    return row(json.dumps(" ".join(expanded(names))))


def row(*cells: str) -> str:
    return "{" + ", ".join(cells) + "}"


def array(kind: str, name: str, rows: Iterable[str]) -> str:
    return f"inline constexpr {kind} {constant(name)}[] = {{\n  " + ",\n  ".join(rows) + "};\n"


def places(given: list[int | str]) -> str:
    positions = sum(1 << each for each in given if isinstance(each, int))
    return row(str(positions), words(each for each in given if isinstance(each, str)))


def native_row(entry: Entry) -> str:
    return row(
        words(entry["functions"]),
        "Use::" + constant(entry.get("use", "reads")),
        "As::" + constant(entry.get("as", "itself")),
        *(places(entry.get(key, [])) for key in ("changes", "calls")),
        *(json.dumps(entry.get(key, "")) for key in ("changes-from", "unless", "stand-in", "does")),
    )


def barrier_rows(entries: list[Entry]) -> Iterator[str]:
    for entry in entries:
        for name in expanded(entry["functions"]):
            yield row(json.dumps(name), json.dumps(entry["does"]))


def summary_rows(entries: list[Entry]) -> Iterator[str]:
    for entry in entries:
        names = (entry.get(key, "") for key in ("size", "at-hand", "numbers"))
        rest = (" ".join(entry["facts"]), *names, entry.get("stored", False))
        for name in expanded(entry["types"]):
            yield row(*map(json.dumps, (name, *rest)))


def trusted_row(entry: Entry) -> str:
    keys = "types", "packages", "through", "outputs"
    return row(*(words(entry.get(key, [])) for key in keys))


def tables(catalog: dict[str, list[Any]]) -> Iterator[str]:
    natives = catalog["native"] + [entry | {"use": "refused"} for entry in catalog["refused"]]
    counts = Counter(name for entry in natives for name in expanded(entry["functions"]))
    if repeated := [name for name, count in counts.items() if count > 1]:
        sys.exit(f"these natives have more than one entry: {', '.join(repeated)}")
    yield array("Native", "natives", map(native_row, natives))
    yield array("Barrier", "barriers", barrier_rows(catalog["barrier"] + catalog["python"]))
    yield array("Summary", "summaries", summary_rows(catalog["summary"]))
    yield array("Trusted", "trusted", map(trusted_row, catalog["trusted"]))
    for key, values in catalog.items():
        if isinstance(values[0], str):
            yield array("std::string_view", key, map(json.dumps, expanded(values)))


def main(folder: str, output: str) -> None:
    catalog: dict[str, list[Any]] = {}
    for path in [Path(folder, "barriers.toml"), *sorted(Path(folder, "runtime").rglob("*.toml"))]:
        for key, values in tomllib.loads(path.read_text(encoding="utf-8")).items():
            catalog.setdefault(key, []).extend(values)
    text, target = "".join(tables(catalog)), Path(output)
    if not target.exists() or target.read_text(encoding="utf-8") != text:  # else all is rebuilt
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
