"""Finds the adapters that other packages declare."""

from __future__ import annotations

import os
import sys

_GROUP = "reprlint.adapters"


def installed_adapters() -> list[tuple[str, str]]:
    """Each adapter's host module, and its `module:function`.

    importlib.metadata takes longer to import than Python takes to start, so it is left alone
    unless some package mentions the group.
    """
    if not any(_mentions_group(folder) for folder in sys.path):
        return []
    from importlib.metadata import entry_points

    return [(entry.name, entry.value) for entry in entry_points(group=_GROUP)]


def _mentions_group(folder: str) -> bool:
    try:
        names = os.listdir(folder or os.curdir)
    except (OSError, TypeError, ValueError):
        return False
    for name in names:
        if name.endswith((".dist-info", ".egg-info")):
            try:
                with open(os.path.join(folder, name, "entry_points.txt"), "rb") as file:
                    if f"[{_GROUP}]".encode() in file.read():
                        return True
            except OSError:
                continue
    return False
