"""rich's tracebacks, which ask whether each local is a class or a function before they print it."""

import inspect
from types import FunctionType, SimpleNamespace

from reprlint._hosts._patches import Patches
from reprlint._hosts._values import guarded_isinstance


def hook(patches: Patches) -> None:
    questions = {
        "isclass": lambda obj: guarded_isinstance(obj, type),
        "isfunction": lambda obj: guarded_isinstance(obj, FunctionType),
    }
    extract = patches.module("rich.traceback").Traceback.extract.__func__
    patches.shadow(extract, inspect=SimpleNamespace(**(vars(inspect) | questions)))
