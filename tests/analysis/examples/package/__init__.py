from .base import *
from .base import Proxy as Renamed


def __getattr__(name):  # RL101
    if name == "lazy":
        from . import lazy

        return lazy
    raise AttributeError(name)
