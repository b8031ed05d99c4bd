"""Answers the executable's requests, each with any number of events and then "done".

Time, memory and output are limited from outside, where the probed code cannot interfere.
"""

from __future__ import annotations

import gc
import importlib
import os
import signal
import sys
import warnings
from os import _exit, getpid, waitpid, waitstatus_to_exitcode
from typing import Any

from .channel import Message, connect, requests, send
from .guard import Guard
from .modules import find_package
from .places import describe
from .recipes import make_blank
from .sizes import measure_growth
from .subjects import Census, is_class
from .trials import Trial

FOLDER_VARIABLES = ["HOME", "TMPDIR"]
if sys.platform == "win32":
    FOLDER_VARIABLES += ["USERPROFILE", "APPDATA", "LOCALAPPDATA", "TEMP", "TMP"]


class Worker:
    """Each public method is a request, and returns the fields of its "done"."""

    def __init__(self, scratch: str) -> None:
        os.chdir(scratch)
        os.environ.update(dict.fromkeys(FOLDER_VARIABLES, os.path.normpath(scratch)))
        for name in [name for name in os.environ if name.startswith("XDG_")]:
            del os.environ[name]
        warnings.simplefilter("ignore")
        self._guard = Guard(scratch)
        self._census = Census()
        self._files: dict[str, str] = {}  # of the package last found, by module

    def start(self, before: list[str], after: list[str], setup: str) -> Message:
        sys.path[:] = [*map(os.path.normpath, before), *sys.path, *map(os.path.normpath, after)]
        exec(setup, {"__name__": "__setup__"})
        return {"pid": getpid(), "forks": hasattr(os, "fork")}

    def find(self, package: str) -> Message:
        self._files, sources = find_package(package)
        return {"modules": sorted(self._files), "sources": sources}

    def load(self, module: str) -> Message:
        importlib.import_module(module)
        return {}

    def census(self, package: str) -> Message:
        return {"subjects": list(self._census.newcomers(package, self._files))}

    def describe(self, subject: str, imported_since: list[str]) -> Message:
        return describe(self._census.subjects[subject], self._files, imported_since)

    def attempt(self, trials: list[tuple[str, str]], in_fork: bool) -> Message:
        """Run the trials in one fork or else in this process, for as long as that lives."""
        if sys.platform == "win32" or not in_fork:
            self._try_all(trials)
            return {"exit": 0}
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)  # an imported module may reap children
        pid = self._guard.fork()
        if pid == 0:
            try:
                self._try_all(trials)
            finally:
                _exit(0)
        return {"exit": waitstatus_to_exitcode(waitpid(pid, 0)[1])}

    def _try_all(self, trials: list[tuple[str, str]]) -> None:
        send("began", pid=getpid())
        gc.disable()  # a collection would copy every page of a fork's heap
        for name, kind in trials:
            subject = self._census.subjects.get(name)  # another worker may have found it
            send("tried", **({} if subject is None else self._try(subject, kind)))
        gc.enable()

    def _try(self, subject: Any, kind: str) -> Message:
        if kind == "size":
            return measure_growth(subject)
        try:
            instance, recipe = make_blank(subject) if is_class(subject) else (subject, "")
        except TypeError:
            return {}
        send("built", recipe=recipe)
        return Trial(instance, self._guard).run(repr if kind == "repr" else _look_up_missing)


def _look_up_missing(instance: Any) -> object:
    return instance.not_an_attribute


def _summarise(error: BaseException) -> str:
    try:
        text = str(error).strip().partition("\n")[0][:300]
    except Exception:
        text = ""
    return f"{type(error).__name__}: {text}" if text else type(error).__name__


def main() -> None:
    connect()
    worker = Worker(sys.argv.pop())
    for request in requests():
        try:
            send("done", **getattr(worker, request.pop("request"))(**request))
        except BaseException as error:  # importing a module may well raise SystemExit
            send("done", failure=_summarise(error))
    _exit(0)  # without waiting for the threads that probed code started
