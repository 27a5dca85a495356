"""Follows a Python file's constants through its statements, without running anything.

A value is Text, a list of values, a bool or None, what `library_call` returns, or Unknown. Whatever could have more
than one value is Unknown: a wrong guess would be a false error.
"""

from __future__ import annotations

import ast
import os
from collections import ChainMap, Counter
from collections.abc import Iterable

from oclsema import limits
from oclsema.project.embedded.python_literals import literal_text, offset_of
from oclsema.project.embedded.text import Text, Unknown, joined
from oclsema.source import SourceFile

Names = ChainMap[str, object]
Arguments = dict[int | str | None, object]  # By position or keyword. None stands for `*` or `**`.

_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_MUTATORS = {"append", "extend", "insert", "pop", "remove", "clear", "sort", "reverse"}
_SAME_CODE = {"str", "list", "tuple", "textwrap.dedent", "inspect.cleandoc", "os.path.abspath", "os.path.realpath"}
_SAME_CODE_METHODS = {"strip", "lstrip", "rstrip", "encode", "decode", "copy"}
_HARMLESS = {"print", "len"}

_TEMPLATE = Unknown("is filled in at run time")
_VARIES = Unknown("depends on a condition or a loop")


class Evaluator:
    def __init__(self, host: SourceFile, tree: ast.Module) -> None:
        self.host = host
        self._tree = tree
        self._imports: dict[str, str] = {}
        self._starred: list[str] = []
        self._unsettled: set[str] = set()  # Names that one scope changes for another.
        self._rebound: set[str] = set()  # After a function was defined, which may see any of their values.
        self._overriding: Counter[str] = Counter()  # How many subclasses set each constant.
        self._functions: list[tuple[ast.FunctionDef | ast.AsyncFunctionDef, Names]] = []
        for node in ast.walk(tree):
            self._survey(node)

    def library_call(self, name: str, call: ast.Call, arguments: Arguments) -> object:
        """A call of the function with that full name."""
        return Unknown()

    def other_call(self, name: str, call: ast.Call) -> None:
        """A call of a function that `knows` does not."""

    def method_call(self, target: object, name: str, call: ast.Call, arguments: Arguments) -> object:
        return Unknown()

    def knows(self, name: str) -> bool:
        """Whether the function with this full name is one for `library_call`."""
        return False

    def is_library(self, name: str) -> bool:
        """Whether this full name is in a package that has such functions."""
        return False

    def run(self) -> None:
        """Each function is read once, when the scope around it has its final values."""
        path = Text.added(os.path.abspath(self.host.path), 0)
        self._block(self._tree.body, ChainMap({"__file__": path}))
        rebound = list(self._rebound)
        for function, outer in self._functions:
            parameters = [node.arg for node in ast.walk(function.args) if isinstance(node, ast.arg)]
            own = dict.fromkeys([*parameters, *_changed_names(function.body), *self._unsettled, *rebound], Unknown())
            self._block(function.body, outer.new_child(dict[str, object](own)))

    def _survey(self, node: ast.AST) -> None:
        match node:
            case ast.Import():
                for alias in node.names:
                    top = alias.name.partition(".")[0]
                    self._import(alias.asname or top, alias.name if alias.asname else top)
            case ast.ImportFrom(module=str(module), level=0):
                for alias in node.names:
                    self._import(alias.asname or alias.name, f"{module}.{alias.name}")
                self._starred += [module for alias in node.names if alias.name == "*"]
            case ast.Assign(
                [ast.Name(name)], ast.Call(ast.Attribute(attr="importorskip"), [ast.Constant(str(module)), *_])
            ):
                self._import(name, module)
            case ast.Assign([ast.Name(name)], value) if _dotted(value):
                if self.is_library(full := self._full_name(value)):
                    self._import(name, full)
            case ast.ClassDef():
                statements = [each for each in node.body if isinstance(each, ast.Assign | ast.AnnAssign)]
                self._overriding.update(set(_changed_names(statements)) if node.bases else ())
            case ast.Global() | ast.Nonlocal():
                self._unsettled.update(node.names)
            case ast.FunctionDef() | ast.AsyncFunctionDef():
                names = [name for name in ast.walk(node) if isinstance(name, ast.Name)]
                local = {name.id for name in names if isinstance(name.ctx, ast.Store)}
                local |= {parameter.arg for parameter in ast.walk(node.args) if isinstance(parameter, ast.arg)}
                changed = {name for name in _changed_names(node.body) if not name.startswith("self.")}
                self._unsettled |= changed - local

    def _import(self, name: str, full_name: str) -> None:
        """A library outranks its stand-in, as in `try: import cupy as xp` with NumPy to fall back on."""
        if self.is_library(full_name) or not self.is_library(self._imports.get(name, "")):
            self._imports[name] = full_name

    def _full_name(self, node: ast.expr) -> str:
        first, dot, rest = _dotted(node).partition(".")
        starred = [f"{module}.{first}" for module in self._starred if self.knows(f"{module}.{first}")]
        return self._imports.get(first, starred[0] if starred else first) + dot + rest

    # Statements

    def _block(self, statements: list[ast.stmt], names: Names) -> None:
        for statement in statements:
            self._statement(statement, names)

    def _statement(self, node: ast.stmt, names: Names) -> None:
        match node:
            case ast.Assign(targets, value):
                result = self._value(value, names)
                for target in targets:
                    self._bind(target, result, names)
            case ast.AnnAssign(target, _, ast.expr() as value):
                self._bind(target, self._value(value, names), names)
            case ast.AugAssign(target, operator, value):
                self._bind(target, self._value(ast.BinOp(target, operator, value), names), names)
            case ast.FunctionDef() | ast.AsyncFunctionDef():
                for outside in [*node.decorator_list, *node.args.defaults, *filter(None, node.args.kw_defaults)]:
                    self._value(outside, names)
                self._functions.append((node, names))
                names[node.name] = Unknown()
            case ast.ClassDef():
                self._class(node, names)
            case ast.If():
                self._value(node.test, names)
                self._branches([node.body, node.orelse], names)
            case ast.With() | ast.AsyncWith():
                for item in node.items:
                    self._value(item.context_expr, names)
                names.update(dict.fromkeys(_changed_names(node.items), Unknown()))
                self._block(node.body, names)
            case ast.Try() | ast.TryStar():
                changed = dict.fromkeys(_changed_names([*node.body, *node.handlers]), _VARIES)
                for handler in node.handlers:
                    self._block(handler.body, names.new_child(dict[str, object](changed)))
                self._block(node.body + node.orelse, names)
                names.update(dict.fromkeys(_changed_names(node.handlers), _VARIES))
                self._block(node.finalbody, names)
            case ast.For() | ast.AsyncFor() | ast.While():
                self._value(node.test if isinstance(node, ast.While) else node.iter, names)
                names.update(dict.fromkeys(_changed_names([node]), _VARIES))
                self._branches([node.body, node.orelse, []], names)
            case ast.Match():
                self._value(node.subject, names)
                names.update(dict.fromkeys(_changed_names(case.pattern for case in node.cases), Unknown()))
                self._branches([*(case.body for case in node.cases), []], names)
            case ast.Import() | ast.ImportFrom() | ast.Delete():
                names.update(dict.fromkeys(_changed_names([node]), Unknown("comes from another module")))
            case _:
                self._visit(node, names)

    def _branches(self, blocks: list[list[ast.stmt]], names: Names) -> None:
        branches = [names.new_child() for _ in blocks]
        for block, branch in zip(blocks, branches, strict=True):
            self._block(block, branch)
        for name in {name for branch in branches for name in branch.maps[0]}:
            values = [branch[name] for branch in branches if name in branch]
            names[name] = values[0] if all(value is values[0] for value in values) else _VARIES
        for branch in branches:  # A function that is defined in one sees the final values too.
            branch.maps[0].clear()

    def _class(self, node: ast.ClassDef, names: Names) -> None:
        """Its constants are known as `Class.NAME`, and as `self.NAME` in its methods unless something assigns that."""
        body, seen_by_methods = names.new_child(), names.new_child()
        first_method = len(self._functions)
        self._block(node.body, body)
        self._functions[first_method:] = [(method, seen_by_methods) for method, _ in self._functions[first_method:]]
        changed = set(_changed_names([node]))
        changed |= {f"self.{name}" for name, count in self._overriding.items() if count > bool(node.bases)}
        for name, value in body.maps[0].items():
            names[f"{node.name}.{name}"] = value
            if isinstance(value, Text) and value.size and changed.isdisjoint([f"self.{name}", f"cls.{name}"]):
                seen_by_methods.update({f"self.{name}": value, f"cls.{name}": value})

    def _bind(self, target: ast.expr, value: object, names: Names) -> None:
        if name := _dotted(target):
            if self._functions and name in names:
                self._rebound.add(name)
            names[name] = value
        else:
            names.update(dict.fromkeys(_changed_names([target]), Unknown()))

    # Expressions

    def _visit(self, node: ast.AST, names: Names) -> None:
        """Only for the calls within it."""
        for child in ast.iter_child_nodes(node):
            if isinstance(child, ast.expr):
                self._value(child, names)
            else:
                self._visit(child, names)

    def _value(self, node: ast.expr, names: Names) -> object:
        match node:
            case ast.Constant(str(value) | bytes(value)) | ast.JoinedStr([ast.Constant(str(value))]):
                return literal_text(self.host, node, value)
            case ast.Constant(value):
                return value
            case ast.Name() | ast.Attribute() if _dotted(node):
                return names.get(_dotted(node), Unknown())
            case ast.List(items) | ast.Tuple(items):
                return _concatenated([self._items(item, names) for item in items] or [[]])
            case ast.BinOp(op=ast.Add()):
                operands: list[ast.expr] = []
                while isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add):
                    operands.append(node.right)
                    node = node.left
                return _concatenated([self._value(operand, names) for operand in reversed([*operands, node])])
            case ast.NamedExpr(target, inner):
                names[target.id] = self._value(inner, names)
                return names[target.id]
            case ast.Call():
                return self._call(node, names)
        if isinstance(node, (ast.Lambda, *_COMPREHENSIONS)):
            parameters = [inner.arg for inner in ast.walk(node) if isinstance(inner, ast.arg)]
            names = names.new_child(dict.fromkeys([*parameters, *_changed_names([node])], _VARIES))
        self._visit(node, names)
        formats = isinstance(node, ast.JoinedStr) or (isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mod))
        return _TEMPLATE if formats else _VARIES if isinstance(node, ast.IfExp) else Unknown()

    def _items(self, node: ast.expr, names: Names) -> object:
        return self._value(node.value, names) if isinstance(node, ast.Starred) else [self._value(node, names)]

    def _call(self, call: ast.Call, names: Names) -> object:
        function = call.func
        target = self._value(function.value if isinstance(function, ast.Attribute) else function, names)
        positional = [self._value(argument, names) for argument in call.args]
        arguments: Arguments = dict(enumerate(positional))
        arguments |= {keyword.arg: self._value(keyword.value, names) for keyword in call.keywords}
        if any(isinstance(argument, ast.Starred) for argument in call.args):
            arguments = {None: Unknown()}
        if isinstance(function, ast.Attribute) and isinstance(target, Text | list):
            return self._built_in_method(function, target, positional, names)
        if isinstance(function, ast.Attribute) and not isinstance(target, Unknown):
            return self.method_call(target, function.attr, call, arguments)
        name = self._full_name(function)
        if name in _SAME_CODE and len(arguments) == 1 == len(positional):
            return positional[0] if name != "str" or isinstance(positional[0], Text) else _TEMPLATE
        if name in ("os.path.dirname", "os.path.join") and positional and isinstance(joined(positional), Text):
            first, *rest = map(str, positional)
            path = os.path.join(first, *rest) if name.endswith("join") else os.path.dirname(first)
            return Text.added(path, offset_of(self.host, call))
        if isinstance(function, ast.Attribute) and isinstance(target, Unknown):
            if function.attr in ("read", "read_text"):
                return Unknown("is read from a file at run time")
            if function.attr in ("render", "substitute", "safe_substitute", "format"):
                return _TEMPLATE
        if self.knows(name):
            return self.library_call(name, call, arguments)
        self.other_call(name, call)
        if name not in _HARMLESS:
            names.update(dict.fromkeys([changed for changed in self._unsettled if changed in names], Unknown()))
            for argument in arguments.values():
                _change_list(argument, Unknown(), names)
        return Unknown()

    def _built_in_method(
        self, method: ast.Attribute, target: Text | list[object], given: list[object], names: Names
    ) -> object:
        if method.attr in _SAME_CODE_METHODS and not (given and "strip" in method.attr):
            return target
        if isinstance(target, list):
            grown = given if method.attr == "append" else given[0] if method.attr == "extend" and given else Unknown()
            if method.attr in _MUTATORS:
                _change_list(target, _concatenated([target, grown]), names)
            return Unknown()
        if method.attr == "join" and given and isinstance(given[0], list):
            return joined([part for item in given[0] for part in (target, item)][1:])
        if method.attr == "split" and not given:
            return [Text.added(word, target.start()) for word in str(target).split()]
        return _TEMPLATE


def _change_list(old: object, new: object, names: Names) -> None:
    """Under every name that it has."""
    if isinstance(old, list):
        known = [name for scope in names.maps for name, value in scope.items() if value is old]
        names.update({name: new for name in known if names[name] is old})


def _concatenated(values: list[object]) -> object:
    lists = [value for value in values if isinstance(value, list)]
    if len(lists) < len(values):
        return next((value for value in values if isinstance(value, Unknown)), None) or joined(values)
    return [item for items in lists for item in items] if sum(map(len, lists)) <= limits.LIST_ITEMS else Unknown()


def _dotted(node: ast.AST) -> str:
    """`a.b.c`, or nothing for any other expression."""
    parts = []
    while isinstance(node, ast.Attribute):
        parts.append(node.attr)
        node = node.value
    return ".".join([node.id, *reversed(parts)]) if isinstance(node, ast.Name) else ""


def _changed_names(roots: Iterable[ast.AST]) -> list[str]:
    """The names that are bound, or whose lists are changed, anywhere in these."""
    changed = []
    for node in (node for root in roots for node in ast.walk(root)):
        match node:
            case ast.Name(ctx=ast.Store() | ast.Del()) | ast.Attribute(ctx=ast.Store() | ast.Del()):
                changed.append(_dotted(node))
            case ast.Subscript(ctx=ast.Store() | ast.Del()):
                changed.append(_dotted(node.value))
            case ast.Attribute() if node.attr in _MUTATORS:
                changed.append(_dotted(node.value))
            case ast.alias():
                changed.append(node.asname or node.name)
            case ast.MatchAs(name=str(name)) | ast.MatchStar(name=str(name)):
                changed.append(name)
    return changed
