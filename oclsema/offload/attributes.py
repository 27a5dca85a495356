"""The attributes of kernels and of their parameters."""

from __future__ import annotations

from typing import Final

from oclsema.cxx.context import Unit
from oclsema.cxx.declare import building
from oclsema.cxx.express import constants
from oclsema.cxx.nodes import Parameters, TypeId
from oclsema.cxx.symbols import Routine
from oclsema.cxx.types import Enumeration, Reference, doubt, is_vague
from oclsema.diagnostics.catalog.offload import DEVICE_VARIABLE, KERNEL_DECLARATION
from oclsema.diagnostics.rule import Rule
from oclsema.model.operand import KNOWN
from oclsema.model.types import CONST, Unknown
from oclsema.offload.targets import spelt
from oclsema.sema.arithmetic import is_integer
from oclsema.syntax.nodes import Attribute, Expr, Node

PLACES: Final = frozenset({"host", "device", "global", "shared", "constant", "managed"})

# The least and the most integers that each takes.
COUNTS: Final = {
    "launch_bounds": (1, 3),
    "amdgpu_flat_work_group_size": (2, 2),
    "amdgpu_waves_per_eu": (1, 2),
    "amdgpu_num_sgpr": (1, 1),
    "amdgpu_num_vgpr": (1, 1),
}


def check_places(cx: Unit, attributes: list[Attribute], rule: Rule) -> None:
    for attribute in attributes:
        if attribute.arguments and attribute.name in PLACES:
            cx.report(rule, attribute.pos, f"{spelt(attribute.name)} takes no arguments")


def check_tuning(cx: Unit, routine: Routine, attribute: Attribute) -> None:
    """An attribute that tells the compiler how a kernel will be launched."""
    least, most = COUNTS[attribute.name]
    amd = attribute.name.startswith("amdgpu")
    name = attribute.name if amd else spelt(attribute.name)
    if amd and routine.target and not routine.kernel:
        cx.report(KERNEL_DECLARATION, attribute.pos, f"{name} is only for kernels")
    if not least <= len(attribute.arguments) <= most:
        count = f"{least} to {most} arguments" if least < most else "two arguments" if least == 2 else "one argument"
        cx.report(KERNEL_DECLARATION, attribute.pos, f"{name} takes {count}")
    values = [integer(cx, name, node) for node in attribute.arguments]
    if not amd or len(values) != 2:
        return
    low, high = values
    unbounded = high == 0 and attribute.name == "amdgpu_waves_per_eu"
    if low is not None and high is not None and ((low > high and not unbounded) or (low == 0 and high != 0)):
        cx.report(KERNEL_DECLARATION, attribute.pos, f"{low} to {high} is not a range that {name} can have")


def integer(cx: Unit, name: str, node: Node) -> int | None:
    if not isinstance(node, Expr):
        if not isinstance(building.type_of(cx, node), Unknown):
            cx.report(KERNEL_DECLARATION, node.pos, f"{name} takes numbers, not types")
        return None
    operand = constants.evaluate(cx, node)
    value, number = operand.value, operand.number
    if is_vague(value):
        return None
    if not operand.flags & KNOWN or not is_integer(value) or (isinstance(value, Enumeration) and value.scoped):
        cx.report(KERNEL_DECLARATION, node.pos, f"an argument of {name} must be an integer constant")
    elif number is not None and number >= 1 << 32:
        cx.report(KERNEL_DECLARATION, node.pos, f"an argument of {name} must fit in 32 bits")
    elif number is not None:
        return int(number)
    return None


def check_parameters(cx: Unit, routine: Routine, function: Parameters) -> None:
    for item in function.items:
        for attribute in item.spec.attributes + item.declared.attributes:
            if attribute.name in ("device", "constant", "managed"):
                cx.report(DEVICE_VARIABLE, attribute.pos, f"a parameter cannot be {spelt(attribute.name)}")
            elif attribute.name == "grid_constant" and routine.target:
                if not routine.kernel:
                    cx.report(KERNEL_DECLARATION, attribute.pos, "__grid_constant__ is only for a kernel's parameters")
                elif not may_be_constant(cx, item):
                    message = "a __grid_constant__ parameter must itself be const, and no reference"
                    cx.report(KERNEL_DECLARATION, attribute.pos, message)


def may_be_constant(cx: Unit, parameter: TypeId) -> bool:
    """A signature does not keep its parameters' qualifiers, so the type is read again."""
    outer = cx.enter(cx.frame.within(cx.frame.scope))
    cx.frame.quiet = True
    type = building.type_of(cx, parameter)
    cx.frame = outer
    return not isinstance(type.bare, Reference) and (doubt(type) is not None or bool(type.qualifiers & CONST))
