"""Time the workloads under VizTracer with `safe_repr` as its callback, beside the builtin `id`.

Usage: python benchmarks/workloads.py [--rounds N] [NAME...]

Each run is a process of its own, and its time is the processor time from its start until tracing
stops. Saving the trace is left out. REPRLINT_EXCLUDE names the list to use, if any.
"""

import argparse
import json
import runpy
import statistics
import subprocess
import sys
import time
from pathlib import Path

WORKLOADS = Path(__file__).resolve().parent.parent / "tests" / "workloads"


def trace(workload: str, callback: str) -> None:
    from viztracer import VizTracer

    import reprlint

    tracer = VizTracer(
        log_func_args=True,
        log_func_retval=True,
        log_func_repr=id if callback == "id" else reprlint.safe_repr,
        verbose=0,
    )
    tracer.start()
    runpy.run_path(str(WORKLOADS / f"{workload}.py"), run_name="__main__")
    tracer.stop()
    print(json.dumps({"seconds": time.process_time(), **reprlint.stats()}))


def measure(workload: str, callback: str) -> dict[str, float]:
    command = [sys.executable, __file__, "--trace-with", callback, workload]
    process = subprocess.run(command, capture_output=True, text=True, check=False)
    if process.returncode != 0:
        sys.exit(f"{workload} failed with {callback} as the callback:\n{process.stderr}")
    result: dict[str, float] = json.loads(process.stdout.splitlines()[-1])
    return result


def compare(workloads: list[str], rounds: int) -> None:
    ratios, shares = [], []
    print(f"{'workload':20} {'id':>7} {'safe_repr':>10} {'ratio':>6} {'shown':>7}")
    for workload in workloads:
        runs = [(measure(workload, "id"), measure(workload, "safe_repr")) for _ in range(rounds)]
        base = min(run["seconds"] for run, _ in runs)
        safe = min(run["seconds"] for _, run in runs)
        ratios.append(safe / base)
        shares.append(min(1 - run["placeholders"] / run["calls"] for _, run in runs))
        print(f"{workload:20} {base:5.2f} s {safe:8.2f} s {ratios[-1]:6.2f} {shares[-1]:7.1%}")
    met = statistics.mean(ratios) <= 1.75 and max(ratios) <= 2.5 and min(shares) >= 0.95
    print(
        f"mean {statistics.mean(ratios):.2f} (at most 1.75), worst {max(ratios):.2f} (at most 2.5),"
        f" least shown {min(shares):.1%} (at least 95%): {'met' if met else 'MISSED'}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("workloads", nargs="*", metavar="NAME")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--trace-with", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.trace_with:
        trace(options.workloads[0], options.trace_with)
    else:
        everything = sorted(path.stem for path in WORKLOADS.glob("*.py"))
        compare(options.workloads or everything, options.rounds)


if __name__ == "__main__":
    main()
