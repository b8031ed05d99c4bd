import pytest

from findings import codes_by_type, entries, scan

SOURCE = """
    import store

    class Remote:
        def __repr__(self):
            return store.fetch(self.key)
"""


def test_an_added_call_is_reported_in_its_own_words(project):
    project.write("m.py", SOURCE)
    assert scan("m.py", cwd=project.path)["findings"] == []

    project.write(
        "reprlint.toml",
        """
        [[catalog.call]]
        names = ['store.(fetch|put)']
        effect = "io"
        does = "asks the store"
        """,
    )
    [finding] = scan("m.py", cwd=project.path)["findings"]
    assert (finding["code"], finding["message"]) == ("RL401", "repr() asks the store")


def test_the_key_guarded_is_accepted_and_changes_nothing(project):
    project.write("m.py", SOURCE)
    for value in "true", "false":
        entry = f"[[catalog.call]]\nnames = ['store.fetch']\neffect = 'io'\nguarded = {value}"
        project.write("reprlint.toml", entry)
        project.reprlint("m.py", "-o", "list")
        assert entries(project.path / "list") == {"m.Remote unless-guarded"}


def test_an_addition_overrides_a_built_in_entry(project):
    project.write("m.py", "class A:\n  def __repr__(self): return self.plan.execute()")
    assert codes_by_type(scan("m.py", cwd=project.path)) == {"m.A": {"RL401"}}

    project.write("pyproject.toml", '[[tool.reprlint.catalog.method]]\nnames = ["execute"]')
    assert scan("m.py", cwd=project.path)["findings"] == []


@pytest.mark.parametrize("is_installed", [False, True])
def test_an_added_method_holds_through_a_chain(project, is_installed):
    source = """
        import store
        class A:
            def __init__(self): self.client = store.Client()
            def __repr__(self): return self.client.bucket("b").size()
    """
    project.write("m.py", source)
    if is_installed:
        project.write("store.py", "class Client:\n  def bucket(self, name): return None")
    project.write(
        "reprlint.toml",
        """
        [[catalog.call]]
        names = ['store.Client.bucket']
        gives = "store.Bucket"
        [[catalog.call]]
        names = ['store.Bucket.size']
        effect = "io"
        """,
    )
    assert codes_by_type(scan("m.py", cwd=project.path)) == {"m.A": {"RL401"}}


def test_an_assumption_takes_added_names(project):
    project.write("m.py", "class A:\n  def __repr__(self): return ' '.join(self.axes)")
    assert codes_by_type(scan("m.py", cwd=project.path)) == {"m.A": {"RL301"}}

    project.write("reprlint.toml", "[[catalog.assumption]]\nthat='shape-is-short'\nnames=['axes']")
    assert scan("m.py", cwd=project.path)["findings"] == []


def test_an_added_barrier_is_reported_and_listed(project):
    project.write("m.py", SOURCE)
    project.write("store.py", "def fetch(key): return key")
    project.write("reprlint.toml", '[[catalog.barrier]]\nfunctions = ["store.fetch"]')
    project.reprlint("m.py", "-o", "list")
    assert entries(project.path / "list") == {"m.Remote unless-guarded", "store.fetch barrier"}


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ("[[catalog.call]]\neffect = 'io'", "reprlint.toml:1: catalog key 'names' is required"),
        ("[[catalog.call]]\nnames = ['(']", ":2: catalog key 'names' holds an invalid pattern"),
        ("[[catalog.call]]\nnames = 'f'", ":2: catalog key 'names' must be a list of strings"),
        ("[[catalog.call]]\nnames = ['f']\neffect = 'slow'", ":3: catalog key 'effect' cannot be"),
        ("[[catalog.call]]\nnames = ['f']\nefect = 'io'", ":3: catalog key 'efect' is not a key"),
        ("[[catalog.calls]]\nnames = ['f']", ":1: the catalog has no section 'calls'"),
        ("[catalog.call]\nnames = ['f']", ":1: catalog section 'call' must be a list of tables"),
    ],
)
def test_an_invalid_entry_is_refused_with_its_line(project, entry, message):
    project.write("m.py", SOURCE)
    project.write("reprlint.toml", entry)
    assert message in project.reprlint("m.py", status=2).stderr
