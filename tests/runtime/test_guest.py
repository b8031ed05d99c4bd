"""The runtime leaves its host process as it found it."""

import asyncio
import contextlib
import ctypes
import gc
import io
import os
import signal
import socket
import sys
import sysconfig
import textwrap
import threading
import time
import warnings
import weakref

import pytest

from harness import ROOT, SPARE_SIGNAL, needs_fork, peak_kibibytes, posix_only, without_addresses
from hazards import Packet, Runs, built_packet, forever, outside, running, step, steps
from isolation import exclude, isolated, needs_guard, reason, shown
from reprlint import configure, safe_repr, stats


def c_function(name, result, *parameters):
    return ctypes.PYFUNCTYPE(result, *parameters)((name, ctypes.pythonapi))


POINTER = ctypes.c_void_p
interpreter = c_function("PyInterpreterState_Get", POINTER)
get_hook = c_function("_PyInterpreterState_GetEvalFrameFunc", POINTER, POINTER)
set_hook = c_function("_PyInterpreterState_SetEvalFrameFunc", None, POINTER, POINTER)


@contextlib.contextmanager
def another_thread_inside_a_repr():
    inside, leave = threading.Lock(), threading.Lock()
    inside.acquire()
    leave.acquire()
    value = running(lambda: (outside(inside.release), outside(leave.acquire)))
    thread = threading.Thread(target=safe_repr, args=(value,))
    thread.start()
    inside.acquire()
    try:
        yield
    finally:
        leave.release()
        thread.join()


def test_null():
    call = c_function("PyObject_CallOneArg", ctypes.py_object, ctypes.py_object, POINTER)
    assert call(safe_repr, None) == "<NULL>"


@pytest.mark.parametrize(
    "error", [ValueError, MemoryError, SystemExit, GeneratorExit, asyncio.CancelledError]
)
def test_an_error_is_a_placeholder(error):
    def fail():
        raise error

    handled = KeyError()
    try:
        raise handled
    except KeyError:
        assert shown(running(fail)).endswith(f"(error, {error.__name__})>")
        assert sys.exception() is handled


@posix_only("it compiles with cc")
def test_a_pending_exception_is_left_pending(project):
    """Only C can make a call with an exception pending."""
    source = """
        #include <Python.h>
        PyObject* call_while_raising(PyObject* function, PyObject* value, PyObject* results) {
            PyErr_SetString(PyExc_KeyError, "pending");
            PyList_Append(results, PyCFunction_GetFunction(function)(NULL, value));
            return NULL;
        }
    """
    include = "-I" + sysconfig.get_path("include")
    project.run("cc", "-shared", "-fPIC", include, project.write("call.c", source), "-o", "call.so")
    call = ctypes.PyDLL(project.path / "call.so").call_while_raising
    results = []
    for value in (running(step), running(lambda: 1 / 0)):
        with pytest.raises(KeyError, match="pending"):
            call(*map(ctypes.py_object, (safe_repr, value, results)))
    assert results[0] == "finished"
    assert "(error, ZeroDivisionError)" in results[1]


@pytest.mark.parametrize("enabled", [True, False])
@isolated
def test_the_collector_and_the_hook_are_as_they_were(enabled):
    gc.enable() if enabled else gc.disable()
    before = (get_hook(interpreter()), list(warnings.filters))
    for action in (step, lambda: 1 / 0, lambda: safe_repr(Runs(step)), lambda: steps(200_000)):
        safe_repr(running(action))
        assert gc.isenabled() == enabled
        assert (get_hook(interpreter()), warnings.filters) == before


@needs_guard
@isolated
def test_no_finalizer_is_lost():
    class Node:
        def __init__(self):
            self.cycle = self

    def finalize():
        steps(3)
        finalized.append("finalize")

    class Closing(Node):
        def __del__(self):
            finalize()

    def action():
        garbage = [[] for _ in range(3000)]
        steps(len(garbage))

    finalized, inside = [], []
    gc.collect()
    gc.set_threshold(100)
    for number in range(300):
        configure(max_calls=number % 30 + 1)
        value = running(action)
        weakref.finalize(Node(), finalize)
        Closing()
        before = len(finalized)
        assert reason(value) == "budget"
        inside += finalized[before:]
    gc.collect()
    assert len(finalized) == 600
    assert len(inside) > 100


@needs_guard
@isolated
def test_garbage_is_collected_while_guards_overlap():
    class Node: ...

    with another_thread_inside_a_repr():
        node = Node()
        node.cycle = node
        reference = weakref.ref(node)
        del node
        kept = []
        for _ in range(200):
            kept.append([[] for _ in range(1000)])
            safe_repr(Runs(step))
        assert reference() is None
    assert gc.isenabled()


@isolated
def test_an_interrupt_reaches_the_caller():
    error = KeyboardInterrupt

    def interrupt():
        raise error

    def swallow():
        with contextlib.suppress(BaseException):
            interrupt()

    with pytest.raises(error):
        safe_repr([running(interrupt)])
    if not configure()["list_only"]:
        with pytest.raises(error):
            safe_repr(running(swallow))


@needs_guard
@isolated
def test_a_signal_handler_is_not_cut_and_keeps_its_exception():
    def handler(number, frame):
        steps(1000)
        threading.Event().wait(0.001)
        raise TimeoutError("from the handler")

    def action():
        with contextlib.suppress(Exception):
            signal.raise_signal(SPARE_SIGNAL)

    exclude("!_signal.raise_signal barrier")
    signal.signal(SPARE_SIGNAL, handler)
    configure(max_calls=10)
    with pytest.raises(TimeoutError, match="from the handler"):
        safe_repr(running(action))


@isolated
def test_a_function_that_takes_a_frame_is_no_signal_handler():
    def inspect_frame(depth, frame):
        raise ValueError(depth)

    assert reason(running(lambda: inspect_frame(0, sys._getframe()))) == "error"


@pytest.mark.parametrize("action", ["always", "error", "default"])
@isolated
def test_a_reprs_warnings_are_ignored_and_not_used_up(action):
    def warn():
        warnings.warn("deprecated", UserWarning, stacklevel=1)

    with warnings.catch_warnings(record=True, action=action) as caught:
        assert safe_repr(running(warn)) == "finished"
        assert caught == []
        with another_thread_inside_a_repr():
            try:
                warn()
            except UserWarning as error:
                caught.append(error)
        assert len(caught) == 1


@needs_guard
@isolated
def test_other_threads_are_not_guarded():
    def descend(depth):
        return depth and descend(depth - 1)

    configure(max_calls=10)
    sys.setrecursionlimit(200_000)
    with another_thread_inside_a_repr():
        steps(1000)
        assert not threading.Event().wait(0.001)
        assert descend(100_000) == 0
        assert reason(running(forever)) == "budget"


@needs_guard
@isolated
def test_another_tools_hook_is_kept():
    default = get_hook(interpreter())
    internal = pytest.importorskip("_testinternalcapi")
    seen = []
    internal.set_eval_frame_record(seen)
    theirs = get_hook(interpreter())
    assert reason(running(forever)) == "budget"
    assert get_hook(interpreter()) == theirs
    with another_thread_inside_a_repr():
        seen.clear()
        steps(1)
        assert "step" in seen
        set_hook(interpreter(), default)
    assert get_hook(interpreter()) == default

    # The tool arrives while we are installed, and later puts back what it found.
    with another_thread_inside_a_repr():
        ours = get_hook(interpreter())
        set_hook(interpreter(), theirs)
    assert get_hook(interpreter()) == theirs
    safe_repr(running(step))
    set_hook(interpreter(), ours)
    step()
    assert get_hook(interpreter()) == default


@needs_guard
@isolated
def test_a_trace_function_is_neither_cut_nor_lost():
    def tracer(frame, event, argument):
        texts.append(safe_repr(frame.f_locals.get("value")))

    def traced(value):
        safe_repr(running(forever))

    texts = []
    sys.settrace(tracer)
    traced(Packet())
    assert sys.gettrace() is tracer
    sys.settrace(None)
    assert without_addresses(texts[0]) == "<hazards.Packet (recursion)>"


@needs_fork
@isolated
def test_fork_while_another_thread_is_inside_a_repr():
    before = get_hook(interpreter())
    with another_thread_inside_a_repr(), warnings.catch_warnings(action="ignore"):
        child = os.fork()
        if child == 0:
            state = (
                gc.isenabled(),
                get_hook(interpreter()),
                safe_repr(Runs(step)),
                stats()["calls"],
            )
            os._exit(0 if state == (True, before, "finished", 1) else 1)
    assert os.waitpid(child, 0)[1] == 0


@needs_guard
@isolated
def test_asyncio():
    async def work(number):
        await asyncio.sleep(0)
        task = asyncio.current_task()
        assert safe_repr(task).startswith("<Task pending")
        assert reason(Packet()) == "recursion"
        return number

    async def main():
        return await asyncio.gather(*map(work, range(20)))

    assert asyncio.run(main()) == list(range(20))


def test_shutdown(project):
    source = """
        import atexit, functools, os, threading, time
        from reprlint import safe_repr

        class Sleeper:
            def __repr__(self, sleep=time.sleep):
                sleep(0.001)
                return "sleeper"

        held = threading.Lock()
        held.acquire()
        # So late, Windows cannot sleep, and CPython 3.15 cannot wait for a lock.
        pause = functools.partial(held.acquire, True) if os.name == "nt" else time.sleep

        class Last:
            def __repr__(self):
                return "last"

            def __del__(self, write=os.write, safe_repr=safe_repr, pause=pause):
                pause(0.05)
                write(1, safe_repr([self, {1: 2}]).encode())

        work = "while True: safe_repr([Sleeper()])"
        for _ in range(4):
            scope = {"safe_repr": safe_repr, "Sleeper": Sleeper}
            threading.Thread(target=exec, args=(work, scope), daemon=True).start()
        time.sleep(0.02)
        atexit.register(safe_repr, Sleeper())
        os.last = Last()
    """
    project.write(".reprlint-exclude", "!time.sleep barrier")
    assert project.script(source).stdout == "[last, {1: 2}]"


@isolated
def test_eight_threads_give_right_answers_in_flat_memory():
    class Listed: ...

    exclude(Listed)
    configure(max_depth=12)  # a deep recursion would take most of the time
    hazards = [(Listed(), "Listed (listed)"), (running(lambda: 1 / 0), "ZeroDivisionError)")]
    if not configure()["list_only"]:
        hazards += [(Packet(), "Packet (recursion"), (running(socket.socket), "(barrier")]
    harmless = [1, "text", [1.5, {"a": (None,)}], built_packet(), Runs(step), [Runs(step)]]
    harmless = [(value, repr(value)) for value in harmless]
    wrong = []
    # A short run must hold all eight stacks at once, as a long one does.
    together = threading.Barrier(8)

    def work(rounds):
        together.wait()
        for _ in range(rounds):
            wrong.extend(text for value, text in harmless if safe_repr(value) != text)
            wrong.extend(text for value, text in hazards if text not in safe_repr(value))
        together.wait()

    def peak_after(calls):
        rounds = calls // 8 // len(hazards + harmless)
        threads = [threading.Thread(target=work, args=(rounds,)) for _ in range(8)]
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join()
        return peak_kibibytes()

    warm = peak_after(100_000)
    assert peak_after(1_000_000) - warm < 4096  # KiB: four bytes a call
    assert wrong == []
    assert 1_099_000 < stats()["calls"] <= 1_100_000


@isolated
def test_other_threads_see_the_collector_and_the_warning_filters_untouched():
    class Node: ...

    filters = list(warnings.filters)
    with another_thread_inside_a_repr():
        assert (gc.isenabled(), warnings.filters) == (True, filters)
        node = Node()
        node.cycle, reference = node, weakref.ref(node)
        del node
        kept = [[] for _ in range(200_000)]
        assert (reference(), len(kept)) == (None, 200_000)


@needs_guard
@isolated
def test_a_finalizer_that_the_collector_runs_inside_a_repr_may_do_anything(tmp_path):
    class Node: ...

    gc.disable()
    node = Node()
    node.cycle = node
    weakref.finalize(node, (tmp_path / "made").write_text, "by the finalizer")
    del node
    exclude("!gc.collect barrier")
    assert safe_repr(running(gc.collect)) == "finished"
    assert (tmp_path / "made").read_text() == "by the finalizer"


@needs_guard
@isolated
def test_the_interpreter_is_not_patched():
    def addresses():
        function = c_function("PyCFunction_GetFunction", POINTER, ctypes.py_object)
        slot = c_function("PyType_GetSlot", POINTER, ctypes.py_object, ctypes.c_int)
        tp_hash, tp_iternext = 59, 63
        natives = [function(each) for each in (time.sleep, print, open, threading.Lock().acquire)]
        return natives, slot(type(len), tp_hash), slot(io.TextIOWrapper, tp_iternext)

    before = addresses()
    assert reason(running(lambda: time.sleep(1))) == "barrier"
    assert addresses() == before


@needs_guard
@isolated
def test_what_another_thread_and_a_handler_store_meanwhile_stays():
    class Worker:
        stopping = False

        def stop(self, *arguments):
            self.stopping = True

        def __repr__(self):
            self.stopping = False
            self.meanwhile()
            return f"Worker({self.stopping})"

    def stop_in_a_thread():
        seen.append(by_thread.stopping)
        (thread := threading.Thread(target=by_thread.stop)).start()
        thread.join()

    by_thread, by_signal, seen = Worker(), Worker(), []
    by_thread.stopping = None
    by_thread.meanwhile = lambda: outside(stop_in_a_thread)
    by_signal.meanwhile = lambda: signal.raise_signal(SPARE_SIGNAL)
    exclude("!_signal.raise_signal barrier")
    signal.signal(SPARE_SIGNAL, by_signal.stop)
    assert safe_repr(by_thread) == safe_repr(by_signal) == "Worker(False)"
    assert (by_thread.stopping, by_signal.stopping, seen) == (True, True, [None])


@needs_guard
@isolated
def test_threads_inside_reprs_at_once_each_have_their_own_overlay():
    class Counter:
        def __init__(self):
            self.count, self.rows = 0, []

        def __repr__(self):
            for _ in range(2000):
                self.count += 1
                scratch = []
                del scratch
                self.rows.append(1)
            return f"Counter({self.count})"

    def work():
        for _ in range(20):
            texts.add(safe_repr(shared))
            shared.rows = rows = []  # perhaps where another thread's scratch list was
            lists.append(rows)

    shared, texts, lists = Counter(), set(), []
    configure(max_time=1000, total_time=1000)
    sys.setswitchinterval(1e-5)
    threads = [threading.Thread(target=work) for _ in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert (texts, shared.count, any(lists)) == ({"Counter(2000)"}, 0, False)


@needs_guard
@isolated
def test_a_repr_stays_checked_when_the_hook_is_taken_away():
    class Marks:
        def __hash__(self):
            marks.append(1)
            return 1

    def action():
        outside(set_hook, here, default)
        return {mark}

    here, marks, mark = interpreter(), [], Marks()
    default = get_hook(here)
    assert (safe_repr(running(action)), marks) == ("finished", [])
    assert get_hook(here) == default


def test_a_finalizer_in_a_daemon_thread_does_not_abort_the_exit(project):
    source = """
        import threading, time, reprlint
        class Resource:
            def __del__(self):
                time.sleep(0.0005)
        class Unbuilt:
            def __repr__(self):
                held = Resource()
                return self.name
        def work():
            while True:
                reprlint.safe_repr(Unbuilt())
        threading.Thread(target=work, daemon=True).start()
        time.sleep(0.02)
    """
    project.write(".reprlint-exclude", "!time.sleep barrier")
    for _ in range(5):
        project.script(source)


@needs_guard
@pytest.mark.parametrize(
    "source",
    [
        """
        threading.stack_size(64 << 10)
        threading.Thread(target=reprlint.safe_repr, args=(Packet(),)).start()
        """,
        """
        def deep(n): return n and deep(n - 1)
        def bystander():
            inside.wait()
            deep(500)
        inside = threading.Event()
        threading.stack_size(64 << 10)
        (thread := threading.Thread(target=bystander)).start()
        reprlint.safe_repr(running(lambda: (outside(inside.set), outside(thread.join))))
        """,
        """
        sys.setrecursionlimit(10**6)
        chain = ()
        for number in range(200_000): chain = (number, chain)
        assert "(recursion)" in reprlint.safe_repr(running(lambda: repr(chain)))
        """,
    ],
    ids=["small thread", "small bystander", "raised limit"],
)
def test_the_c_stack_does_not_overflow(project, source):
    start = "import sys, threading, reprlint\nfrom hazards import Packet, outside, running\n"
    project.script(start + textwrap.dedent(source), env={"PYTHONPATH": ROOT / "tests/runtime"})


@needs_guard
def test_no_warning_goes_to_a_file_that_took_the_place_of_standard_error(project):
    source = """
        import os, reprlint
        from hazards import Packet
        os.close(2)
        with open("data", "w") as data:
            assert data.fileno() == 2
            reprlint.safe_repr(Packet())
            data.write("payload")
    """
    project.script(source, env={"PYTHONPATH": ROOT / "tests/runtime"})
    assert (project.path / "data").read_text() == "payload"


@needs_guard
def test_a_locked_list_stops_neither_other_threads_nor_ctrl_c(project):
    source = """
        import os, signal, threading, reprlint
        from hazards import Packet
        signal.signal(signal.SIGINT, signal.default_int_handler)
        if os.name == "nt":
            held = open("learned.reprlint-lock", "w")
        else:
            import fcntl
            fcntl.flock(held := open("learned", "w"), fcntl.LOCK_EX)
        threading.Timer(0.2, signal.raise_signal, (signal.SIGINT,)).start()
        try:
            reprlint.safe_repr(Packet())
        except KeyboardInterrupt:
            print("interrupted")
    """
    variables = {"PYTHONPATH": ROOT / "tests/runtime", "REPRLINT_LEARN": "learned"}
    assert project.script(source, env=variables).stdout == "interrupted\n"
