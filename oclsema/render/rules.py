"""A rule's own text, for `explain`, for SARIF and for the reference page.

`python -m oclsema.render.rules > docs/diagnostics.md` writes the page.
"""

from __future__ import annotations

import sys
import textwrap

from oclsema.diagnostics.catalog import all_rules
from oclsema.diagnostics.escape import printable
from oclsema.diagnostics.rule import DEMOTABLE, ERROR, OPTIONAL, WARNING, Rule
from oclsema.render.wording import aligned

_LEVELS = {ERROR: "error", DEMOTABLE: "error, can be demoted", WARNING: "warning", OPTIONAL: "warning with -Wall"}
_CONTROL = {
    ERROR: "Always an error.",
    DEMOTABLE: "An error that some drivers accept. `-Wno-error={0}` makes it a warning.",
    WARNING: "A warning, on by default. `-Wno-{0}` turns it off.",
    OPTIONAL: "A warning, off by default. `-Wall` or `-W{0}` turns it on.",
}


def rule_text(rule: Rule) -> str:
    parts = [f"{rule.code}: {rule.summary}", *_paragraphs(rule, 100)]
    parts += [f"{title}\n{textwrap.indent(code, '    ')}" for title, code in _examples(rule)]
    return "\n\n".join(parts)


def rule_markdown(rule: Rule) -> str:
    parts = [rule.summary.rstrip(".") + ".", *_paragraphs(rule, 120)]
    language = "cpp" if "-x" in rule.options else "c"
    parts += [f"{title}\n\n```{language}\n{code}\n```" for title, code in _examples(rule)]
    return "\n\n".join(parts)


def rule_list() -> str:
    return "\n".join(aligned([[code, rule.summary.rstrip(".")] for code, rule in sorted(all_rules().items())]))


def reference_page() -> str:
    rules = sorted(all_rules().items())
    rows = [f"| [`{code}`](#{code}) | {_LEVELS[rule.level]} | {_cell(rule.summary)} |" for code, rule in rules]
    parts = [
        "# Diagnostics",
        "<!-- Generated: python -m oclsema.render.rules > docs/diagnostics.md -->",
        "`oclsema explain CODE` prints the same text. [Warnings](command.md#warnings) says how to control each.",
        "\n".join(["| Code | Level | Meaning |", "| --- | --- | --- |", *rows]),
        *(f"## {code}\n\n{rule_markdown(rule)}" for code, rule in rules),
    ]
    return "\n\n".join(parts) + "\n"


def _paragraphs(rule: Rule, width: int) -> list[str]:
    texts = [*textwrap.dedent(rule.explanation).strip().split("\n\n"), _CONTROL[rule.level].format(rule.code)]
    return [textwrap.fill(" ".join(t.split()), width, break_on_hyphens=False, break_long_words=False) for t in texts]


def _examples(rule: Rule) -> list[tuple[str, str]]:
    options = f", with `{rule.options}`" if rule.options else ""
    examples = [(f"Wrong{options}:", rule.bad), ("Right:", rule.good)]
    return [(title, _listing(code)) for title, code in examples if code]


def _listing(code: str) -> str:
    return "\n".join(map(printable, textwrap.dedent(code).strip("\n").split("\n")))


def _cell(text: str) -> str:
    return text.replace("|", "\\|").replace("<", "&lt;")


if __name__ == "__main__":
    sys.stdout.buffer.write(reference_page().encode())
