"""Reprs that follow links."""

import dataclasses
import functools
import json
import pprint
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


class Helper:  # RL201
    def __init__(self, master):
        self.master = master

    def __repr__(self):
        return f"Helper({self.master!r})"


class Master:
    def __init__(self):
        self._helper = Helper(self)


class LoopsOverFields(Master):  # RL201
    def __repr__(self):
        return ", ".join(f"{name}={value!r}" for name, value in sorted(vars(self).items()))


class LoopsOverFieldNames(Master):  # RL201
    def __repr__(self):
        names = list(self.__dict__)
        names.sort()
        return ", ".join(repr(getattr(self, name)) for name in names)


class PrettyPrintsFields(Master):  # RL201
    def __repr__(self):
        return pprint.pformat(self.__dict__)


class LoopsOverPublicFields(Master):
    def __repr__(self):
        fields = sorted(vars(self).items())
        return ", ".join(repr(value) for name, value in fields if not name.startswith("_"))


class DictGuardsItself(Master):
    def __repr__(self):
        return repr(self.__dict__)


class IsItsOwnDict(dict):
    def __init__(self):
        self.__dict__ = self

    def __repr__(self):
        return " ".join(f"{self.__dict__[name]}" for name in self.__dict__)


class Timer:  # RL201
    def __init__(self, action):
        self.action = action

    def __repr__(self):
        return f"Timer({self.action!r})"


class HandsOverAMethod:  # RL201
    def __init__(self):
        self.timer = Timer(self.tick)

    def tick(self):
        return 1

    def __repr__(self):
        return f"Clock({self.timer!r})"


class Attached:
    def __init__(self, host):
        self.host = host


class Plug(Attached):  # RL201
    def __init__(self, name, socket):
        super().__init__(socket)
        self.name = name

    def __repr__(self):
        return f"Plug({self.host!r})"


class RenamedOnTheWay:  # RL201
    def __init__(self):
        self.plug = Plug("main", self)

    def __repr__(self):
        return f"Socket({self.plug!r})"


class Page:  # RL201
    def bind(self, book):
        self.book = book

    def __repr__(self):
        return f"Page({self.book!r})"


class AttachesByMethod:  # RL201
    def open(self, page: Page):
        self.page = page
        page.bind(self)

    def __repr__(self):
        return f"Book({self.page!r})"


class ShowsOnlyKeys:  # RL301
    def __init__(self, names, above=None):
        self.above = above
        self.below = {name: ShowsOnlyKeys([], self) for name in names}

    def __repr__(self):
        return f"{self.above!r}: " + ", ".join([repr(name) for name in self.below])


class ShowsValues:  # RL201 RL301
    def __init__(self, names, above=None):
        self.above = above
        self.below = {name: type(self)([], self) for name in names}

    def __repr__(self):
        return f"{self.above!r}: " + ", ".join([repr(node) for node in self.below.values()])


class Transform:
    _inverse = None

    def inverse(self):
        if self._inverse is None:
            self._inverse = Inverse(self)
        return self._inverse


class Inverse(Transform):
    def __init__(self, transform):
        self._inverse = transform

    def __repr__(self):
        return f"Inverse({self._inverse!r})"


class SlicesIntoItsOwnClass:  # RL301
    def __init__(self, pairs):
        self.pairs = pairs

    def __getitem__(self, index):
        if isinstance(index, slice):
            return type(self)(self.pairs[index])
        return self.pairs[index][1]

    def __repr__(self):
        return repr(list(self))


class ChecksInAGenerator:
    def __init__(self):
        self.index = self

    def shown(self):
        for name, value in vars(self).items():
            yield (name, "..." if value is self else value)

    def __repr__(self):
        return ", ".join(f"{name}={value!r}" for name, value in self.shown())


class KeepsPrivateFieldsApart(LoopsOverFields):
    def __setattr__(self, name, value):
        if not name.startswith("_"):
            super().__setattr__(name, value)


class SerialisesItself(dict):
    def __init__(self):
        self.shown = self

    def __repr__(self):
        return json.dumps(self.shown)
