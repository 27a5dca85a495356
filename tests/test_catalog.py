"""Checks the two examples that each diagnostic code is declared with."""

import re

import pytest

import oclsema
from oclsema.diagnostics.catalog import all_rules
from oclsema.diagnostics.rule import DEMOTABLE, ERROR

RULES = all_rules()
EXEMPLIFIED = [code for code, rule in RULES.items() if rule.bad]


def findings(rule, example):
    return oclsema.check_source(example, options=f"-Wall {rule.options}").diagnostics


@pytest.mark.parametrize("code", EXEMPLIFIED)
def test_bad_example_gives_the_code(code):
    rule = RULES[code]
    severity = "error" if rule.level in (ERROR, DEMOTABLE) else "warning"
    assert (severity, code) in [(found.severity, found.code) for found in findings(rule, rule.bad)]


@pytest.mark.parametrize("code", EXEMPLIFIED)
def test_good_example_is_silent(code):
    rule = RULES[code]
    assert [f"{found.message} [{found.code}]" for found in findings(rule, rule.good)] == []


def test_codes_are_kebab_case():
    assert [code for code in RULES if not re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", code)] == []


def test_every_code_is_explained():
    assert [code for code, rule in RULES.items() if not (rule.summary and rule.explanation)] == []


def test_only_codes_that_no_short_text_can_give_lack_examples():
    assert set(RULES) - set(EXEMPLIFIED) <= {"internal-error", "limit-exceeded", "unreadable-file"}
