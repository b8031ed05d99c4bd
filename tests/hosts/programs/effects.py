"""Have each host show values that looking would change: effects.py expand HOST...

They are slow to make, so each host gets them in a fork, and writes what it saw to HOST.json.
"""

import collections.abc
import dataclasses
import json
import os
import sys
from pathlib import Path

import dask
import dask.array
import numpy as np
import rows
import show
import values
import xarray
from django.utils.functional import SimpleLazyObject

happened = []


class Stream:
    """Whatever reads it uses it up."""

    def __init__(self):
        self.lines = iter(["a", "b"])

    def __iter__(self):
        return self.lines

    def __getitem__(self, index):
        return list(self.lines)[index]

    def __len__(self):
        return len(list(self.lines))

    def __repr__(self):
        return f"Stream({list(self.lines)})"

    @property
    def shape(self):
        return (len(self),)


class Countdown(list):
    """A list that is its own iterator."""

    left = 3

    def __iter__(self):
        return self

    def __next__(self):
        if not self.left:
            raise StopIteration
        self.left -= 1
        return self.left


class Tickets(collections.abc.Mapping):
    def __iter__(self):
        return iter("abc")

    def __len__(self):
        happened.append("counted the tickets")
        return 3

    def __getitem__(self, key):
        happened.append("issued a ticket")
        return len(happened)


@dataclasses.dataclass
class Counter:
    """Every way to look at it counts, and the guard stops none."""

    count: int

    def _tick(self):
        happened.append("read the counter")
        return len(happened)

    def __getattr__(self, name):
        self._tick()
        raise AttributeError(name)

    def __dir__(self):
        return [self._tick() and "count"]

    def __rich_repr__(self):
        yield self._tick()

    def to_dict(self):
        return {"count": self._tick()}


Counter.count = property(Counter._tick, lambda self, value: None)


def _compute():
    happened.append("computed the array")
    return np.arange(3)


def _make_client():
    happened.append("made the client")
    return {"host": "a"}


stream, countdown = Stream(), Countdown()
delayed = dask.array.from_delayed(dask.delayed(_compute)(), (3,), int)
client = SimpleLazyObject(_make_client)
OWN = [stream, countdown, Tickets(), Counter(0), xarray.DataArray(delayed), client]


def kit():
    """A query for one of the rows, or the repr of the account, ends the process."""
    own = [*OWN, values.Exponential(), values.Account()]
    return [*rows.lazy_values(), *own, [*own]]


def look(host, values):
    texts = [show.text_of(host, value) for value in values]
    state = {"happened": happened, "lines": list(stream.lines), "left": countdown.left}
    Path(f"{host}.json").write_text(json.dumps([texts, state]))


if __name__ == "__main__":
    made = kit()
    for name in sys.argv[2:]:
        if not os.fork():
            look(name, made)
            os._exit(0)
        assert os.wait()[1] == 0, name
