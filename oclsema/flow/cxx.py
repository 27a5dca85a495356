"""The little that lowering must know of C++. It is imported only for a type or a node that C lacks."""

from __future__ import annotations

from oclsema.model.types import CONST, Array, Named, Pointer, Scalar, Type
from oclsema.syntax import nodes as n


def is_alias(type: Type) -> bool:
    """Whether it is a reference through which an object can be changed."""
    if isinstance(type, (Named, Pointer, Array)):
        return False
    from oclsema.cxx.types import Reference

    return isinstance(type, Reference) and not type.referent.qualifiers & CONST


def operands_of(node: n.Node) -> list[n.Expr]:
    """Those of an expression that C lacks, such as `int(x)`."""
    if type(node).__module__ == n.__name__:
        return []
    from oclsema.cxx.nodes import Extension

    return [inner for inner in node.children() if isinstance(inner, n.Expr)] if isinstance(node, Extension) else []


def is_wrapper(node: n.Node, type: Type) -> bool:
    """Whether it only converts its one operand to a scalar."""
    return isinstance(type, Scalar) and len(operands_of(node)) == 1
