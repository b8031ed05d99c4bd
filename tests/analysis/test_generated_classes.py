"""Generates small class hierarchies, runs them in CPython, and requires the scanner to agree."""

import itertools
import json
import random
import textwrap

import pytest

from findings import codes_by_type, scan

FIELDS = ("_a", "_b", "c", "__d")
HIERARCHIES = 150

# A blank instance is what a tracer sees on entry to __init__. A handler may swallow the
# RecursionError and retry, so deep recursion is ended by an exception that none of them catches.
OBSERVER = """
    import json, sys
    import generated

    class TooDeep(BaseException):
        pass

    def recurses(action, cls):
        depth = 0
        def watch(frame, event, arg):
            nonlocal depth
            depth += {"call": 1, "return": -1}.get(event, 0)
            if depth > 150:
                raise TooDeep
        blank = cls.__new__(cls)
        sys.setprofile(watch)
        try:
            action(blank)
        except TooDeep:
            return True
        except Exception:
            pass
        finally:
            sys.setprofile(None)
        return False

    actions = {"RL101": lambda blank: blank.no_such_name, "RL102": repr}
    print(json.dumps({
        f"generated.{name}": [code for code, action in actions.items() if recurses(action, cls)]
        for name, cls in vars(generated).items() if isinstance(cls, type)
    }))
"""


def indent(lines):
    return textwrap.indent("\n".join(lines), "    ").splitlines()


class Generator:
    def __init__(self, seed):
        self.random = random.Random(seed)

    def pick(self, *options):
        """One of the options, with each {f} in it replaced by some field."""
        text, *rest = self.random.choice(options).split("{f}")
        return text + "".join(self.random.choice(FIELDS) + part for part in rest)

    def read(self):
        return self.pick(
            "self.{f}",
            "self.{f}",
            "getattr(self, '{f}', None)",
            "hasattr(self, '{f}')",
            "self.__dict__.get('{f}')",
            "vars(self)['{f}']",
            "object.__getattribute__(self, '{f}')",
            "self.helper()",
        )

    def guard(self):
        test = self.pick(
            "name == '{f}'",
            "name in ('{f}', '{f}')",
            "name not in ('{f}', '{f}') and name[0] == '_'",
            "name.startswith('_')",
            "name.startswith('__')",
            "name.endswith(('a', 'd'))",
            "'{f}' not in self.__dict__",
            "not hasattr(type(self), '{f}')",
        )
        return [f"if {test}:", self.pick("    raise AttributeError(name)", "    return None")]

    def statement(self):
        if self.random.random() < 0.7:
            return [self.read()]
        caught = self.pick("AttributeError", "KeyError", "(KeyError, AttributeError)", "Exception")
        handler = self.pick("pass", "raise", "return ''", self.read())
        return ["try:", f"    {self.read()}", f"except {caught}:", f"    {handler}"]

    def hook(self):
        parts = [self.guard() for _ in range(self.random.randint(0, 2))]
        parts += [self.statement() for _ in range(self.random.randint(1, 2))]
        self.random.shuffle(parts)
        end = self.pick(
            "raise AttributeError(name)", "return None", "return super().__getattr__(name)"
        )
        return ["def __getattr__(self, name):", *indent([*itertools.chain(*parts), end])]

    def member(self, field):
        return self.random.choice(
            [
                [f"{field} = None"],
                [f"{field}: int"],
                ["@property", f"def {field}(self):", f"    return {self.read()}"],
            ]
        )

    def body(self, is_root):
        fields = self.random.sample(FIELDS, len(FIELDS))
        lines = ["pass"]
        if self.random.random() < 0.3:
            lines.append(f"__slots__ = ({fields.pop()!r},)")
        for field in fields[: self.random.randint(0, 2)]:
            lines += self.member(field)
        if is_root or self.random.random() < 0.3:
            lines += self.hook()
        if is_root:
            lines += ["def helper(self):", self.pick("    return self.{f}", "    return 1")]
        if self.random.random() < 0.5:
            lines += ["def __repr__(self):", *indent([*self.statement(), "return ''"])]
        return lines

    def hierarchy(self, number):
        root, mixin, child = (f"{role}{number}" for role in ("Root", "Mixin", "Child"))
        return [
            f"class {root}:",
            *indent(self.body(is_root=True)),
            f"class {mixin}:",
            "    __slots__ = ()",
            *indent(self.member(self.random.choice(FIELDS))),
            f"class {child}({self.pick(root, f'{root}, {mixin}', f'{mixin}, {root}')}):",
            *indent(self.body(is_root=False)),
        ]


@pytest.mark.parametrize("seed", range(4))
def test_the_scanner_agrees_with_execution(project, seed):
    generator = Generator(seed)
    sources = ["\n".join(generator.hierarchy(number)) + "\n" for number in range(HIERARCHIES)]
    path = project.write("generated.py", "".join(sources))

    observed = {
        name: set(codes) for name, codes in json.loads(project.script(OBSERVER).stdout).items()
    }
    found = codes_by_type(scan(path, "--select", "RL101,RL102"))

    assert 0.1 < sum(map(bool, observed.values())) / len(observed) < 0.9
    for name, codes in observed.items():
        source = sources[int("".join(filter(str.isdigit, name)))]
        assert found.get(name, set()) == codes, f"{name} in\n{source}"
