"""What a person or the program asks to see runs, unless it is withheld."""

import sys

import pytest

COMMANDS = ("p value", "pp [value]", "value", "p repr(value)")


def in_pdb(project, value, *commands):
    code = f"import values; value = values.{value}; breakpoint(); pass"
    typed = "".join(f"{command}\n" for command in (*commands, "continue"))
    result = project.reprlint("run", "-q", "--", sys.executable, "-c", code, stdin=typed)
    return [reply.strip() for reply in result.stdout.split("(Pdb) ")[1:-1]]


def test_pdb_prints_what_the_guard_would_refuse(project):
    *asked, displayed = in_pdb(project, "Asked()", *COMMANDS, "display value")

    assert asked == ["Asked(asked)", "[Asked(asked)]", "Asked(asked)", "'Asked(asked)'"]
    assert displayed.startswith("display value: <values.Asked (barrier")


def test_pdb_withholds_what_is_listed_by_hand_but_from_repr(project):
    *withheld, called = in_pdb(project, "ListedRecord('a')", *COMMANDS)

    assert ["<values.ListedRecord (listed)" in text for text in withheld] == [True] * 3
    assert called == "\"ListedRecord(secret='a')\""


@pytest.mark.usefixtures("release")
def test_what_the_program_prints_with_rich(project):
    result = project.script("""
        import reprlint, rich, values

        reprlint.install()
        rich.print([values.Asked()])
        rich.print([values.Asked(), {"key": values.Listed()}])
    """)
    alone, beside = result.stdout.split("\n", 1)
    assert alone == "[Asked(asked)]"
    assert "Asked(asked)" in beside
    assert "<values.Listed " in beside


def test_which_lines_of_a_list_withhold(project):
    lines = {
        "": True,
        "# [scan] RL102 repr-recursion": True,
        "# [scan] RL201 repr-cycle": True,
        "# [probe] RL402 repr-blocks": True,
        "# [probe] RL601 repr-crashes": True,
        "# [learn] took too many steps": True,
        "# [scan] RL301 repr-unbounded": False,
        "unless-guarded # [scan] RL402 repr-blocks": False,
        "# [probe] RL401 repr-io": False,
        "# [learn] opens a file": False,
    }
    entries = (f"__main__.Type{index} {line}\n" for index, line in enumerate(lines))
    project.write(".reprlint-exclude", "".join(entries))
    result = project.script(f"""
        from reprlint.adapters import asked_repr

        for index in range({len(lines)}):
            print(asked_repr(type(f"Type{{index}}", (), dict(__repr__=lambda self: "ran"))()))
    """)
    assert dict(zip(lines, (t != "ran" for t in result.stdout.splitlines()), strict=True)) == lines
