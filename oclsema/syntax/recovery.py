"""Goes on after a syntax error, so that one mistake gives one error.

Where a single token is plainly missing, it is supplied. Otherwise the innermost construct that the grammar lets be
BROKEN (the hole) is dropped, and tokens are skipped until a trial shows that the parse can go on.
"""

from __future__ import annotations

from typing import Final

from oclsema.diagnostics.catalog.syntax import KEYWORD_AS_NAME, STRAY_CHARACTER, SYNTAX, UNMATCHED_BRACKET
from oclsema.preprocess import tokens as t
from oclsema.preprocess.characters import stray_message
from oclsema.syntax import brackets, messages
from oclsema.syntax import vocabulary as v
from oclsema.syntax.automaton import Trial, fits, force
from oclsema.syntax.brackets import starts_line
from oclsema.syntax.context import is_name, terminal_at
from oclsema.syntax.declarations import TYPE_STARTS
from oclsema.syntax.stack import Stack

MOST_ERRORS: Final = 100  # With more than this, the file is not OpenCL C.
EVIDENCE: Final = 12  # How many tokens must fit after a repair, unless the statement ends sooner.
WHILE: Final = v.KEYWORDS["while"]
TEMPTING: Final = v.OPENCL_QUALIFIERS + " half pipe bool"  # Keywords that are plain names in C.


class Recovery:
    def __init__(self, stack: Stack) -> None:
        self.stack = stack
        self.errors = 0
        self.resumed = -1  # Where the last recovery ended. An error just there is the same mistake again.
        self.misused: set[str] = set()  # Keywords already reported as names.

    def end_definition(self, pos: int) -> None:
        if fits(self.stack, t.SEMICOLON):
            messages.report_missing_semicolon(self.stack, pos)
            force(self.stack, t.SEMICOLON, pos)

    def recover(self, pos: int) -> int:
        """Report the error at this token, mend the stack, and say where to go on."""
        stack = self.stack
        if self._lacks_type(pos):
            force(stack, v.NO_TYPE, pos)  # The checker reports that.
            return pos
        reported = len(stack.sink.findings)
        again = pos == self.resumed
        resume = self._skip(pos, pos + 1) if again and terminal_at(stack, pos) != t.END else self._mend(pos)
        if again:
            del stack.sink.findings[reported:]
        self.resumed = resume
        self.errors += len(stack.sink.findings) > reported or again
        if self.errors < MOST_ERRORS or resume >= len(stack.tokens) - 1:
            return resume
        stack.sink.report(SYNTAX, resume, f"{MOST_ERRORS} syntax errors: the rest of the unit is not read")
        self._close_all(resume)
        return len(stack.tokens) - 1

    def _lacks_type(self, pos: int) -> bool:
        """Whether a declarator begins with no type before it, and no brace that is missing or spare explains that."""
        stack = self.stack
        terminal = terminal_at(stack, pos)
        if not (is_name(terminal) or terminal == t.STAR or (terminal == t.LPAREN and fits(stack, t.END))):
            return False
        deficit = stack.brackets.deficit()
        if (deficit < 0 and fits(stack, t.END)) or (deficit > 0 and fits(stack, t.RBRACE)):
            return False
        return Trial(stack, stack.top).take_all([v.NO_TYPE, v.NAME if is_name(terminal) else terminal])

    def _mend(self, pos: int) -> int:
        stack = self.stack
        terminal = terminal_at(stack, pos)
        if terminal == t.STRAY:
            return self._drop_stray(pos)
        hole = self._hole(stack.top)
        resume = self._mend_keyword(pos)
        if resume < 0:
            resume = self._mend_braces(pos, hole)
        if resume >= 0:
            return resume
        messages.report_unexpected(stack, pos, hole)
        if terminal == t.END:
            self._close_all(pos)
            return pos
        if terminal == t.PRAGMA or (terminal == v.KEYWORDS["else"] and fits(stack, v.KEYWORDS["if"])):
            return pos + 1
        return pos if self._supply(pos) else self._skip(pos, pos)

    def _hole(self, top: int) -> int:
        while top > 0 and not Trial(self.stack, top).take(v.BROKEN):
            top -= 1
        return top

    def _at_file_scope(self, hole: int) -> bool:
        return Trial(self.stack, hole).take(t.END)

    def _start(self, hole: int, pos: int) -> int:
        """The first token of what stands in the hole."""
        return self.stack.frames[hole + 1].pos if hole < self.stack.top else pos

    def _goes_on(self, top: int, supplied: list[int], pos: int, evidence: int) -> bool:
        trial = Trial(self.stack, top)
        if not trial.take_all(supplied):
            return False
        for ahead in range(pos, pos + evidence):
            terminal = terminal_at(self.stack, ahead)
            if terminal in (t.PRAGMA, v.IGNORED, v.ENUM_WORD, v.GNU_WORD):
                return ahead > pos or trial.take(v.TYPE_WORD) or trial.take(t.NUMBER)
            if terminal == v.UNKNOWN and self.stack.tokens[ahead + 1].kind == t.NAME and trial.take(v.TYPE_NAME):
                return True
            if not trial.take(v.NAME if terminal == v.UNKNOWN else terminal):
                return terminal == v.TYPE_NAME and ahead > pos and trial.take(v.NAME)
            if terminal in (t.LBRACE, t.END) or (terminal == t.SEMICOLON and not trial.in_brackets()):
                break
        return True

    def _drop_stray(self, pos: int) -> int:
        stack = self.stack
        stack.sink.report(STRAY_CHARACTER, pos, stray_message(stack.tokens[pos]))
        after = pos + 1
        while terminal_at(stack, after) == t.STRAY:
            after += 1
        harmless = len(stack.tokens[pos].text) == 1 and stack.tokens[pos].text.isascii()
        return after if harmless and self._goes_on(stack.top, [], after, EVIDENCE) else self._skip(pos, after)

    def _mend_keyword(self, pos: int) -> int:
        """Read a keyword such as `local` as a name: this token, or the one before if it was taken as a specifier."""
        stack = self.stack
        follows_unended = starts_line(stack.stream, pos) and fits(stack, t.SEMICOLON)
        if self._is_tempting(pos) and not follows_unended and self._goes_on(stack.top, [v.NAME], pos + 1, 2):
            return self._take_as_name(pos)
        if not self._is_tempting(pos - 1):
            return -1
        top = stack.top - 1
        earlier = [terminal_at(stack, index) for index in range(stack.last().pos, pos - 1)]
        if stack.last().pos >= pos or not self._goes_on(top, [*earlier, v.NAME], pos, 1):
            return -1
        start, stack.top = stack.last().pos, top
        for offset, terminal in enumerate(earlier):
            force(stack, terminal, start + offset)
        return self._take_as_name(pos - 1)

    def _is_tempting(self, pos: int) -> bool:
        terminal = terminal_at(self.stack, pos)
        return terminal in (v.QUALIFIER, v.TYPE_WORD) and self.stack.tokens[pos].text in TEMPTING.split()

    def _take_as_name(self, pos: int) -> int:
        stack = self.stack
        word = stack.tokens[pos].text
        if word not in self.misused:
            stack.sink.report(KEYWORD_AS_NAME, pos, f"'{word}' is a keyword in OpenCL C, so it cannot be a name")
        self.misused.add(word)
        stack.lost_names.add(word)  # `int local;` declares nothing, and is no error until it is used.
        force(stack, v.NAME, pos)
        return pos + 1

    def _mend_braces(self, pos: int, hole: int) -> int:
        """A missing brace shows only far from its place, as something in the wrong scope."""
        stack = self.stack
        terminal = terminal_at(stack, pos)
        if self._at_file_scope(hole):
            return self._skip_to_spare_brace(pos) if hole == stack.top and stack.brackets.deficit() < 0 else -1
        start = self._start(hole, pos)
        if terminal == t.LBRACE and self._is_function_head(hole, start, pos):
            return self._mend_nested_function(hole, start, pos)
        if stack.brackets.deficit() <= 0 or hole != stack.top or not fits(stack, t.RBRACE):
            return -1
        if terminal == t.END:
            messages.report_missing_brace(stack, pos, "the end of the file")
            self._close_all(pos)
        elif self._goes_on(stack.top, [t.RBRACE], pos, 2) and terminal != t.RBRACE:
            messages.report_missing_brace(stack, pos, messages.spelt(stack, pos))
            force(stack, t.RBRACE, pos)
            stack.brackets.supplied += 1
        else:
            return -1
        return pos

    def _is_function_head(self, hole: int, start: int, pos: int) -> bool:
        stack = self.stack
        first = terminal_at(stack, start)
        declares = first in TYPE_STARTS or first in (v.QUALIFIER, v.UNKNOWN, v.ATTRIBUTE)
        if not declares or terminal_at(stack, pos - 1) != t.RPAREN or terminal_at(stack, start + 1) == t.LPAREN:
            return False
        return Trial(stack, hole).take(t.RBRACE) and not brackets.left_open(stack.tokens, start, pos)

    def _mend_nested_function(self, hole: int, start: int, pos: int) -> int:
        stack = self.stack
        blamed = start if v.PLAIN.get(stack.tokens[start].text) == "kernel" else pos
        if stack.brackets.deficit() <= 0:
            stack.sink.report(SYNTAX, blamed, "a function cannot be defined inside another")
            self._lose_names(start, pos)
            stack.top = hole
            return stack.brackets.past(pos)
        finding = stack.sink.report(UNMATCHED_BRACKET, blamed, "a '}' is missing before this function's definition")
        opener = brackets.unclosed_brace(stack.stream, stack.outermost(), start)
        finding.note(opener, "this '{' seems never to be closed")
        stack.top = hole
        self._close_all(start)
        return start

    def _skip_to_spare_brace(self, pos: int) -> int:
        """A function has ended early if, before any other begins, a `}` closes nothing."""
        stack = self.stack
        end = pos
        while terminal_at(stack, end) != t.RBRACE:
            if terminal_at(stack, end) == t.END:
                return -1
            end = stack.brackets.past(end)
        if end == pos:
            stack.sink.report(UNMATCHED_BRACKET, pos, "this '}' closes nothing").replacement = ""
        else:
            finding = stack.sink.report(UNMATCHED_BRACKET, pos, "this statement is outside any function")
            finding.note(end, "this '}' closes nothing: a '{' is missing, or an earlier '}' is spare")
        self._lose_names(pos, end)
        stack.brackets.supplied -= 1
        return end + 1

    def _close_all(self, pos: int) -> None:
        """End every open construct, dropping those that a `}` or a `;` cannot end."""
        stack = self.stack
        kept = stack.top + 1  # It only falls, so a brace that ends nothing is not supplied for ever.
        while not fits(stack, t.END):
            for ending in ([t.RBRACE], [t.SEMICOLON, t.RBRACE], [t.SEMICOLON, t.END]):
                if Trial(stack, stack.top).take_all(ending):
                    force(stack, ending[0], pos)
                    stack.brackets.supplied += int(ending[0] == t.RBRACE)
                    break
            else:
                kept = stack.top = min(kept, stack.top) - 1

    def _supply(self, pos: int) -> bool:
        """Supply the one token that is missing. Inside an expression its place would be a guess, so only `;` is."""
        stack = self.stack
        if fits(stack, WHILE) and not fits(stack, v.BROKEN):  # The end of a `do`.
            rest = [] if terminal_at(stack, pos) == t.LPAREN else [t.LPAREN, v.BROKEN, t.RPAREN, t.SEMICOLON]
            for missing in [WHILE, *rest]:
                force(stack, missing, pos)
            return True
        evidence = EVIDENCE
        if starts_line(stack.stream, pos):  # A line's end is evidence enough, and the next may have its own mistake.
            evidence = 2 if terminal_at(stack, pos) == v.NAME else 1
        for missing in (t.SEMICOLON, t.COLON, t.RPAREN, t.COMMA, t.LPAREN):
            if self._is_plausible(missing, pos) and self._goes_on(stack.top, [missing], pos, evidence):
                force(stack, missing, pos)
                return True
        return False

    def _is_plausible(self, missing: int, pos: int) -> bool:
        stack = self.stack
        terminal, fresh_line = terminal_at(stack, pos), starts_line(stack.stream, pos)
        trial = Trial(stack, stack.top)
        if fits(stack, t.NUMBER) or not trial.take(missing):
            return False
        if missing == t.SEMICOLON:  # In `a = b c;`, more likely an operator is missing.
            operand = is_name(terminal) or terminal in (t.NUMBER, t.CHARACTER, t.STRING, t.SEMICOLON)
            return fresh_line or not operand or trial.in_brackets()
        if missing == t.COLON:  # Only a label's.
            return trial.take(t.SEMICOLON)
        if missing == t.LPAREN:  # Only a keyword's.
            return terminal_at(stack, pos - 1) >= v.FIRST_LITERAL
        next_declarator = is_name(terminal) and terminal_at(stack, pos + 1) != t.LPAREN and not fresh_line
        return not fits(stack, t.SLASH) and (next_declarator or fits(stack, t.RPAREN))

    def _skip(self, error: int, first: int) -> int:
        """Drop the construct around the error, and resume at `first` or later."""
        stack = self.stack
        tokens = stack.tokens
        hole = self._hole(stack.top)
        opened = brackets.left_open(tokens, self._start(hole, error), error)
        pos = first
        while True:
            kind = tokens[pos].kind
            ends_block = kind == t.RBRACE and all(tokens[opener].kind != t.LBRACE for opener in opened)
            final = ends_block or kind == t.SEMICOLON or kind == t.END  # Never skipped inside a function.
            boundary = final or self._begins_statement(pos, first)
            if boundary or not opened:
                for ending in self._endings(hole, pos, pos == first, boundary):
                    if self._goes_on(hole, [v.BROKEN, *ending], pos, 1 if final else EVIDENCE):
                        return self._fill(hole, ending, error, pos)
            if kind == t.END and self._at_file_scope(hole):
                return self._fill(hole, [t.SEMICOLON], error, pos)
            if final and not self._at_file_scope(hole):
                hole = self._hole(hole - 1)
            else:
                if kind in brackets.CLOSERS:
                    brackets.close(tokens, opened, kind)
                pos = stack.brackets.past(pos)

    def _begins_statement(self, pos: int, first: int) -> bool:
        """Whether something new is likely to begin here, whatever brackets are open."""
        stack = self.stack
        terminal = terminal_at(stack, pos)
        if terminal == t.LBRACE:
            return terminal_at(stack, pos - 1) not in (t.ASSIGN, t.COMMA, t.LBRACE, t.RBRACE)
        keyword = terminal >= v.FIRST_LITERAL or terminal == t.PRAGMA
        declares = terminal == v.QUALIFIER or terminal in TYPE_STARTS
        ended = pos > first and terminal_at(stack, pos - 1) == t.RBRACE and terminal not in (t.COMMA, t.RBRACE)
        listed = terminal_at(stack, pos - 1) in (t.COMMA, t.LPAREN)
        return (keyword or ended or (declares and not listed)) and starts_line(stack.stream, pos)

    def _endings(self, hole: int, pos: int, at_error: bool, boundary: bool) -> list[list[int]]:
        """What may be supplied after BROKEN, to close its place."""
        kind = self.stack.tokens[pos].kind
        endings: list[list[int]] = [[]]
        if at_error or boundary:
            endings += [[t.RPAREN], [t.RBRACKET]]
        if boundary and not (kind == t.LBRACE and self._at_file_scope(hole)):
            endings.append([t.SEMICOLON])
        return endings

    def _fill(self, hole: int, ending: list[int], error: int, resume: int) -> int:
        stack = self.stack
        start = self._start(hole, error)
        may_declare = Trial(stack, hole).take(v.TYPE_WORD) and not is_name(terminal_at(stack, start))
        only_uses = Trial(stack, hole).take(t.NUMBER) and not may_declare
        self._lose_names(error if only_uses else start, resume)
        stack.top = hole
        force(stack, v.BROKEN, start)
        for terminal in ending:
            force(stack, terminal, resume)
        return resume

    def _lose_names(self, start: int, end: int) -> None:
        self.stack.lost_names.update([token.text for token in self.stack.tokens[start:end] if token.kind == t.NAME])
