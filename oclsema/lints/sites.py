"""Reports a fault where it can first be seen, with notes that lead down through helpers to the built-in."""

from __future__ import annotations

from typing import Final

from oclsema.diagnostics.rule import Rule
from oclsema.diagnostics.sink import Finding
from oclsema.flow import forms
from oclsema.flow.forms import Form
from oclsema.flow.uses import Site, Summary, Use
from oclsema.lints.context import Context

NOTES: Final = 6


def report_at(cx: Context, rule: Rule, site: Site, message: str) -> Finding:
    finding = cx.report(rule, site.step.pos, message)
    inner = site.inner
    for _ in range(NOTES):
        if inner is None:
            return finding
        callee = inner.step.symbol
        if callee is not None:
            finding.note(inner.step.pos, f"'{inner.graph.function.name}' calls '{callee.name}' here")
        inner = inner.inner
    return finding if inner is None else finding.note(site.origin.pos, f"'{site.name()}' is called here")


def fault(cx: Context, summary: Summary, rule: Rule, use: Use, message: str) -> Finding:
    """Unless it was reported in a helper, or constant conditions keep the call from running."""
    repeated = rule.code in use.settled
    use.settle(rule.code)
    if repeated or use.innermost(summary.evaluator) is None:
        return Finding(rule, use.step.pos, message)
    return report_at(cx, rule, use, message)


def parameter_name(form: Form) -> str:
    """The name of the image or pipe that a form stands for, if that is known."""
    term = form.term()
    if term is None or term.kind != forms.PARAMETER or term.value is None or term.value.symbol is None:
        return ""
    return term.value.symbol.name
