"""Lookups that raise the wrong error. Each class can be called with no argument."""

import collections
import importlib
from typing import ClassVar


class Subscripts:  # RL104
    fields: ClassVar = {}

    def __getattr__(self, name):
        return self.fields[name]


class AsksItself(dict):  # RL104
    def __getattr__(self, name):
        return self[name]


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


class StandsInForMost:  # RL104
    def __getattr__(self, name):
        if name == "__file__":
            return ""
        raise RuntimeError("no application is set up")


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


class HasEveryKey:
    counts: ClassVar = collections.Counter()

    def __getattr__(self, name):
        return self.counts[name]


class LooksAtTheError:
    def __getattr__(self, name):
        try:
            return importlib.import_module(name)
        except ModuleNotFoundError as error:
            if error.name != name:
                raise
            raise AttributeError(name) from None


class MakesWhatIsMissing:  # RL404
    def __init__(self):
        self.made = {}

    def __getattr__(self, name):
        if name == "made":
            raise AttributeError(name)
        if name not in self.made:
            self.made[name] = object()
        return self.made[name]


class GivesItADefault:  # RL404
    def __init__(self):
        self.made = {}

    def __getattr__(self, name):
        if name == "made":
            raise AttributeError(name)
        self.made.setdefault(name, 0)
        return self.made[name]
