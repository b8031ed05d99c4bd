"""PySnooper: locals, results and watched expressions.

Its `custom_repr` hook belongs to one decorator and misses what is watched, so this replaces the
fallback behind that hook. The user's own `custom_repr` still comes first.
"""

from reprlint._hosts._patches import Patches
from reprlint._hosts._reading import guarded_getattr
from reprlint._hosts._text import guarded_repr
from reprlint._hosts._values import has_type


def hook(patches: Patches) -> None:
    utils = patches.module("pysnooper.utils")
    patches.shadow(utils.get_repr_function, repr=guarded_repr, isinstance=has_type)

    variables = patches.module("pysnooper.variables")
    patches.shadow(variables.Exploding._items, isinstance=has_type)
    patches.shadow(variables.Attrs._keys, getattr=guarded_getattr)
