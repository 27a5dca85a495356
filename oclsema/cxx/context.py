"""The state of one unit's check, and the traits through which a language built on C++ takes part."""

from __future__ import annotations

from bisect import bisect_right
from typing import Final

from oclsema.cxx.nodes import Declared, Launch
from oclsema.cxx.parse.cursor import Oracle, Parser
from oclsema.cxx.parse.tokens import Tokens
from oclsema.cxx.symbols import BLOCK, Definition, Object, Origin, Routine, Scope, Space
from oclsema.diagnostics.catalog.syntax import MISSING_SEMICOLON, STRAY_CHARACTER, SYNTAX
from oclsema.diagnostics.rule import Rule
from oclsema.diagnostics.sink import Finding, Sink
from oclsema.limits import CXX_NESTING, LimitExceeded
from oclsema.model.operand import Operand
from oclsema.model.symbols import NOWHERE, Body, Program, Symbol
from oclsema.model.types import Type
from oclsema.preprocess.characters import stray_message
from oclsema.preprocess.tokens import STRAY
from oclsema.sema.jumps import Jumps
from oclsema.syntax.nodes import Attribute, Node
from oclsema.tables.cxx import CxxEntry

MOST_NOTES: Final = 10

# What came of a call, least telling first.
CALL_DEPENDENT: Final = 0
CALL_RESOLVED: Final = 1
CALL_UNRESOLVED: Final = 2


class Library:
    """Declarations that stand in for headers."""

    def declarations(self, name: str) -> list[CxxEntry]:
        raise NotImplementedError

    def is_namespace(self, name: str) -> bool:
        raise NotImplementedError

    def may_declare(self, name: str) -> bool:
        raise NotImplementedError


class Targets:
    """Where functions run and what they may use. The unit's frame says who is asking."""

    def assign(self, routine: Routine, attributes: list[Attribute], uncertain: bool) -> None:
        """Give a new declaration its target. It is `uncertain` if an unknown macro may hold attributes."""
        raise NotImplementedError

    def infer(self, member: Routine, callees: list[Routine]) -> None:
        """Give a defaulted special member the target that its callees allow, or delete it."""
        raise NotImplementedError

    def distinguishes(self, new: Routine, old: Routine) -> bool:
        """Whether two declarations with one signature are different functions."""
        raise NotImplementedError

    def specializes(self, new: Routine, template: Routine) -> bool:
        raise NotImplementedError

    def preference(self, callee: Routine) -> int:
        raise NotImplementedError

    def refuse(self, pos: int, callee: Routine) -> None:
        """Report that only its preference kept a function from being chosen."""
        raise NotImplementedError

    def rejects_instance(self, routine: Routine) -> str:
        """Why substitution fails, if it does."""
        raise NotImplementedError

    def declared_function(self, routine: Routine, attributes: list[Attribute], declared: Declared) -> None:
        raise NotImplementedError

    def deduced_result(self, routine: Routine) -> None:
        raise NotImplementedError

    def declared_variable(self, variable: Object, attributes: list[Attribute], uncertain: bool) -> None:
        raise NotImplementedError

    def initialized(self, variable: Object, written: bool, result: Operand) -> None:
        """A lasting variable is defined, with an initializer `written` or not."""
        raise NotImplementedError

    def used_function(self, pos: int, routine: Routine) -> None:
        raise NotImplementedError

    def used_variable(self, pos: int, variable: Object) -> None:
        """Only for those that are lasting, or that belong to a function around the current lambda."""
        raise NotImplementedError

    def used_feature(self, pos: int, feature: str) -> None:
        """`feature` is 'throw', 'try' or 'variable-length array'."""
        raise NotImplementedError

    def used_assembly(self, pos: int, text: str, clobber: bool) -> None:
        """`text` is an operand's constraint, or the name of what is clobbered."""
        raise NotImplementedError

    def called(self, pos: int, routine: Routine, launched: bool) -> None:
        raise NotImplementedError

    def launched(self, node: Launch) -> None:
        raise NotImplementedError

    def pragma(self, pos: int, text: str) -> bool:
        """Whether it makes a region of the next statement, after which `leave_region` is called."""
        raise NotImplementedError

    def leave_region(self) -> None:
        raise NotImplementedError


class Cursor:
    """Which element of its packs a pattern is being read for. The first reading, at -1, finds how many there are."""

    def __init__(self) -> None:
        self.index = -1
        self.length = -1
        self.open = False  # This element is itself a pattern.


class Frame:
    """What is being checked: a body, an initializer, a class or a substitution."""

    def __init__(self, scope: Scope, origin: Origin | None) -> None:
        self.scope = scope
        self.origin = origin
        self.function: Routine | None = None
        self.variable: Object | None = None  # The non-local variable whose initializer this is.
        self.body: Body | None = None
        self.jumps: Jumps | None = None
        self.this: Type | None = None  # The class, with the member's qualifiers.
        self.cursor: Cursor | None = None
        self.unevaluated = False
        self.constant = False  # Evaluated while compiling, so nothing that it names is needed when the program runs.
        self.folding = False  # Calls of constexpr functions are to be run.
        self.borrowed = False  # A default argument or initializer, checked for the function that uses it.
        self.quiet = False  # Errors are trapped, and the first is kept in `failure`.
        self.failure = ""
        self.in_parameters = False
        self.skipped = False  # Part of the body was not checked.
        self.lazy = False  # In a template's instance, where members are checked only when used.
        self.delayed: list[Routine] | None = None  # Bodies that wait for the outermost class to end.
        self.values: dict[Object, int | float | None] | None = None  # The locals of a constexpr function being run.

    def only_folds(self, callee: Routine) -> bool:
        """Whether a call just computes a class's constant, for which compilers take a function of either side."""
        return self.folding and callee.constexpr and self.variable is not None and self.variable.owner is not None

    def within(self, scope: Scope) -> Frame:
        """A frame for the same function or variable, whose modes can be changed."""
        frame = Frame(scope, self.origin)
        frame.function = self.function
        frame.variable = self.variable
        frame.body = self.body
        frame.jumps = self.jumps
        frame.this = self.this
        frame.cursor = self.cursor
        frame.unevaluated = self.unevaluated
        frame.constant = self.constant
        frame.folding = self.folding
        frame.borrowed = self.borrowed
        frame.quiet = self.quiet
        frame.values = self.values
        return frame


class Unit:
    def __init__(self, tokens: Tokens, library: Library, sink: Sink, program: Program, standard: int) -> None:
        self.tokens = tokens
        self.library = library
        self.sink = sink
        self.program = program
        self.standard = standard
        self.targets = Targets()
        self.oracle = Oracle()
        self.globals = Space(None, "", "")
        self.globals.twin = Space(None, "", "")
        self.globals.twin.asked = set()
        self.frame = Frame(self.globals, None)
        self.depth = 0
        self.all_read = True  # No header is missing, and no declaration was skipped.
        self.lone_extern = False  # After `extern "C"` with no brace, a variable is only declared.
        self.c_linkage = False  # Inside `extern "C"`.
        self.packing = False  # `#pragma pack` was seen, so sizes are in doubt.
        self.loaded: set[CxxEntry] = set()
        self.entries: list[CxxEntry] = []  # Those that were parsed, and where the tokens of each begin.
        self.entry_starts: list[int] = []
        self.faulty_entries: list[tuple[CxxEntry, str]] = []
        self.skipped_names: set[str] = set()  # Functions that a skipped declaration may have declared.
        self.namesakes: dict[str, int] = {}  # How many functions of each name the user's namespaces have.
        self.member_templates: set[str] = set()
        self.out_of_line: dict[int, Definition] = {}  # For members of templates, by their first declaration.
        self.static_definitions: dict[int, Definition] = {}
        self.wanted: list[Routine] = []
        self.instantiations = 0
        self.literals: dict[str, Operand] = {}
        self.results: dict[str, Operand] = {}  # Of constexpr calls.
        self.last_named: Object | None = None  # For `decltype`, which gives a variable's type as it was declared.
        self.steps = 0
        self.must_finish = False  # The constexpr call under way is one whose value the language requires.
        self.evaluations = 0  # Constexpr calls under way.
        self.reported: set[str] = set()

        self.calls: dict[int, int] = {}
        self.callers: dict[int, Routine] = {}
        self.gaps: dict[int, str] = {}
        self.checked: set[int] = set()
        self.skipped: set[int] = set()

    def parser(self, pos: int) -> Parser:
        return Parser(self.tokens, self.oracle, pos)

    def enter(self, frame: Frame) -> Frame:
        """Make `frame` current, and give the one to `leave` to."""
        outer = self.frame
        self.frame = frame
        return outer

    def leave(self, outer: Frame) -> None:
        """Return from a frame made by `within`. What failed in it has failed in the outer one too."""
        if self.frame.failure and not outer.failure:
            outer.failure = self.frame.failure
        self.frame = outer

    def open_block(self) -> Scope:
        """Begin a block scope, and give the one to go back to."""
        outer = self.frame.scope
        self.frame.scope = Scope(BLOCK, outer)
        return outer

    def descend(self, pos: int) -> None:
        self.depth += 1
        if self.depth > CXX_NESTING:
            raise LimitExceeded(f"expressions and templates are nested more than {CXX_NESTING} levels deep", pos)

    def place(self, pos: int) -> int:
        """The position for a symbol declared here."""
        return pos if pos < self.tokens.user_end else NOWHERE

    def entry_at(self, pos: int) -> CxxEntry | None:
        """The table's entry whose text has this position."""
        return None if pos < self.tokens.user_end else self.entries[bisect_right(self.entry_starts, pos) - 1]

    def record(self, node: Node, symbol: Symbol) -> None:
        body = self.frame.body
        if body is not None and 0 <= node.pos - body.start < len(body.referents):
            body.referents[node.pos - body.start] = symbol

    def report(self, rule: Rule, pos: int, message: str) -> Finding:
        """An error that no header could excuse. Each place gets one, however often its template is instantiated."""
        frame = self.frame
        frame.failure = frame.failure or message
        if frame.body is not None and not frame.quiet:
            frame.body.failed = True
        label = f"{pos} {rule.code}"
        if frame.quiet or not 0 <= pos < self.tokens.user_end or label in self.reported:
            return Finding(rule, pos, message)
        self.reported.add(label)
        return self.explain_origin(self.sink.report(rule, pos, message), frame.origin)

    def error(self, rule: Rule, pos: int, message: str) -> Finding:
        """An error of C++ itself. Where something was not read, that may be the cause, so it is only a gap."""
        entry = self.entry_at(pos)
        if entry is not None and not self.frame.quiet:
            self.faulty_entries.append((entry, message))
        origin = self.frame.origin
        if (self.all_read and (origin is None or not origin.doubtful)) or self.frame.quiet:
            return self.report(rule, pos, message)
        if self.frame.body is not None:
            self.frame.body.failed = True
        self.gap(pos, message)
        return Finding(rule, pos, message)

    def unreadable(self, p: Parser) -> None:
        """Account for what the parser gave up on. It may have declared anything, so later errors are in doubt."""
        if p.unmodelled:
            self.gap(p.problem_pos, p.problem)
            if self.frame.body is not None:
                self.frame.body.failed = True
        elif p.kinds[p.problem_pos] == STRAY and p.problem_pos < len(self.tokens.source):
            self.report(STRAY_CHARACTER, p.problem_pos, stray_message(self.tokens.source[p.problem_pos]))
        else:
            rule = MISSING_SEMICOLON if p.problem.startswith("expected ';'") else SYNTAX
            self.error(rule, p.problem_pos, p.problem).after = p.problem_after
        self.frame.skipped = True
        if p.problem_pos < self.tokens.user_end and not self.frame.quiet:
            if self.frame.body is None:
                self.all_read = False
            else:
                self.frame.scope.open = True

    def explain_origin(self, finding: Finding, origin: Origin | None) -> Finding:
        while origin is not None and len(finding.notes) < MOST_NOTES:
            finding.note(self.place(origin.pos), f"in the instantiation of '{origin.describe()}', needed here")
            origin = origin.outer
        return finding

    def gap(self, pos: int, reason: str) -> None:
        if 0 <= pos < self.tokens.user_end and not self.frame.quiet:
            self.gaps.setdefault(pos, reason)

    def count_call(self, pos: int, outcome: int, reason: str = "") -> None:
        frame = self.frame
        if frame.unevaluated or (frame.quiet and frame.constant) or pos >= self.tokens.user_end:
            return
        if frame.quiet and outcome == CALL_RESOLVED:
            outcome, reason = CALL_UNRESOLVED, "this call is in the arguments of what may be a macro"
        self.calls[pos] = max(outcome, self.calls.get(pos, outcome))
        if frame.function is not None:
            self.callers[pos] = frame.function
        if outcome == CALL_UNRESOLVED:
            self.gaps.setdefault(pos, reason)
