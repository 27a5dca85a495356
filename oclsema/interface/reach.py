"""The calls that a unit can really make, and what follows from them."""

from __future__ import annotations

from oclsema.flow.calls import CallGraph
from oclsema.interface.mangling import symbol_of
from oclsema.model.symbols import Body, Function, Program, Symbol, Variable
from oclsema.model.types import READ_ONLY, WRITE_ONLY, Image, Pipe
from oclsema.preprocess import tokens
from oclsema.syntax import nodes as n
from oclsema.syntax.walk import children, descendants


class Reach:
    def __init__(self, program: Program) -> None:
        self.graph = CallGraph()
        self.defined = [function for function in program.functions if function.body is not None]
        self.read: set[Symbol] = set()  # Image and pipe parameters.
        self.written: set[Symbol] = set()
        self.passed_from: dict[Symbol, list[Symbol]] = {}  # For a parameter, the callers' that it receives.
        for function in self.defined:
            assert function.body is not None
            for call in live_calls(function.body):
                self.add_call(function, function.body, call)
        self.spread(self.read)
        self.spread(self.written)

    def add_call(self, caller: Function, body: Body, call: n.Call) -> None:
        referent = body.referent(call)
        callee = referent if isinstance(referent, Function) else None
        if callee is not None:
            self.graph.add(caller, callee, call.pos)
        for place, argument in enumerate(call.arguments):
            type = body.operand(argument).value
            if isinstance(type, (Image, Pipe)):
                for source in map(body.referent, descendants(argument)):
                    if isinstance(source, Variable) and isinstance(source.type.bare, (Image, Pipe)):
                        self.add_use(source, type.access, callee, place)

    def add_use(self, source: Variable, access: str, callee: Function | None, place: int) -> None:
        if callee is not None and callee.body is not None and place < len(callee.body.parameters):
            self.passed_from.setdefault(callee.body.parameters[place], []).append(source)
            return
        traits = callee.traits if callee is not None else frozenset[str]()
        reads, writes = bool(traits & {"image_read", "pipe_read"}), bool(traits & {"image_write", "pipe_write"})
        if not any(trait.startswith(("image_", "pipe_")) for trait in traits):  # Code that we cannot see may do either.
            reads, writes = access != WRITE_ONLY, access != READ_ONLY
        if reads:
            self.read.add(source)
        if writes:
            self.written.add(source)

    def spread(self, marked: set[Symbol]) -> None:
        pending = list(marked)
        while pending:
            for source in self.passed_from.get(pending.pop(), []):
                if source not in marked:
                    marked.add(source)
                    pending.append(source)

    def undefined_callees(self) -> list[Function]:
        """A static or inline function is compiled only if one that is compiled calls it."""
        roots = [function for function in self.defined if function.kernel or not (function.static or function.inline)]
        return [function for function in self.graph.reached_from(roots) if function.body is None]

    def mangled_symbols(self) -> list[str]:
        return sorted({symbol_of(callee) for callee in self.undefined_callees() if callee.overloadable})

    def plain_symbols(self) -> list[str]:
        """Such as printf and the pipe functions. The compiler expands as_T and its own built-ins in place."""
        callees = [callee for callee in self.undefined_callees() if not callee.overloadable]
        expanded = [f for f in callees if "astype" in f.traits or ("intrinsic" in f.traits and f.name.startswith("__"))]
        return sorted({callee.name for callee in callees if callee not in expanded})


def live_calls(body: Body) -> list[n.Call]:
    """The calls that a compiler generates code for, even when it does not optimise."""
    evaluated = {site.pos for site in body.calls}  # These leave out `sizeof f()` and the like.
    calls = []
    pending = [body.block]
    while pending:
        node = pending.pop()
        if isinstance(node, n.Call) and (node.pos in evaluated or body.referent(node) is None):
            calls.append(node)
        pending += reversed(live_children(body, node))
    return calls


def live_children(body: Body, node: n.Node) -> list[n.Node]:
    inside = children(node)
    dead: list[n.Node | None] = []
    if isinstance(node, (n.If, n.Conditional)):
        truth = body.operand(node.condition).number
        dead = [] if truth is None else [node.otherwise if truth else node.then]
    elif isinstance(node, n.Binary) and node.op in (tokens.AND, tokens.OR):
        truth = body.operand(node.left).number
        dead = [node.right] if truth is not None and bool(truth) == (node.op == tokens.OR) else []
    elif isinstance(node, n.Call) and len(node.arguments) == 3 and is_choice(body.referent(node)):
        dead = [node.arguments[2 if body.operand(node.arguments[0]).number else 1]]
    elif isinstance(node, n.Block):
        return before_jumps(inside)
    return [child for child in inside if child not in dead or has_label(child)] if dead else inside


def is_choice(callee: Symbol | None) -> bool:
    return isinstance(callee, Function) and "choice" in callee.traits


def before_jumps(items: list[n.Node]) -> list[n.Node]:
    live, reachable = [], True
    for item in items:
        if reachable or has_label(item):
            live.append(item)
            reachable = not isinstance(item, (n.Return, n.Break, n.Continue, n.Goto))
    return live


def has_label(node: n.Node) -> bool:
    return any(isinstance(inner, (n.Label, n.Case)) for inner in descendants(node))
