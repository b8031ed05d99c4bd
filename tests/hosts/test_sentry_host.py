import json

import pytest
from programs.values import CARD, HAZARDS

PRELUDE = """
    import collections.abc, json, reprlint, values
    from sentry_events import event_for

    reprlint.install()
"""


def frame_vars(project, source):
    result = project.script(PRELUDE + source + '\n    print(json.dumps(frame["vars"]))\n')
    return json.loads(result.stdout)


def test_a_password_stays_scrubbed(project):
    variables = frame_vars(
        project,
        """
    def log_in(user, password, hazard):
        raise ValueError

    scrub = {"stack_frame_variables": {"mode": "denylist"}}
    frame = event_for(log_in, "ada", "hunter" + "2", values.Listed(), data_collection=scrub)
        """,
    )
    assert variables["user"] == "'ada'"
    assert variables["password"] == "'[Filtered]'"
    assert variables["hazard"].startswith("<values.Listed ")


@pytest.mark.usefixtures("release")
def test_mappings_keep_the_keys_that_scrubbing_needs(project):
    project.write(".reprlint-exclude", "values.Listed\n__main__.Settings on=getattr\n")
    variables = frame_vars(
        project,
        """
    class Settings(dict):
        def __getattr__(self, key):
            raise SystemExit(1)

    def connect(plain, custom):
        raise ValueError

    fields = {"password": "p", "pool": values.Listed()}
    frame = event_for(connect, fields, Settings(fields))
        """,
    )
    for mapping in variables.values():
        assert mapping["password"] == "'p'"
        assert mapping["pool"].startswith("<values.Listed ")


@pytest.mark.usefixtures("release")
def test_a_proxy_that_cannot_be_asked_is_not_flattened(project):
    project.write(".reprlint-exclude", "__main__.Proxy on=getattr\n")
    variables = frame_vars(
        project,
        """
    class Proxy:
        __class__ = property(lambda self: dict)

        def __repr__(self):
            return repr({"password": "p"})

    def connect(proxy):
        raise ValueError

    frame = event_for(connect, Proxy())
        """,
    )
    assert variables["proxy"].startswith("<__main__.Proxy (opaque, not inspected)")


@pytest.mark.usefixtures("release")
def test_a_mapping_that_recurses_is_stopped(project):
    variables = frame_vars(
        project,
        """
    class Lazy(collections.abc.Mapping):
        __getitem__ = __iter__ = __len__ = lambda self, *key: repr(values.Exponential())

    def connect(lazy):
        raise ValueError

    frame = event_for(connect, Lazy())
        """,
    )
    assert variables["lazy"].startswith("<__main__.Lazy ")


def test_a_container_with_no_length_is_still_walked(project):
    variables = frame_vars(
        project,
        """
    from sentry_sdk.serializer import add_repr_sequence_type

    class Context:
        def __iter__(self):
            return iter([{"title": "Home"}])

    def render(context):
        raise ValueError

    add_repr_sequence_type(Context)  # as its integration does for Django's
    frame = event_for(render, Context())
        """,
    )
    assert variables == {"context": [{"title": "'Home'"}]}


def test_custom_repr_comes_first(project):
    variables = frame_vars(
        project,
        """
    def connect(point):
        raise ValueError

    mine = lambda value: "mine" if isinstance(value, values.Point) else None
    frame = event_for(connect, values.Point(1, 2), custom_repr=mine)
        """,
    )
    assert variables == {"point": "mine"}


def test_log_extras_and_attributes(project):
    result = project.script("""
        import logging, reprlint, sentry_events, sentry_sdk, values
        from sentry_sdk.integrations.logging import LoggingIntegration

        reprlint.install()
        outbox = sentry_events.start(integrations=[LoggingIntegration()])
        for index, (make, _) in enumerate(values.HAZARDS):
            sentry_sdk.set_attribute("attribute", make())
            logging.getLogger("shop").warning("shipped", extra={"extra": make()})
            sentry_sdk.logger.info("shipped", attributes={"given": make()})
        sentry_sdk.flush()
        print(*outbox.payloads, sep="\\n")
    """)
    logs = [log for line in result.stdout.splitlines() for log in json.loads(line).get("items", ())]

    assert CARD not in result.stdout
    for (_, expected), extra, given in zip(HAZARDS, logs[::2], logs[1::2], strict=True):
        assert expected in extra["attributes"]["extra"]["value"]
        assert expected in extra["attributes"]["attribute"]["value"]
        assert expected in given["attributes"]["given"]["value"]
