"""Reads the pragmas that reach the parser. Each is one token, whose text is the rest of its line."""

from __future__ import annotations

from oclsema.diagnostics.catalog.syntax import SYNTAX
from oclsema.diagnostics.sink import Sink
from oclsema.preprocess import tokens as t
from oclsema.preprocess.lexer import lex_line
from oclsema.preprocess.stream import TokenStream
from oclsema.source import SourceFile
from oclsema.syntax import vocabulary as v
from oclsema.syntax.automaton import Trial, feed, fits, force
from oclsema.syntax.hints import hints_of, is_ignored
from oclsema.syntax.nodes import Attribute, Expr
from oclsema.syntax.stack import Stack
from oclsema.syntax.walk import descendants


def read_pragma(stack: Stack, pos: int) -> bool:
    """False if it cannot stand here."""
    words = stack.tokens[pos].text.split()
    terminal = _terminal(words)
    if terminal != v.IGNORED:
        if not fits(stack, terminal):
            return False
        force(stack, terminal, pos)
        stack.last().value = _counts(stack, pos, words)
    return True


def _terminal(words: list[str]) -> int:
    """Clang only warns about a pragma that it cannot read, wherever it stands."""
    if words[0] in ("unroll", "nounroll") or words[:2] == ["clang", "loop"]:
        return v.IGNORED if is_ignored(words) else v.LOOP_PRAGMA
    if words[:2] == ["OPENCL", "EXTENSION"] and len(words) == 5 and words[3] == ":":
        return v.PRAGMA if words[4] in ("enable", "disable", "begin", "end") else v.IGNORED
    if words[:2] == ["OPENCL", "FP_CONTRACT"] and len(words) > 2:
        return v.PRAGMA if words[2] in ("ON", "OFF", "DEFAULT") else v.IGNORED
    return v.PRAGMA if words[:2] == ["pack", "("] else v.IGNORED


def _counts(stack: Stack, pos: int, words: list[str]) -> list[Attribute]:
    """The numbers that a loop's pragma gives, for the checker to evaluate."""
    found: list[Attribute] = []
    if _terminal(words) == v.LOOP_PRAGMA:
        hints, problem = hints_of(words)
        if problem:
            stack.sink.report(SYNTAX, pos, problem)
        for hint in hints:
            count = _count(stack, pos, hint.name, hint.count) if hint.count else None
            if count is not None:
                found.append(Attribute(pos, hint.name, [count]))
    return found


def _count(stack: Stack, pos: int, name: str, text: str) -> Expr | None:
    """The expression is parsed as an assertion's would be. Clang ignores whatever follows it."""
    tokens = lex_line(SourceFile("", f"_Static_assert ( {text} ;".encode()), False)
    line = Stack(TokenStream(tokens), Sink(), stack.words)
    at = 0
    while tokens[at].kind != t.SEMICOLON and not (tokens[at].kind in (t.COMMA, t.RPAREN) and _is_complete(line)):
        terminal = line.words.terminal_of(tokens[at])
        if not feed(line, v.NAME if terminal == v.UNKNOWN else terminal, at):
            break
        at += 1
    if not _is_complete(line):
        stack.sink.report(SYNTAX, pos, f"expected a count after '{name}'")
        return None
    force(line, t.RPAREN, at)
    count = line.frames[line.top - 1].expr
    for node in descendants(count):
        node.pos = pos  # Its tokens are not in the stream.
    return count


def _is_complete(line: Stack) -> bool:
    return Trial(line, line.top).take_all([t.RPAREN, t.SEMICOLON, t.END])
