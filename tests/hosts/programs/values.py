"""Values for hosts to show. A repr or a probe that must never run ends the process."""

import collections
import dataclasses
import os
from pathlib import PurePosixPath


class Listed:
    def __repr__(self):
        os._exit(90)


@dataclasses.dataclass
class ListedRecord:
    secret: str = "must stay hidden"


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
        os._exit(91)


class VeryTouchy:
    def __repr__(self):
        return "VeryTouchy()"

    def __getattribute__(self, key):
        os._exit(92)


@dataclasses.dataclass
class Point:
    x: int
    y: object


Pair = collections.namedtuple("Pair", "left right")

# Each value, and what its text must hold.
HAZARDS = [
    (Listed, "<values.Listed "),
    (lambda: [1, {"key": Listed()}], "<values.Listed "),
    (lambda: {Listed(): 1}, "<values.Listed "),
    (lambda: Point(1, Listed()), "<values.Listed "),
    (lambda: slice(Listed()), "<values.Listed "),
    (ListedRecord, "<values.ListedRecord "),
    (lambda: ListedMapping(secret="must stay hidden"), "<values.ListedMapping "),
    (Exponential, "<values.Exponential "),
    (lambda: [Exponential()], "<values.Exponential "),
    (Touchy, "Touchy"),
    (lambda: [Touchy()], "Touchy"),
    (VeryTouchy, "VeryTouchy"),
    (lambda: [VeryTouchy()], "VeryTouchy"),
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
]
