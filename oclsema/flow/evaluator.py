"""Works out the forms of values: through variables, aggregates, counting loops and small helpers."""

from __future__ import annotations

import math
from typing import Final

from oclsema.flow import forms, traits
from oclsema.flow import graph as g
from oclsema.flow.forms import ONE, ZERO, Form, Term, along, constant, form_of
from oclsema.flow.graph import Block, Graph, Value, source, split
from oclsema.flow.unit import Graphs
from oclsema.model.symbols import Function
from oclsema.model.types import BOOL, INT, Pointer, Vector
from oclsema.preprocess import tokens as t
from oclsema.sema import folding
from oclsema.sema.arithmetic import arithmetic, common_type, is_floating, promote

# Past any of these bounds a value is opaque, which is never wrong.
DEPTH: Final = 48
TERMS: Final = 16
MERGED: Final = 4
STEPS: Final = 256  # Back through reads and updates.
HELPER_TOKENS: Final = 400
HELPER_CALLS: Final = 256
VIA_LENGTH: Final = 80


class Launch:
    """What is assumed of the work-group and of the work-item. Each is unknown while it is empty."""

    def __init__(self, sizes: list[int], item: list[int], first_group: bool = False) -> None:
        self.sizes = sizes
        self.item = item  # With one, loops are seen in their first round.
        self.first_group = first_group


ANY_LAUNCH: Final = Launch([], [])
SAMPLE_SUB_GROUP: Final = 32


class Evaluator:
    """One function's values, in terms of its parameters, or of those of a `caller` if it has one."""

    def __init__(self, graphs: Graphs, graph: Graph, launch: Launch) -> None:
        self.graphs = graphs
        self.graph = graph
        self.launch = launch
        self.caller: Evaluator | None = None
        self.arguments: list[Value] = []
        self.via = ""
        self._outermost: Evaluator | None = None
        self._depth = 0
        self._calls = 0
        self._known: dict[tuple[Value, str], Form] = {}
        self._computed: dict[tuple[object, ...], Form] = {}  # So that equal computations share a term.
        self._runnable: set[Block] | None = None

    def inside(self, call: Value, callee: Graph) -> Evaluator:
        inner = Evaluator(self.graphs, callee, self.launch)
        inner.caller = self
        inner.arguments = call.inputs
        inner.via = f"{self.via}{call.pos}:"
        inner._outermost = self._root()
        return inner

    def _root(self) -> Evaluator:
        """It keeps the counts that bound the work."""
        return self._outermost or self

    def form(self, value: Value, path: str = "") -> Form:
        value, path = stored(value, path)
        if value.kind == g.CONSTANT and value.number == math.floor(value.number if abs(value.number) < 1e30 else 0):
            return constant(int(value.number))
        form = self._known.get((value, path))
        if form is not None:
            return form
        root = self._root()
        if root._depth >= DEPTH:
            return self.opaque(value, path)
        root._depth += 1
        form = self._evaluate(value, path)
        root._depth -= 1
        if form is None or len(form.terms) > TERMS:
            form = self.opaque(value, path)
        self._known[value, path] = form
        return form

    def opaque(self, value: Value, path: str) -> Form:
        return form_of(self._term(forms.OPAQUE, value, path))

    def lifted(self, form: Form, call: Value) -> Form:
        """A form of the callee's, as this function sees it at a call."""
        total = constant(form.constant)
        for term, factor in form.terms.items():
            value = term.value
            if value is None:
                part: Form | None = form_of(term)
            elif term.kind != forms.PARAMETER and term.kind != forms.EXTENT:
                part = form_of(term.seen_through(f"{call.pos}:")) if len(term.via) < VIA_LENGTH else None
            elif value.op >= len(call.inputs):
                part = None
            elif term.kind == forms.PARAMETER:
                part = self.form(call.inputs[value.op], term.path)
            else:
                part = extent(self.form(call.inputs[value.op]), term.axis)
            if part is None:
                return form_of(Term(forms.OPAQUE, Value(g.UNKNOWN, call.pos, INT, [], call.block)))
            total = total.plus(part, factor)
        return total

    def taken(self, block: Block) -> Block | None:
        """The successor that a branch always takes."""
        number = None if block.condition is None else self.form(block.condition).number()
        return None if number is None else block.successor(number)

    def incoming(self, merge: Value) -> list[Value]:
        """The inputs of a merge, less those that a constant condition rules out."""
        join = merge.block
        branch = join.dominator
        taken = self.taken(branch) if branch and join.predecessors[-1].order < join.order else None
        if branch is None or taken is None:
            return merge.inputs
        ways = zip(join.predecessors, merge.inputs, strict=True)
        return [value for earlier, value in ways if not is_cut_off(earlier, join, branch, taken)]

    def may_run(self, block: Block) -> bool:
        if self._runnable is None:
            self._runnable = set()
            queue = self.graph.blocks[:1]
            for found in queue:
                if found in self._runnable:
                    continue
                self._runnable.add(found)
                taken = self.taken(found)
                for following in found.successors if taken is None else [taken]:
                    queue.append(following)
                    if self.launch.item and following.order <= found.order:
                        queue.extend(exits(self.graph, following, found))  # Later rounds may leave by any way.
        return block in self._runnable

    def _term(self, kind: int, value: Value, path: str) -> Term:
        term = Term(kind, value, path)
        term.via = self.via
        return term

    def _shared(self, computation: tuple[object, ...], value: Value, path: str) -> Form:
        return self._computed.setdefault(computation, self.opaque(value, path))

    def _evaluate(self, value: Value, path: str) -> Form | None:
        kind = value.kind
        if kind == g.OPERATION:
            return self._binary(value, path) if len(value.inputs) == 2 else self._unary(value, path)
        if kind == g.CONVERT:
            return self._conversion(value)
        if kind == g.CALL:
            return self._call(value, path)
        if kind == g.MERGE:
            return self._merge(value, path)
        if kind == g.PARAMETER:
            if self.caller is None:
                return form_of(Term(forms.PARAMETER, value, path))
            return self.caller.form(self.arguments[value.op], path) if value.op < len(self.arguments) else None
        if kind == g.OUTPUT:
            inner = self._helper(value.inputs[0])
            output = inner.graph.outputs.get(value.op) if inner else None
            return inner.form(output, path) if inner and output else None
        if path:
            return None
        if kind == g.OFFSET:
            return self.form(value.inputs[0]).plus(self.form(value.inputs[1]), value.op)
        if kind == g.ADDRESS:
            term = Term(forms.ADDRESS, None)
            term.symbol = value.symbol
            return form_of(term)
        return None

    def _conversion(self, value: Value) -> Form | None:
        operand = value.inputs[0]
        form = self.form(operand)
        type = arithmetic(value.type)
        if type is None:
            return None
        if not form.terms:
            return form if type.floating else constant(int(folding.convert(form.constant, type) or 0))
        if is_truth(form) or (type.size >= INT.size and (type.floating or not is_floating(operand.type))):
            return form
        return self._shared((type, form), value, "")

    def _unary(self, value: Value, path: str) -> Form | None:
        operand = self.form(value.inputs[0], path)
        if value.op == t.BANG:
            if not operand.terms and not isinstance(value.type, Vector):
                return constant(int(not operand.constant))
            return ONE.plus(operand, -1) if is_truth(operand) and not path else None
        if value.op == t.TILDE:
            operand = operand.plus(ONE)
        return wrapped(operand if value.op == t.PLUS or value.op == t.COMMA else operand.times(-1), value)

    def _binary(self, value: Value, path: str) -> Form | None:
        op = value.op
        first, second = value.inputs
        left, right = self.form(first, path), self.form(second, path)
        if op == t.PLUS or op == t.MINUS:
            if isinstance(first.type, Pointer):
                return None
            return wrapped(left.plus(right, 1 if op == t.PLUS else -1), value)
        if op == t.STAR and not (left.terms and right.terms):
            return wrapped(right.times(left.constant) if right.terms else left.times(right.constant), value)
        if op == t.SHL and left.terms and not right.terms and 0 <= right.constant < 32:
            return left.times(1 << right.constant)
        a, b = arithmetic(first.type), arithmetic(second.type)
        if a is not None and b is not None:
            if not left.terms and not right.terms:
                type = promote(a) if op == t.SHL or op == t.SHR else common_type(a, b)
                number = folding.binary(op, left.constant, right.constant, type)
                return constant(number) if isinstance(number, int) else None
            if op == t.AMP and self.launch.sizes and not right.terms:
                multiple = folding.wrap(-right.constant, common_type(a, b))
                if multiple > 1 and (multiple in self.launch.sizes or not multiple & multiple - 1):
                    return form_of(self._term(forms.MULTIPLE, value, "")).times(multiple)
            if t.LESS <= op <= t.NOT_EQUAL:
                excess = left.above(right)
                if excess is not None:
                    return constant(folding.compare(op, excess < 0, excess == 0, excess > 0) or 0)
                if op >= t.EQUAL and is_truth(left) and right.number() in (0, 1):
                    return left if (op == t.EQUAL) == bool(right.constant) else ONE.plus(left, -1)
        if op == t.STAR or op == t.AMP or op == t.PIPE or op == t.CARET:
            return self._shared((op, frozenset([left, right])), value, path)
        return self._shared((op, left, right), value, path)

    def _merge(self, merge: Value, path: str) -> Form | None:
        block = merge.block
        if len(merge.inputs) > MERGED:
            return None
        repeated = [given for index, given in enumerate(merge.inputs) if block.predecessors[index].order >= block.order]
        given = self.incoming(merge)
        entries = {self.form(value, path) for value in given[: len(given) - len(repeated)]}
        entering = entries.pop() if len(entries) == 1 else None
        if entering is None or not repeated or self.launch.item:
            return entering
        # A counter adds the same constant in every round. All those of one loop share a term.
        current = self._known[merge, path] = self.opaque(merge, path)
        steps = {self.form(value, path).above(current) for value in repeated}
        step = steps.pop()
        if step is None or steps:
            return None
        return entering.plus(form_of(self._term(forms.ITERATION, block.merges[0], "")), step)

    def _helper(self, call: Value) -> Evaluator | None:
        callee = call.symbol
        if not isinstance(callee, Function) or callee.body is None or self._root()._calls >= HELPER_CALLS:
            return None
        graph = self.graphs.graph(callee) if tokens_in(callee) <= HELPER_TOKENS else None
        if graph is None or len(self.via) >= VIA_LENGTH:
            return None
        self._root()._calls += 1
        return self.inside(call, graph)

    def _call(self, call: Value, path: str) -> Form | None:
        known = call.traits()
        if call.symbol is None or (call.symbol.pos >= 0 and not known):
            inner = self._helper(call)
            return inner.form(inner.graph.result, path) if inner else None
        if traits.RESERVATION_CHECK in known and not self.form(call.inputs[0]).terms:
            return ZERO
        if traits.IMAGE_DIM in known:
            return extent(self.form(call.inputs[0]), int(path[0])) if path in ("0/", "1/", "2/") else None
        for axis, trait in enumerate(traits.IMAGE_EXTENTS):
            if trait in known:
                return extent(self.form(call.inputs[0]), axis)
        if traits.WORK_ITEM_ID in known or traits.UNIFORM in known or traits.SUB_GROUP_ID in known:
            form = self._identity(known, self.form(call.inputs[0]).number() if call.inputs else 0)
            if form is not None:
                return form
        elif known or not all(arithmetic(argument.type) for argument in call.inputs):
            return None
        return self._shared((call.symbol, path, *[self.form(argument) for argument in call.inputs]), call, path)

    def _identity(self, known: frozenset[str], axis: int | None) -> Form | None:
        """What a work-item function gives."""
        launch = self.launch
        sizes = launch.sizes
        if axis is None or not 0 <= axis < 3:
            return None
        if traits.LOCAL_SIZE in known:
            return constant(sizes[axis]) if sizes else along(forms.LOCAL_SIZE, axis)
        if traits.LOCAL_ID in known:
            return self._local_id(axis)
        group = ZERO if launch.first_group and not axis else along(forms.GROUP_ID, axis)
        if traits.GROUP_ID in known:
            return group
        if traits.GLOBAL_ID in known:
            return self._local_id(axis).plus(group.times(sizes[axis]) if sizes else along(forms.GROUP_START, axis))
        if not sizes:
            return None
        linear = self._local_id(0).plus(self._local_id(1), sizes[0]).plus(self._local_id(2), sizes[0] * sizes[1])
        if traits.LOCAL_LINEAR_ID in known:
            return linear
        if launch.item and traits.SUB_GROUP_ID in known:
            return constant(linear.constant // SAMPLE_SUB_GROUP)
        if launch.item and traits.SUB_GROUP_LOCAL_ID in known:
            return constant(linear.constant % SAMPLE_SUB_GROUP)
        return None

    def _local_id(self, axis: int) -> Form:
        if self.launch.item:
            return constant(self.launch.item[axis])
        return ZERO if self.launch.sizes and self.launch.sizes[axis] == 1 else along(forms.LOCAL_ID, axis)


def stored(value: Value, path: str) -> tuple[Value, str]:
    """Follow a part of a value back to where it was made, for as long as there is one way to go."""
    for _ in range(STEPS):
        value = source(value)
        kind = value.kind
        if path and arithmetic(value.type) is not None and kind != g.PART:
            path = ""  # A scalar, widened to a vector.
        if kind == g.PART and value.key != g.ANYWHERE:
            value, path = value.inputs[0], value.key + ("" if arithmetic(value.type) else path)
        elif kind == g.VIEW:
            value = value.inputs[1 if path else 0]
        elif not path or (kind != g.UPDATE and kind != g.VECTOR):
            break
        else:
            key, rest = split(path)
            if key == g.ANYWHERE or value.key == g.ANYWHERE:
                break
            if kind == g.UPDATE:
                value, path = (value.inputs[1], rest) if key == value.key else (value.inputs[0], path)
            elif key[:-1].isdigit() and int(key[:-1]) < len(value.inputs):
                value, path = value.inputs[int(key[:-1])], ""
            else:
                break
    else:
        return Value(g.UNKNOWN, value.pos, value.type, [], value.block), ""
    return value, path


def extent(image: Form, axis: int) -> Form | None:
    term = image.term()
    if term is None or term.kind != forms.PARAMETER:
        return None
    return form_of(Term(forms.EXTENT, term.value, "", axis))


def wrapped(form: Form, value: Value) -> Form:
    type = arithmetic(value.type)
    return form if form.terms or type is None or type.floating else constant(folding.wrap(form.constant, type))


def is_truth(form: Form) -> bool:
    """Whether it is a bool, or the negation of one."""
    term = (ONE.plus(form, -1) if form.constant == 1 else form).term()
    return term is not None and term.value is not None and term.value.type is BOOL and not term.path


def is_cut_off(earlier: Block, join: Block, branch: Block, taken: Block) -> bool:
    """Whether the edge from `earlier` to `join` lies beyond a successor that the branch does not take."""
    if earlier is branch:
        return join is not taken
    if len(branch.successors) > MERGED:
        return False
    return any(way is not taken and len(way.predecessors) == 1 and way.dominates(earlier) for way in branch.successors)


def exits(graph: Graph, header: Block, latch: Block) -> list[Block]:
    inside = graph.blocks[header.order : latch.order + 1]
    return [way for block in inside for way in block.successors if way.order > latch.order]


def tokens_in(function: Function) -> int:
    return function.body.span[1] - function.body.span[0] if function.body else HELPER_TOKENS + 1
