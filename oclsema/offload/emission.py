"""Which functions a side emits, and why."""

from __future__ import annotations

from typing import Final

from oclsema.cxx.symbols import BLOCK, CONSTRUCTOR, DESTRUCTOR, Routine, Scope
from oclsema.cxx.types import Class, referent
from oclsema.flow.calls import CallGraph, Edge
from oclsema.model.symbols import Function
from oclsema.offload.targets import DEVICE, GLOBAL, HOST, spelt

EMITTED: Final = "Emitted"
CUDA_DISCARDED: Final = "CUDADiscarded"
OMP_DISCARDED: Final = "OMPDiscarded"
TEMPLATE_DISCARDED: Final = "TemplateDiscarded"
UNKNOWN: Final = "Unknown"

OPENMP_DEVICE: Final = "openmp-device"


class Emission:
    def __init__(self, graph: CallGraph, side: str) -> None:
        self.graph = graph
        self.side = side
        self.region_calls: list[Edge] = []  # Those made in OpenMP's target regions.
        self.reached: dict[Function, Edge | None] = {}

    def own_status(self, routine: Routine) -> tuple[str, str]:
        """A function's status and the reason for it, leaving aside who calls it."""
        side, target = self.side, routine.target
        if routine.dependent:
            return TEMPLATE_DISCARDED, "it is a template: only its instances are emitted"
        if side != "device" and routine.device_type == ("host" if side == OPENMP_DEVICE else "nohost"):
            return OMP_DISCARDED, f"it has device_type({routine.device_type})"
        if side != OPENMP_DEVICE and (target == HOST if side == "device" else target in (DEVICE, GLOBAL)):
            return CUDA_DISCARDED, f"it is a {spelt(target)} function"
        if routine.body is None:
            return UNKNOWN, "it is not defined in this unit"
        if target == GLOBAL and side == "device":
            return EMITTED, "it is a kernel"
        if side == OPENMP_DEVICE and not routine.device_type:
            return UNKNOWN, "it is not 'declare target', and nothing on the device uses it"
        if routine.forced and not is_internal(routine):
            return EMITTED, "it is explicitly instantiated"
        if target and not (routine.inline or routine.instantiated or is_internal(routine)):
            return EMITTED, "it has external linkage"
        return UNKNOWN, "nothing that is emitted uses it"

    def settle(self, functions: list[Function]) -> None:
        """Find what is emitted, once every call is in the graph."""
        roots = [each for each in functions if isinstance(each, Routine) and self.own_status(each)[0] == EMITTED]
        entered = [edge for edge in self.region_calls if self.side == OPENMP_DEVICE and self.follows(edge)]
        self.reached = self.graph.reached_from([*roots, *[edge.callee for edge in entered]], self.follows)
        for edge in entered:
            if edge.callee not in roots and edge.caller not in self.reached:
                self.reached[edge.callee] = edge

    def follows(self, edge: Edge) -> bool:
        """Whether a use makes its callee needed. On the host a kernel's name means only its stub.

        Any other use of the wrong side is an error. As in Clang, it hides those behind it only if it is
        a written call in a function that is emitted for its own sake.
        """
        caller, callee = edge.caller, edge.callee
        if not isinstance(caller, Routine) or not isinstance(callee, Routine):
            return False
        status = self.own_status(callee)[0]
        if status == CUDA_DISCARDED:
            written = callee.kind != CONSTRUCTOR and callee.kind != DESTRUCTOR
            return not callee.kernel and not (written and self.own_status(caller)[0] == EMITTED)
        return status in (EMITTED, UNKNOWN)

    def status(self, routine: Routine) -> str:
        own = self.own_status(routine)[0]
        if own != UNKNOWN or routine.body is None:
            return own
        if routine in self.reached:
            return EMITTED
        return OMP_DISCARDED if self.side == OPENMP_DEVICE and not routine.device_type else UNKNOWN

    def reason(self, routine: Routine) -> str:
        edge = self.reached.get(routine)
        if edge is not None and routine.body is not None and isinstance(edge.caller, Routine):
            in_region = self.side == OPENMP_DEVICE and edge in self.region_calls
            return f"it is used by {'a target region in ' * in_region}'{edge.caller.qualified_name()}'"
        return self.own_status(routine)[1]

    def stack(self, routine: Routine) -> list[Edge]:
        """The calls that lead to it, from its caller back to a function that is emitted for its own sake."""
        path: list[Edge] = []
        edge = self.reached.get(routine)
        while edge is not None:
            path.append(edge)
            edge = self.reached.get(edge.caller)
        return path


def is_internal(routine: Routine) -> bool:
    """Whether no other unit could call it."""
    scope: Scope | None = routine.home
    while scope is not None and scope.kind != BLOCK and scope.parent is not None:
        scope = scope.parent
    local = scope is not None and scope.kind == BLOCK and routine.owner is not None
    types = [referent(parameter).bare for parameter in routine.signature.parameters]
    hidden = any(isinstance(type, Class) and type.scope.namespace().anonymous for type in types)
    return routine.static or local or hidden or routine.home.namespace().anonymous
