import collections.abc

import package.base as full

from . import Proxy, Renamed, base
from .base import *

try:
    from not_installed import Proxy as Preferred
except ImportError:
    Preferred = Proxy


class Starred(Proxy):  # RL101
    pass


class ReExported(Renamed):  # RL101
    pass


class Dotted(base.Proxy):  # RL101
    pass


class Absolute(full.Proxy):  # RL101
    pass


class Fallback(Preferred):  # RL101
    pass


class NotExported(Hidden):
    pass


class FromTheStandardLibrary(collections.abc.Mapping):  # RL101
    def __getitem__(self, key):
        return self._items[key]

    def __getattr__(self, name):
        return self.get(name)
