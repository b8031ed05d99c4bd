"""Has marimo's own kernel run a notebook."""

import sys

import pytest

NOTEBOOK = """
    import marimo

    app = marimo.App()

    @app.cell
    def _():
        import values

        kit = [make() for make, _ in values.HAZARDS]
        touchy, very_touchy, lazy = values.Touchy(), values.VeryTouchy(), values.LazySequence()
        return (values,)

    @app.cell
    def _(values):
        values.Asked()

    @app.cell
    def _(values):
        [values.Listed()]

    @app.cell
    def _():
        class Column:
            def __getattr__(self, name):
                if name.startswith("__"):
                    raise AttributeError(name)
                return Column()

            def __call__(self):
                return Column()

            def __repr__(self):
                return "Column" + "!"

        Column()
"""


@pytest.mark.heavy
@pytest.mark.parametrize("releases", ["viewers-newest", "viewers-oldest"])
def test_variables_are_left_alone_and_outputs_are_asked_for(project, use_releases, releases):
    use_releases(releases)
    project.write("notebook.py", NOTEBOOK)
    command = (sys.executable, "-m", "marimo", "export", "html", "notebook.py", "-o", "page.html")
    offline = {"HOME": project.path, "MARIMO_SERVER_SKIP_UPDATE_CHECK": 1}
    result = project.reprlint("run", "--", *command, env=offline | {"MARIMO_SKIP_UPDATE_CHECK": 1})

    assert "reprlint: warning" not in result.stderr
    page = (project.path / "page.html").read_text()
    for text in ("Asked(asked)", "values.Listed (listed)", "Column!"):
        assert text in page
