"""What `reprlint audit` starts in each Python, to sample the project's instances."""

import atexit
import os
import sys
from gc import callbacks, get_objects
from json import JSONEncoder
from os import environ
from os.path import normcase, realpath
from types import FrameType, ModuleType
from typing import Any

from reprlint import _native

from .trials import Step, has_trials, name_of, try_instance, try_lookups

# Which of a class's instances are tried. The first few tend to come from one test.
_SAMPLED = frozenset({1, 2, 3, 4, 8, 16, 32, 64})
_LAST = max(_SAMPLED)
_SURVIVORS = 4  # of each class, at exit

_encode = JSONEncoder().encode
_frame_at = sys._getframe

Origin = dict[str, Any]


class _Class:
    """What is known of one class statement. It refers to no class and no instance."""

    def __init__(self, file: str, name: str) -> None:
        self.key = {"file": file, "name": name}
        self.counts = {"built": 0, "dying": 0, "left": 0}
        self.origins: dict[int, Origin] = {}
        self.told: set[tuple[str, ...]] = set()
        self.grown: set[str] = set()


class _Sampler:
    def __init__(self, folder: str) -> None:
        with open(os.path.join(folder, "audited"), "rb") as names:
            self._files = {normcase(name): name for name in os.fsdecode(names.read()).split("\0")}
        self._output = os.fsencode(os.path.join(folder, "audit.jsonl"))
        self._resolved: dict[str, str | None] = {}
        self._module_files: dict[str, str | None] = {}
        self._classes: dict[tuple[str, str], _Class] = {}

    def __call__(self, moment: str, value: Any) -> None:
        if moment == "collecting":
            # A decorator or a call can make a class, or give one a new `__init__`.
            for each in get_objects(0) if value == "start" else ():
                if issubclass(type(each), type):
                    self._follow(each)
        elif moment != "defined":
            self._meet(value, moment)
        elif issubclass(type(value), type):
            self._follow(value)

    def finish(self) -> None:
        _native.listen(None)
        known: dict[int, bool] = {}
        for value in get_objects():
            if (cls := id(type(value))) not in known:
                known[cls] = self._class_for(type(value)) is not None
            if known[cls]:
                self._meet(value, "left")
            elif type(value) is ModuleType and "__getattr__" in vars(value):
                self._try_module(value)

    def _project_file(self, file: object) -> str | None:
        if type(file) is not str:
            return None
        if file not in self._resolved:
            self._resolved[file] = self._files.get(normcase(realpath(file)))
        return self._resolved[file]

    def _class_for(self, cls: type) -> _Class | None:
        module_name, name = name_of(cls)
        module = sys.modules.get(module_name)
        # At exit, `__main__` has lost its `__file__`.
        if isinstance(module, ModuleType) and (named := _file_of(module)):
            self._module_files[module_name] = self._project_file(named)
        file = self._module_files.get(module_name)
        if not file or not has_trials(cls):
            return None
        return self._classes.setdefault((file, name), _Class(file, name))

    def _follow(self, cls: type) -> _Class | None:
        if known := self._class_for(cls):
            _native.follow(cls, known.counts["built"] < _LAST, known.counts["dying"] < _LAST)
        return known

    def _meet(self, value: object, moment: str) -> None:
        if not (known := self._follow(type(value))):
            _native.follow(type(value), False, False)
            return
        count = known.counts[moment] = known.counts[moment] + 1
        origin = known.origins.pop(id(value), None)
        is_due = count <= _SURVIVORS if moment == "left" else count in _SAMPLED
        if moment == "built":
            origin = known.origins[id(value)] = self._origin() if is_due else {}
        if origin or is_due:
            origin = origin or self._origin()
            for sight in [{}, *try_instance(value, self._project_file, known.grown)]:
                self._tell(known, sight, origin)

    def _try_module(self, module: ModuleType) -> None:
        if file := self._project_file(_file_of(module)):
            known = _Class(file, "")
            for sight in try_lookups(module, self._project_file):
                self._tell(known, sight, {})

    def _origin(self) -> Origin:
        """The innermost line of the project's, and the test. A test's parameters may be data."""
        frame: FrameType | None = _frame_at()
        while frame and not self._project_file(frame.f_code.co_filename):
            frame = frame.f_back
        made: Step | None = frame and (
            frame.f_code.co_filename,
            frame.f_lineno,
            frame.f_code.co_name,
        )
        test = environ.get("PYTEST_CURRENT_TEST", "").partition("[")[0].partition(" (")[0]
        return {"made": made, "test": test}

    def _tell(self, known: _Class, sight: dict[str, Any], origin: Origin) -> None:
        """Each is written at once, since the process may be killed."""
        gist = tuple(sight.get(key, "") for key in ("trial", "outcome", "detail"))
        if gist not in known.told:
            known.told.add(gist)
            _native.append(self._output, _encode(known.key | sight | origin) + "\n")


def _file_of(module: ModuleType) -> object:
    """A lazy module would load itself for `module.__file__`."""
    return ModuleType.__getattribute__(module, "__dict__").get("__file__")


def start() -> None:
    folder = environ["_REPRLINT_AUDIT"]
    # The folder is gone for a process that outlives the command.
    if _native.collecting in callbacks or not os.path.isdir(folder):
        return
    sampler = _Sampler(folder)
    _native.listen(sampler)
    callbacks.append(_native.collecting)
    atexit.register(sampler.finish)
