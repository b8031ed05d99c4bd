"""Writes random reprs from a grammar of Python, and makes the world that they run in.

The grammar knows expressions and statements, and not what the guard does with them. Methods are
drawn from `dir()` of the world's types, so it also tries those that nobody thought of.
"""

import array
import collections
import contextlib
import contextvars
import copy
import functools
import heapq
import io
import itertools
import operator
import random
import textwrap
import threading
import types
import weakref

WORLD = """
total = 0
registry = {"a": 1}

class Slotted:
    __slots__ = ("a", "b")
    def __repr__(self): return f"Slotted({getattr(self, 'a', None)!r})"

class Table(dict):
    def __missing__(self, key):
        self[key] = 7
        return 7

class Node:
    shared = 0
    c = property(operator.attrgetter("a"))
    def __init__(self, a=1): self.a, self.b = a, [a]
    def __repr__(self): return f"Node({self.a!r}, {self.b!r}, {self.shared!r})"
    def __iter__(self): return self.rows
    def __enter__(self): self.b.append("in"); return self
    def __exit__(self, *error): self.b.append("out")
    @functools.cached_property
    def d(self): return [self.a]

def counter():
    count = 0
    def advance(*ignored):
        nonlocal count
        count += 1
        return count
    return advance

def generate():
    yield from (("a", 1), ("b", 2), ("c", 3))

class World(Node):
    def __init__(self):
        super().__init__()
        self.items, self.table, self.seen = [3, 1, 2], {"a": [1], "b": 2}, {1, 2}
        self.nested, self.alias = [self.items, (self.table,)], self.items
        self.queue, self.buffer = collections.deque([1, 2]), bytearray(b"ab")
        self.groups = collections.defaultdict(list, a=[1])
        self.ordered, self.counts = collections.OrderedDict(a=1, b=2), collections.Counter("aab")
        self.subclass, self.node, self.slotted = Table(a=1), Node(), Slotted()
        self.slotted.a = 1
        self.space, self.local = types.SimpleNamespace(a=1), threading.local()
        self.rows, self.cursor, self.ids = generate(), iter([1, 2, 3]), itertools.count()
        self.node.rows, self.boxed = iter("ab"), [iter("ab")]
        self.keys, self.view = self.table.keys(), types.MappingProxyType(self.groups)
        self.stream, self.numbers = io.StringIO("one\\ntwo\\n"), array.array("i", [1, 2])
        self.random, self.lock = random.Random(0), threading.RLock()
        self.variable, self.error = contextvars.ContextVar("variable", default=0), KeyError(1)
        self.advance, self.pop, self.weak = counter(), self.items.pop, weakref.proxy(self.node)
        self.cached = functools.lru_cache(lambda *key: len(key))
"""

MODULES = [array, collections, contextlib, contextvars, copy, functools, heapq, io, itertools]
MODULES += [operator, random, threading, types, weakref]

# These tell of the interpreter's memory or its caches, or would only repeat other methods.
LEFT_OUT = ("buffer_info", "cache_", "fromfile", "gi_", "__reduce", "__sizeof", "__hash", "__dir")
LEFT_OUT += ("__del__", "__class", "__getstate", "__init_subclass", "__subclasshook", "__new")

FUNCTIONS = """len list tuple dict sorted sum max any next iter reversed enumerate zip map filter
    str repr bool format vars getattr setattr delattr hasattr Node copy.copy copy.deepcopy
    heapq.heappush heapq.heapify itertools.chain itertools.chain.from_iterable functools.partial
    functools.reduce operator.getitem operator.setitem operator.iadd operator.contains ','.join
    collections.deque collections.OrderedDict collections.Counter object.__setattr__ list.append
    dict.update '{0.a}{0.b}'.format '{0[a]}{0[z]}'.format '{a}{z}'.format_map
    operator.itemgetter('z') operator.attrgetter('a') operator.methodcaller('pop')
""".split()  # noqa: SIM905
CONSTANTS = ["0", "1", "-1", "'a'", "'b'", "'z'", "None", "[]", "[1, 2]", "{'z': 1}", "('z', 1)"]
VARIABLES = ["x", "y", "z"]
ATTRIBUTES = ["a", "a", "b", "c", "d", "shared", "__dict__"]
OPERATORS = ["+", "-", "*", "|", "&"]


def new_world():
    scope = {module.__name__: module for module in MODULES} | {"__name__": "world"}
    exec(WORLD, scope)
    return scope, scope["World"]()


class Grammar:
    def __init__(self, seed):
        self.draw = random.Random(seed)
        self.methods = {
            f"self.{field}": [name for name in dir(value) if not name.startswith(LEFT_OUT)]
            for field, value in vars(new_world()[1]).items()
        }
        self.focus = []

    def one_of(self, *choices):
        choice = self.draw.choice(choices)
        return choice() if callable(choice) else choice

    def root(self):
        """A few objects in each repr, so that it often reads what it has written."""
        others = "self", "type(self)", "registry", "total", *self.methods
        return self.one_of(*self.focus * 3, *VARIABLES, lambda: self.one_of(*others))

    def place(self, depth):
        return self.one_of(
            lambda: f"{self.one_of('self', 'type(self)', self.root)}.{self.one_of(*ATTRIBUTES)}",
            lambda: f"{self.root()}[{self.one_of(*CONSTANTS[:6], ':1')}]",
            lambda: f"({self.value(depth - 1)})[{self.one_of(*CONSTANTS[:6])}]",
        )

    def arguments(self, depth):
        def one():
            return self.one_of(*CONSTANTS, *[lambda: self.value(depth - 1)] * 9)

        words = [self.one_of(*[one] * 9, lambda: "*" + self.root()) for _ in range(2)]
        return ", ".join(words[: self.one_of(0, 1, 1, 2)])

    def method(self, depth):
        owner = self.one_of(*self.focus)
        name = self.one_of(*self.methods[owner])
        if name.startswith("__") and self.draw.random() < 0.7:
            name = self.one_of(*self.methods[owner][-12:])
        return f"{self.one_of(owner, owner, owner, 'x')}.{name}({self.arguments(depth)})"

    def value(self, depth):
        if depth <= 0:
            return self.root()

        def part():
            return self.value(depth - 1)

        return self.one_of(
            self.root,
            *[lambda: self.method(depth)] * 4,
            *[lambda: self.place(depth)] * 2,
            *[lambda: f"{self.one_of(*FUNCTIONS)}({part()}, {self.arguments(depth)})"] * 2,
            *[lambda: f"{self.one_of(*FUNCTIONS)}({part()})"] * 2,
            lambda: f"list(map({self.one_of(*FUNCTIONS, self.root)}, [{part()}]))",
            lambda: f"({part()} {self.one_of(*OPERATORS, '==', 'is', 'in', 'and', 'or')} {part()})",
            lambda: self.one_of("[{}]", "({},)", "{{'a': {}}}", "(not {})").format(part()),
            lambda: self.one_of("[*{}]", "{{**{}}}", "('%r' % ({},))", "('%(z)s' % {})").format(
                part()
            ),
            lambda: f"[{part()} for z in {self.root()}]",
            lambda: f"list({part()} for z in {self.root()})",
            lambda: f"(lambda y: {part()})({part()})",
        )

    def statement(self, depth):
        def value():
            return self.value(2)

        def target():
            return self.one_of(*VARIABLES, "total", *[lambda: self.place(1)] * 4)

        def block():
            return textwrap.indent(self.statements(depth - 1, 2), "    ")

        simple = [
            *[lambda: f"said.append(repr({value()}))"] * 3,
            *[lambda: f'said.append(f"{{ {self.root()} }}")'] * 2,
            *[lambda: f"{target()} = {self.one_of(*CONSTANTS, *[value] * 9)}"] * 2,
            lambda: f"x = {self.one_of(*self.focus)}",
            lambda: f"{target()} {self.one_of(*OPERATORS)}= {self.one_of(*CONSTANTS, value)}",
            lambda: f"del {self.place(1)}",
            lambda: f"y, *z = {value()}",
            *[lambda: self.method(1)] * 3,
        ]
        compound = [
            lambda: f"if {value()}:\n{block()}\nelse:\n{block()}",
            lambda: f"for y in {self.root()}:\n{block()}\n    if len(said) > 30: break",
            lambda: f"try:\n{block()}\nfinally:\n{block()}",
            lambda: f"try:\n    raise {self.one_of('KeyError', self.root)}\nexcept:\n{block()}",
            lambda: f"with {self.one_of('self.lock', 'self.node', self.root)}:\n{block()}",
            lambda: f"with contextlib.suppress(BaseException):\n{block()}",
            lambda: (
                f"def inner(x, y, z):\n    global total\n{block()}\n    yield\nnext(inner(x, y, z))"
            ),
            lambda: f"match {self.root()}:\n  case Node(a=z) | [z, *_] | {{'a': z}}:\n{block()}",
        ]
        return self.one_of(*simple, *(compound if depth > 0 else ()))

    def statements(self, depth, count):
        """Most random statements raise, and the repr is to go on all the same."""
        return "\n".join(
            f"try:\n{textwrap.indent(self.statement(depth), '    ')}\n"
            "except Exception as error:\n    said.append(type(error).__name__)"
            for _ in range(count)
        )

    def function(self):
        self.focus = self.draw.sample(sorted(self.methods), 2)
        ending = "".join(f"\nsaid.append(repr({each}))" for each in self.focus)
        body = "global total\nsaid, x, y, z = [], [0], {}, Node()\n" + self.statements(2, 4)
        body += ending + "\nreturn ' '.join(said)"
        return "def __repr__(self):\n" + textwrap.indent(body, "    ")
