"""Each assumption excuses the value that it is about, and no other."""

import concurrent.futures
import copy
import functools
import queue


class Table:  # RL301
    def __init__(self, rows):
        self._rows = list(rows)

    def __repr__(self):
        return f"Table({self._rows})"


class HoldsATable:  # RL301
    def __init__(self, table: Table):
        self._table = table

    def __repr__(self):
        return f"<{self._table}>"


class LimitsAnotherField(Table):  # RL301
    def __repr__(self):
        title = self._title[:20] if len(self._title) > 20 else self._title
        return title + repr(self._rows)


class LimitsThatField(Table):
    def __repr__(self):
        return "many" if len(self._rows) > 20 else repr(self._rows)


class EndsInShape:  # RL301
    def __repr__(self):
        return " ".join(map(str, self.outline_shape))


class Payload:  # RL301
    def __init__(self, body: bytes):
        self._body = body

    def __repr__(self):
        return self._body.hex()


class PayloadCutShort(Payload):
    def __repr__(self):
        return repr(self._body[:16])


class Buffer:  # RL301
    def __init__(self):
        self._pending = bytearray()

    def __repr__(self):
        return repr(bytes(self._pending))


class Digest:
    def __init__(self, digest: bytes, path: str | bytes):
        self.digest, self._where = digest, path

    def __repr__(self):
        return f"{self.digest!r} {self._where!r}"


class CollectsFields(type):
    def __new__(mcs, name, bases, body):
        body["declared"] = {key: value for key, value in body.items() if hasattr(value, "clean")}
        return super().__new__(mcs, name, bases, body)


class Schema(metaclass=CollectsFields):
    def __repr__(self):
        return ";".join(self.declared)


class Form(Schema):
    def __init__(self):
        self._fields = copy.deepcopy(self.declared)

    def __repr__(self):
        return ";".join(self._fields)


class FormThatGrows(Form):  # RL301
    def add(self, name, field):
        self._fields[name] = field


class PollsAndIgnoresTheAnswer:  # RL402
    def __init__(self):
        self._future = concurrent.futures.Future()

    def __repr__(self):
        return f"{self._future.done()} {self._future.exception()}"


class WaitsWhenItIsNotDone(PollsAndIgnoresTheAnswer):  # RL402
    def __repr__(self):
        return "done" if self._future.done() else str(self._future.exception())


class HelperCalledDone:  # RL402
    def __init__(self):
        self._jobs = queue.Queue()

    def done(self):
        return 1

    def __repr__(self):
        return f"{self.done()} {self._jobs.get()}"


class FollowsAGivenReference:
    def __init__(self, owner_ref):
        self.owner_ref = owner_ref

    def __repr__(self):
        return repr(self.owner_ref())


class EndsInRef:  # RL403
    def __init__(self, load):
        self.load_href = load

    def __repr__(self):
        return repr(self.load_href())


class CachesAPlaceholder:  # RL403
    def __init__(self):
        self.host = None

    @functools.cached_property
    def url(self):
        return f"//{self.host}"

    def __repr__(self):
        return self.url


class CachesADefault:  # RL403
    port = 80

    def __init__(self, port):
        self.port = port

    @functools.cached_property
    def url(self):
        return f":{self.port}"

    def __repr__(self):
        return self.url
