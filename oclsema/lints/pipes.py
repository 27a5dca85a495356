"""Pipe reservations, as typestate: reserved, checked, used, and committed once."""

from __future__ import annotations

from typing import Final

from oclsema.diagnostics.catalog.undefined import POSSIBLY_UNBALANCED, RESERVATION, UNCHECKED_RESERVATION
from oclsema.flow import forms, traits
from oclsema.flow import graph as g
from oclsema.flow.forms import ONE, Form
from oclsema.flow.graph import Block, Value
from oclsema.flow.solver import Forward
from oclsema.flow.uses import Summary, Use
from oclsema.lints.context import Context
from oclsema.lints.sites import fault, parameter_name
from oclsema.model.types import RESERVE_ID, WRITE_ONLY, Array, Pipe, Record, Type
from oclsema.options import devices

# The states that a reservation may be in.
UNCHECKED: Final = 1
ASKED: Final = 2  # Its validity was asked for, but has not decided a branch.
VALID: Final = 4
FAILED: Final = 8
COMMITTED: Final = 16
HANDED_OVER: Final = 32  # To a helper that commits it on some paths.
OPEN: Final = UNCHECKED | ASKED | VALID
STATES: Final = 63
WIDTH: Final = 6

FINISHED: Final = "finished"  # Marks a reservation whose whole life was checked in a helper.
COUNTED: Final = 4096  # The most packets that are told apart.


class Reservation:
    """What one call reserves, or several that assign to the same variable, or a parameter."""

    def __init__(self, index: int) -> None:
        self.shift = WIDTH * index
        self.reserves: list[Use] = []
        self.uses: list[Use] = []  # Reads, writes and commits.
        self.followed = True  # Whether every use of it is known.

    def given(self, index: int) -> Form | None:
        """The pipe or the count, if every reserving call agrees."""
        values = {reserve.arguments[index] for reserve in self.reserves}
        return values.pop() if len(values) == 1 else None

    def commits(self) -> list[Use]:
        return [use for use in self.uses if traits.PIPE_COMMIT in use.traits]


def check(cx: Context, summary: Summary) -> None:
    typestate = Typestate(cx, summary)
    for use in summary.uses:
        id = id_of(use)
        if id is not None and traits.RESERVATION_CHECK not in use.traits:
            value = value_of(id)
            if not id.terms or (value is not None and value.kind == g.UNSET):
                fault(cx, summary, RESERVATION, use, f"'{use.name()}' is given an id that was never reserved")
    for reservation in typestate.reservations:
        if reservation.reserves:
            check_arguments(cx, summary, reservation)
    typestate.run()
    for reservation in typestate.reservations:
        if not typestate.may_leave or reservation.commits():
            for reserve in reservation.reserves:
                reserve.settle(FINISHED)


def id_of(use: Use) -> Form | None:
    if traits.RESERVATION_CHECK in use.traits:
        return use.arguments[0]
    indexed = (traits.PIPE_READ in use.traits or traits.PIPE_WRITE in use.traits) and bool(use.indices)
    return use.arguments[1] if indexed or traits.PIPE_COMMIT in use.traits else None


def value_of(form: Form) -> Value | None:
    term = form.term()
    return term.value if term is not None and term.kind == forms.OPAQUE else None


def check_arguments(cx: Context, summary: Summary, reservation: Reservation) -> None:
    pipe, count = reservation.given(0), reservation.given(1)
    own = parameter_name(pipe) if pipe else ""
    for use in reservation.uses:
        other = parameter_name(use.arguments[0])
        excess = use.highest[0].above(count) if use.indices and count else None
        if own and other and own != other:
            message = f"'{use.name()}' uses a reservation of '{own}' on '{other}'"
        elif use.indices and ((excess is not None and excess >= 0) or (use.lowest[0].number() or 0) < 0):
            message = f"the index given to '{use.name()}' is outside the packets that were reserved"
        elif traits.PIPE_COMMIT in use.traits and count and reservation.followed and is_unfilled(reservation, count):
            message = f"'{use.name()}' sends packets that were reserved but never written"
        else:
            continue
        fault(cx, summary, RESERVATION, use, message).note(reservation.reserves[0].step.pos, "reserved here")


def is_unfilled(reservation: Reservation, count: Form) -> bool:
    pipe = reservation.reserves[0].origin.inputs[0].type
    if not isinstance(pipe, Pipe) or pipe.access != WRITE_ONLY or count.number() == 0:
        return False
    writes = [use for use in reservation.uses if traits.PIPE_WRITE in use.traits]
    if not writes:
        return True
    total = count.number()
    if total is None or total > COUNTED:
        shortfall = count.above(writes[0].highest[0])
        return len(writes) == 1 and shortfall is not None and (shortfall > 1 or bool(writes[0].lowest[0].number()))
    missing = set(range(total))
    for write in writes:
        low, high = write.lowest[0].number(), write.highest[0].number()
        if low is None or high is None:
            return False
        missing.difference_update(range(max(low, 0), min(high + 1, total)))
    return bool(missing)


def can_hold_id(type: Type) -> bool:
    while isinstance(type, Array):
        type = type.element.bare
    return type is RESERVE_ID or isinstance(type, Record)


class Typestate(Forward):
    def __init__(self, cx: Context, summary: Summary) -> None:
        super().__init__(summary.graph)
        self.cx = cx
        self.summary = summary
        self.reservations: list[Reservation] = []
        self.of_use: dict[Use, Reservation] = {}
        self.of_check: dict[Form, Reservation] = {}  # By the result of asking whether it is valid.
        self.initial = 0
        self.open = 0  # The bits of every reservation's open states.
        function = self.graph.function
        self.may_leave = can_hold_id(function.signature.result.bare) or any(
            can_hold_id(output.type) for output in self.graph.outputs.values()
        )
        self._identify()

    def _identify(self) -> None:
        reserves = {use.result: use for use in self.summary.having(traits.PIPE_RESERVE)}
        by_id: dict[Form, Reservation] = {}
        ids = [(use, id_of(use)) for use in self.summary.uses]
        for _, id in ids:
            if id is not None and id not in by_id:
                members = self._merged(id, reserves)
                shared = [by_id[member] for member in members if member in by_id]
                if members and len(set(shared)) <= 1:
                    reservation = by_id[id] = shared[0] if shared else self._add()
                    by_id.update(dict.fromkeys(members, reservation))
        for result, reserve in reserves.items():
            reservation = self.of_use[reserve] = by_id.get(result) or self._add()
            reservation.reserves.append(reserve)

        lost = any(step.kind == g.STORE and step.type is RESERVE_ID for b in self.graph.blocks for step in b.steps)
        for use, id in ids:
            known = None if id is None else by_id.get(id)
            if known is None:
                lost = lost or use.is_hidden() or (id is not None and bool(id.terms))
                continue
            self.of_use[use] = known
            if traits.RESERVATION_CHECK in use.traits:
                self.of_check[use.result] = known
            else:
                known.uses.append(use)
        for reservation in self.reservations:
            reservation.followed = not lost
            self.open |= OPEN << reservation.shift
            if not reservation.reserves:
                self.initial |= ASKED << reservation.shift  # The caller may have checked it.

    def _add(self) -> Reservation:
        self.reservations.append(Reservation(len(self.reservations)))
        return self.reservations[-1]

    def _merged(self, id: Form, reserves: dict[Form, Use]) -> list[Form]:
        """The results and parameters that an id stands for; none if they are not all known."""
        term, merge = id.term(), value_of(id)
        if id in reserves or (term is not None and term.kind == forms.PARAMETER):
            return [id]
        if term is None or merge is None or merge.kind != g.MERGE or term.via or term.path:
            return []
        members: list[Form] = []
        values = [merge]
        seen = {merge}
        for value in values:
            if value.kind == g.MERGE:
                values.extend([given for given in value.inputs if given not in seen])
                seen.update(value.inputs)
            elif value.kind not in (g.CONSTANT, g.UNSET):
                members.append(self.summary.evaluator.form(value))
                if value.kind == g.READ or members[-1] not in reserves:
                    return []
        return members

    def entering(self, block: Block) -> int:
        return super().entering(block) if block.order else self.initial

    def along(self, start: Block, end: Block, state: int) -> int:
        if start.condition is None or start.cases is not None:
            return state
        test = self.summary.evaluator.form(start.condition)
        negated = test not in self.of_check
        reservation = self.of_check.get(ONE.plus(test, -1) if negated else test)
        if reservation is None:
            return state
        now = state >> reservation.shift & STATES
        if (end is start.successors[0]) != negated:
            return put(state, reservation, now & ~(ASKED | FAILED) | (VALID if now & ASKED else 0))
        return put(state, reservation, FAILED if now & (ASKED | FAILED) else 0)

    def transfer(self, block: Block, state: int, final: bool) -> int:
        step: Value | None = None
        before = state
        for use in self.summary.by_block[block.order]:
            if use.step is not step:
                step, before = use.step, state
            reservation = self.of_use.get(use)
            if reservation is None:
                continue
            # The order of events within a helper was checked there.
            if final and traits.PIPE_RESERVE in use.traits:
                self.check_reserve(use, reservation, before)
            elif final and traits.RESERVATION_CHECK not in use.traits and reservation.followed:
                now = state >> reservation.shift & STATES
                if not any(reserve.step is step for reserve in reservation.reserves):
                    self.check_use(use, reservation, before >> reservation.shift & STATES & (now | ~UNCHECKED))
            state = put(state, reservation, advanced(use, state >> reservation.shift & STATES))
        if final and self.graph.exit in block.successors and state & self.open and not self.may_leave:
            for reservation in self.reservations:
                self.check_closed(reservation, state >> reservation.shift & STATES, block.return_pos, True)
        return state

    def check_reserve(self, use: Use, reservation: Reservation, state: int) -> None:
        self.check_closed(reservation, state >> reservation.shift & STATES, -1, False)
        if not state & self.open:
            return
        active = [
            other
            for other in self.reservations
            if other.followed
            and other is not reservation
            and other.given(0) == use.arguments[0]
            and state >> other.shift & OPEN
            and not state >> other.shift & (COMMITTED | HANDED_OVER)
        ]
        need = f"this makes {len(active) + 1} active reservations on '{parameter_name(use.arguments[0])}'"
        finding = active and self.cx.check_limit(devices.PIPE_RESERVATIONS, len(active) + 1, use.step.pos, need)
        if finding:
            finding.note(active[0].reserves[0].step.pos, "this one is not committed yet")

    def check_use(self, use: Use, reservation: Reservation, now: int) -> None:
        cx, summary, name = self.cx, self.summary, use.name()
        commits = [commit for commit in reservation.commits() if commit.step is not use.step]
        if now & (COMMITTED | HANDED_OVER):
            sure = now & ~FAILED == COMMITTED
            message = f"'{name}' uses a reservation that {'is' if sure else 'may be'} already committed"
            finding = fault(cx, summary, RESERVATION if sure else POSSIBLY_UNBALANCED, use, message)
            finding.note(commits[0].step.pos if commits else -1, "committed here")
        elif now == FAILED and use.certain:
            fault(cx, summary, RESERVATION, use, f"'{name}' uses a reservation that was found to be invalid")
        elif reservation.reserves and (
            now & UNCHECKED or (now & FAILED and use.certain and is_plain(use, reservation))
        ):
            message = f"'{name}' uses a reservation that may have failed; check it with is_valid_reserve_id"
            fault(cx, summary, UNCHECKED_RESERVATION, use, message).note(
                reservation.reserves[0].step.pos, "reserved here"
            )

    def check_closed(self, reservation: Reservation, now: int, return_pos: int, at_exit: bool) -> None:
        if not now & OPEN or not reservation.followed or not reservation.reserves:
            return
        reserve, commits = reservation.reserves[0], reservation.commits()
        if FINISHED in reserve.settled:
            return
        if not commits and not self.may_leave:
            fault(self.cx, self.summary, RESERVATION, reserve, "this reservation is never committed")
        elif now == VALID and return_pos >= 0 and reserve.step.block.dominates(commits[0].step.block):
            finding = fault(self.cx, self.summary, RESERVATION, reserve, "this reservation is not always committed")
            finding.note(return_pos, "this returns without committing it")
        elif now & VALID and len(commits) == 1 and commits[0].step.pos not in self.cx.divergent:
            event = "the function ends" if at_exit else "it is made again"
            message = f"this reservation may not be committed before {event}"
            finding = fault(self.cx, self.summary, POSSIBLY_UNBALANCED, reserve, message)
            finding.note(commits[0].step.pos, "not every path comes to this commit")


def put(state: int, reservation: Reservation, now: int) -> int:
    return state & ~(STATES << reservation.shift) | now << reservation.shift


def advanced(use: Use, now: int) -> int:
    if traits.PIPE_RESERVE in use.traits:
        return UNCHECKED
    if traits.PIPE_COMMIT in use.traits:
        return now and (COMMITTED if use.certain else HANDED_OVER)
    if now & UNCHECKED:  # After one use without a check, the rest say nothing new.
        return now & ~UNCHECKED | (ASKED if traits.RESERVATION_CHECK in use.traits else VALID)
    return now


def is_plain(use: Use, reservation: Reservation) -> bool:
    """Whether no condition stands between reserving and the use, so none can be a check."""
    return use.step.block.controllers == reservation.reserves[0].step.block.controllers
