def describe(self):
    shown = ", ".join(f"{name}={getattr(self, name)!r}" for name in self.__annotations__)
    return f"{type(self).__name__}({shown})"


class Recorded(type):
    def __new__(cls, name, bases, members):
        members.setdefault("__repr__", describe)
        return super().__new__(cls, name, bases, members)


def record(cls):
    members = {
        key: value for key, value in vars(cls).items() if key not in ("__dict__", "__weakref__")
    }
    return Recorded(cls.__name__, cls.__bases__, members)


@record
class Station:
    name: str = ""
    following: "Station | None" = None


def ring_of_one():
    station = Station()
    station.following = station
    return station
