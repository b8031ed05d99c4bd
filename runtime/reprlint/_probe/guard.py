"""Refuses the network, other processes and writes outside a scratch folder.

This is an audit hook, so it stops accidents in Python code. Native code goes past it.
"""

from __future__ import annotations

import errno
import os
import sys
from collections.abc import Callable
from typing import Any, NoReturn

from .channel import send

if sys.platform != "win32":
    import _posixsubprocess
    from os import fork
if sys.platform == "darwin":
    import fcntl

NETWORK = "use the network"
PROCESS = "start a process"
SIGNAL = "signal a process"
WRITE = "write a file"
REGISTRY = "change the registry"
PROMPT = "wait for input"

REFUSED = {
    "_winapi.CreateProcess": PROCESS,
    "_winapi.TerminateProcess": SIGNAL,
    "builtins.input": PROMPT,
    "os.exec": PROCESS,
    "os.fork": PROCESS,
    "os.forkpty": PROCESS,
    "os.kill": SIGNAL,
    "os.killpg": SIGNAL,
    "os.posix_spawn": PROCESS,
    "os.spawn": PROCESS,
    "os.startfile": PROCESS,
    "os.system": PROCESS,
    "socket.bind": NETWORK,
    "socket.connect": NETWORK,
    "socket.getaddrinfo": NETWORK,
    "socket.gethostbyaddr": NETWORK,
    "socket.gethostbyname": NETWORK,
    "socket.getnameinfo": NETWORK,
    "socket.sendmsg": NETWORK,
    "socket.sendto": NETWORK,
    "subprocess.Popen": PROCESS,
    "winreg.CreateKey": REGISTRY,
    "winreg.DeleteKey": REGISTRY,
    "winreg.DeleteValue": REGISTRY,
    "winreg.SetValue": REGISTRY,
}

# For each path that an event changes: its place among the arguments, and that of its `dir_fd`.
WRITES: dict[str, list[tuple[int, int | None]]] = {
    "_winapi.CopyFile2": [(1, None)],
    "_winapi.CreateJunction": [(1, None)],
    "open": [(0, None)],
    "os.chmod": [(0, 2)],
    "os.chown": [(0, 3)],
    "os.link": [(0, 2), (1, 3)],
    "os.mkdir": [(0, 2)],
    "os.remove": [(0, 1)],
    "os.removexattr": [(0, None)],
    "os.rename": [(0, 2), (1, 3)],
    "os.rmdir": [(0, 1)],
    "os.setxattr": [(0, None)],
    "os.symlink": [(1, 2)],
    "os.truncate": [(0, None)],
    "os.utime": [(0, 3)],
    "sqlite3.connect": [(0, None)],
}
WRITING_FLAGS = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC
NOT_FILES = {"", ":memory:", os.devnull, "/dev/stdout", "/dev/stderr", "NUL", "CONOUT$"}


def _as_folder(path: str) -> str:
    return os.path.normcase(os.path.join(os.path.realpath(path), ""))


def _path_of(descriptor: int) -> str:
    if sys.platform == "darwin":
        return os.fsdecode(fcntl.fcntl(descriptor, fcntl.F_GETPATH, bytes(1024))).rstrip("\0")
    return f"/proc/self/fd/{descriptor}"


def _is_making_a_socket_pair() -> bool:
    """Windows makes one, as for each event loop, by connecting to itself."""
    caller = sys._getframe(2)
    return caller.f_globals.get("__name__") == "socket" and "socketpair" in caller.f_code.co_name


class Guard:
    """Once made, it stays in force for the life of the process and its forks."""

    def __init__(self, scratch: str) -> None:
        # Told of each attempt, as (action, audit event), whether or not it is then refused.
        self.observer: Callable[[str, str], None] | None = None
        self._scratch = _as_folder(scratch)
        self._imports: set[str] = set()
        self._forking = False
        sys.addaudithook(self._audit)
        if sys.platform != "win32":
            # multiprocessing calls this directly, and it raises no audit event.
            setattr(_posixsubprocess, "fork_exec", self._refuse_fork_exec)  # noqa: B010

    if sys.platform != "win32":

        def fork(self) -> int:
            self._forking = True
            try:
                return fork()
            finally:
                self._forking = False

    def _audit(self, event: str, args: tuple[Any, ...]) -> None:
        if event in WRITES:
            self._check_write(event, args)
        elif event in REFUSED:
            own_fork = event == "os.fork" and self._forking
            own_signal = event == "os.kill" and args[0] == os.getpid()
            own_socket = REFUSED[event] == NETWORK and _is_making_a_socket_pair()
            if not (own_fork or own_signal or own_socket):
                self._refuse(REFUSED[event], event)
        elif event == "import" and args[0] not in self._imports:
            # Loading many modules is slow but no hang, so each new one restarts the clock.
            self._imports.add(args[0])
            send("progress")

    def _check_write(self, event: str, args: tuple[Any, ...]) -> None:
        if event == "open" and not args[2] & WRITING_FLAGS:
            return
        for place, folder_place in WRITES[event]:
            if isinstance(args[place], int):  # a descriptor: checked when it was opened
                continue
            path = os.fsdecode(args[place])
            if event == "sqlite3.connect" and path.startswith("file:"):
                path = "" if "mode=memory" in path else path[len("file:") :].partition("?")[0]
            if path in NOT_FILES:
                continue
            if folder_place is not None and args[folder_place] not in (None, -1):
                path = os.path.join(_path_of(args[folder_place]), path)
            if not _as_folder(path).startswith(self._scratch):
                self._refuse(WRITE, event, f" outside its folder: {path}")
            if self.observer:
                self.observer(WRITE, event)

    def _refuse_fork_exec(self, *_args: object) -> NoReturn:
        self._refuse(PROCESS, "_posixsubprocess.fork_exec")

    def _refuse(self, action: str, event: str, detail: str = "") -> NoReturn:
        if self.observer:
            self.observer(action, event)
        # Without a number, the text is lost if someone sets the error's `filename`, as shutil does.
        raise PermissionError(errno.EACCES, f"reprlint probe does not let code {action}{detail}")
