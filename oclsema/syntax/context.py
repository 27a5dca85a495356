"""Reads the tokens whose terminal depends on what surrounds them. All are rare, so none slows the common path."""

from __future__ import annotations

from mypy_extensions import i64

from oclsema.diagnostics.catalog.syntax import GNU_KEYWORD
from oclsema.preprocess import tokens as t
from oclsema.syntax import vocabulary as v
from oclsema.syntax.automaton import Trial, fits, force
from oclsema.syntax.declarations import TYPE_STARTS
from oclsema.syntax.pragmas import read_pragma
from oclsema.syntax.stack import Stack


def terminal_at(stack: Stack, pos: int) -> int:
    return stack.words.terminal_of(stack.tokens[pos]) if 0 <= pos < len(stack.tokens) else t.END


def is_name(terminal: int) -> bool:
    return terminal == v.NAME or terminal == v.UNKNOWN or terminal == v.GNU_WORD


def classify_unknown(stack: Stack, pos: i64) -> i64:
    """An undeclared word is a NAME, unless only a type makes sense here. Then the checker names it as one."""
    following = stack.tokens[pos + 1].kind
    if (following != t.NAME and following != t.STAR and following != t.RPAREN) or not fits(stack, v.TYPE_NAME):
        return v.NAME
    if following == t.NAME:
        return _classify_before_word(stack, pos)
    if following == t.STAR:
        return v.TYPE_NAME if _declares_pointer(stack, pos) else v.NAME
    operand = terminal_at(stack, pos + 2)
    return v.TYPE_NAME if (is_name(operand) or operand == t.NUMBER) and fits(stack, t.NUMBER) else v.NAME


def _classify_before_word(stack: Stack, pos: int) -> int:
    """Before another type it is likely a macro, such as `INLINE`, which the options do not define."""
    after = pos + 1
    while terminal_at(stack, after) == v.QUALIFIER:
        after += 1
    terminal, further = terminal_at(stack, after), terminal_at(stack, after + 1)
    if terminal in TYPE_STARTS or (terminal == v.UNKNOWN and (is_name(further) or further in TYPE_STARTS)):
        return v.QUALIFIER
    return v.NAME if terminal >= v.FIRST_LITERAL else v.TYPE_NAME


def _declares_pointer(stack: Stack, pos: int) -> bool:
    after = pos + 1
    while terminal_at(stack, after) == t.STAR:
        after += 1
    terminal = terminal_at(stack, after)
    if terminal == t.RPAREN or terminal == v.QUALIFIER or not fits(stack, t.NUMBER):
        return True
    ends = terminal_at(stack, after + 1) in (t.ASSIGN, t.SEMICOLON, t.COMMA, t.LBRACKET)
    return is_name(terminal) and ends and fits(stack, t.SEMICOLON)


def read_in_context(stack: Stack, pos: int) -> int:
    """Take a token that the grammar refused, if it is right all the same. Gives the next position, or -1."""
    terminal = terminal_at(stack, pos)
    if terminal == v.IGNORED:
        leads = fits(stack, t.NUMBER) or fits(stack, v.NO_TYPE)
        return pos + 1 if leads or stack.tokens[pos].text != "__extension__" else -1
    if terminal == t.PRAGMA:
        return pos + 1 if read_pragma(stack, pos) else -1
    if terminal == v.ENUM_WORD:
        return _offer(stack, v.BASED_ENUM if _has_base(stack, pos) else v.ENUM, pos, pos + 1)
    if terminal == v.GNU_WORD:
        return _read_gnu_word(stack, pos)
    if terminal == v.TYPE_NAME and fits(stack, v.NAME) and not fits(stack, t.NUMBER):
        return _offer(stack, v.NAME, pos, pos + 1)
    if terminal == t.COLON and terminal_at(stack, pos - 1) == v.TYPE_NAME:
        return _retake(stack, pos, [v.NAME, t.COLON])
    if terminal == t.LBRACKET:
        return _read_standard_attributes(stack, pos)
    if (terminal == t.LBRACE or terminal == v.ATTRIBUTE) and fits(stack, v.BLOCK_BODY):
        return _offer(stack, v.BLOCK_BODY, pos, pos)
    if fits(stack, v.OLD_STYLE) and _types_old_parameters(stack, pos):
        return _offer(stack, v.OLD_STYLE, pos, pos)
    return -1


def _offer(stack: Stack, terminal: int, pos: int, resume: int) -> int:
    if not fits(stack, terminal):
        return -1
    force(stack, terminal, pos)
    return resume


def _retake(stack: Stack, pos: int, terminals: list[int]) -> int:
    """Read the token just shifted, and this one, as other terminals."""
    if stack.last().pos != pos - 1 or not Trial(stack, stack.top - 1).take_all(terminals):
        return -1
    stack.top -= 1
    for terminal in terminals:
        force(stack, terminal, pos - 1)
    return pos + 1


def _has_base(stack: Stack, pos: int) -> bool:
    """Whether `enum` begins `enum tag : type`, rather than a bit-field or a choice of `_Generic`."""
    pos += 1
    while terminal_at(stack, pos) == v.ATTRIBUTE:
        pos = stack.brackets.past(pos + 1)
    if is_name(terminal_at(stack, pos)) or terminal_at(stack, pos) == v.TYPE_NAME:
        pos += 1
    return terminal_at(stack, pos) == t.COLON and terminal_at(stack, pos + 1) in (v.TYPE_WORD, v.TYPE_NAME)


def _read_gnu_word(stack: Stack, pos: int) -> int:
    word = stack.tokens[pos].text
    terminal = v.ASM if word == "asm" else v.TYPEOF
    if terminal_at(stack, pos + 1) not in (t.LPAREN, v.QUALIFIER) or not fits(stack, terminal):
        return _offer(stack, v.NAME, pos, pos + 1)
    message = f"'{word}' is not a keyword in OpenCL C, though some drivers accept it; write '__{word}__'"
    stack.sink.report(GNU_KEYWORD, pos, message).replacement = f"__{word}__"
    return _offer(stack, terminal, pos, pos + 1)


def _read_standard_attributes(stack: Stack, pos: int) -> int:
    """`[[...]]`. After a declarator, its first bracket has been taken for an array's."""
    if terminal_at(stack, pos + 1) == t.LBRACKET:
        return _offer(stack, v.ATTRIBUTES_OPEN, pos, pos + 2)
    return _retake(stack, pos, [v.ATTRIBUTES_OPEN]) if terminal_at(stack, pos - 1) == t.LBRACKET else -1


def _types_old_parameters(stack: Stack, pos: int) -> bool:
    """Whether bare names in brackets come before this, and a declaration of one of them begins here."""
    names: set[str] = set()
    back = pos - 1
    while terminal_at(stack, back) in (t.RPAREN, t.COMMA) and is_name(terminal_at(stack, back - 1)):
        names.add(stack.tokens[back - 1].text)
        back -= 2
    if terminal_at(stack, back) != t.LPAREN or not Trial(stack, stack.top).take_all([v.OLD_STYLE, v.TYPE_WORD]):
        return False
    while terminal_at(stack, pos) not in (t.SEMICOLON, t.LBRACE, t.LPAREN, t.END):
        if stack.tokens[pos].text in names:
            return terminal_at(stack, pos - 1) != t.RPAREN
        pos += 1
    return False
