"""What fails a run, what is only counted, and what the scan says that it could not resolve."""

import json

import pytest
from samples import LOOP, PROXY, listed

LONG = """\
class Bag:
    def __init__(self, items): self.items = list(items)
    def __repr__(self): return " ".join(map(str, self.items))
"""
SLEEPS = "import time\nclass Slow:\n    def __repr__(self): return str(time.sleep(1))\n"
MODEL = """\
from django.db import models
class Order(models.Model):
    customer = models.ForeignKey("Customer")
    def {}(self): return {}
"""


def test_a_note_is_counted_and_listed_but_fails_no_run(project):
    project.write("m.py", LONG)
    assert project.reprlint().stdout.splitlines()[:2] == [
        "1 note, which --full shows: 1 repr-unbounded.",
        "No findings in 1 file (1 class).",
    ]
    for asked in ("--full",), ("--select", "RL301"), ("--format", "concise"), ("--format", "json"):
        assert "m.Bag" in project.reprlint(*asked).stdout
    project.reprlint("-o", "list")
    assert listed(project, "list") == ["m.Bag"]


def test_fail_on_is_a_setting_and_the_flag_wins(project):
    project.write("m.py", LONG)
    project.write("reprlint.toml", 'fail-on = "note"')
    assert "m.Bag" in project.reprlint(status=1).stdout
    project.reprlint("--fail-on", "warning")

    project.write("m.py", SLEEPS)
    project.write("reprlint.toml", 'fail-on = "error"')
    assert "m.Slow" in project.reprlint().stdout
    project.reprlint("--fail-on", "warning", status=1)


@pytest.mark.parametrize(
    "line", ['fail-on = "all"', "fail-on = 1", "baseline = 1", 'baseline = ""']
)
def test_a_bad_value_is_refused(project, line):
    project.write("reprlint.toml", line)
    assert f"reprlint.toml:1: `{line.split()[0]}` must be" in project.reprlint(status=2).stderr


@pytest.mark.parametrize(
    ("method", "text", "severity"),
    [
        ("__str__", "self.customer.name", "note"),
        ("__repr__", "self.customer.name", "warning"),
        ("__str__", "self.customer.name + str(self.line_set.count())", "warning"),
    ],
)
def test_a_related_row_in_a_label_is_a_note(project, method, text, severity):
    project.write("m.py", MODEL.format(method, text))
    result = project.reprlint("--format", "json", status=int(severity != "note"))
    [finding] = json.loads(result.stdout)["findings"]
    assert (finding["code"], finding["severity"]) == ("RL401", severity)


def wrapper(name="Wrapper", field="target", members=""):
    return (
        f"class {name}:\n"
        f"    def __init__(self, given): self.{field} = given\n"
        f"    def __getattr__(self, name): return getattr(self.{field}, name)\n"
        f"    {members}\n"
    )


def holder(**methods):
    bodies = "".join(f"    def __{name}__{rest}\n" for name, rest in methods.items())
    return f"class A:\n    def __init__(self, given): self.given, self.seen = given, []\n{bodies}"


ASKS_FOR_FILE = "(self): return str(os.path.exists(self.given))"
READS_FILE = "(self): return os.path.exists(self.given) and open(self.given).read()"

# Each has a class, and the severity of each finding on it.
SEVERITIES = {
    "a wrapper that cannot be copied": (wrapper(), {"RL101": "error"}),
    "one that copies itself": (
        wrapper(members="def __reduce__(self): return Wrapper, (self.target,)"),
        {"RL101": "note"},
    ),
    "a private one": (wrapper("_Wrapper"), {"RL101": "note"}),
    "one that is closed": (wrapper(members="def close(self): pass"), {"RL101": "note"}),
    "one that is read from a file": (
        wrapper(members="def from_file(self): pass"),
        {"RL101": "error"},
    ),
    "one around a connection": (wrapper(field="_conn"), {"RL101": "note"}),
    "a private one whose repr recurses": (
        wrapper("_Wrapper", members="def __repr__(self): return self.name"),
        {"RL101": "error", "RL102": "error"},
    ),
    "a private one that misspells its field": (
        wrapper("_Wrapper").replace("self.target, name", "self.traget, name"),
        {"RL101": "error"},
    ),
    "asking whether a file exists": (holder(repr=ASKS_FOR_FILE), {"RL401": "note"}),
    "and then reading it": (holder(repr=READS_FILE), {"RL401": "warning"}),
    "reading it in str() alone": (
        holder(repr=ASKS_FOR_FILE, str=READS_FILE),
        {"RL401": "note", "RL405": "warning"},
    ),
    "calling a stored function": (holder(repr="(self): return self.given()"), {"RL403": "note"}),
    "and keeping its result": (
        holder(repr="(self): self.value = self.given(); return self.value"),
        {"RL403": "warning"},
    ),
    "remembering what it made of an argument": (
        holder(repr="(self): self.last = self.given(self.seen); return self.last"),
        {"RL403": "note"},
    ),
    "a lookup that imports": (
        holder(
            reduce="(self): return A, (self.given,)",
            getattr="(self, name): return getattr(importlib.import_module(self.given), name)",
        ),
        {"RL101": "note", "RL404": "note"},
    ),
    "a lookup that is recorded": (
        holder(
            reduce="(self): return A, (self.given,)", getattr="(self, name): self.seen.append(name)"
        ),
        {"RL101": "note", "RL404": "warning"},
    ),
}


def severities(project):
    findings = json.loads(project.reprlint("--format", "json", "--exit-zero").stdout)["findings"]
    return {each["code"]: each["severity"] for each in findings}


@pytest.mark.parametrize("kind", SEVERITIES)
def test_what_is_slight_or_only_suspected_is_a_note(project, kind):
    source, expected = SEVERITIES[kind]
    project.write("m.py", f"import importlib, os\n{source}")
    assert severities(project) == expected
    project.reprlint(status=int(set(expected.values()) != {"note"}))
    project.reprlint("-o", "list")
    assert listed(project, "list")


@pytest.mark.parametrize(
    ("file", "severity"),
    [
        ("shop/test_m.py", "note"),
        ("shop/conftest.py", "note"),
        ("shop/tests/doubles.py", "note"),
        ("shop/_vendor/m.py", "note"),
        ("shop/test.py", "error"),
        ("shop/vendor/m.py", "error"),
        ("shop/contest.py", "error"),
    ],
)
def test_tests_and_copies_of_libraries_have_only_notes(project, file, severity):
    project.write("shop/__init__.py")
    project.write(file, LOOP)
    assert severities(project) == {"RL102": severity}


def test_a_cause_counts_alike_with_and_without_its_notes(project):
    project.write("m.py", wrapper("_Base") + "class Public(_Base): pass\n")
    assert "1 finding for 1 type in" in project.reprlint(status=1).stdout
    assert "1 finding for 1 type and 1 note in" in project.reprlint("--full", status=1).stdout


def test_the_catalog_can_make_an_effect_a_note(project):
    project.write("m.py", SLEEPS)
    entry = '[[catalog.call]]\nnames = ["time.sleep"]\neffect = "io"\nminor = true'
    project.write("reprlint.toml", entry)
    assert severities(project) == {"RL401": "note"}


def test_the_headline_and_the_baseline_count_causes(project):
    project.write("base.py", PROXY)
    project.write("sub.py", "from base import Proxy\nclass A(Proxy): pass\nclass B(Proxy): pass\n")
    assert "1 finding for 3 types in 2 files" in project.reprlint(status=1).stdout

    known = "--baseline", "known.json"
    assert "; 1 in the baseline." in project.reprlint(*known, "--update-baseline").stdout
    records = json.loads((project.path / "known.json").read_text())["baseline"]
    assert [each["type"] for each in records] == ["base.Proxy"]
    project.reprlint("sub.py", *known)


def test_reprs_that_recurse_through_one_base_are_one_cause(project):
    subclass = "class {}(Proxy):\n    def __repr__(self): return self.name\n"
    project.write("m.py", PROXY + subclass.format("A") + subclass.format("B"))
    shown = project.reprlint(status=1).stdout
    assert "1 finding for 3 types" in shown
    assert "same cause: RL102" in shown
    assert "Fixed 1 finding" in project.reprlint("fix").stdout
    project.reprlint()


def test_an_inherited_effect_is_one_cause_though_the_base_has_no_finding(project):
    source = """
        class Row:
            def __repr__(self): return self.cached
            @property
            def cached(self):
                if self._text is None: self._text = str(self.value)
                return self._text
        class A(Row):
            def __init__(self): self._text, self.value = None, 0
            def set(self, value): self.value = value
        class B(Row):
            def __init__(self): self._text, self.value = None, 0
            def put(self, value): self.value = value
        class C(B): pass
    """
    project.write("m.py", source)
    shown = project.reprlint(status=1).stdout
    assert "1 finding for 3 types" in shown
    assert "inherited from: m.Row" in shown

    project.reprlint("--baseline", "known.json", "--update-baseline")
    project.write("m.py", source + "    class D(B): pass\n")
    project.reprlint("--baseline", "known.json")
    project.write("m.py", source.replace("B(Row):", "B(Row):  # reprlint: ignore"))
    assert "1 finding for 1 type" in project.reprlint(status=1).stdout


def test_the_baseline_is_a_setting_relative_to_its_file(project):
    project.write("src/m.py", LOOP)
    assert "requires --baseline" in project.reprlint("--update-baseline", status=2).stderr
    project.write("reprlint.toml", 'baseline = "known.json"')
    assert "--update-baseline" in project.reprlint(status=2).stderr

    project.reprlint("--update-baseline", cwd=project.path / "src")
    assert "1 in the baseline" in project.reprlint().stdout
    project.write("src/new.py", PROXY)
    shown = project.reprlint(status=1).stdout
    assert ("new.Proxy" in shown, "m.Loop" in shown) == (True, False)


def test_quiet_prints_only_the_lines_that_change(project):
    def printed():
        result = project.reprlint("--quiet", "-o", "list")
        return [line.split()[:2] for line in (result.stdout + result.stderr).splitlines()]

    project.write("m.py", LOOP)
    assert printed() == [["+", "m.Loop"]]
    assert printed() == []
    project.write("m.py", PROXY)
    assert printed() == [["-", "m.Loop"], ["+", "m.Proxy"]]


# Each has a class, and the start of the warning that it must get.
UNRESOLVED = {
    "a base that is used": (
        "class A(absent.Base):\n    def __repr__(self): return self.describe()",
        "cannot find absent.Base, a base of m.A,",
    ),
    "a collaborator": (
        "class A:\n    client: absent.Client\n    def __repr__(self): return self.client.size()",
        "cannot find absent.Client, used by m.A,",
    ),
    "a base from a call": (
        "class A(absent.load('Base')):\n    def __repr__(self): return self.describe()",
        "cannot tell the result of load(), a base of m.A,",
    ),
    "a base that may print a credential": (
        "class A(absent.Model):\n    password: str",
        "cannot find absent.Model, a base of m.A,",
    ),
    "a base that nothing uses": ("class A(absent.Base):\n    def run(self): self.start()", None),
    "a base that the repr does not use": (
        "class A(absent.Base):\n    def __repr__(self): return 'A'",
        None,
    ),
}


@pytest.mark.parametrize("kind", UNRESOLVED)
def test_what_cannot_be_resolved_is_named_only_if_it_may_hide_a_finding(project, kind):
    source, warning = UNRESOLVED[kind]
    project.write("m.py", f"import absent\n{source}\n")
    said = project.reprlint().stderr
    assert said.startswith(f"warning: {warning}") if warning else said == ""


def test_a_function_can_be_declared_to_look_a_class_up_by_name(project):
    project.write("shop/__init__.py")
    project.write("shop/parts.py", "class Base:\n    def describe(self): return open('a').read()")
    source = "class A(absent.load('parts.Base')):\n    def __repr__(self): return self.describe()"
    project.write("shop/m.py", f"import absent\n{source}\n")
    assert "`class-by-name`" in project.reprlint().stderr

    project.write(
        "reprlint.toml", '[[catalog.call]]\nnames = ["absent.load"]\nrole = "class-by-name"'
    )
    result = project.reprlint("--format", "concise", status=1)
    assert "RL401 shop.m.A" in result.stdout
    assert "cannot" not in result.stderr
