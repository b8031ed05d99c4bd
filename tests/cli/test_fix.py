"""`reprlint fix`. Each result is also run, to see that it does what the check said."""

import shutil
import textwrap

import pytest
from samples import HANG, LOOP, PROXY, found

from harness import CASES

GUARDED_PROXY = PROXY.replace(
    "        return",
    '        if name == "_target":\n            raise AttributeError(name)\n        return',
)

# A blank instance of each class must answer a lookup, and not recurse in its repr.
TRY_BLANK = """
import m
for cls in [each for each in vars(m).values() if isinstance(each, type) and each.__module__ == "m"]:
    blank = cls("Blank", (), {}) if issubclass(cls, type) else object.__new__(cls)
    assert not hasattr(blank, "anything")
    try:
        repr(blank)
    except AttributeError:
        pass
"""

# Each has the code, the names that its hook must refuse, and what a healthy object must still do.
HOOKS = {
    "two fields": (
        """
        import threading
        class A:
            def __init__(self, target):
                self._lock, self._target = threading.RLock(), target
            def __getattr__(self, attribute):
                with self._lock:
                    return getattr(self._target, attribute)
        """,
        'attribute in ("_lock", "_target")',
        "A(1).real == 1",
    ),
    "slots and a private name": (
        """
        class A:
            __slots__ = ('__target',)
            def __init__(self, target): self.__target = target
            def __getattr__(self, name): return getattr(self.__target, name)
        """,
        "name == '_A__target'",
        "A(1).real == 1",
    ),
    "a property": (
        """
        class A:
            def __init__(self, target): self._target = target
            @property
            def target(self): return self._target
            def __getattr__(self, name): return getattr(self.target, name)
        """,
        '"target"',
        "A(1).real == A(1).target == 1",
    ),
    "a record": (
        """
        import dataclasses
        @dataclasses.dataclass
        class A:
            values: dict
            def __getattr__(self, name):
                if name in self.values:
                    return self.values[name]
                raise AttributeError(name)
        """,
        'name == "values"',
        "A({'a': 1}).a == 1",
    ),
    "a metaclass": (
        """
        class A(type):
            def __getattr__(cls, name): return getattr(cls._source, name)
        """,
        'name == "_source"',
        "A('B', (), {'_source': 1}).real == 1",
    ),
    "a field that the hook makes": (
        """
        class A:
            def __init__(self, make): self._make = make
            def __getattr__(self, name):
                if name == "_made":
                    self._made = self._make()
                    return self._made
                return getattr(self._made, name)
        """,
        'name == "_make"',
        "A(lambda: 1).real == 1",
    ),
    "a field of one subclass": (
        """
        class Base:
            def inner(self): return None
            def __getattr__(self, name): return getattr(self.inner(), name)
        class B(Base):
            def inner(self): return 1
        class A(Base):
            def __init__(self, real): self.real = real
            def inner(self): return self.real""",
        'name == "real":\n            raise AttributeError(name)\n        return super()',
        "(A(2).numerator, B().real) == (2, 1)",
    ),
    "a hang": (HANG, 'name == "_op"', "repr(Packet(1)) == 'Packet(1)'"),
}


@pytest.mark.parametrize("kind", HOOKS)
def test_a_hook_refuses_the_fields_that_it_needs(project, kind):
    source, test, healthy = HOOKS[kind]
    path = project.write("m.py", source)
    assert "fixed RL101" in project.reprlint("fix").stdout

    assert test in path.read_text()
    assert found(project) == set()
    project.python("-c", f"{TRY_BLANK}\nassert eval({healthy!r}, vars(m))")
    assert project.reprlint("fix").stdout == "Nothing to fix.\n"


def test_a_modules_hook(project):
    project.write("pkg/table.py", "NAMES = {'a': 1}")
    project.write(
        "pkg/__init__.py",
        """
        def __getattr__(name):
            from . import table
            if name in table.NAMES:
                return table.NAMES[name]
            raise AttributeError(name)
        """,
    )
    assert "RecursionError" in project.python("-c", "import pkg; pkg.a", status=1).stderr
    project.reprlint("fix")
    project.python("-c", "import pkg; assert pkg.a == 1 and not hasattr(pkg, 'b')")


def test_a_repr_that_recurses_while_unbuilt(project):
    project.write(
        "m.py",
        """
        class Job:
            def __init__(self, name): self._name = name
            def name(self):
                try:
                    return self._name
                except AttributeError:
                    raise ValueError(f"{self!r} has no name")
            def __repr__(self):
                return f"Job({self.name()})"
        """,
    )
    assert "fixed RL102" in project.reprlint("fix").stdout
    code = "import m; print(m.Job(1), object.__new__(m.Job))"
    assert project.python("-c", code).stdout.startswith("Job(1) <m.Job object at ")


NODE = """\
class Node:
    def __init__(self): self.me = self
    def __repr__(self): return f"Node({self.me!r})"
"""


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("", "import reprlib\n\n\n"),
        ("import reprlib\n", "import reprlib\n"),
        (
            '#!/bin/python\n"""Doc."""\nimport sys\n',
            '#!/bin/python\n"""Doc."""\nimport reprlib\nimport sys\n',
        ),
        ("import os\nimport sys\n", "import os\nimport reprlib\nimport sys\n"),
        (
            "from __future__ import annotations\n",
            "from __future__ import annotations\nimport reprlib\n",
        ),
    ],
)
def test_a_cycle_is_guarded(project, before, after):
    path = project.write("m.py", before + NODE)
    assert "fixed RL201" in project.reprlint("fix").stdout
    assert path.read_text().startswith(after + "class Node")
    assert project.python("-c", "import m; print(m.Node())").stdout == "Node(...)\n"


def test_an_inherited_fault_is_mended_once_and_only_among_the_paths(project):
    base = project.write("base.py", PROXY)
    hook = "def __getattr__(self, name): return super().__getattr__(name)"
    source = f"from base import Proxy\nclass Sub(Proxy):\n    {hook}\n"
    sub = project.write("sub.py", source)
    assert project.reprlint("fix", "sub.py").stdout.startswith("Nothing to fix; 1 left")
    assert (base.read_text(), sub.read_text()) == (PROXY, source)

    assert project.reprlint("fix").stdout.endswith("Fixed 2 findings in 1 file.\n")
    assert (base.read_text(), sub.read_text()) == (GUARDED_PROXY, source)


def test_what_is_installed_ignored_or_beyond_it_is_left(project):
    project.python("-m", "venv", "--without-pip", ".venv")
    installed = project.write(
        next(project.path.glob(".venv/lib/*/site-packages")) / "lib.py", PROXY
    )
    project.write("ignored.py", PROXY.replace("class Proxy:", "class Proxy:  # reprlint: ignore"))
    project.write("loop.py", LOOP)
    assert project.reprlint("fix").stdout.startswith("Nothing to fix; 1 left")
    project.reprlint("fix", installed)
    assert installed.read_text() == GUARDED_PROXY


def test_a_fix_that_does_not_cure_is_reported_and_left_out(project):
    source = PROXY + "    def __setattr__(self, name, value):\n        setattr(self, name, value)\n"
    path = project.write("m.py", source)
    result = project.reprlint("fix")
    assert "the fix to __getattr__ was left out: the finding would remain" in result.stderr
    assert path.read_text() == source


STYLES = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "a mark": lambda text: text.replace("target", "größe").encode("utf-8-sig"),
    "latin-1": lambda text: ("# coding: latin-1\n" + text.replace("target", "größe")).encode(
        "latin-1"
    ),
    "tabs": lambda text: text.replace("    ", "\t").encode(),
    "two spaces": lambda text: text.replace("    ", "  ").encode(),
    "no last line end": lambda text: text.rstrip().encode(),
    "comments": lambda text: (
        text.replace("name):\n", 'name):  # a\n        """B.\n        # c"""\n\n')
        .replace("        return", "        # Hand it on.\n        return")
        .encode()
    ),
}


@pytest.mark.parametrize("style", STYLES)
def test_the_files_own_style_and_mode_are_kept(project, style):
    path = project.path / "m.py"
    path.write_bytes(STYLES[style](PROXY))
    path.chmod(0o751)
    project.reprlint("fix")
    assert path.read_bytes() == STYLES[style](GUARDED_PROXY)
    assert path.stat().st_mode & 0o777 == 0o751


def test_the_diff_is_what_would_be_written(project):
    """On every case: `git apply` of the diff gives the same files as a fix."""
    for name in "patched", "fixed":
        shutil.copytree(CASES, project.path / name, ignore=shutil.ignore_patterns("__pycache__"))
        project.write(f"{name}/one line.py", textwrap.dedent(HOOKS["a metaclass"][0]).rstrip())
        project.write(f"{name}/new_hook.py", HOOKS["a field of one subclass"][0])
    diff = project.reprlint("fix", "--diff", cwd=project.path / "patched", status=1)
    assert diff.stderr.splitlines()[-1].startswith("Would fix ")
    project.run("git", "apply", "-p0", stdin=diff.stdout, cwd=project.path / "patched")
    project.reprlint("fix", cwd=project.path / "fixed")
    project.run("diff", "-r", "patched", "fixed")
    assert project.reprlint("fix", "--diff", cwd=project.path / "fixed").stdout == ""
