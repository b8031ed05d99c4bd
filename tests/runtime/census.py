"""Counts the placeholders in a trace's values, from their text alone."""

import collections
import re
from collections.abc import Iterable

# Any placeholder but that of an object that is not built yet. The group is all after its reason.
PLACEHOLDER = re.compile(r"<[\w.<>\[\]]+ \((?!unbuilt)[a-z]+(?:, [^)]*)?\)(.*?) at 0x[0-9a-f]+>")


def shares(values: Iterable[str]) -> tuple[float, float]:
    """The share of values that hold no placeholder, and of those that hold one with no fact."""
    whole = bare = 0
    counts = collections.Counter(values)
    for text, count in counts.items():
        facts = PLACEHOLDER.findall(text)
        whole += count * (not facts)
        bare += count * any("=" not in each for each in facts)
    return whole / counts.total(), bare / counts.total()
