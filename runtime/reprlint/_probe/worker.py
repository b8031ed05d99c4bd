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

from .channel import Message, requests, send
from .guard import Guard
from .modules import find_package
from .places import describe
from .recipes import make_blank
from .sizes import measure_growth
from .subjects import Census, is_class
from .trials import Trial


class Worker:
    """Each public method is a request, and returns the fields of its "done"."""

    def __init__(self, scratch: str) -> None:
        os.chdir(scratch)
        os.environ.update(HOME=scratch, TMPDIR=scratch)
        for name in [name for name in os.environ if name.startswith("XDG_")]:
            del os.environ[name]
        warnings.simplefilter("ignore")
        self._guard = Guard(scratch)
        self._census = Census()
        self._files: dict[str, str] = {}  # of the package last found, by module

    def start(self, before: list[str], after: list[str], setup: str) -> Message:
        sys.path[:] = [*before, *sys.path, *after]
        exec(setup, {"__name__": "__setup__"})
        return {}

    def find(self, package: str) -> Message:
        self._files, sources = find_package(package)
        return {"modules": sorted(self._files), "sources": sources}

    def load(self, module: str) -> Message:
        importlib.import_module(module)
        return {}

    def census(self, package: str) -> Message:
        return {"subjects": list(self._census.newcomers(package, self._files))}

    def describe(self, subject: int, imported_since: list[str]) -> Message:
        return describe(self._census.subjects[subject], self._files, imported_since)

    def attempt(self, trials: list[tuple[int, str]]) -> Message:
        """Run the trials in one fork, for as long as it lives."""
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)  # an imported module may reap children
        pid = self._guard.fork()
        if pid == 0:
            try:
                send("forked", pid=getpid())
                gc.disable()  # a collection would copy every page of the heap
                for subject, kind in trials:
                    send("tried", **self._try(self._census.subjects[subject], kind))
            finally:
                _exit(0)
        return {"exit": waitstatus_to_exitcode(waitpid(pid, 0)[1])}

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
    worker = Worker(sys.argv.pop())
    for request in requests():
        try:
            send("done", **getattr(worker, request.pop("request"))(**request))
        except BaseException as error:  # importing a module may well raise SystemExit
            send("done", failure=_summarise(error))
    _exit(0)  # without waiting for the threads that probed code started
