"""Prints CPython's `ast` as the S-expressions of tests/unit/syntax/print.cc."""

import ast
import io
import itertools
import re
import tokenize

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)

OPERATORS = {
    "Add": "+", "Sub": "-", "Mult": "*", "MatMult": "@", "Div": "/", "FloorDiv": "//",
    "Mod": "%", "Pow": "**", "LShift": "<<", "RShift": ">>", "BitOr": "|", "BitXor": "^",
    "BitAnd": "&", "Invert": "~", "Not": "not", "UAdd": "+", "USub": "-", "And": "and",
    "Or": "or", "Eq": "==", "NotEq": "!=", "Lt": "<", "LtE": "<=", "Gt": ">", "GtE": ">=",
    "Is": "is", "IsNot": "is-not", "In": "in", "NotIn": "not-in",
}  # fmt: skip

# The nodes that print as a head and some of their fields.
PLAIN = {
    "Attribute": ". value attr",
    "Subscript": "index value slice",
    "Slice": "slice lower upper step",
    "Await": "await value",
    "IfExp": "if test body orelse",
    "Tuple": "tuple elts",
    "List": "list elts",
    "Set": "set elts",
    "ListComp": "list key elt generators",
    "SetComp": "set key elt generators",
    "GeneratorExp": "generator key elt generators",
    "comprehension": "for target iter ifs",
    "Starred": "star value",
    "Yield": "yield value",
    "YieldFrom": "yield-from value",
    "Expr": "do value",
    "Assign": "= targets annotation value",
    "AugAssign": "update op target value",
    "Delete": "del targets",
    "Return": "return value",
    "Raise": "raise exc",
    "Assert": "assert test msg",
    "For": "for target iter body orelse",
    "AsyncFor": "for target iter body orelse",
    "While": "while test body orelse",
    "Try": "try body handlers orelse finalbody",
    "TryStar": "try body handlers orelse finalbody",
    "ExceptHandler": "except type name body",
    "With": "with items body",
    "AsyncWith": "with items body",
    "withitem": "item context_expr optional_vars",
    "Match": "match subject cases",
    "Import": "import names",
    "Global": "global names",
    "Nonlocal": "nonlocal names",
}
WORDS = {"Pass": "pass", "TypeAlias": "pass", "Break": "break", "Continue": "continue"}
ESCAPED = re.compile(rb"[^ -~]|[%'?]")


def quoted(value):
    if isinstance(value, str):
        return quoted(re.sub("[\ud800-\udfff]", "\ufffd", value).encode())[1:]
    return "b'" + ESCAPED.sub(lambda match: b"%%%02X" % match[0][0], value).decode() + "'"


def has_yield(nodes):
    pending = list(nodes)
    while pending:
        node = pending.pop()
        if isinstance(node, (ast.Yield, ast.YieldFrom)):
            return True
        if isinstance(node, (*DEFINITIONS, ast.Lambda)):
            body = node.body if isinstance(node.body, list) else [node.body]
            pending += [child for child in ast.iter_child_nodes(node) if child not in body]
        else:
            pending += ast.iter_child_nodes(node)
    return False


def kind(node):
    return type(node).__name__


class Printer:
    def __init__(self, text):
        self.text = text
        self.line_starts = [0, *itertools.accumulate(len(line) + 1 for line in text.split(b"\n"))]
        self.spans = True

    def span(self, node):
        begin = self.line_starts[node.lineno - 1] + node.col_offset
        end = self.line_starts[node.end_lineno - 1] + node.end_col_offset
        if getattr(node, "decorator_list", None):
            begin = self.text.rindex(b"@", 0, self.span(node.decorator_list[0])[0])
        # A compound statement ends where its last simple one does, before any semicolon.
        while self.text[end - 1] in b"; " and isinstance(node, ast.stmt):
            end -= 1
        return begin, end

    def if_chain(self, node):
        """An `if` with each of its `elif`s, and the body of their `else`."""
        chain = [node]
        while (rest := chain[-1].orelse) and isinstance(rest[0], ast.If):
            if not self.text.startswith(b"elif", self.span(rest[0])[0]):
                break
            chain.append(rest[0])
        return chain, rest

    def is_docstring(self, node):
        """Whether it is a statement of one plain literal, with no brackets around it."""
        if not isinstance(node, ast.Expr) or not isinstance(node.value, ast.Constant):
            return False
        if not isinstance(node.value.value, (str, bytes)):
            return False
        tokens = tokenize.tokenize(
            io.BytesIO(b"(%s)" % self.text[slice(*self.span(node))]).readline
        )
        return sum(token.type in (tokenize.STRING, tokenize.OP) for token in tokens) == 3

    def show(self, node):
        if isinstance(node, list):
            if len(node) > 1 and self.is_docstring(node[0]):
                node = node[1:]
            return "[" + " ".join(map(self.show, node)) + "]"
        if isinstance(node, bool):
            return "yes" if node else "no"
        if not isinstance(node, ast.AST):
            return node or "-"
        if kind(node) in PLAIN:
            head, *fields = PLAIN[kind(node)].split()
            text = self.form(head, *(getattr(node, field, None) for field in fields))
        else:
            word = WORDS.get(kind(node)) or OPERATORS.get(kind(node))
            text = word or getattr(self, "show_" + kind(node).lower())(node)
        return self.at(text, node) if isinstance(node, (ast.expr, ast.stmt)) else text

    def at(self, text, node):
        return "{}@{}-{}".format(text, *self.span(node)) if self.spans else text

    def form(self, *parts):
        return "(" + " ".join(map(self.show, parts)) + ")"

    def show_name(self, node):
        return node.id

    def show_constant(self, node):
        value = node.value
        if isinstance(value, (str, bytes)):
            return quoted(value)
        if value is None or (isinstance(value, int) and value < 2**63):
            return str(value)
        return "..." if value is ... else "number"

    def show_joinedstr(self, node, head="f"):
        spans, self.spans = self.spans, False
        text = self.form(head, [part for part in node.values if part.value != ""])
        self.spans = spans
        return text

    def show_templatestr(self, node):
        return self.show_joinedstr(node, "t")

    def show_formattedvalue(self, node):
        conversion = chr(node.conversion) if node.conversion > 0 else None
        return self.form("field", node.value, conversion, node.format_spec is not None)

    show_interpolation = show_formattedvalue

    def arguments(self, positional, keywords):
        return [
            self.form("*", each.value)
            if isinstance(each, ast.Starred)
            else self.form(each.arg or "**", each.value)
            if isinstance(each, ast.keyword)
            else each
            for each in sorted(positional + keywords, key=self.argument_order)
        ]

    def argument_order(self, node):
        value = node.value if isinstance(node, ast.keyword) else node
        return value.lineno, value.col_offset

    def show_call(self, node):
        return self.form("call", node.func, self.arguments(node.args, node.keywords))

    def show_unaryop(self, node):
        return self.form(node.op, node.operand)

    def show_binop(self, node):
        return self.form(node.op, node.left, node.right)

    def show_boolop(self, node):
        return self.form(node.op, node.values)

    def show_compare(self, node):
        return self.form("compare", [node.left, *node.comparators], node.ops)

    def show_dict(self, node):
        return self.form(
            "dict", list(map(self.form, itertools.repeat("item"), node.keys, node.values))
        )

    def show_dictcomp(self, node):
        if node.value:
            return self.form("dict", node.key, node.value, node.generators)
        begin, end = self.span(node.key)
        return self.form(
            "dict", f"{self.form('star', node.key)}@{begin - 2}-{end}", node.key, node.generators
        )

    def show_namedexpr(self, node):
        return self.form(":=", node.target.id, node.value)

    def parameters(self, node):
        def show(form, parameter, default=None):
            return self.form(form, parameter.arg, parameter.annotation, default)

        positional = node.posonlyargs + node.args
        defaults = [None] * (len(positional) - len(node.defaults)) + node.defaults
        shown = list(map(show, itertools.repeat("positional"), positional, defaults))
        shown += [show("*", node.vararg)] if node.vararg else []
        shown += map(show, itertools.repeat("keyword"), node.kwonlyargs, node.kw_defaults)
        return shown + ([show("**", node.kwarg)] if node.kwarg else [])

    def show_lambda(self, node):
        head = "generator" if has_yield([node.body]) else "function"
        body = self.at(self.form("return", node.body), node.body)
        return self.form(head, "<lambda>", self.parameters(node.args), None, [body])

    def show_functiondef(self, node, prefix=""):
        head = prefix + ("generator" if has_yield(node.body) else "function")
        function = self.form(head, node.name, self.parameters(node.args), node.returns, node.body)
        return self.form("def", node.decorator_list, function)

    def show_asyncfunctiondef(self, node):
        return self.show_functiondef(node, "async-")

    def show_classdef(self, node):
        arguments = self.arguments(node.bases, node.keywords)
        is_generic = bool(getattr(node, "type_params", None))
        return self.form("class", node.decorator_list, node.name, arguments, is_generic)

    def show_annassign(self, node):
        return self.form("=", [node.target], node.annotation, node.value)

    def show_if(self, node):
        chain, otherwise = self.if_chain(node)
        return self.form(
            "if", [self.form("when", link.test, link.body) for link in chain], otherwise
        )

    def show_importfrom(self, node):
        return self.form("from", "." * node.level + (node.module or ""), node.names)

    def show_alias(self, node):
        return self.form(node.name, node.asname)

    def alternatives(self, pattern):
        while kind(pattern) == "MatchAs" and pattern.pattern:
            pattern = pattern.pattern
        if kind(pattern) == "MatchOr":
            return [each for inner in pattern.patterns for each in self.alternatives(inner)]
        return [pattern]

    def pattern_value(self, pattern):
        if kind(pattern) == "MatchSingleton":
            return self.at(str(pattern.value), pattern)
        if kind(pattern) == "MatchValue" and not isinstance(pattern.value, ast.BinOp):
            return pattern.value
        return None

    def captures(self, pattern):
        names = [name for inner in ast.iter_child_nodes(pattern) for name in self.captures(inner)]
        name = getattr(pattern, "name", None) or getattr(pattern, "rest", None)
        return [*names, name] if name else names

    def show_match_case(self, node):
        alternatives = self.alternatives(node.pattern)
        values = [self.pattern_value(each) for each in alternatives]
        is_irrefutable = any(kind(each) == "MatchAs" for each in alternatives)
        parts = (self.captures(node.pattern), is_irrefutable, node.guard, node.body)
        return self.form("case", values if all(values) else [], *parts)
