"""The grammar's terminals, and the words that stand for them. A punctuator's terminal is its token kind."""

from __future__ import annotations

from typing import Final

from oclsema.preprocess import tokens
from oclsema.preprocess.tokens import Token

END: Final = tokens.END
NAME: Final = tokens.NAME
NUMBER: Final = tokens.NUMBER
CHARACTER: Final = tokens.CHARACTER
STRING: Final = tokens.STRING

UNKNOWN: Final = 61  # A word that the unit has not declared. It is not in the grammar.
IGNORED: Final = 62  # Nor is this: a keyword that changes nothing that we check.
TYPE_NAME: Final = 63
TYPE_WORD: Final = 64
QUALIFIER: Final = 65
TRUTH: Final = 66
RECORD: Final = 67
ENUM_WORD: Final = 68  # Becomes ENUM or BASED_ENUM.
ENUM: Final = 69
BASED_ENUM: Final = 70
TYPEOF: Final = 71
ALIGNAS: Final = 72
MEASURE: Final = 73
TYPE_BUILTIN: Final = 74
ATTRIBUTE: Final = 75
ATTRIBUTES_OPEN: Final = 76
ASM: Final = 77
PRAGMA: Final = 78
LOOP_PRAGMA: Final = 79
NO_TYPE: Final = 80
OLD_STYLE: Final = 81
BLOCK_BODY: Final = 82
BROKEN: Final = 83
GNU_WORD: Final = 84  # A keyword in GNU C, and a name in OpenCL C.
FIRST_LITERAL: Final = 85  # The keywords that the grammar spells out come last.

LITERALS: Final = (
    "if else for while do switch case default goto break continue return "
    "_Static_assert __label__ _Generic __builtin_offsetof"
)
TERMINALS: Final = 101

OPENCL_QUALIFIERS: Final = "global local constant private generic kernel read_only write_only read_write"
IMAGES: Final = "1d 1d_array 1d_buffer 2d 2d_array 2d_depth 2d_array_depth 2d_msaa 2d_array_msaa 2d_msaa_depth"

# Each entry is a plain spelling, then any others after `=`.
CLASSES: Final = {
    TYPE_WORD: "void char short int long float double unsigned half signed=__signed=__signed__ bool=_Bool "
    "_Complex=__complex=__complex__ __int128 _Float16 __fp16 __bf16 __float128 __auto_type "
    + " ".join([f"image{kind}_t" for kind in [*IMAGES.split(), "2d_array_msaa_depth", "3d"]]),
    QUALIFIER: "typedef extern static auto register _Thread_local=__thread _Noreturn inline=__inline=__inline__ "
    "const=__const=__const__ volatile=__volatile=__volatile__ restrict=__restrict=__restrict__ "
    + " ".join([f"{word}=__{word}" for word in OPENCL_QUALIFIERS.split()]),
    TRUTH: "true false",
    RECORD: "struct union",
    ENUM_WORD: "enum",
    TYPEOF: "__typeof__=__typeof __typeof_unqual__=__typeof_unqual _BitInt",
    ALIGNAS: "_Alignas",
    MEASURE: "sizeof vec_step _Alignof=__alignof=__alignof__",
    TYPE_BUILTIN: "__builtin_astype __builtin_convertvector __builtin_types_compatible_p __builtin_va_arg "
    "__builtin_bit_cast __builtin_vectorelements _Countof",
    ATTRIBUTE: "__attribute__=__attribute",
    ASM: "__asm__=__asm",
    IGNORED: "__extension__ __real__=__real __imag__=__imag _Nonnull _Nullable _Null_unspecified "
    "__cdecl __stdcall __fastcall __vectorcall",
}


def _keywords() -> tuple[dict[str, int], dict[str, str]]:
    terminals = {word: FIRST_LITERAL + index for index, word in enumerate(LITERALS.split())}
    plain = {"pipe": "pipe"}
    for terminal, entries in CLASSES.items():
        for entry in entries.split():
            spellings = entry.split("=")
            for spelling in spellings:
                terminals[spelling] = terminal
                plain[spelling] = spellings[0]
    return terminals, plain


_KEYWORDS: Final = _keywords()
KEYWORDS: Final = _KEYWORDS[0]
PLAIN: Final = _KEYWORDS[1]


class Words:
    """What each word stands for here: a keyword's terminal, TYPE_NAME, or NAME once something else declares it.

    Scopes need no opening. Closing one undoes the changes made since its first token.
    """

    def __init__(self, type_names: frozenset[str], version: int) -> None:
        self.terminals = dict.fromkeys(type_names, TYPE_NAME)
        self.terminals.update(KEYWORDS)
        self.terminals["asm"] = self.terminals["typeof"] = GNU_WORD
        if version >= 200:
            self.terminals["pipe"] = QUALIFIER
        self.changes: list[tuple[int, str, int]] = []  # Where, which word, and what it was.

    def terminal_of(self, token: Token) -> int:
        if token.kind != NAME:
            return token.kind
        terminal = self.terminals.get(token.text)
        return UNKNOWN if terminal is None else terminal

    def declare(self, pos: int, name: str, terminal: int) -> None:
        known = self.terminals.get(name)
        if known is None:
            before = NAME
        elif known not in (NAME, TYPE_NAME, GNU_WORD) or known == terminal:  # Recovery may declare a keyword.
            return
        else:
            before = known
        if before != terminal:
            self.changes.append((pos, name, before))
        self.terminals[name] = terminal

    def close_scope(self, start: int) -> bool:
        """Whether any word has changed its meaning."""
        changed = False
        while self.changes and self.changes[-1][0] >= start:
            _, name, before = self.changes.pop()
            self.terminals[name] = before
            changed = True
        return changed
