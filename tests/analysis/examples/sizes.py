"""Costs that grow with the data."""

import dataclasses
import itertools
import json
import reprlib


class Rows:
    def __init__(self, rows):
        self.rows = list(rows)


class Formats(Rows):  # RL301
    def __repr__(self):
        return f"Rows({self.rows})"


class Maps(Rows):  # RL301
    def __repr__(self):
        return ", ".join(map(str, self.rows))


class AllButOne(Rows):  # RL301
    def __repr__(self):
        return str(self.rows[1:])


class ThroughGenerator(Rows):  # RL301
    def lines(self):
        for row in self.rows:
            yield str(row)

    def __repr__(self):
        return "\n".join(self.lines())


class GeneratorCutShort(ThroughGenerator):
    def __repr__(self):
        return "\n".join(itertools.islice(self.lines(), 3))


class Tail(Rows):
    def __repr__(self):
        return str(self.rows[-3:])


class Counts(Rows):
    def __repr__(self):
        return f"{len(self.rows)} rows"


class ChecksLength(Rows):
    def __repr__(self):
        return "many" if len(self.rows) > 10 else repr(self.rows)


class ChecksOnlyForEmpty(Rows):  # RL301
    def __repr__(self):
        return repr(self.rows) if len(self.rows) > 0 else "empty"


class ChecksEachIndex(Rows):  # RL301
    def __getitem__(self, index):
        if index >= len(self.rows):
            raise IndexError(index)
        return self.rows[index]

    def __repr__(self):
        return " ".join(str(self[index]) for index in range(len(self.rows)))


class Breaks(Rows):
    def __repr__(self):
        shown = []
        for index, row in enumerate(self.rows):
            if index == 5:
                break
            shown.append(str(row))
        return ", ".join(shown)


class Abbreviates(Rows):
    def __repr__(self):
        return reprlib.repr(self.rows)


class KnownByItsLength:  # RL301
    def __init__(self, data):
        self.data = data

    def __len__(self):
        return len(self.data)

    def __repr__(self):
        return f"Buffer({self.data!r})"


class Shape:
    def __init__(self, *sizes):
        self.sizes = sizes

    def __repr__(self):
        return "x".join(str(size) for size in self.sizes)


class LinkedList:  # RL301
    def __init__(self, head):
        self.head = head

    def __repr__(self):
        node, parts = self.head, []
        while node is not None:
            parts.append(repr(node.value))
            node = node.next
        return " -> ".join(parts)


class Table(dict):  # RL301
    def __repr__(self):
        return f"Table({super().__repr__()})"


class PlainTable(dict):
    pass


@dataclasses.dataclass
class Flat:
    values: list[int]
    previous: "Flat | None"


@dataclasses.dataclass
class Branches:  # RL301
    left: "Branches | None"
    right: "Branches | None"


class NamesItsFields:
    def __init__(self, **fields):
        self.names = list(fields)
        vars(self).update(fields)

    def __repr__(self):
        return ", ".join(f"{name}={getattr(self, name)!r}" for name in self.names)


class DeclaredBySubclasses:
    def __repr__(self):
        return ", ".join(column.name for column in self.COLUMNS)


class FilledFromOutside:  # RL301
    def __repr__(self):
        return ", ".join(row.name for row in self.rows)


class ClimbsToTheRoot:
    def __init__(self, name, parent):
        self.name, self.parent = name, parent

    def __repr__(self):
        node, names = self.parent, []
        while node is not None:
            names.append(node.name)
            node = node.parent
        return "/".join(names)


class NamesItsBits:
    def __init__(self, bits):
        self.bits = bits

    def __repr__(self):
        bits, digits = self.bits, []
        while bits:
            digits.append(str(bits & 1))
            bits >>= 1
        return "".join(digits)


class LengthSpelledAnotherWay:  # RL301
    def __init__(self, data):
        self.data = data

    def __len__(this):
        """Not len(self.other)."""
        return len(this.data)

    def __repr__(self):
        return f"Buffer({self.data!r})"


class StoresItsAttributes:
    def __init__(self):
        self.parts = {}

    def __getattr__(self, name):
        if name != "parts" and name in self.parts:
            return self.parts[name]
        raise AttributeError(name)

    def __repr__(self):
        return ", ".join(f"{name}={part!r}" for name, part in self.parts.items())


class AlsoAContainer(StoresItsAttributes):  # RL301
    def __len__(self):
        return len(self.parts)


class ConvertsItsArguments:
    def __init__(self, *operands, **options):
        self.operands = self.convert(*operands)
        self.options: dict[str, object] = options

    def __repr__(self):
        return " ".join(map(str, self.operands)) + " ".join(self.options)


class OnePerConstant:
    sides = ("left", "right")

    def __init__(self, array):
        self.margins = {side: 0 for side in self.sides if side}
        self.array = array

    def __repr__(self):
        return repr(self.margins) + "x".join(str(size) for size in self.array.shape)


class Operands:
    def __init__(self, operands):
        self.operands = list(operands)

    def __getattr__(self, name):
        try:
            return object.__getattribute__(self, name)
        except AttributeError:
            if name == "left":
                return self.operands[0]
            raise


class NeverReachesTheSlowWay(Operands):
    def __getattr__(self, name):
        try:
            return super().__getattr__(name)
        except AttributeError:
            if name == "left":
                return [operand.left for operand in self.operands]
            raise

    def __repr__(self):
        return f"<{self.left}>"


class Serialises(Rows):  # RL301
    def __repr__(self):
        return json.dumps({"rows": self.rows})


class ListsAnArray:  # RL301
    def __repr__(self):
        return f"Pinned({self.index.tolist()})"


class WrapsText:
    def __init__(self, text: str):
        self.text = text

    def __len__(self):
        return len(self.text)

    def __repr__(self):
        return repr(self.text)


class KeepsDeclaredOptions:
    def __init__(self, **given):
        self.chosen = dict(self.resolve(given))

    def resolve(self, given):
        return [(name, given[name]) for name in dir(type(self)) if name in given]

    def __repr__(self):
        return ", ".join(f"{name}={value}" for name, value in self.chosen.items())
