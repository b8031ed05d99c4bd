"""What holds for each host that can show a value within the process."""

import re
import sys

import pytest
from programs.values import HARMLESS, HAZARDS

HOSTS = [
    "cheap_repr",
    "hunter",
    "hunter_repr",
    "loguru",
    "pdb",
    "pysnooper",
    "rich",
    "sentry",
    "snoop",
    "structlog",
    "traceback",
]


def texts(result):
    return re.sub("0x[0-9a-f]+", "0x", result.stdout).split("\f")[:-1]


@pytest.mark.parametrize("host", HOSTS)
def test_hazards_become_placeholders(project, host):
    result = project.reprlint("run", "--", sys.executable, "show.py", host, "hazards")

    assert "not supported" not in result.stderr
    assert "must stay hidden" not in result.stdout
    for text, (_, expected) in zip(texts(result), HAZARDS, strict=True):
        # By default hunter shows any other instance by its address, and nothing that it holds.
        assert expected in text or (host == "hunter" and "<values.Point object" in text)


@pytest.mark.parametrize("host", HOSTS)
def test_harmless_values_look_as_they_did(project, host):
    unguarded = project.python("show.py", host, "harmless")
    guarded = project.reprlint("run", "--", sys.executable, "show.py", host, "harmless")

    assert len(texts(unguarded)) == len(HARMLESS)
    assert texts(guarded) == texts(unguarded)
    assert guarded.stderr == unguarded.stderr
