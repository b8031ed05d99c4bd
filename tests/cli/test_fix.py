"""`reprlint fix`. Each result is also run, to see that it does what the check said."""

import json
import shutil
import textwrap

import pytest
from samples import HANG, LOOP, PLAIN, PROXY, found

from harness import CASES, needs_git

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

    assert project.reprlint("fix").stdout.splitlines() == [
        "base.py: fixed RL101 getattr-recursion: base.Proxy",
        "Fixed 1 finding in 1 file.",
    ]
    assert (base.read_text(), sub.read_text()) == (GUARDED_PROXY, source)


def test_what_is_installed_ignored_or_beyond_it_is_left(project):
    project.python("-m", "venv", "--without-pip", ".venv")
    installed = project.write(next(project.path.glob(".venv/**/site-packages")) / "lib.py", PROXY)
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
    mode = path.stat().st_mode
    project.reprlint("fix")
    assert path.read_bytes() == STYLES[style](GUARDED_PROXY)
    assert path.stat().st_mode == mode


@needs_git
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


ROWS = """
class A:
    def __init__(self, rows): self.rows = {}
    def __len__(self): return len(self.rows)
    def __iter__(self): return iter(self.rows)
    {}
"""
# Each has what `rows` is set to, the repr, and some objects whose text must stay.
UNBOUNDED = {
    "a list": ("list(rows)", "def __repr__(self): return f'A({self.rows!r})'", "A([1])"),
    "a loop": (
        "list(rows)",
        """def __repr__(this):
        text = ''
        for row in this.rows:
            text += str(row)
        return text""",
        "A([1])",
    ),
    "the object itself": ("rows", "def __repr__(self): return ''.join(map(repr, self))", "A([1])"),
    "perhaps None": (
        "rows",
        "def __repr__(self): return ', '.join(str(row) for row in self.rows or ())",
        "A([1]), A(None)",
    ),
    "perhaps unset": (
        "list(rows)",
        """def __init__(self, rows):
        if rows is not None:
            self.rows = list(rows)
    def __repr__(self): return repr(self.rows) if hasattr(self, 'rows') else 'none'""",
        "A([1]), A(None)",
    ),
    "one branch": (
        "list(rows)",
        """def __repr__(self):
        if self.rows[0] == 'hide':
            return 'hidden'
        else:
            return repr(self.rows)""",
        "A([1]), A(['hide'] * 500)",
    ),
}


@pytest.mark.parametrize("kind", UNBOUNDED)
def test_an_unbounded_repr_is_cut_only_when_asked(project, kind):
    value, method, others = UNBOUNDED[kind]
    project.write("m.py", ROWS.format(value, method))
    show = "-Bc", f"from m import A; print([{others}, A([1] * 100)]); print(A([1] * 101))"
    before = project.python(*show).stdout.splitlines()
    assert project.reprlint("fix").stdout.startswith("Nothing to fix; 1 left")

    assert "fixed RL301" in project.reprlint("fix", "--cut-reprs").stdout
    assert project.python(*show).stdout.splitlines() == [before[0], "<A of 101 items>"]
    assert project.reprlint("fix", "--cut-reprs").stdout == "Nothing to fix.\n"


@pytest.mark.parametrize(
    "fill",
    [
        "self.rows.setdefault(key, []).append(value)",
        "self.rows[key].append(value)",
        "self.rows[key] = list(value)",
    ],
)
def test_a_count_of_keys_is_no_cut_for_values_that_grow(project, fill):
    source = f"""
        class A:
            def __init__(self): self.rows = {{}}
            def add(self, key, value): {fill}
            def __repr__(self): return repr(self.rows)
    """
    project.write("m.py", source)
    assert project.reprlint("fix", "--cut-reprs").stdout.startswith("Nothing to fix; 1 left")
    assert found(project) == {"RL301 m.A"}


def test_a_lookup_that_reads_many_fields_is_mended_at_once(project):
    numbers = range(200)
    project.write(
        "m.py",
        "class A:\n    def __init__(self):\n"
        + "".join(f"        self.f{n} = ['a{n}']\n" for n in numbers)
        + "    def __getattr__(self, name):\n"
        + "".join(f"        if name in self.f{n}: return {n}\n" for n in numbers)
        + "        raise AttributeError(name)\n",
    )
    assert "fixed RL101" in project.reprlint("fix", timeout=10).stdout
    project.python("-c", f"{TRY_BLANK}\nassert m.A().a199 == 199")


def test_splitting_a_hard_link_is_said(project):
    path, cached = project.write("m.py", PROXY), project.path / "cached"
    cached.hardlink_to(path)
    assert "m.py was a hard link" in project.reprlint("fix").stderr
    assert (path.read_text(), cached.read_text()) == (GUARDED_PROXY, PROXY)


def test_an_effect_gets_advice_and_no_edit(project):
    source = "class A:\n    def __repr__(self): return open('name').read()\n"
    path = project.write("m.py", source)
    assert project.reprlint("fix", "--cut-reprs").stdout.startswith("Nothing to fix; 1 left")
    assert path.read_text() == source


def test_the_advice_suits_a_class_with_slots(project):
    source = HANG.replace("Packet:\n", "Packet:\n    __slots__ = ('_op',)\n")
    project.write("m.py", source + PLAIN.replace("Point:\n", "Point:\n    __slots__ = ('x',)\n"))
    result = project.reprlint("--format", "json", "--extend-select", "RL501", status=1)
    refuse = "Have `__getattr__` raise AttributeError when it is asked for `self._op`."
    assert {each["code"]: each["suggestion"] for each in json.loads(result.stdout)["findings"]} == {
        "RL101": refuse,
        "RL102": refuse,
        "RL103": refuse,
        "RL501": "Read its fields with `getattr(self, name, default)`.",
    }


def test_the_probe_confirms_a_fix_before_it_is_written(project):
    path = project.write("src/pkg/m.py", PROXY + NODE)
    project.write("src/pkg/__init__.py")
    project.python("-m", "compileall", "-q", "src")
    diff = project.reprlint("fix", "--probe", "--diff", status=1)
    assert diff.stderr == "Would fix 2 findings in 1 file, 1 confirmed by running.\n"
    assert path.read_text() == PROXY + NODE
    look_up = "from pkg.m import Proxy; object.__new__(Proxy).x"
    assert "RecursionError" in project.python("-c", look_up, cwd=path.parents[1], status=1).stderr

    lines = project.reprlint("fix", "--probe").stdout.splitlines()
    assert lines[0].endswith("RL101 getattr-recursion: pkg.m.Proxy [confirmed]")
    assert lines[1].endswith("RL201 repr-cycle: pkg.m.Node [static, not reproduced]")
    assert found(project) == set()


# What source does not show, and why the fix is then left out.
UNSEEN = {
    "running m.Proxy gave RL101": "exec('Proxy.__getattr__ = lambda self, name: self.other')",
    "m failed (not imported: AssertionError)": (
        "assert 'AttributeError' not in Proxy.__getattr__.__code__.co_names"
    ),
}


@pytest.mark.parametrize("reason", UNSEEN)
def test_a_fix_that_the_probe_refutes_is_left_out(project, reason):
    source = PROXY + UNSEEN[reason] + "\n"
    refuted, sound = project.write("m.py", source), project.write("sound.py", PROXY)
    assert "m.py" in project.reprlint("fix", "--diff", status=1).stdout
    assert f"was left out: with it, {reason}" in project.reprlint("fix", "--probe").stderr
    assert (refuted.read_text(), sound.read_text()) == (source, GUARDED_PROXY)


def test_a_module_that_needs_setting_up_is_not_called_confirmed(project):
    project.write("m.py", "import sys\nsys.is_set_up\n" + PROXY)
    command = "fix", "--probe", "--diff"
    unset = project.reprlint(*command, status=1).stderr
    assert "m: not imported: AttributeError" in unset
    assert ", 0 confirmed" in unset
    set_up = project.reprlint(*command, "--setup", "import sys; sys.is_set_up = 1", status=1)
    assert ", 1 confirmed" in set_up.stderr


def edits_in_json(output):
    [finding] = json.loads(output)["findings"]
    keys = "file", "line", "column", "end_column", "text"
    return [[edit[key] for key in keys] for edit in finding["fix"]["edits"]]


def edits_in_sarif(output):
    [result] = json.loads(output)["runs"][0]["results"]
    return [
        [
            change["artifactLocation"]["uri"],
            *(each["deletedRegion"][key] for key in ("startLine", "startColumn", "endColumn")),
            each["insertedContent"]["text"],
        ]
        for change in result["fixes"][0]["artifactChanges"]
        for each in change["replacements"]
    ]


@pytest.mark.parametrize(("form", "read"), [("json", edits_in_json), ("sarif", edits_in_sarif)])
@pytest.mark.parametrize(
    "source",
    [
        NODE.replace("\n", "\r\n"),
        textwrap.dedent(HOOKS["a metaclass"][0]).replace("name", "größe"),
        ROWS.format(*UNBOUNDED["a loop"]),
    ],
    ids=["a cycle", "one line", "a cut"],
)
def test_a_report_carries_the_edits_that_fix_makes(project, form, read, source):
    path = project.path / "m.py"
    path.write_bytes(source.encode())
    lines = source.splitlines(keepends=True)
    output = project.reprlint("--format", form, "--fail-on", "note", status=1).stdout
    for file, line, start, end, text in read(output):
        assert file == "m.py"
        lines[line - 1] = lines[line - 1][: start - 1] + text + lines[line - 1][end - 1 :]
    project.reprlint("fix", "--cut-reprs")
    assert source != "".join(lines) == path.read_bytes().decode()


def test_each_finding_carries_its_own_fix_unless_it_is_installed(project):
    project.write("base.py", PROXY + NODE + LOOP + ROWS.format(*UNBOUNDED["a list"]))
    project.write("sub.py", "from base import Proxy\nclass Sub(Proxy): pass\n")
    project.write("site-packages/library.py", PROXY)
    result = project.reprlint("base.py", "sub.py", "site-packages", "--format", "json", status=1)
    fixes = {each["type"]: each.get("fix") for each in json.loads(result.stdout)["findings"]}
    assert fixes.pop("sub.Sub") == fixes["base.Proxy"]
    assert fixes.pop("library.Proxy") is fixes.pop("base.Loop") is None
    assert {name: (fix["title"], fix["changes_output"]) for name, fix in fixes.items()} == {
        "base.Proxy": ("Refuse `_target` in `__getattr__`", False),
        "base.Node": ("Guard `__repr__` with `reprlib.recursive_repr`", False),
        "base.A": ("Show a count in place of more than 100 items", True),
    }
