"""Drives a real debugpy adapter over loopback, as an editor does."""

import itertools
import json
import socket
import sys

import pytest
from programs.values import CARD, HAZARDS

from harness import REPRLINT, TIMEOUT, started

pytestmark = pytest.mark.usefixtures("release")

PROGRAM = """
    import sys, debugpy, values

    def stop(hazards, harmless, record, touchy):
        debugpy.breakpoint()
        print(record.secret)

    print(debugpy.listen(("127.0.0.1", 0))[1], flush=True)
    debugpy.wait_for_client()
    hazards = [make() for make, _ in values.HAZARDS] if "hazards" in sys.argv else []
    stop(hazards, values.HARMLESS, values.ListedRecord(), hazards and values.VeryTouchy())
"""


class Editor:
    """A Debug Adapter Protocol client, attached to a program that has stopped."""

    def __init__(self, connection):
        self.stream = connection.makefile("rwb")
        self.numbers = itertools.count(1)
        self.inbox = []
        self.ask("initialize", adapterID="python", supportsVariableType=True)
        self.send("attach", {"justMyCode": True})
        self.wait(event="initialized")
        self.ask("configurationDone")
        self.thread = self.wait(event="stopped")["body"]["threadId"]
        self.frame = self.ask("stackTrace", threadId=self.thread)["stackFrames"][0]["id"]
        self.locals = self.children(self.ask("scopes", frameId=self.frame)["scopes"][0])

    def send(self, command, arguments):
        number = next(self.numbers)
        request = {"seq": number, "type": "request", "command": command, "arguments": arguments}
        body = json.dumps(request).encode()
        self.stream.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        self.stream.flush()
        return number

    def wait(self, **fields):
        while True:
            for message in self.inbox:
                if all(message.get(key) == value for key, value in fields.items()):
                    return message
            header = self.stream.readline()
            assert header, "the adapter closed the connection"
            self.stream.readline()
            self.inbox.append(json.loads(self.stream.read(int(header.split(b":")[1]))))

    def ask(self, command, **arguments):
        response = self.wait(request_seq=self.send(command, arguments))
        assert response["success"], response
        return response.get("body")

    def children(self, parent):
        body = self.ask("variables", variablesReference=parent["variablesReference"])
        return {variable["name"]: variable for variable in body["variables"]}

    def items(self, name):
        return [item for key, item in self.children(self.locals[name]).items() if key.isdigit()]


def debug(project, action, *arguments, guarded=True):
    """Return what `action(editor)` returns, and what the program prints once it goes on."""
    command = (sys.executable, "-Xfrozen_modules=off", project.write("main.py", PROGRAM))
    if guarded:
        command = (REPRLINT, "run", "--", *command)
    with started(*command, *arguments, cwd=project.path, env=project.lists) as program:
        port = int(program.stdout.readline())
        with socket.create_connection(("127.0.0.1", port), TIMEOUT) as connection:
            editor = Editor(connection)
            result = action(editor)
            editor.ask("disconnect")
            editor.stream.close()
        out, err = program.communicate(timeout=TIMEOUT)
        assert program.returncode == 0, err
        assert "reprlint: warning" not in err
        return result, out


def test_hazards_become_placeholders(project):
    def look(editor):
        items = editor.items("hazards")
        for item, (_, expected) in zip(items, HAZARDS, strict=True):
            assert expected in item["value"]
        assert any(name.startswith("<values.Listed ") for name in editor.children(items[2]))
        assert CARD not in items[-2]["value"]
        assert "card=str[9]" in items[-2]["value"]
        assert editor.locals["touchy"]["value"] == "VeryTouchy()"
        assert editor.children(editor.locals["touchy"]) == {}

        watch = editor.ask("evaluate", expression="hazards[0]", frameId=editor.frame)
        assert watch["result"].startswith("<values.Listed ")
        assert watch["type"] == "Listed"

    debug(project, look, "hazards")


def test_a_hidden_value_still_expands_to_its_fields_and_can_be_edited(project):
    def edit(editor):
        record = editor.locals["record"]
        assert record["value"].startswith("<values.ListedRecord ")
        assert editor.children(record)["secret"]["value"] == "'must stay hidden'"
        reference = record["variablesReference"]
        editor.ask("setVariable", variablesReference=reference, name="secret", value="'edited'")

    assert debug(project, edit)[1] == "edited\n"


def test_harmless_values_look_as_they_did(project):
    def look(editor):
        return [(item["type"], item["value"]) for item in editor.items("harmless")]

    unguarded, _ = debug(project, look, guarded=False)
    assert ("Pair", "Pair(left=1, right=2)") in unguarded
    assert debug(project, look)[0] == unguarded
