"""RL701 and RL104 agree with running the examples, and with the libraries that generate reprs."""

import json
import sys
from pathlib import Path

import pytest

from findings import codes_by_type, entries, scan
from harness import run

EXAMPLES = Path(__file__).parent / "examples"

# Prints the classes of a module for which a test holds.
OBSERVE = """
import json, {module}

def prints_secret(cls):
    return "hunter2-hunter2" in repr(cls("hunter2-hunter2"))

def breaks_hasattr(cls):
    try:
        hasattr(cls(), "absent")
    except Exception:
        return True
    return False

print(json.dumps([
    f"{module}.{{name}}" for name, cls in vars({module}).items()
    if isinstance(cls, type) and cls.__module__ == "{module}" and {test}(cls)
]))
"""

RECORDS = """
    from typing import Annotated
    import attrs, pydantic

    class Model(pydantic.BaseModel):
        def __init__(self, secret): super().__init__(password=secret)

    class Plain(Model):
        password: str | None
    class Wrapped(Model):
        password: pydantic.SecretStr
    class Hidden(Model):
        password: str = pydantic.Field(repr=False)
    class HiddenInTheAnnotation(Model):
        password: Annotated[str, pydantic.Field(repr=False)]
    class Unwrapped(Wrapped):
        def __repr__(self): return self.password.get_secret_value()

    @attrs.define
    class Defined:
        password: str
    @attrs.define
    class Formatted:
        password: str = attrs.field(repr=lambda value: "***")
"""


def observed(folder, module, test):
    code = OBSERVE.format(module=module, test=test)
    return set(json.loads(run(sys.executable, "-Bc", code, cwd=folder).stdout))


def reported(path, code):
    return set(codes_by_type(scan(path, "--select", code, "--python", sys.executable)))


def test_the_lookups_that_are_reported_break_hasattr():
    broken = observed(EXAMPLES, "lookups", "breaks_hasattr")
    assert reported(EXAMPLES / "lookups.py", "RL104") == broken != set()


def test_the_reprs_that_are_reported_print_their_secret():
    holds_no_credential = {"credentials.Lexeme", "credentials.Request"}
    printing = observed(EXAMPLES, "credentials", "prints_secret") - holds_no_credential
    assert reported(EXAMPLES / "credentials.py", "RL701") == printing != set()


@pytest.mark.heavy
def test_so_do_those_of_pydantic_and_attrs(project):
    path = project.write("m.py", RECORDS)
    printing = observed(project.path, "m", "prints_secret")
    assert reported(path, "RL701") == printing == {"m.Plain", "m.Unwrapped", "m.Defined"}


def test_a_secret_makes_no_entry(project):
    project.reprlint(EXAMPLES / "credentials.py", "-o", "list")
    assert entries(project.path / "list") == set()


def test_a_wrong_error_is_listed_only_if_a_built_instance_raises_it(project):
    project.write(
        "m.py",
        """
        class Always(dict):
            def __getattr__(self, name): return self[name]
        class Unbuilt:
            def __init__(self, target): self.target = target
            def __getattr__(self, name): return getattr(vars(self)["target"], name)
        """,
    )
    assert reported(project.path, "RL104") == {"m.Always", "m.Unbuilt"}
    project.reprlint("-o", "list")
    assert entries(project.path / "list") == {"m.Always on=getattr"}


def test_the_names_of_credentials_can_be_configured(project):
    record = "@dataclasses.dataclass\nclass {}:\n    {}: str\n"
    classes = [("Lock", "pin"), ("Fixture", "password"), ("Login", "password")]
    project.write("m.py", "import dataclasses\n" + "".join(record.format(*c) for c in classes))
    assert set(codes_by_type(scan(".", cwd=project.path))) == {"m.Fixture", "m.Login"}
    project.write(
        "reprlint.toml",
        r"""
        [[catalog.assumption]]
        that = "is-credential"
        names = ['pin']
        [[catalog.assumption]]
        that = "is-no-credential"
        names = ['fixture\.password']
        """,
    )
    assert set(codes_by_type(scan(".", cwd=project.path))) == {"m.Lock", "m.Login"}


def test_an_error_that_is_raised_on_purpose_is_a_note():
    findings = scan(EXAMPLES / "lookups.py", "--select", "RL104")["findings"]
    assert [each["type"] for each in findings if each["severity"] != "error"] == [
        "lookups.StandsIn",
        "lookups.StandsInForMost",
    ]


FORWARDS = "def __getattr__(self, name): return getattr(self.__target, name)"

# What a message says fails, the rest of the class, and an expression that shows it.
BREAKAGES = {
    "`copy.copy()` and `pickle.loads()` fail: `__getattr__` reads `self.__target`": (
        FORWARDS,
        "copy.copy(A())",
    ),
    "`hasattr()` fails until `__init__` has run": (
        FORWARDS + "\n    def __setstate__(self, state): vars(self).update(state)",
        "copy.copy(A()); print('copied'); hasattr(A.__new__(A), 'x')",
    ),
    "`hasattr()` and `copy.deepcopy()` fail: `__getattr__` raises KeyError": (
        "def __getattr__(self, name): return vars(self)[name]",
        "copy.deepcopy(A())",
    ),
}


@pytest.mark.parametrize("message", BREAKAGES)
def test_a_message_says_what_breaks(project, message):
    members, breaks = BREAKAGES[message]
    source = f"class A:\n    def __init__(self): self.__target = 1\n    {members}\n"
    [finding] = scan(project.write("m.py", source))["findings"]
    assert finding["message"].startswith(message)
    assert "_A__" not in finding["message"] + finding["suggestion"]

    result = project.python("-c", f"import copy; from m import A; {breaks}", status=1)
    assert result.stderr.splitlines()[-1].startswith(("RecursionError", "KeyError"))
    assert ("copied" in result.stdout) == ("copied" in breaks)


@pytest.mark.parametrize(
    ("name", "status"),
    [("test_login", 0), ("login_test", 0), ("conftest", 0), ("tests/settings", 1), ("latest", 1)],
)
def test_a_secret_in_a_test_module_is_a_note(project, name, status):
    project.write(
        f"{name}.py", "import dataclasses\n@dataclasses.dataclass\nclass A:\n password: str"
    )
    assert "RL701" in project.reprlint("--full", status=status).stdout


def test_a_name_of_a_secret_or_a_row_that_holds_one_is_no_credential(project):
    source = """
        from django.db import models
        from pydantic import BaseModel, Field
        class Mount(BaseModel):
            secret: str = Field(description="The name of the secret " "to mount")
        class Hook(BaseModel):
            secret: str = Field(description="Signs the name of each event")
        class Grant(models.Model):
            secret = models.ForeignKey("Secret")
            def __repr__(self): return f"<Grant {self.secret}>"
    """
    codes = codes_by_type(scan(project.write("m.py", source)))
    assert codes == {"m.Hook": {"RL701"}, "m.Grant": {"RL401"}}
