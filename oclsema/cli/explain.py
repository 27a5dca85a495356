"""`oclsema explain`."""

from __future__ import annotations

from oclsema.diagnostics.catalog import all_rules
from oclsema.diagnostics.escape import printable
from oclsema.options.build import Options, UsageError
from oclsema.options.parse import parse_options, suggestion
from oclsema.render.rules import rule_list, rule_text

HELP = """\
usage: oclsema explain                      list the codes
       oclsema explain CODE                 explain one, with a wrong and a right example
       oclsema explain BUILT-IN [OPTIONS]   list its overloads, under build options such as -cl-std=CL2.0 or -x hip"""


def run(arguments: list[str]) -> int:
    if "-h" in arguments or "--help" in arguments:
        print(HELP)
        return 0
    if not arguments:
        print(rule_list())
        return 0
    # The options may come first, as they do for `check`.
    name, *words = arguments[-1:] + arguments[:-1] if arguments[0].startswith("-") else arguments
    name = name.strip("[]").removeprefix("-W")
    rules = all_rules()
    if name in rules:
        print(rule_text(rules[name]))
        return 0
    from oclsema.api.overloads import describe_builtin

    options = parse_options(words)
    if options.language in ("cuda", "hip"):
        lines = _toolkit_declarations(name, options)
    else:
        lines = describe_builtin(name, options) or _toolkit_declarations(name, parse_options(["-x", "cuda"]))
    if not lines:
        raise UsageError(f"'{name}' is neither a code nor a built-in{suggestion(name, [*rules, *_builtin_names()])}")
    print("\n".join(map(printable, lines)))
    return 0


def _toolkit_declarations(name: str, options: Options) -> list[str]:
    from oclsema.offload.library import flags_for, table
    from oclsema.tables.guards import holds

    flags = frozenset([*flags_for(options), "extras"])
    sides = {"host": "host only", "device": "device only"}
    groups: dict[str, list[str]] = {}
    for entry in table().entries(name):
        if holds(entry.guard, 0, flags):
            title = f"{entry.section} ({options.language.upper()}, {sides.get(entry.on, 'host and device')})"
            known = "its declaration is not modelled" if entry.text.startswith("opaque ") else entry.text
            groups.setdefault(title, []).append(f"  {known}")
    return [line for title, group in groups.items() for line in ["", title, *group]][1:]


def _builtin_names() -> list[str]:
    from oclsema.opencl.dialect import target_for
    from oclsema.opencl.library import library_for

    return list(library_for(target_for(parse_options([])), []).names())
