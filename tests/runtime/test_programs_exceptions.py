"""An exception that is meant for the program reaches it, even if it lands inside a repr."""

import ctypes
import hashlib
import queue
import signal
import threading
import time

import pytest

from harness import SPARE_SIGNAL, posix_only
from hazards import Diary, running, spin
from isolation import isolated, reason
from reprlint import configure, safe_repr


class TimeLimit(Exception): ...


class Kill(BaseException): ...


def loop():
    while True:
        pass


def star_call():
    hashlib.pbkdf2_hmac(*("sha256", b"text", b"salt", 10**6))
    loop()


def loop_and_catch():
    try:
        loop()
    except BaseException:
        return


@pytest.mark.parametrize("error", [TimeLimit, Kill, SystemExit, TimeoutError])
@pytest.mark.parametrize("action", [loop, lambda: spin(99), star_call, loop_and_catch])
@isolated
def test_an_asynchronous_exception(error, action):
    configure(max_time=99, max_calls=10**9)
    arguments = ctypes.c_ulong(threading.get_ident()), ctypes.py_object(error)
    inside = Diary()

    def send():
        while not inside:
            time.sleep(0.001)
        time.sleep(0.01)
        ctypes.pythonapi.PyThreadState_SetAsyncExc(*arguments)

    threading.Thread(target=send).start()
    with pytest.raises(error):
        safe_repr(running(lambda: (inside.note(), action())))


@isolated
def test_a_reprs_own_exception_without_arguments_is_not_the_programs():
    def raises():
        raise TimeLimit

    configure(list_only=True)
    for action in (raises, queue.SimpleQueue().get_nowait, lambda: next(iter(()))):
        assert reason(running(action)) == "error"


@isolated
def test_a_signal_handlers_exception_in_list_only_mode():
    def handler(number, frame):
        raise ValueError("from the handler")

    configure(list_only=True)
    signal.signal(SPARE_SIGNAL, handler)
    with pytest.raises(ValueError, match="from the handler"):
        safe_repr(running(lambda: signal.raise_signal(SPARE_SIGNAL)))


@posix_only("Windows has no timer signal")
@isolated
def test_a_signal_handlers_exception_while_a_large_int_is_written():
    def handler(number, frame):
        fired.append(1)
        raise ValueError("from the handler")

    def write_until_fired():
        signal.setitimer(signal.ITIMER_REAL, 0.001)
        while not fired:
            safe_repr(10**900)

    signal.signal(signal.SIGALRM, handler)
    for _ in range(50):
        fired = []
        with pytest.raises(ValueError, match="from the handler"):
            write_until_fired()


@pytest.mark.heavy
def test_gevents_kill_and_timeout(project):
    source = """
        import gevent, reprlint
        class Waits:
            def __repr__(self):
                gevent.sleep(9)
        def work():
            print("ran on after", reprlint.safe_repr(Waits()))
        worker = gevent.spawn(work)
        gevent.sleep(0.01)
        worker.kill()
        try:
            with gevent.Timeout(0.01):
                work()
        except gevent.Timeout:
            print("timed out")
    """
    project.write(".reprlint-exclude", "!gevent.hub.sleep barrier")
    assert project.script(source).stdout == "timed out\n"


@pytest.mark.heavy
def test_many_greenlets_do_not_disarm_the_guard(project):
    source = """
        import queue, gevent, reprlint
        jobs = queue.Queue()
        jobs.put("job")
        class Takes:
            def __repr__(self):
                gevent.sleep(0.3)
                return jobs.get()
        def shallow(left):
            if left:
                gevent.spawn(shallow, left - 1)
            gevent.sleep(0.5)
        gevent.spawn(reprlint.safe_repr, Takes())
        gevent.spawn(shallow, 200)
        gevent.wait()
        print(jobs.qsize())
    """
    project.write(".reprlint-exclude", "!gevent.hub.sleep barrier")
    assert project.script(source).stdout == "1\n"
