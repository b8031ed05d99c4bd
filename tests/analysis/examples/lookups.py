"""Lookups that raise the wrong error. Each class can be called with no argument."""

import collections
from typing import ClassVar


class Subscripts:  # RL104
    fields: ClassVar = {}

    def __getattr__(self, name):
        return self.fields[name]


class AsksItself(dict):  # RL104
    def __getattr__(self, name):
        return self[name]


class BorrowsGetitem(dict):  # RL104
    __getattr__ = dict.__getitem__


class Inherits(AsksItself):  # RL104
    pass


class RaisesOutright:  # RL104
    def __getattr__(self, name):
        if name == "size":
            return 1
        raise ValueError(f"no {name}")


class ThroughAHelper:  # RL104
    def find(self, key):
        raise LookupError(key)

    def __getattr__(self, name):
        return self.find(name)


class CatchesAnother(dict):  # RL104
    def __getattr__(self, name):
        try:
            return self[name]
        except IndexError:
            raise AttributeError(name) from None


class StandsIn:  # RL104
    def __getattr__(self, name):
        raise ImportError("install the library")


class Converts(dict):
    def __getattr__(self, name):
        try:
            return self[name]
        except KeyError:
            raise AttributeError(name) from None


class MissingError(KeyError, AttributeError):
    pass


class RaisesBoth:
    def __getattr__(self, name):
        raise MissingError(name)


class GivesNone(dict):
    __getattr__ = dict.get


class HasEveryKey(collections.Counter):
    def __getattr__(self, name):
        return self[name]
