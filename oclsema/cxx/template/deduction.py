"""Deducing a template's arguments, and ordering templates by how special they are."""

from __future__ import annotations

from oclsema.cxx.context import Unit
from oclsema.cxx.declare import classes
from oclsema.cxx.symbols import Braced, Overloaded, Routine, Template
from oclsema.cxx.template import arguments
from oclsema.cxx.types import (
    AUTO,
    CV,
    Applied,
    BoundArray,
    Class,
    Constant,
    Dependent,
    Expansion,
    MemberPointer,
    Pack,
    Parameter,
    Reference,
    TemplateName,
    decayed,
    doubt,
    key,
    qualified,
    reference_to,
    referent,
)
from oclsema.model.operand import LVALUE, Operand
from oclsema.model.symbols import NOWHERE
from oclsema.model.types import (
    DEPENDENT,
    ULONG,
    UNMODELLED,
    Array,
    Pointer,
    Signature,
    Type,
    Unknown,
    pointer_to,
    same,
)


class Deduction:
    """What is found for each parameter. Unless `strict`, a difference is left for the conversions to judge."""

    def __init__(self, cx: Unit, depth: int, found: list[Type | None], strict: bool) -> None:
        self.cx = cx
        self.depth = depth
        self.found = found
        self.given = [value is not None for value in found]
        self.strict = strict
        self.vague = False  # Something unknown stood where a parameter was to be deduced.

    def assign(self, parameter: Parameter, value: Type) -> bool:
        if parameter.index >= len(self.found):
            return False
        known = self.found[parameter.index]
        if known is None:
            self.found[parameter.index] = value
            return True
        lenient = self.given[parameter.index] and not self.strict
        return lenient or key(known) == key(value) or doubt(known) is UNMODELLED

    def lacks_pack(self, template: Template) -> bool:
        return any(each.parameter.pack and value is None for each, value in zip(template.parameters, self.found))

    def unify(self, pattern: Type, actual: Type) -> bool:
        p, a = pattern.bare, actual.bare
        if isinstance(p, Parameter) and p.depth == self.depth:
            if self.strict and pattern.qualifiers & CV & ~actual.qualifiers:
                return False
            if isinstance(a, Unknown) and not self.strict and not p.pack:
                self.vague = True
                return True
            return self.assign(p, without(actual, pattern.qualifiers))
        if isinstance(a, Unknown) or isinstance(p, Unknown):
            self.vague = True
            return True
        if doubt(pattern) is not DEPENDENT:
            return not self.strict or same(pattern, actual)
        if isinstance(p, Dependent) and not isinstance(p, Applied):
            return True
        if isinstance(p, Array):
            return isinstance(a, Array) and self.unify_arrays(p, a)
        if self.strict and pattern.qualifiers & CV != actual.qualifiers & CV:
            return False
        if isinstance(p, Pointer):
            return isinstance(a, Pointer) and self.unify(p.pointee, a.pointee)
        if isinstance(p, Reference):
            return isinstance(a, Reference) and p.temporary == a.temporary and self.unify(p.referent, a.referent)
        if isinstance(p, Signature):
            if not isinstance(a, Signature) or p.variadic != a.variadic:
                return False
            return self.unify(p.result, a.result) and self.unify_all(p.parameters, a.parameters)
        if isinstance(p, MemberPointer):
            return isinstance(a, MemberPointer) and self.unify(p.owner, a.owner) and self.unify(p.member, a.member)
        return self.unify_classes(p, a)

    def unify_arrays(self, p: Array, a: Array) -> bool:
        if not self.unify(p.element, a.element):
            return False
        if not isinstance(p, BoundArray):
            return p.length == a.length or not self.strict
        return a.length >= 0 and self.unify(
            p.bound, a.bound if isinstance(a, BoundArray) else arguments.constant(a.length, ULONG)
        )

    def unify_classes(self, p: Type, a: Type) -> bool:
        if isinstance(p, Class) and p.template is None:
            return True
        if isinstance(p, Applied) and isinstance(a, Applied):
            return self.unify(p.head, a.head) and self.unify_all(p.arguments, a.arguments)
        if not isinstance(a, Class):
            return False
        if self.unify_class(p, a):
            return True
        if self.strict:
            return False
        classes.complete(self.cx, a, NOWHERE)
        self.vague = self.vague or a.unknown_base
        return any(self.unify_class(p, base) for base in classes.ancestors(a)) or a.unknown_base

    def unify_class(self, p: Type, a: Class) -> bool:
        if a.template is None or (isinstance(p, Class) and p.template is not a.template):
            return False
        before, strict = list(self.found), self.strict
        self.strict = True
        if isinstance(p, Applied):
            agrees = self.unify(p.head, TemplateName(a.template)) and self.unify_all(p.arguments, a.arguments)
        else:
            agrees = isinstance(p, Class) and self.unify_all(p.arguments, a.arguments)
        self.strict = strict
        if not agrees:
            self.found[:] = before
        return agrees

    def unify_all(self, patterns: list[Type], actuals: list[Type]) -> bool:
        patterns, actuals = flattened(patterns), flattened(actuals)
        for index, pattern in enumerate(patterns):
            if isinstance(pattern, Expansion):
                return index < len(patterns) - 1 or self.unify_pack(pattern.pattern, list(actuals[index:]))
            if index >= len(actuals) or isinstance(actuals[index], Expansion):
                return False
            if not self.unify(pattern, actuals[index]):
                return False
        return len(patterns) == len(actuals)

    def unify_pack(self, pattern: Type, actuals: list[Type | Operand]) -> bool:
        """Match a pattern with each of several types or arguments, and gather what its packs come to."""
        packs = [each for each in parameters_in(pattern) if each.pack and each.depth == self.depth]
        packs = list({each.index: each for each in packs if each.index < len(self.found)}.values())
        earlier = [self.found[each.index] for each in packs]
        given = [self.given[each.index] for each in packs]
        gathered: list[list[Type]] = [[] for _ in packs]
        for position, actual in enumerate(actuals):
            for each, known, fixed in zip(packs, earlier, given):
                stated = (
                    known.items[position] if fixed and isinstance(known, Pack) and position < len(known.items) else None
                )
                self.found[each.index], self.given[each.index] = stated, stated is not None
            if isinstance(actual, Operand):
                agrees = self.unify_argument(pattern, actual)
            else:
                agrees = self.unify(pattern, actual.pattern if isinstance(actual, Expansion) else actual)
            if not agrees:
                return False
            for each, items in zip(packs, gathered):
                items.append(self.found[each.index] or UNMODELLED)
        for each, known, fixed, items in zip(packs, earlier, given, gathered):
            self.found[each.index], self.given[each.index] = None if fixed else known, False
            if fixed and isinstance(known, Pack):
                items.extend(known.items[len(items) :])
            if not self.assign(each, Pack(items)):
                return False
        return True

    def unify_argument(self, parameter: Type, operand: Operand) -> bool:
        """Deduce from one argument of a call."""
        if doubt(parameter) is not DEPENDENT:
            return True
        pattern = referent(parameter)
        if all(each.depth == self.depth and self.given[each.index] for each in parameters_in(pattern)):
            return True
        if isinstance(operand, Overloaded):
            self.vague = True
            return True
        if isinstance(operand, Braced):
            array = pattern.bare
            self.vague = self.vague or isinstance(array, Class)
            if not isinstance(array, Array):
                return True
            agrees = all(self.unify_argument(array.element, item) for item in operand.items)
            size = arguments.constant(len(operand.items), ULONG)
            return agrees and (not isinstance(array, BoundArray) or self.unify(array.bound, size))
        bare = parameter.bare
        if not isinstance(bare, Reference):
            return self.unify(pattern.bare, decayed(operand.type))
        forwarding = bare.temporary and isinstance(pattern.bare, Parameter) and not pattern.qualifiers
        if forwarding and operand.flags & LVALUE and not isinstance(operand.value, Unknown):
            return self.unify(pattern, reference_to(operand.type))
        return self.unify(pattern, operand.type)

    def unify_call(self, parameters: list[Type], operands: list[Operand]) -> bool:
        position = 0
        for index, parameter in enumerate(parameters):
            if isinstance(parameter, Expansion):
                if index == len(parameters) - 1:
                    return self.unify_pack(parameter.pattern, list(operands[position:]))
            elif position < len(operands):
                if not self.unify_argument(parameter, operands[position]):
                    return False
                position += 1
        return True


def begin(cx: Unit, template: Template, explicit: list[Type] | None, strict: bool) -> Deduction | None:
    found = arguments.distribute(template.parameters, explicit or [])
    return None if found is None else Deduction(cx, template.parameters[0].parameter.depth, found, strict)


def without(type: Type, qualifiers: int) -> Type:
    if not type.qualifiers & qualifiers & CV:
        return type
    bare = type.bare
    if isinstance(bare, Array):
        return Array(without(bare.element, qualifiers), bare.length)
    return qualified(bare, type.qualifiers & ~qualifiers)


def flattened(types: list[Type]) -> list[Type]:
    flat: list[Type] = []
    for type in types:
        flat += type.items if isinstance(type, Pack) else [type]
    return flat


def parameters_in(type: Type) -> list[Parameter]:
    """Those that can be deduced from it."""
    return [each for each in components(type) if isinstance(each, Parameter)]


def components(type: Type) -> list[Type]:
    """It, and the types that it is made of, all bare."""
    queue = [type]
    for each in queue:
        bare = each.bare
        if isinstance(bare, Pointer):
            queue.append(bare.pointee)
        elif isinstance(bare, Reference):
            queue.append(bare.referent)
        elif isinstance(bare, Array):
            queue += [bare.element, bare.bound] if isinstance(bare, BoundArray) else [bare.element]
        elif isinstance(bare, Class) and bare.dependent:
            queue += bare.arguments
        elif isinstance(bare, Applied):
            queue += [bare.head, *bare.arguments]
        elif isinstance(bare, Pack):
            queue += bare.items
        elif isinstance(bare, Expansion):
            queue.append(bare.pattern)
        elif isinstance(bare, Signature):
            queue += [bare.result, *bare.parameters]
        elif isinstance(bare, MemberPointer):
            queue += [bare.owner, bare.member]
    return [each.bare for each in queue]


def has_placeholder(type: Type) -> bool:
    return doubt(type) is DEPENDENT and any(each.depth < 0 for each in parameters_in(type))


def deduce_auto(cx: Unit, type: Type, operand: Operand) -> Type:
    """`type` with its `auto` replaced by what the initializer makes it."""
    vague = doubt(operand.type)
    if vague is DEPENDENT or isinstance(operand.value, Unknown):
        return DEPENDENT if vague is DEPENDENT else replace_auto(type, operand.value)
    deduction = Deduction(cx, AUTO.depth, [None], False)
    found = deduction.found[0] if deduction.unify_argument(type, operand) else None
    return UNMODELLED if found is None else replace_auto(type, found)


def replace_auto(type: Type, found: Type) -> Type:
    bare = type.bare
    if isinstance(bare, Pointer):
        return qualified(pointer_to(replace_auto(bare.pointee, found)), type.qualifiers)
    if isinstance(bare, Reference):
        return reference_to(replace_auto(bare.referent, found), bare.temporary)
    return qualified(found, type.qualifiers) if bare is AUTO else UNMODELLED


def covers(cx: Unit, general: Template, patterns: list[Type], actuals: list[Type]) -> bool:
    """Whether whatever fits `actuals` also fits `patterns`."""
    deduction = begin(cx, general, None, True)
    return deduction is not None and deduction.unify_all(patterns, actuals)


def compare_partials(cx: Unit, a: Template, b: Template) -> int:
    """Positive if `a` is the more special."""
    return int(covers(cx, b, b.patterns, a.patterns)) - int(covers(cx, a, a.patterns, b.patterns))


def compare_functions(cx: Unit, a: Routine, b: Routine, count: int) -> int:
    """Likewise for two function templates, by their first `count` parameters."""
    if a.template is None or b.template is None or a.method != b.method:
        return 0
    if a.signature.parameters or b.signature.parameters:
        ours, theirs = a.signature.parameters[:count], b.signature.parameters[:count]
    else:
        ours, theirs = [a.signature.result], [b.signature.result]
    first, second = [compared(type) for type in ours], [compared(type) for type in theirs]
    forward, backward = covers(cx, b.template, second, first), covers(cx, a.template, first, second)
    if forward != backward or not forward:
        return int(forward) - int(backward)
    for left, right in zip(ours, theirs):
        x, y = left.bare, right.bare
        if isinstance(x, Reference) and isinstance(y, Reference):
            margin = int(y.temporary) - int(x.temporary) or (x.referent.qualifiers & CV) - (y.referent.qualifiers & CV)
            if margin:
                return margin
    return int(has_pack(b)) - int(has_pack(a))


def compared(type: Type) -> Type:
    if isinstance(type, Expansion):
        return Expansion(compared(type.pattern))
    return type if isinstance(type, Constant) else without(referent(type), CV)


def has_pack(routine: Routine) -> bool:
    return any(isinstance(parameter, Expansion) for parameter in routine.signature.parameters)
