"""After a guarded repr the program is as it would be untraced, or as plain repr leaves it."""

import collections
import contextlib
import contextvars
import dataclasses
import functools
import random
import socket
import textwrap
import threading
import time

import pytest

from hazards import Runs, forever, running, step, steps
from isolation import isolated, needs_guard, reason, shown
from reprlint import configure, safe_repr

pytestmark = needs_guard


class World:
    """What a generated repr can touch."""

    def __init__(self):
        self.flag = False
        self.page = 0
        self.pool = ["a", "b", "c"] * 9
        self.seen = {}
        self.queue = collections.deque("abc" * 9)
        self.lock = threading.RLock()
        self.event = threading.Event()
        self.cleaned = []
        self.variable = contextvars.ContextVar("variable", default=0)
        self.socket, self.peer = socket.socketpair()
        self.peer.sendall(bytes(range(200)))
        self.rows = self.read_rows()
        self.numbers = iter(range(200))

    def read_rows(self):
        for _ in range(100):
            yield self.socket.recv(1)

    def borrow(self):
        return self.pool

    @contextlib.contextmanager
    def transaction(self):
        try:
            yield
        except BaseException:
            self.cleaned.append("rolled back")
            raise

    def state(self):
        self.socket.sendall(b".")
        with self.socket, self.peer:
            return (
                (self.flag, self.page, self.pool, self.seen, self.queue, self.cleaned),
                (
                    repr(self.lock).partition("count=")[2][0],
                    self.event.is_set(),
                    self.variable.get(),
                ),
                (self.peer.recv(999), next(self.rows, "ended"), next(self.numbers)),
            )


STEPS = [
    "self.flag = True",
    "self.page += 1",
    "setattr(self, 'page', self.page + 10)",
    "self.pool.pop()",
    "pool = self.pool; pool.pop()",
    "self.borrow().pop()",
    "self.pool += ['d']",
    "self.seen[len(self.seen)] = 1",
    "self.__dict__['page'] = 7",
    "self.queue.rotate()",
    "self.lock.acquire()",
    "self.event.set()",
    "self.variable.set(1)",
    "self.socket.sendall(b'request')",
    "self.socket.recv(1)",
    "next(self.rows)",
    "next(self.numbers)",
    "time.sleep(0)",
    "parts = []; parts.append(1)",
    "steps(30)",
    "step()",
]

BLOCKS = [
    "try:\n{}\nfinally:\n    self.cleaned.append('finally')",
    "try:\n{}\nfinally:\n    self.flag = False",
    "try:\n{}\nexcept BaseException:\n    self.cleaned.append('failed')\n    raise",
    "try:\n{}\nexcept:\n    pass",
    "try:\n{}\nexcept (KeyError, OSError):\n    pass",
    "try:\n    raise KeyError\nexcept KeyError:\n{}",
    "with self.lock:\n{}",
    "with self.transaction():\n{}",
    "with contextlib.suppress(BaseException):\n{}",
    "for _ in range(2):\n{}",
    "if self.page == 0:\n{}",
    "def helper(self):\n{}\nhelper(self)",
    "def inner():\n{}\ninner()",
    "def generate():\n{}\n    yield\nlist(generate())",
]


def statements(draw, depth):
    return "\n".join(
        draw.choice(BLOCKS).format(textwrap.indent(statements(draw, depth - 1), "    "))
        if depth and draw.random() < 0.4
        else draw.choice(STEPS)
        for _ in range(draw.randint(1, 3 if depth == 2 else 2))
    )


@pytest.mark.parametrize("seed", range(3))
@isolated
def test_no_generated_repr_leaves_a_third_state(seed):
    draw = random.Random(seed)
    outcomes = collections.Counter()
    for _ in range(700):
        body = textwrap.indent(statements(draw, 2) + "\nreturn 'finished'", "    ")
        scope = {"contextlib": contextlib, "step": step, "steps": steps, "time": time}
        exec(f"def __repr__(self):\n{body}", scope)
        generated = type("Generated", (World,), {"__repr__": scope["__repr__"]})
        untraced, plain, guarded = generated(), generated(), generated()
        repr(plain)
        configure(max_calls=draw.choice([5, 20, 1000]))
        finished = safe_repr(guarded) == "finished"
        untraced, plain = untraced.state(), plain.state()
        assert guarded.state() == (plain if finished else untraced), body
        outcomes[finished, plain != untraced] += 1
    # Both ways out are well tried, on reprs that do have an effect.
    assert min(outcomes[True, True], outcomes[False, True]) > 70, outcomes


class Loader:
    loaded = False

    def __repr__(self):
        if not self.loaded:
            self.loaded = True
            time.sleep(0)
        return "loaded"


@isolated
def test_a_flag_is_put_back():
    loader = Loader()
    assert reason(loader) == "barrier"
    assert vars(loader) == {}


@isolated
def test_after_an_unclean_barrier_later_values_are_hidden_unrun(capfd):
    class Pager:
        page = 0

        def __repr__(self):
            self.page += 1
            time.sleep(0)
            return f"page {self.page}"

    first, second = Pager(), Pager()
    assert safe_repr(first) == "page 1"
    assert shown(second).endswith("Pager (barrier, sleeps)>")
    assert second.page == 0
    message = capfd.readouterr().err
    assert "Pager called time.sleep where it could not be stopped safely" in message
    assert "add to the exclude list: !time.sleep  barrier" in message


@isolated
def test_after_an_unclean_overrun_later_values_are_hidden_unrun():
    def action():
        done.append(1)
        steps(500)

    done, value = [], running(action)
    configure(max_calls=100)
    assert [reason(value) for _ in range(20)] == [None] + ["budget"] * 19
    assert done == [1]


@dataclasses.dataclass
class Holder:
    value: object


def within_a_memo():
    try:
        return {}["missing"]
    except KeyError:
        time.sleep(0)


def within_plain_managers():
    lock, condition = threading.Lock(), threading.Condition()
    with lock, condition, contextlib.suppress(Exception):
        time.sleep(0)


def after_changing_only_its_own_objects():
    class_made = collections.UserList()
    class_made.append(1)
    words = "a b".split()  # noqa: SIM905
    words.pop()
    time.sleep(0)


@pytest.mark.parametrize(
    "action",
    [
        within_a_memo,
        within_plain_managers,
        after_changing_only_its_own_objects,
        lambda: repr(Holder(Runs(lambda: time.sleep(0)))),
        lambda: [time.sleep(0) for _ in range(2)],
        lambda: list(time.sleep(0) for _ in range(2)),  # noqa: C400
    ],
)
@isolated
def test_ordinary_code_is_stopped(action):
    assert reason(running(action)) == "barrier"


def loops_with_no_call():
    while True:
        pass


def loops_over_native_calls():
    while True:
        "abc".upper()


@pytest.mark.parametrize("action", [loops_with_no_call, loops_over_native_calls])
@pytest.mark.parametrize("in_thread", [False, True])
@isolated
def test_a_loop_with_no_python_call_is_cut(action, in_thread):
    configure(max_time=0.05)
    reasons = []
    thread = threading.Thread(target=lambda: reasons.append(reason(running(action))))
    if in_thread:
        thread.start()
        thread.join()
    else:
        thread.run()
    assert reasons == ["slow"]


@isolated
def test_no_cut_outlives_its_repr():
    configure(max_time=0.02, total_time=1000)
    draw = random.Random(0)
    reasons = set()
    for _ in range(40):
        end = time.monotonic() + draw.uniform(0.01, 0.08)

        def race(end=end):
            while time.monotonic() < end:
                pass

        reasons.add(reason(running(race)))
        steps(1000)
    assert None in reasons


@isolated
def test_what_never_ends_is_cut_even_if_that_is_not_clean():
    held = threading.Lock()
    held.acquire()
    quiet, _peer = socket.socketpair()

    def poll():
        while True:
            time.sleep(0.01)

    def unclean(action):
        def run():
            try:
                action()
            finally:
                cleaned.append(step())

        reasons.append(reason(running(run)))

    cleaned, reasons = [], []
    configure(max_time=0.1)
    waits = [held.acquire, threading.Event().wait, lambda: quiet.recv(1), lambda: time.sleep(9999)]
    actions = [*waits, poll, loops_with_no_call, forever]
    threads = [threading.Thread(target=unclean, args=(action,)) for action in actions]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert len(cleaned) == len(reasons) == len(actions)
    assert None not in reasons


class Request:
    trusted = None

    @functools.cached_property
    def host(self):
        return f"checked against {self.trusted}"

    def __repr__(self):
        return self.host


@isolated
def test_a_cached_property_is_left_for_the_program_to_fill():
    request = Request()
    holder = running(lambda: request.host)
    holder.request = request
    assert shown(request).endswith("(barrier, fills host)>")
    assert reason(holder) == "barrier"
    request.trusted = "example"
    assert request.host == safe_repr(request) == "checked against example"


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
