"""CUDA that Clang accepts in silence, but nvcc rejects or warns about."""

from __future__ import annotations

from oclsema.cxx.symbols import Object, Routine
from oclsema.cxx.types import Reference, element_of
from oclsema.diagnostics.catalog import nvcc as rules
from oclsema.flow.cxx import operands_of
from oclsema.lints.context import Context
from oclsema.model.symbols import Body, Function
from oclsema.model.types import CONST, Array, Record, Type, Unknown, same
from oclsema.offload.emission import EMITTED
from oclsema.offload.targets import BOTH, DEVICE, GLOBAL, HOST
from oclsema.offload.unit import OffloadProgram
from oclsema.options.build import Options
from oclsema.preprocess import tokens as t
from oclsema.preprocess.stream import TokenStream
from oclsema.syntax import nodes as n
from oclsema.syntax.walk import children


def check(cx: Context, stream: TokenStream, options: Options) -> None:
    program = cx.program
    if not isinstance(program, OffloadProgram):
        return
    for function, body in cx.bodies.items():
        if not isinstance(function, Routine) or function.pos < 0:
            continue
        if function.target == HOST:
            check_host_code(cx, body)
        elif function.written_target in (DEVICE, GLOBAL, BOTH):
            check_device_code(cx, body)
            if not is_exempt(stream, function):
                check_calls(cx, program, function, options.relaxed_constexpr)


def is_exempt(stream: TokenStream, function: Routine) -> bool:
    """Whether a pragma before the declaration tells nvcc not to check its calls."""
    for pos in range(min(function.pos, len(stream.tokens)) - 1, -1, -1):
        token = stream.tokens[pos]
        if token.kind == t.PRAGMA and token.text in ("nv_exec_check_disable", "hd_warning_disable"):
            return True
        if token.kind in (t.SEMICOLON, t.LBRACE, t.RBRACE):
            break
    return False


def check_calls(cx: Context, program: OffloadProgram, function: Routine, relaxed: bool) -> None:
    # What an instance calls may depend on its arguments, and the host may be the only one to give those.
    generic = function.pattern is not None or function.instantiated
    latent = function.written_target == BOTH and not generic and program.emission.status(function) != EMITTED
    for edge in program.graph.calls_from(function):
        callee = edge.callee
        if not isinstance(callee, Routine) or callee.implicit or callee.defaulted or callee.closure is not None:
            continue
        if callee.target == HOST and latent:
            message = f"'{function.name}' calls the __host__ function '{callee.name}', so device code cannot use it"
            cx.report(rules.LATENT_HOST_CALL, edge.pos, message).note(callee.pos, "declared here, without __device__")
        elif (
            callee.constexpr and not callee.written_target and callee.target == BOTH and callee.pos >= 0 and not relaxed
        ):
            message = (
                f"'{callee.name}' is not marked __device__, so nvcc needs --expt-relaxed-constexpr to call it here"
            )
            cx.report(rules.CONSTEXPR_HOST_CALL, edge.pos, message).note(callee.pos, "it is declared here")


class Mention:
    """A variable's name, the largest expression that is a part of that variable, and what holds that expression."""

    def __init__(self, variable: Object, name: n.Name, parents: dict[n.Node, n.Node], body: Body) -> None:
        self.variable = variable
        self.pos = name.pos
        self.body = body
        self.part: n.Expr = name
        self.parent = parents[name]
        while isinstance(self.parent, n.Expr) and self.selects(self.parent):
            self.part = self.parent
            self.parent = parents[self.part]
        self.type = body.operand(self.part).type

    def selects(self, parent: n.Expr) -> bool:
        if isinstance(parent, n.Index):
            return parent.base is self.part and isinstance(self.body.operand(self.part).type.bare, Array)
        return isinstance(parent, n.Paren) or (isinstance(parent, n.Member) and not parent.arrow)

    def destination(self) -> Type | None:
        """The type of the parameter or variable that it initializes."""
        parent = self.parent
        symbol = self.body.referent(parent)
        if isinstance(parent, n.Declarator) and symbol is not None:
            return symbol.type.bare
        if isinstance(parent, n.Call) and isinstance(symbol, Function) and self.part in parent.arguments:
            index = parent.arguments.index(self.part)
            return symbol.signature.parameters[index].bare if index < len(symbol.signature.parameters) else None
        return None

    def needs_address(self) -> bool:
        bound = self.destination()
        if isinstance(bound, Reference):
            return same(bound.referent.bare, self.type.bare)  # Otherwise it is bound to a converted copy.
        return isinstance(self.type.bare, Array) or (isinstance(self.parent, n.Unary) and self.parent.op == t.AMP)

    def is_uncertain(self) -> bool:
        """Whether it goes to a function that we do not know, which may take it by reference."""
        return isinstance(self.type.bare, Unknown) or (isinstance(self.parent, n.Call) and self.destination() is None)


def mentions(body: Body, variables: set[Object]) -> list[Mention]:
    """Those that are evaluated."""
    found: list[Mention] = []
    parents: dict[n.Node, n.Node] = {}
    nodes = [body.block] if variables else []
    for node in nodes:
        symbol = body.referent(node)
        if isinstance(node, n.Name) and isinstance(symbol, Object) and symbol in variables:
            found.append(Mention(symbol, node, parents, body))
        elif not isinstance(node, n.Measure):
            for inner in operands_of(node) or children(node):
                parents[inner] = node
                nodes.append(inner)
    return found


def lasting_variables(body: Body) -> list[Object]:
    return [symbol for symbol in body.referents if isinstance(symbol, Object) and symbol.lasting and symbol.pos >= 0]


def check_host_code(cx: Context, body: Body) -> None:
    on_device = {variable for variable in lasting_variables(body) if variable.memory in (DEVICE, "constant")}
    for mention in mentions(body, on_device):
        variable = mention.variable
        if not (mention.needs_address() or mention.is_uncertain() or element_of(variable.type).qualifiers & CONST):
            message = f"'{variable.name}' is on the device; host code must copy it, or it must be __managed__"
            cx.report(rules.DEVICE_VARIABLE_ON_HOST, mention.pos, message).note(variable.pos, "it is declared here")


def check_device_code(cx: Context, body: Body) -> None:
    for mention in mentions(body, {variable for variable in lasting_variables(body) if is_host_constant(variable)}):
        variable = mention.variable
        type = variable.type.bare
        compound = isinstance(type, Array) or (isinstance(type, Record) and bool(type.fields))
        if mention.needs_address() or (compound and body.operand(mention.part).number is None):
            message = f"to nvcc '{variable.name}' is undefined here: device code may only copy a scalar host constant"
            cx.report(rules.CONSTEXPR_BY_REFERENCE, mention.pos, message).note(
                variable.pos, "declared here, without __device__"
            )


def is_host_constant(variable: Object) -> bool:
    element = element_of(variable.type)
    hosted = not variable.memory and not variable.dynamic and variable.function is None
    return hosted and bool(element.qualifiers & CONST) and not isinstance(element.bare, Unknown)
