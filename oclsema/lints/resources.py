"""What each kernel uses, against the limits of the device or else of the specification."""

from __future__ import annotations

from collections.abc import Callable

from oclsema.diagnostics.catalog.portability import DEVICE_LIMIT
from oclsema.lints.context import Context, required_sizes
from oclsema.lints.samplers import takes_sampler
from oclsema.model import types
from oclsema.model.layout import size_of
from oclsema.model.symbols import Body, Function, Variable
from oclsema.model.types import CONSTANT, GLOBAL, LOCAL, SAMPLER, Image, Pipe, Pointer
from oclsema.options import devices
from oclsema.syntax import nodes as n


class Tally:
    """The variables of some kind that a function uses, itself or through its callees. Worked out when first asked."""

    def __init__(self, cx: Context, own: Callable[[Body], list[Variable]]) -> None:
        self.cx = cx
        self.own = own
        self.numbers: dict[Variable, int] = {}
        self.used: dict[Function, int] = {}  # A bit for each variable.

    def of(self, kernel: Function) -> list[Variable]:
        if not self.used:
            for group in self.cx.calls.components(list(self.cx.bodies)):
                bits = 0
                for function in group:
                    for variable in self.own(self.cx.bodies[function]):
                        bits |= 1 << self.numbers.setdefault(variable, len(self.numbers))
                    for edge in self.cx.calls.calls_from(function):
                        bits |= self.used.get(edge.callee, 0)
                self.used.update(dict.fromkeys(group, bits))
        bits = self.used[kernel]
        return [variable for variable, number in self.numbers.items() if bits >> number & 1] if bits else []


def local_variables(body: Body) -> list[Variable]:
    return [variable for variable in body.variables if variable.type.space == LOCAL]


def constant_tables(body: Body) -> list[Variable]:
    """The constant variables that it names, but for those that are folded away."""
    named = body.referents[body.span[0] - body.start : body.span[1] - body.start]
    constants = [symbol for symbol in named if isinstance(symbol, Variable) and symbol.type.space == CONSTANT]
    return [variable for variable in constants if variable.operand.number is None and variable.type.bare is not SAMPLER]


def declared_samplers(body: Body) -> list[Variable]:
    """The sampler variables that it passes to calls."""
    calls = [body.node_of(call) for call in body.calls if takes_sampler(call.callee)]
    passed = [body.referent(argument) for call in calls if isinstance(call, n.Call) for argument in call.arguments]
    variables = [symbol for symbol in passed if isinstance(symbol, Variable) and not symbol.parameter]
    return [variable for variable in variables if variable.type.bare is SAMPLER]


def check(cx: Context, pointer_size: int) -> None:
    local, tables, samplers = Tally(cx, local_variables), Tally(cx, constant_tables), Tally(cx, declared_samplers)
    for variable in cx.program.variables:
        check_variable(cx, variable, pointer_size)
    for function, body in cx.bodies.items():
        for variable in body.variables:
            check_variable(cx, variable, pointer_size)
        if function.kernel:
            check_sizes(cx, function, body, pointer_size)
            check_counts(cx, function, body, tables, samplers)
            check_group(cx, function)
            check_local_memory(cx, function, local.of(function), pointer_size)


def check_variable(cx: Context, variable: Variable, pointer_size: int) -> None:
    space = variable.type.space
    key = devices.CONSTANT_MEMORY if space == CONSTANT else devices.GLOBAL_VARIABLE_SIZE
    # A device with no program-scope variables reports 0, and those are already errors.
    if space in (CONSTANT, GLOBAL) and cx.limit(key):
        size = size_of(variable.type, pointer_size)
        need = f"'{variable.name}' takes {size} bytes of {types.space_name(space)} memory"
        cx.check_limit(key, size, variable.pos, need)


def check_local_memory(cx: Context, kernel: Function, variables: list[Variable], pointer_size: int) -> None:
    sizes = [(size_of(variable.type, pointer_size), variable) for variable in variables]
    total = sum([size for size, _ in sizes])
    need = f"'{kernel.name}' uses {total} bytes of local memory"
    finding = cx.check_limit(devices.LOCAL_MEMORY, total, kernel.pos, need)
    if finding is not None:
        for size, variable in sorted(sizes, key=lambda pair: -pair[0])[:3]:
            finding.note(variable.pos, f"'{variable.name}' takes {size}")


def check_sizes(cx: Context, kernel: Function, body: Body, pointer_size: int) -> None:
    total = 0
    for parameter in body.parameters:
        type = parameter.type.bare
        total += size_of(type, pointer_size)
        if isinstance(type, Pipe):
            size = size_of(type.packet, pointer_size)
            need = f"'{parameter.name}' has packets of {size} bytes"
            cx.check_limit(devices.PIPE_PACKET_SIZE, size, parameter.pos, need)
    cx.check_limit(devices.PARAMETER_SIZE, total, kernel.pos, f"'{kernel.name}' has {total} bytes of arguments")


def check_counts(cx: Context, kernel: Function, body: Body, tables: Tally, samplers: Tally) -> None:
    given = [parameter.type.bare for parameter in body.parameters]
    accesses = [type.access for type in given if isinstance(type, Image)]
    written, both = accesses.count(types.WRITE_ONLY), accesses.count(types.READ_WRITE)
    constants = len([type for type in given if isinstance(type, Pointer) and type.pointee.space == CONSTANT])
    modes = {variable.operand.number for variable in samplers.of(kernel)} - {None} if accesses else set()
    counts = [
        (devices.READ_IMAGES, accesses.count(types.READ_ONLY), "read_only images"),
        (devices.WRITE_IMAGES, written, "write_only images"),
        (devices.READ_WRITE_IMAGES, both and both + written, "images that it writes"),
        (devices.SAMPLERS, given.count(SAMPLER) + len(modes), "samplers"),
        (devices.PIPE_ARGUMENTS, len([type for type in given if isinstance(type, Pipe)]), "pipes"),
        (devices.CONSTANT_ARGUMENTS, constants, "constant arguments"),
    ]
    if cx.device is None and 0 < constants <= (cx.limit(devices.CONSTANT_ARGUMENTS) or 0):
        # The specification lets an implementation count each constant variable as one more argument.
        counts.append((devices.CONSTANT_ARGUMENTS, constants + len(tables.of(kernel)), "constant arguments and tables"))
    for key, count, noun in counts:
        cx.check_limit(key, count, kernel.pos, f"'{kernel.name}' has {count} {noun}")


def check_group(cx: Context, kernel: Function) -> None:
    sizes = required_sizes(kernel)
    if not sizes or cx.device is None:
        return
    total = sizes[0] * sizes[1] * sizes[2]
    need = f"'{kernel.name}' requires groups of {total} work-items"
    if cx.check_limit(devices.WORK_GROUP_SIZE, total, kernel.pos, need):
        return
    for axis, (size, limit) in enumerate(zip(sizes, cx.device.work_item_sizes, strict=False)):
        if size > limit:
            need = f"'{kernel.name}' requires {size} work-items in dimension {axis}"
            message = f"{need}, but {cx.device.name} allows {limit} (CL_DEVICE_MAX_WORK_ITEM_SIZES)"
            cx.report(DEVICE_LIMIT, kernel.pos, message)
