"""Tells whether a regular expression may take exponential time.

That needs a loop which can read the same text in two ways, as `(\\w+\\s?)+` and `(a|a)*` can. So a
pattern is safe if, inside each loop, the next character decides every choice. That is enough, but
not necessary: some safe patterns are taken for ambiguous.
"""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any
else:
    Any = object

_MOST_REMEMBERED = 1000
_FEW_REPEATS = 4  # `(\d+\.){3}` has too few ways to matter
_ATOMS = ("LITERAL", "NOT_LITERAL", "ANY", "IN")
_REPEATS = ("MAX_REPEAT", "MIN_REPEAT", "POSSESSIVE_REPEAT")

# Each set of characters is tried on these, and on all that the pattern itself names.
_SAMPLES = "".join(map(chr, range(256))) + "\u0416\u0436\u0660\u2003\u2014\u4e2d"

_verdicts: dict[Any, bool] = {}


class _AmbiguousError(Exception):
    pass


def is_ambiguous(pattern: Any) -> bool:
    if pattern not in _verdicts:
        if len(_verdicts) == _MOST_REMEMBERED:
            _verdicts.clear()
        try:
            _Search(pattern).run()
            _verdicts[pattern] = False
        except (_AmbiguousError, RecursionError):
            _verdicts[pattern] = True
    return _verdicts[pattern]


class _Search:
    def __init__(self, pattern: Any) -> None:
        self._re: Any = sys.modules["re"]
        self._source = pattern.pattern
        # One that `re.Scanner` made has no source.
        self._tree = self._re._parser.parse(self._source or "", pattern.flags)

    def run(self) -> None:
        self._starts(self._tree, set(), is_in_loop=False)

    def _starts(self, sequence: Any, after: set[Any], *, is_in_loop: bool) -> set[Any]:
        """What may be read first from here on, if `after` may be read once `sequence` has been."""
        for code, value in reversed(sequence):
            after = self._starts_of_one(str(code), (code, value), after, is_in_loop=is_in_loop)
        return after

    def _starts_of_one(
        self, kind: str, item: Any, after: set[Any], *, is_in_loop: bool
    ) -> set[Any]:
        value = item[1]
        if kind in _ATOMS:
            return self._characters(item) if is_in_loop else set()
        if kind == "GROUPREF":
            return set(self._samples())
        if kind in _REPEATS:
            least, most, body = value
            loops = most > _FEW_REPEATS
            again = self._starts(body, set(), is_in_loop=True) if is_in_loop or loops else set()
            if loops or is_in_loop:
                # What follows the outermost loop is tried once for each way, and adds none.
                inside = (after if is_in_loop else set()) | (again if most > 1 else set())
                first = self._starts(body, inside, is_in_loop=True)
            else:
                first = self._starts(body, set(), is_in_loop=False)
            if is_in_loop and least != most and kind != "POSSESSIVE_REPEAT" and again & after:
                raise _AmbiguousError
            return first | after if least == 0 else first
        starts: set[Any] = set()
        for branch in _branches(kind, value):
            own = self._starts(branch, after, is_in_loop=is_in_loop)
            if is_in_loop and starts & own:
                raise _AmbiguousError
            starts |= own
        return after if kind in ("AT", "ASSERT", "ASSERT_NOT", "FAILURE") else starts

    def _samples(self) -> Any:
        if isinstance(self._source, bytes):
            return bytes(range(256))
        return _SAMPLES + self._source

    def _characters(self, atom: Any) -> set[Any]:
        alone = self._re._parser.SubPattern(self._re._parser.State(), [atom])
        flags = self._tree.state.flags
        found = self._re._compiler.compile(alone, flags).findall(self._samples())
        return {each[0] for each in found}


def _branches(kind: str, value: Any) -> "Iterator[Any]":
    if kind == "BRANCH":
        yield from value[1]
    elif kind == "GROUPREF_EXISTS":
        yield from (value[1], value[2] or [])
    elif kind == "ATOMIC_GROUP":
        yield value
    elif kind in ("SUBPATTERN", "ASSERT", "ASSERT_NOT"):
        yield value[-1]
