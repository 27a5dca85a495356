"""The state of checking one unit."""

from __future__ import annotations

from oclsema.diagnostics.catalog.names import REDEFINITION
from oclsema.diagnostics.catalog.portability import MISSING_PRAGMA, NOT_IN_VERSION
from oclsema.diagnostics.catalog.restrictions import HALF_PRECISION, UNAVAILABLE
from oclsema.diagnostics.rule import Rule
from oclsema.diagnostics.sink import Finding, Sink
from oclsema.model.operand import INVALID, Operand
from oclsema.model.scopes import Scopes
from oclsema.model.symbols import Body, Function, Program, Symbol, Typedef, Variable
from oclsema.model.types import GENERIC, PRIVATE, Type
from oclsema.opencl.library import Library
from oclsema.options.build import Options
from oclsema.options.target import Target
from oclsema.preprocess.stream import TokenStream
from oclsema.sema.jumps import Jumps
from oclsema.syntax.nodes import Empty


class Frame:
    """The function or block literal whose body is being checked."""

    def __init__(self, function: Function, body: Body, result: Type | None, sink: Sink) -> None:
        self.function = function
        self.body = body
        self.result = result  # None until a block's first return settles it.
        self.inferring = result is None
        self.jumps = Jumps(sink)


class Context:
    def __init__(self, stream: TokenStream, options: Options, target: Target, library: Library, sink: Sink) -> None:
        self.stream = stream
        self.options = options
        self.target = target
        self.library = library
        self.sink = sink
        self.pointer_size = target.address_bits // 8
        self.pointee_space = GENERIC if target.generic else PRIVATE

        self.program = Program()
        self.file_scope = self.program.file_scope = Body(Empty(0), 0, len(stream.tokens))
        self.operands = self.file_scope.operands
        self.referents = self.file_scope.referents

        self.names = Scopes()
        self.tags = Scopes()
        self.linked: dict[str, Symbol] = {}  # Declared in a block, but with linkage.
        self.overloads: dict[tuple[str, tuple[object, ...]], Function] = {}  # By name and parameters.
        self.lost_names: set[str] = set()  # In text skipped after a syntax error, which may have declared them.
        self.literals: dict[str, Operand] = {}
        self.parameters: list[Variable] = []  # Those of the function declarator last read.
        self.frame: Frame | None = None
        self.block_level = 0  # The scope level of the innermost block literal. It captures what is below that.
        self.open_records: list[Type] = []
        self.depth = 0
        self.suggestions = 0

        self.enabled: set[str] = set()  # By pragma.
        self.half = False  # Whether half is a number here.
        self.packing = [0]

    def report(self, rule: Rule, pos: int, message: str) -> Finding:
        return self.sink.report(rule, pos, message)

    def fail(self, rule: Rule, pos: int, message: str) -> Operand:
        self.sink.report(rule, pos, message)
        return INVALID

    def enter(self) -> None:
        self.names.enter()
        self.tags.enter()

    def leave(self) -> None:
        self.names.leave()
        self.tags.leave()

    def find(self, name: str) -> Symbol | None:
        binding = self.names.bindings.get(name)
        return self.library.lookup(name) if binding is None else binding.symbol

    def may_suggest(self) -> bool:
        """Searching for a similar name is slow, and past a few it is not a typo that is the cause."""
        self.suggestions += 1
        return self.suggestions <= 20

    def value_names(self) -> list[str]:
        builtins = [name for name in self.library.names() if name not in self.library.type_names]
        return builtins + [name for name, each in self.names.bindings.items() if not isinstance(each.symbol, Typedef)]

    def redefined(self, name: str, pos: int, previous: Symbol) -> None:
        how = "the name of a built-in" if previous.pos == -1 else "already defined"
        self.report(REDEFINITION, pos, f"'{name}' is {how}").note(previous.pos, "it is defined here")

    def is_available(self, symbol: Symbol, pos: int) -> bool:
        """Whether this dialect has a built-in; if it does not, say what would."""
        if symbol.needs:
            self.lacks(pos, f"'{symbol.name}'", symbol.needs)
        elif symbol.unportable:
            self.report(
                NOT_IN_VERSION, pos, f"Clang accepts '{symbol.name}', but other compilers need {symbol.unportable}"
            )
        return not symbol.needs

    def lacks(self, pos: int, what: str, needs: str) -> None:
        self.report(UNAVAILABLE, pos, f"{what} needs {needs}")

    def since_2(self, feature: str) -> str:
        """What supplies a part of OpenCL C 2.0 that 3.0 makes optional."""
        return "-cl-std=CL2.0" if self.target.version < 200 else f"the feature {feature}"

    def any_storage(self) -> bool:
        return "cl_clang_storage_class_specifiers" in self.enabled

    def expect_pragma(self, pos: int, what: str, extension: str) -> None:
        if extension not in self.enabled:
            self.report(MISSING_PRAGMA, pos, f"{what} needs '#pragma OPENCL EXTENSION {extension} : enable' before it")

    def refuse_half(self, pos: int, what: str, otherwise: str = "") -> Operand:
        needs = "'#pragma OPENCL EXTENSION cl_khr_fp16 : enable'" if self.target.fp16 else "the extension cl_khr_fp16"
        return self.fail(HALF_PRECISION, pos, f"{what} needs {needs}{otherwise}")
