"""Small hazards, and ways to read what the command says of them."""

import json
import os
from pathlib import Path

SNAPSHOTS = Path(__file__).parent / "snapshots"

# RL101 alone.
PROXY = """\
class Proxy:
    def __init__(self, target):
        self._target = target

    def __getattr__(self, name):
        return getattr(self._target, name)
"""

# RL102 alone.
LOOP = """\
class Loop:
    def __repr__(self):
        return repr(self)
"""

# RL103, with RL101 and RL102.
HANG = """\
class Packet:
    def __init__(self, op):
        self._op = op

    def __getattr__(self, name):
        try:
            return getattr(self._op, name)
        except RuntimeError:
            raise AttributeError(str(self)) from None

    def __repr__(self):
        return f"Packet({self._op})"
"""

# RL501 alone, which is off by default.
PLAIN = """\
class Point:
    def __init__(self, x):
        self.x = x

    def __repr__(self):
        return f"Point({self.x})"
"""


def found(project, *arguments, **options):
    """The scan's findings, as a set of "CODE type"."""
    result = project.reprlint("--format", "json", "--exit-zero", *arguments, **options)
    return {f"{each['code']} {each['type']}" for each in json.loads(result.stdout)["findings"]}


def listed(project, name=".reprlint-exclude"):
    """The name that each entry starts with."""
    lines = (project.path / name).read_text().splitlines()
    return [line.split()[0] for line in lines if line and not line.startswith("#")]


def assert_snapshot(name, text):
    """Run with UPDATE_SNAPSHOTS=1 to accept a change, then read the diff."""
    if os.environ.get("UPDATE_SNAPSHOTS"):
        (SNAPSHOTS / name).write_text(text)
    assert text == (SNAPSHOTS / name).read_text()
