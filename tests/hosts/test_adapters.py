"""reprlint.adapters, through the examples in docs/adapters.md."""

import re
import sys

import pytest

from harness import ROOT

SHOW = "import values, watchlist; watchlist.show('order', values.Listed())"


@pytest.fixture
def project(project):
    page = (ROOT / "docs" / "adapters.md").read_text()
    for text, name in re.findall(r"```\w+\n(# (\S+)\n.*?)```", page, re.S):
        is_adapter = name in ("pyproject.toml", "reprlint_watchlist.py")
        project.write(f"adapter/{name}" if is_adapter else name, text)
    return project


def declare(project, module, adapter):
    """What installing a package with that entry point leaves."""
    project.write("site/other-1.0.dist-info/METADATA", "Name: other\nVersion: 1.0\n")
    text = f"[reprlint.adapters]\n{module} = {adapter}\n"
    project.write("site/other-1.0.dist-info/entry_points.txt", text)
    return {"PYTHONPATH": project.path / "site"}


def test_a_tool_that_uses_reprlint_itself(project):
    result = project.script("""
        import crashlog, values

        def ship(order, count):
            raise ValueError("cannot ship", order)

        try:
            ship(values.Exponential(), 3)
        except ValueError as error:
            crashlog.report(error)
    """)
    message, order, count = result.stdout.splitlines()
    assert message.startswith("failed: ('cannot ship', <values.Exponential ")
    assert order.startswith("  order = <values.Exponential ")
    assert count == "  count = 3"
    assert "reached from: crashlog.report(error)" in result.stderr


def test_an_adapter_in_a_package_of_its_own(project):
    site = {"PYTHONPATH": project.path / "site"}
    project.reprlint("run", "--", sys.executable, "-c", SHOW, env=site, status=90)
    project.python("-m", "pip", "install", "--no-deps", "--target", "site", "./adapter")

    result = project.reprlint("run", "--", sys.executable, "-c", SHOW, env=site)
    assert result.stdout.startswith("order is <values.Listed ")

    idle = "import reprlint, sys; reprlint.install(); print(*sys.modules)"
    assert "watchlist" not in project.python("-c", idle, env=site).stdout


@pytest.mark.parametrize("adapter", ["broken:hook", "broken:absent", "absent:hook", "nonsense"])
def test_a_broken_adapter_is_undone_with_one_warning(project, adapter):
    project.write(
        "broken.py",
        """
        def hook(patches):
            show = patches.module("watchlist").show
            patches.shadow_within(show, repr=lambda value: "changed")
            patches.shadow(show, ascii=ascii)
        """,
    )
    code = "import reprlint; reprlint.install(); import watchlist; watchlist.show('n', 1)"
    result = project.python("-c", code, env=declare(project, "watchlist", adapter))

    assert result.stdout == "n is 1\n"
    (warning,) = result.stderr.splitlines()
    assert "watchlist is not supported, so it is left unguarded" in warning


def test_an_adapter_can_add_to_a_built_in_one(project):
    project.write("extra.py", "def hook(patches):\n    print('hooked')\n")
    code = (
        "import reprlint, show, values; reprlint.install(); print(show.with_pdb(values.Listed()))"
    )
    result = project.python("-c", code, env=declare(project, "pdb", "extra:hook"))

    assert result.stdout.startswith("hooked\n")
    assert "<values.Listed " in result.stdout


def test_the_questions_that_a_pretty_printer_asks(project):
    result = project.script("""
        import values
        from reprlint.adapters import *

        row, point = values.LazyRecord([]), values.Point(1, 2)
        print(is_opaque(row), guarded_getattr(row, "orders", None))
        print(is_opaque(point), guarded_getattr(point, "x"), guarded(vars, point))
        print(guarded_isinstance(values.VeryTouchy(), dict))
        try:
            guarded(len, values.LazySequence())
        except Hidden as hidden:
            print(hidden)
    """)
    assert result.stdout.startswith(
        "True None\nFalse 1 {'x': 1, 'y': 2}\nFalse\n<values.LazySequence (barrier"
    )


def test_no_repr_for_any_tool_shows_a_stored_field(project):
    result = project.script("""
        import values
        from reprlint.adapters import debugger_repr, guarded_repr, guarded_str, tracer_repr

        for write in (tracer_repr, debugger_repr, guarded_repr, guarded_str):
            print(values.CARD in write(values.Account()))
    """)
    assert result.stdout.split() == ["False"] * 4
