"""How functions come by their targets, and the rules for declaring kernels."""

from __future__ import annotations

from typing import Final

from oclsema.cxx.context import Unit
from oclsema.cxx.symbols import DESTRUCTOR, Routine
from oclsema.cxx.types import doubt, shown
from oclsema.diagnostics.catalog.offload import KERNEL_DECLARATION, TARGET_OVERLOAD
from oclsema.model.types import VOID
from oclsema.offload.attributes import COUNTS, check_places, check_tuning
from oclsema.offload.targets import BOTH, DEVICE, GLOBAL, HOST, UNKNOWN, spelt
from oclsema.syntax.nodes import Attribute

FROM_TABLES: Final = {"host": HOST, "device": DEVICE, "both": BOTH, "": HOST}


def assign(cx: Unit, routine: Routine, attributes: list[Attribute], uncertain: bool, forced: bool) -> None:
    """`forced` is whether `#pragma clang force_cuda_host_device` applies."""
    names = [attribute.name for attribute in attributes]
    host, device = "host" in names, "device" in names
    written = GLOBAL if "global" in names else BOTH if host and device else DEVICE if device else HOST if host else ""
    routine.written_target = written
    routine.kernel = written == GLOBAL
    entry = cx.entry_at(routine.first)
    if routine.kernel and (host or device):
        cx.report(
            TARGET_OVERLOAD, routine.first, f"a __global__ function cannot also be {spelt(HOST if host else DEVICE)}"
        )
    redeclares_built_in = entry is None and routine.name.startswith("__builtin_")
    if (uncertain or redeclares_built_in) and written != GLOBAL and written != BOTH:
        routine.target = UNKNOWN
    elif routine.immediate or (forced and not routine.kernel and entry is None):
        routine.target = BOTH
    elif written:
        routine.target = written
    elif routine.implicit or routine.defaulted or routine.closure is not None:
        routine.target = BOTH
    elif entry is not None and entry.on:
        routine.target = FROM_TABLES[entry.on]
    else:
        routine.target = BOTH if routine.constexpr and not routine.signature.variadic else HOST


def infer(member: Routine, callees: list[Routine]) -> None:
    if member.written_target or member.constexpr or not member.defaulted or member.target == UNKNOWN:
        return
    sides = {callee.target for callee in callees} & {HOST, DEVICE}
    if len(sides) > 1:
        member.deleted = True
        member.why_deleted = "it would call a __host__ function for one base or member and a __device__ one for another"
    elif sides:
        member.target = sides.pop()


def distinguishes(cx: Unit, new: Routine, old: Routine) -> bool:
    if new.target == old.target or not new.target or not old.target or new.kind == DESTRUCTOR:
        return False
    if (new.defaulted or old.defaulted) and not (new.written_target and old.written_target):
        return False
    if old.pos < 0:
        return True
    if new.constexpr and not new.written_target and old.target == DEVICE:
        message = (
            f"'{new.name}' is constexpr, so also __device__, and clashes with the __device__ one; mark it __host__"
        )
        cx.report(TARGET_OVERLOAD, new.first, message).note(old.pos, "that is declared here")
        new.target = HOST
    elif {new.target, old.target} != {HOST, DEVICE}:
        message = f"the {spelt(new.target)} function '{new.name}' has the signature of a {spelt(old.target)} one"
        cx.report(TARGET_OVERLOAD, new.first, message).note(old.pos, "that is declared here")
        new.invalid = True
    return True


def unite(new: Routine, old: Routine) -> bool:
    """To nvcc, two declarations with one signature are one function, which has the targets of both."""
    if old.pos < 0 or old.definition is not None or not new.target or not old.target:
        return False
    if new.target != old.target:
        old.kernel = old.kernel or new.kernel
        old.target = old.written_target = GLOBAL if old.kernel else BOTH
    return True


def specializes(new: Routine, template: Routine) -> bool:
    if not new.target or not template.target or template.pos < 0:
        return True
    return (new.written_target or HOST) == (template.written_target or HOST)


def wrong_result(routine: Routine) -> str:
    """Why a kernel's return type is not allowed, once it is known."""
    result = routine.signature.result
    if not routine.kernel or result.bare is VOID or doubt(result) is not None:
        return ""
    return f"a kernel must return void, not {shown(result)}"


def check_result(cx: Unit, routine: Routine, pos: int) -> None:
    problem = wrong_result(routine)
    if problem:
        cx.report(KERNEL_DECLARATION, pos, problem)


def check_declaration(cx: Unit, routine: Routine, attributes: list[Attribute], pos: int) -> None:
    check_result(cx, routine, pos)
    if routine.kernel and routine.method:
        cx.report(KERNEL_DECLARATION, pos, "a kernel must be a free function or a static member")
    check_places(cx, attributes, TARGET_OVERLOAD)
    for attribute in attributes:
        if attribute.name in COUNTS:
            check_tuning(cx, routine, attribute)
