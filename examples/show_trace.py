"""Print the calls that a VizTracer trace holds for one file: show_trace.py TRACE FILE_NAME."""

import json
import sys
from pathlib import Path


def main(trace: str, file_name: str) -> None:
    events = json.loads(Path(trace).read_text())["traceEvents"]
    calls = [event for event in events if event["ph"] == "X" and f"{file_name}:" in event["name"]]
    for call in sorted(calls, key=lambda event: event["ts"]):
        if arguments := call["args"].get("func_args"):
            print(call["name"].partition(" (")[0])
            for name, text in arguments.items():
                print(f"    {name} = {text}")


if __name__ == "__main__":
    main(*sys.argv[1:])
