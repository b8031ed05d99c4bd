"""Time `reprlint server` from an edit to its diagnostics, and watch its memory.

Usage: python benchmarks/server.py ENVIRONMENT WORK_FOLDER

The file is one of a Django project. Each edit adds a hazard or takes it away again, and the next
is sent when the right diagnostics have come. It fails if an edit is slow or memory grows.
"""

import json
import re
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import IO, Any

import corpus

EDITS = 1000
WARM_UP = 100  # edits, after which memory is to be flat
LONGEST_WAIT = 0.1  # seconds, for 95 edits in 100
MOST_GROWTH = 1.05
HAZARD = """
class Edit{}:
    def __repr__(self):
        return repr(self)
"""


def send(stream: IO[bytes], method: str, params: object, **more: object) -> None:
    body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
    stream.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
    stream.flush()


def next_diagnostics(stream: IO[bytes]) -> list[Any]:
    while header := stream.readline():
        stream.readline()
        message = json.loads(stream.read(int(header.split(b":")[1])))
        if message.get("method") == "textDocument/publishDiagnostics":
            return list(message["params"]["diagnostics"])
        if "method" in message:  # Django was not found, say, which would make the work too light
            sys.exit(message["params"]["message"])
    sys.exit("the server ended")


def megabytes(pid: int) -> float:
    status = Path(f"/proc/{pid}/status").read_text()
    return int(re.findall(r"VmRSS:\s*(\d+)", status)[0]) * 1024 / 1e6


def edit(path: Path) -> tuple[list[float], list[float]]:
    """The seconds that each edit waited, and the resident memory after it."""
    uri, text = path.as_uri(), path.read_text()
    waits, sizes = [], []
    pipe = subprocess.PIPE
    with subprocess.Popen(["reprlint", "server"], stdin=pipe, stdout=pipe) as server:
        assert server.stdin
        assert server.stdout
        send(server.stdin, "initialize", {"capabilities": {}}, id=1)
        item = {"uri": uri, "languageId": "python", "version": 0, "text": text}
        send(server.stdin, "textDocument/didOpen", {"textDocument": item})
        usual = len(next_diagnostics(server.stdout))
        for version in range(1, EDITS + 1):
            change = {
                "textDocument": {"uri": uri, "version": version},
                "contentChanges": [{"text": text + HAZARD.format(version) * (version % 2)}],
            }
            start = time.perf_counter()
            send(server.stdin, "textDocument/didChange", change)
            found = next_diagnostics(server.stdout)
            waits.append(time.perf_counter() - start)
            sizes.append(megabytes(server.pid))
            if len(found) != usual + version % 2:
                sys.exit(f"edit {version} got the wrong diagnostics")
        server.stdin.close()
    return waits, sizes


def main(environment: Path, work: Path) -> None:
    waits, sizes = edit(corpus.project_file("django_request", environment, work.resolve()))
    slow = statistics.quantiles(waits, n=20)[-1]
    early, late = max(sizes[:WARM_UP]), max(sizes[-WARM_UP:])
    times = ", ".join(
        f"{each * 1e3:.0f} ms" for each in (statistics.median(waits), slow, max(waits))
    )
    print("| Work | Measured | Figure |\n|---|---|---|")
    print(f"| From an edit to its diagnostics | median, 95th percentile, worst | {times} |")
    print(
        f"| Resident memory over {EDITS:,} edits | the most in the first {WARM_UP}, and in the last"
        f" | {early:.1f} MB, {late:.1f} MB |"
    )
    if slow > LONGEST_WAIT or late > early * MOST_GROWTH:
        sys.exit("an edit takes too long, or memory is not flat")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
