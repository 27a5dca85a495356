"""Says what is wrong with a token that the grammar refused."""

from __future__ import annotations

from oclsema.diagnostics.catalog import syntax as rules
from oclsema.preprocess import tokens as t
from oclsema.syntax import vocabulary as v
from oclsema.syntax.automaton import fits
from oclsema.syntax.brackets import CLOSERS, left_open, unclosed_brace
from oclsema.syntax.context import terminal_at
from oclsema.syntax.stack import Stack


def spelt(stack: Stack, pos: int) -> str:
    token = stack.tokens[pos]
    if token.kind == t.END:
        return "the end of the file"
    return f"'{token.text}'" if len(token.text) <= 40 else f"'{token.text[:37]}...'"


def report_missing_semicolon(stack: Stack, pos: int) -> None:
    finding = stack.sink.report(rules.MISSING_SEMICOLON, pos - 1, f"expected ';' after {spelt(stack, pos - 1)}")
    finding.after, finding.replacement = True, ";"


def report_missing_brace(stack: Stack, pos: int, before: str) -> None:
    finding = stack.sink.report(rules.UNMATCHED_BRACKET, pos, f"expected '}}' before {before}")
    start = stack.outermost()
    finding.note(unclosed_brace(stack.stream, start, pos), "this '{' seems never to be closed")


def report_unexpected(stack: Stack, pos: int, hole: int) -> None:
    """`hole` is the frame under the construct that the error is in."""
    terminal, found = terminal_at(stack, pos), spelt(stack, pos)
    opened = left_open(stack.tokens, stack.outermost(), pos)
    innermost = stack.tokens[opened[-1]].kind if opened else t.END
    if terminal == t.PRAGMA:
        where = "just before a loop" if "OPENCL" not in found and "pack" not in found else "between statements"
        stack.sink.report(rules.MISPLACED_PRAGMA, pos, f"this pragma cannot stand here; it belongs {where}")
    elif terminal == v.KEYWORDS["else"] and fits(stack, v.KEYWORDS["if"]):
        stack.sink.report(rules.SYNTAX, pos, "this 'else' follows no 'if' statement")
    elif opened and innermost != t.LBRACE and _is_complete(stack) and fits(stack, innermost + 1):
        _report_unclosed(stack, pos, opened[-1])
    elif fits(stack, t.SEMICOLON) and _is_complete(stack) and not fits(stack, v.BROKEN):
        _report_unended(stack, pos, hole)
    elif innermost == t.LBRACE and _is_complete(stack) and fits(stack, t.RBRACE) and fits(stack, t.COMMA):
        _report_unclosed(stack, pos, opened[-1])
    elif terminal == v.TYPE_NAME and fits(stack, t.NUMBER):
        stack.sink.report(rules.SYNTAX, pos, f"expected an expression, but {found} is a type")
    elif terminal in CLOSERS and not opened:
        stack.sink.report(rules.UNMATCHED_BRACKET, pos, f"this {found} closes nothing")
    else:
        stack.sink.report(rules.SYNTAX, pos, f"expected {_expectation(stack)} before {found}")


def _is_complete(stack: Stack) -> bool:
    """Whether neither an operand nor a declarator is due."""
    return not fits(stack, t.NUMBER) and not fits(stack, v.NAME)


def _report_unclosed(stack: Stack, pos: int, opener: int) -> None:
    kind = stack.tokens[opener].kind
    wanted = f"'{t.SPELLING[kind + 1]}'"
    rule = rules.UNMATCHED_BRACKET
    if terminal_at(stack, pos) not in (t.SEMICOLON, t.LBRACE, t.RBRACE, t.RPAREN, t.RBRACKET, t.END):
        wanted = f"',' or {wanted}" if fits(stack, t.COMMA) else wanted
    finding = stack.sink.report(rule, pos, f"expected {wanted} before {spelt(stack, pos)}")
    finding.note(opener, f"to match this '{t.SPELLING[kind]}'")


def _report_unended(stack: Stack, pos: int, hole: int) -> None:
    terminal, found = terminal_at(stack, pos), spelt(stack, pos)
    if _in_for_header(stack, hole):
        stack.sink.report(rules.MISSING_SEMICOLON, pos, f"expected ';' before {found}: a 'for' has three parts")
    elif terminal in (t.RPAREN, t.RBRACKET) and terminal_at(stack, pos + 1) == t.SEMICOLON:
        stack.sink.report(rules.UNMATCHED_BRACKET, pos, f"this {found} closes nothing").replacement = ""
    elif _lacks_body(stack, pos):
        stack.sink.report(rules.SYNTAX, pos, f"expected ';' or the function's body before {found}")
    else:
        report_missing_semicolon(stack, pos)


def _in_for_header(stack: Stack, hole: int) -> bool:
    frames = stack.frames
    return any(
        stack.text(frames[index]) == "for" and frames[index + 1].pos == frames[index].pos + 1
        for index in range(max(hole - 2, 1), hole)
    )


def _lacks_body(stack: Stack, pos: int) -> bool:
    """After a prototype at file scope, Clang takes only a further declaration as the sign of a missing `;`."""
    begins_declaration = terminal_at(stack, pos) in (v.QUALIFIER, v.TYPE_WORD, v.TYPE_NAME, v.RECORD, v.ENUM_WORD)
    if begins_declaration and v.PLAIN.get(stack.tokens[pos].text) != "kernel":
        return False
    return terminal_at(stack, pos - 1) == t.RPAREN and fits(stack, v.OLD_STYLE)


def _expectation(stack: Stack) -> str:
    if fits(stack, v.KEYWORDS["if"]):
        return "a statement"
    if fits(stack, t.NUMBER):
        return "an expression"
    if fits(stack, v.NO_TYPE):
        return "a declaration" if fits(stack, t.SEMICOLON) else "a type"
    if fits(stack, v.NAME):
        return "a name"
    if fits(stack, v.KEYWORDS["while"]):
        return "'while'"
    for terminal in (t.COLON, t.RPAREN, t.RBRACKET, t.SEMICOLON, t.LPAREN, t.LBRACE, t.COMMA, t.ASSIGN):
        if fits(stack, terminal):
            return f"'{t.SPELLING[terminal]}'"
    return "a string" if fits(stack, t.STRING) else "something else"
