"""Builtins: exactly repr() while small, and bounded however large."""

import array
import builtins
import collections
import dataclasses
import enum
import fractions
import functools
import json
import pathlib
import random
import struct
import types
import weakref

import pytest

from hazards import Diary, outside
from isolation import isolated, reason
from reprlint import _native, configure, safe_repr, stats

BOUND = 12_000  # a string of max_length characters may need ten for each
Point = collections.namedtuple("Point", "x y")


@dataclasses.dataclass
class Pair:
    left: object
    right: object = None
    secret: object = dataclasses.field(default="hunter2", repr=False)


@dataclasses.dataclass(slots=True, frozen=True)
class Slotted:
    value: object


class Plain:
    def method(self):
        pass


class Wrapper:
    def __init__(self, items):
        self.items = items

    def __repr__(self):
        return repr(self.items)


class Colour(enum.IntEnum):
    RED = 1


def subclass(base):
    return type(f"My{base.__name__}", (base,), {})


def random_text(rng):
    alphabet = rng.choice(["ab c", "a'\"\\", "\0\n\t\x7f\xe9", "\ud800\U0001f600\u2028\u4e0a"])
    return "".join(rng.choices(alphabet, k=rng.randrange(6)))


SCALARS = [
    lambda rng: rng.choice([None, True, False, ..., NotImplemented, len, int, Plain, Colour.RED]),
    lambda rng: rng.randint(-(1 << (bits := rng.randrange(80))), 1 << bits),
    lambda rng: struct.unpack("d", rng.randbytes(8))[0],
    lambda rng: round(rng.uniform(-1, 1) * 10 ** rng.randint(-6, 18), rng.randrange(12)),
    lambda rng: rng.choice([0.0, -0.0, 1e-4, 1e15, 1e16, float("inf"), 2j, range(3)]),
    random_text,
    lambda rng: rng.randbytes(rng.randrange(5)),
    lambda rng: subclass(str)(random_text(rng)),
    lambda rng: rng.choice([subclass(int)(7), subclass(float)(2.5), Plain(), object()]),
]

# Each takes a list of values.
SEQUENCES = [
    list,
    tuple,
    collections.deque,
    collections.UserList,
    lambda items: collections.deque(items, maxlen=len(items) + 1),
    subclass(list),
    subclass(tuple),
    subclass(collections.deque),
    lambda items: KeyError(*items),
    lambda items: subclass(ValueError)(*items),
    lambda items: functools.partial(len, *items),
    lambda items: functools.partial(len, *items[:1], key=items),
    lambda items: Point(items, None),
    lambda items: subclass(Point)(1, items),
    Pair,
    lambda items: subclass(Pair)(1, items),
    Slotted,
    Wrapper,
    lambda items: slice(items, 2),
    lambda items: types.MethodType(Plain.method, items),
    lambda items: types.SimpleNamespace(a=items, b=1),
    lambda items: subclass(types.SimpleNamespace)(a=items),
]

# Each takes a dict.
MAPPINGS = [
    dict,
    set,
    frozenset,
    dict.keys,
    dict.values,
    dict.items,
    types.MappingProxyType,
    collections.OrderedDict,
    collections.UserDict,
    getattr(builtins, "frozendict", dict),
    lambda items: collections.Counter(list(items)),
    lambda items: collections.ChainMap(items, {}),
    lambda items: collections.defaultdict(list, items),
    lambda items: collections.OrderedDict(items).items(),
    lambda items: collections.OrderedDict(items).values(),
    subclass(dict),
    subclass(set),
    subclass(collections.OrderedDict),
    lambda items: subclass(collections.defaultdict)(None, items),
]


def random_value(rng, depth):
    kind = rng.randrange(3) if depth else 0
    if kind == 0:
        return rng.choice(SCALARS)(rng)
    items = [random_value(rng, depth - 1) for _ in range(rng.randrange(4))]
    if kind == 1:
        return rng.choice(SEQUENCES)(items)
    return rng.choice(MAPPINGS)({rng.choice(SCALARS)(rng): item for item in items})


@pytest.mark.parametrize("seed", range(4))
def test_small_values_are_exactly_repr(seed):
    rng = random.Random(seed)
    compared = 0
    for _ in range(3000):
        value = random_value(rng, depth=3)
        expected = repr(value)
        assert _native.full_repr(value) == expected
        if len(expected.encode()) <= 1000:
            assert safe_repr(value) == expected
            compared += 1
    assert compared > 2500


@pytest.mark.parametrize("seed", range(4))
def test_cyclic_and_shared_values_are_bounded(seed):
    rng = random.Random(seed)
    for _ in range(100):
        lists = [[] for _ in range(rng.randint(1, 60))]
        nodes = [rng.choice([Pair, Slotted, KeyError, lambda x: {1: x}])(each) for each in lists]
        for each in lists:
            each.extend(rng.choices(nodes + lists, k=rng.randrange(30)))
        assert len(safe_repr(nodes[0])) < BOUND


def test_huge_values_are_bounded():
    items = list(range(50_000))
    table = dict.fromkeys(items)
    values = [make(items) for make in SEQUENCES] + [make(table) for make in MAPPINGS]
    values += ["x" * 10**7, "\U000e0001" * 10**6, b"\0" * 10**7, bytearray(10**7), 1 << 10**7]
    values += [array.array("i", items), collections.UserString("x" * 10**6), ["y" * 900] * 900]
    for value in values:
        assert len(safe_repr(value)) < BOUND, type(value)
        assert len(safe_repr([{"nested": value}])) < BOUND, type(value)


@pytest.mark.parametrize("wrap", [*SEQUENCES, lambda items: {1: items[0]}])
def test_deep_nesting_is_bounded(wrap):
    value = None
    for _ in range(500):
        value = wrap([value])
    assert len(safe_repr(value)) < BOUND


def test_shortened_values_say_how_much_is_missing():
    assert safe_repr(list(range(1000))).endswith("98, 99, ... 900 more]")
    assert safe_repr("x" * 1500) == repr("x" * 1000) + "... 500 more"
    assert safe_repr(1 << 20_000).startswith("<builtins.int (large, bits=20001) at 0x")


def test_cycles_read_as_in_repr():
    class Holder:
        def __repr__(self):
            return f"Holder({self.held!r})"

    cycles = [[], {}, collections.deque(), collections.OrderedDict(), types.SimpleNamespace()]
    cycles += [Pair(1), collections.defaultdict(list), collections.ChainMap(), ([],), [Holder()]]
    for index in (0, 2):
        cycles[index].append(cycles[index])
    for index in (1, 3, 6, 7):
        cycles[index]["self"] = cycles[index]
    cycles[4].me = cycles[4]
    cycles[5].right = cycles[5]
    cycles[8][0].append(cycles[8])
    cycles[9][0].held = cycles[9]
    assert [safe_repr(value) for value in cycles] == [repr(value) for value in cycles]


def test_other_small_values_are_exactly_repr():
    plain = Plain()
    values = [pathlib.Path("a/b"), fractions.Fraction(1, 3), json, bytearray(b"a'"), plain.method]
    values += [array.array("d", [1.5]), weakref.ref(plain), [].append, iter([]), (x for x in ())]
    values += [type("Odd", (), {"__module__": module})() for module in (None, "builtins", "", "é")]
    values += [builtins, types.ModuleType("bare"), array, pytest]
    values += [ExceptionGroup("m", [OSError(2, "no")]), ImportError("m", name="n"), KeyError()]
    assert [safe_repr(value) for value in values] == [repr(value) for value in values]


def test_a_repr_that_only_looks_delegated():
    def shadowed(self):
        return repr(self.items)

    reprs = [
        lambda self: self.name,
        lambda self: self.computed,
        lambda self: str(self.name),
        lambda self: repr(self.items.pop),
        lambda self: repr(self.name.upper()),
        types.FunctionType(shadowed.__code__, {"repr": lambda value: "shadowed"}),
    ]
    for function in reprs:
        members = {"__repr__": function, "name": "é", "computed": property(lambda self: "c")}
        value = type("Odd", (Wrapper,), members)([1])
        assert safe_repr(value) == repr(value)
        function.__code__ = (lambda self: "reloaded").__code__
        assert safe_repr(value) == "reloaded"


def test_a_container_that_an_item_empties():
    class Saboteur:
        def __repr__(self):
            outside(victim.clear)
            return "S"

    for make in (list, set, collections.deque, dict.fromkeys, collections.OrderedDict.fromkeys):
        victim = make([Saboteur() for _ in range(5)])
        assert "S" in safe_repr(victim)


def test_a_container_whose_class_an_item_changes():
    class Saboteur:
        def __repr__(self):
            outside(setattr, type(victim), "__repr__", lambda self: "changed")
            return "S"

    victim = subclass(collections.deque)([Saboteur()], maxlen=2)
    assert safe_repr(victim) == "Mydeque([S], maxlen=2)"
    assert safe_repr(victim) == "changed"


def test_no_subclass_method_runs():
    def fail(*arguments):
        ran.note(arguments)

    ran = Diary()
    hooks = dict.fromkeys(["__len__", "__getitem__", "__getattribute__", "__bool__"], fail)
    for base, content in [(list, [1]), (tuple, [1]), (dict, {1: 2}), (str, "1"), (set, {1})]:
        assert "1" in safe_repr(type("Sub", (base,), hooks)(content))
    assert ran == []


def test_a_weak_reference_does_not_probe_its_referent():
    class Lazy:
        def __getattr__(self, name):
            asked.append(name)
            raise AttributeError(name)

    asked = []
    lazy = Lazy()
    text = safe_repr(weakref.ref(lazy))
    assert asked == []
    assert "Lazy" in text


@pytest.mark.parametrize("text", ["\ud800", "é\udc80" * 5000, "\0", type("S", (str,), {})("s")])
def test_the_result_is_a_plain_string_that_utf8_can_carry(text):
    class Odd:
        def __repr__(self):
            return text

    unnamed = type("Unnamed", (), {"__module__": str(text)})
    for value in (Odd(), [Odd()], unnamed(), unnamed):
        result = safe_repr(value)
        assert type(result) is str
        assert json.loads(json.dumps(result, ensure_ascii=False).encode()) == result


@isolated
def test_limits_can_be_set():
    configure(max_items=2, max_length=50)
    assert safe_repr([1, 2, 3]) == "[1, 2, ... 1 more]"
    assert safe_repr("x" * 60) == repr("x" * 50) + "... 10 more"


@isolated
def test_stats_count_top_level_values():
    class Broken:
        def __repr__(self):
            return None

    assert reason(Broken()) == "error"
    safe_repr([Broken(), Broken()])
    safe_repr(1)
    assert stats() == {"calls": 3, "placeholders": 1}


class Masked(collections.OrderedDict):
    def __getitem__(self, key):
        return "***"


class Registry(collections.defaultdict):
    def __init__(self):
        super().__init__(self.make)

    def make(self):
        return []


class Ranked(collections.Counter):
    def most_common(self):
        return [("only", 1)]


def with_attribute(value, **attributes):
    vars(value).update(attributes)
    return value


@pytest.mark.parametrize(
    "value",
    [
        Masked(password="secret"),
        Registry(),
        Ranked(range(500)),
        with_attribute(collections.OrderedDict(a=1), items=lambda: [1]),
        with_attribute(collections.OrderedDict(a=1), keys=list),
    ],
    ids=lambda value: type(value).__name__,
)
def test_a_subclass_that_overrides_what_its_repr_reads(value):
    assert safe_repr(value) == repr(value)
