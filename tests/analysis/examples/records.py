"""Generated reprs, and records as their libraries make them."""

import dataclasses
import os
import typing

import attr
import attrs
import pydantic


class Pair(typing.NamedTuple):
    inner: object

    def __getattr__(self, name):
        return getattr(self.inner, name)


@attr.s
class PlainDefault:
    target: object = None

    def __getattr__(self, name):
        return getattr(self.target, name)


@attr.s(auto_attribs=True)
class DefaultTakenAway:  # RL101 RL102
    target: object = None

    def __getattr__(self, name):
        return getattr(self.target, name)


@attrs.define(repr=True)
class Overwritten:
    def __repr__(self):
        return str(self)


@attr.s(auto_detect=True)
class Kept:  # RL102
    def __repr__(self):
        return str(self)


class Private(pydantic.BaseModel):  # RL101
    _target: object = pydantic.PrivateAttr()

    def __getattr__(self, name):
        return getattr(self._target, name)


class Defaulted(pydantic.BaseModel):  # RL101
    target: object = None

    def __getattr__(self, name):
        return getattr(self.target, name)


class OnTheClass(pydantic.BaseModel):
    target: typing.ClassVar[object] = None

    def __getattr__(self, name):
        return getattr(self.target, name)


class FileSize:
    def __get__(self, instance, owner=None):
        return 0 if instance is None else os.path.getsize(instance.path)

    def __set__(self, instance, value):
        pass


@dataclasses.dataclass
class WithDescriptor:  # RL401
    path: str
    size: int = FileSize()


@attrs.define
class WithFormatter:  # RL401
    path: str = attrs.field(repr=lambda path: str(os.path.getsize(path)))


@attrs.define
class WithHarmlessFormatter:
    path: str = attrs.field(repr=os.path.basename)


class Computed(pydantic.BaseModel):  # RL401
    path: str

    @pydantic.computed_field
    @property
    def size(self) -> int:
        return os.path.getsize(self.path)


class ComputedButHidden(pydantic.BaseModel):
    path: str

    @pydantic.computed_field(repr=False)
    @property
    def size(self) -> int:
        return os.path.getsize(self.path)


@dataclasses.dataclass
class Course:  # RL301
    students: "list[Student]"


@dataclasses.dataclass
class Student:  # RL301
    courses: list[Course]


@dataclasses.dataclass
class Shop:
    customers: "list[Customer]"


@dataclasses.dataclass
class Customer:
    shops: list[Shop] = dataclasses.field(repr=False)
