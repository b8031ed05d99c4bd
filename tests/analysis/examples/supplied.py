"""Reprs, classes and methods that are chosen by code outside the class's own repr."""

import os
import urllib.request


def show_size(self):
    return str(os.path.getsize(self.path))


def sized(cls):
    cls.__repr__ = show_size
    return cls


def sized_if(wanted):
    def decorate(cls):
        if wanted:
            cls.__repr__ = show_size
        return cls

    return decorate


@sized
class FromADecorator:  # RL401
    pass


@sized_if(True)
class FromAFactory:  # RL401
    pass


@sized_if(False)
class NotAskedFor:
    pass


class Sizing(type):
    def __new__(cls, name, bases, members):
        members.setdefault("__repr__", show_size)
        return super().__new__(cls, name, bases, members)


class FromAMetaclass(metaclass=Sizing):  # RL401
    pass


class KeepsItsOwn(metaclass=Sizing):
    def __repr__(self):
        return "own"


class GivesSubclasses:
    def __init_subclass__(cls):
        cls.__repr__ = show_size


class FromABase(GivesSubclasses):  # RL401
    pass


class Link:
    def get(self, url):
        return urllib.request.urlopen(url)


class ClassInAField:  # RL401
    link_class = Link

    def __init__(self):
        self._link_class = self.link_class

    def __repr__(self):
        return str(self._link_class().get(self.url))


class MethodInAField:  # RL401
    def __init__(self):
        self.describe = self.describe_remote

    def describe_remote(self):
        return str(urllib.request.urlopen(self.url))

    def __repr__(self):
        return self.describe()


class HarmlessMethodInAField:
    def __init__(self):
        self.describe = self.describe_local

    def describe_local(self):
        return "local"

    def __repr__(self):
        return self.describe()
