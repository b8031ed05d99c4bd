"""Barriers, budgets and back-off, with no list."""

import concurrent.futures
import contextlib
import functools
import importlib.util
import itertools
import operator
import pkgutil
import socket
import subprocess
import sys
import threading
import tomllib
import traceback
import weakref

import pytest

from harness import ROOT, peak_kibibytes, without_addresses
from hazards import Packet, Runs, built_packet, forever, running, spin, step, steps
from isolation import ABSENT_BARRIERS, exclude, isolated, name_of, needs_guard, reason, shown
from reprlint import _native, configure, safe_repr

pytestmark = needs_guard


@isolated
def test_runaways_are_cut():
    def stubborn():
        for _ in range(2):
            with contextlib.suppress(BaseException):
                stubborn()

    def endless():
        while True:
            yield

    def nested():
        return safe_repr(looping) + safe_repr(looping)

    looping = running(nested)
    assert reason(Packet()) == "recursion"
    assert reason(running(stubborn)) == "recursion"
    assert reason(running(forever)) == "budget"
    assert reason(running(lambda: list(endless()))) == "budget"
    assert len(safe_repr(looping)) < 100


@isolated
def test_a_cut_item_leaves_its_container_shown():
    assert shown([1, Packet(), 2]) == f"[1, <{name_of(Packet)} (recursion)>, 2]"


@isolated
def test_a_program_near_its_recursion_limit():
    sys.setrecursionlimit(sum(1 for _ in traceback.walk_stack(None)) + 60)
    limit = sys.getrecursionlimit()
    assert reason(Packet()) == "recursion"
    assert sys.getrecursionlimit() == limit


@isolated
def test_each_budget_can_be_set():
    def descend(depth):
        return depth and descend(depth - 1)

    def dawdle():
        for _ in range(20):
            spin(0.01)

    actions = [lambda: steps(500), lambda: descend(100), dawdle]
    assert [reason(running(action)) for action in actions] == [None] * 3
    configure(max_calls=300, max_depth=50, max_time=0.02)
    assert [reason(running(action)) for action in actions] == ["budget", "recursion", "slow"]


def loops_with_no_call():
    while True:
        pass


def loops_over_native_calls():
    while True:
        "abc".upper()


def loops_whatever_it_catches():
    while True:
        try:
            while True:
                with contextlib.suppress(BaseException):
                    loops_with_no_call()
        except BaseException:
            continue


@pytest.mark.parametrize(
    "action",
    [
        loops_with_no_call,
        loops_over_native_calls,
        loops_whatever_it_catches,
        lambda: sum(itertools.count()),
        lambda: list(range(10**12)),
        lambda: "-" * 10**11,
        lambda: [0] * 10**11,
        lambda: functools.reduce(lambda text, _: text + text, range(99), "ab"),
        lambda: functools.reduce(lambda text, _: f"{text}{text}", range(99), "ab"),
        lambda: functools.reduce(lambda text, _: repr((text, "b")), range(99), "'a\""),
        lambda: repr(functools.reduce(lambda pair, _: (pair, pair), range(99), ())),
    ],
)
@isolated
def test_what_never_ends_or_doubles_is_cut_by_counting_and_in_little_memory(action):
    configure(max_time=1000)
    before = peak_kibibytes()
    assert reason(running(action)) == "budget"
    assert peak_kibibytes() - before < 16 << 10


@isolated
def test_nothing_is_left_of_a_repr_wherever_it_is_cut():
    class Manager:
        def __enter__(self):
            held.append(1)
            lock.acquire()
            steps(2)

        def __exit__(self, *error):
            steps(2)
            lock.release()
            held.pop()

    @contextlib.contextmanager
    def generated():
        held.append(1)
        try:
            yield steps(2)
        finally:
            held.clear()

    def action():
        with Manager(), generated():
            try:
                steps(10)
            except BaseException as error:
                future.set_exception(error)
        steps(10)

    held, lock, future = ["mine"], threading.Lock(), concurrent.futures.Future()
    cuts = 0
    for budget in range(1, 60):
        configure(max_calls=budget)
        cuts += reason(running(action)) == "budget"
        assert (held, lock.locked(), future.done()) == (["mine"], False, False)
    assert 10 < cuts < 59


@isolated
def test_a_stopped_reprs_weak_reference_dies_quietly():
    def action():
        kept.append(weakref.ref(value := set(), kept.append))
        print(value)

    kept, complaints = [], []
    sys.unraisablehook = complaints.append
    assert reason(running(action)) == "barrier"
    assert (kept, complaints) == ([], [])


@isolated
def test_barriers_from_the_catalog(tmp_path):
    marker = tmp_path / "marker"
    actions = [
        threading.Event().wait,
        concurrent.futures.Future().result,
        socket.socket,
        lambda: subprocess.run(["touch", marker], check=True),
    ]
    assert [reason(running(action)) for action in actions] == ["barrier"] * 4
    assert not marker.exists()
    done = concurrent.futures.Future()
    done.set_result(1)
    assert safe_repr(running(done.result)) == "finished"


@isolated
def test_barriers_from_a_list():
    assert reason(running(step)) is None
    exclude("hazards.ste* barrier", "!socket.socket.__init__ barrier")
    assert shown(Runs(step)) == f"<{name_of(Runs)} (barrier, hazards.step)>"
    assert reason(Runs(lambda: socket.socket().fileno())) is None


CONSUMING = [
    lambda self: str(list(self.source)),
    lambda self: str(next(self.source, None)),
    lambda self: str([*self.source]),
    lambda self: str([item for item in self.source]),  # noqa: C416
    lambda self: ",".join(self.source),
    lambda self: ",".join(item for item in self.source),
    lambda self: str(self.count),
    lambda self: str("b" in self.source),
    lambda self: ",".join(map(str, self.source)),
    lambda self: str(dict(zip("xy", self.source, strict=True))),
    lambda self: str(list(self)),
    lambda self: str(list(self.box[0])),
    lambda self: str(dict(self.box)),
    lambda self: str(dict(pair for pair in self.box)),
    lambda self: str(list(itertools.chain.from_iterable(self.box))),
    lambda self: str(list(map(list, self.box))),
    lambda self: str(max(*self.source)),
    lambda self: str(sorted({"a": 1}.keys() & self.source)),
    lambda self: str(operator.contains(self.source, "b")),
]


@pytest.mark.parametrize("consume", CONSUMING)
@isolated
def test_a_stored_iterator_is_not_consumed(consume):
    class Stream:
        __repr__ = consume

        def __iter__(self):
            return iter(self.source)

        @property
        def count(self):
            return len(tuple(self.source))

    stream = Stream()
    for source in (iter("ab"), (letter for letter in "ab")):
        stream.source, stream.box = source, [source]
        assert "(barrier, consumes " in shown(stream)
        assert list(source) == ["a", "b"]
    if consume is not CONSUMING[1]:
        stream.source = stream.box[0] = ["a", "b"]
        assert safe_repr(stream) == repr(stream)


def test_the_standard_librarys_barriers_exist():
    catalog = tomllib.loads((ROOT / "rules/catalog/barriers.toml").read_text())
    names = [name for barrier in catalog["barrier"] for name in barrier["functions"]]
    names = [name for name in names if name.partition(".")[0] in sys.stdlib_module_names]
    assert len(names) > 30
    for name in set(names) - ABSENT_BARRIERS:
        function = pkgutil.resolve_name(name.replace("Proxy.__", "Proxy._ServerProxy__"))
        assert f"{function.__globals__['__name__']}.{function.__code__.co_qualname}" == name


@isolated
def test_a_lazy_module_stays_lazy(tmp_path):
    (tmp_path / "lazy.py").write_text("raise SystemError('loaded')")
    spec = importlib.util.spec_from_file_location("lazy", tmp_path / "lazy.py")
    spec.loader = importlib.util.LazyLoader(spec.loader)
    module = sys.modules["lazy"] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    assert reason(module) == "barrier"


def test_only_a_harmless_module_is_imported_and_not_during_another_import(project):
    project.write("plugin.py", "print('loaded')\nname = 'plugin'")
    source = """
        import reprlint
        class Importer:
            def __init__(self, name):
                self.name = name
            def __repr__(self):
                return __import__(self.name).__name__
        def show(name):
            print(reprlint.safe_repr(Importer(name)))
        show("colorsys")
    """
    project.write("first.py", source)
    main = """
        import first
        first.show("colorsys")
        first.show("plugin")
        import plugin
        first.show("plugin")
    """
    assert without_addresses(project.script(main).stdout).splitlines() == [
        "<first.Importer (import, colorsys)>",
        "colorsys",
        "<first.Importer (import, plugin)>",
        "loaded",
        "plugin",
    ]


@isolated
def test_list_only_mode_installs_no_hook():
    configure(list_only=True, max_calls=5)
    assert safe_repr(running(lambda: steps(100))) == "finished"
    assert safe_repr(running(lambda: socket.socket().close())) == "finished"


@isolated
def test_a_cut_inside_a_hosts_formatter_hides_only_that_child():
    def format_item(item):
        try:
            return _native.guarded(repr, item)
        except _native.Hidden:
            return "hidden"

    def format_all(items):
        return [format_item(item) for item in items]

    assert _native.guarded(format_all, [running(forever), 1]) == ["hidden", "1"]


@isolated
def test_blank_instances_never_hide_built_ones():
    for _ in range(1000):
        assert reason(Packet()) == "recursion"
        assert safe_repr(built_packet()) == "Packet(1)"


class Rows:
    def __init__(self, rows):
        self.rows = rows

    def __repr__(self):
        steps(len(self.rows))
        return "rows"


@isolated
def test_huge_instances_back_off_and_small_ones_stay_shown():
    configure(max_calls=1000)
    huge, texts = Rows([0] * 5000), []
    for _ in range(300):
        texts.append(shown(huge).removeprefix(f"<{name_of(Rows)} "))
        assert safe_repr(Rows([0])) == "rows"
    assert set(texts) == {"(budget)>", "(budget, backing off)>"}
    assert texts.count("(budget)>") < 30


@isolated
def test_deep_instances_back_off_and_shallow_ones_with_the_same_root_stay_shown():
    class Tree:
        def __init__(self, depth):
            self.branches = (Tree(depth - 1), Tree(depth - 1)) if depth else ()

        def __repr__(self):
            return f"Tree{self.branches}"

    configure(max_calls=100)
    deep, shallow = Tree(10), Tree(1)
    for _ in range(50):
        assert (reason(deep), reason(shallow)) == ("budget", None)


@isolated
def test_a_type_recovers():
    configure(max_calls=1000)
    for _ in range(100):
        safe_repr(Rows(range(5000)))
    texts = [shown(Rows(range(500))) for _ in range(400)]
    assert texts[0].endswith("(budget, backing off)>")
    assert texts[-100:] == ["rows"] * 100


@pytest.mark.parametrize("action", [lambda: spin(0.005), lambda: pow(3, 100_000)])
@isolated
def test_a_slow_type_backs_off_once_its_total_is_spent(action):
    configure(total_time=0.02)
    value = running(action)
    reasons = [reason(value) for _ in range(300)]
    assert reasons[0] is None
    assert reasons.count("slow") > 200


@isolated
def test_a_cheap_type_never_backs_off():
    value = running(step)
    assert {safe_repr(value) for _ in range(500_000)} == {"finished"}


def test_an_object_is_not_asked_for_its_repr_before_its_init(project):
    source = """
        class Lazy:
            factory = staticmethod(lambda: None)
            def __new__(cls, factory):
                return super().__new__(cls)
            def __init__(self, factory):
                self.factory = factory
            def get(self):
                return self.__dict__.setdefault("value", self.factory())
            def __repr__(self):
                return f"Lazy({self.get()})"
        class Fixed(int):
            def __new__(cls):
                return super().__new__(cls, 7)
            def __repr__(self):
                return "Fixed()"
        print(Lazy(lambda: 1).get(), Fixed())
    """
    trace = project.trace(project.write("main.py", source), "--ignore_c_function")
    assert trace.stdout == "1 Fixed()\n"
    assert trace.values("Lazy.__init__")[0].startswith("<__main__.Lazy (unbuilt)")
    assert trace.values("Fixed.__new__")[-1] == "Fixed()"


@isolated
def test_an_attribute_that_init_has_yet_to_set_is_no_error():
    class Job:
        def __init__(self):
            self.seen = reason(self)
            self.name = "job"

        def __repr__(self):
            return self.name

    assert (Job().seen, reason(Job.__new__(Job))) == ("unbuilt", "error")
