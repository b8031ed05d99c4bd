"""Time `safe_repr` beside `repr` and its peers, and on huge values beside small ones.

Usage: python benchmarks/safe_repr.py
"""

import collections
import itertools
import reprlib
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from cheap_repr import cheap_repr

from reprlint import safe_repr

Formatter = Callable[[object], str]

ROUNDS = 40
ROUND_SECONDS = 0.004


class Point:
    def __init__(self, x: int, y: int) -> None:
        self.x = x
        self.y = y

    def __repr__(self) -> str:
        return f"Point({self.x!r}, {self.y!r})"


SMALL = {
    "None": None,
    "int": 12345,
    "float": 3.25,
    "str": "hello, world",
    "bytes": b"hello",
    "tuple": (1, "a", None),
    "list": [1, 2, 3, 4, 5],
    "dict": {"a": 1, "b": 2},
    "set": {1, 2, 3},
    "plain Python repr": Point(1, 2),
}

SIZED: dict[str, Callable[[int], object]] = {
    "list": lambda size: list(range(size)),
    "dict": lambda size: dict.fromkeys(range(size)),
    "str": lambda size: "x" * size,
    "bytes": lambda size: b"x" * size,
}


def seconds_per_call(formatter: Formatter, value: object, calls: int) -> float:
    """Call from C, as a tracer does, so that no Python loop dilutes the ratio."""
    results = map(formatter, itertools.repeat(value, calls))
    start = time.thread_time()
    collections.deque(results, maxlen=0)
    return (time.thread_time() - start) / calls


def side_by_side(*cases: tuple[Formatter, object]) -> list[float]:
    """Each case's best time, from short rounds that take turns."""
    calls = [int(ROUND_SECONDS / seconds_per_call(*case, 200)) + 1 for case in cases]
    rounds = [
        [seconds_per_call(*case, count) for case, count in zip(cases, calls, strict=True)]
        for _ in range(ROUNDS)
    ]
    return [min(times) for times in zip(*rounds, strict=True)]


def import_seconds(lines: int) -> float:
    code = "import time; t = time.perf_counter(); import reprlint; print(time.perf_counter() - t)"
    entry = "package.module{0}.Class{0}  unless-set=a,b  # [scan] RL102 {1}\n"
    with tempfile.TemporaryDirectory() as folder:
        text = "".join(entry.format(line, "x" * 80) for line in range(lines))
        Path(folder, ".reprlint-exclude").write_text(text)
        command = [sys.executable, "-c", code]
        return min(float(subprocess.check_output(command, cwd=folder)) for _ in range(20))


def main() -> None:
    print(f"{'value':18} {'repr':>8} {'reprlib':>8} {'cheap_repr':>10}  safe_repr / repr")
    for name, value in SMALL.items():
        formatters = (repr, reprlib.repr, cheap_repr, safe_repr)
        plain, standard, cheap, safe = side_by_side(*((each, value) for each in formatters))
        print(
            f"{name:18} {plain * 1e9:5.0f} ns {standard / plain:7.1f}x {cheap / plain:9.1f}x "
            f"{safe / plain:5.2f}"
        )
    print(f"\n{'safe_repr of':18} {'1,000':>8}  10,000,000 / 1,000")
    for name, make in SIZED.items():
        small, huge = side_by_side((safe_repr, make(1000)), (safe_repr, make(10_000_000)))
        print(f"{name:18} {small * 1e9:5.0f} ns {huge / small:5.2f}")
    print(f"\nimport with a 2,000-line list, ms: {import_seconds(2000) * 1e3:.1f}")


if __name__ == "__main__":
    main()
