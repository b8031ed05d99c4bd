"""Native functions that no repr may call, and that work as ever for everyone else."""

import concurrent.futures
import importlib
import io
import logging
import os
import pkgutil
import queue
import select
import socket
import sqlite3
import subprocess
import sys
import threading
import time
import tomllib
from time import sleep

import pytest

from harness import ROOT, WINDOWS, windows_only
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
        assert refusal(file.tell) == refusal(lambda: print("x", file=file)) == "uses a file"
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
    assert refusal(lambda: winapi.WaitForSingleObject(event, 0)) is None
    assert refusal(msvcrt.getwch) == "reads the terminal"


@isolated
def test_a_list_lifts_a_native_barrier():
    assert refusal(lambda: os.rmdir("missing")) == "uses a file"
    exclude("!time.sleep barrier", "!os.rmdir barrier")
    assert reason(running(lambda: os.rmdir("missing"))) == "error"
    assert reason(running(lambda: time.sleep(0))) is None


def test_a_module_that_is_imported_later_is_covered(project):
    source = """
        import reprlint
        class Imports:
            def __repr__(self):
                import sqlite3
                return repr(sqlite3.connect(":memory:"))
        print(reprlint.safe_repr(Imports()))
    """
    assert "(barrier, runs a query)" in project.script(source).stdout


def test_builtins_keep_their_hashes(project):
    source = """
        import os, reprlint
        class Plain:
            def __repr__(self):
                return "plain"
        before = {os.open, os.mkdir, os.unlink}
        reprlint.safe_repr(Plain())
        assert all(function in before for function in (os.open, os.mkdir, os.unlink))
    """
    project.script(source)


# Those that only some versions of CPython have.
NEWER = {
    "_thread._ThreadHandle.join",
    "_thread.start_joinable_thread",
    "_py_warnings._showwarnmsg",
    "_winapi.BatchedWaitForMultipleObjects",
    "_winapi.CopyFile2",
}


@isolated
def test_the_catalogs_names_exist():
    sys.path.insert(0, str(ROOT / "runtime/native/catalog"))
    expanded = importlib.import_module("generate").expanded
    catalog = tomllib.loads((ROOT / "rules/catalog/runtime/natives.toml").read_text())
    system = "windows" if WINDOWS else "posix"
    entries = [
        e for e in catalog["native"] + catalog["python"] if e.get("only-on", system) == system
    ]
    names = {name for entry in entries for name in expanded(entry["functions"])} - NEWER
    names = [name for name in names if name.partition(".")[0] in sys.stdlib_module_names]
    assert len(names) > 100
    safe_repr(running(step))
    assert all(callable(pkgutil.resolve_name(name)) for name in names)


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
