"""Input built to make analysis go on for ever costs a warning at most, and only for its class."""

import pytest

from findings import codes_by_type, scan

HAZARD = "\nclass Hazard:\n  def __repr__(self): return str(self)\n"


def test_a_walk_that_runs_out_of_steps_is_reported(project):
    methods = "".join(f"  def f{n}(s): s.f{n + 1}(); s.f{n + 1}()\n" for n in range(40))
    source = f"class Wide:\n{methods}  def __repr__(s): return s.f0()\n"
    report = scan(project.write("m.py", source + HAZARD))

    [warning] = report["skipped"]
    assert "m.Wide reached its limit of steps" in warning["reason"]
    assert codes_by_type(report) == {"m.Hazard": {"RL102"}}


@pytest.mark.parametrize(("depth", "is_found"), [(32, True), (70, False)])
def test_a_long_chain_of_methods_is_followed_or_reported(project, depth, is_found):
    methods = "".join(f"  def f{n}(s): return s.f{n + 1}()\n" for n in range(depth))
    source = f"class A:\n{methods}  def f{depth}(s): return repr(s)\n"
    source += "  def __repr__(s): return s.f0()\n"
    report = scan(project.write("m.py", source))

    assert bool(report["findings"]) == is_found
    assert [w["reason"] for w in report["skipped"]] == [
        "analysis of m.A reached its limit of nested calls, so a finding may be missing"
    ] * (not is_found)


@pytest.mark.parametrize(
    "source",
    [
        pytest.param(
            "class C0: pass\n" + "".join(f"class C{n + 1}(C{n}): pass\n" for n in range(3000)),
            id="deep inheritance",
        ),
        pytest.param("from other import B\nclass A(B):\n  class C(B.C): pass", id="circular bases"),
        pytest.param("from other import *\nclass A(Nowhere): pass", id="circular star imports"),
        pytest.param(
            "a0 = 0\n"
            + "".join(f"a{n + 1} = (a{n}, a{n})\n" for n in range(3000))
            + "class A(a3000):\n  __slots__ = a3000\n  def __repr__(s): return repr(a3000)",
            id="chain of constants",
        ),
        pytest.param(
            "class A:\n  def __repr__(s):\n    x = []\n    x.append(x)\n"
            "    while True: x = [x, x] if s.y else x + x\n",
            id="endless loop",
        ),
        pytest.param(
            "class A:\n  def __repr__(s): return " + " + ".join(["s.x"] * 900),
            id="long expression",
        ),
        pytest.param(
            "class A:\n  def __iter__(s): return s\n  def __bool__(s): return s\n"
            "  def __len__(s): return 0\n  def __repr__(s): return str(list(s)) if s.x else ''",
            id="methods that return their object",
        ),
        pytest.param("@object.__new__\nclass A: pass", id="native method as a decorator"),
    ],
)
def test_the_rest_of_the_file_is_still_analysed(project, source):
    project.write("other.py", "from m import *\nfrom m import A\nclass B(A): pass")
    project.write("m.py", source + HAZARD)
    assert codes_by_type(scan(project.path))["m.Hazard"] == {"RL102"}


RECURSES = "class A0:\n  def __getattr__(self, name): return self.missing\n"
CHAINS = {
    "aliases": "A{1} = A{0}\n",
    "bases": "class A{1}(A{0}): pass\n",
}


def chain(kind, length):
    links = "".join(CHAINS[kind].format(n, n + 1) for n in range(length))
    return f"{RECURSES}{links}class Last(A{length}): pass\n"


@pytest.mark.parametrize("kind", CHAINS)
def test_a_long_chain_is_followed_and_a_longer_one_is_reported(project, kind):
    report = scan(project.write("m.py", chain(kind, 150)))
    assert (codes_by_type(report)["m.Last"], report["skipped"]) == ({"RL101"}, [])

    [warning] = scan(project.write("m.py", chain(kind, 250)))["skipped"]
    assert kind in warning["reason"]
    assert "limit of 200" in warning["reason"]


@pytest.mark.parametrize(
    ("name", "length", "is_found"), [("A0", 150, 1), ("A0", 250, 0), ("*", 500, 1)]
)
def test_a_chain_of_imports(project, name, length, is_found):
    project.write("m0.py", RECURSES)
    for n in range(length):
        project.write(f"m{n + 1}.py", f"from m{n} import {name}\n")
    report = scan(project.write("last.py", f"from m{length} import A0\nclass Last(A0): pass\n"))
    assert (len(report["findings"]), len(report["skipped"])) == (is_found, 1 - is_found)


def test_modules_that_all_import_everything_from_each_other(project):
    count = 60
    for n in range(count):
        stars = "".join(f"from m{other} import *\n" for other in range(count) if other != n)
        body = RECURSES if n == 0 else f"class A{n}(A{n - 1}): pass\n"
        project.write(f"m{n}.py", f"{stars}{body}class B{n}(Missing{n}): pass\n")
    report = scan(project.path)
    assert (len(report["findings"]), report["skipped"]) == (count, [])


def test_the_last_star_import_that_exports_a_name_wins(project):
    project.write("safe.py", "class A0: pass")
    project.write("unsafe.py", RECURSES)
    project.write("passes_on.py", "from unsafe import *")
    project.write("keeps.py", "from unsafe import *\n__all__ = []")
    for name in "passes_on", "keeps":
        project.write(
            f"by_{name}.py", f"from safe import *\nfrom {name} import *\nclass B(A0): pass"
        )
    assert set(codes_by_type(scan(project.path))) == {"unsafe.A0", "by_passes_on.B"}
