"""Reprs that change native state, meet a barrier, and put the state back without a `finally`."""

import mmap
import os
import random
import signal
import socket
import sys
import tempfile
import time
import types

from scenario import unseen


def with_another(get, put, other):
    def action(things):
        before = get(things)
        put(things, other)
        time.sleep(0.001)
        put(things, before)

    return action


def umask(_):
    os.umask(mask := os.umask(0o22))
    return mask


SETTINGS = {
    "folder": (lambda _: os.getcwd(), lambda _, path: os.chdir(path), os.sep),
    "umask": (umask, lambda _, mask: os.umask(mask), 0o27),
    "recursion": (lambda _: sys.getrecursionlimit(), lambda _, n: sys.setrecursionlimit(n), 4321),
    "handler": (
        lambda _: signal.getsignal(signal.SIGTERM),
        lambda _, handler: signal.signal(signal.SIGTERM, handler),
        signal.SIG_IGN,
    ),
    "mode": (lambda it: os.stat(it.path).st_mode, lambda it, mode: os.chmod(it.path, mode), 0o400),
    "offset": (lambda it: os.lseek(it.file, 0, 1), lambda it, at: os.lseek(it.file, at, 0), 2),
    "mapping": (lambda it: it.mapping.tell(), lambda it, at: it.mapping.seek(at), 2),
    "timeout": (lambda it: it.socket.gettimeout(), lambda it, time: it.socket.settimeout(time), 2),
    "random": (
        lambda it: it.random.getstate(),
        lambda it, state: it.random.setstate(state),
        random.Random(2).getstate(),
    ),
}


@unseen(**{name: with_another(*setting) for name, setting in SETTINGS.items()})
def with_settings(look):
    with tempfile.NamedTemporaryFile() as file, mmap.mmap(-1, 9) as mapping, socket.socket() as end:
        things = types.SimpleNamespace(
            path=file.name, file=file.fileno(), mapping=mapping, socket=end, random=random.Random(1)
        )
        before = {name: get(things) for name, (get, *_) in SETTINGS.items()}
        look(things)
        return [name for name, (get, *_) in SETTINGS.items() if get(things) != before[name]]
