"""`reprlint explain`."""

import os

import pytest
from samples import HANG, LOOP, PLAIN, assert_snapshot

from harness import ROOT


@pytest.mark.parametrize("rule", ["RL103", "rl103", "swallowed-recursion"])
def test_a_rule_prints_its_page(project, rule):
    page = (ROOT / "docs/rules/swallowed-recursion.md").read_text()
    assert project.reprlint("explain", rule).stdout == page


def test_a_type_shows_each_entry_its_origin_and_the_trail(project):
    project.write("shop/__init__.py")
    project.write("shop/ops.py", HANG)
    project.write(".reprlint-exclude", "shop.*  # all of it\n!shop.ops.Packet\nother.*\n")
    project.reprlint("-o", ".reprlint-exclude")
    assert_snapshot("explain.txt", project.reprlint("explain", "shop.ops.Packet").stdout)


def test_an_entry_for_a_base_matches_unless_it_is_exact(project):
    project.write("app.py", LOOP + "class Sub(Loop): ...\n")
    project.write("one", "app.Loop\n")
    project.write("two", "app.Loop exact\napp.S*\n")
    text = project.reprlint(
        "explain", "app.Sub", env={"REPRLINT_EXCLUDE": f"one{os.pathsep}two"}
    ).stdout
    origins = [line for line in text.splitlines() if "written by" in line]
    assert origins == ["one:1: written by hand, for its base app.Loop", "two:2: written by hand"]


def test_a_type_is_found_by_a_reexported_name_and_matched_through_harmless_bases(project):
    project.write("lib/__init__.py", "from .core import Sub\n")
    project.write("lib/core.py", PLAIN + "class Sub(Point): ...\n")
    project.write(".reprlint-exclude", "lib.core.Point\nlib.core.Sub over=len(x)\n")
    text = project.reprlint("explain", "lib.Sub").stdout
    assert ".reprlint-exclude:1: written by hand, for its base lib.core.Point\n" in text
    assert "Hides its repr while x is large." in text


def test_a_type_with_no_entry(project):
    project.write("app.py", PLAIN)
    project.write("list", "other.*\n")
    text = project.reprlint("explain", "app.Point", "--list", "list").stdout
    assert text == "No entry matches app.Point.\n\nA scan of its source finds nothing.\n"
    assert project.reprlint("explain", "absent.Type").stdout.endswith("Its source was not found.\n")
