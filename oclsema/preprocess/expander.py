"""Macro replacement.

Tokens are shared, so they cannot say which expansion they came through. Only an expansion that starts in a file's own
text is recorded. To explain one of its tokens, it is run again with `origins` set, on copies that can be told apart.
"""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from oclsema import limits
from oclsema.preprocess import macros as m
from oclsema.preprocess import tokens as t
from oclsema.preprocess.lexer import lex_line
from oclsema.preprocess.macros import Macro, MacroTable, Part
from oclsema.preprocess.tokens import Token
from oclsema.source import SourceFile

_NO_TOKENS: Final[list[Token]] = []


class Surroundings:
    """What an expansion needs from the unit around it."""

    def more_text(self) -> list[Token] | None:
        """Arguments run on past a directive: obey it, and give the text after it."""
        return None

    def compute(self, name: Token, operand: list[Token], site: Token) -> list[Token]:
        """What a built-in macro stands for. `site` is the last token of the file's own text that led to it."""
        return []

    def misuse(self, site: Token, message: str, macro: Macro | None) -> None:
        """Report an error."""

    def position(self, token: Token) -> int:
        return -1


@final
class Expansion:
    """The output from `start` to `end` replaced `source[first:last]`."""

    def __init__(self, start: int, end: int, source: list[Token], first: int, last: int, time: int) -> None:
        self.start = start
        self.end = end
        self.source = source
        self.first = first
        self.last = last
        self.time = time  # In changes to the macro table.
        self.computed: list[list[Token]] | None = None  # What built-in macros gave, in order.


@final
class _Context:
    """Tokens that are being read: a file's text, an argument, or a macro's replacement."""

    def __init__(self, tokens: list[Token], macro: Macro | None) -> None:
        self.tokens = tokens
        self.index: i64 = 0
        self.macro = macro


@final
class _Call:
    def __init__(self, name: Token, macro: Macro, arguments: list[list[Token]]) -> None:
        self.name = name
        self.macro = macro
        self.arguments = arguments
        self.expanded: list[list[Token] | None] = [None] * len(arguments)
        self.omits_variadic = False


@final
class Expander:
    def __init__(self, macros: dict[str, Macro], cxx: bool, surroundings: Surroundings) -> None:
        self.macros = macros
        self.cxx = cxx
        self.surroundings = surroundings
        self.origins: dict[Token, tuple[Token, Macro]] | None = None  # The use of a macro that gave each token.
        self.steps: i64 = 0
        self._step_limit: i64 = 0
        self._stack: list[_Context] = []
        self._bottom: i64 = 0  # The context at whose end the present argument or text ends.
        self._depth: i64 = 0  # Of arguments within arguments.
        self._active: set[Macro] = set()
        self._painted: set[Token] = set()  # Names met within their own macro, which stay as they are for good.
        self._in_line = self._in_condition = False
        self._owes_space = False  # A macro with a space before it has just vanished.
        self._computed: list[list[Token]] | None = None
        self._passed: list[list[Token]] = []  # Text that the present use has run through to its end.
        # The use that began in the text, and the name and end of the innermost use that is written there.
        self._root = self._site = self._site_end = Token(t.END, "", SourceFile("", b""), 0, False)
        self._comma = self._root  # The last that parted two arguments.

    def expand_text(self, tokens: list[Token], out: list[Token], table: MacroTable, uses: list[Expansion]) -> None:
        """Append a file's text to `out`, and the expansions that it holds to `uses`."""
        macros = self.macros
        text = _Context(tokens, None)
        self._stack = [text]
        i: i64 = 0
        while i < len(tokens):
            token = tokens[i]
            i += 1
            if token.kind == t.NAME and token.text in macros:
                first, start = i - 1, len(out)
                text.index = i
                self._begin(token)
                if self._replace(token, macros[token.text], out):
                    self._rescan(1, out)
                    uses.append(self._record(start, len(out), first, len(table.changes)))
                    self._check_size(out, token)
                tokens, i = text.tokens, text.index
            else:
                out.append(token)
        if tokens:
            self._check_size(out, tokens[-1])

    def abandon(self, steps: i64) -> None:
        """Forget a text that an exception broke off. `steps` is the count from before it."""
        self.steps = steps
        self._bottom = self._depth = 0
        self._owes_space = False
        self._active.clear()

    def _check_size(self, out: list[Token], token: Token) -> None:
        if len(out) > limits.TOKENS:
            self._root = token
            raise self._exceeded(f"the unit has more than {limits.TOKENS:,} tokens after preprocessing")

    def expand_line(self, tokens: list[Token], condition: bool = False) -> list[Token]:
        """Expand tokens that stand alone. In a condition, the operand of `defined` is left as it is."""
        out: list[Token] = []
        if tokens:
            self._begin(tokens[0])
            self._in_line, self._in_condition = True, condition
            self._stack = [_Context(tokens, None)]
            self._rescan(0, out)
        return out

    def spend(self, steps: i64, token: Token) -> None:
        """Count work that is done outside any expansion."""
        self._begin(token)
        self._spend(steps)

    def _begin(self, root: Token) -> None:
        self._root = self._site = self._site_end = root
        self._step_limit = min(self.steps + limits.STEPS_FOR_EACH_USE, limits.STEPS_FOR_EACH_UNIT)
        self._computed = None
        if self._painted:
            self._painted.clear()

    def _record(self, start: int, end: int, first: int, time: int) -> Expansion:
        text = self._stack[0]
        use = Expansion(start, end, text.tokens, first, text.index, time)
        use.computed = self._computed
        if self._passed:
            self._passed[0] = self._passed[0][first:]
            use.source = [token for passed in self._passed for token in passed] + text.tokens[: text.index]
            use.first, use.last = 0, len(use.source)
            self._passed = []
        return use

    def _spend(self, steps: i64) -> None:
        self.steps += steps
        if self.steps > self._step_limit:
            if self.steps > limits.STEPS_FOR_EACH_UNIT:
                raise self._exceeded(f"preprocessing the unit takes more than {limits.STEPS_FOR_EACH_UNIT:,} steps")
            raise self._exceeded(f"expanding '{self._root.text}' takes more than {limits.STEPS_FOR_EACH_USE:,} steps")

    def _exceeded(self, message: str) -> limits.LimitExceeded:
        return limits.LimitExceeded(message, self.surroundings.position(self._root))

    def _rescan(self, floor: i64, out: list[Token]) -> None:
        """Read the contexts above `floor` to their ends."""
        macros, stack = self.macros, self._stack
        while len(stack) > floor:
            context = stack[-1]
            tokens, i = context.tokens, context.index
            while i < len(tokens):
                token = tokens[i]
                i += 1
                if self._owes_space:
                    self._owes_space = False
                    token = self._spaced(token, True)
                if token.kind == t.NAME:
                    if token.text in macros:
                        context.index = i
                        self._replace(token, macros[token.text], out)
                        break
                    if self._in_condition and token.text == "defined" and self._depth == 0:
                        context.index = i
                        out.append(token)
                        self._pass_defined_operand(out)
                        break
                out.append(token)
            else:
                self._pop()
        self._owes_space = False

    def _pop(self) -> Macro | None:
        macro = self._stack.pop().macro
        if macro is not None:
            self._active.discard(macro)
        return macro

    def _next_is(self, kind: int) -> bool:
        """Whether the next token is of this kind. The contexts that are read to their ends are left on the way."""
        while True:
            context = self._stack[-1]
            if context.index < len(context.tokens):
                return context.tokens[context.index].kind == kind
            if len(self._stack) == self._bottom + 1:
                return False
            self._pop()

    def _take(self) -> Token:
        context = self._stack[-1]
        context.index += 1
        return context.tokens[context.index - 1]

    def _pass_defined_operand(self, out: list[Token]) -> None:
        for kind in (t.LPAREN, t.NAME):
            if self._next_is(kind):
                out.append(self._take())

    def _is_written(self, token: Token) -> bool:
        """Whether it stands in the text at the present use, and not in a definition."""
        return token.file is self._root.file and token.offset >= self._root.offset

    def _replace(self, name: Token, macro: Macro, out: list[Token]) -> bool:
        """Start on a macro's replacement. If this is no use of it after all, pass the name on and return False."""
        form = macro.read(self.cxx).form
        if form != m.CONSTANT and (
            (self._active and macro in self._active) or (self._painted and name in self._painted)
        ):
            out.append(self._paint(name))
            return False
        if self._is_written(name):
            self._site = self._site_end = name
        if form >= m.COMPUTED:
            return self._compute(name, macro, out)
        parts = macro.parts
        if parts is None:
            tokens = self._from_body(macro.body, name, macro)
        else:
            call = _Call(name, macro, [])
            if form == m.FUNCTION:
                if not self._next_is(t.LPAREN):
                    out.append(name)
                    return False
                arguments = self._split_arguments(macro, len(macro.parameters or ()) if macro.variadic else -1)
                if not arguments:
                    return True
                if not self._take_arguments(call, arguments):
                    out.append(self._paint(name))
                    return True
            tokens = self._substitute(parts, call)
        self._spend(len(tokens) + 1)
        if not tokens:
            self._owes_space = name.spaced
            return True
        # Spacing shows only through '#' and in a header's name, so what goes straight to the output needs no copy.
        if tokens[0].spaced != name.spaced and (self._depth > 0 or self._in_line):
            tokens = [self._spaced(tokens[0], name.spaced), *tokens[1:]]
        if form == m.CONSTANT:
            out.extend(tokens)
        else:
            self._active.add(macro)
            self._stack.append(_Context(tokens, macro))
        return True

    def _compute(self, name: Token, macro: Macro, out: list[Token]) -> bool:
        if macro.form == m.POISONED:
            self.surroundings.misuse(self._site, f"'{name.text}' is forbidden by '#pragma GCC poison'", None)
        if macro.form in (m.POISONED, m.INERT) or (self._depth > 0 and name.text == "_Pragma"):
            out.append(name)  # A pragma in an argument takes effect where the argument lands.
            return False
        operand = _NO_TOKENS
        if macro.form == m.OPERATOR and self._next_is(t.LPAREN):
            arguments = self._split_arguments(macro, 1)
            operand = arguments[0] if arguments else operand
            if (
                operand
                and operand[0].kind != t.LESS
                and name.text.startswith(("_Pragma", "__has_include", "__has_embed"))
            ):
                operand = self._expand_argument(operand)
        result = self.surroundings.compute(name, operand, self._site_end)
        if self._computed is None:
            self._computed = []
        self._computed.append(result)
        self._spend(1)
        for token in result:
            out.append(self._inherit(Token(token.kind, token.text, name.file, name.offset, name.spaced), name))
        return True

    def _take_arguments(self, call: _Call, arguments: list[list[Token]]) -> bool:
        macro = call.macro
        count = len(macro.parameters or ())
        if len(arguments) == 1 and not arguments[0]:
            if count == 0:
                arguments.pop()
            call.omits_variadic = self.cxx  # GNU's reading of F(), which standard C does not allow.
        if macro.variadic and len(arguments) == count - 1:
            call.omits_variadic = True
            arguments.append(_NO_TOKENS)
        if len(arguments) != count:
            needed = count - macro.variadic
            takes = f"{'at least ' if macro.variadic else ''}{needed} argument{'' if needed == 1 else 's'}"
            message = f"macro '{macro.name}' takes {takes}, but is given {len(arguments)}"
            context = self._stack[-1]
            culprit = context.tokens[context.index - 1]
            if len(arguments) > count:
                culprit = arguments[count][0] if arguments[count] else self._comma
            self.surroundings.misuse(culprit if self._is_written(culprit) else self._site, message, macro)
            return False
        call.arguments = arguments
        call.expanded = [None] * count
        return True

    def _split_arguments(self, macro: Macro, most: i64) -> list[list[Token]]:
        """Read from '(' to its ')'. The last of `most` arguments keeps its commas. Empty if there is no ')'."""
        self._take()
        argument: list[Token] = []
        arguments = [argument]
        depth: i64 = 0
        while True:
            context = self._stack[-1]
            tokens, i = context.tokens, context.index
            while i < len(tokens):
                token = tokens[i]
                i += 1
                kind = token.kind
                if kind == t.LPAREN:
                    depth += 1
                    if depth > limits.NESTING:
                        raise self._exceeded(f"macro arguments are nested more than {limits.NESTING} deep")
                elif kind == t.RPAREN:
                    if depth == 0:
                        self._spend(i - context.index)
                        context.index = i
                        if self._is_written(token):
                            self._site_end = token
                        return arguments
                    depth -= 1
                elif kind == t.COMMA and depth == 0 and len(arguments) != most:
                    self._comma = token
                    argument = []
                    arguments.append(argument)
                    continue
                argument.append(token)
            context.index = i
            if not self._leave_context(arguments):
                self.surroundings.misuse(self._site, f"missing ')' after the arguments of '{macro.name}'", macro)
                return []

    def _leave_context(self, arguments: list[list[Token]]) -> bool:
        """Arguments run past the end of a context: go on in the next, if there is one."""
        if len(self._stack) > self._bottom + 1:
            macro = self._pop()
            for argument in arguments:
                self._spend(len(argument))
                for i, token in enumerate(argument):
                    if macro is not None and token.text == macro.name:
                        argument[i] = self._paint(token)
            return True
        text = self._stack[-1]
        more = self.surroundings.more_text() if self._depth == 0 else None
        if more is not None:
            self._passed.append(text.tokens)
            text.tokens, text.index = more, 0
        return more is not None

    def _expand_argument(self, tokens: list[Token]) -> list[Token]:
        for token in tokens:
            if token.kind == t.NAME and token.text in self.macros:
                break
        else:
            return tokens
        if self._depth >= limits.NESTING:
            raise self._exceeded(f"macro arguments are nested more than {limits.NESTING} deep")
        bottom, site, site_end = self._bottom, self._site, self._site_end
        self._bottom = len(self._stack)
        self._depth += 1
        self._stack.append(_Context(tokens, None))
        out: list[Token] = []
        self._rescan(self._bottom, out)
        self._depth -= 1
        self._bottom, self._site, self._site_end = bottom, site, site_end
        return out

    def _expanded(self, call: _Call, parameter: int) -> list[Token]:
        tokens = call.expanded[parameter]
        if tokens is None:
            tokens = call.expanded[parameter] = self._expand_argument(call.arguments[parameter])
        return tokens

    def _substitute(self, parts: list[Part], call: _Call) -> list[Token]:
        result: list[Token] = []
        last = len(call.arguments) - 1
        left_empty = owes_space = False
        for part in parts:
            if part.role == m.VERBATIM:
                tokens = self._from_body(part.tokens, call.name, call.macro)
            elif part.role == m.EXPANDED:
                tokens = self._expanded(call, part.parameter)
            elif part.role == m.UNEXPANDED:
                tokens = call.arguments[part.parameter]
            else:
                tokens = self._substitute(part.inner, call) if self._expanded(call, last) else _NO_TOKENS
            if part.quoted:
                tokens = [self._made(t.STRING, _quote(tokens), part.token, call)]
            if len(result) > limits.STEPS_FOR_EACH_USE:
                self._spend(len(result))
            if part.pasted and not left_empty:
                if call.macro.variadic and part.parameter == last and not part.quoted and result[-1].kind == t.COMMA:
                    if call.omits_variadic:  # GNU's `, ## __VA_ARGS__`.
                        result.pop()
                        left_empty = True
                    result.extend(tokens)
                elif tokens:
                    self._paste(result, tokens[0], part, call)
                    result.extend(tokens[1:])
                continue
            spaced = owes_space or (part.token.spaced and not part.pasted)
            left_empty = not tokens
            owes_space = left_empty and spaced
            if tokens:
                start = len(result)
                result.extend(tokens)
                result[start] = self._spaced(tokens[0], spaced)
        return result

    def _paste(self, result: list[Token], right: Token, part: Part, call: _Call) -> None:
        left = result[-1]
        text = left.text + right.text
        kind = t.NAME
        if not (left.kind == t.NAME and text.isidentifier() and not self.cxx):
            tokens = lex_line(SourceFile("", text.encode()), self.cxx)
            if len(tokens) != 1 or tokens[0].kind == t.STRAY or tokens[0].text != text:
                message = f"pasting '{left.text}' and '{right.text}' does not give one token"
                self.surroundings.misuse(self._site, message, call.macro)
                result.append(right)
                return
            kind = tokens[0].kind
        result[-1] = self._made(kind, text, part.token, call)
        result[-1].spaced = left.spaced

    def _made(self, kind: int, text: str, at: Token, call: _Call) -> Token:
        self._spend(len(text))
        token = Token(kind, text, at.file, at.offset, at.spaced)
        if self.origins is not None:
            self.origins[token] = (call.name, call.macro)
        return token

    def _from_body(self, tokens: list[Token], name: Token, macro: Macro) -> list[Token]:
        origins = self.origins
        if origins is None:
            return tokens
        copies = [Token(token.kind, token.text, token.file, token.offset, token.spaced) for token in tokens]
        for copy in copies:
            origins[copy] = (name, macro)
        return copies

    def _inherit(self, copy: Token, token: Token) -> Token:
        if self.origins is not None and token in self.origins:
            self.origins[copy] = self.origins[token]
        return copy

    def _spaced(self, token: Token, spaced: bool) -> Token:
        if token.spaced == spaced:
            return token
        copy = Token(token.kind, token.text, token.file, token.offset, spaced)
        if self._painted and token in self._painted:
            self._painted.add(copy)
        return self._inherit(copy, token)

    def _paint(self, token: Token) -> Token:
        if token in self._painted:
            return token
        copy = Token(token.kind, token.text, token.file, token.offset, token.spaced)
        self._painted.add(copy)
        return self._inherit(copy, token)


def _quote(tokens: list[Token]) -> str:
    pieces: list[str] = []
    for token in tokens:
        if token.spaced and pieces:
            pieces.append(" ")
        literal = token.kind == t.STRING or token.kind == t.CHARACTER
        pieces.append(escape(token.text) if literal else token.text)
    text = "".join(pieces)
    dangling = (len(text) - len(text.rstrip("\\"))) % 2
    return f'"{text[: len(text) - dangling]}"'


def escape(text: str) -> str:
    return text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n")
