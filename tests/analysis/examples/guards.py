"""Tests on the name, which decide whether a hook reaches its own missing field."""

import contextlib

import not_installed

OWN = frozenset({"_a"}) | {"_target"}


class Unguarded:  # RL101
    def __getattr__(self, name):
        return getattr(self._target, name)


class Equal:
    def __getattr__(self, name):
        if name == "_target":
            raise AttributeError(name)
        return getattr(self._target, name)


class GuardComesTooLate:  # RL101
    def __getattr__(self, name):
        target = self._target
        if name == "_target":
            raise AttributeError(name)
        return getattr(target, name)


class InConstant:
    def __getattr__(self, name):
        if name not in OWN:
            return getattr(self._target, name)
        raise AttributeError(name)


class InSlots:
    __slots__ = ("_target",)

    def __getattr__(self, name):
        if name in type(self).__slots__:
            raise AttributeError(name)
        return getattr(self._target, name)


class Sliced:
    def __getattr__(self, name):
        if name[:1] == "_":
            raise AttributeError(name)
        return getattr(self._target, name)


def is_dunder(name):
    return name.startswith("__") and name.endswith("__")


class HelperTooNarrow:  # RL101
    def __getattr__(self, name):
        if is_dunder(name):
            raise AttributeError(name)
        return getattr(self._target, name)


class Matched:
    def __getattr__(self, name):
        match name:
            case "_a" | "_target":
                raise AttributeError(name)
            case _:
                return getattr(self._target, name)


class ThroughDict:  # RL104
    def __getattr__(self, name):
        return getattr(self.__dict__["_target"], name)


class NoDictToLookIn:  # RL101
    __slots__ = ("_target",)

    def __getattr__(self, name):
        return getattr(self.__dict__.get("_target"), name)


class ThroughObject:
    def __getattr__(self, name):
        return getattr(object.__getattribute__(self, "_target"), name)


class DefaultDoesNotHelp:  # RL101
    def __getattr__(self, name):
        return getattr(getattr(self, "_target", None), name)


class Mangled:
    def __getattr__(self, name):
        if name == "_Mangled__target":
            raise AttributeError(name)
        return getattr(self.__target, name)


class ForgotMangling:  # RL101
    def __getattr__(self, name):
        if name == "__target":
            raise AttributeError(name)
        return getattr(self.__target, name)


class GrowingName:  # RL101
    def __getattr__(self, name):
        return getattr(self, "_" + name)


class RaisesFirst:  # RL104
    def __getattr__(self, name):
        self.__dict__["_ready"]
        return getattr(self._target, name)


class CatchesSomethingElse:  # RL101 RL104
    def __getattr__(self, name):
        try:
            return self._table[name]
        except KeyError:
            return self._other[name]


class CatchesAndGivesUp:  # RL101 RL104
    def __getattr__(self, name):
        try:
            return self._table[name]
        except RuntimeError:
            return None


class CatchesAndFormatsItself:  # RL101 RL102 RL103 RL104
    def __getattr__(self, name):
        try:
            return self._table[name]
        except RuntimeError:
            raise AttributeError(f"{self} has no {name}") from None

    def __repr__(self):
        return self._title


class Suppresses:  # RL101 RL103 RL104
    def __getattr__(self, name):
        with contextlib.suppress(Exception):
            return self._first[name]
        return self._second[name]


class FlagStopsReentry:
    _busy = False

    def __getattr__(self, name):
        if self._busy:
            raise AttributeError(name)
        self._busy = True
        try:
            return getattr(self._target, name)
        finally:
            self._busy = False


class FallsBackFromAnUnknownBase(not_installed.Base):  # RL101
    def __init__(self, target):
        self._target = target

    def __getattr__(self, name):
        try:
            return super().__getattr__(name)
        except AttributeError:
            return getattr(self._target, name)


class Allocates:
    def __new__(cls, *operands):
        made = object.__new__(cls)
        made.operands = operands
        return made

    def __getattr__(self, name):
        return getattr(self.operands[0], name)


class AllocatesThroughItsBase(Allocates):
    def __new__(cls, *operands):
        made = super().__new__(cls, *operands)
        made.count = len(operands)
        return made


class PassesOverItsBase(Allocates):  # RL101
    def __new__(cls):
        made = object.__new__(cls)
        made.count = 0
        return made


class LeavesALocalUnbound:  # RL104
    def __getattribute__(self, name):
        with contextlib.suppress(AttributeError):
            target = object.__getattribute__(self, "_target")
        return getattr(target, name)


class AsksItselfForAField:  # RL104
    def __getattr__(self, name):
        if name.startswith("_"):
            return self.__dict__[name]
        return getattr(self._target, name)
