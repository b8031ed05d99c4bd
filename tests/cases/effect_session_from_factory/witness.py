import hazard
import safe
import sqlalchemy


def expect(observed):
    if not observed:
        raise AssertionError("expected behaviour was not observed")


def build(module):
    """Return an object, and a function that says whether showing it has had an effect."""
    engine, log = sqlalchemy.create_engine("sqlite://"), []
    sqlalchemy.event.listen(engine, "before_cursor_execute", lambda *args: log.append(args[2]))
    return module.Library(engine), lambda: bool(log)


def make_hazard():
    return build(hazard)[0]


def show(value):
    return repr(value)


def affected(module):
    value, changed = build(module)
    expect(not changed())
    show(value)
    return changed()


if __name__ == "__main__":
    expect(affected(hazard))
    expect(not affected(safe))
