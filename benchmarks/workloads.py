"""Time programs under VizTracer with `safe_repr` as its callback, beside one that does nothing.

Usage: python benchmarks/workloads.py [--rounds N] [NAME...]

Each run is a process of its own, and its time is the processor time from its start until tracing
stops. Saving the trace is left out. One more run keeps the whole trace, and its values are counted
and its size as JSON is measured.
REPRLINT_EXCLUDE names the list to use, if any.
"""

import argparse
import json
import runpy
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
WORKLOADS = {path.stem: path for path in sorted((ROOT / "tests" / "workloads").glob("*.py"))}
LOOPS = {path.stem: path for path in sorted((ROOT / "benchmarks" / "loops").glob("*.py"))}
WHOLE_TRACE = 6_000_000  # events


def values_in(events: list[dict[str, Any]]) -> Iterator[str]:
    for event in events:
        arguments = event.get("args", {})
        yield from arguments.get("func_args", {}).values()
        if "return_value" in arguments:
            yield arguments["return_value"]


def run(name: str) -> None:
    runpy.run_path(str((WORKLOADS | LOOPS)[name]), run_name="__main__")


def trace(name: str, purpose: str) -> None:
    from viztracer import VizTracer

    import reprlint

    tracer = VizTracer(
        log_func_args=True,
        log_func_retval=True,
        log_func_repr=id if purpose == "baseline" else reprlint.safe_repr,
        verbose=0,
        **({"tracer_entries": WHOLE_TRACE} if purpose == "count" else {}),
    )
    tracer.start()
    run(name)
    tracer.stop()
    if purpose != "count":
        print(time.process_time())
    elif tracer.parse() >= WHOLE_TRACE:
        sys.exit("the start of the trace was lost")
    else:
        shares = runpy.run_path(str(ROOT / "tests" / "runtime" / "census.py"))["shares"]
        events = tracer.data["traceEvents"]
        size = sum(len(json.dumps(event, separators=(",", ":"))) + 1 for event in events)
        print(json.dumps([*shares(values_in(events)), size]))


def measure(name: str, purpose: str) -> Any:
    command = [sys.executable, __file__, "--trace-for", purpose, name]
    process = subprocess.run(command, capture_output=True, text=True, check=False)
    if process.returncode != 0:
        sys.exit(f"{name} failed:\n{process.stderr}")
    return json.loads(process.stdout.splitlines()[-1])


def compare(names: list[str], rounds: int) -> None:
    ratios = {}
    print("| Program | Untraced | With `id` | With `safe_repr` | Ratio | Whole | Bare | Trace |")
    print("|---" * 8 + "|")
    for name in names:
        purposes = "untraced", "baseline", "time"
        runs = [[measure(name, purpose) for purpose in purposes] for _ in range(rounds)]
        untraced, base, safe = map(min, zip(*runs, strict=True))
        ratios[name] = safe / base
        whole, bare, size = measure(name, "count")
        print(
            f"| `{name}` | {untraced:.2f} s | {base:.2f} s | {safe:.2f} s | {safe / base:.2f} "
            f"| {whole:.1%} | {bare:.2%} | {size / 1e6:.0f} MB |"
        )
    if workloads := [ratio for name, ratio in ratios.items() if name in WORKLOADS]:
        print(f"workloads: mean {statistics.mean(workloads):.2f}, worst {max(workloads):.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("names", nargs="*", metavar="NAME")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--trace-for", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.trace_for == "untraced":
        run(options.names[0])
        print(time.process_time())
    elif options.trace_for:
        trace(options.names[0], options.trace_for)
    else:
        compare(options.names or [*WORKLOADS, *LOOPS], options.rounds)


if __name__ == "__main__":
    main()
