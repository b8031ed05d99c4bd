"""Usage: compare_copies.py FILE...

Checks that, with its checks taken out again, a copy of each code object reads as the original does.
Prints how many there were.
"""

import dis
import sys
import types
from pathlib import Path

from reprlint import _native


def listing(code):
    """Each instruction with its line, and with what it jumps to and its handler by their number."""
    kept, number_at, skipping = [], {}, 0
    for each in dis.get_instructions(code):
        number_at[each.offset] = len(kept)
        if type(each.argval).__name__ == "Check":
            skipping = 3
        if skipping:
            skipping -= each.opname != "EXTENDED_ARG"
        elif each.opname != "EXTENDED_ARG":
            kept.append(each)
    handlers = dis.Bytecode(code).exception_entries
    return [
        (
            each.opname,
            number_at[each.argval] if each.opcode in dis.hasjrel else each.arg,
            each.positions.lineno,
            [
                (number_at[handler.target], handler.depth, handler.lasti)
                for handler in handlers
                if handler.start <= each.offset < handler.end
            ],
        )
        for each in kept
    ]


def compare(code):
    assert listing(_native.rehearsal(code)) == listing(code), code
    return 1 + sum(compare(each) for each in code.co_consts if type(each) is types.CodeType)


print(sum(compare(compile(Path(path).read_bytes(), path, "exec")) for path in sys.argv[1:]))
