"""A small client of the Language Server Protocol, which can also send what no editor should."""

import contextlib
import json
import queue
import re
import threading

from harness import REPRLINT, TIMEOUT, started

PROXY = """\
class Proxy:
    def __init__(self, target):
        self._target = target

    def __getattr__(self, name):
        return getattr(self._target, name)
"""
GUARDED = PROXY.replace(
    "        return",
    '        if name == "_target":\n            raise AttributeError(name)\n        return',
)

CAPABILITIES = {
    "workspace": {"workspaceEdit": {"documentChanges": True}},
    "textDocument": {
        "codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": []}}},
        "hover": {"contentFormat": ["markdown"]},
    },
}
# Each has Python's name for it, and the bytes in a unit.
ENCODINGS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


def frame(message):
    body = message if isinstance(message, bytes) else json.dumps(message).encode()
    return b"Content-Length: %d\r\n\r\n%s" % (len(body), body)


def codes(diagnostics):
    return sorted(each.get("code", "notice") for each in diagnostics)


class Editor:
    def __init__(self, process, folder):
        self.process, self.folder = process, folder
        self.encoding = "utf-16"
        self.texts, self.versions = {}, {}  # by URI
        self.seen = []  # every message from the server that has been looked at
        self._unclaimed = []
        self._incoming = queue.SimpleQueue()
        self._last_id = 0
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self):
        stream = self.process.stdout.buffer
        with contextlib.suppress(ValueError):  # the test is over, and the pipe is closed
            while header := stream.readline():
                length = int(re.fullmatch(rb"Content-Length: (\d+)\r\n", header)[1])
                assert stream.readline() == b"\r\n"
                self._incoming.put(json.loads(stream.read(length).decode()))
        self._incoming.put(None)

    def write(self, data):
        self.process.stdin.buffer.write(data)
        self.process.stdin.buffer.flush()

    def receive(self, matches):
        """The first such message that has not been returned before."""
        while not (found := [each for each in self._unclaimed if matches(each)]):
            message = self._incoming.get(timeout=TIMEOUT)
            assert message is not None, f"the server ended: {self.process.stderr.read()}"
            self._unclaimed.append(message)
            self.seen.append(message)
        self._unclaimed.remove(found[0])
        return found[0]

    def notification(self, method):
        return self.receive(lambda each: each.get("method") == method)["params"]

    def reply(self, number):
        return self.receive(lambda each: "method" not in each and each["id"] == number)

    def notify(self, method, **params):
        self.write(frame({"jsonrpc": "2.0", "method": method, "params": params}))

    def ask(self, method, **params):
        self._last_id += 1
        self.write(
            frame({"jsonrpc": "2.0", "id": self._last_id, "method": method, "params": params})
        )
        return self.reply(self._last_id)

    def initialize(self, **capabilities):
        result = self.ask("initialize", capabilities=CAPABILITIES | capabilities)["result"]
        self.encoding = result["capabilities"]["positionEncoding"]
        self.notify("initialized")
        return self

    def uri(self, name):
        return name if ":" in name else (self.folder / name).as_uri()

    def open(self, name, text, language="python"):
        uri = self.uri(name)
        self.texts[uri], self.versions[uri] = text, 1
        item = {"uri": uri, "languageId": language, "version": 1, "text": text}
        self.notify("textDocument/didOpen", textDocument=item)

    def change_message(self, name, text):
        uri = self.uri(name)
        self.texts[uri] = text
        self.versions[uri] += 1
        document = {"uri": uri, "version": self.versions[uri]}
        params = {"textDocument": document, "contentChanges": [{"text": text}]}
        return frame({"jsonrpc": "2.0", "method": "textDocument/didChange", "params": params})

    def change(self, name, text):
        self.write(self.change_message(name, text))

    def close(self, name):
        self.notify("textDocument/didClose", textDocument={"uri": self.uri(name)})

    def diagnostics(self, name):
        """The next that are published for the file's present version."""
        wanted = {"uri": self.uri(name), "version": self.versions[self.uri(name)]}
        message = self.receive(lambda each: wanted.items() <= each.get("params", {}).items())
        return message["params"]["diagnostics"]

    def check(self, name, text, **options):
        (self.change if self.uri(name) in self.texts else self.open)(name, text, **options)
        return self.diagnostics(name)

    def hover(self, name, line=0, character=0):
        document, position = {"uri": self.uri(name)}, {"line": line, "character": character}
        return self.ask("textDocument/hover", textDocument=document, position=position)["result"]

    def actions(self, name, line=0, **context):
        position = {"line": line, "character": 0}
        return self.ask(
            "textDocument/codeAction",
            textDocument={"uri": self.uri(name)},
            range={"start": position, "end": position},
            context={"diagnostics": [], **context},
        )["result"]

    def offset(self, text, position):
        codec, unit = ENCODINGS[self.encoding]
        lines = re.split(r"(?<=\n)|(?<=\r)(?!\n)", text)
        start = lines[position["line"]].encode(codec)[: position["character"] * unit]
        return sum(map(len, lines[: position["line"]])) + len(start.decode(codec))

    def text_at(self, text, span):
        return text[self.offset(text, span["start"]) : self.offset(text, span["end"])]

    def applied(self, text, edits):
        for edit in reversed(edits):
            start, end = (self.offset(text, edit["range"][key]) for key in ("start", "end"))
            text = text[:start] + edit["newText"] + text[end:]
        return text

    def result_of(self, action):
        """The text of the one open file that the action edits."""
        [change] = action["edit"]["documentChanges"]
        uri = change["textDocument"]["uri"]
        assert change["textDocument"]["version"] == self.versions[uri]
        return self.applied(self.texts[uri], change["edits"])


@contextlib.contextmanager
def editing(folder, *flags):
    with started(REPRLINT, "server", *flags, cwd=folder) as process:
        yield Editor(process, folder)
