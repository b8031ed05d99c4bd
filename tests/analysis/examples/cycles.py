"""Reprs that follow links."""

import dataclasses
import functools
import reprlib
import weakref


class Folder:  # RL201
    def __init__(self):
        self.children = []

    def add(self, child):
        child.folder = self
        self.children.append(child)

    def __repr__(self):
        return f"Folder({self.children[:3]})"


class File:  # RL201
    def __repr__(self):
        return f"File({self.folder!r})"


class ListGuardsItself:  # RL301
    def __init__(self):
        self.children = []

    def add(self, child):
        child.holder = self
        self.children.append(child)

    def __repr__(self):
        return f"({self.holder!r}, {self.children!r})"


class Peer:  # RL201
    def pair(self, other):
        self.peer = other
        other.peer = self

    def __repr__(self):
        return f"Peer({self.peer})"


class GuardedPeer:
    def pair(self, other: "GuardedPeer"):
        self.twin = other
        other.twin = self

    @reprlib.recursive_repr()
    def __repr__(self):
        return f"Peer({self.twin})"


class GuardedByHand:
    _showing = False

    def pair(self, other: "GuardedByHand"):
        self.mate = other
        other.mate = self

    def __repr__(self):
        if self._showing:
            return "..."
        self._showing = True
        try:
            return f"Peer({self.mate})"
        finally:
            self._showing = False


class Owner:
    def __init__(self):
        self.part = WeakPart(self)

    def __repr__(self):
        return f"Owner({self.part!r})"


class WeakPart:
    def __init__(self, owner):
        self.owner = weakref.ref(owner)

    def __repr__(self):
        return f"Part({self.owner!r})"


@dataclasses.dataclass
class Record:
    keeper: object


class GeneratedReprIsGuarded:
    def __init__(self):
        self.record = Record(self)

    def __repr__(self):
        return f"Keeper({self.record!r})"


class PartialOfOwnMethod:  # RL201
    def __init__(self):
        self.callback = functools.partial(self.run, 1)

    def run(self, count):
        return count

    def __repr__(self):
        return f"Job({self.callback!r})"


class OwnRoot:  # RL201
    def __init__(self, root=None):
        self.root = root or self

    def __repr__(self):
        return f"Node({self.root!r})"


class OwnRootChecked:
    def __init__(self, root=None):
        self.root = root or self

    def __repr__(self):
        return "Root()" if self.root is self else f"Node({self.root!r})"
