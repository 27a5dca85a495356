"""A unit's tokens as the parser wants them: keywords told apart, and brackets matched."""

from __future__ import annotations

from typing import Final

from oclsema.preprocess import tokens as t
from oclsema.preprocess.tokens import Token

KEYWORD: Final = 70
LOOKAHEAD: Final = 4  # How far past a token the parser may peek.

WORDS: Final = (
    "alignas alignof asm auto bool break case catch char char16_t char32_t class const const_cast constexpr continue "
    "decltype default delete do double dynamic_cast else enum explicit extern false float for friend goto if inline "
    "int long mutable namespace new noexcept nullptr operator private protected public register reinterpret_cast "
    "return short signed sizeof static static_assert static_cast struct switch template this thread_local throw true "
    "try typedef typeid typename typeof union unsigned using virtual void volatile wchar_t while "
    "__attribute__ __declspec __extension__ __restrict __null __int128 _Float16 __bf16 __float128 _Complex "
    "__builtin_va_list __underlying_type"
)
SYNONYMS: Final = {
    "__asm": "asm",
    "__asm__": "asm",
    "__attribute": "__attribute__",
    "__alignof": "alignof",
    "__alignof__": "alignof",
    "_Alignof": "alignof",
    "_Alignas": "alignas",
    "__const": "const",
    "__const__": "const",
    "__complex__": "_Complex",
    "__decltype": "decltype",
    "__fp16": "_Float16",
    "__inline": "inline",
    "__inline__": "inline",
    "__restrict__": "__restrict",
    "__signed": "signed",
    "__signed__": "signed",
    "__thread": "thread_local",
    "_Thread_local": "thread_local",
    "__typeof": "typeof",
    "__typeof__": "typeof",
    "__volatile": "volatile",
    "__volatile__": "volatile",
    "_Static_assert": "static_assert",
    "__real__": "__extension__",
    "__imag__": "__extension__",
    "_Noreturn": "__extension__",
}
KEYWORDS: Final = {word: word for word in WORDS.split()} | SYNONYMS
LATER_KEYWORDS: Final = {"constinit": "__extension__"} | {
    word: word for word in ("char8_t", "concept", "consteval", "requires")
}


class Tokens:
    """The user's tokens keep their positions. The text of built-ins is added after them as it is needed."""

    def __init__(self, tokens: list[Token], standard: int) -> None:
        self.keywords = KEYWORDS | LATER_KEYWORDS if 20 <= standard < 98 else KEYWORDS
        self.source = tokens
        self.kinds: list[int] = []
        self.texts: list[str] = []
        self.partners: list[int] = []  # For an opening bracket its closer; for any other token, itself.
        self.add(tokens)
        self.user_end = len(self.kinds)

    def add(self, tokens: list[Token]) -> int:
        """Append tokens that end in END, and give the position of the first."""
        kinds, texts, partners, keywords = self.kinds, self.texts, self.partners, self.keywords
        start = pos = len(kinds)
        opened: list[int] = []
        for token in tokens:
            kind, text = token.kind, token.text
            partners.append(pos)
            if kind == t.NAME:
                if text in keywords:
                    kind, text = KEYWORD, keywords[text]
            elif kind == t.LPAREN or kind == t.LBRACKET or kind == t.LBRACE:
                opened.append(pos)
            elif kind == t.RPAREN or kind == t.RBRACKET or kind == t.RBRACE:
                # Braces are trusted over other brackets, so that a slip stays inside its block.
                while kind == t.RBRACE and opened and kinds[opened[-1]] != t.LBRACE:
                    opened.pop()
                if opened and kinds[opened[-1]] == kind - 1:
                    partners[opened.pop()] = pos
            kinds.append(kind)
            texts.append(text)
            pos += 1
        for unclosed in opened:
            if kinds[unclosed] == t.LBRACE:
                partners[unclosed] = pos - 1
        for _ in range(LOOKAHEAD):
            partners.append(len(kinds))
            kinds.append(t.END)
            texts.append("")
        return start
