"""Lines of JSON to and from the executable."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator
from json import dumps, loads
from os import read, write
from typing import Any

Message = dict[str, Any]

DESCRIPTOR = 197  # os::Child::kChannel


def send(event: str, **fields: object) -> None:
    text = dumps({"event": event, **fields}, ensure_ascii=False)
    # The first newline ends whatever a killed fork had half written.
    data = f"\n{text}\n".encode(errors="replace")
    while data:
        data = data[write(DESCRIPTOR, data) :]


def connect() -> None:
    if sys.platform == "win32":  # where it arrives as standard input
        os.dup2(0, DESCRIPTOR)
        with open(os.devnull, "rb") as nothing:
            os.dup2(nothing.fileno(), 0)
    os.set_inheritable(DESCRIPTOR, False)


def requests() -> Iterator[Message]:
    unread = b""
    while data := read(DESCRIPTOR, 1 << 16):
        *lines, unread = (unread + data).split(b"\n")
        yield from map(loads, lines)
