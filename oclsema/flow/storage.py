"""The local memory that functions declare."""

from __future__ import annotations

from oclsema.model.layout import size_of
from oclsema.model.symbols import Function, Variable
from oclsema.model.types import LOCAL


def local_variables(functions: list[Function], pointer_size: int) -> list[tuple[Variable, int]]:
    """Those in local memory, with their sizes in bytes."""
    variables = [variable for function in functions if function.body for variable in function.body.variables]
    return [(each, size_of(each.type, pointer_size)) for each in variables if each.type.space == LOCAL]
