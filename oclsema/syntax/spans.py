"""Where an expression begins, and what its brackets hold."""

from __future__ import annotations

from oclsema.preprocess.tokens import COMMA
from oclsema.syntax import nodes as n


def start_of(node: n.Expr) -> int:
    """The position of its first token."""
    while True:
        if isinstance(node, (n.Binary, n.Assign)):
            node = node.left
        elif isinstance(node, n.Conditional):
            node = node.condition
        else:
            inner = postfix_operand(node)
            if inner is None:
                return node.pos
            node = inner


def postfix_operand(node: n.Expr) -> n.Expr | None:
    """What a postfix operator is applied to, if the node is one."""
    if isinstance(node, (n.Index, n.Member)):
        return node.base
    if isinstance(node, n.Call):
        return node.callee
    return node.operand if isinstance(node, n.Postfix) else None


def unwrapped(node: n.Expr) -> n.Expr:
    while isinstance(node, n.Paren):
        node = node.inner
    return node


def comma_items(node: n.Expr) -> list[n.Expr]:
    """The operands of `a, b, c`."""
    items: list[n.Expr] = []
    while isinstance(node, n.Binary) and node.op == COMMA:
        items.append(node.right)
        node = node.left
    items.append(node)
    items.reverse()
    return items
