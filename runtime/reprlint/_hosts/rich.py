"""rich: the locals in its tracebacks and in structlog's. What the program prints is asked for.

The printer's walk is a closure, which cannot be wrapped. So a copy of it is told that each value
which needs care is a leaf, and those leaves are filled in afterwards, each by a walk of its own.
"""

import inspect
from collections.abc import Callable
from types import FunctionType, ModuleType, SimpleNamespace
from typing import Any

from reprlint._hosts._asking import asked_repr, holds, is_withheld
from reprlint._hosts._looks import reporting, steps_left
from reprlint._hosts._patches import Patches, uses
from reprlint._hosts._text import GuardedStr, guarded_repr
from reprlint._hosts._values import class_attribute, declared_fields, has_type, is_opaque, is_plain
from reprlint._native import Hidden, guarded, hides, may_probe, probe, withholds

Function = Callable[..., Any]

_QUESTIONS = ("_is_attr_object", "_is_namedtuple", "_safe_isinstance", "is_dataclass")


def hook(patches: Patches) -> None:
    patches.when_imported("rich.pretty", _hook_printer)
    patches.when_imported("rich.traceback", _hook_tracebacks)


def _hook_printer(patches: Patches) -> None:
    pretty = patches.module("rich.pretty")
    if missing := [name for name in _QUESTIONS if not uses(pretty.traverse, name)]:
        raise LookupError(f"traverse does not use {missing[0]}")

    def traverse(function: Function) -> Function:
        def wrapper(
            _object: object, max_length: Any = None, max_string: Any = None, max_depth: Any = None
        ) -> Any:
            is_asked = steps_left() is None
            if is_asked and not holds(_object, is_withheld):
                return function(_object, max_length, max_string, max_depth)
            walk = _Walk(pretty, function, (max_length, max_string), is_asked=is_asked)
            return walk.node_for(_object, max_depth, ())

        return wrapper

    patches.wrap(pretty, "traverse", traverse)


def _hook_tracebacks(patches: Patches) -> None:
    traceback = patches.module("rich.traceback").Traceback
    extract = traceback.extract.__func__
    patches.shadow_within(extract, str=GuardedStr)
    if uses(extract, "inspect"):  # since 13.9, to leave out classes and functions
        questions = {
            "isclass": lambda obj: has_type(obj, type),
            "isfunction": lambda obj: has_type(obj, FunctionType),
        }
        patches.shadow(extract, inspect=SimpleNamespace(**(vars(inspect) | questions)))
    patches.wrap(traceback, "extract", reporting)


def _has_own_printer(obj: object) -> bool:
    return class_attribute(obj, "__rich_repr__")[0] is not None or any(
        callable(field.repr) for field in declared_fields(obj)
    )


class _Later:
    """In place of a leaf's text."""

    def __init__(self, value: object) -> None:
        self.value = value


class _Walk:
    def __init__(
        self, pretty: ModuleType, traverse: Function, limits: tuple[Any, Any], *, is_asked: bool
    ) -> None:
        self._pretty = pretty
        self._traverse = traverse
        self._limits = limits
        self._is_asked = is_asked
        self._repr = asked_repr if is_asked else guarded_repr

    def _needs_care(self, obj: object) -> bool:
        if self._is_asked:
            return is_withheld(obj)
        return not is_plain(obj) and (is_opaque(obj) or _has_own_printer(obj))

    def node_for(self, obj: object, depth: int | None, outer: tuple[object, ...]) -> Any:
        if any(obj is each for each in outer):
            return self._pretty.Node(value_repr="...")
        traverse = self._stopping_at_others(obj)

        def walk(value: object) -> Any:
            return traverse(value, *self._limits, depth)

        try:
            if not self._needs_care(obj):
                node = walk(obj)
            elif hides(obj) or withholds(obj) or not may_probe(obj):
                node = self._pretty.Node(value_repr=guarded_repr(obj))
            else:
                node = (guarded if _has_own_printer(obj) else probe)(walk, obj)
        except Hidden as hidden:
            # Its repr is no substitute for its own printer: it may show what that leaves out.
            return self._pretty.Node(value_repr=str(hidden) or guarded_repr(obj))
        if type(node.value_repr) is _Later:
            node.value_repr = self._repr(obj)
        self._fill_children(node, depth, (*outer, obj))
        return node

    def _fill_children(self, parent: Any, depth: int | None, outer: tuple[object, ...]) -> None:
        depth = None if depth is None else depth - 1
        for index, node in enumerate(parent.children or ()):
            if type(node.key_repr) is _Later:
                node.key_repr = self._repr(node.key_repr.value)
            if type(node.value_repr) is not _Later:
                self._fill_children(node, depth, outer)
            elif self._needs_care(value := node.value_repr.value):
                parent.children[index] = filled = self.node_for(value, depth, outer)
                filled.key_repr, filled.key_separator = node.key_repr, node.key_separator
                filled.last = node.last
            else:
                node.value_repr = self._repr(value)

    def _stopping_at_others(self, root: object) -> Function:
        """A copy of rich's walk, which asks nothing of a value that needs care, but for `root`."""

        def no_if_leaf(question: Function) -> Function:
            def ask(obj: object, *args: object) -> Any:
                return (obj is root or not self._needs_care(obj)) and question(obj, *args)

            return ask

        names = vars(self._pretty).copy()
        names |= {name: no_if_leaf(names[name]) for name in _QUESTIONS}
        names |= {"hasattr": no_if_leaf(hasattr), "repr": _Later}
        return FunctionType(self._traverse.__code__, names)
