"""Shows where the main thread is, a few times a second, so that a hang has a trail."""

from __future__ import annotations

import signal
import sys
from _thread import allocate_lock, get_ident, start_new_thread
from collections.abc import Callable
from time import sleep
from types import FrameType

SECONDS = 0.25

if sys.platform == "win32":
    # There is no timer signal, so a thread looks. It sees nothing while a C call holds the GIL.
    class _Sampler:
        def __init__(self) -> None:
            self._lock = allocate_lock()  # keeps a late sample out of the next trial
            self._observer: Callable[[FrameType | None], None] | None = None
            self._watched: int | None = None

        def __call__(self, observer: Callable[[FrameType | None], None] | None) -> None:
            if self._watched is None:
                self._watched = get_ident()
                start_new_thread(self._look, (self._watched,))
            with self._lock:
                self._observer = observer

        def _look(self, thread: int) -> None:
            while True:
                sleep(SECONDS)
                with self._lock:
                    if self._observer:
                        self._observer(sys._current_frames().get(thread))

    sample = _Sampler()

else:

    def sample(observer: Callable[[FrameType | None], None] | None) -> None:
        """Call `observer` from now on; with None, stop."""
        if observer:
            signal.signal(signal.SIGALRM, lambda _, frame: observer(frame))
        seconds = SECONDS if observer else 0
        signal.setitimer(signal.ITIMER_REAL, seconds, seconds)
