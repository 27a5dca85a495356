"""Properties that hold for every program, tried on generated ones. conftest.py seeds them."""

import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.errors import InvalidArgument

import oclsema
from oclsema import strategies
from oclsema.model.operand import rvalue
from oclsema.opencl.ranking import resolve
from oclsema.strategies.dialects import dialect_of

TOKEN = re.compile(r'#.*\n|"(?:\\.|[^"\\\n])*"|\'.\'|\.?\d(?:[eEpP][-+]|[\w.])*|\w+|[-+*/%<>=!&|^]+|\S')
GENERATED_NAME = re.compile(r"\b([a-z]+)_(\d+)\b")
KERNELS = sorted((Path(__file__).parent / "cases" / "syntax").glob("*.cl"))

# A few dialects, as building each one's tables takes longer than checking a program in it.
OPTIONS = st.sampled_from(
    [
        "-cl-std=CL1.2",
        "-cl-std=CL2.0",
        "-cl-std=CL1.0 -cl-ext=-cl_khr_fp16,-cl_khr_fp64",
        "-cl-std=CL3.0 -cl-ext=-__opencl_c_generic_address_space,-__opencl_c_pipes,-__opencl_c_device_enqueue",
    ]
)
ANY_PROGRAM = strategies.programs(OPTIONS) | strategies.faulty_programs(OPTIONS) | strategies.probe_programs(OPTIONS)


def errors(program, source=None):
    report = oclsema.check_source(source or program.source, program.options, name="k" + program.suffix)
    return [(error.code, error.line) for error in report.errors]


def codes(program, source=None):
    return sorted(code for code, _ in errors(program, source))


@settings(max_examples=25)
@given(strategies.programs(OPTIONS) | strategies.cuda_programs())
def test_valid_programs_pass(program):
    assert errors(program) == []


@settings(max_examples=50)
@given(strategies.faulty_programs(OPTIONS) | strategies.faulty_cuda_programs())
def test_a_planted_fault_is_found_on_its_line(program):
    assert set(errors(program)) == {(program.fault.code, program.fault.line)}


@settings(max_examples=5)
@given(strategies.faulty_programs("-cl-std=CL2.0", codes=["pipe-access"]))
def test_a_fault_can_be_asked_for(program):
    assert codes(program) == ["pipe-access"]


def test_asking_for_an_unknown_fault_is_refused():
    with pytest.raises(InvalidArgument, match="pipe-access"):
        strategies.faulty_programs(codes=["no-such-code"])


@settings(max_examples=10)
@given(strategies.build_options(), st.data())
def test_drawn_options_are_consistent_and_have_the_drawn_types(options, data):
    type = data.draw(strategies.types(options))
    pragmas = "\n".join(dialect_of(tuple(options)).pragmas())
    assert oclsema.check_source(f"{pragmas}\nvoid f({type} *p) {{ *p += *p; }}", options).errors == []


@settings(max_examples=30)
@given(strategies.builtin_calls(OPTIONS), st.data())
def test_the_order_of_candidates_never_changes_the_winner(call, data):
    assert errors(call.program) == []
    functions = dialect_of(call.program.options).overloads(call.function.name)
    other_types = strategies.types(call.program.options)
    arguments = [rvalue(data.draw(st.just(type) | other_types)) for type in call.function.signature.parameters]
    shuffled = data.draw(st.randoms(use_true_random=True)).sample(functions, len(functions))
    assert winner(shuffled, arguments) is winner(functions, arguments)


def winner(functions, arguments):
    best = resolve(functions, arguments).best
    return best and best.function


@settings(max_examples=20)
@given(ANY_PROGRAM, st.randoms(use_true_random=True))
def test_layout_never_changes_the_verdict(program, random):
    gaps = [" ", "\t", "\n", "\r\n", " /* gap */ ", " // gap\n", " \\\n"]
    pieces = [
        f"\n{token}" if token[0] == "#" else token + random.choice(gaps) for token in TOKEN.findall(program.source)
    ]
    assert bool(errors(program, "".join(pieces))) == bool(errors(program))


@settings(max_examples=15)
@given(ANY_PROGRAM)
def test_renaming_never_changes_the_verdict(program):
    assert errors(program, GENERATED_NAME.sub(r"Renamed\2\1", program.source)) == errors(program)


@settings(max_examples=15)
@given(strategies.programs(OPTIONS) | strategies.faulty_programs(OPTIONS))
def test_wrapping_in_macros_never_changes_the_verdict(program):
    lines = program.source.splitlines()
    wrapped = [line if "#" in line else f"#define LINE{n} {line}\nSAME(LINE{n})" for n, line in enumerate(lines)]
    assert codes(program, "\n".join(["#define SAME(...) __VA_ARGS__", *wrapped])) == codes(program)


@settings(max_examples=100)
@given(st.binary(max_size=200), st.sampled_from(["k.cl", "k.cu"]))
def test_arbitrary_bytes_never_crash(data, name):
    assert "internal-error" not in [error.code for error in oclsema.check_source(data, name=name).errors]


@settings(max_examples=30)
@given(st.sampled_from(KERNELS), st.integers(1, 40), st.randoms(use_true_random=True))
def test_damaged_kernels_never_crash(path, slips, random):
    tokens = TOKEN.findall(re.sub("//.*", "", path.read_text()))
    for _ in range(slips):
        at = random.randrange(len(tokens))
        tokens[at : at + random.randint(0, 1)] = random.sample(tokens, random.randint(0, 1))
    report = oclsema.check_source(" ".join(tokens), "-cl-std=CL2.0")
    assert "internal-error" not in [error.code for error in report.errors]


@settings(max_examples=20)
@given(strategies.programs(OPTIONS), st.data())
def test_a_lost_bracket_never_passes_in_silence(program, data):
    lost = data.draw(st.sampled_from([found.start() for found in re.finditer(r"[][(){}]", program.source)]))
    assert errors(program, program.source[:lost] + " " + program.source[lost + 1 :])
