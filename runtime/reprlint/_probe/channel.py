"""Lines of JSON to and from the executable."""

from __future__ import annotations

from collections.abc import Iterator
from json import dumps, loads
from os import read, set_inheritable, write
from typing import Any

Message = dict[str, Any]

DESCRIPTOR = 197  # os::Child::kChannel


def send(event: str, **fields: object) -> None:
    text = dumps({"event": event, **fields}, ensure_ascii=False)
    # The first newline ends whatever a killed fork had half written.
    data = f"\n{text}\n".encode(errors="replace")
    while data:
        data = data[write(DESCRIPTOR, data) :]


def requests() -> Iterator[Message]:
    set_inheritable(DESCRIPTOR, False)
    unread = b""
    while data := read(DESCRIPTOR, 1 << 16):
        *lines, unread = (unread + data).split(b"\n")
        yield from map(loads, lines)
