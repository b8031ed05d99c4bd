"""Operators and formatting call methods without naming them."""

import functools


class Hook:  # RL101 RL104
    def __getattr__(self, name):
        return self._fields[name]


class Length(Hook):  # RL101 RL102 RL104
    def __len__(self):
        return self._size

    def __repr__(self):
        return f"<{len(self)}>"


class Truth(Hook):  # RL101 RL102 RL104
    def __bool__(self):
        return self._on

    def __repr__(self):
        return "on" if self else "off"


class Iteration(Hook):  # RL101 RL102 RL104
    def __iter__(self):
        yield self._first

    def __repr__(self):
        return str(tuple(self))


class GeneratorNeverRuns(Hook):  # RL101 RL104
    def rows(self):
        yield self._first

    def __repr__(self):
        return f"<{self.rows()}>"


class Membership(Hook):  # RL101 RL102 RL104
    def __contains__(self, key):
        return key in self._keys

    def __repr__(self):
        return str("a" in self)


class Alias(Hook):  # RL101 RL102 RL104
    def __str__(self):
        return self._title

    __repr__ = __str__


class FormatField(Hook):  # RL101 RL102 RL104
    def __repr__(self):
        return "<{0._title}>".format(self)


class NeedsNoField(Hook):  # RL101 RL104
    def __repr__(self):
        return f"<{type(self).__name__} at {id(self):#x}>"


class StrAndReprCallEachOther:  # RL102
    def __str__(self):
        return repr(self)

    def __repr__(self):
        return "<%s>" % self


class TextHasItsOwnStr(str):
    def __repr__(self):
        return f"Text({self})"


class NumberHasNot(float):  # RL102
    def __repr__(self):
        return f"Number({self})"


class NumberWithFormatSpec(float):
    def __repr__(self):
        return f"Number({self:.2f})"


class ErrorHasItsOwnStr(ValueError):
    def __repr__(self):
        return f"Error({self})"


class Parent:
    def __repr__(self):
        return f"<{self.describe()}>"

    def describe(self):
        return "parent"


class ThroughSuper(Parent):  # RL102
    def describe(self):
        return super().__repr__()


def describe(prefix, value):
    return prefix + repr(value)


class ThroughPartial:  # RL102
    def __repr__(self):
        return functools.partial(describe, "<")(self)
