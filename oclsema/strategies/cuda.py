"""CUDA programs whose verdict follows from how they were built: overload sets and call chains."""

from __future__ import annotations

from dataclasses import replace

from oclsema.strategies.program import MARK, Choices, Program, assemble

HOST, DEVICE, BOTH, KERNEL = "__host__", "__device__", "__host__ __device__", "__global__"
SIDES = {HOST: "--cuda-host-only", DEVICE: "--cuda-device-only"}
SPECIFIERS = [f"#define __{name}__ __attribute__(({name}))" for name in ("host", "device", "global")]
NEVER, WRONG_SIDE, HOST_DEVICE, SAME_SIDE, NATIVE = range(5)
EXACT, PROMOTION, CONVERSION = range(3)

PARAMETERS = ("int", "long", "float", "double", "T")
ARGUMENTS = {"int": "1", "long": "1L", "float": "1.0f", "double": "1.0", "short": "short(1)"}
PROMOTIONS = (("short", "int"), ("float", "double"))
# A function that is emitted only if it is used: how it is declared, defined and called.
LINKS = (
    ("inline {t} void {f}(int);", "inline {t} void {f}(int n) {{ {body} }}", "{f}(n);"),
    ("static {t} void {f}(int);", "static {t} void {f}(int n) {{ {body} }}", "{f}(n);"),
    ("template <class T> {t} void {f}(T);", "template <class T> {t} void {f}(T n) {{ {body} }}", "{f}(n);"),
    ("struct {f} {{ {t} void run(int); }};", "inline {t} void {f}::run(int n) {{ {body} }}", "{f}().run(n);"),
    ("struct {f} {{ {t} {f}(int); }};", "inline {t} {f}::{f}(int n) {{ {body} }}", "{f} v(n);"),
    (
        "struct {f} {{ {t} void operator+(int); }};",
        "inline {t} void {f}::operator+(int n) {{ {body} }}",
        "{f}() + n;",
    ),
)
# A statement, the one side that allows it, and the error on the other.
ONE_SIDED = (
    ("on_host();", HOST, "wrong-side-call"),
    ("on_device();", DEVICE, "wrong-side-call"),
    ("throw n;", HOST, "host-only-feature"),
    ("int a[n]; (void)a;", HOST, "host-only-feature"),
)


def valid_program(choose: Choices) -> Program:
    return choose.pick((overload_set, call_chain))(choose, False)


def faulty_program(choose: Choices) -> Program:
    return choose.pick((overload_set, call_chain))(choose, True)


def probe_program(choose: Choices) -> Program:
    """A labelled program with one line's target changed, on either side or on both."""
    program = choose.pick((overload_set, call_chain))(choose, choose.chance(50))
    lines = program.source.splitlines()
    index = choose.between(len(SPECIFIERS), len(lines) - 1)
    written = next((target for target in (BOTH, HOST, DEVICE) if target in lines[index]), KERNEL)
    lines[index] = lines[index].replace(written, choose.pick(("", HOST, DEVICE, BOTH)))
    return replace(_program(lines[len(SPECIFIERS) :], choose.pick(("", HOST, DEVICE))), valid=None)


def overload_set(choose: Choices, faulty: bool) -> Program:
    """Overloads that each return a type of their own, and callers that name the type which they must get."""
    side = choose.pick(list(SIDES))
    parameters = dict.fromkeys(choose.pick(PARAMETERS) for _ in range(choose.between(1, 4)))
    targets = [(HOST,), (DEVICE,)] if faulty and choose.chance(50) else [(HOST,), (DEVICE,), (BOTH,), (HOST, DEVICE)]
    overloads = [(target, parameter) for parameter in parameters for target in choose.pick(targets)]
    lines = [f"struct R{index} {{}};" for index in range(len(overloads) + 1)]
    for index, (target, parameter) in enumerate(overloads):
        lines.append(f"{'template <class T> ' * (parameter == 'T')}{target} R{index} f({parameter});")

    calls: dict[str, list[tuple[str, str, int]]] = {}  # By the error that they give, if any.
    for caller in (HOST, DEVICE, BOTH, KERNEL):
        for argument in ARGUMENTS:
            best = _best(overloads, argument, caller, side)
            sound = len(best) == 1 and _preference(caller, overloads[best[0]][0], side) != WRONG_SIDE
            code = "" if sound else "ambiguous-call" if len(best) > 1 else "wrong-side-call"
            calls.setdefault(code, []).append((caller, argument, best[0] if best else 0))
            if sound:
                calls.setdefault("type-mismatch", []).append((caller, argument, len(overloads)))
    for number in range(choose.between(1, 4)):
        lines.append(_caller(choose, number, *choose.pick(calls[""])))
    code = choose.pick([code for code in calls if code]) if faulty else ""
    if code:
        lines.append(MARK + _caller(choose, len(lines), *choose.pick(calls[code])))
    return _program(lines, side, code)


def call_chain(choose: Choices, faulty: bool) -> Program:
    """A statement that one side allows, behind host-device functions. It is a fault if the other side emits it."""
    body, allowed, code = choose.pick(ONE_SIDED)
    other = DEVICE if allowed == HOST else HOST
    side = other if faulty or choose.chance(70) else allowed
    emitting = [BOTH, other, *([KERNEL] if other == DEVICE else [])]
    sparing = [allowed, f"inline {BOTH}", f"static {other}", *([KERNEL] if other == HOST else [])]
    root = choose.pick(emitting if faulty else sparing if side == other else emitting + sparing)

    lines = ["void on_host();", f"{DEVICE} void on_device();"]
    definitions = []
    body = MARK + body
    for number in range(choose.between(1, 6)):
        declaration, definition, call = (part.format(t=BOTH, f=f"g{number}", body=MARK) for part in choose.pick(LINKS))
        lines.append(declaration)
        definitions.append(definition.replace(MARK, body + f" if (n) {{ {call} }}" * choose.chance(25)))
        body = f"[&] {{ {call} }}();" if choose.chance(15) else call
    definitions.append(f"{root} void root(int n) {{ {body} }}")
    while definitions:  # A definition may come after its use.
        lines.append(definitions.pop(choose.between(0, len(definitions) - 1)))
    return _program(lines, side, code if faulty else "")


def _program(lines: list[str], side: str, code: str = "") -> Program:
    options = ["-x", "cuda", "-std=c++17", "-nogpuinc", "-nogpulib", *([SIDES[side]] if side else [])]
    return assemble(SPECIFIERS + lines, options, code, ".cu")


def _caller(choose: Choices, number: int, target: str, argument: str, expected: int) -> str:
    use = f"R{expected} r{number} = f({ARGUMENTS[argument]});"
    if target == HOST and choose.chance(50):
        return use  # A host variable is its own initializer's caller.
    return f"{target} void user{number}() {{ {use} }}"


def _preference(caller: str, callee: str, side: str) -> int:
    if callee == BOTH:
        return HOST_DEVICE
    if caller == BOTH:
        return SAME_SIDE if callee == side else WRONG_SIDE
    return NATIVE if callee == (DEVICE if caller == KERNEL else caller) else NEVER


def _best(overloads: list[tuple[str, str]], argument: str, caller: str, side: str) -> list[int]:
    """The overloads that rank first. Each is a target and a parameter, which is "T" in a template."""
    preferences = [_preference(caller, target, side) for target, _ in overloads]
    worst = HOST_DEVICE if SAME_SIDE in preferences else WRONG_SIDE
    scores = {}
    for index, (_, parameter) in enumerate(overloads):
        exact = parameter in (argument, "T")
        rank = EXACT if exact else PROMOTION if (argument, parameter) in PROMOTIONS else CONVERSION
        if preferences[index] >= worst:
            scores[index] = (rank, parameter == "T", -preferences[index])
    return [index for index, score in scores.items() if score == min(scores.values())]
