"""Drives a real debugpy adapter over loopback, as an editor does."""

import re
import socket
import sys

import pytest
from debug_adapter import Editor, is_lazy
from programs.values import CARD, HAZARDS

from harness import REPRLINT, TIMEOUT, started

pytestmark = pytest.mark.usefixtures("release")

newest_only = pytest.mark.parametrize("release", ["newest"], indirect=True)

START = """
    import sys, debugpy, values

    def attach():
        print(debugpy.listen(("127.0.0.1", 0))[1], flush=True)
        debugpy.wait_for_client()
"""

PROGRAM = """
    def stop(hazards, harmless, record, touchy):
        debugpy.breakpoint()
        print(record.secret)

    attach()
    hazards = [make() for make, _ in values.HAZARDS] if "hazards" in sys.argv else []
    stop(hazards, values.HARMLESS, values.ListedRecord(), hazards and values.VeryTouchy())
"""


def debug(project, action, *arguments, source=PROGRAM, guarded=True, status=0):
    """Return what `action(editor)` returns, and what the program prints once it goes on."""
    command = (sys.executable, "-Xfrozen_modules=off", project.write("main.py", START + source))
    if guarded:
        command = (REPRLINT, "run", "--", *command)
    with started(*command, *arguments, cwd=project.path, env=project.lists) as program:
        port = int(program.stdout.readline())
        with (
            socket.create_connection(("127.0.0.1", port), TIMEOUT) as connection,
            connection.makefile("rwb") as stream,
        ):
            editor = Editor(stream, stream, {"request": "attach", "justMyCode": True})
            result = action(editor)
            editor.ask("disconnect")
        out, err = program.communicate(timeout=TIMEOUT)
        assert program.returncode == status, err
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
        assert "<values.Listed " in editor.evaluate("hazards[:2]", "repl")["result"]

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


SHELF = """
    import sqlite3

    database = sqlite3.connect(":memory:", check_same_thread=False)
    database.set_trace_callback(print)

    class Shelf:
        name = "fiction"

        def __repr__(self):
            return f"Shelf({self.count})"

        @property
        def count(self):
            return database.execute("select 7").fetchone()[0]

        @property
        def title(self):
            self.times_read = getattr(self, "times_read", 0) + 1
            return self.name.title()

    class Books(list):
        def __iter__(self):
            return iter(database.execute("select 'Emma'").fetchone())

    def stop(shelf, books):
        debugpy.breakpoint()
        print(vars(shelf))

    attach()
    stop(Shelf(), Books())
"""


def test_expanding_and_hovering_show_what_is_harmless_and_run_nothing(project):
    def look(editor):
        children = editor.children(editor.locals["shelf"])
        assert editor.locals["shelf"]["value"].startswith("<__main__.Shelf (barrier, ")
        assert children["title"]["value"] == "'Fiction'"
        assert children["count"]["value"].startswith("<not read (barrier, ")
        assert {name for name, each in children.items() if is_lazy(each)} == {"count", "repr()"}
        assert is_lazy(editor.children(editor.locals["books"])["items()"])
        assert editor.evaluate("shelf.title", "hover")["result"] == "'Fiction'"
        assert editor.evaluate("shelf.count", "hover")["result"] == children["count"]["value"]
        assert editor.evaluate("shelf", "watch")["result"] == editor.locals["shelf"]["value"]

    assert debug(project, look, source=SHELF)[1] == "{}\n"


def test_a_click_or_the_console_runs_what_was_refused_once(project):
    def ask(editor):
        children = editor.children(editor.locals["shelf"])
        assert editor.click(children["count"])["value"] == "7"
        assert editor.click(children["repr()"])["value"] == "Shelf(7)"
        books = editor.children(editor.locals["books"])
        assert editor.click(books["items()"])["value"] == "['Emma']"
        assert editor.evaluate("shelf", "repl")["result"] == "Shelf(7)"

    printed = debug(project, ask, source=SHELF)[1]
    assert printed.splitlines() == ["select 7", "select 7", "select 'Emma'", "select 7", "{}"]


@newest_only
def test_a_listing_has_one_budget_and_the_next_has_its_own(project):
    source = """
    def spin(self):
        for _ in range(500_000):
            pass
        return "done"

    Costly = type("Costly", (), {f"p{n:02}": property(spin) for n in range(40)} | {"z": 1})

    def stop(first, second):
        debugpy.breakpoint()
        pass

    attach()
    stop(Costly(), Costly())
    """

    def expand(editor):
        for variable in editor.locals.values():
            children = editor.children(variable)
            assert (children["p00"]["value"], children["z"]["value"]) == ("'done'", "1")
            assert children["p39"]["value"] == "<not read (budget)>"
            assert editor.click(children["p39"])["value"] == "'done'"

    debug(project, expand, source=source)


def test_stopping_at_an_exception_from_an_init(project):
    source = """
    class Label:
        def __init__(self):
            try:
                raise KeyError(values.Listed())
            except KeyError as error:
                raise TypeError("no text", values.Listed()) from error

        def __repr__(self):
            return "Label()"

    sys.excepthook = lambda *error: None  # the interpreter's own formats it unguarded
    attach()
    Label()
    """

    def look(editor):
        assert editor.locals["self"]["value"].startswith("<__main__.Label (unbuilt) ")
        info = editor.ask("exceptionInfo", threadId=editor.thread)
        assert info["description"].startswith("('no text', <values.Listed ")
        assert "KeyError: <values.Listed " in info["details"]["stackTrace"]

    debug(project, look, source=source, status=1)


EVERYDAY = """
    import pathlib, flask, pandas, rows

    def stop(frame, path, request, row):
        debugpy.breakpoint()
        pass

    table = pandas.DataFrame({"price": [1.5, 2.5], "name": ["a", "b"]})
    row = rows.loaded_book()
    with flask.Flask("shop").test_request_context("/cart?id=7", headers={"Accept": "text/html"}):
        attach()
        stop(table, pathlib.Path("/a/b.txt"), flask.request, row)
"""


@pytest.mark.heavy
@newest_only
def test_everyday_values_expand_as_they_did(project, monkeypatch):
    monkeypatch.setenv("PYTHONHASHSEED", "0")

    def text(variable):
        return re.sub(r"0x[0-9a-f]+", "0x", variable["value"])

    def expand(editor):
        return {
            name: {key: (is_lazy(child), text(child)) for key, child in children.items()}
            for name, variable in editor.locals.items()
            for children in [editor.children(variable)]
        }

    plain, _ = debug(project, expand, source=EVERYDAY, guarded=False)
    guarded, _ = debug(project, expand, source=EVERYDAY)

    assert plain.keys() == {"frame", "path", "request", "row"}
    for name, children in plain.items():
        same = [key for key in children if guarded[name].get(key) == children[key]]
        assert len(same) >= 0.85 * len(children), name
        # With no guard, reading a property may fill in a private attribute.
        assert {key for key in children if not key.startswith("_")} <= guarded[name].keys()
