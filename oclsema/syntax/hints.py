"""What `#pragma unroll`, `#pragma nounroll` and `#pragma clang loop` ask of a loop."""

from __future__ import annotations

from typing import Final

# The options that take a word, and the words.
STATES: Final = {
    "vectorize": "enable, disable, assume_safety",
    "interleave": "enable, disable, assume_safety",
    "vectorize_predicate": "enable, disable, assume_safety",
    "unroll": "enable, disable, full",
    "distribute": "enable, disable",
    "pipeline": "disable",
}
# The options that take a count, and the option that each refines.
COUNTS: Final = {
    "vectorize_width": "vectorize",
    "interleave_count": "interleave",
    "unroll_count": "unroll",
    "pipeline_initiation_interval": "pipeline",
}
WIDTH_KINDS: Final = ("fixed", "scalable")


class Hint:
    def __init__(self, name: str, option: str, state: str, count: str) -> None:
        self.name = name  # For messages.
        self.option = option
        self.state = state
        self.count = count  # The text of an expression.

    def subject(self) -> str:
        return COUNTS.get(self.option, self.option)


def hints_of(words: list[str]) -> tuple[list[Hint], str]:
    """A pragma's hints, or what is wrong with it. Like Clang, ignore what follows them."""
    if words[0] != "clang":
        count = " ".join(words[1:]) if words[0] == "unroll" else ""
        return [Hint(f"#pragma {words[0]}", "unroll", "", count)], ""
    hints: list[Hint] = []
    at = 2
    while not hints or (at < len(words) and words[at].isidentifier()):
        option = words[at] if at < len(words) else ""
        if option not in STATES and option not in COUNTS:
            return [], f"'#pragma clang loop' takes these options: {', '.join([*STATES, *COUNTS])}"
        end = _closing(words, at + 1)
        if end <= at + 2:
            return [], f"'{option}' needs a value in brackets"
        inside = words[at + 2 : end]
        name = f"#pragma clang loop {option}"
        if option in STATES:
            if inside[0] not in STATES[option].split(", "):
                return [], f"'{option}' takes one of: {STATES[option]}"
            hints.append(Hint(name, option, inside[0], ""))
        elif option == "vectorize_width" and inside[0] in WIDTH_KINDS:
            hints.append(Hint(name, option, "", ""))
        else:
            if option == "vectorize_width" and inside[-2:-1] == [","]:
                if inside[-1] not in WIDTH_KINDS or len(inside) == 2:
                    return [], "'vectorize_width' takes a count, 'fixed' or 'scalable', or a count and one of those"
                del inside[-2:]
            hints.append(Hint(name, option, "", " ".join(inside)))
        at = end + 1
    return hints, ""


def is_ignored(words: list[str]) -> bool:
    """Clang drops a `#pragma unroll` whose count opens with a bracket and goes on after it."""
    return words[0] == "unroll" and 0 < _closing(words, 1) < len(words) - 1


def _closing(words: list[str], start: int) -> int:
    """Where the bracket at `start` closes, or -1."""
    depth = 0
    for at in range(start, len(words)):
        depth += (words[at] == "(") - (words[at] == ")")
        if depth <= 0:
            return at if at > start else -1
    return -1


def clash(hints: list[Hint]) -> str:
    """Why one loop cannot have all of them, if it cannot."""
    for index, hint in enumerate(hints):
        for earlier in hints[:index]:
            if earlier.subject() != hint.subject():
                continue
            if hint.subject() == "unroll":
                return "this loop already has a pragma about unrolling"
            if earlier.option == hint.option:
                return f"this loop already has '{hint.option}'"
            if earlier.state == "disable" or hint.state == "disable":
                return f"'{hint.subject()}' is disabled for this loop, so it cannot have a count"
    return ""
