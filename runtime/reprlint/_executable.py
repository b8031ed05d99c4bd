"""Finds the executable that was installed with this package. It imports little, for start-up."""

from __future__ import annotations

import os
import sys
from os.path import dirname, join

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator


def _places() -> Iterator[str]:
    """Where the executable may be, the surest first. Never on PATH, which may hold another."""
    site = dirname(dirname(__file__))
    # In an environment, a prefix or a user's folder, of which this may be none of Python's own.
    if sys.platform == "win32":
        yield join(dirname(site), "Scripts")
        yield join(dirname(dirname(site)), "Scripts")
    else:
        yield join(dirname(dirname(dirname(site))), "bin")
    yield join(site, "bin")  # pip install --target

    import sysconfig

    yield sysconfig.get_path("scripts")
    yield sysconfig.get_path("scripts", sysconfig.get_preferred_scheme("user"))


def find() -> str:
    """Raises FileNotFoundError if it is in none of those places."""
    for place in _places():
        executable = join(place, "reprlint.exe" if sys.platform == "win32" else "reprlint")
        if os.path.isfile(executable):
            return executable
    searched = ", ".join(dict.fromkeys(_places()))
    raise FileNotFoundError(f"the reprlint executable is not in {searched}")
