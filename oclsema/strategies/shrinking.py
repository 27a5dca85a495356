"""Cuts a program down to the little that still shows something. It works on text, so on any language."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator

TOKEN = re.compile(r'"(?:\\.|[^"\\\n])*"|\w+|\S')
Cut = tuple[int, int, str]  # A range of the text, and what replaces it.


def shrink(source: str, still_shows: Callable[[str], bool], attempts: int) -> str:
    """`still_shows` is asked at most `attempts` times."""
    tried = {source}
    before = ""
    while before != source:
        before = source
        for cuts in (_line_cuts, _bracket_cuts):
            passed = 0  # The cuts that failed are not tried again in this round.
            while True:
                for start, end, replacement in list(cuts(source))[passed:]:
                    smaller = source[:start] + replacement + source[end:]
                    if len(tried) > attempts:
                        return source
                    if smaller not in tried and len(smaller) < len(source):
                        tried.add(smaller)
                        if still_shows(smaller):
                            source = smaller
                            break
                    passed += 1
                else:
                    break
    return source


def _line_cuts(source: str) -> Iterator[Cut]:
    """From the end, so that uses go before their declarations: each line with the block that it opens, then without."""
    lines = source.splitlines(keepends=True)
    starts = [0]
    for line in lines:
        starts.append(starts[-1] + len(line))
    opened: list[int] = []
    for index in reversed(range(len(lines))):
        balance = lines[index].count("{") - lines[index].count("}")
        if balance < 0:
            opened.append(index)
        elif balance == 0:
            yield starts[index], starts[index + 1], ""
        elif opened:
            last = opened.pop()
            first = index - 1 if index and lines[index].strip() == "{" else index
            yield starts[first], starts[last + 1], ""
            yield starts[first], starts[last + 1], source[starts[index + 1] : starts[last]]


def _bracket_cuts(source: str) -> Iterator[Cut]:
    """Drop one item of a list or one statement of a line, or put a constant in place of a bracketed expression."""
    cuts: list[Cut] = []
    groups = [[-1]]  # For each open bracket: where it and its separators are.
    for token in TOKEN.finditer(source):
        if token[0] in "([{":
            groups.append([token.start()])
        elif token[0] in ",;":
            previous = groups[-1][-1]
            line_start = source.rfind("\n", 0, token.start()) + 1
            cuts.append((max(previous + 1, line_start), token.end(), ""))
            groups[-1].append(token.start())
        elif token[0] in ")]}" and len(groups) > 1:
            marks = groups.pop()
            if token[0] != "}":
                cuts.append((marks[-1] + (len(marks) == 1), token.start(), ""))
                cuts.append((marks[0] + 1, token.start(), "1"))
    yield from sorted(cuts, key=lambda cut: cut[0] - cut[1])
