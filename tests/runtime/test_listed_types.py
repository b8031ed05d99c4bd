"""Which values a list hides, and that a hidden repr never runs, however it is nested."""

import collections
import dataclasses
import decimal
import functools
import gc
import io
import pprint
import reprlib
import sys
import types
import weakref

import pytest

from harness import without_addresses
from hazards import Diary
from isolation import exclude, isolated, name_of, needs_guard, reason, shown
from reprlint import _native, configure

ran = Diary()


class Storage:
    def __repr__(self):
        ran.note("repr")
        return "real storage"

    def __str__(self):
        ran.note("str")
        return "real storage"

    def __format__(self, spec):
        ran.note("format")
        return "real storage"

    def method(self):
        pass


class SubStorage(Storage):
    pass


HIDDEN = f"<{name_of(Storage)} (listed)>"


@dataclasses.dataclass
class Batch:
    data: object


def formatted_by(format_value):
    class Custom:
        def __init__(self, value):
            self.value = value

        def __repr__(self):
            return format_value(self.value)

    return Custom


class Described:
    def __init__(self, value):
        self.value = value

    def __repr__(self):
        return f"Described({self.value!r}, {self.value!s}, {self.value:>5})"


class Meta(type):
    def __repr__(cls):
        return f"<class with {cls.value!r}>"


class OwnList(list):
    @reprlib.recursive_repr()
    def __repr__(self):
        return f"OwnList({', '.join(repr(item) for item in self)})"


WRITTEN_BY_US = {
    "list": lambda value: [value],
    "tuple": lambda value: (value,),
    "set": lambda value: {value},
    "key": lambda value: {value: 1},
    "deep": lambda value: {"a": [(frozenset([value]),)]},
    "deque": lambda value: collections.deque([value]),
    "ordered": lambda value: collections.OrderedDict(a=value),
    "default": lambda value: collections.defaultdict(list, a=value),
    "chain": lambda value: collections.ChainMap({1: value}),
    "user list": lambda value: collections.UserList([value]),
    "subclass": lambda value: type("Sub", (dict,), {})(a=value),
    "view": lambda value: {1: value}.items(),
    "ordered view": lambda value: collections.OrderedDict(a=value).values(),
    "proxy": lambda value: types.MappingProxyType({1: value}),
    "namespace": lambda value: types.SimpleNamespace(a=value),
    "slice": slice,
    "method": lambda value: value.method,
    "partial": lambda value: functools.partial(len, value, key=value),
    "exception": ValueError,
    "named tuple": collections.namedtuple("Named", "value"),
    "dataclass": Batch,
}

ROOMY = reprlib.Repr()
ROOMY.maxother = 1000

ANSWERED_BY_THE_GUARD = {
    "custom": Described,
    "twice": lambda value: OwnList([Batch([value])]),
    "container subclass": lambda value: OwnList([value]),
    "counter": lambda value: collections.Counter([value]),
    "metaclass": lambda value: Meta("Made", (), {"value": value}),
    "partial subclass": lambda value: type("Sub", (functools.partial,), {})(len, value),
    "helper": formatted_by(lambda value: "%r" % value),  # noqa: UP031
    "pprint": formatted_by(pprint.pformat),
    "reprlib": formatted_by(ROOMY.repr),
}


@pytest.mark.parametrize("list_only", [False, True])
@pytest.mark.parametrize("way", WRITTEN_BY_US)
@isolated
def test_nested_in_builtins(way, list_only):
    exclude(Storage)
    configure(list_only=list_only)
    value = WRITTEN_BY_US[way](Storage())
    assert HIDDEN in shown(value)
    assert reason(value) is None
    assert ran == []


@needs_guard
@pytest.mark.parametrize("way", ANSWERED_BY_THE_GUARD)
@isolated
def test_nested_in_other_reprs(way):
    exclude(Storage)
    for _ in range(200):  # the interpreter specialises calls that it has seen often
        repr(ANSWERED_BY_THE_GUARD[way](Storage()))
    ran.clear()
    text = shown(ANSWERED_BY_THE_GUARD[way](Storage()))
    assert HIDDEN in text
    assert ran == []


@needs_guard
@isolated
def test_the_outer_repr_is_kept():
    exclude(Storage)
    assert shown(Described(Storage())) == f"Described({HIDDEN}, {HIDDEN}, {HIDDEN})"
    assert shown(OwnList([1, Storage()])) == f"OwnList(1, {HIDDEN})"


@needs_guard
@isolated
def test_a_nested_repr_is_known_by_its_type_not_its_code():
    def logged(function):
        return lambda *arguments: ran.note("wrapper") or function(*arguments)

    @dataclasses.dataclass
    class Twin:
        data: object

    class Decorated:
        __repr__ = logged(lambda self: "real")

    exclude(Batch, Decorated)
    assert "Twin(data=1)" in shown(OwnList([Twin(1)]))
    assert "Batch (listed)" in shown(OwnList([Batch(1)]))
    assert "Decorated (listed)" in shown(OwnList([Decorated()]))
    assert ran == []


@needs_guard
@isolated
def test_a_listed_native_value_is_not_formatted_either():
    exclude("decimal.Decimal")
    hidden, price = "<decimal.Decimal (listed)>", decimal.Decimal("1.5")
    ways = [repr, str, "{}".format, lambda value: f"{value!r}", lambda value: "%s" % value]  # noqa: UP031
    assert {shown(formatted_by(way)(price)) for way in ways} == {hidden}
    assert shown(formatted_by(repr)([{"a": (price,)}])) == f"[{{'a': ({hidden},)}}]"
    assert shown(formatted_by(repr)({price})).endswith("(nested, decimal.Decimal)>")
    assert reason(formatted_by(decimal.Decimal.__repr__)(price)) == "nested"


class Cached:
    value = Storage()

    @functools.cached_property
    def label(self):
        return repr(self.value)

    def __repr__(self):
        return self.label


class Memoised(Cached):
    @functools.cache  # noqa: B019
    def __repr__(self):
        return repr(self.value)


class Storing(Cached):
    def __repr__(self):
        if "text" not in vars(self):
            self.text = repr(self.value)
        return self.text


class StoringLate(Cached):
    def __repr__(self):
        try:
            return self.text
        except AttributeError:
            self.text = repr(self.value)
        return self.text


@needs_guard
@pytest.mark.parametrize("cls", [Cached, Memoised, Storing, StoringLate])
@isolated
def test_no_cache_keeps_a_placeholder(cls):
    exclude(Storage)
    value = cls()
    assert shown(value) == HIDDEN
    assert ran == []
    assert repr(value) == "real storage"


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ([Storage], ("listed", "listed")),
        ([(Storage, "exact")], ("listed", None)),
        ([SubStorage], (None, "listed")),
        ([f"{__name__[:4]}*.Sub*"], (None, "listed")),
        (["*", f"!{name_of(SubStorage)}"], ("listed", None)),
        ([f"!{name_of(Storage)} exact", Storage], (None, "listed")),
        (["!builtins.*", Storage], ("listed", "listed")),
        ([(Storage, "on=getattr")], (None, None)),
        (["other.Storage", "Storage"], (None, None)),
    ],
)
@isolated
def test_matching(lines, expected):
    assert (reason(Storage()), reason(SubStorage())) == (None, None)
    exclude(*lines)
    assert (reason(Storage()), reason(SubStorage())) == expected
    assert shown([1, "a", {2: (None, 1.5)}]) == "[1, 'a', {2: (None, 1.5)}]"


@pytest.mark.parametrize("slots", [{}, {"__slots__": ("a", "b")}])
@isolated
def test_unless_set(slots):
    def fail(self, name):
        ran.note(name)
        raise AttributeError(name)

    cls = type("Built", (), {"__getattr__": fail, "__getattribute__": fail, **slots})
    exclude((cls, "unless-set=a,b"))
    value = cls()
    assert reason(value) == "unbuilt"
    value.a = None
    assert shown(value).endswith("(unbuilt, no b)>")
    value.b = None
    assert reason(value) is None
    assert ran == []


class Sized:
    def __init__(self, size=None, rows=None):
        self.size = size
        self.rows = rows

    def __len__(self):
        return len(self) if self.size == "recursive" else self.size


@isolated
def test_over_len():
    exclude((Sized, "over=len"))
    assert reason(Sized(1000)) is None
    assert shown(Sized(10**8)) == f"<{name_of(Sized)} (large, len=100000000)>"
    assert reason(Sized(None)) == reason(Sized("recursive")) == "listed"
    configure(large_len=5)
    assert reason(Sized(6)) == "large"


@needs_guard
@pytest.mark.parametrize("list_only", [False, True])
@isolated
def test_evaluating_a_condition_changes_nothing(list_only):
    class Lazy(Sized):
        def __len__(self):
            self.size = len(self.rows.read())
            return self.size

    exclude((Sized, "over=len"))
    configure(list_only=list_only)
    value = Lazy(rows=io.StringIO("abc"))
    assert reason(value) == "listed"
    assert (value.size, value.rows.tell()) == (None, 0)


@isolated
def test_over_len_of_a_field():
    exclude((Sized, "over=len(rows)"), (Batch, "over=len(data.rows)"))
    large = Sized(rows=range(5000))
    assert reason(large) == reason(Batch(large)) == "large"
    assert reason(Sized(rows=iter([]))) == "listed"
    for rows in (bytes(5000), [1, [0] * 5000], {"body": bytes(5000)}):
        assert shown(Sized(rows=rows)).endswith("(large, len=5000)>")
    assert reason(Sized(rows=[[0] * 100] * 100)) is None
    for small in (Sized(rows=[1]), Sized(rows=None), Sized(rows=7), Sized.__new__(Sized)):
        assert reason(small) is None
        assert reason(Batch(small)) is None


@isolated
def test_over_len_of_a_named_tuples_field():
    class Address(collections.namedtuple("Address", "host query")):
        def __repr__(self):
            return self.host

    exclude((Address, "over=len(query)"))
    assert [reason(Address("db", query)) for query in ({}, [0] * 5000)] == [None, "large"]


@isolated
def test_entries_add_up():
    exclude((Sized, "over=len"))
    exclude((Sized, "unless-set=size"))
    values = [Sized.__new__(Sized), Sized(5000), Sized(1)]
    assert [reason(value) for value in values] == ["unbuilt", "large", None]


@isolated
def test_an_unknown_condition_is_met():
    with pytest.warns(RuntimeWarning, match=":1: unknown condition 'when=later'"):
        exclude((Storage, "when=later"))
    assert reason(Storage()) == "listed"


@isolated
def test_only_the_real_type_counts():
    class Disguised:
        @property
        def __class__(self):
            ran.note("__class__")
            return Storage

    exclude(Storage)
    assert reason(Disguised()) is None
    assert ran == []


@isolated
def test_a_listed_metaclass_hides_its_classes():
    exclude(Meta)
    made = Meta("Made", (), {})
    assert reason(made) == "listed"
    assert reason(made()) is None


@isolated
def test_rewritten_and_borrowed_names():
    module = sys.modules["deep.impl"] = types.ModuleType("deep.impl")
    source = """if True:
        class Full:
            @property
            def size(self): ...
        class Empty(Exception): ...
        class Outer:
            class Inner: ...
        def factory():
            class Local:
                def method(self): ...
            Local.__name__ = Local.__qualname__ = "Renamed"
            return Local
    """
    exec(source, vars(module))
    classes = [module.Full, module.Empty, module.Outer.Inner, module.factory()]
    for cls in classes:
        cls.__module__ = "public"
    borrower = type("Borrower", (), {"size": vars(module.Full)["size"]})
    exclude(
        *(
            f"deep.impl.{name}"
            for name in ("Full", "Empty", "Outer.Inner", "factory.<locals>.Local")
        )
    )
    assert [reason(cls()) for cls in classes] == ["listed"] * 4
    assert reason(borrower()) is None


@pytest.mark.parametrize("module", ["train", "app.train", "__main__"])
@pytest.mark.parametrize("command", [["app/train.py"], ["-m", "app.train"]])
def test_a_scripts_classes(project, module, command):
    project.write(".reprlint-exclude", f"{module}.Empty\n{module}.main.<locals>.Local")
    project.write("app/__init__.py")
    source = """
        import reprlint
        class Empty: ...
        def main():
            class Local:
                def __repr__(self): return "real"
            print(reprlint.safe_repr([Empty(), Local()]))
        main()
    """
    project.write("app/train.py", source)
    expected = "[<__main__.Empty (listed)>, <__main__.main.<locals>.Local (listed)>]\n"
    assert without_addresses(project.python(*command).stdout) == expected


@isolated
def test_a_class_that_changes():
    class Base: ...

    class Changing(Base): ...

    exclude(Storage)
    for number in range(1500):  # more often than CPython hands out version tags
        Base.__repr__ = lambda self, number=number: str(number)
        assert shown(Changing()) == str(number)
    Changing.__bases__ = (Storage,)
    assert reason(Changing()) == "listed"


@isolated
def test_classes_are_freed_and_their_addresses_reused():
    exclude("made.Listed")
    names_at = collections.defaultdict(set)
    for number in range(1500):
        name = "Listed" if number % 3 == 0 else "Fine"
        cls = type(name, (), {"__module__": "made", "__repr__": lambda self: "real"})
        value = cls()
        assert reason(value) == ("listed" if name == "Listed" else None)
        names_at[id(cls)].add(name)
        references = [weakref.ref(cls), weakref.ref(value)]
        del cls, value
        gc.collect(1)
        assert [reference() for reference in references] == [None, None]
    assert {"Listed", "Fine"} in names_at.values()


@isolated
def test_what_hosts_may_probe():
    module = types.ModuleType("lazy_module")
    exclude((Sized, "on=getattr unless-set=size"), (Meta, "on=getattr"), "lazy_module on=getattr")
    forbidden = [Sized.__new__(Sized), Meta("Made", (), {}), module]
    assert not any(map(_native.may_probe, forbidden))
    assert all(map(_native.may_probe, [Sized(), Sized, types, 1]))
    exclude("!lazy_module")
    assert _native.may_probe(module)


@isolated
def test_a_hosts_own_formatter():
    exclude(Storage)
    assert _native.guarded(len, [1, 2]) == 2
    assert (_native.hides(Storage()), _native.hides([Storage()])) == (True, False)
    with pytest.raises(TypeError):
        _native.guarded(len, 1)
    with pytest.raises(_native.Hidden) as hidden:
        _native.guarded(str, Storage())
    assert without_addresses(str(hidden.value)) == HIDDEN
    assert ran == []
