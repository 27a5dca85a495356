"""The overloads of the call that the cursor is in."""

from __future__ import annotations

from lsprotocol.types import ParameterInformation, SignatureHelp, SignatureInformation

from oclsema.lsp.cursor import CLOSERS, Cursor, opener_of
from oclsema.lsp.meaning import declaration_of
from oclsema.lsp.prelude import builtin_symbols, builtin_texts
from oclsema.model.symbols import Function, Variable
from oclsema.model.types import same
from oclsema.preprocess import tokens as t
from oclsema.preprocess.tokens import Token
from oclsema.syntax.vocabulary import KEYWORDS


def signatures_at(cursor: Cursor) -> SignatureHelp | None:
    name, arguments = _open_call(cursor.before)
    if name is None:
        return None
    macro = cursor.macro(name.text)
    own = [function for function in cursor.program.functions if function.name == name.text]
    functions = own or [symbol for symbol in builtin_symbols(cursor, name.text) if isinstance(symbol, Function)]
    if macro and (parameters := macro.read(bool(cursor.analysis.side)).parameters) is not None:
        functions, labels = [], [f"{name.text}({', '.join(parameters)})"]
    else:
        labels = list(map(declaration_of, functions)) or builtin_texts(cursor, name.text)
    signatures = [_signature(label, name.text) for label in dict.fromkeys(labels) if f"{name.text}(" in label]
    if not signatures:
        return None
    likeliest = declaration_of(_likeliest(cursor, name, functions, arguments)) if functions else ""
    active = next((index for index, each in enumerate(signatures) if each.label == likeliest), 0)
    count = len(signatures[active].parameters or ()) if signatures[active].label.endswith("...)") else len(arguments)
    return SignatureHelp(signatures, active, min(len(arguments), count) - 1)


def _open_call(tokens: list[Token]) -> tuple[Token | None, list[list[Token]]]:
    """The name before the innermost unclosed call, and the arguments so far. Of brackets, only closers are kept."""
    arguments: list[list[Token]] = [[]]
    index = len(tokens) - 1
    while index > 0 and tokens[index].kind not in (t.SEMICOLON, t.LBRACE, t.RBRACE):
        token, ahead = tokens[index], tokens[index - 1]
        if token.kind == t.LPAREN and ahead.kind == t.LAUNCH_CLOSE:
            ahead = next((tokens[at - 1] for at in range(index, 0, -1) if tokens[at].kind == t.LAUNCH_OPEN), ahead)
        if token.kind == t.LPAREN and ahead.kind == t.NAME and ahead.text not in KEYWORDS:
            return ahead, arguments[::-1]
        if token.kind in (t.LPAREN, t.LBRACKET):
            arguments = [[token]]
        elif token.kind == t.COMMA:
            arguments.append([])
        else:
            arguments[-1].append(token)
        index = (opener_of(tokens, index) if token.kind in CLOSERS else index) - 1
    return None, []


def _likeliest(cursor: Cursor, name: Token, functions: list[Function], arguments: list[list[Token]]) -> Function:
    """The overload that the call resolved to or, while it is half typed, that takes the variables written so far."""
    pos = cursor.position_of(name)
    chosen = None if pos is None else cursor.referent(pos + 1)
    if isinstance(chosen, Function) and chosen in functions and len(chosen.signature.parameters) >= len(arguments):
        return chosen
    given = [cursor.visible.get(argument[0].text) if len(argument) == 1 else None for argument in arguments]

    def fit(function: Function) -> tuple[bool, int]:
        parameters = function.signature.parameters
        pairs = zip(given, parameters, strict=False)
        matches = sum(isinstance(each, Variable) and same(each.operand.value, wanted.bare) for each, wanted in pairs)
        return len(parameters) >= len(arguments), matches

    return max(functions, key=fit)


def _signature(label: str, name: str) -> SignatureInformation:
    """Parameters are marked by their offsets, as two of them often read the same."""
    spans, depth = [], 0
    start = label.index(f"{name}(") + len(name) + 1
    for index, character in enumerate(label[start:], start):
        depth += (character in "(<") - (character in ")>")
        if depth < 0 or (depth == 0 and character == ","):
            spans += [(start, index)] if index > start else []
            start = index + 2
        if depth < 0:
            break
    return SignatureInformation(label, parameters=[ParameterInformation(span) for span in spans])
