"""`reprlint fix` for RL104 and RL701. Each result is also run."""

import pytest
from samples import found

# Each class is made from a dict, whose keys are to be its attributes.
LOOKUPS = {
    "a field": """
        class A:
            def __init__(self, rows): self._rows = rows
            def __getattr__(self, name):
                return self._rows[name]
        """,
    "one line": """
        class A:
            def __init__(self, rows): self._rows = rows
            def __getattr__(self, name): return self._rows[name]
        """,
    "a wrapped statement in a branch": """
        class A(dict):
            def __getattr__(self, key):
                if key != "size":
                    return self[
                        key
                    ]  # the item
                return len(self)
        """,
    "a string of two lines": """
        class A(dict):
            def __getattr__(self, name):
                return self[name] * len('''
        ''')
        """,
    "a raise": """
        class A(dict):
            def __getattr__(self, name):
                if name not in self:
                    raise KeyError(f"no {name}")
                return self[name]
        """,
    "a bare raise": """
        class A(dict):
            def __getattr__(self, name):
                try:
                    return self[name]
                except KeyError:
                    raise
        """,
    "a helper": """
        class A(dict):
            def find(self, name):
                if name in self:
                    return self[name]
                raise ValueError(name)
            def __getattr__(self, name):
                return self.find(name)
        """,
    "an assignment": """
        class A(dict):
            __getattr__ = dict.__getitem__
        """,
    "an assignment of its own method": """
        class A:
            def __init__(self, rows): self._rows = rows
            def __getitem__(self, key): return self._rows[key]
            __getattr__ = __getitem__
        """,
}

USE_LOOKUP = """
import copy, pickle
from m import A
made = A({"a": 1})
for each in made, copy.copy(made), copy.deepcopy(made), pickle.loads(pickle.dumps(made)):
    assert each.a == 1 and not hasattr(each, "b")
"""


@pytest.mark.parametrize("kind", LOOKUPS)
def test_a_lookup_is_mended_and_can_then_be_copied(project, kind):
    project.write("m.py", LOOKUPS[kind])
    project.python("-Bc", USE_LOOKUP, status=1)
    assert "fixed RL104" in project.reprlint("fix").stdout

    project.python("-Bc", USE_LOOKUP)
    assert found(project) == set()
    assert project.reprlint("fix").stdout == "Nothing to fix.\n"


def test_a_recursion_is_mended_though_that_uncovers_a_wrong_error(project):
    project.write(
        "m.py",
        """
        class A:
            def __init__(self, make): self._make = make
            @property
            def target(self): return self._make()
            def __getattr__(self, name):
                assert name != "target"
                return getattr(self.target, name)
        """,
    )
    look_up = "-Bc", "from m import A; object.__new__(A).x"
    assert "RecursionError" in project.python(*look_up, status=1).stderr
    assert "fixed RL101" in project.reprlint("fix").stdout
    assert "RecursionError" not in project.python(*look_up, status=1).stderr
    assert found(project, "--select", "RL1") == {"RL104 m.A"}


def test_a_modules_lookup(project):
    project.write("m.py", "NAMES = {'a': 1}\ndef __getattr__(name):\n    return NAMES[name]\n")
    assert "fixed RL104" in project.reprlint("fix").stdout
    project.python("-c", "import m; assert m.a == 1 and not hasattr(m, 'b')")


@pytest.mark.parametrize(
    "members",
    [
        "def __getattr__(self, name): return vars(self)[name]\n    __getitem__ = __getattr__",
        "def __getattr__(self, name): raise ImportError('install it')",
    ],
    ids=["items share it", "on purpose"],
)
def test_an_error_that_callers_rely_on_is_left(project, members):
    project.write("m.py", f"class A:\n    {members}\n")
    assert project.reprlint("fix").stdout.startswith("Nothing to fix; 1 left")


DATACLASS = "from dataclasses import dataclass\n@dataclass\nclass A:\n    user: str\n    {}\n"
WITH_FIELD = DATACLASS.replace("import dataclass", "import dataclass, field")

SECRETS = [
    DATACLASS.format("password: str"),
    DATACLASS.format("password: str = 'none'  # a comment"),
    DATACLASS.format("password: str = ''\n    api_key: str = ''"),
    DATACLASS.format("password: str\n    field: int = 0"),
    WITH_FIELD.format("password: str = field()"),
    WITH_FIELD.format("password: str = field(default='', repr=True)"),
    WITH_FIELD.format("password: str = field(\n        default='',\n    )"),
    "import dataclasses as dc\n@dc.dataclass\nclass A:\n    user: str\n    password: str\n",
    "import attrs\n@attrs.define\nclass A:\n    user: str\n    password: str\n",
    pytest.param(
        "from pydantic import BaseModel\nclass A(BaseModel):\n    user: str\n    password: str\n",
        marks=pytest.mark.heavy,
    ),
]


@pytest.mark.parametrize("source", SECRETS)
def test_a_secret_is_hidden_only_when_asked(project, source):
    project.write("m.py", source)
    show = "-Bc", "import m; a = m.A(user='ann', password='hunter2'); print(repr(a), a.password)"
    assert project.python(*show).stdout.count("hunter2") == 2
    assert project.reprlint("fix", "--cut-reprs").stdout.startswith("Nothing to fix; 1 left")

    assert "fixed RL701" in project.reprlint("fix", "--hide-secrets").stdout
    shown = project.python(*show).stdout
    assert (shown.count("hunter2"), "user='ann'" in shown) == (1, True)
    assert found(project) == set()


def test_a_scan_shows_the_edit_and_its_flag(project):
    project.write("m.py", DATACLASS.format("password: str"))
    shown = project.reprlint(status=1).stdout
    assert "(`reprlint fix --hide-secrets`)" in shown
    assert "+ password: str = field(repr=False)" in shown
