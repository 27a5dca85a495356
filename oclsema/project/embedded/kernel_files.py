"""Kernel files that are not plain source: those that a host can #include as a string, and templates."""

from __future__ import annotations

import re

from oclsema.preprocess import tokens as t
from oclsema.preprocess.lexer import LexedFile, Words
from oclsema.preprocess.macros import closing_parenthesis
from oclsema.project.embedded.c_literals import COMMENT, LITERAL, QUOTING_MACRO, literal_text, quoted_text
from oclsema.project.embedded.text import Text, joined
from oclsema.source import EmbeddedSource, SourceFile

_TEMPLATES = {
    "a Mako template": rb"(?m)^[ \t]*%[ \t]*end(for|if)\b|<%(def|!|namespace|include|block)|\$\{[^{}\n]{1,200}\}",
    "a Jinja template": rb"\{%-?\s*(if|for|set|macro|include|import|from|extends|block)\b",
    "a template for Python's '%'": rb"%\(\w+\)[-+#0-9.]*[sdifgr]\b",
}
# These can be valid C, or prose under `#if 0`. So they count only on a line that has an error.
_HOLES = {
    "a Jinja template": rb"(?:\w|[-+*/<>\[]|(?m:^))[ \t]*\{\{[ \t]*[A-Za-z_][\w.|() ]{0,100}\}\}(?![ \t]*,)",
    "a template with $NAME in it": rb"(?<![\w$])\$[A-Za-z_(]",
    "a template with @NAME@ in it": rb"@\w+@",
    "a template with .NAME. in it": rb"(?<![\w)\]])\.[A-Z][A-Z_0-9]+\.|\.[A-Z_]+\.[.(]",
    "a template with %NAME% in it": rb"(?<![\w)\]])%\w+%",
    "a template with #NAME# in it": rb"(?<!#)#[A-Z_]+#(?!#)",
}


def unwrapped(file: SourceFile) -> SourceFile:
    """What is within the raw strings or STRINGIFY(...) that make up a whole file, or else the file itself."""
    if not re.match(rb'(?:\s|\xef\xbb\xbf|%b)*+(?:(?:u8)?R"|\w+\s*\()' % COMMENT, file.data):
        return file
    lexed = LexedFile(file, True, Words(0))
    tokens = lexed.tokens(lexed.sections[0])
    while tokens and tokens[-1].kind in (t.SEMICOLON, t.COMMA):
        tokens = tokens[:-1]
    parts, i = [], 0
    while i < len(tokens):
        if tokens[i].kind == t.STRING:
            parts.append(literal_text(lexed, tokens[i]))
        elif QUOTING_MACRO.search(tokens[i].text) and (closing := closing_parenthesis(tokens, i + 1)) > 0:
            parts.append(quoted_text(lexed, tokens[i + 1], tokens[closing]))
            i = closing
        else:
            return file
        i += 1
    text = joined(parts)
    return EmbeddedSource(file, text.pieces) if isinstance(text, Text) and lexed.section(1) is None else file


def code_only(source: bytes) -> bytes:
    return re.sub(COMMENT + b"|" + LITERAL, b" ", source)


def template_language(sources: list[bytes], faulty: list[bytes]) -> str:
    """Such as "a Mako template", or nothing. `faulty` are the parts that have errors."""
    for patterns, texts in (_TEMPLATES, sources), (_HOLES, faulty):
        code = b"\n".join(map(code_only, texts))
        if kind := next((name for name, pattern in patterns.items() if re.search(pattern, code)), ""):
            return kind
    return ""
