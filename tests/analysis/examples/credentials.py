"""Credentials in reprs. Each class can be called with one string, which is its secret."""

import json
from collections import namedtuple
from dataclasses import dataclass, field
from typing import NamedTuple


class HoldsPassword:
    def __init__(self, password):
        self.user = "ann"
        self.password = password


class InAnFString(HoldsPassword):  # RL701
    def __repr__(self):
        return f"Login({self.user}, {self.password!r})"


class ByPercent(HoldsPassword):  # RL701
    def __repr__(self):
        return "Login(%s, %s)" % (self.user, self.password)


class ByFormat(HoldsPassword):  # RL701
    def __repr__(self):
        return "Login({0.user}, {0.password})".format(self)


class BySum(HoldsPassword):  # RL701
    def __repr__(self):
        return "Login(" + self.password.strip() + ")"


class ThroughAHelper(HoldsPassword):  # RL701
    def address(self):
        return ":".join([self.user, self.password])

    def __repr__(self):
        return f"<{self.address()}>"


class ThroughStr(HoldsPassword):  # RL701
    def __str__(self):
        return self.password

    def __repr__(self):
        return f"<{self}>"


class WithEveryField(HoldsPassword):  # RL701
    def __repr__(self):
        return f"Login({self.__dict__})"


class InALoop(HoldsPassword):  # RL701
    def __repr__(self):
        return ", ".join(f"{name}={value}" for name, value in vars(self).items())


class AsJson(HoldsPassword):  # RL701
    def __repr__(self):
        return json.dumps({"user": self.user, "password": self.password})


class OrADefault(HoldsPassword):  # RL701
    def __repr__(self):
        return f"Login({self.password or 'none'})"


class ItsLength(HoldsPassword):
    def __repr__(self):
        return f"Login({len(self.password)}, {'*' * len(self.password)})"


class ItsTruth(HoldsPassword):
    def __repr__(self):
        return f"Login({bool(self.password)}, {self.password is not None})"


class AMask(HoldsPassword):
    def __repr__(self):
        return f"Login({'***' if self.password else None}, {self.password and '***'})"


class MaskedIfSet(HoldsPassword):
    def __repr__(self):
        shown = self.password
        if shown:
            shown = "***"
        return f"Login({shown})"


class ItsEnds(HoldsPassword):
    def __repr__(self):
        return f"Login({self.password[-4:]}, {self.password[:2]}, {self.password:.2})"


class EveryOtherField(HoldsPassword):
    def __repr__(self):
        return ", ".join(f"{k}={v}" for k, v in vars(self).items() if k != "password")


class MaskedInACopy(HoldsPassword):
    def __repr__(self):
        shown = dict(self.__dict__)
        shown["password"] = "***"
        return repr(shown)


class MaskedByItsName(HoldsPassword):
    def __repr__(self):
        return repr({k: "***" if "pass" in k else v for k, v in vars(self).items()})


class Replaced(HoldsPassword):
    def __repr__(self):
        return f"{self.user}:{self.password}".replace(self.password, "***")


class UnderAPrivateName:  # RL701
    def __init__(self, key):
        self.__apiKey = key

    def __repr__(self):
        return f"<{self.__apiKey}>"


class InOptions:  # RL701
    def __init__(self, secret):
        self.options = {"client_secret": secret}

    def __repr__(self):
        return f"<{self.options['client_secret']}>"


class Masked:
    def __init__(self, text):
        self.text = text

    def __repr__(self):
        return "***"


class InAWrapper:
    def __init__(self, password):
        self.password = Masked(password)

    def __repr__(self):
        return f"Login({self.password!r})"


@dataclass
class Generated:  # RL701
    access_token: str


@dataclass
class InheritsTheField(Generated):  # RL701
    scope: str = ""


@dataclass
class LeftOut:
    access_token: str = field(repr=False)


@dataclass(repr=False)
class WithNoRepr:
    access_token: str


class Card(NamedTuple):  # RL701
    card_number: str


class Proxy(namedtuple("Proxy", "password host", defaults=[""])):  # RL701
    pass


@dataclass
class ApiClient:  # RL701
    token: str


@dataclass
class Lexeme:
    token: str
    line: int = 0


@dataclass
class Request:
    prompt: str
    max_tokens: int = 0
    sort_key: str = ""
    next_page_token: str = ""
    has_password: str = ""
    hashed_password: str = ""
    password: bool = False
