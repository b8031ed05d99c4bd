"""Values for hosts to show. A repr or a probe that must never run ends the process."""

import collections.abc
import dataclasses
import datetime
import enum
import faulthandler
import os
from pathlib import PurePosixPath

HIDDEN = "must stay hidden"
CARD = "-".join(["4111"] * 2)  # not spelled out, since hosts show source too


def die(status):
    faulthandler.dump_traceback(2, all_threads=False)
    os._exit(status)


class Listed:
    def __repr__(self):
        die(90)


@dataclasses.dataclass
class ListedRecord:
    secret: str = dataclasses.field(default_factory=lambda: HIDDEN)


class ListedMapping(dict):
    pass


class Exponential:
    """On no list, and never finished: only the guard can stop its repr."""

    def __repr__(self):
        return f"Exponential({self.name})"

    def __getattr__(self, key):
        try:
            return self.fields[key]
        except Exception:
            raise AttributeError(f"{self!r} has no {key}") from None


class Touchy:
    def __repr__(self):
        return "Touchy()"

    def __getattr__(self, key):
        die(91)


class VeryTouchy:
    def __repr__(self):
        return "VeryTouchy()"

    def __getattribute__(self, key):
        die(92)


def query():
    die(93)


@dataclasses.dataclass
class LazyRecord:
    """Pretty-printers read the field themselves, as they do a mapped row's."""

    orders: list


LazyRecord.orders = property(lambda self: query(), lambda self, value: None)


class LazyList(list):
    def __iter__(self):
        return iter(query())

    def __repr__(self):
        return f"LazyList({list(self)})"


class LazySequence(collections.abc.Sequence):
    def __len__(self):
        return len(query())

    def __getitem__(self, index):
        return query()[index]

    def __repr__(self):
        return f"LazySequence({list(self)})"


class Account:
    """Its repr leaves out the card on purpose, and is stopped by a barrier."""

    def __init__(self):
        self.card = CARD

    def __repr__(self):
        return f"Account({query()})"


class Asked:
    """The guard refuses its repr, which does no harm when somebody asks for it."""

    def __repr__(self):
        with open(os.devnull) as file:
            return f"Asked({file.read() or 'asked'})"


class OrderError(Exception):
    def __str__(self):
        return f"cannot ship {self.args[0]!r}"


class Label:
    """Its repr is on no list, and crashes until `__init__` has finished."""

    def __init__(self):
        self.handle = None
        raise ValueError("no text", self)

    def __repr__(self):
        die(96)


def raised_by(function):
    try:
        function()
    except ValueError as error:
        return error


@dataclasses.dataclass
class Point:
    x: int
    y: object


Pair = collections.namedtuple("Pair", "left right")

Colour = enum.Enum("Colour", "red green")


class Options:
    """It computes its attributes, with no harm done."""

    def __init__(self, **given):
        self.given = given

    def __getattr__(self, name):
        if name not in self.given:
            raise AttributeError(name)
        return self.given[name]

    def __dir__(self):
        return [*self.given, "count"]

    def __repr__(self):
        return f"Options({self.given})"

    @property
    def count(self):
        return len(self.given)


class Shouted(dict):
    def __getitem__(self, key):
        return super().__getitem__(key).upper()

    def items(self):
        return [(key, self[key]) for key in self]


# Each value, and what its text must hold.
HAZARDS = [
    (Listed, "<values.Listed "),
    (lambda: [1, {"item": Listed()}], "<values.Listed "),
    (lambda: {Listed(): 1}, "<values.Listed "),
    (lambda: Point(1, Listed()), "<values.Listed "),
    (lambda: slice(Listed()), "<values.Listed "),
    (ListedRecord, "<values.ListedRecord "),
    (lambda: ListedMapping(secret=HIDDEN), "<values.ListedMapping "),
    (Exponential, "<values.Exponential "),
    (lambda: [Exponential()], "<values.Exponential "),
    (Touchy, "Touchy"),
    (lambda: [Touchy()], "Touchy"),
    (VeryTouchy, "VeryTouchy"),
    (lambda: [VeryTouchy()], "VeryTouchy"),
    (lambda: LazyRecord([]), "<values.LazyRecord "),
    (lambda: [LazyRecord([])], "<values.LazyRecord "),
    (LazyList, "<values.LazyList "),
    (LazySequence, "<values.LazySequence "),
    (Account, "<values.Account "),
    (lambda: [Account()], "<values.Account "),
]

# Each exception, and what its message must hold.
ERRORS = [
    (lambda: ValueError(Listed()), "<values.Listed "),
    (lambda: ValueError("cannot ship", Exponential()), "('cannot ship', <values.Exponential "),
    (lambda: KeyError(Exponential()), "<values.Exponential "),
    (lambda: OrderError(Listed()), "cannot ship <values.Listed "),
    (lambda: OrderError(Exponential()), "<values."),
    (lambda: ValueError(Account()), "<values.Account "),
    (lambda: raised_by(Label), "('no text', <values.Label (unbuilt)"),
]

HARMLESS = [
    42,
    "naïve\n" * 2000,
    list(range(3000)),
    {"b": [1, (2,)], "a": {3: {4: {5: {6: {7: {8: {9: None}}}}}}}},
    Point(1, [Point(n, "x" * 30) for n in range(40)]),
    Pair(1, 2),
    collections.OrderedDict(a=1),
    collections.UserDict(a=1),
    collections.deque(range(200)),
    PurePosixPath("/a/b"),
    ValueError("why"),
    [datetime.date(2000, 1, 2), Colour.red],
    Options(y="a"),
    {"nested": [Options(y="a"), Shouted(key="a")]},
    Shouted({f"key {n}": "a" for n in range(30)}),
    collections.UserList([1, Point(2, collections.UserList([3]))]),
]

# What the text of each of rows.lazy_values() must hold.
ROWS = ["rows.CustomerWithManyOrders ", "rows.CustomerWithManyOrders ", "QuerySet ", "rows.Book "]
