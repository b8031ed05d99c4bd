"""What pytest 7 does differently: its diffs use the standard printer, and `!r`."""

from collections.abc import Callable, Sequence
from typing import Any

from reprlint._hosts._patches import Patches
from reprlint._hosts._printers import guarded_pprint, writing
from reprlint._hosts._text import guarded_repr


class Part:
    """A field or an item, which compares as it did and is written under the guard."""

    def __init__(self, value: object) -> None:
        self.value = value

    def __eq__(self, other: Any) -> Any:
        return self.value == other.value

    def __ne__(self, other: Any) -> Any:
        return self.value != other.value

    __hash__ = None  # type: ignore[assignment]

    def __bool__(self) -> bool:
        return bool(self.value)

    def __repr__(self) -> str:
        return guarded_repr(self.value)


class _Paired:
    """A sequence whose items are parts as far as another has items to compare with them."""

    def __init__(self, items: Sequence[object], other: Sequence[object]) -> None:
        self._items = items
        self._paired = len(other)

    def __len__(self) -> int:
        return len(self._items)

    def __getitem__(self, index: int) -> object:
        return Part(self._items[index]) if index < self._paired else self._items[index]


def guard_diffs(patches: Patches) -> None:
    saferepr = patches.module("_pytest._io.saferepr")
    patches.replace(saferepr, "AlwaysDispatchingPrettyPrinter", _expanding_printer())
    util = patches.module("_pytest.assertion.util")
    patches.shadow_within(util._compare_eq_cls, getattr=lambda obj, name: Part(getattr(obj, name)))
    patches.wrap(util, "_compare_eq_sequence", _compare_eq_sequence)


def _compare_eq_sequence(function: Callable[..., Any]) -> Callable[..., Any]:
    def wrapper(left: Sequence[object], right: Sequence[object], *args: object) -> Any:
        if isinstance(left, bytes):
            return function(left, right, *args)
        return function(_Paired(left, right), _Paired(right, left), *args)

    return wrapper


def _expanding_printer() -> type:
    """A guarded printer that takes every container apart, however short."""
    base = guarded_pprint().PrettyPrinter

    class Printer(base):  # type: ignore[misc,valid-type]
        def _format(self, obj: object, stream: Any, *layout: Any) -> None:
            indent, allowance, seen, level = layout
            expand = self._dispatch.get(type(obj).__repr__)
            if expand is None or id(obj) in seen:
                super()._format(obj, stream, *layout)
            else:
                expand(self, obj, stream, indent, allowance, seen | {id(obj): 1}, level + 1)

    Patches().wrap(Printer, "_format", writing)
    return Printer
