"""`oclsema explain`."""

from __future__ import annotations

from oclsema.diagnostics.catalog import all_rules
from oclsema.diagnostics.escape import printable
from oclsema.options.build import UsageError
from oclsema.options.parse import parse_options, suggestion
from oclsema.render.rules import rule_list, rule_text

HELP = """\
usage: oclsema explain                      list the codes
       oclsema explain CODE                 explain one, with a wrong and a right example
       oclsema explain BUILT-IN [OPTIONS]   list its overloads, under build options such as -cl-std=CL2.0"""


def run(arguments: list[str]) -> int:
    if "-h" in arguments or "--help" in arguments:
        print(HELP)
        return 0
    if not arguments:
        print(rule_list())
        return 0
    # The options may come first, as they do for `check`.
    name, *options = arguments[-1:] + arguments[:-1] if arguments[0].startswith("-") else arguments
    name = name.strip("[]")
    rules = all_rules()
    if name in rules:
        print(rule_text(rules[name]))
        return 0
    from oclsema.api.overloads import describe_builtin

    lines = describe_builtin(name, parse_options(options))
    if not lines:
        raise UsageError(f"'{name}' is neither a code nor a built-in{suggestion(name, [*rules, *_builtin_names()])}")
    print("\n".join(map(printable, lines)))
    return 0


def _builtin_names() -> list[str]:
    from oclsema.opencl.dialect import target_for
    from oclsema.opencl.library import library_for

    return list(library_for(target_for(parse_options([])), []).names())
