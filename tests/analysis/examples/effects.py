"""What a repr or a failing lookup does to the program."""

import collections
import concurrent.futures
import contextlib
import functools
import importlib
import io
import os
import shutil
import subprocess as sp
import threading
import weakref
from time import sleep
from xml.etree import ElementTree

import requests
from django.db import models


class Sleeps:  # RL401
    def __repr__(self):
        sleep(1)
        return "awake"


def revision():
    return sp.check_output(["git", "describe"])


class RunsThroughHelper:  # RL401
    def __repr__(self):
        return f"<{revision()}>"


class Client:
    def fetch(self, key):
        return requests.get(key).text


class FetchesThroughField:  # RL401
    def __init__(self, client: Client):
        self.client = client

    def __repr__(self):
        return self.client.fetch("name")


class Stats:  # RL401
    def __repr__(self):
        return f"<{os.path.getsize(self.path)} bytes>"


class AsksTheTerminal:
    def __repr__(self):
        return "-" * shutil.get_terminal_size().columns


class Book(models.Model):  # RL401
    author = models.ForeignKey("Author", on_delete=models.CASCADE)

    def __str__(self):
        return self.author.name


class BookByKey(models.Model):
    author = models.ForeignKey("Author", on_delete=models.CASCADE)

    def __str__(self):
        return str(self.author_id)


class Acquires:  # RL402
    def __init__(self):
        self.lock = threading.Lock()

    def __repr__(self):
        self.lock.acquire()
        self.lock.release()
        return "free"


class OnlyTries(Acquires):
    def __repr__(self):
        return str(self.lock.acquire(blocking=False))


class Waits:  # RL402
    def __init__(self):
        self.done = threading.Event()

    def __repr__(self):
        return str(self.done.wait())


class Reentrant:
    def __init__(self):
        self.condition = threading.Condition()

    def __repr__(self):
        with self.condition:
            return "held"


class Counts:  # RL403
    shown = 0

    def __repr__(self):
        self.shown += 1
        return "shown"


class Sorts:  # RL403
    def __repr__(self):
        self.rows.sort()
        return str(self.rows[0])


class Consumes:  # RL403
    def __init__(self, rows):
        self.rows = iter(rows)

    def __repr__(self):
        return str(list(self.rows))


class Peeks:  # RL403
    def __repr__(self):
        return str(next(self.source))


class ReadsAndRewinds:
    def __repr__(self):
        position = self.stream.tell()
        head = self.stream.read(10)
        self.stream.seek(position)
        return str(head)


class Restores:
    @contextlib.contextmanager
    def quiet(self):
        before = self.verbose
        self.verbose = False
        try:
            yield
        finally:
            self.verbose = before

    def __repr__(self):
        with self.quiet():
            return "quiet"


class CallsThunk:  # RL403
    def __init__(self, thunk):
        self.thunk = thunk

    def __repr__(self):
        return repr(self.thunk())


class FollowsWeakReference:
    def __init__(self, target):
        self.target = weakref.ref(target)

    def __repr__(self):
        return repr(self.target())


class Memo:
    def __init__(self, name):
        self.name = name

    def __repr__(self):
        try:
            return self._text
        except AttributeError:
            self._text = f"<{self.name}>"
            return self._text


class StaleMemo(Memo):  # RL403
    def rename(self, name):
        self.name = name


class MemoKeptFresh(Memo):
    def rename(self, name):
        self.name = name
        del self._text


class CachedConstant:
    def __init__(self, text):
        self.text = text

    @functools.cached_property
    def title(self):
        return self.text.title()

    def __repr__(self):
        return self.title


class LazyModule:  # RL404
    _name = "json"

    def __init__(self, name):
        self._name = name

    def __getattr__(self, name):
        return getattr(importlib.import_module(self._name), name)


class FillsInDefaults(collections.defaultdict):  # RL404
    def __getattr__(self, name):
        return self[name]


class CachesOnlyWhatExists:
    _target = None

    def __init__(self, target):
        self._target = target

    def __getattr__(self, name):
        value = getattr(self._target, name)
        setattr(self, name, value)
        return value


class Named:
    def __init__(self, parts):
        self.parts = parts
        self._name = None

    def __repr__(self):
        if self._name is None:
            self._name = str(self.parts[0])
        return self._name


class InputReplaced(Named):  # RL403
    def replace(self, parts):
        self.parts = parts


class InputOnlyTidied(Named):
    def detach(self):
        self.parts = self.parts.copy()


class MemoResetThroughAMethod(Named):
    def forget(self):
        self._name = None

    def replace(self, parts):
        self.parts = parts
        self.forget()


class ExecutesNoQuery:
    def __init__(self, interpreter):
        self.interpreter = interpreter

    def __repr__(self):
        return self.interpreter.execute(self)


class AsksUnderALongerName:
    def __init__(self, registry, prefix):
        self.registry, self.prefix = registry, prefix

    def __getattr__(self, name):
        if name in ("registry", "prefix"):
            raise AttributeError(name)
        found = self.registry.look_up(f"{self.prefix}::{name}")
        setattr(self, name, found)
        return found


class InputGivenOnce:
    def finish(self, first):
        self.first = first

    @functools.cached_property
    def line(self):
        return self.first.line

    def __repr__(self):
        return f"<at {self.line}>"


class InputWithAFirstValue(InputGivenOnce):  # RL403
    def __init__(self, placeholder):
        self.first = placeholder


class InputDeclaredByABase(InputGivenOnce):
    first: object


class InputsGivenTogether:
    def __init__(self):
        self.rest = None

    def finish(self, first, rest):
        self.first, self.rest = first, rest

    @functools.cached_property
    def line(self):
        return self.first.line or self.rest.line

    def __repr__(self):
        return f"<at {self.line}>"


class WaitsForItsFuture:  # RL402
    def __init__(self):
        self.future = concurrent.futures.Future()

    def __repr__(self):
        return f"<{self.future.exception()}>"


class AsksWhetherItIsDone(WaitsForItsFuture):
    def __repr__(self):
        return f"<{self.future.exception()}>" if self.future.done() else "<pending>"


def dump(text, where):
    if isinstance(where, str):
        where = open(where, "w")  # noqa: SIM115
    where.write(text)
    return where


class DumpsToAStream:  # RL301
    def __repr__(self):
        return dump(self.text, io.StringIO()).getvalue() + str(ElementTree.tostring(self.root))


class DumpsToAFile:  # RL401
    def __repr__(self):
        return str(dump(self.text, "last.txt"))


class ListsAWeakDictionary:  # RL301
    def __init__(self):
        self.members = weakref.WeakValueDictionary()

    def __repr__(self):
        return " ".join(member.name for member in self.members.values())


class ResetsItsMemoOnAssignment:
    def __init__(self, value):
        self.value = value
        self._text = None

    def __setattr__(self, name, value):
        self.__dict__[name] = value
        if name == "value":
            self.__dict__["_text"] = None

    def set(self, value):
        self.value = value

    def __repr__(self):
        if self._text is None:
            self._text = str(self.value)
        return self._text
