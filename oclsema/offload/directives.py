"""Reads OpenMP directives. Only `declare target` has its clauses read; the rest are just told apart."""

from __future__ import annotations

from typing import Final

OTHER: Final = 0
UNKNOWN: Final = 1
TARGET: Final = 2  # The next statement runs on the device.
BEGIN: Final = 3  # Opens a `declare target` region.
END: Final = 4
LISTING: Final = 5  # `declare target` with lists of names.
THREADPRIVATE: Final = 6

DEVICE_TYPES: Final = ("host", "nohost", "any")
_FIRST_WORDS: Final = (
    "allocate allocators assume assumes atomic barrier begin cancel cancellation critical declare depobj dispatch "
    "distribute end error flush for fuse groupprivate interchange interop loop masked master metadirective nothing "
    "ordered parallel requires reverse scan scope section sections simd single split stripe target task taskgraph "
    "taskgroup taskloop taskwait taskyield teams threadprivate tile unroll"
)


class Directive:
    def __init__(self, kind: int) -> None:
        self.kind = kind
        self.names: list[tuple[str, str]] = []  # Each with its clause: "to" (which `enter` is too) or "link".
        self.device_type = "any"
        self.problems: list[str] = []


def read_directive(text: str, version: int) -> Directive:
    """`text` is a pragma's tokens joined by spaces, from `omp` on."""
    words = text.split()[1:]
    if words[:3] == ["end", "declare", "target"]:
        return Directive(END)
    if words[:3] == ["begin", "declare", "target"]:
        return _read_clauses(Directive(BEGIN), words[3:], version)
    if words[:2] == ["declare", "target"]:
        return _read_clauses(Directive(LISTING if words[2:] else BEGIN), words[2:], version)
    if words[:1] == ["threadprivate"]:
        directive = Directive(THREADPRIVATE)
        _read_names(directive, "threadprivate", words[2:-1])
        return directive
    if words[:1] == ["target"] and "".join(words[1:2]) not in ("data", "enter", "exit", "update"):
        return Directive(TARGET)
    if words and words[0] in _FIRST_WORDS.split():
        return Directive(OTHER)
    directive = Directive(UNKNOWN)
    directive.problems.append(f"'{words[0]}' is not an OpenMP directive" if words else "expected an OpenMP directive")
    return directive


def _clauses_of(kind: int, version: int) -> list[str]:
    clauses = ["enter" if version >= 52 else "to", "link"] if kind == LISTING else []
    return clauses + ["device_type"] * (version >= 50) + ["indirect"] * (version >= 51) + ["local"] * (version >= 60)


def _read_clauses(directive: Directive, words: list[str], version: int) -> Directive:
    allowed = _clauses_of(directive.kind, version)
    if directive.kind == LISTING and words[0] == "(":
        words = [allowed[0], *words]
    seen: list[str] = []
    while words and not directive.problems:
        clause = words[0]
        if clause not in allowed:
            directive.problems.append(_refusal(clause, allowed, version))
            break
        end = _closing(words, 1)
        if end < 0 and (clause != "indirect" or words[1:2] == ["("]):
            directive.problems.append(f"expected a list in parentheses after '{clause}'")
        elif clause == "device_type":
            if clause not in seen:
                _read_device_type(directive, " ".join(words[2:end]))
        elif clause != "indirect":
            _read_names(directive, "link" if clause == "link" else "to", words[2:end])
        seen.append(clause)
        words = words[max(end, 0) + 1 :]
        if words[:1] == [","]:
            words = words[1:]
    if directive.kind == LISTING and not directive.problems and set(seen) == {"device_type"}:
        directive.problems.append(
            f"'device_type' applies to nothing: add '{allowed[0]}(names)', or open a region with 'begin declare target'"
        )
    return directive


def _refusal(clause: str, allowed: list[str], version: int) -> str:
    if clause == "device_type":
        return "'device_type' needs OpenMP 5.0: use -fopenmp-version=50 or later"
    if clause == "enter" and "to" in allowed:
        return "'enter' needs OpenMP 5.2: write 'to', or use -fopenmp-version=52"
    if clause == "to" and "enter" in allowed:
        return f"OpenMP {version // 10}.{version % 10} calls this clause 'enter', not 'to'"
    choices = ", ".join([f"'{name}'" for name in allowed]) or "no clause"
    return f"unexpected '{clause}': this 'declare target' takes {choices}"


def _closing(words: list[str], start: int) -> int:
    """The index of the ')' that matches a '(' at `start`, or -1."""
    depth = 0
    for index in range(start, len(words)):
        depth += (words[index] == "(") - (words[index] == ")")
        if depth <= 0:
            return index if index > start else -1
    return -1


def _read_device_type(directive: Directive, word: str) -> None:
    if word in DEVICE_TYPES:
        directive.device_type = word
    else:
        directive.problems.append(f"'device_type' is 'host', 'nohost' or 'any', not '{word}'")


def _read_names(directive: Directive, clause: str, words: list[str]) -> None:
    for item in " ".join(words).split(","):
        name = item.replace(" :: ", "::").strip().replace(":: ", "::")
        if all(part.isidentifier() for part in name.removeprefix("::").split("::")):
            directive.names.append((clause, name))
        elif "operator" not in name.replace("::", " ").split():
            directive.problems.append(f"expected the name of a variable or function, not '{name}'")
