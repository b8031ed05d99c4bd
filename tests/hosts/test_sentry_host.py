import json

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
    assert variables == {"proxy": "<__main__.Proxy (not inspected)>"}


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
