"""Checks the two examples that each diagnostic code is declared with."""

import re

import pytest

import oclsema
from oclsema.diagnostics.catalog import all_rules
from oclsema.diagnostics.rule import DEMOTABLE, ERROR

RULES = all_rules()
EXEMPLIFIED = [code for code, rule in RULES.items() if rule.bad]


@pytest.fixture
def findings(as_keywords, tmp_path):
    def check(rule, example):
        (file := tmp_path / "example.cl").write_text(example, "utf-8")
        return oclsema.check_file(file, **as_keywords(f"-Wall {rule.options}")).diagnostics

    return check


@pytest.mark.parametrize("code", EXEMPLIFIED)
def test_bad_example_gives_the_code(code, findings):
    rule = RULES[code]
    severity = "error" if rule.level in (ERROR, DEMOTABLE) else "warning"
    assert (severity, code) in [(found.severity, found.code) for found in findings(rule, rule.bad)]


@pytest.mark.parametrize("code", EXEMPLIFIED)
def test_good_example_is_silent(code, findings):
    rule = RULES[code]
    assert [f"{found.message} [{found.code}]" for found in findings(rule, rule.good)] == []


def test_codes_are_kebab_case():
    assert [code for code in RULES if not re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", code)] == []


def test_every_code_is_explained():
    assert [code for code, rule in RULES.items() if not (rule.summary and rule.explanation)] == []


def test_only_codes_that_no_short_text_can_give_lack_examples():
    about_the_run = {"cannot-check", "inconsistent-features", "internal-error", "unsupported-version"}
    assert set(RULES) - set(EXEMPLIFIED) == about_the_run
