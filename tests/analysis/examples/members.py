"""What is, and is not, there before __init__ runs."""

import dataclasses
import functools
import sys
import types
import typing

import numpy

T = typing.TypeVar("T")


class Base(typing.Generic[T]):  # RL101
    def __getattr__(self, name):
        return getattr(self.target, name)


class Inherits(Base[int]):  # RL101
    pass


class HasDefault(Base):
    target = None


class AnnotationIsNoDefault(Base):  # RL101
    target: object


class SlotHidesDefault(HasDefault):  # RL101
    __slots__ = ("target",)


class Mixin:
    target = None


class DefaultFromMixin(Base, Mixin):
    pass


class SetByNew(Base):
    def __new__(cls):
        self = super().__new__(cls)
        self.target = None
        return self


class SetAfterwards(Base):
    pass


SetAfterwards.target = None


class Property(Base):  # RL101
    @property
    def target(self):
        return self._target


class CachedProperty(Base):  # RL101
    @functools.cached_property
    def target(self):
        return self._load(self._source)


class PropertyNeedsNothing(Base):
    @property
    def target(self):
        return sys


class Lazy:
    def __init__(self, function):
        self.function = function

    def __get__(self, instance, owner):
        return self.function(instance)


class OwnDescriptor(Base):  # RL101
    @Lazy
    def target(self):
        return self._target


class OnlyForTypeCheckers(Base):  # RL101
    if typing.TYPE_CHECKING:
        target = None


class OnThisVersion(Base):
    if sys.version_info >= (3, 8):
        target = None


@dataclasses.dataclass
class FieldWithDefault(Base):
    target: object = dataclasses.field(default=None)


@dataclasses.dataclass
class FieldWithFactory(Base):  # RL101 RL102
    target: object = dataclasses.field(default_factory=list)


@dataclasses.dataclass(slots=True, repr=False)
class DefaultBecomesSlot(Base):  # RL101
    target: object = None


class Module(types.ModuleType):  # RL101 RL102
    def __getattr__(self, name):
        return getattr(self.target, name)


class Meta(type):  # RL101 RL104
    def __getattr__(cls, name):
        return cls.registry[name]


class MetaUsesWhatTypeProvides(type):
    def __getattr__(cls, name):
        raise AttributeError(f"{cls.__name__} has no {name}")


class AssignsThroughItself:  # RL101
    def __setattr__(self, name, value):
        self.dirty = True
        super().__setattr__(name, value)


class AssignsThroughObject:
    def __setattr__(self, name, value):
        object.__setattr__(self, "dirty", True)
        object.__setattr__(self, name, value)


class ReadyTooSoon:  # RL101 RL104
    def __init__(self):
        self.ready = True
        self.size = self.width
        self.table = {}

    def __getattr__(self, name):
        if "ready" not in vars(self):
            raise AttributeError(name)
        return self.table[name]


def make_class():
    class Local(Base):  # RL101
        pass

    return Local


class Retyped(numpy.ndarray):
    """Every array has a `dtype`, though a method assigns it."""

    def retype(self, kind):
        self.dtype = kind

    def __getattr__(self, name):
        return getattr(self.dtype, name)


class GivesAliases(type):
    def __new__(cls, name, bases, body):
        body["_aliases"] = {}
        return super().__new__(cls, name, bases, body)


class AliasesFromItsMetaclass(metaclass=GivesAliases):
    _aliases = None

    def __getattr__(self, name):
        try:
            return self._aliases[name]
        except KeyError:
            raise AttributeError(name) from None
