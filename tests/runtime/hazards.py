"""Reprs that misbehave, for the guard's tests."""

import itertools
import time


class Tally:
    """Counts in native code, which the guard does not take for a change to the program."""

    def __init__(self):
        self._numbers = itertools.count()
        self.tick = self._numbers.__next__

    @property
    def count(self):
        return int(repr(self._numbers).removeprefix("count(").removesuffix(")"))


class Runs:
    """An object whose repr calls `action`."""

    def __init__(self, action):
        self.action = action

    def __repr__(self):
        self.action()
        return "finished"


def running(action):
    """An instance of a new class, which has no history."""
    return type("Fresh", (Runs,), {})(action)


def step():
    pass


def steps(count):
    for _ in range(count):
        step()


def spin(seconds):
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        pass


def forever():
    while True:
        step()


class Packet:
    """Unbuilt, it recurses and catches the RecursionError, at exponential cost."""

    reprs = Tally()

    def __getattr__(self, name):
        try:
            return getattr(self.target, name)
        except RuntimeError:
            raise AttributeError(f"{self} has no {name}") from None

    def __repr__(self):
        Packet.reprs.tick()
        return f"Packet({self.target})"


def built_packet():
    packet = Packet()
    packet.target = 1
    return packet
