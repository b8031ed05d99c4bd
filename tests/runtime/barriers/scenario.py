"""How the modules beside this one describe what they test.

A *program* uses a library, calls `look(subject)` part of the way through, goes on using the same
connection, and returns what it then finds. Its decorators name the things that a repr might do
with that subject, and what the guard must make of each. A program with one of those is a scenario.
"""

import collections
import os
import zlib
from pathlib import Path

HOST = "127.0.0.1"
PORT = int(os.environ["SERVER_PORT"])
LOG = Path(os.environ["SERVER_LOG"])
URL = f"http://{HOST}:{PORT}"

Scenario = collections.namedtuple("Scenario", "name expected program action")
SCENARIOS = []


def expecting(outcome):
    def with_actions(**actions):
        def register(program):
            for name, action in actions.items():
                SCENARIOS.append(Scenario(f"{program.__name__}.{name}", outcome, program, action))
            return program

        return register

    return with_actions


# Plain repr has an effect that the server or the program sees. The guard must prevent it, by a
# refusal or by the overlay.
refused = expecting("refused")
# Plain repr would wait for ever, or leave no trace, so it is not tried. The guard must refuse.
refused_untried = expecting("refused_untried")
# Plain repr has an effect in some releases, or one that the program does not go on to see.
unseen = expecting("unseen")
# Harmless, so the guard must not hide it.
shown = expecting("shown")


def counter_of(marker):
    """A function that says how often the server has logged `marker` since now."""
    count, offset = 0, LOG.stat().st_size

    def counter():
        nonlocal count, offset
        with LOG.open("rb") as log:
            log.seek(offset)
            text = log.read()
        count, offset = count + text.count(marker), offset + len(text)
        return count

    return counter


# A number that grows with each request. A module may define its own.
server_activity = counter_of(b"\n")


def digest(body):
    return len(body), zlib.crc32(body)
