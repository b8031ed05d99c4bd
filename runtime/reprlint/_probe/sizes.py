"""Measures whether the cost of a repr grows with the number of items that an instance holds."""

from __future__ import annotations

import contextlib
import sys
from time import perf_counter, process_time
from typing import Any

from .channel import Message
from .recipes import SIZED, make_sized

TRIAL_SIZE = 7  # small enough to be harmless if the number turns out to mean something else
SMALL, LARGE = 2_000, 16_000  # both past the point at which libraries start to abridge
GROWS, STAYS = 4, 2  # how many times the cost at SMALL
MEASURABLE_SECONDS = 1e-4
# The first call may warm caches, so there are always two. Quick ones are noisy, and get more.
REPEATS, REPEAT_SECONDS = 5, 0.005

# Windows counts processor time in steps of 16 ms.
_clock = perf_counter if sys.platform == "win32" else process_time


def measure_growth(cls: type) -> Message:
    """The first recipe whose repr grows, else one that stays bounded, else nothing."""
    result: Message = {}
    for recipe in SIZED:
        with contextlib.suppress(Exception):
            field = _sized_field(make_sized(cls, recipe, TRIAL_SIZE))
            short, quick = _cost(make_sized(cls, recipe, SMALL))
            long, slow = _cost(make_sized(cls, recipe, LARGE))
            growth = max(long / max(short, 1), slow / max(quick, MEASURABLE_SECONDS / GROWS))
            if not STAYS < growth < GROWS:
                sizes = [[SMALL, short, quick], [LARGE, long, slow]]
                result = {
                    "grows": growth >= GROWS,
                    "recipe": recipe,
                    "field": field,
                    "costs": sizes,
                }
            if growth >= GROWS:
                break
    return result


def _sized_field(instance: Any) -> str:
    """The attribute that holds TRIAL_SIZE items, or "" for the instance. Raises if none does."""
    holders: dict[str, Any] = {"": instance, **getattr(instance, "__dict__", {})}
    for name, value in holders.items():
        if hasattr(type(value), "__len__") and type(value) is not str and len(value) == TRIAL_SIZE:
            return name
    raise LookupError("the argument did not set a size")


def _cost(instance: object) -> tuple[int, float]:
    """The repr's length, and the least processor time it took."""
    times: list[float] = []
    while len(times) < REPEATS and sum(times[1:]) < REPEAT_SECONDS:
        start = _clock()
        text = repr(instance)
        times.append(_clock() - start)
    return len(text), min(times)
