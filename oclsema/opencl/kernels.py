"""What a kernel's declaration must satisfy for the host to call it."""

from __future__ import annotations

from typing import Final

from oclsema.diagnostics.catalog.restrictions import INVALID_KERNEL, KERNEL_PARAMETER
from oclsema.model import types as ty
from oclsema.model.symbols import Function, Variable
from oclsema.model.types import Alias, Array, Field, Pointer, Qualified, Record, Type
from oclsema.opencl.context import Context
from oclsema.sema.spelling import quoted

ADDRESS_SIZED: Final = ("size_t", "ptrdiff_t", "intptr_t", "uintptr_t")


def check(cx: Context, kernel: Function, parameters: list[Variable], pos: int) -> None:
    result = kernel.signature.result
    if result.bare is not ty.VOID and result.bare is not ty.ERROR:
        cx.report(INVALID_KERNEL, pos, f"a kernel must return void, not {quoted(result)}")
    if kernel.static:
        cx.report(INVALID_KERNEL, pos, "a kernel cannot be static")
    for parameter in parameters:
        type = parameter.type
        bare = type.bare
        why = unpassable(cx, type)
        if why:
            cx.report(KERNEL_PARAMETER, parameter.pos, f"a kernel cannot take {quoted(type)}: {why}")
        elif isinstance(bare, Record):
            check_members(cx, parameter, bare)


def unpassable(cx: Context, type: Type) -> str:
    """Why the host cannot pass a value of this type, members aside."""
    bare = type.bare
    if isinstance(bare, Pointer):
        while isinstance(bare, Pointer):
            if bare.pointee.space in (ty.PRIVATE, ty.GENERIC):
                return "a pointer must be to global, local or constant memory"
            bare = bare.pointee.bare
            if isinstance(bare, Pointer) and cx.target.version <= 120:
                return "a pointer to a pointer needs -cl-std=CL2.0"
        return ""
    while isinstance(type, (Alias, Qualified, Array)):
        if isinstance(type, Alias) and type.name in ADDRESS_SIZED:
            return f"the size of {type.name} differs between host and device; use uint or ulong"
        type = type.target if isinstance(type, Alias) else type.base if isinstance(type, Qualified) else type.element
    if type is ty.BOOL:
        return "the size of bool differs between host and device; use uchar or int"
    if type is ty.HALF and not cx.half:
        return "half needs '#pragma OPENCL EXTENSION cl_khr_fp16 : enable'"
    if type is ty.EVENT or type is ty.RESERVE_ID:
        return "only the device can make one"
    return unpassable(cx, type) if isinstance(type, Pointer) else ""


def check_members(cx: Context, parameter: Variable, record: Record) -> None:
    pending: list[Field] = record.fields[::-1]
    seen = {record}
    while pending:
        field = pending.pop()
        inner = ty.innermost(field.type)
        why = unpassable(cx, field.type)
        if isinstance(inner, Pointer) and cx.target.version <= 120:
            why = "a pointer in a struct needs -cl-std=CL2.0"
        elif isinstance(inner, ty.Image):
            why = "an image must be a parameter by itself"
        if why:
            message = f"a kernel cannot take {quoted(parameter.type)}, for its member '{field.name}': {why}"
            cx.report(KERNEL_PARAMETER, parameter.pos, message).note(field.pos, "the member is here")
            return
        if isinstance(inner, Record) and inner not in seen:
            seen.add(inner)
            pending += inner.fields[::-1]
