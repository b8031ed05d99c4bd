"""Cycles whose links no method of the class makes, and recursions that are not certain."""

from __future__ import annotations

import contextlib
import dataclasses


class Team:  # RL201 RL301
    def __init__(self):
        self.players: list[Player] = []

    def __repr__(self):
        return ", ".join(repr(player) for player in self.players)


class Player:  # RL201 RL301
    def __init__(self, team: Team):
        self.team = team

    def __repr__(self):
        return f"Player({self.team!r})"


class Branch:
    def __init__(self, body: Block):
        self.body = body

    def __repr__(self):
        return f"Branch({self.body!r})"


class Block:
    """Each is complete when it is made, so these form a tree."""

    def __init__(self, first: Branch | str):
        self.first = first

    def __repr__(self):
        return f"Block({self.first!r})"


class Chain:
    next: Chain | None = None

    def __repr__(self):
        return f"Chain({self.next!r})"


class Fork:
    left: Fork | None = None
    right: Fork | None = None

    def __repr__(self):
        return f"Fork({self.left!r}, {self.right!r})"


class DoubleChain:  # RL201
    prev: DoubleChain | None = None
    next: DoubleChain | None = None

    def __repr__(self):
        return f"DoubleChain({self.prev!r}, {self.next!r})"


class ListsItself:
    def __repr__(self):
        names = [name for name in dir(self) if not name.startswith("_")]
        return ", ".join(f"{name}={getattr(self, name)!r}" for name in names)


class Car(ListsItself):  # RL201
    def __init__(self):
        self.driver = None


class Driver(ListsItself):  # RL201
    def __init__(self, car):
        self.car = car


class Passenger(ListsItself):
    def __init__(self, car):
        self.car = car


def hire(car: Car):
    car.driver = Driver(car)
    return Passenger(car)


class Shelf:  # RL201
    def __init__(self):
        self.books = {}

    def __repr__(self):
        return f"Shelf({self.books.get('first')!r})"


class Book:  # RL201
    def __init__(self):
        self.shelf = None

    def __repr__(self):
        return f"Book({self.shelf})"


class Librarian:
    def put_away(self, book, shelf):
        shelf.books["first"] = book
        book.shelf = shelf


class Room:  # RL201 RL301
    def __init__(self):
        self.exits = {}

    def join(self, other):
        self.exits[id(other)] = other
        other.exits[id(self)] = self

    def __repr__(self):
        return ", ".join(f"{name}={room!r}" for name, room in self.exits.items())


class Button:  # RL201
    def __init__(self):
        self.on_click = None

    def click(self):
        pass

    def __repr__(self):
        return f"Button({self.on_click!r})"


def wire(button: Button):
    button.on_click = button.click


class Emitter:
    def __init__(self):
        self.listeners = []

    def listen(self, listener):
        self.listeners.append(listener)


class ListensToItself(Emitter):  # RL201
    def __init__(self):
        super().__init__()
        self.listen(self.log)

    def log(self):
        pass

    def __repr__(self):
        return f"Emitter({self.listeners[0]!r})"


class CatchesOnce(ListensToItself):  # RL201
    def __repr__(self):
        try:
            return repr(self.listeners[0])
        except RecursionError:
            return "..."


class CatchesEachTime(ListensToItself):  # RL103 RL201
    def __repr__(self):
        first = last = "..."
        try:
            first = repr(self.listeners[0])
        except Exception:
            contextlib.nullcontext()
        try:
            last = repr(self.listeners[-1])
        except Exception:
            contextlib.nullcontext()
        return first + last


class View:
    def __init__(self, owner):
        self.owner = owner

    def __repr__(self):
        return f"View({self.owner!r})"


class WrapsItself:  # RL102 RL201
    @property
    def view(self):
        return View(self)

    def __repr__(self):
        return f"Owner({self.view!r})"


@dataclasses.dataclass
class Pointer:
    target: object


class WrapsItselfInAMode:  # RL201
    _tracing = False

    @classmethod
    def trace(cls):
        cls._tracing = True

    def __repr__(self):
        return repr(Pointer(self)) if self._tracing else "plain"


class ModeThatNothingSets:
    _tracing = False

    def __repr__(self):
        return repr(Pointer(self)) if self._tracing else "plain"


class MarkerThatNothingSets:
    def __repr__(self):
        return repr(self) if hasattr(self, "_delegates") else "plain"


class MarkerThatIsSet(MarkerThatNothingSets):  # RL102
    def delegate(self):
        self._delegates = True


PRINTERS = {}


def prints(function):
    PRINTERS[function.__name__] = function
    return function


@prints
def crate(value):
    return "crate"


class LooksUpAPrinter:
    def __repr__(self):
        printer = PRINTERS.get("crate")
        return printer(self) if printer else repr(self)


class GivesADefault(type):
    def __new__(mcs, name, bases, body):
        body.setdefault("_target", None)
        return super().__new__(mcs, name, bases, body)


class HasItsDefault(metaclass=GivesADefault):
    def __getattr__(self, name):
        return getattr(self._target, name)


class LacksItsDefault(metaclass=GivesADefault):  # RL101
    def __getattr__(self, name):
        return getattr(self._other, name)


def spell(items):
    return str(items[0]) + spell(items[1:]) if items else ""


def spell_by_halves(items):
    half = len(items) // 2
    return spell_by_halves(items[:half]) + spell_by_halves(items[half:]) if half else "."


class PeelsOneItemACall:  # RL102
    def __repr__(self):
        return spell(self.items)


class PeelsOnlyAFew:
    def __repr__(self):
        return spell(self.items[:10])


class Halves:
    def __repr__(self):
        return spell_by_halves(self.items)


class BuildsATree:
    def __init__(self, labels):
        groups = {}
        for label in labels:
            groups[label.head] = {}
        self._children = [BuildsATree(group) for group in groups.values()]

    def __getattr__(self, name):
        raise AttributeError(name)


class Run:  # RL301
    """Either run takes in the other, and never both."""

    def __init__(self):
        self.pieces = []

    def __repr__(self):
        return " ".join(map(repr, self.pieces))


def join_runs(left, right, is_appended):
    if is_appended:
        left.pieces.append(right)
    else:
        right.pieces.insert(0, left)
