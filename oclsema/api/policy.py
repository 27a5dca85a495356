"""Which findings are shown, and how severe each is, by the -W options."""

from __future__ import annotations

from oclsema.diagnostics.rule import DEMOTABLE, ERROR, OPTIONAL, Rule

GROUPS = ("all", "extra", "everything")

# Real build lines and pragmas use Clang's names, where ours differ.
CLANG_NAMES = {
    "incompatible-pointer-types": "incompatible-pointer",
    "parentheses": "chained-comparison",
    "return-type": "return-mismatch",
    "excess-initializers": "excess-initializer",
    "format": "printf-format",
    "#warnings": "warning-directive",
}


class Policy:
    """An option that names a code beats -Wall and -Werror wherever it stands. Otherwise the last one wins."""

    def __init__(self, flags: list[str]) -> None:
        self.quiet = False
        self.optional = False
        self.strict = False
        self.shown: dict[str, bool] = {}
        self.fatal: dict[str, bool] = {}
        for flag in flags:
            wanted = not flag.startswith("-Wno-")
            name, _, code = flag[2:].removeprefix("no-").partition("=")
            name, code = CLANG_NAMES.get(name, name), CLANG_NAMES.get(code, code)
            if flag == "-w":
                self.quiet = True
            elif name in ("all", "everything"):
                self.optional = wanted
            elif name != "error":
                self.shown[name] = wanted
            elif code in ("", "all-warnings"):
                self.strict = wanted
            else:
                self.fatal[code] = wanted
                if wanted:
                    self.shown[code] = True

    def severity(self, rule: Rule) -> str:
        """One of "error" and "warning", or nothing for a finding that is not shown."""
        if rule.level == ERROR:
            return "error"
        if not self.shown.get(rule.code, self.optional or rule.level != OPTIONAL):
            return ""
        if rule.level == DEMOTABLE and self.fatal.get(rule.code, True):
            return "error"
        if self.quiet:
            return ""
        return "error" if self.fatal.get(rule.code, self.strict) else "warning"

    def severity_under(self, rule: Rule, pragmas: dict[str, str]) -> str:
        """`pragmas` is what `#pragma clang diagnostic` has made of each name. It beats the options."""
        named = [action for name, action in pragmas.items() if CLANG_NAMES.get(name, name) == rule.code]
        action = named[-1] if named else "ignored" if pragmas.get("everything") == "ignored" else ""
        if not action or rule.level == ERROR:
            return self.severity(rule)
        return "" if action == "ignored" or (self.quiet and action == "warning") else action

    def enabled(self, rule: Rule) -> bool:
        return self.severity(rule) != ""


def notes_on_flags(flags: list[str]) -> list[str]:
    """Say which -W options can have no effect. They may be meant for a compiler, so they are not refused."""
    policy = Policy(flags)
    codes = [code for code in policy.shown | policy.fatal if code not in GROUPS]
    if not codes:
        return []
    from oclsema.diagnostics.catalog import all_rules
    from oclsema.options.parse import suggestion

    rules = all_rules()
    notes = []
    for code in codes:
        if code not in rules:
            notes.append(f"ignored a -W option: there is no code '{code}'{suggestion(code, list(rules))}")
        elif rules[code].level == ERROR and not (policy.shown.get(code, True) and policy.fatal.get(code, True)):
            notes.append(f"ignored a -W option: '{code}' is always an error")
    return notes
