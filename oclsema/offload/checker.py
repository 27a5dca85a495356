"""What the C++ front end asks and tells as it checks one side of a unit."""

from __future__ import annotations

from typing import Final

from oclsema.cxx.context import Targets, Unit
from oclsema.cxx.nodes import Declared, Launch
from oclsema.cxx.symbols import CONSTRUCTOR, DESTRUCTOR, Object, Routine
from oclsema.cxx.types import Class, Foreign, Reference, element_of
from oclsema.diagnostics.catalog.offload import (
    DEVICE_VARIABLE,
    HOST_ONLY_FEATURE,
    KERNEL_LAUNCH,
    TARGET_OVERLOAD,
    WRONG_SIDE_ASSEMBLY,
    WRONG_SIDE_CALL,
    WRONG_SIDE_VARIABLE,
)
from oclsema.diagnostics.rule import Rule
from oclsema.diagnostics.sink import Finding
from oclsema.model.operand import KNOWN, Operand
from oclsema.model.types import CONST, Unknown
from oclsema.offload import assembly, functions, targets, variables
from oclsema.offload.attributes import check_parameters
from oclsema.offload.deferred import Deferred
from oclsema.offload.emission import Emission
from oclsema.offload.openmp import OpenMP
from oclsema.offload.targets import BOTH, DEVICE, GLOBAL, HOST, UNKNOWN, spelt
from oclsema.options.build import Options
from oclsema.overload import HOST_DEVICE, NEVER, WRONG_SIDE
from oclsema.syntax.nodes import Attribute

HANDLES: Final = frozenset({"device_builtin_texture_type", "device_builtin_surface_type"})  # Each side has them.


class Checker(Targets):
    def __init__(self, cx: Unit, options: Options, emission: Emission) -> None:
        self.cx = cx
        self.options = options
        self.on_device = emission.side == "device"
        self.cuda = options.language in ("cuda", "hip")
        self.nvcc = options.compiler == "nvcc"
        self.graph = emission.graph
        self.emission = emission
        self.deferred = Deferred(cx)
        self.openmp = (
            OpenMP(cx, options.openmp, emission, self.deferred) if options.openmp and not self.on_device else None
        )
        self.forced = 0  # Open `force_cuda_host_device` regions.
        self.forced_at: set[int] = set()  # What was declared in one, for when it is instantiated.

    def caller(self) -> str:
        """The target of the function, or of the variable whose initializer this is."""
        frame = self.cx.frame
        if frame.function is not None:
            return frame.function.target
        if frame.variable is None:
            return BOTH
        memory = frame.variable.memory
        return UNKNOWN if memory == variables.UNSURE else DEVICE if memory else HOST

    def is_other_side(self) -> bool:
        """Whether this pass only parses the caller. nvcc does not mind what such code uses."""
        return self.caller() in ((HOST,) if self.on_device else (DEVICE, GLOBAL))

    def describe_caller(self) -> str:
        frame = self.cx.frame
        if frame.function is not None:
            return f"the {spelt(frame.function.target)} function '{frame.function.qualified_name()}'"
        variable = frame.variable
        return (
            "this"
            if variable is None
            else f"the initializer of the {spelt(variable.memory or HOST)} variable '{variable.name}'"
        )

    # Declarations

    def assign(self, routine: Routine, attributes: list[Attribute], uncertain: bool) -> None:
        if self.cuda:
            functions.assign(
                self.cx,
                routine,
                attributes,
                uncertain,
                (self.forced > 0 and not self.cx.frame.lazy) or routine.first in self.forced_at,
            )
            if self.forced and routine.target == BOTH and not self.cx.frame.lazy:
                self.forced_at.add(routine.first)
        else:
            routine.target = HOST

    def infer(self, member: Routine, callees: list[Routine]) -> None:
        functions.infer(member, callees)

    def distinguishes(self, new: Routine, old: Routine) -> bool:
        return not (self.nvcc and functions.unite(new, old)) and functions.distinguishes(self.cx, new, old)

    def specializes(self, new: Routine, template: Routine) -> bool:
        return self.nvcc or functions.specializes(new, template)

    def rejects_instance(self, routine: Routine) -> str:
        return functions.wrong_result(routine)

    def declared_function(self, routine: Routine, attributes: list[Attribute], declared: Declared) -> None:
        if self.openmp is not None:
            self.openmp.declared(routine)
        if attributes and self.cuda:
            functions.check_declaration(self.cx, routine, attributes, declared.pos)
        function = declared.function()
        if function is not None and self.cuda:
            check_parameters(self.cx, routine, function)

    def deduced_result(self, routine: Routine) -> None:
        functions.check_result(self.cx, routine, routine.pos)

    def declared_variable(self, variable: Object, attributes: list[Attribute], uncertain: bool) -> None:
        if self.openmp is not None:
            self.openmp.declared(variable)
        if self.cuda:
            variables.place(self.cx, variable, attributes, uncertain, self.options.relocatable_device_code or self.nvcc)
        function = variable.function
        if variable.memory == variables.SHARED and not variable.storage and function is not None:
            message = f"a __shared__ variable needs device code, so it cannot be in {self.describe_caller()}"
            if function.target == HOST:
                self.cx.report(DEVICE_VARIABLE, variable.first, message)
            elif function.target == BOTH and not self.on_device:
                self.deferred.hold(function, DEVICE_VARIABLE, variable.first, message)

    def initialized(self, variable: Object, written: bool, result: Operand) -> None:
        variables.check_initializer(self.cx, variable, written, result)

    def pragma(self, pos: int, text: str) -> bool:
        if text.startswith("clang force_cuda_host_device"):
            if text.endswith("end") and not self.forced:
                self.cx.report(TARGET_OVERLOAD, pos, "this ends no 'force_cuda_host_device begin'")
            self.forced = max(0, self.forced + (1 if text.endswith("begin") else -1))
        return self.openmp is not None and text.startswith("omp") and self.openmp.pragma(pos, text)

    def leave_region(self) -> None:
        if self.openmp is not None:
            self.openmp.leave_region()

    # Uses

    def preference(self, callee: Routine) -> int:
        frame = self.cx.frame
        caller = self.caller()
        variable = frame.variable if frame.function is None else None
        if variable is not None and caller == DEVICE and (callee.kind == CONSTRUCTOR or callee.kind == DESTRUCTOR):
            # Only an empty one is allowed, and that is never really called.
            return max(targets.preference(caller, callee.target, self.on_device), HOST_DEVICE)
        preference = targets.preference(caller, callee.target, self.on_device)
        return WRONG_SIDE if preference == NEVER and frame.borrowed and frame.function is not None else preference

    def wrong_side(self, callee: Routine) -> str:
        name = callee.qualified_name()
        subject = (
            f"'{name}', which is only for the {callee.target},"
            if callee.opaque
            else f"the {spelt(callee.target)} function '{name}'"
        )
        return f"{subject} cannot be used in {self.describe_caller()}"

    def note_callee(self, finding: Finding, callee: Routine) -> None:
        if callee.implicit:
            finding.note(callee.pos, "it takes its target from the bases and members of this class")
        else:
            wanted = "__device__" if callee.target == HOST else "__host__"
            finding.note(callee.pos, f"'{callee.name}' is declared here, without {wanted}")

    def refuse(self, pos: int, callee: Routine) -> None:
        # Clang may not mind either: that depends on how the callee is declared, which for an opaque one is unknown.
        if not ((self.nvcc or callee.opaque) and self.is_other_side()):
            self.note_callee(self.cx.report(WRONG_SIDE_CALL, pos, self.wrong_side(callee)), callee)

    def used_function(self, pos: int, routine: Routine) -> None:
        frame = self.cx.frame
        function = frame.function
        if function is not None:
            edge = self.graph.add(function, routine, pos)
            if self.openmp is not None:
                self.openmp.used_function(edge)
        if self.preference(routine) > WRONG_SIDE or (function is not None and function.pos < 0):
            return
        if function is not None:
            self.note_callee(self.deferred.hold(function, WRONG_SIDE_CALL, pos, self.wrong_side(routine)), routine)

    def called(self, pos: int, routine: Routine, launched: bool) -> None:
        cx = self.cx
        if launched and routine.target and not routine.kernel:
            finding = cx.report(KERNEL_LAUNCH, pos, f"'{routine.name}' is not __global__, so it cannot be launched")
            finding.note(routine.pos, "it is declared here")
        elif routine.kernel and not launched:
            finding = cx.report(KERNEL_LAUNCH, pos, f"'{routine.name}' is a kernel: launch it with <<<grid, block>>>")
            finding.note(routine.pos, "it is declared here")
        elif cx.frame.variable is not None and cx.frame.function is None and self.preference(routine) == NEVER:
            self.refuse(pos, routine)

    def launched(self, node: Launch) -> None:
        function = self.cx.frame.function
        if function is None or (self.options.relocatable_device_code and self.options.language != "hip"):
            return
        if function.written_target in (DEVICE, GLOBAL) or (function.written_target == BOTH and self.on_device):
            why = (
                "HIP does not allow that"
                if self.options.language == "hip"
                else "that needs -fgpu-rdc (nvcc: -rdc=true)"
            )
            self.cx.report(KERNEL_LAUNCH, node.opening, f"{self.describe_caller()} launches a kernel; {why}")

    def in_device_code(self, rule: Rule, pos: int, message: str) -> Finding:
        """An error at once in a device function, and in a host-device one if the device emits it."""
        function = self.cx.frame.function
        if function is not None and not self.cx.frame.quiet and not (self.nvcc and self.is_other_side()):
            if (function.target == DEVICE or function.target == GLOBAL) and not self.cx.frame.borrowed:
                return self.cx.report(rule, pos, message)
            if function.target != HOST and function.target != UNKNOWN and self.on_device:
                return self.deferred.hold(function, rule, pos, message)
        return Finding(rule, pos, message)

    def used_variable(self, pos: int, variable: Object) -> None:
        function = self.cx.frame.function
        if function is not None and self.openmp is not None:
            self.openmp.used_variable(pos, variable, function)
        placeless = is_on_host(variable) or (variable.memory == "managed" and self.options.language == "hip")
        if function is None and self.on_device and self.caller() == DEVICE and placeless:
            kind = spelt(variable.memory or HOST)
            message = f"the {kind} variable '{variable.name}' cannot be used in {self.describe_caller()}"
            self.cx.report(WRONG_SIDE_VARIABLE, pos, message).note(variable.pos, "it is declared here")
        if function is None or not self.cuda:
            return
        if not variable.lasting:
            self.captured(pos, variable, function)
        elif "device_only" in variable.traits:
            if not self.on_device and (function.target == HOST or function.target == BOTH):
                message = (
                    f"'{variable.name}' exists only on the device, so it cannot be used in {self.describe_caller()}"
                )
                self.deferred.hold(function, WRONG_SIDE_VARIABLE, pos, message)
        elif self.on_device and function.target != HOST and is_on_host(variable):
            message = f"the __host__ variable '{variable.name}' cannot be used in {self.describe_caller()}"
            finding = self.in_device_code(WRONG_SIDE_VARIABLE, pos, message)
            finding.note(variable.pos, "it is declared here, without __device__ or __constant__")

    def captured(self, pos: int, variable: Object, function: Routine) -> None:
        closure, owner = function.closure, variable.function
        if closure is None or owner is None or owner.target != HOST or function.enclosing is not owner:
            return
        listed = [capture.by_reference for capture in closure.captures if capture.name == variable.name]
        if self.on_device and (listed[0] if listed else closure.by_reference) and not variable.operand.flags & KNOWN:
            message = f"a lambda that runs on the device cannot capture the host's '{variable.name}' by reference"
            self.deferred.hold(function, WRONG_SIDE_VARIABLE, pos, message)

    def used_feature(self, pos: int, feature: str) -> None:
        keyword = feature == "throw" or feature == "try"
        if keyword or self.on_device:
            named = f"'{feature}'" if keyword else f"a {feature}"
            self.in_device_code(HOST_ONLY_FEATURE, pos, f"{named} cannot be used in {self.describe_caller()}")

    def used_assembly(self, pos: int, text: str, clobber: bool) -> None:
        function = self.cx.frame.function
        if function is None or not self.cuda or (self.on_device and self.options.language == "hip"):
            return
        problem = assembly.objection(text, clobber, "ptx" if self.on_device else "host")
        if problem and not self.nvcc:
            self.deferred.hold(function, WRONG_SIDE_ASSEMBLY, pos, problem)

    def finish(self) -> None:
        if self.openmp is not None:
            self.openmp.assign_device_types()
        self.emission.settle(self.cx.program.functions)
        if self.openmp is not None:
            self.openmp.check_uses()
        self.deferred.release(self.emission)


def is_on_host(variable: Object) -> bool:
    """Constants are copied to the device, and a function's statics live where it runs."""
    if variable.memory or (variable.function is not None and variable.function.target != HOST):
        return False
    if isinstance(variable.type.bare, Reference):
        return variable.dynamic
    if isinstance(element_of(variable.type).bare, Unknown):
        # Its type may be const, or that of a texture.
        return variable.pos < 0 or (
            isinstance(variable.type.bare, Foreign) and variable.type.bare.member.target == HOST
        )
    inner = variable.type.bare
    if isinstance(inner, Class) and not HANDLES.isdisjoint(inner.attributes):
        return False
    valueless = variable.storage == "extern" and not variable.defined and variable.pos >= 0
    return variable.dynamic or valueless or not variable.type.qualifiers & CONST
