"""Where variables live, and how those of the device may be initialized."""

from __future__ import annotations

from typing import Final

from oclsema.cxx.context import Unit
from oclsema.cxx.declare import bodies, specials
from oclsema.cxx.symbols import Constructed, Object, Routine
from oclsema.cxx.types import Class, doubt, element_of
from oclsema.diagnostics.catalog.offload import DEVICE_VARIABLE, PINNED_SHADOW
from oclsema.model.operand import KNOWN, Operand
from oclsema.model.types import Array
from oclsema.offload.attributes import check_places
from oclsema.offload.targets import DEVICE, GLOBAL, spelt
from oclsema.syntax.nodes import Attribute

# `Object.memory`. A host variable has none.
MEMORIES: Final = ("shared", "constant", "managed", "device")
SHARED: Final = "shared"
UNSURE: Final = "unknown"
SHARED_TRAITS: Final = frozenset({SHARED})


def place(cx: Unit, variable: Object, attributes: list[Attribute], uncertain: bool, linked: bool) -> None:
    """`linked` is whether an extern __shared__ variable may be of any type."""
    entry = cx.entry_at(variable.first)
    if entry is not None:
        variable.memory = "" if entry.on == "host" else "device"
    elif uncertain:
        variable.memory = UNSURE
    if not attributes:
        return
    check_places(cx, attributes, DEVICE_VARIABLE)
    pos = variable.first
    names = [attribute.name for attribute in attributes]
    written = [memory for memory in MEMORIES if memory in names]
    if "hip_pinned_shadow" in names:
        if written:
            cx.report(
                DEVICE_VARIABLE, pos, f"hip_pinned_shadow makes a host variable, so it cannot be {spelt(written[0])}"
            )
        else:
            cx.sink.report(PINNED_SHADOW, pos, f"hip_pinned_shadow is retired: '{variable.name}' is a host variable")
        return
    if not written:
        return
    memory = variable.memory = written[0]
    if len(written) > 1 and written[1] != "device":
        cx.report(DEVICE_VARIABLE, pos, f"a variable cannot be both {spelt(memory)} and {spelt(written[1])}")
    if variable.thread_local:
        cx.report(DEVICE_VARIABLE, pos, f"a {spelt(memory)} variable cannot be thread_local")
    if memory != SHARED:
        if not variable.lasting:
            cx.report(DEVICE_VARIABLE, pos, f"a {spelt(memory)} variable in a function must be static")
        return
    bare = variable.type.bare
    unbounded = isinstance(bare, Array) and bare.length < 0
    if variable.storage == "extern" and not unbounded and not linked and doubt(bare) is None:
        cx.report(
            DEVICE_VARIABLE, pos, f"an extern __shared__ variable must be an array with no length: '{variable.name}[]'"
        )
    variable.lasting, variable.traits = True, SHARED_TRAITS


def check_initializer(cx: Unit, variable: Object, written: bool, result: Operand) -> None:
    memory, inner = variable.memory, element_of(variable.type).bare
    constructor = result.constructor if isinstance(result, Constructed) else None
    if constructor is not None and not variable.dynamic and not written:
        variable.dynamic = not is_constant(cx, constructor) and not is_empty(cx, constructor)
    if not memory and variable.function is not None and variable.function.target in (DEVICE, GLOBAL):
        # Clang objects only to a device function here, and nvcc to none that is empty.
        called = (
            None
            if cx.frame.body is None or variable.initializer is None
            else cx.frame.body.referent(variable.initializer)
        )
        callee = constructor or called
        memory = "device" if isinstance(callee, Routine) and callee.target == DEVICE else ""
    if not memory or memory == UNSURE or variable.pos < 0 or doubt(inner) is not None:
        return
    if constructor is None:
        allowed = not written or (memory != SHARED and bool(result.flags & KNOWN))
    else:
        empty = not constructor.signature.parameters and is_empty(cx, constructor)
        allowed = empty or (memory != SHARED and bool(result.flags & KNOWN) and is_constant(cx, constructor))
    destructor = specials.destructor(cx, inner) if isinstance(inner, Class) and not inner.plain else None
    if not allowed:
        wanted = "no initializer" if memory == SHARED else "only a constant initializer"
        cx.report(
            DEVICE_VARIABLE, variable.first, f"a {spelt(memory)} variable takes {wanted}, or an empty constructor"
        )
    elif destructor is not None and not is_empty(cx, destructor):
        cx.report(
            DEVICE_VARIABLE,
            variable.first,
            f"a {spelt(memory)} variable is never destroyed, so its destructor must be empty",
        )


def is_empty(cx: Unit, member: Routine) -> bool:
    """Whether a constructor or destructor does nothing at all. Those of the tables are assumed to."""
    if member.pos < 0 or member.owner is None:
        return True
    bodies.need(cx, member, member.first)
    dynamic = member.owner.polymorphic or any(base.virtual for base in member.owner.bases)
    return (
        member.body is not None and member.empty and not dynamic and all(is_empty(cx, each) for each in member.callees)
    )


def is_constant(cx: Unit, constructor: Routine) -> bool:
    """Whether, given constants, it makes one."""
    if not constructor.defaulted or constructor.signature.parameters:
        return constructor.constexpr or constructor.defaulted
    bodies.need(cx, constructor, constructor.first)
    virtual = constructor.owner is not None and any(base.virtual for base in constructor.owner.bases)
    return constructor.constant and not virtual and all(is_constant(cx, each) for each in constructor.callees)
