"""The arguments of fences, barriers, atomics and broadcasts."""

from __future__ import annotations

from typing import Final

from oclsema.diagnostics.catalog.undefined import BROADCAST_RANGE, FENCE_ARGUMENTS, PRIVATE_ATOMIC
from oclsema.flow import forms, traits
from oclsema.flow.forms import along
from oclsema.flow.uses import Summary, Use
from oclsema.lints import flags
from oclsema.lints.context import Context, required_sizes
from oclsema.lints.sites import fault
from oclsema.model.symbols import Function
from oclsema.model.types import PRIVATE, Pointer

ONLY_FOR_IMAGES: Final = "memory_scope_work_item is only for a fence with CLK_IMAGE_MEM_FENCE alone"


def check(cx: Context, summary: Summary) -> None:
    for use in summary.uses:
        if traits.BARRIER in use.traits or traits.FENCE in use.traits:
            problem = fence_problem(use, cx.target is not None and cx.target.version >= 200)
            if problem:
                fault(cx, summary, FENCE_ARGUMENTS, use, problem)
        elif traits.ATOMIC in use.traits and traits.ATOMIC_INIT not in use.traits:
            if is_private(use):
                fault(cx, summary, PRIVATE_ATOMIC, use, f"'{use.name()}' on private memory is undefined")
            if scope_of(use) == flags.WORK_ITEM_SCOPE:
                fault(cx, summary, FENCE_ARGUMENTS, use, ONLY_FOR_IMAGES)
        elif traits.BROADCAST in use.traits:
            check_broadcast(cx, summary, use)


def scope_of(use: Use) -> int | None:
    callee = use.origin.symbol
    scoped = isinstance(callee, Function) and str(callee.signature.parameters[-1]).endswith(flags.SCOPE_TYPE)
    return use.arguments[-1].number() if scoped else None


def fence_problem(use: Use, has_image_fence: bool) -> str:
    fences = use.arguments[0].number()
    scope = scope_of(use)
    if fences is None:
        return ""
    if fences & ~(flags.LOCAL_FENCE | flags.GLOBAL_FENCE | flags.IMAGE_FENCE * has_image_fence):
        return f"{fences} is not a combination of the CLK_*_MEM_FENCE flags"
    if traits.BARRIER in use.traits:
        if (
            fences & flags.IMAGE_FENCE
            and traits.SUB_GROUP not in use.traits
            and scope not in (None, flags.WORK_GROUP_SCOPE)
        ):
            return "a barrier with CLK_IMAGE_MEM_FENCE needs memory_scope_work_group"
        return ONLY_FOR_IMAGES if scope == flags.WORK_ITEM_SCOPE else ""
    if len(use.arguments) < 3:
        return ""
    if not fences:
        return f"'{use.name()}' needs at least one CLK_*_MEM_FENCE flag"
    if not fences & flags.IMAGE_FENCE:
        return ONLY_FOR_IMAGES if scope == flags.WORK_ITEM_SCOPE else ""
    if use.arguments[1].number() not in (None, flags.ACQUIRE_RELEASE):
        return "a fence with CLK_IMAGE_MEM_FENCE needs memory_order_acq_rel"
    if scope is not None and scope != flags.WORK_ITEM_SCOPE:
        return "a fence with CLK_IMAGE_MEM_FENCE needs memory_scope_work_item"
    return ONLY_FOR_IMAGES if scope is not None and fences != flags.IMAGE_FENCE else ""


def is_private(use: Use) -> bool:
    for term in use.arguments[0].terms:
        if term.symbol is not None:
            return term.symbol.type.space == PRIVATE
        if term.value is not None and isinstance(term.value.type, Pointer):
            return term.value.type.pointee.space == PRIVATE
    return False


def check_broadcast(cx: Context, summary: Summary, use: Use) -> None:
    sizes = required_sizes(summary.graph.function)
    for axis, id in enumerate(use.arguments[1:]):
        number = id.number()
        excess = id.above(along(forms.LOCAL_SIZE, axis))
        if sizes and number is not None:
            excess = number - (sizes[0] * sizes[1] * sizes[2] if traits.SUB_GROUP in use.traits else sizes[axis])
        elif traits.SUB_GROUP in use.traits:
            term = id.term()
            beyond = term is not None and term.value is not None and traits.SUB_GROUP_SIZE in term.value.traits()
            excess = 0 if beyond else None
        if (excess is not None and excess >= 0) or (number is not None and not 0 <= number < 1 << 31):
            fault(
                cx, summary, BROADCAST_RANGE, use, f"the id given to '{use.name()}' is not less than the group's size"
            )
