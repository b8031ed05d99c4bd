"""Drives PyCharm's debugger, and the pydevd that it came from, over loopback as the IDE does."""

import contextlib
import html
import itertools
import re
import socket
import sys
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import unquote
from xml.etree import ElementTree

import pytest
from programs.values import HARMLESS, HAZARDS

from harness import REPRLINT, TIMEOUT, started

RUN, SUSPENDED, RESUME, GET_VARIABLE, EVALUATE, GET_FRAME, VERSION = (
    101,
    105,
    106,
    110,
    113,
    114,
    501,
)

PROGRAM = """
    import sys, pydevd, show, values

    def stop(kit, touchy):
        pydevd.settrace("127.0.0.1", port=int(sys.argv[1]), suspend=True)
        print("done")

    if "late" in sys.argv:
        import reprlint
        reprlint.install()
    stop(list(show.kit(sys.argv[2])), values.VeryTouchy() if sys.argv[2] == "hazards" else None)
"""


class Ide:
    def __init__(self, connection, is_pycharm):
        self.stream = connection.makefile("rw", encoding="utf-8", newline="\n")
        self.numbers = itertools.count(1, 2)
        self.is_pycharm = is_pycharm
        self.send(VERSION, "1.1", "UNIX", "ID")
        self.send(RUN)
        stop = self.wait(lambda command, _: command == SUSPENDED)
        self.place = re.search(r'<thread id="(\S+)".*?<frame id="(\d+)"', stop, re.S).groups()

    def send(self, command, *fields):
        number = next(self.numbers)
        print(command, number, *fields or [""], sep="\t", file=self.stream, flush=True)
        return number

    def wait(self, is_wanted):
        for line in self.stream:
            command, number, text = line.split("\t", 2)
            if is_wanted(int(command), int(number)):
                return unquote(text)
        raise AssertionError("the debugger closed the connection")

    def ask(self, command, *fields):
        """The name and value of each variable in the reply."""
        asked = self.send(command, *self.place, *fields)
        reply = ElementTree.fromstring(self.wait(lambda _, number: number == asked))
        return {
            unquote(each.get("name")): html.unescape(unquote(each.get("value", "")))
            for each in reply
        }

    def locals(self):
        return self.ask(GET_FRAME, "FRAME", *([0] if self.is_pycharm else []))

    def children(self, *path):
        return self.ask(GET_VARIABLE, "FRAME", *([0] if self.is_pycharm else []), *path)

    def items(self):
        return [text for name, text in self.children("kit").items() if name.isdigit()]


@pytest.fixture(
    params=[
        "pydevd",
        *(pytest.param(f"pycharm-{end}", marks=pytest.mark.heavy) for end in ("newest", "oldest")),
    ]
)
def debug(request, project, use_releases, monkeypatch):
    if request.param == "pydevd":
        bundled = Path(find_spec("debugpy").origin).parent / "_vendored" / "pydevd"
        monkeypatch.setenv("PYTHONPATH", str(bundled))
    else:
        use_releases(request.param)
    script = project.write("main.py", PROGRAM)

    @contextlib.contextmanager
    def debug(*arguments, under_run=True):
        with socket.create_server(("127.0.0.1", 0)) as server:
            server.settimeout(TIMEOUT)
            command = (sys.executable, "-Xfrozen_modules=off", script, server.getsockname()[1])
            runner = (REPRLINT, "run", "--") if under_run else ()
            with started(
                *runner, *command, *arguments, cwd=project.path, env=project.lists
            ) as program:
                with server.accept()[0] as connection:
                    connection.settimeout(TIMEOUT)
                    ide = Ide(connection, request.param != "pydevd")
                    yield ide
                    ide.send(RESUME, ide.place[0])
                    out, err = program.communicate(timeout=TIMEOUT)
                assert (program.returncode, out) == (0, "done\n"), err
                assert "reprlint: warning" not in err

    return debug


@pytest.mark.parametrize("late", [False, True], ids=["run", "install"])
def test_hazards_become_placeholders(debug, late):
    with debug("hazards", *(["late"] if late else []), under_run=not late) as ide:
        variables = ide.locals()
        assert "<values.Listed " in variables["kit"]
        assert variables["touchy"].endswith("VeryTouchy()")
        for text, (_, expected) in zip(ide.items(), HAZARDS, strict=True):
            assert expected in text
        assert "card=str[9]" in ide.items()[-2]
        (watch,) = ide.ask(EVALUATE, "LOCAL", "kit[7]", 1).values()
        assert "<values.Exponential " in watch
        assert any(name.startswith("<values.Listed ") for name in ide.children("kit", 2))
        assert "must stay hidden" in ide.children("kit", 5)["secret"]


def test_harmless_values_look_as_they_did(debug):
    with debug("harmless", under_run=False) as ide:
        unguarded = ide.items()
    with debug("harmless") as ide:
        assert ide.items() == unguarded
    assert len(unguarded) == len(HARMLESS)
