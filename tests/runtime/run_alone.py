"""Runs one test function, for `isolated` on a system with no fork.

Usage: run_alone.py BYTECODE_FILE MODULE FUNCTION, with its pickled arguments in hex on standard
input. Opening a file is slow on Windows, so the modules that the parent has come from one file.
"""

import marshal
import os
import sys
from importlib import import_module
from importlib.machinery import ModuleSpec


class Compiled:
    def __init__(self, path):
        with open(path, "rb") as file:
            self.modules = marshal.loads(file.read())

    def find_spec(self, name, _path, _target=None):
        if name not in self.modules:
            return None
        origin, folders, _ = self.modules[name]
        spec = ModuleSpec(name, self, origin=origin)
        spec.submodule_search_locations, spec.has_location = folders, True
        return spec

    def create_module(self, _spec):
        return None

    def exec_module(self, module):
        exec(marshal.loads(self.modules[module.__spec__.name][2]), vars(module))


class Captured:
    """In place of the `capfd` fixture."""

    def __init__(self):
        self.files = [import_module("tempfile").TemporaryFile("w+") for _ in range(2)]
        self.stderr = open(os.dup(2), "w")  # noqa: SIM115 - it lasts as long as the process
        sys.excepthook = lambda *error: import_module("traceback").print_exception(
            *error, file=self.stderr
        )
        for descriptor, file in enumerate(self.files, 1):
            os.dup2(file.fileno(), descriptor)

    def readouterr(self):
        sys.stdout.flush()
        texts = []
        for file in self.files:
            file.seek(0)
            texts.append(file.read())
            file.seek(0)
            file.truncate()
        return import_module("collections").namedtuple("Output", "out err")(*texts)


def main(bytecode, module, function):
    sys.meta_path.insert(0, Compiled(bytecode))
    sys.path.append(os.path.dirname(sys.path[0]))
    test = getattr(import_module(module), function)
    parameters = import_module("isolation").parameters_of(test)
    plain, places = import_module("pickle").loads(bytes.fromhex(sys.stdin.read()))
    arguments = plain | {name: parameters[place] for name, place in places.items()}
    if "capfd" in arguments:
        arguments["capfd"] = Captured()
    test.__wrapped__(**arguments)
    os._exit(0)  # as a fork does, without waiting for threads


if __name__ == "__main__":
    main(*sys.argv[1:])
