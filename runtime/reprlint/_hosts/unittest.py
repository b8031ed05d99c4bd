"""unittest: the messages of failed assertions, their diffs, and the parameters of subtests."""

from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

from reprlint._hosts import mock
from reprlint._hosts._patches import Patches
from reprlint._hosts._printers import guarded_pprint
from reprlint._hosts._text import guarded_repr, stand_in

Function = Callable[..., Any]


def hook(patches: Patches) -> None:
    patches.shadow(patches.module("unittest.util").safe_repr, repr=guarded_repr)
    case = patches.module("unittest.case")
    patches.shadow(case.TestCase.assertSetEqual, repr=guarded_repr)
    patches.shadow(case.TestCase.assertDictEqual, pprint=guarded_pprint())
    for counter in ("_count_diff_all_purpose", "_count_diff_hashable"):
        patches.wrap(case, counter, _count_diff)
    patches.wrap(case._SubTest, "_subDescription", _sub_description)
    patches.when_imported("unittest.mock", lambda later: mock.guard(later, "unittest.mock"))


def _count_diff(function: Function) -> Function:
    def wrapper(actual: object, expected: object) -> Any:
        return [
            (first, second, stand_in(item)) for first, second, item in function(actual, expected)
        ]

    return wrapper


def _sub_description(method: Function) -> Function:
    def wrapper(self: Any) -> Any:
        params = {name: stand_in(value) for name, value in self.params.items()}
        return method(SimpleNamespace(_message=self._message, params=params))

    return wrapper
