"""The children of any node, for passes that care about a few kinds only."""

from __future__ import annotations

from oclsema.syntax import nodes as n
from oclsema.syntax.nodes import Node


def children(node: Node) -> list[Node]:
    """The nodes directly inside `node`, in source order, in a new list."""
    return _of_expression(node) if isinstance(node, n.Expr) else _of_statement(node)


def descendants(root: Node) -> list[Node]:
    """`root` and all that is inside it, parents first. Chains may be long, so this does not recurse."""
    found: list[Node] = []
    pending = [root]
    while pending:
        node = pending.pop()
        found.append(node)
        inside = children(node)
        inside.reverse()
        pending.extend(inside)
    return found


def _present(parts: list[Node | None]) -> list[Node]:
    return [part for part in parts if part is not None]


def _of_expression(node: n.Expr) -> list[Node]:
    if isinstance(node, (n.Name, n.Number)):
        return []
    if isinstance(node, n.Binary):
        return [node.left, node.right]
    if isinstance(node, n.Assign):
        return [node.left, node.right]
    if isinstance(node, n.Paren):
        return [node.inner]
    if isinstance(node, n.Index):
        return [node.base, node.index]
    if isinstance(node, n.Call):
        return [node.callee, *node.arguments]
    if isinstance(node, n.Member):
        return [node.base]
    if isinstance(node, n.Cast):
        return [node.type_name, node.operand]
    if isinstance(node, (n.Unary, n.Postfix, n.Measure)):
        return [node.operand]
    if isinstance(node, n.Conditional):
        return _present([node.condition, node.then, node.otherwise])
    if isinstance(node, n.InitList):
        return [*node.items]
    if isinstance(node, n.Designated):
        return [*node.designators, node.value]
    if isinstance(node, n.CompoundLiteral):
        return [node.type_name, node.initializer]
    if isinstance(node, n.StatementExpr):
        return [node.block]
    if isinstance(node, n.BlockLiteral):
        return _present([node.signature, node.body])
    if isinstance(node, n.Generic):
        return [node.control, *[part for kind, value in node.choices for part in _present([kind, value])]]
    if isinstance(node, n.TypeBuiltin):
        return [*node.arguments]
    return []


def _of_statement(node: Node) -> list[Node]:
    if isinstance(node, n.Block):
        return [*node.items]
    if isinstance(node, n.If):
        return _present([node.condition, node.then, node.otherwise])
    if isinstance(node, n.For):
        return _present([node.start, node.condition, node.step, node.body])
    if isinstance(node, n.While):
        return [node.condition, node.body]
    if isinstance(node, n.DoWhile):
        return [node.body, node.condition]
    if isinstance(node, n.Switch):
        return [node.control, node.body]
    if isinstance(node, n.Case):
        return _present([node.value, node.last, node.body])
    if isinstance(node, n.Label):
        return [node.body]
    if isinstance(node, n.Return):
        return _present([node.value])
    if isinstance(node, n.Asm):
        return [*node.outputs, *node.inputs]
    if isinstance(node, n.Attributed):
        return [*node.attributes, node.body]
    return _of_declaration(node)


def _of_declaration(node: Node) -> list[Node]:
    if isinstance(node, n.Declaration):
        return [*node.specifiers, *node.declarators]
    if isinstance(node, n.Declarator):
        return [*node.derivations, *node.attributes, *_present([node.width, node.initializer])]
    if isinstance(node, n.TypeName):
        return [*node.specifiers, node.declarator]
    if isinstance(node, n.FunctionDefinition):
        return [*node.specifiers, node.declarator, node.body]
    if isinstance(node, n.PointerTo):
        return [*node.qualifiers]
    if isinstance(node, n.ArrayOf):
        return [*node.qualifiers, *_present([node.length])]
    if isinstance(node, n.FunctionOf):
        return [*node.parameters]
    if isinstance(node, n.Designator):
        return _present([node.index, node.last])
    if isinstance(node, n.StaticAssert):
        return [node.condition]
    if isinstance(node, n.TypeOf):
        return [node.operand]
    if isinstance(node, n.Attribute):
        return [*node.arguments]
    if isinstance(node, n.RecordSpecifier):
        return [*node.attributes, *(node.members or [])]
    if isinstance(node, n.EnumSpecifier):
        return [*node.attributes, *_present([node.base]), *(node.enumerators or [])]
    return []
