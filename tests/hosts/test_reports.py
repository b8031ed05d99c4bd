"""A report is scrubbed as it was, reads each value once, and has one budget."""

import json

import pytest
from programs.values import CARD, HAZARDS

VIEWERS = pytest.mark.parametrize("releases", ["viewers-newest", "viewers-oldest"])

SECRETS = """
    import collections, sys, reprlint, show, values

    Login = collections.namedtuple("Login", "password rows")

    class Settings(collections.UserDict):
        pass

    class Attributes(dict):
        def __getattr__(self, name):
            return values.query()

    reprlint.install()
    fields = {"password": values.CARD, "user": "ann", "pool": values.Account()}
    rows = [[{"n": n} for n in range(100)]] * 100  # too many to walk
    kit = [fields, [Attributes(fields)], fields | {"rows": rows}]
    if sys.argv[1] != "elastic_apm":  # which scrubs by key in a dict alone
        kit += [Settings(fields)]
    if sys.argv[1] == "rollbar":
        kit += [Login(values.CARD, rows)]
    for value in kit:
        print(show.text_of(sys.argv[1], value))
"""


@pytest.mark.heavy
@VIEWERS
@pytest.mark.parametrize("host", ["elastic_apm", "logfire", "rollbar"])
def test_scrubbing_by_key_still_holds(project, use_releases, releases, host):
    use_releases(releases)
    texts = project.script(SECRETS, host).stdout

    assert CARD not in texts
    assert all("password" in text for text in texts.splitlines())
    assert "ann" in texts


def test_a_report_has_one_budget_and_the_next_has_its_own(project):
    result = project.script("""
        import reprlint, traceback

        class Costly:
            def __repr__(self):
                for _ in range(20_000):
                    pass
                return "Costly()"

        def fail(causes, *costly):
            try:
                fail(causes - 1, Costly()) if causes else 1 / 0
            finally:
                raise ValueError

        reprlint.install()
        reprlint.configure(max_calls=10_000)
        for causes in (60, 2):
            try:
                fail(causes)
            except ValueError as error:
                report = traceback.TracebackException.from_exception(error, capture_locals=True)
                print(*report.format(), end="\\f")
    """)
    long, short, _ = result.stdout.split("\f")
    assert "(Costly(),)" in long
    assert "Costly (budget" in long
    assert "(Costly(),)" in short
    assert "Costly (budget" not in short


@pytest.mark.heavy
@VIEWERS
@pytest.mark.parametrize("host", ["elastic_apm", "rollbar"])
def test_a_large_argument_of_a_deep_stack_is_not_walked_for_every_frame(
    project, use_releases, releases, host
):
    use_releases(releases)
    result = project.script(f"""
        import json, reporters, reprlint

        def descend(levels, table):
            descend(levels - 1, table) if levels else 1 / 0

        reprlint.install()
        table = [[[dict(n=n) for n in range(10)] for _ in range(10)] for _ in range(10)]
        print(json.dumps(reporters.{host}_frames(descend, 40, table)[1]))
    """)
    cells = [json.dumps(variables).count('"n"') for variables in json.loads(result.stdout)]
    assert max(cells) == sum(cells) == 1000
    assert result.stdout.count("(budget, shown in another frame)") == 40


@pytest.mark.heavy
def test_the_extra_data_of_a_message(project, use_releases):
    use_releases("viewers-newest")
    result = project.script("""
        import collector, reporters, reprlint, values

        reprlint.install()
        extra = {str(index): make() for index, (make, _) in enumerate(values.HAZARDS)}
        reporters.start_rollbar().report_message("shipped", extra_data=extra)
        reporters.start_elastic_apm().capture_message("shipped", custom=extra, stack=False)
        reporters.start_elastic_apm()._transport.flush()
        for _ in range(2):
            print(collector.bodies.get(timeout=60).splitlines()[-1].decode())
    """)
    rollbar, elastic = map(json.loads, result.stdout.splitlines())

    assert CARD not in result.stdout
    for sent in (rollbar["data"]["body"]["message"], elastic["error"]["context"]["custom"]):
        for index, (_, expected) in enumerate(HAZARDS):
            assert expected in str(sent[str(index)])
