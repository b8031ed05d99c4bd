"""Tries one instance under the guard, and says what happened. It gives names, and never a value."""

from collections.abc import Callable, Iterator
from operator import attrgetter
from traceback import walk_tb
from types import FunctionType, MemberDescriptorType
from typing import Any

from reprlint import _native

Step = tuple[str, int, str]  # file, line, function
Sight = dict[str, Any]
IsOurs = Callable[[str], object]  # of a file

_LONGEST_TRAIL = 12
_SHORTEST_SECRET = 4
_MANY = 300  # items: past the point at which a repr that abridges starts to

# What tools ask of any value. The second of each pair shows whether every new name leaves a trace.
_MISSING_NAMES = [
    (attrgetter(form.format("no_such_name")), attrgetter(form.format("nor_this_one")))
    for form in ("{}", "_{}_", "__{}__")
]


def name_of(cls: type) -> tuple[str, str]:
    """Its module and qualified name, whatever its metaclass says."""
    module = _members(cls).get("__module__")
    return module if type(module) is str else "", vars(type)["__qualname__"].__get__(cls)


def _members(cls: type) -> Any:
    return vars(type)["__dict__"].__get__(cls)


def _lineage(cls: type) -> Any:
    return vars(type)["__mro__"].__get__(cls) or ()


def _inherited(cls: type, name: str) -> object:
    return next((_members(base)[name] for base in _lineage(cls) if name in _members(base)), None)


def _has(cls: type, *names: str) -> bool:
    """Whether one of these methods is other than the interpreter's own."""
    native = type(None), type(object.__repr__)
    return any(type(_inherited(cls, name)) not in native for name in names)


def has_trials(cls: type) -> bool:
    return _has(cls, "__repr__", "__str__", "__getattr__", "__getattribute__")


def _fields_of(value: object) -> dict[str, object]:
    fields: dict[str, object] = {}
    for base in _lineage(type(value)):
        for name, member in list(_members(base).items()):
            is_field = (
                type(member) is MemberDescriptorType or type(member).__name__ == "_tuplegetter"
            )
            if is_field or (name == "__dict__" and type(member).__name__ == "getset_descriptor"):
                try:
                    stored = member.__get__(value)
                except (AttributeError, IndexError):
                    continue
                fields.update({name: stored} if is_field else stored)
    return {name: field for name, field in fields.items() if type(name) is str}


def _sight(trial: str, outcome: str, detail: str, trail: list[Any]) -> Sight:
    return {
        "trial": trial,
        "outcome": outcome,
        "detail": detail,
        "trail": [step[:3] for step in trail],
    }


def _recursion(trial: str, trail: list[Any]) -> Sight:
    """It is a cycle if it leads through the reprs of several objects. One turn is shown."""
    formatted = {step[3] for step in trail if step[2] in ("__repr__", "__str__")}
    places = [step[:3] for step in trail]
    turn = next((at for at, place in enumerate(places) if place in places[:at]), _LONGEST_TRAIL)
    return _sight(trial, "cycle" if len(formatted) > 1 else "recursion", "", trail[:turn])


def _is_ours(word: str, trail: list[Any], is_ours: IsOurs) -> bool:
    """A library's counters and locks are its own business, but `cached_property` stores for us."""
    if word == "store" and trail and trail[-1][2] == "__get__":
        trail = trail[:-1] or trail
    return bool(trail and is_ours(trail[-1][0]))


def _try(
    trial: str, value: object, rounds: tuple[Any, ...], is_ours: IsOurs
) -> tuple[Any, list[Sight]]:
    result, reason, detail, happenings = _native.try_out(value, rounds)
    sights = []
    for word, trail in happenings:
        if word == "stop" and reason == "recursion":
            sights.append(_recursion(trial, trail))
        elif word == "stop":
            sights.append(_sight(trial, reason, detail, trail[:_LONGEST_TRAIL]))
        elif _is_ours(word, trail, is_ours):
            sights.append(_sight(trial, word, "", trail[-_LONGEST_TRAIL:]))
    return result, sights


def try_lookups(value: object, is_ours: IsOurs) -> Iterator[Sight]:
    for rounds in _MISSING_NAMES:
        result, sights = _try("lookup", value, rounds, is_ours)
        yield from sights
        kind = type(result)
        if issubclass(kind, Exception) and not issubclass(kind, AttributeError):
            frames = walk_tb(result.__traceback__)
            trail = [(each.f_code.co_filename, line, each.f_code.co_name) for each, line in frames]
            yield _sight("lookup", "raises", name_of(kind)[1], trail[:_LONGEST_TRAIL])


def _grows_with(value: object, name: str, items: list[object]) -> bool:
    """The longer lists go to the guard's overlay, so the instance keeps its own."""

    def length_with(count: int) -> int:
        def write(value: object) -> str:
            object.__setattr__(value, name, items[:1] * count)
            return repr(value)

        text = _native.try_out(value, (write,))[0]
        return len(text) if type(text) is str else 0

    shorter = length_with(_MANY)
    return shorter >= _MANY and length_with(2 * _MANY) >= shorter + _MANY


def _read_text(value: object, text: str, is_ours: IsOurs, grown: set[str]) -> Iterator[Sight]:
    function = _inherited(type(value), "__repr__")
    code = function.__code__ if type(function) is FunctionType else None
    trail = (
        [(code.co_filename, code.co_firstlineno, code.co_name)]
        if code and is_ours(code.co_filename)
        else []
    )
    for name, field in _fields_of(value).items():
        if type(field) is str and len(field) >= _SHORTEST_SECRET and field in text:
            yield _sight("repr", "shows", name, trail)
        elif trail and type(field) is list and field and name not in grown:
            grown.add(name)
            if _grows_with(value, name, field):
                yield _sight("repr", "grows", name, trail)


def try_instance(value: object, is_ours: IsOurs, grown: set[str]) -> Iterator[Sight]:
    """`grown` names the class's fields that need not be made longer again."""
    text, sights = _try("repr", value, (repr, repr), is_ours)
    yield from sights
    if type(text) is str:
        yield from _read_text(value, text, is_ours, grown)
    if _has(type(value), "__str__"):
        yield from _try("str", value, (str, str), is_ours)[1]
    if _has(type(value), "__getattr__", "__getattribute__"):
        yield from try_lookups(value, is_ours)
