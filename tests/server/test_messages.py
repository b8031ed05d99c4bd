"""The order of a conversation, and messages that are wrong."""

import json

import pytest
from editor import PROXY, codes, frame

from harness import TIMEOUT

DEEP = b"[" * 200_000 + b"]" * 200_000


def error_of(reply):
    return reply["error"]["code"]


def test_a_conversation_has_a_start_and_an_end(newcomer):
    newcomer.open("early.py", PROXY)
    assert error_of(newcomer.ask("shutdown")) == -32002
    editor = newcomer.initialize()
    assert editor.hover("early.py") is None
    assert error_of(editor.ask("initialize")) == -32600
    assert error_of(editor.ask("textDocument/rename")) == -32601
    assert editor.ask("shutdown")["result"] is None
    assert error_of(editor.ask("shutdown")) == -32600
    editor.notify("exit")
    assert editor.process.wait(TIMEOUT) == 0
    assert editor.process.stderr.read() == ""


@pytest.mark.parametrize("leave", [lambda e: e.notify("exit"), lambda e: e.process.stdin.close()])
def test_an_end_without_a_shutdown_is_a_failure(editor, leave):
    editor.open("m.py", PROXY)
    leave(editor)
    assert editor.process.wait(TIMEOUT) == 1


# Each has the body, and the identifier and the code of the error that answers it.
REFUSED = {
    "no JSON": (b"{", None, -32700),
    "empty": (b"", None, -32700),
    "a batch": (b"[]", None, -32600),
    "deep": (DEEP, None, -32600),
    "no method": (b'{"id": "a"}', "a", -32600),
    "a deep identifier": (b'{"method": "shutdown", "id": %s}' % DEEP, None, -32600),
    "no parameters": (b'{"id": "a", "method": "textDocument/hover"}', "a", -32602),
    "deep parameters": (
        b'{"id": "a", "method": "textDocument/hover", "params": {"position": %s}}' % DEEP,
        "a",
        -32602,
    ),
}


@pytest.mark.parametrize("kind", REFUSED)
def test_a_malformed_request_is_refused(editor, kind):
    body, identifier, code = REFUSED[kind]
    editor.write(frame(body))
    assert error_of(editor.reply(identifier)) == code
    assert codes(editor.check("m.py", PROXY)) == ["RL101"]


def test_what_needs_no_answer_is_passed_over(editor):
    editor.write(b"junk\r\n\r\nContent-Length: many\r\n\r\n" + frame({"id": 9, "result": None}))
    editor.notify("$/unheard-of")
    editor.close("never-opened.py")
    editor.notify("textDocument/didOpen", textDocument={"uri": 7})
    assert "didOpen" in editor.notification("window/logMessage")["message"]
    assert codes(editor.check("m.py", PROXY)) == ["RL101"]
    assert not [each for each in editor.seen if "error" in each]


@pytest.mark.parametrize("capabilities", [None, 3, {"general": {"positionEncodings": 3}}])
def test_odd_capabilities_mean_none(newcomer, capabilities):
    result = newcomer.ask("initialize", capabilities=capabilities)["result"]
    assert result["capabilities"]["positionEncoding"] == "utf-16"
    newcomer.open("m.py", PROXY)
    assert newcomer.hover("m.py")["contents"]["kind"] == "plaintext"
    assert newcomer.actions("m.py") is None


@pytest.mark.parametrize("stray", [b"\xe9", rb"\ud83d"])
def test_a_buffer_that_is_not_unicode_is_still_scanned(editor, stray):
    editor.open("m.py", "")
    _, body = editor.change_message("m.py", PROXY + "# @@").split(b"\r\n\r\n")
    editor.write(frame(body.replace(b"@@", stray)))
    assert codes(editor.diagnostics("m.py")) == ["RL101"]


def test_a_request_that_is_cancelled_while_it_waits_is_not_worked_on(editor):
    # Fixes for this many classes keep the server busy while the others arrive.
    editor.open("m.py", "".join(PROXY.replace("Proxy", f"P{number}") for number in range(300)))
    position = {"line": 0, "character": 0}
    params = {
        "textDocument": {"uri": editor.uri("m.py")},
        "range": {"start": position, "end": position},
    }
    request = {"method": "textDocument/codeAction", "params": params}
    cancel = {"method": "$/cancelRequest", "params": {"id": "late"}}
    editor.write(frame(request | {"id": "first"}) + frame(request | {"id": "late"}) + frame(cancel))
    assert "Refuse" in json.dumps(editor.reply("first"))
    assert error_of(editor.reply("late")) == -32800


@pytest.mark.parametrize("cancels", [True, False])
def test_a_message_stops_the_search_for_a_fix_which_goes_on_unless_cancelled(editor, cancels):
    editor.check("m.py", "".join(PROXY.replace("Proxy", f"P{number}") for number in range(3000)))
    position = {"line": 0, "character": 0}
    params = {
        "textDocument": {"uri": editor.uri("m.py")},
        "range": {"start": position, "end": position},
    }
    # The reply to the first shows that the server has taken both.
    editor.write(
        frame({"id": "first", "method": "unknown"})
        + frame({"id": "fix", "method": "textDocument/codeAction", "params": params})
    )
    editor.reply("first")
    editor.notify("$/cancelRequest", id="fix" if cancels else "another")
    reply = editor.reply("fix")
    assert error_of(reply) == -32800 if cancels else "Refuse" in json.dumps(reply)
