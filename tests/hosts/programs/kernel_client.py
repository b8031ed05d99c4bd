"""Starts a Jupyter kernel, sends it each [request, code] of its input, and prints the replies."""

import json
import re
import sys

from jupyter_client.manager import start_new_kernel

TIMEOUT = 60


def execute(client, code):
    """What a notebook would show: `text` has all of it, `data` the bundles that were displayed."""
    shown = {"text": "", "data": []}

    def keep(message):
        content = message["content"]
        if "data" in content:
            shown["data"].append(content["data"])
            shown["text"] += content["data"].get("text/plain", "")
        shown["text"] += content.get("text", "") + "\n".join(content.get("traceback", ()))
        if "evalue" in content:
            shown["evalue"] = content["evalue"]

    reply = client.execute_interactive(
        code, output_hook=keep, stop_on_error=False, timeout=TIMEOUT
    )["content"]
    for page in reply.get("payload", ()):
        shown["text"] += page["data"]["text/plain"]
    return shown | {"status": reply["status"]}


def inspect(client, code):
    reply = client.inspect(code, reply=True, timeout=TIMEOUT)["content"]
    return {"status": reply["status"], "text": reply["data"].get("text/plain", "")}


def complete(client, code):
    reply = client.complete(code, reply=True, timeout=TIMEOUT)["content"]
    return {"status": reply["status"], "text": " ".join(reply["matches"])}


if __name__ == "__main__":
    manager, client = start_new_kernel(stdout=sys.stderr)
    replies = []
    try:
        for request, code in json.load(sys.stdin):
            print(request, code, file=sys.stderr)  # so that a failure names its request
            replies.append(globals()[request](client, code))
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)
    for reply in replies:
        reply["text"] = re.sub(r"\x1b\[[0-9;]*m", "", reply["text"])
    json.dump(replies, sys.stdout)
