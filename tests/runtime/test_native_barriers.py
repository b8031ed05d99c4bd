"""Native functions that no repr may call."""

import concurrent.futures
import gc
import importlib
import io
import logging
import os
import queue
import re
import select
import socket
import sqlite3
import subprocess
import sys
import threading
import time
from time import sleep

import pytest

from harness import ROOT, WINDOWS, eventually, windows_only
from hazards import running, step
from isolation import exclude, isolated, needs_guard, reason, shown
from reprlint import safe_repr

pytestmark = needs_guard


def refusal(action):
    """What the placeholder says that `action` was about to do; None if it finished."""
    text = shown(running(action))
    return None if text == "finished" else text.partition("(barrier, ")[2].removesuffix(")>")


@isolated
def test_waits():
    jobs = queue.SimpleQueue()
    assert refusal(lambda: time.sleep(99)) == refusal(lambda: sleep(99)) == "sleeps"
    assert refusal(jobs.get) == refusal(lambda: jobs.put(1)) == "uses a queue"
    assert refusal(lambda: select.select([], [], [])) == "waits"
    assert jobs.empty()


@pytest.mark.parametrize("make", [threading.Lock, threading.RLock, threading.Condition])
@isolated
def test_a_free_lock_passes_and_a_held_one_is_refused(make):
    def enter():
        with lock:
            pass

    def acquire():
        lock.acquire(timeout=99)
        lock.release()

    lock = make()
    assert (refusal(enter), refusal(acquire)) == (None, None)
    with concurrent.futures.ThreadPoolExecutor(1) as other:
        assert other.submit(lock.acquire, False).result()
        assert refusal(enter) == refusal(acquire) == "waits for a lock"
        assert refusal(lambda: lock.acquire(blocking=False)) is None


@isolated
def test_a_held_lock_is_refused_inside_a_python_enter():
    class Guard:
        lock = threading.Lock()

        def __enter__(self):
            self.lock.acquire()

        def __exit__(self, *error):
            self.lock.release()

    def enter():
        with Guard():
            pass

    with Guard():
        text = shown(value := running(enter))
    assert text.endswith("(barrier, waits for a lock)>")
    assert safe_repr(value) == "finished"


@isolated
def test_a_request_is_refused_before_it_leaves():
    ours, theirs = socket.socketpair()
    stream = ours.makefile("rwb")
    theirs.sendall(b"1\n2\n")
    assert refusal(lambda: (ours.sendall(b"ask"), ours.recv(1))) == "uses the network"
    assert refusal(lambda: (stream.write(b"ask"), stream.flush())) == "uses a file"
    assert refusal(stream.readline) == refusal(lambda: next(iter([stream])).read(1))
    stream.flush()
    assert select.select([theirs], [], [], 0)[0] == []
    assert stream.readline() == b"1\n"


@isolated
def test_files_and_the_terminal(tmp_path, capfd):
    def first_line():
        for line in [file].pop():
            return line
        return None

    path = tmp_path / "file"
    assert refusal(lambda: path.write_text("x")) == "uses a file"
    assert not path.exists()
    with path.open("w+") as file:
        file.write("one\ntwo\n")
        assert refusal(file.tell) == refusal(lambda: file.write("x")) == "uses a file"
        assert refusal(lambda: print("x", file=file)) == "prints"
        file.seek(0)
        assert refusal(file.read) == refusal(first_line) == "uses a file"
        assert file.read() == "one\ntwo\n"
    assert refusal(path.unlink) == "uses a file"
    assert refusal(lambda: print("x")) == "prints"
    assert refusal(input) == "reads the terminal"
    assert refusal(lambda: logging.getLogger("repr").error("x")) == "writes a log"
    assert capfd.readouterr() == ("", "")
    assert refusal(lambda: print("x", file=io.StringIO())) is None
    assert refusal(lambda: logging.getLogger("repr").debug("x")) is None


@isolated
def test_sqlite():
    connection = sqlite3.connect(":memory:")
    cursor = connection.execute("select 1")
    statements = []
    connection.set_trace_callback(statements.append)
    for action in (lambda: connection.execute("select 2"), cursor.fetchall, connection.commit):
        assert refusal(action) == "runs a query"
    assert (statements, cursor.fetchall()) == ([], [(1,)])


@isolated
def test_threads_and_processes(tmp_path):
    assert refusal(lambda: threading.Thread(target=step).start()) == "starts a thread"
    assert refusal(lambda: os.system(f"echo > {tmp_path}/made")) == "starts a process"
    assert refusal(lambda: subprocess.call([sys.executable, "-V"])) == "starts a process"
    assert WINDOWS or refusal(os.fork) == "starts a process"
    assert list(tmp_path.iterdir()) == []


@windows_only
@isolated
def test_windows_own_waits():
    winapi, msvcrt = map(importlib.import_module, ("_winapi", "msvcrt"))
    event = importlib.import_module("_overlapped").CreateEvent(None, True, False, None)
    assert refusal(lambda: winapi.WaitForSingleObject(event, winapi.INFINITE)) == "waits"
    assert refusal(lambda: winapi.WaitForMultipleObjects([event], False)) == "waits"
    assert refusal(lambda: winapi.WaitForSingleObject(event, 0)) == "waits"
    assert refusal(msvcrt.getwch) == "reads the terminal"


@isolated
def test_a_list_lifts_a_native_barrier():
    assert refusal(lambda: os.rmdir("missing")) == "uses a file"
    exclude("!time.sleep barrier", "!os.rmdir barrier")
    assert reason(running(lambda: os.rmdir("missing"))) == "error"
    assert reason(running(lambda: time.sleep(0))) is None


@isolated
def test_a_method_is_lifted_by_any_name_of_its_class():
    connection = sqlite3.connect(":memory:")
    exclude("!_sqlite3.Connection.execute barrier", "!sqlite3.Cursor.fetchall barrier")
    assert refusal(lambda: connection.execute("select 1").fetchall()) is None
    assert refusal(lambda: connection.execute("select 1").fetchone()) == "runs a query"


@isolated
def test_a_native_that_has_no_words_is_refused_by_name():
    assert refusal(gc.disable) == "gc.disable"
    assert refusal(lambda: os.chdir("..")) == "os.chdir"
    assert gc.isenabled()


@isolated
def test_polling_a_child_does_not_reap_it():
    with subprocess.Popen([sys.executable, "-c", "exit(len(input()))"], stdin=-1) as child:
        value = type("Job", (), {"__repr__": lambda self: str(child.poll())})()
        assert safe_repr(value) == "None"
        child.stdin.write(b"abc\n")
        child.stdin.close()
        eventually(lambda: safe_repr(value) == "3")
        assert child.returncode is None
        assert child.wait() == 3


LINEAR = [
    r"\w+",
    r"(\w+\.)*\w+$",
    r'(?:[^"\\]|\\.)*"',
    r"(\d{1,3}\.){3}\d+",
    r"(?:a++b?)+$",
    r"(ab|cd)*e",
    r"(?:\s*,\s*\w)+",
    rb"(?:%[0-9a-f]{2})+",
]
EXPONENTIAL = [r"(\w+\s?)+$", r"(a|a)*$", r"(a*)*$", r"(a|aa)+$", r"(?i)(a+A)+$", r"(.*,){30}$"]


@pytest.mark.parametrize("pattern", LINEAR + EXPONENTIAL)
@isolated
def test_a_pattern_that_may_backtrack_without_end_is_refused(pattern):
    short, long = (
        (b"a" * 9, b"a" * 60) if isinstance(pattern, bytes) else ("a!", "a," + "a" * 60 + "!")
    )
    words = "may backtrack without end" if pattern in EXPONENTIAL else None
    assert refusal(lambda: re.search(pattern, long)) == words
    assert refusal(lambda: re.sub(pattern, short, long)) == words
    assert refusal(lambda: re.search(pattern, short)) is None


@pytest.mark.heavy
def test_beside_gevents_patching(project):
    source = """
        from gevent import monkey; monkey.patch_all()
        import queue, socket, threading, time, gevent, reprlint
        from hazards import running
        ours, theirs = socket.socketpair()
        held = threading.Lock(); held.acquire()
        def enter():
            with held: ...
        actions = [
            lambda: time.sleep(99), lambda: (ours.sendall(b"ask"), ours.recv(1)), enter,
            threading.Event().wait, queue.Queue().get, queue.SimpleQueue().get,
        ]
        others = gevent.spawn(gevent.sleep, 9)
        for action in actions:
            print("(barrier, " in reprlint.safe_repr(running(action)))
        time.sleep(0.001)
        ours.sendall(b"mine")
        print(theirs.recv(9))
    """
    result = project.script(source, env={"PYTHONPATH": ROOT / "tests/runtime"})
    assert result.stdout.split() == ["True"] * 6 + ["b'mine'"]
