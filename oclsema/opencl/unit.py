"""Checks a unit, one declaration at a time."""

from __future__ import annotations

from oclsema.diagnostics.rule import ERROR
from oclsema.diagnostics.sink import Sink
from oclsema.model.symbols import Program, Typedef
from oclsema.opencl import functions, statements
from oclsema.opencl.context import Context
from oclsema.opencl.library import Library
from oclsema.opencl.shelf import KEPT_TOKENS, Shelf
from oclsema.options.build import Options
from oclsema.options.target import Target
from oclsema.preprocess.stream import TokenStream
from oclsema.syntax.nodes import FunctionDefinition
from oclsema.syntax.parser import Parser


def check(stream: TokenStream, options: Options, target: Target, library: Library, sink: Sink) -> Program:
    parser = Parser(stream, sink, target, library.type_names)
    cx = Context(stream, options, target, library, sink)
    cx.lost_names = parser.lost_names
    shelf = Shelf(stream, target)
    defined = reported = 0
    while (node := parser.next_declaration()) is not None:
        if isinstance(node, FunctionDefinition):
            body = functions.define(cx, node)
            body.failed = any(finding.rule.level == ERROR for finding in sink.findings[reported:])
            defined += 1
            if node.body.end > KEPT_TOKENS and not body.failed:
                body.shelve(shelf.reader(node.pos))
        else:
            statements.check(cx, node)
        reported = len(sink.findings)
    typedefs = [name for name, binding in cx.names.bindings.items() if isinstance(binding.symbol, Typedef)]
    shelf.type_names = library.type_names.union(typedefs)
    cx.program.coverage["functions_checked"] = defined
    return cx.program
