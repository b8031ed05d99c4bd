"""A repr reads back what it stores, the program never sees it, and harmless reprs are shown."""

import abc
import argparse
import ast
import base64
import collections.abc
import concurrent.futures
import contextlib
import contextvars
import copy
import csv
import dataclasses
import datetime
import decimal
import enum
import fractions
import functools
import gc
import gzip
import hashlib
import heapq
import html
import inspect
import io
import ipaddress
import itertools
import json
import logging
import operator
import os
import pathlib
import pickle
import pprint
import queue
import random
import re
import reprlib
import shlex
import statistics
import string
import struct
import sys
import textwrap
import threading
import time
import traceback
import types
import typing
import urllib.parse
import uuid
import warnings
import weakref
import zipfile
from unittest import mock
from xml.etree import ElementTree

import attrs
import lazy_object_proxy
import pytest

from hazards import running
from isolation import isolated, needs_guard, reason, shown
from reprlint import safe_repr

pytestmark = needs_guard

ROWS = [("b", 2), ("a", 1), ("a", 3)]
Colour = enum.Flag("Colour", "RED GREEN")
calls = 0


def showing(write, **fields):
    cls = type("Value", (), {"__repr__": lambda self: repr(write(self))})
    value = cls()
    vars(value).update(fields)
    return value


def captured(write):
    with contextlib.redirect_stdout(io.StringIO()) as out:
        write()
    return out.getvalue()


def grouped():
    groups = collections.defaultdict(list)
    for key, number in ROWS:
        groups[key].append(number)
    return groups, sorted(groups.items())


def as_csv():
    csv.writer(out := io.StringIO()).writerows(ROWS)
    return list(csv.reader(out.getvalue().splitlines()))


def zipped():
    with zipfile.ZipFile(out := io.BytesIO(), "w") as archive:
        archive.writestr("a", "text")
    return zipfile.ZipFile(out).read("a")


def through_a_queue():
    waiting = queue.PriorityQueue()
    for row in ROWS:
        waiting.put(row)
    return [waiting.get() for _ in ROWS]


def rounded():
    with decimal.localcontext() as context:
        context.prec = 3
        return decimal.Decimal(1) / 3


def quietly():
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return warnings.warn("old", DeprecationWarning, stacklevel=1)


def local_class():
    class Local:
        size = 1

    @dataclasses.dataclass
    class Record:
        size: int = Local.size

    return Record(), collections.namedtuple("Pair", "a b")(1, 2)


def handled():
    @contextlib.contextmanager
    def bracketed():
        try:
            yield
        except KeyError as error:
            seen.append(traceback.format_exception_only(error))

    seen = []
    with contextlib.ExitStack() as stack:
        stack.callback(seen.append, "left")
        stack.enter_context(bracketed())
        return {}["missing"]
    return seen


@functools.singledispatch
def kind_of(value):
    return "other"


kind_of.register(collections.abc.Sequence, lambda value: "sequence")

HARMLESS = [
    as_csv,
    grouped,
    handled,
    local_class,
    quietly,
    rounded,
    through_a_queue,
    zipped,
    lambda: argparse.Namespace(a=ROWS),
    lambda: ast.dump(ast.parse("a + 1")),
    lambda: ast.literal_eval("[1, {2: 3}]"),
    lambda: base64.b64encode(hashlib.sha256(b"a").digest()),
    lambda: captured(lambda: print(*ROWS, sep="|")),
    lambda: captured(lambda: pprint.pprint(dict(ROWS), width=5)),
    lambda: collections.ChainMap({1: 2}, {3: 4}).new_child().get(3),
    lambda: collections.Counter("banana").most_common(2),
    lambda: Colour.RED | Colour.GREEN,
    lambda: copy.deepcopy([ROWS, types.SimpleNamespace(a={1})]),
    lambda: datetime.datetime.strptime("2020-01-02", "%Y-%m-%d").isoformat(),
    lambda: "é".encode("cp1252").decode("koi8-r").encode("idna"),
    lambda: ElementTree.tostring(ElementTree.fromstring("<a n='1'><b/></a>")),
    lambda: eval("len(ROWS)"),
    lambda: f"{fractions.Fraction(1, 3) + 1} {decimal.Decimal('1.25'):.1f}",
    lambda: functools.reduce(operator.iadd, ROWS, []),
    pytest.param(
        lambda: gzip.GzipFile(fileobj=io.BytesIO(gzip.compress(b"text"))).read(),
        marks=pytest.mark.xfail(
            "__del__" in vars(gzip.GzipFile),
            reason="a `__del__` that closes the repr's own stream is refused",
        ),
    ),
    lambda: heapq.nsmallest(2, ROWS, key=operator.itemgetter(1)),
    lambda: html.escape("<a>") + shlex.join(shlex.split("a 'b c'")),
    lambda: inspect.getsource(captured),
    lambda: inspect.signature(showing),
    lambda: ipaddress.ip_network("10.0.0.0/30").broadcast_address,
    lambda: isinstance(ROWS, collections.abc.Sized) and isinstance(abc.ABC, abc.ABCMeta),
    lambda: [(key, list(rows)) for key, rows in itertools.groupby(ROWS, operator.itemgetter(0))],
    lambda: [list(each) for each in itertools.tee(iter(ROWS))],
    lambda: json.loads(json.dumps(dict(ROWS, day=datetime.date.min), default=str)),
    lambda: kind_of(ROWS),
    lambda: logging.getLogger("never.seen").debug("x"),
    lambda: os.path.relpath(pathlib.Path("a").resolve().with_suffix(".b")),
    lambda: pickle.loads(pickle.dumps(ROWS)),
    lambda: random.Random(0).sample(ROWS, 2),
    lambda: re.sub(r"(\w)(\d)", r"\2\1", "a1 " * 20) + re.compile("a+").match("aa")[0],
    lambda: reprlib.repr(list(range(99))),
    lambda: sorted(ROWS, key=functools.cmp_to_key(lambda left, right: left[1] - right[1])),
    lambda: statistics.stdev([1, 2, 4.5]),
    lambda: string.Template("$a").substitute(a=1) + f"{ROWS[0]} {(1).real}",
    lambda: struct.unpack("<2h", struct.pack("<i", 65537)),
    lambda: textwrap.fill("a few well-known words " * 9, 30),
    lambda: threading.current_thread().name + time.strftime("%Y", time.gmtime(0)),
    lambda: typing.get_type_hints(attrs.make_class),
    lambda: (dict[str, typing.Any | None], typing.Literal[1]),
    lambda: urllib.parse.urlparse("http://a/b?" + urllib.parse.urlencode(ROWS)),
    lambda: uuid.uuid5(uuid.NAMESPACE_DNS, "a"),
    lambda: len(weakref.WeakSet([Colour])),
]


@pytest.mark.parametrize("write", HARMLESS)
@isolated
def test_a_harmless_repr_gives_its_own_text(write):
    value = showing(lambda self: write())
    assert safe_repr(value) == repr(value)


@pytest.mark.parametrize("slots", [False, True])
@isolated
def test_a_cached_property_is_shown_and_left_for_the_program_to_fill(slots):
    @attrs.define(slots=slots, repr=False)
    class Order:
        lines: list

        @functools.cached_property
        def total(self):
            return sum(self.lines)

        def __repr__(self):
            return f"Order({self.total}, {self.total})"

    order = Order([1])
    assert safe_repr(order) == "Order(1, 1)"
    order.lines.append(5)
    assert order.total == 6


@isolated
def test_globals_cells_and_classes():
    def count(self):
        global calls
        nonlocal depth
        calls, depth = calls + 1, depth + 1
        type(self).made = calls + depth
        return calls, depth, self.made

    depth = 10
    value = showing(lambda self: [count(self), count(self), calls, depth, globals()["calls"]])
    assert safe_repr(value) == "[(1, 11, 12), (2, 12, 14), 2, 12, 2]"
    assert (calls, depth, hasattr(value, "made")) == (0, 10, False)


@isolated
def test_a_singleton_is_not_new_for_being_initialised_again():
    class Settings:
        instance = None

        def __new__(cls):
            cls.instance = cls.instance or super().__new__(cls)
            return cls.instance

        def __init__(self):
            self.values = {}

    class Borg:
        def __init__(self):
            self.__dict__ = vars(settings)
            self.values = None

    settings = Settings()
    settings.values["region"] = "eu"
    assert safe_repr(showing(lambda self: (Settings().values, Borg().values))) == "({}, None)"
    assert settings.values == {"region": "eu"}


@isolated
def test_stand_ins_leave_caches_contexts_and_warnings_to_the_program():
    def write(self):
        variable.set(cached(1))
        decimal.getcontext().prec = 2
        return variable.get(), decimal.Decimal(1) / 3

    cached, variable = functools.cache(str), contextvars.ContextVar("variable", default=None)
    decimal.getcontext().clear_flags()
    assert safe_repr(showing(write)) == "('1', Decimal('0.33'))"
    assert (cached.cache_info().misses, variable.get()) == (0, None)
    assert (decimal.getcontext().prec, any(decimal.getcontext().flags.values())) == (28, False)


@pytest.mark.parametrize(
    "warn", [lambda: warnings.warn("going", stacklevel=1), lambda: compile("1 is 1", "", "eval")]
)
@isolated
def test_a_warning_behind_a_flag_still_reaches_the_program(warn):
    def timeout(self):
        if not self.warned:
            self.warned = True
            warn()

    options = showing(timeout, warned=False)
    with warnings.catch_warnings(record=True, action="default") as caught:
        assert (safe_repr(options), caught) == ("None", [])
        timeout(options)
    assert len(caught) == 1


@pytest.mark.skipif(sys.version_info >= (3, 14), reason="it is an error there")
@isolated
def test_a_native_warning_is_not_used_up():
    value = showing(lambda self: bool(NotImplemented))
    with warnings.catch_warnings(record=True, action="default") as caught:
        assert (safe_repr(value), caught) == ("True", [])
        repr(value)
    assert len(caught) == 1


@isolated
def test_a_first_log_does_not_set_logging_up():
    logging.root.handlers.clear()
    assert shown(running(lambda: logging.warning("x"))).endswith("(barrier, writes a log)>")
    assert logging.root.handlers == []


@pytest.mark.parametrize(
    "misuse",
    [
        lambda lock: (lock.acquire(), lock.release(1)),
        lambda lock: lock.acquire(False, 1),
        lambda lock: lock.acquire(timeout=[]),
    ],
)
@isolated
def test_a_call_that_raises_leaves_a_lock_as_it_was(misuse):
    lock = threading.RLock()
    lock.acquire()
    assert reason(running(lambda: misuse(lock))) in ("barrier", "error")
    lock.release()
    assert not lock._is_owned()


@isolated
def test_a_subclass_of_list_has_the_length_that_the_repr_gave_it():
    class Rows(list): ...

    rows = Rows([1])
    assert safe_repr(showing(lambda self: (rows.append(2), len(rows))[1])) == "2"
    assert rows == [1]


@isolated
def test_a_mock_keeps_its_count():
    client = mock.Mock(**{"status.return_value": "up"})
    assert safe_repr(showing(lambda self: client.status())) == "'up'"
    assert client.status.call_count == 0


@isolated
def test_a_thread_local_is_still_initialised_for_the_thread():
    class Session(threading.local):
        def __init__(self):
            self.user = "nobody"

    session, seen = Session(), []
    value = showing(lambda self: session.user)
    thread = threading.Thread(target=lambda: seen.extend([reason(value), session.user]))
    thread.start()
    thread.join()
    assert (seen, safe_repr(value)) == (["barrier", "nobody"], "'nobody'")


@isolated
def test_a_lazy_proxy_is_not_forced():
    proxy = lazy_object_proxy.Proxy(lambda: [1])
    uses = [str, len, list, bool, lambda proxy: proxy.copy(), lambda proxy: f"{proxy}"]
    values = [showing(lambda self, use=use: use(proxy)) for use in uses]
    assert [reason(value) for value in values] == ["barrier"] * len(uses)
    assert not proxy.__resolved__
    assert [repr(value) for value in values[:2]] == [safe_repr(value) for value in values[:2]]


class Closer:
    def __init__(self, rows):
        self.rows, self.cycle = rows, self

    def __del__(self):
        self.rows.clear()


def tidying(rows):
    try:
        yield
    finally:
        rows.clear()


def left_suspended(rows):
    cycle = [tidying(rows)]
    cycle.append(cycle)
    next(cycle[0])


def with_special(name, make):
    return lambda rows: type("Odd", (), {name: make(rows)})()


def dead_reference():
    return weakref.ref(set())


@pytest.mark.parametrize(
    ("make", "use"),
    [
        (lambda rows: rows, Closer),
        (lambda rows: rows, lambda rows: (Closer(rows), time.sleep(0))),
        (lambda rows: rows, left_suspended),
        (lambda rows: rows, lambda rows: weakref.ref(set(), rows.append)),
        (lambda rows: rows, lambda rows: csv.writer(types.SimpleNamespace(write=rows.append))),
        (lambda rows: (rows, dead_reference()), lambda s: max(s[1:], key=lambda _: s[0].pop())),
        (Closer, lambda closer: closer.__del__()),
        (with_special("__len__", lambda rows: rows.pop), len),
        (with_special("__len__", lambda rows: property(lambda self: rows.pop)), bool),
        (with_special("__getitem__", lambda rows: rows.pop), lambda odd: odd[0]),
        (with_special("__getattr__", lambda rows: rows.append), lambda odd: odd.name),
        (
            with_special("__repr__", lambda rows: functools.partial(rows.pop)),
            lambda odd: str([odd]),
        ),
        (with_special("__iter__", lambda rows: lambda self: iter(rows.pop, 1)), list),
        (with_special("name", lambda rows: property(rows.append)), lambda odd: odd.name),
        (lambda rows: collections.defaultdict(rows.pop), lambda table: "%(a)s" % table),  # noqa: UP031
        (lambda rows: map(rows.pop, [0]), lambda drawn: dict([drawn])),
    ],
)
@isolated
def test_native_code_and_finalizers_reach_nothing_older(make, use, capfd):
    rows = [1, 2]
    subject = make(rows)
    safe_repr(running(lambda: use(subject)))
    gc.collect()
    assert rows == [1, 2]
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize(
    "action",
    [
        lambda self: memoryview(self.buffer).__setitem__(0, 1),
        lambda self: io.BytesIO(b"x").readinto(memoryview(self.buffer)),
        lambda self: io.TextIOWrapper(self.stream),
        lambda self: type("Plugin", (Closer,), {}),
        lambda self: self.lock.release(),
        lambda self: self.future.result(),
    ],
)
@isolated
def test_what_no_overlay_can_stand_for_is_refused(action):
    value = showing(action, buffer=bytearray(1), stream=io.BytesIO(), lock=threading.Lock())
    value.future = concurrent.futures.Future()
    value.future.set_exception(error := KeyError())
    value.lock.acquire()
    assert reason(value) == "barrier"
    gc.collect()
    assert (value.buffer, value.stream.closed, value.lock.locked()) == (b"\0", False, True)
    assert (error.__traceback__, Closer.__subclasses__()) == (None, [])


@pytest.mark.parametrize("leave", [lambda rows: rows.close(), lambda rows: None])
@isolated
def test_a_generator_that_the_repr_leaves_unfinished_is_no_interrupt(leave):
    def numbers():
        with contextlib.nullcontext():
            yield 1

    def first(self):
        rows = numbers()
        number = next(rows)
        leave(rows)
        del rows
        return f"First({number})"

    assert safe_repr(type("First", (), {"__repr__": first})()) == "First(1)"
