"""Time the scan beside ruff, ast-grep and ripgrep, on two cores with a warm page cache.

Usage: python benchmarks/scan.py ENVIRONMENT WORK_FOLDER

scripts/bench installs the programs and runs this. Commands take turns, after one run that is not
counted, and each figure is the median of the rest.
"""

import os
import platform
import re
import shutil
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

import corpus

Command = list[str | Path]

FIRST = "first"
ROUNDS = 5
SMALL_PACKAGE = 20  # files
AST_GREP_RULE = """
id: getattr
language: python
rule: {kind: function_definition, has: {field: name, regex: ^__getattr__$}}
"""


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def run(command: Command) -> Cost:
    """A command that starts with FIRST finds the cache empty."""
    if command[0] == FIRST:
        shutil.rmtree(os.environ["REPRLINT_CACHE_DIR"], ignore_errors=True)
        command = command[1:]
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
    # Each of these programs exits with 1 to say what it found.
    if process.returncode not in (0, 1):
        sys.exit(f"{' '.join(map(str, command))} exited with {process.returncode}")
    return Cost(seconds, usage.ru_maxrss * 1024 / 1e6)


def side_by_side(*commands: Command, rounds: int = ROUNDS) -> list[Cost]:
    counted = [[run(command) for command in commands] for _ in range(rounds + 1)][1:]
    return [
        Cost(*map(statistics.median, zip(*costs, strict=True)))
        for costs in zip(*counted, strict=True)
    ]


def row(work: str, measured: str, figure: str) -> None:
    print(f"| {work} | {measured} | {figure} |", flush=True)


def pair(ours: Cost, theirs: Cost) -> str:
    return f"{ours.seconds:.2f} s, {theirs.seconds:.2f} s"


def speed_row(work: str, ours: Cost, theirs: Cost) -> None:
    row(work, pair(ours, theirs), f"{theirs.seconds / ours.seconds:.1f} times as fast")


def scan(path: Path, *flags: str | Path) -> Command:
    """With every rule, the opt-in one included."""
    return ["reprlint", path, "--extend-select", "RL501", *flags]


def first_scan(path: Path, *flags: str | Path) -> Command:
    return [FIRST, *scan(path, *flags)]


def ripgrep(packages: Path) -> Command:
    return ["rg", "--no-ignore", "--type", "py", "--count", "def __repr__", packages]


def time_row(work: str, ours: Cost, theirs: Cost) -> None:
    row(work, pair(ours, theirs), f"{ours.seconds / theirs.seconds:.1f} times the time")


def compare_peers(packages: Path) -> None:
    ruff: Command = ["ruff", "check", "--isolated", "--no-cache", "--select", "B019", packages]
    # By default ruff skips a site-packages, and all three skip what git ignores.
    ruff += ["--no-respect-gitignore", "--config", "exclude = []"]
    ast_grep: Command = ["ast-grep", "scan", "--inline-rules", AST_GREP_RULE, packages]
    ast_grep += ["--no-ignore", "vcs", "--no-ignore", "parent"]

    one_thread, ours, second, by_ruff, by_ripgrep = side_by_side(
        first_scan(packages, "--threads", "1"),
        first_scan(packages),
        scan(packages),
        ruff,
        ripgrep(packages),
    )
    speed_row("First scan, beside ruff with one rule", ours, by_ruff)
    ours_again, by_ast_grep = side_by_side(first_scan(packages), ast_grep, rounds=1)
    speed_row("First scan, beside ast-grep with one rule", ours_again, by_ast_grep)
    time_row("First scan, beside ripgrep", ours, by_ripgrep)
    row("First scan, peak memory", "", f"{ours.megabytes:.0f} MB")
    speed_row("Two threads, beside one", ours, one_thread)
    time_row("Second scan, beside ripgrep", second, by_ripgrep)


def time_upgrades(packages: Path, environment: Path, work: Path) -> None:
    """Writes each small package of a copy anew, in turn, and scans the whole copy after each."""
    copy = corpus.multiplied(packages, 1, work)
    command = scan(copy, "--python", environment)
    run(command)
    costs: list[tuple[Cost, str]] = []
    floors: list[Cost] = []
    for package in sorted(copy.iterdir()):
        files = [package] if package.suffix == ".py" else [*package.rglob("*.py")]
        if 0 < len(files) <= SMALL_PACKAGE:
            for file in files:
                file.write_bytes(file.read_bytes())
            costs.append((run(command), package.name))
            floors.append(run(ripgrep(copy)))
    costs.sort()
    floor = statistics.median_low(floors)
    name = "After one small package is upgraded, beside ripgrep"
    time_row(f"{name}: the median of {len(costs)}", costs[len(costs) // 2][0], floor)
    time_row(f"{name}: the worst, `{costs[-1][1]}`", costs[-1][0], floor)


def compare_sizes(packages: Path, environment: Path, work: Path) -> None:
    trees = (corpus.multiplied(packages, times, work) for times in (10, 1))
    ten, one = side_by_side(
        *(first_scan(tree, "--python", environment) for tree in trees), rounds=3
    )
    name = "Ten times the corpus, beside one"
    time_row(name, ten, one)
    ratio = ten.megabytes / one.megabytes
    measured = f"{ten.megabytes:.0f} MB, {one.megabytes:.0f} MB"
    row(name, measured, f"{ratio:.1f} times the memory")


def time_one_file(environment: Path, work: Path) -> None:
    for name, workload in ("Django", "django_request"), ("torch", "torch_train"):
        [cost] = side_by_side(scan(corpus.project_file(workload, environment, work)), rounds=21)
        figure = f"{cost.seconds * 1e3:.0f} ms"
        row(f"One file in a {name} project", "", figure)


def describe(packages: Path) -> None:
    sizes = [path.stat().st_size for path in packages.rglob("*.py")]
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    versions = [
        subprocess.check_output([program, "--version"], text=True).splitlines()[0]
        for program in ("reprlint", "ruff", "ast-grep", "rg")
    ]
    print(
        f"{len(sizes):,} files, {sum(sizes) / 1e6:.0f} MB; {len(os.sched_getaffinity(0))} cores of"
        f" {model[1] if model else platform.machine()}; {', '.join(versions)}.\n"
    )


def main(environment: Path, work: Path) -> None:
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])
    os.environ["REPRLINT_CACHE_DIR"] = str(work / "cache")
    [packages] = environment.glob("lib/python*/site-packages")
    describe(packages)
    print("| Work | Measured | Figure |\n|---|---|---|")
    compare_peers(packages)
    time_upgrades(packages, environment, work)
    compare_sizes(packages, environment, work)
    time_one_file(environment, work)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
