"""Calls into other objects, whose classes the source or the catalog shows."""

import abc
import copy
import inspect
import io
import os
import queue
import threading
import types
import urllib.request
from collections.abc import Callable
from typing import Protocol

import lazy_object_proxy
import redis
import requests


class Remote:
    def __init__(self, url):
        self.url = url

    def fetch(self):
        return urllib.request.urlopen(self.url).read()

    def __len__(self):
        return int(self.fetch())

    def __contains__(self, key):
        return key in self.fetch()

    def keys(self):
        return self.fetch().split()

    def __getitem__(self, key):
        return key


class Local:
    def fetch(self):
        return b""


class Holder:
    def __init__(self, remote: Remote):
        self.remote = remote


class TestsTruth(Holder):  # RL401
    def __repr__(self):
        return "some" if self.remote else "none"


class TestsForNone(Holder):
    def __repr__(self):
        return "none" if self.remote is None else "some"


class AsksForAMember(Holder):  # RL401
    def __repr__(self):
        return str("x" in self.remote)


class CopiesToADict(Holder):  # RL401
    def __repr__(self):
        return str(len(dict(self.remote)))


class WorksOnACopy(Holder):  # RL401
    def size(self):
        return len(self.remote)

    def __repr__(self):
        return str(copy.copy(self).size())


class ChangesOnlyACopy(Holder):
    def __repr__(self):
        other = copy.copy(self)
        other.count += 1
        return str(other.count)


class EitherClass:  # RL401
    def __init__(self, source: Local | Remote):
        self.source = source

    def __repr__(self):
        return repr(self.source.fetch())


class RulesOneOut(EitherClass):
    def __repr__(self):
        return repr(self.source.fetch()) if isinstance(self.source, Local) else "remote"


class ByKey:  # RL401
    mirrors: dict[str, Remote]

    def __repr__(self):
        return repr(self.mirrors["main"].fetch())


class ByValue(ByKey):  # RL301 RL401
    def __repr__(self):
        return " ".join(f"{name}={len(mirror)}" for name, mirror in self.mirrors.items())


class KeysAreNotValues(ByKey):  # RL301
    def __repr__(self):
        return " ".join(str(len(name)) for name in self.mirrors)


class Gathers:  # RL401
    def __init__(self, urls):
        self.mirrors = [Remote(url) for url in urls]

    def __repr__(self):
        return str(len(self.mirrors[0]))


def size_of(remote: "Remote"):
    return len(remote)


class ThroughAParameter:  # RL401
    def __repr__(self):
        return str(size_of(self.anything))


class ThroughAResult:  # RL401
    def mirror(self) -> Remote:
        return self.registry.look_up(self.key)

    def __repr__(self):
        return repr(self.mirror().fetch())


class Factory:
    def open(self, url):
        return Remote(url)


class FromAFactory:  # RL401
    def __init__(self, factory: Factory):
        self.factory = factory
        self.remote = self.factory.open("x")

    def __repr__(self):
        return str(len(self.remote))


class Backend(abc.ABC):
    @abc.abstractmethod
    def usage(self): ...

    @abc.abstractmethod
    def label(self):
        pass


class DiskBackend(Backend):
    def usage(self):
        return os.path.getsize(self.path)

    def label(self):
        return "disk"


class AsksAnAbstractBase:  # RL401
    def __init__(self, backend: Backend):
        self.backend = backend

    def __repr__(self):
        return str(self.backend.usage())


class AsksOnlyForALabel(AsksAnAbstractBase):
    def __repr__(self):
        return self.backend.label()


class Meter(Protocol):
    def reading(self): ...


class AsksAProtocol:
    meter: Meter

    def __repr__(self):
        return str(self.meter.reading())


class Ledger:
    def balance_now(self):
        return self.connection.execute("select 1").fetchone()


class OnlyOneClassHasTheMethod:  # RL401
    def __init__(self, ledger):
        self.ledger = ledger

    def __repr__(self):
        return str(self.ledger.balance_now())


class Loud:  # RL401
    def __repr__(self):
        return os.listdir(self.path)[0]


class ShowsALoudField:  # RL401
    def __init__(self):
        self.loud = Loud()

    def __repr__(self):
        return f"<{self.loud}>"


class ShowsAFewLoudItems:  # RL401
    items: list[Loud]

    def __repr__(self):
        return repr(self.items[:3])


class UsesASession:  # RL401
    def __init__(self):
        self.http = requests.Session()

    def __repr__(self):
        return self.http.head(self.url).reason


class IsASession(requests.Session):  # RL401
    def __repr__(self):
        return self.get(self.url).reason


class UsesRedis:  # RL401
    def __init__(self, client: redis.Redis):
        self.client = client

    def __repr__(self):
        return str(self.client.llen(self.key))


class CallsLikeAClient:  # RL401
    def __repr__(self):
        return str(self.transport.post(self.url, headers={}))


class OnlyLooksUpAKey:
    def __repr__(self):
        return str(self.session.get("user"))


class ForcesAProxy:  # RL403
    def __init__(self, load):
        self.user = lazy_object_proxy.Proxy(load)

    def __repr__(self):
        return self.user.name


class LeavesAProxyAlone(ForcesAProxy):
    def __repr__(self):
        return type(self.user).__name__


class CallsAnAnnotatedThunk:  # RL403
    def __init__(self, load: Callable[[], int]):
        self.load = load

    def __repr__(self):
        return str(self.load())


class StoresIntoItself(dict):  # RL403
    def __repr__(self):
        self.setdefault("name", "?")
        return self["name"]


class StoresIntoAField:  # RL403
    def __repr__(self):
        self.options["shown_as"] = self.name
        return self.name


class FillsInItsContents:  # RL403
    def __iter__(self):
        return iter(self._groups)

    def __repr__(self):
        return str(self._groups.setdefault("main", 0))


class KeepsAKeyedMemo:
    def __repr__(self):
        if "text" not in self._memo:
            self._memo["text"] = str(self.name)
        return self._memo["text"]


class StrTakesALock:  # RL405
    def __init__(self):
        self.jobs = queue.Queue()

    def __str__(self):
        return str(self.jobs.get())


class StrDrainsAStream:  # RL405
    def __init__(self, text):
        self.stream = io.StringIO(text)

    def __str__(self):
        return self.stream.read()


class LazyString:
    def __init__(self, translate):
        self.translate = translate

    def __str__(self):
        return self.translate()


class ReprIsStr(StrDrainsAStream):  # RL403
    def __repr__(self):
        return str(self)


class SharesALock:  # RL402
    lock = threading.RLock()

    def __repr__(self):
        with self.lock:
            return "held"


def serialised(method):
    def run(self, *arguments):
        with SharesALock.lock:
            return method(self, *arguments)

    return run


class WrapsAfterwards(type):
    def __init__(cls, name, bases, body):
        for key, member in body.items():
            if inspect.isfunction(member) and key not in body.get("unlocked", ()):
                setattr(cls, key, serialised(member))


class Wrapped(metaclass=WrapsAfterwards):  # RL402
    def __repr__(self):
        return "wrapped"


class LeftUnwrapped(metaclass=WrapsAfterwards):
    unlocked = ("__repr__",)

    def __repr__(self):
        return "plain"


class WrapsPublicMethods(type):
    def __new__(mcs, name, bases, body):
        wrapped = {
            key: serialised(member) if isinstance(member, types.FunctionType) else member
            for key, member in body.items()
            if not key.startswith("_")
        }
        return super().__new__(mcs, name, bases, {**body, **wrapped})


class CallsAWrappedMethod(metaclass=WrapsPublicMethods):  # RL402
    def label(self):
        return "label"

    def __repr__(self):
        return self.label()


class CallsNoWrappedMethod(CallsAWrappedMethod):
    def __repr__(self):
        return "plain"
