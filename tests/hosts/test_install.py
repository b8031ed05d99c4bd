"""reprlint.install()"""

import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

SHOW_LISTED = "import show, values; print(show.with_loguru(values.Listed()))"


def test_imports_no_host(project):
    result = project.script("""
        import sys

        before = set(sys.modules)
        import reprlint

        reprlint.install()
        print(*{name.partition(".")[0] for name in set(sys.modules) - before})
    """)
    loaded = set(result.stdout.split())
    assert loaded - sys.stdlib_module_names == {"reprlint"}
    assert not loaded & {"pdb", "traceback"}


@pytest.mark.parametrize(
    "start",
    [
        "import loguru, reprlint; reprlint.install()",
        "import reprlint; reprlint.install()",
        "import reprlint; reprlint.install(); import loguru; reprlint.install()",
    ],
)
def test_hooks_a_host_whenever_it_is_imported(project, start):
    assert "<values.Listed " in project.python("-c", f"{start}; {SHOW_LISTED}").stdout


def test_importing_reprlint_hooks_nothing(project):
    project.python("-c", f"import reprlint; {SHOW_LISTED}", status=90)


def test_a_hooked_module_keeps_its_own_loader(project):
    result = project.script("""
        import reprlint

        reprlint.install()
        import importlib.util, pdb

        print(type(pdb.__loader__).__name__, type(pdb.__spec__.loader).__name__)
        print(importlib.util.find_spec("loguru").loader.is_package("loguru"))
    """)
    assert result.stdout == "SourceFileLoader SourceFileLoader\nTrue\n"


def test_a_host_that_does_not_fit_gets_one_warning_and_is_left_alone(project):
    result = project.python(
        "-Werror",
        project.write(
            "main.py",
            """
            import pysnooper.variables, reprlint

            del pysnooper.variables.Exploding  # met after the first patches have been made
            before = dict(vars(pysnooper.utils))
            reprlint.install()
            reprlint.install()
            print(vars(pysnooper.utils) == before)
            """,
        ),
    )
    assert result.stdout == "True\n"
    (warning,) = result.stderr.splitlines()
    assert warning.startswith("reprlint: warning: this version of pysnooper is not supported")


def test_the_programs_own_printing_is_untouched(project):
    result = project.script("""
        import reprlint

        reprlint.install()
        import pdb, pprint, pytest, reprlib, show, values

        show.with_pdb(1)
        print(pprint.pformat([values.ListedRecord("a")]), reprlib.repr(values.ListedMapping(a=1)))
    """)
    assert result.stdout == "[ListedRecord(secret='a')] {'a': 1}\n"


def test_a_list_that_hides_everything_still_names_each_type(project):
    project.write(".reprlint-exclude", "values.*\nreprlint.*\n")
    result = project.script("""
        import reprlint, show, values

        reprlint.install()
        print(show.with_pdb([values.Point(1, 2)]))
    """)
    assert "<values.Point " in result.stdout
    assert "StandIn" not in result.stdout


def test_cheap_repr_shows_a_built_instance_after_a_half_built_one(project):
    result = project.script("""
        import reprlint
        from cheap_repr import cheap_repr
        from values import Point

        reprlint.install()
        print(cheap_repr(Point.__new__(Point)), cheap_repr(Point(1, 2)), sep="\\n")
    """)
    blank, built = result.stdout.splitlines()
    assert blank.startswith("<values.Point ")
    assert built == "Point(x=1, y=2)"


def test_hunter_started_from_its_variable_is_guarded(project):
    code = "import show, values; show.identity(values.Listed())"
    hunter = {"PYTHONHUNTER": "function='identity'", "PYTHONHUNTERCONFIG": "repr_func='repr'"}
    result = project.reprlint("run", "--", sys.executable, "-c", code, env=hunter)
    assert "identity(value=<values.Listed " in result.stderr


def test_pysnoopers_custom_repr_comes_first(project):
    result = project.script("""
        import pysnooper, reprlint, show, values

        reprlint.install()
        custom = (values.Listed, lambda value: "mine")
        pysnooper.snoop(custom_repr=custom, color=False)(show.identity)(values.Listed())
    """)
    assert "value = mine" in result.stderr


def test_a_rich_repr_is_used_unless_the_guard_stops_it(project):
    result = project.script("""
        import reprlint, show, values

        class Box:
            def __init__(self, item):
                self.item = item

            def __rich_repr__(self):
                yield "name", self.item.name

        reprlint.install()
        print(show.with_rich([Box(values.PurePosixPath("a")), Box(values.Exponential())]))
    """)
    assert "Box(name='a')" in result.stdout
    assert "<__main__.Box " in result.stdout


def test_logging_and_asyncio_are_guarded_only_on_request(project):
    code = (
        "import reprlint, show, values; reprlint.install({}); print(show.with_{}(values.Listed()))"
    )
    for host in ("logging", "asyncio"):
        project.python("-c", code.format("", host), status=90)
        assert "<values.Listed " in project.python("-c", code.format(f"{host}=True", host)).stdout


def test_logging_keeps_its_other_conversions_and_a_records_arguments(project):
    result = project.script("""
        import http, logging, reprlint, values
        from decimal import Decimal

        reprlint.install(logging=True)
        arguments = (Decimal("2.5"), Decimal(3), http.HTTPStatus.OK, values.Listed())
        record = logging.makeLogRecord({"msg": "%.2f %d %#x %.14r", "args": arguments})
        print(record.getMessage(), record.args is arguments)
    """)
    assert result.stdout == "2.50 3 0xc8 <values.Listed True\n"


def test_asyncios_debug_messages(project):
    script = project.write(
        "main.py",
        """
        import asyncio, show, values

        async def forgotten():
            raise ValueError(values.Exponential())

        async def main():
            loop = asyncio.get_running_loop()
            loop.slow_callback_duration = 0
            loop.call_soon(show.identity, values.Listed())
            loop.create_task(forgotten())
            await asyncio.sleep(0)

        asyncio.run(main(), debug=True)
        """,
    )
    result = project.reprlint("run", "--", sys.executable, script, env={"REPRLINT_ASYNCIO": 1})

    assert "Executing <Handle identity(<values.Listed " in result.stderr
    assert "exception=ValueError(<values.Exponential " in result.stderr


def test_a_message_that_fails_reads_as_it_did(project):
    result = project.script("""
        import reprlint, traceback, values

        reprlint.install()
        for error in (values.OrderError(), KeyError("k"), KeyError(), OSError(2, "gone", "a.txt")):
            print(*traceback.format_exception_only(error), end="")
    """)
    assert result.stdout.splitlines() == [
        "values.OrderError: <exception str() failed>",
        "KeyError: 'k'",
        "KeyError",
        "FileNotFoundError: [Errno 2] gone: 'a.txt'",
    ]


def test_pdb_where_it_formats_with_the_percent_operator(project):
    """CPython 3.11.2's does, and Debian 12 ships that."""
    python = Path("/usr/bin/python3.11")
    is_early = "import pdb; print(not hasattr(pdb.Pdb, '_safe_repr'))"
    if sys.version_info[:2] != (3, 11) or not python.exists():
        pytest.skip("needs the system's Python to be the same minor release")
    if project.run(python, "-c", is_early).stdout != "True\n":
        pytest.skip("the system's pdb is newer")
    code = "import reprlint, runpy; reprlint.install(); runpy.run_path('show.py', None, '__main__')"
    packages = {"PYTHONPATH": Path(find_spec("reprlint").origin).parent.parent}
    result = project.run(python, "-c", code, "pdb", "hazards", env=packages)

    assert "value = <values.Listed " in result.stdout
    assert "display [value]: [<values.Exponential " in result.stdout


def test_pdb_as_a_command(project):
    project.write("main.py", "import values\nvalue = values.Listed()\npass\n")
    command = ("run", "--", sys.executable, "-m", "pdb", "main.py")
    result = project.reprlint(*command, stdin="next\nnext\np value\nquit\n")
    assert "(Pdb) <values.Listed " in result.stdout
