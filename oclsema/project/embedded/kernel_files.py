"""Kernel files that are not plain source: those wrapped in a raw string for a host to #include, and templates."""

from __future__ import annotations

import re

from oclsema.preprocess import tokens as t
from oclsema.preprocess.lexer import LexedFile, Words
from oclsema.project.embedded.c_literals import literal_text
from oclsema.project.embedded.text import Text, joined
from oclsema.source import EmbeddedSource, SourceFile

_COMMENT_OR_LITERAL = rb"""//[^\r\n]*|/\*(?s:.*?)(?:\*/|\Z)|"(?:[^"\\\r\n]|\\.)*"?|'(?:[^'\\\r\n]|\\.)'"""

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
    """What is within the raw strings that make up a whole file, or else the file itself."""
    if not re.match(rb'(?:\s|\xef\xbb\xbf|//[^\r\n]*|/\*(?s:.*?)\*/)*+(?:u8)?R"', file.data):
        return file
    lexed = LexedFile(file, True, Words(0))
    tokens = lexed.tokens(lexed.sections[0])
    while tokens and tokens[-1].kind in (t.SEMICOLON, t.COMMA):
        tokens = tokens[:-1]
    if lexed.section(1) is not None or any(token.kind != t.STRING for token in tokens):
        return file
    text = joined(literal_text(lexed, token) for token in tokens)
    return EmbeddedSource(file, text.pieces) if isinstance(text, Text) else file


def code_only(source: bytes) -> bytes:
    return re.sub(_COMMENT_OR_LITERAL, b" ", source)


def template_language(sources: list[bytes], faulty: list[bytes]) -> str:
    """Such as "a Mako template", or nothing. `faulty` are the parts that have errors."""
    for patterns, texts in (_TEMPLATES, sources), (_HOLES, faulty):
        code = b"\n".join(map(code_only, texts))
        if kind := next((name for name, pattern in patterns.items() if re.search(pattern, code)), ""):
            return kind
    return ""
