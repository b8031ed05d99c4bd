"""Real hazards that the rule pages say are not seen. If one starts to be, mend its page."""


def forward(cls):
    cls.__getattr__ = lambda self, name: getattr(self._target, name)
    return cls


@forward
class HookFromDecorator:
    pass


class LockPassedIn:
    def __init__(self, lock):
        self.lock = lock

    def __repr__(self):
        with self.lock:
            return "held"


class LinkedFromOutside:
    def __repr__(self):
        return f"<{self.other!r}>"


class CollectionPassedIn:
    def __init__(self, rows):
        self.rows = rows

    def __repr__(self):
        return repr(self.rows)


calls = []


class ChangesGlobalState:
    def __repr__(self):
        calls.append(1)
        return "counted"
