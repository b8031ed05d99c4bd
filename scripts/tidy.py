"""Run clang-tidy on all cores, skipping each file whose inputs are as they were when it passed.

Usage, from the root of the checkout: tidy.py CLANG_TIDY BUILD_FOLDER FILE...

A file's inputs are the tool's version, .clang-tidy, its compile command and all that it includes.
"""

import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

ROOT = Path.cwd()
PASSED = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "reprlint" / "tidy"


@cache
def digest(path: str) -> str:
    return hashlib.sha256(Path(path).read_bytes()).hexdigest()


def without_precompiled_headers(entry: dict[str, str]) -> dict[str, str]:
    """Clang cannot read GCC's. Leaving them out also shows that a file includes what it uses."""
    command = re.sub(r" -include \S*cmake_pch\.hxx", "", entry["command"])
    return entry | {"command": command}


def fingerprint(entry: dict[str, str] | None, version: str) -> str | None:
    """A hash of the inputs of one compile command, or None if they cannot be listed."""
    if entry is None:
        return None
    command = [word for word in shlex.split(entry["command"]) if word != "-Werror"]
    output = command.index("-o")
    del command[output : output + 2]
    rule = subprocess.run(
        [*command, "-M"], cwd=entry["directory"], capture_output=True, text=True, check=False
    )
    if rule.returncode != 0:
        return None
    includes = shlex.split(rule.stdout.replace("\\\n", " "))[1:]
    files = [os.path.join(entry["directory"], name) for name in includes]
    inputs = [version, digest(".clang-tidy"), *command, *map(digest, files)]
    return hashlib.sha256("\n".join(inputs).replace(str(ROOT), "").encode()).hexdigest()


def main(tool: str, build: str, *files: str) -> int:
    version = subprocess.run([tool, "--version"], capture_output=True, text=True, check=True).stdout
    database = json.loads(Path(build, "compile_commands.json").read_text())
    entries = {entry["file"]: without_precompiled_headers(entry) for entry in database}
    folder = Path(build, "tidy")
    folder.mkdir(exist_ok=True)
    (folder / "compile_commands.json").write_text(json.dumps([*entries.values()]))
    PASSED.mkdir(parents=True, exist_ok=True)

    def check(file: str) -> str:
        key = fingerprint(entries.get(str(ROOT / file)), version)
        if key and (PASSED / key).exists():
            return "unchanged"
        command = [tool, "--quiet", "-p", str(folder), "--extra-arg=-w", file]
        result = subprocess.run(command, capture_output=True, text=True, check=False)
        if result.returncode != 0:
            print(result.stdout or result.stderr, flush=True)
            return "failed"
        if key:
            (PASSED / key).touch()
        return "clean"

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        outcomes = list(pool.map(check, files))
    counts = (f"{outcomes.count(name)} {name}" for name in ("clean", "unchanged", "failed"))
    print("clang-tidy:", ", ".join(counts))
    return int("failed" in outcomes)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
