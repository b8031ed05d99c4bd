"""Run clang-tidy on all cores, skipping each file whose inputs are as they were when it passed.

Usage, from the root of the checkout: tidy.py CLANG_TIDY CXX_HEADERS BUILD_FOLDER FILE...

A file's inputs are the tool's version, .clang-tidy, its compile command and all that it includes.

Nearly all the time goes to headers, so the files of one target are first read as one. If that
finds anything, each is read alone, and that is the verdict.
"""

import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

ROOT = Path.cwd()
PASSED = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "reprlint" / "tidy"

Entry = dict[str, str]


@cache
def digest(path: str) -> str:
    return hashlib.sha256(Path(path).read_bytes()).hexdigest()


def without_precompiled_headers(entry: Entry) -> Entry:
    """Clang cannot read GCC's."""
    command = re.sub(r" -include \S*cmake_pch\.hxx", "", entry["command"])
    return entry | {"command": command}


def fingerprint(entry: Entry | None, version: str) -> str | None:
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


def target_of(entry: Entry) -> str:
    """What its command has in common with those of the target's other files."""
    return re.sub(r"\.dir/.*", "", entry["command"])


def joined(entries: list[Entry], path: Path) -> Entry:
    """Write the files as one. Some checks look only at the main file, so they are copied into it.

    They go in reverse of the unity build's order, so none can use another's private names unseen.
    """
    lines: list[str] = []
    for entry in reversed(entries):
        earlier = {line for line in lines if line.startswith("#include")}
        for line in Path(entry["file"]).read_text().splitlines():
            lines += ["// NOLINTNEXTLINE(readability-duplicate-include)"] * (line in earlier)
            lines.append(line)
    path.write_text("\n".join(lines) + "\n")
    command = entries[0]["command"].replace(entries[0]["file"], str(path))
    return {"directory": entries[0]["directory"], "file": str(path), "command": command}


def main(tool: str, headers: str, build: str, *names: str) -> int:
    version = subprocess.run([tool, "--version"], capture_output=True, text=True, check=True).stdout
    database = json.loads(Path(build, "compile_commands.json").read_text())
    entries = {entry["file"]: without_precompiled_headers(entry) for entry in database}
    folder = ROOT / build / "tidy"
    folder.mkdir(exist_ok=True)
    PASSED.mkdir(parents=True, exist_ok=True)

    def complaints_about(file: str) -> str:
        extra = [f"--extra-arg={flag}" for flag in ("-w", "-nostdinc++", f"-isystem{headers}")]
        command = [tool, "--quiet", "-p", str(folder), *extra, file]
        result = subprocess.run(command, capture_output=True, text=True, check=False)
        return (result.stdout or result.stderr or f"{file}: failed") if result.returncode else ""

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        files = [str(ROOT / name) for name in names]
        hashes = pool.map(lambda file: fingerprint(entries.get(file), version + headers), files)
        stamps = {file: PASSED / key for file, key in zip(files, hashes, strict=True) if key}
        changed = {file for file in files if file not in stamps or not stamps[file].exists()}

        targets = defaultdict(list)
        for entry in entries.values():
            if entry["file"] in changed:
                targets[target_of(entry)].append(entry)
        groups = [group for group in targets.values() if len(group) > 1]
        wholes = [joined(group, folder / f"{number}.cc") for number, group in enumerate(groups)]
        (folder / "compile_commands.json").write_text(json.dumps([*entries.values(), *wholes]))

        found = pool.map(complaints_about, [whole["file"] for whole in wholes])
        clean = [group for group, text in zip(groups, found, strict=True) if not text]
        alone = sorted(changed - {entry["file"] for group in clean for entry in group})
        outputs = zip(alone, pool.map(complaints_about, alone), strict=True)
        failed = {file: text for file, text in outputs if text}

    for file in (changed & stamps.keys()) - failed.keys():
        stamps[file].touch()
    print(*failed.values(), sep="", end="")
    print(
        f"clang-tidy: {len(changed) - len(failed)} clean, {len(files) - len(changed)} unchanged,"
        f" {len(failed)} failed; {len(alone)} read alone"
    )
    return int(bool(failed))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
