"""What each kernel uses, against the limits of the device or else of the specification."""

from __future__ import annotations

from oclsema.diagnostics.catalog.portability import DEVICE_LIMIT
from oclsema.flow import traits
from oclsema.flow.storage import local_variables
from oclsema.lints.context import Context, required_sizes
from oclsema.model import types
from oclsema.model.layout import size_of
from oclsema.model.symbols import Body, Function, Variable
from oclsema.model.types import CONSTANT, GLOBAL, SAMPLER, Image, Pipe, Pointer
from oclsema.options import devices
from oclsema.syntax import nodes as n


def check(cx: Context, pointer_size: int) -> None:
    for variable in cx.program.variables:
        check_variable(cx, variable, pointer_size)
    owners = [function for function in cx.bodies if function.kernel and local_variables([function], pointer_size)]
    callers = cx.calls.reaching([edge.caller for owner in owners for edge in cx.calls.calls_to(owner)])
    for function, body in cx.bodies.items():
        for variable in body.variables:
            check_variable(cx, variable, pointer_size)
        if function.kernel:
            check_arguments(cx, function, body, pointer_size)
            check_group(cx, function)
            reached = list(cx.calls.reached_from([function])) if function in callers else [function]
            check_local_memory(cx, function, reached, pointer_size)


def check_variable(cx: Context, variable: Variable, pointer_size: int) -> None:
    space = variable.type.space
    if space in (CONSTANT, GLOBAL):
        size = size_of(variable.type, pointer_size)
        key = devices.CONSTANT_MEMORY if space == CONSTANT else devices.GLOBAL_VARIABLE_SIZE
        if cx.limit(key):  # A device with no program-scope variables reports 0, and those are already errors.
            cx.check_limit(
                key, size, variable.pos, f"'{variable.name}' takes {size} bytes of {types.space_name(space)} memory"
            )


def check_local_memory(cx: Context, kernel: Function, reached: list[Function], pointer_size: int) -> None:
    sizes = local_variables(reached, pointer_size)
    total = sum([size for _, size in sizes])
    finding = cx.check_limit(
        devices.LOCAL_MEMORY, total, kernel.pos, f"'{kernel.name}' uses {total} bytes of local memory"
    )
    if finding is not None:
        for variable, size in sorted(sizes, key=lambda pair: -pair[1])[:3]:
            finding.note(variable.pos, f"'{variable.name}' takes {size}")


def check_arguments(cx: Context, kernel: Function, body: Body, pointer_size: int) -> None:
    used: dict[tuple[str, str], int] = {(devices.SAMPLERS, "samplers"): len(declared_samplers(cx, kernel))}
    size = 0
    for parameter in body.parameters:
        type = parameter.type.bare
        size += size_of(type, pointer_size)
        kind = resource_of(type)
        if kind is not None:
            used[kind] = used.get(kind, 0) + 1
        if isinstance(type, Pipe):
            packet = size_of(type.packet, pointer_size)
            cx.check_limit(
                devices.PIPE_PACKET_SIZE, packet, parameter.pos, f"'{parameter.name}' has packets of {packet} bytes"
            )
    # The limit on read_write images counts the write_only ones too.
    both = (devices.READ_WRITE_IMAGES, "images that it writes")
    if both in used:
        used[both] += used.get((devices.WRITE_IMAGES, "write_only images"), 0)
    used[devices.PARAMETER_SIZE, "bytes of arguments"] = size
    for (key, noun), count in used.items():
        cx.check_limit(key, count, kernel.pos, f"'{kernel.name}' has {count} {noun}")


def resource_of(type: types.Type) -> tuple[str, str] | None:
    """The limit that an argument counts against."""
    if isinstance(type, Image):
        if type.access == types.READ_WRITE:
            return devices.READ_WRITE_IMAGES, "images that it writes"
        return devices.READ_IMAGES if type.access == types.READ_ONLY else devices.WRITE_IMAGES, f"{type.access} images"
    if isinstance(type, Pipe):
        return devices.PIPE_ARGUMENTS, "pipes"
    if isinstance(type, Pointer) and type.pointee.space == CONSTANT:
        return devices.CONSTANT_ARGUMENTS, "constant arguments"
    return (devices.SAMPLERS, "samplers") if type is SAMPLER else None


def declared_samplers(cx: Context, kernel: Function) -> set[int]:
    """The different constant samplers that a kernel and its helpers pass to calls."""
    found: set[int] = set()
    if traits.SAMPLED not in cx.callers:
        return found
    for function in cx.calls.reached_from([kernel]):
        body = cx.bodies.get(function)
        for call in body.calls if body else []:
            if body is not None and isinstance(call.node, n.Call):
                for parameter, argument in zip(call.callee.signature.parameters, call.node.arguments, strict=False):
                    number = body.operand(argument).number if parameter.bare is SAMPLER else None
                    if number is not None:
                        found.add(int(number))
    return found


def check_group(cx: Context, kernel: Function) -> None:
    sizes = required_sizes(kernel)
    if not sizes or cx.device is None:
        return
    total = sizes[0] * sizes[1] * sizes[2]
    if cx.check_limit(
        devices.WORK_GROUP_SIZE, total, kernel.pos, f"'{kernel.name}' requires groups of {total} work-items"
    ):
        return
    for axis, (size, limit) in enumerate(zip(sizes, cx.device.work_item_sizes, strict=False)):
        if size > limit:
            need = f"'{kernel.name}' requires {size} work-items in dimension {axis}"
            cx.report(
                DEVICE_LIMIT, kernel.pos, f"{need}, but {cx.device.name} allows {limit} (CL_DEVICE_MAX_WORK_ITEM_SIZES)"
            )
