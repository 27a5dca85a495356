"""OpenMP's `declare target`: what is compiled for which side, and the uses that this rules out."""

from __future__ import annotations

from oclsema.cxx import lookup
from oclsema.cxx.context import Unit
from oclsema.cxx.nodes import Part, Path
from oclsema.cxx.symbols import Family, Object, Routine, Unresolved
from oclsema.diagnostics.catalog.openmp import (
    OPENMP_DEVICE_TYPE,
    OPENMP_DIRECTIVE,
    OPENMP_OPEN_REGION,
    OPENMP_VARIABLE,
)
from oclsema.flow.calls import Edge
from oclsema.model.operand import KNOWN
from oclsema.model.symbols import NOWHERE, Symbol
from oclsema.offload import directives
from oclsema.offload.deferred import Deferred
from oclsema.offload.directives import Directive, read_directive
from oclsema.offload.emission import OMP_DISCARDED, OPENMP_DEVICE, Emission


class Mark:
    """How the directive at `pos` declared something for the device. One that lists it outranks a region."""

    def __init__(self, pos: int, clause: str, device_type: str, listed: bool) -> None:
        self.pos = pos
        self.clause = clause
        self.device_type = device_type
        self.listed = listed


class OpenMP:
    def __init__(self, cx: Unit, version: int, emission: Emission, deferred: Deferred) -> None:
        self.cx = cx
        self.version = version
        self.emission = emission
        self.deferred = deferred
        self.declaring: list[Mark] = []  # The open `declare target` regions.
        self.offloading: list[Routine | None] = []  # The function around each open target region.
        self.marks: dict[Symbol, Mark] = {}
        self.marked_at: dict[int, Mark] = {}  # By first declaration, which a template's instances share.
        self.threadprivate: set[Symbol] = set()

    def pragma(self, pos: int, text: str) -> bool:
        """Whether the next statement is a target region."""
        cx = self.cx
        directive = read_directive(text, self.version)
        for problem in directive.problems:
            cx.report(OPENMP_DIRECTIVE, pos, problem)
        if directive.kind == directives.TARGET and cx.frame.function is not None:
            self.offloading.append(cx.frame.function)
            return True
        if directive.kind == directives.THREADPRIVATE:
            self.threadprivate.update([self.find(name, pos) for _, name in directive.names])
        elif directive.kind in (directives.BEGIN, directives.END, directives.LISTING):
            if cx.frame.function is None:
                self.declare_target(pos, directive)
            else:
                cx.report(OPENMP_DIRECTIVE, pos, "'declare target' cannot begin or end inside a function")
        return False

    def leave_region(self) -> None:
        self.offloading.pop()

    def declare_target(self, pos: int, directive: Directive) -> None:
        if directive.kind == directives.BEGIN:
            self.declaring.append(Mark(pos, "to", directive.device_type, False))
        elif directive.kind == directives.END and self.declaring:
            self.declaring.pop()
        elif directive.kind == directives.END:
            self.cx.report(OPENMP_DIRECTIVE, pos, "'end declare target' has no region to close")
        seen: list[Symbol] = []
        for clause, name in directive.names:
            symbol = self.listed(name, clause, pos)
            if symbol is not None and symbol in seen:
                self.cx.report(OPENMP_DIRECTIVE, pos, f"'{name}' is listed twice")
            elif symbol is not None:
                seen.append(symbol)
                self.mark_listed(symbol, Mark(pos, clause, directive.device_type, True))

    def find(self, name: str, pos: int) -> Symbol:
        parts = [Part(pos, word) for word in name.removeprefix("::").split("::")]
        return lookup.resolve(self.cx, Path(parts, name.startswith("::")))

    def listed(self, name: str, clause: str, pos: int) -> Symbol | None:
        """The variable or function that a clause names."""
        symbol = self.find(name, pos)
        if isinstance(symbol, Unresolved):
            return None
        if isinstance(symbol, Object):
            if self.is_threadprivate(symbol):
                self.cx.report(OPENMP_VARIABLE, symbol.pos, f"'{name}' is threadprivate, so no device can have it")
            return symbol
        if not isinstance(symbol, Family):
            problem = f"'{name}' is not a variable or a function"
        elif clause == "link":
            problem = f"'link' takes only variables, and '{name}' is a function"
        elif symbol.pos == NOWHERE or symbol.open:
            return None
        elif len(symbol.routines) > 1 or symbol.routines[0].template is not None:
            problem = f"'{name}' is overloaded or a template: declare it inside a 'declare target' region instead"
        else:
            return symbol.routines[0]
        self.cx.report(OPENMP_DIRECTIVE, pos, problem)
        return None

    def mark_listed(self, symbol: Symbol, mark: Mark) -> None:
        old = self.marks.get(symbol)
        if old is None or not old.listed:
            self.mark(symbol, mark)
        elif old.clause != mark.clause or old.device_type != mark.device_type:
            how = f"in a '{old.clause}' clause" if old.clause != mark.clause else f"as device_type({old.device_type})"
            finding = self.cx.report(OPENMP_DIRECTIVE, mark.pos, f"'{symbol.name}' is already listed {how}")
            finding.note(old.pos, "it is listed here")

    def mark(self, symbol: Symbol, mark: Mark) -> None:
        self.marks[symbol] = mark
        if isinstance(symbol, Routine):
            self.marked_at[symbol.first] = mark

    def declared(self, symbol: Symbol) -> None:
        """What an instantiation declares belongs to its template's region, not to the one that is open."""
        if self.declaring and self.cx.frame.origin is None and symbol.pos != NOWHERE and symbol not in self.marks:
            self.mark(symbol, self.declaring[-1])

    def is_threadprivate(self, variable: Object) -> bool:
        return variable.thread_local or variable in self.threadprivate

    def used_function(self, edge: Edge) -> None:
        if edge.caller in self.offloading and isinstance(edge.caller, Routine) and not edge.caller.dependent:
            self.emission.region_calls.append(edge)

    def used_variable(self, pos: int, variable: Object, function: Routine) -> None:
        if not self.declaring or not variable.lasting or function.origin is not None or variable.pos == NOWHERE:
            return
        if self.is_threadprivate(variable):
            message = f"'{variable.name}' is threadprivate, so it cannot be used in a 'declare target' region"
            self.cx.report(OPENMP_VARIABLE, pos, message).note(variable.pos, "it is declared here")
        elif function.closure is not None and self.version >= 50 and variable.function is None:
            mark = self.marks.get(variable)
            if (mark is None or mark.clause != "to") and not variable.operand.flags & KNOWN:
                message = f"a lambda for the device uses '{variable.name}', so it must be declared 'declare target'"
                self.cx.report(OPENMP_VARIABLE, variable.pos, message).note(pos, "it is used here")

    def assign_device_types(self) -> None:
        """At the end of the unit, since a directive may follow a function's uses."""
        for function in self.cx.program.functions:
            if isinstance(function, Routine) and function.first in self.marked_at:
                function.device_type = self.marked_at[function.first].device_type
        if self.declaring:
            self.cx.report(OPENMP_OPEN_REGION, self.declaring[-1].pos, "no 'end declare target' closes this region")

    def check_uses(self) -> None:
        """Once emission is settled. A use is an error if it is in a target region, or if its function is emitted."""
        emission = self.emission
        side = "device" if emission.side == OPENMP_DEVICE else "host"
        in_regions = set(emission.region_calls if side == "device" else [])
        for callee in self.cx.program.functions:
            if not isinstance(callee, Routine) or emission.own_status(callee)[0] != OMP_DISCARDED:
                continue
            marking = f"device_type({callee.device_type})"
            message = f"'{callee.qualified_name()}' is not available on the {side}: it is marked {marking}"
            for edge in emission.graph.calls_to(callee):
                if edge in in_regions:
                    finding = self.cx.report(OPENMP_DEVICE_TYPE, edge.pos, message)
                elif isinstance(edge.caller, Routine):
                    finding = self.deferred.hold(edge.caller, OPENMP_DEVICE_TYPE, edge.pos, message)
                else:
                    continue
                finding.note(self.marked_at[callee.first].pos, f"marked as '{callee.device_type}' here")
