"""Reprs that misbehave, for the guard's tests."""

import os
import time

import reprlint

reprlint.load(os.path.join(os.path.dirname(__file__), "hazards.list"))


def outside(function, *arguments):
    """Calls it unchecked, since that list lets reprs call this. It is how one tells a test so."""
    return function(*arguments)


class Diary(list):
    """A list that a repr can really add to."""

    def note(self, event=None):
        outside(self.append, event)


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
    """Takes much time in few steps."""
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        pow(3, 50_000)


def forever():
    while True:
        step()


class Packet:
    """Unbuilt, it recurses and catches the RecursionError, at exponential cost."""

    def __getattr__(self, name):
        try:
            return getattr(self.target, name)
        except RuntimeError:
            raise AttributeError(f"{self} has no {name}") from None

    def __repr__(self):
        return f"Packet({self.target})"


def built_packet():
    packet = Packet()
    packet.target = 1
    return packet
