"""Whatever a repr does, the program is as it was, and the text is plain repr's or a placeholder."""

import collections
import contextvars
import gc
import io
import random
import re
import threading
import types
import warnings

import pytest

from grammar import Grammar, new_world
from isolation import isolated, needs_guard
from reprlint.adapters import guarded_repr

pytestmark = needs_guard

ROUNDS = 600


def native_state(item):
    """What the collector cannot see of an object."""
    if isinstance(item, types.GeneratorType):
        return item.gi_frame and item.gi_frame.f_lasti
    if isinstance(item, io.StringIO):
        return item.closed or (item.tell(), item.getvalue())
    if isinstance(item, random.Random):
        return item.getstate()
    if isinstance(item, contextvars.ContextVar):
        return id(item.get())
    if hasattr(type(item), "cache_info"):
        return item.cache_info()
    if hasattr(type(item), "__length_hint__"):
        return item.__length_hint__()
    if isinstance(item, dict):
        return [id(key) for key in item]
    return None if gc.get_referents(item) not in ([], [type(item)]) else repr(item)


def digest(scope, world):
    """Every object of the world, with what it refers to. It knows nothing of the guard."""
    found = {}
    names = scope.keys() - {"__builtins__", "__warningregistry__"}
    pending = [world, vars(world.local), *(scope[name] for name in names)]
    while pending:
        item = pending.pop()
        kind = type(item)
        if id(item) in found or item is scope or kind in (types.ModuleType, types.CodeType):
            continue
        if kind is type(world.weak):
            continue
        state = None if issubclass(kind, type) else native_state(item)
        if issubclass(kind, type):
            parts = list(vars(item).values()) if item.__module__ == "world" else []
        elif kind is types.FunctionType:
            parts = [vars(item), *(item.__closure__ or ())]
        else:
            if kind.__dictoffset__ or kind is threading.local:
                vars(item)  # so that it has a dict, both before and after
            parts = gc.get_referents(item)
        found[id(item)] = item, kind, [id(part) for part in parts], state
        pending += parts
    return found, {name: id(scope[name]) for name in names}


def without_objects(state):
    return {key: facts for key, (_, *facts) in state[0].items()}, state[1]


def outcome_of(source):
    scope, world = new_world()
    exec(source, scope)
    type(world).__repr__ = scope["__repr__"]
    before = digest(scope, world)
    text = guarded_repr(world)
    gc.collect(0)
    assert without_objects(digest(scope, world)) == without_objects(before), source
    if re.match(r"<world\.World \((barrier|budget|recursion)", text):
        return "stopped"
    try:
        plain = contextvars.copy_context().run(repr, world)
    except Exception as error:
        plain = f"<world.World (error, {type(error).__name__})"
        text = text[: len(plain)]
    assert re.sub("0x[0-9a-fA-F]+", "", text) == re.sub("0x[0-9a-fA-F]+", "", plain), source
    is_same = without_objects(digest(scope, world)) == without_objects(before)
    return "harmless" if is_same else "overlaid"


@pytest.mark.parametrize("seed", range(3))
@isolated
def test_a_generated_repr_changes_nothing_and_gives_no_wrong_text(seed):
    warnings.simplefilter("ignore")
    grammar = Grammar(seed)
    outcomes = collections.Counter(outcome_of(grammar.function()) for _ in range(ROUNDS))
    assert min(outcomes[kind] for kind in ("harmless", "overlaid", "stopped")) > ROUNDS / 12, (
        outcomes
    )
