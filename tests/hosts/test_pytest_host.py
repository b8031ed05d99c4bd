import re
import sys

import pytest
from programs.values import CARD, ERRORS, HARMLESS, HAZARDS

pytestmark = pytest.mark.usefixtures("release")

PYTEST = (sys.executable, "-m", "pytest")

HAZARD_TESTS = """
    import pytest, values

    @pytest.fixture(params=range(len(values.HAZARDS)))
    def value(request):
        return values.HAZARDS[request.param][0]()

    def test_operand(value):
        assert value == 1

    def test_inside_a_diff(value):
        assert {"a": [value, 1], "b": values.Point(value, 1)} == {"a": [2], "b": values.Point(0, 0)}

    def test_message(value):
        assert False, value

    def test_items(value):
        assert [1, value, 2] == [1, 0]

    def test_fields(value):
        assert values.Point([value], 1) == values.Point([], 1)

    @pytest.mark.parametrize("index", range(len(values.ERRORS)))
    def test_error(index):
        raise values.ERRORS[index][0]()
"""

HARMLESS_TESTS = """
    import pytest, values

    @pytest.mark.parametrize("value", values.HARMLESS, ids=range(len(values.HARMLESS)))
    def test_operand(value):
        assert [value, 1] == [value, 2]

    def test_fields():
        assert values.Point(1, {"a": [1, 2]}) == values.Point(1, {"a": [1, 3], "b": 4})

    def test_text():
        assert "caf\\u00e9" == "cafe\\u0301"
"""

LISTED_TEST = """
    import values

    def test_it():
        assert values.Listed() == 1
"""


def report(result):
    return re.sub(r"0x[0-9a-fA-F]+| in [0-9.]+s.*|=+", "", result.stdout)


@pytest.mark.parametrize("flags", [[], ["-vv", "--showlocals"]])
def test_hazards_become_placeholders(project, flags):
    project.write("test_it.py", HAZARD_TESTS)
    result = project.reprlint(
        "run", "--", *PYTEST, "-Werror", "--junitxml=report.xml", *flags, status=1
    )

    assert f" {5 * len(HAZARDS) + len(ERRORS)} failed in " in result.stdout
    assert "reprlint: warning" not in result.stderr
    assert CARD not in result.stdout + (project.path / "report.xml").read_text()
    assert "must stay hidden" not in result.stdout
    for name in ("Listed", "ListedRecord", "ListedMapping", "Exponential"):
        assert f"value = <values.{name} " in result.stdout
    assert "value = VeryTouchy()" in result.stdout


@pytest.mark.parametrize("flags", [[], ["-vv", "--showlocals"]])
def test_harmless_reports_and_diffs_look_as_they_did(project, flags):
    project.write("test_it.py", HARMLESS_TESTS)
    unguarded = project.run(*PYTEST, *flags, status=1)
    guarded = project.run(*PYTEST, "--reprlint", *flags, status=1)

    assert f" {len(HARMLESS) + 2} failed in " in unguarded.stdout
    assert "Drill down" in unguarded.stdout
    assert report(guarded) == report(unguarded)


def test_the_plugin_is_inactive_unless_asked_for(project):
    project.write("test_it.py", LISTED_TEST)
    project.run(*PYTEST, status=90)

    assert "<values.Listed " in project.run(*PYTEST, "--reprlint", "-v", status=1).stdout
    project.write("pytest.ini", "[pytest]\nreprlint = true\n")
    assert "<values.Listed " in project.run(*PYTEST, "-v", status=1).stdout


def test_comparison_hooks_receive_the_real_operands(project):
    project.write("test_it.py", LISTED_TEST)
    project.write(
        "conftest.py",
        """
        def pytest_assertrepr_compare(left):
            return [f"the hook got a {type(left).__name__}"]
        """,
    )
    assert "the hook got a Listed" in project.run(*PYTEST, "--reprlint", status=1).stdout


def test_a_diff_of_two_hidden_values_shows_a_difference(project):
    project.write(
        "test_it.py",
        """
        from values import Account

        def test_it():
            assert [Account()] == [Account()]
        """,
    )
    report = project.run(*PYTEST, "--reprlint", "-vv", status=1).stdout

    left, right = re.search(r"^E .*assert (.*) == (.*)", report, re.M).groups()
    assert left.startswith("[<values.Account (barrier")
    assert left != right
    assert len(re.findall(r"^E +[-+] .*<values.Account ", report, re.M)) == 2
