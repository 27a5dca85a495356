import pickle
from textwrap import dedent

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from oclsema.api.pipeline import check_unit
from oclsema.preprocess.files import FileCache
from oclsema.project.embedded import find_kernels
from oclsema.project.embedded.kernel_files import unwrapped
from oclsema.project.plan import Planner
from oclsema.source import SourceFile

KERNEL = "kernel void k(global int *p) { *p = N; }"
IMPORTS = f"import cupy as cp, pyopencl as cl, os\nfrom pycuda.compiler import *\nSRC = '{KERNEL}'\n"


@pytest.fixture
def check(tmp_path):
    """The reports on a host file, and the text of it that each error marks."""

    def run(name, text):
        path = tmp_path / name
        path.write_bytes(text if isinstance(text, bytes) else dedent(text).encode())
        reports = [check_unit(pickle.loads(pickle.dumps(unit)), FileCache()) for unit in Planner().plan([str(path)])]
        errors = [found for report in reports for found in report.diagnostics if found.severity == "error"]
        assert all(found.file == str(path) for found in errors)
        return reports, [(found.line, found.text[found.column - 1 :][: found.length]) for found in errors]

    return run


def units(name, text):
    return find_kernels(SourceFile(name, dedent(text).encode()))


def outcome(unit):
    """Why it is skipped, or else its source and macros."""
    return unit.skipped or (unit.sources[0].data.decode(), dict(unit.options().macros))


PYTHON_HOST = r'''# é
import pyopencl as cl
HEAD = "// é\u00e9\t\n" 'kernel void k(global int *p) {' "*p = first;\n"  # it's "quoted"
def build(context):
    body = HEAD + r"""
        printf("\n"); *p = second + N;
    """
    body += """*p = \
       third; }"""
    program = cl.Program(context, body)
    return program.build(options=["-D", "N=1"])
'''


@pytest.mark.parametrize(
    "saved",
    [
        PYTHON_HOST.encode(),
        PYTHON_HOST.replace("\n", "\r\n").encode("utf-8-sig"),
        PYTHON_HOST.replace("# é", "# coding: latin-1", 1).encode("latin-1"),
    ],
    ids=["clean", "windows", "latin-1"],
)
def test_findings_are_on_the_python_files_own_lines_and_columns(check, saved):
    assert check("app.py", saved)[1] == [(3, "first"), (6, "second"), (9, "third")]


@pytest.mark.parametrize(
    "code",
    [
        "cl.Program(c, SRC).build('-DN=1')",
        "cl.Program(c, ''.join([SRC, '']).strip()).build('-D N=1'.split())",
        "o = ['-D']\no.append('N=' + '1')\np = cl.Program(c, SRC)\np.build(o)\np.build([*o])",
        "def f():\n  with x:\n    cl.Program(c, SRC).build(LATER)\nLATER = ('-DN=1',)",
        "class A:\n  S = SRC\n  def f(self):\n    self.p = cl.Program(c, self.S)\n    self.p.build('-DN=1')",
        "api = cl\nP = api.Program\nP(c, SRC).build('-DN=1')",
        "try:\n  import pyopencl as api\nexcept ImportError:\n  import mock as api\napi.Program(c, SRC).build('-DN=1')",
        "def f(program=cl.Program(c, SRC).build('-DN=1')):\n  pass",
        "from pyopencl import Program as P\ns = 'old'\ns = SRC\nfor d in ds:\n  P(c, s).compile('-DN=1')",
    ],
)
def test_python_constants_are_followed(code):
    assert [outcome(unit) for unit in units("a.py", IMPORTS + code)] == [(KERNEL, {"N": "1"})]


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        ("cl.Program(c, SRC % x).build()", "filled in"),
        ("cl.Program(c, f'#define N {n}' + SRC).build()", "filled in"),
        ("cl.Program(c, SRC.replace('N', n)).build()", "filled in"),
        ("cl.Program(c, Template(SRC).render()).build()", "filled in"),
        ("cl.Program(c, open('k.cl').read()).build()", "read from a file"),
        ("cl.Program(c, SRC).build(f'-DN={n}')", "build options"),
        ("cl.Program(c, SRC).build(**keywords)", "build options"),
        ("def f():\n  return cl.Program(c, SRC)", "built elsewhere"),
        ("def f(SRC):\n  cl.Program(c, SRC).build()", "run time"),
        ("[cl.Program(c, SRC).build() for SRC in all]", "loop"),
        ("if x:\n  SRC = '#define N 1' + SRC\ncl.Program(c, SRC).build()", "condition"),
        ("while x:\n  cl.Program(c, SRC).build()\n  SRC += 'more'", "loop"),
        ("o = []\nif x:\n  o.append('-DN')\ncl.Program(c, SRC).build(o)", "build options"),
        ("o = []\ndef f():\n  o.append('-DN')\nf()\ncl.Program(c, SRC).build(o)", "build options"),
        ("o = []\nadd_defines(o)\ncl.Program(c, SRC).build(o)", "build options"),
        ("def f():\n  global SRC\n  SRC = x + SRC\nf()\ncl.Program(c, SRC).build()", "run time"),
        ("SRC += SRC\n" * 40 + "cl.Program(c, SRC).build()", "too long"),
        ("cp.ElementwiseKernel('T x', 'T y', 'y = x')", "ElementwiseKernel"),
        ("cp.RawModule(code=SRC, translate_cucomplex=True)", "cuComplex"),
        ("class A:\n  S = SRC\n  def f(self):\n    SourceModule(self.S)\nclass B(A):\n  S = 'x'", "run time"),
        ("self.cupy.RawKernel(SRC, 'k')", "wrapper"),
        ("cp.cuda.compile_with_cache(SRC)", "wrapper"),
        ("from functools import partial\nbuild = partial(cl.Program, c)\nbuild(SRC)", "partial"),
        ("SourceModule(SRC, options=flags)", "options"),
        ("print 'Python 2'\ncl.Program(c, SRC)", "cannot be read as Python"),
    ],
)
def test_what_is_known_only_at_run_time_is_skipped(code, reason):
    [unit] = units("a.py", IMPORTS + code)
    assert reason in unit.skipped


def test_other_calls_of_the_same_names_are_not_kernels():
    assert units("a.py", IMPORTS + "gl.Program(c, SRC).build()\ncl.Program(c, devices, binaries).build()") == []


def test_a_kernel_is_counted_if_the_library_comes_through_another_module():
    [unit] = units("a.py", "from .common import cl\ncl.Program(c, source).build()")
    assert "wrapper" in unit.skipped


def test_a_host_may_set_the_options_of_all_builds(check):
    text = IMPORTS + "os.environ['PYOPENCL_BUILD_OPTIONS'] = '-DN'\ncl.Program(c, SRC).build()"
    assert "PYOPENCL_BUILD_OPTIONS" in check("a.py", text)[0][0].skipped


def test_the_python_file_is_never_run(check, tmp_path):
    check("app.py", f"{IMPORTS}open({str(tmp_path / 'ran')!r}, 'w')\ncl.Program(c, SRC).build('-DN')")
    assert not (tmp_path / "ran").exists()


def test_pyopencls_headers_are_found_in_the_projects_environment(check, tmp_path):
    folder = tmp_path / ".venv/lib/python3.99/site-packages/pyopencl/cl"
    folder.mkdir(parents=True)
    (folder / "pyopencl-made-up.h").write_text("#define N 1\n")
    [report], errors = check("app.py", IMPORTS + "cl.Program(c, '#include <pyopencl-made-up.h>\\n' + SRC).build()")
    assert (report.skipped, errors) == ("", [])


def test_pycuda_adds_c_linkage_unless_told_not_to():
    wrapped, plain = units(
        "a.py", IMPORTS + "SourceModule('x', options=['-DN=2'])\nSourceModule('x', no_extern_c=True)"
    )
    assert outcome(wrapped) == ('extern "C" {\nx\n}\n', {"N": "2"})
    assert outcome(plain) == ("x", {})


def test_cuda_is_checked_as_each_library_compiles_it(check):
    source = "int helper() { return 1; } __global__ void k(int *p) { *p = helper(); }"
    reports, errors = check("app.py", f"{IMPORTS}cp.RawModule(code='{source}')\nSourceModule('{source}')")
    assert (len(reports), errors) == (2, [(5, "helper")])


C_HOST = r"""
#define TYPES "typedef int word;\n"
static const char *adjacent = TYPES "kernel void a(global word *p) {\n" /* why */
    "\tprintf(\"\\n\"); *p = first; \
     *p = second; }";
const char *lines[] = {"kernel void b(global int *p)\n", "{ *p = third; }\n", NULL};
std::string raw = std::string(TYPES) + R"cl(
#define ONE \
    1
kernel void c(global word *p) { *p = ONE + fourth; }
)cl";
#define QUOTED(...) #__VA_ARGS__
const char *quoted = QUOTED(kernel void d(global int *p) { *p = fifth; });
#if 0
const char *old = "kernel void e(global int *p) { *p = gone; }";
#endif
"""


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_findings_are_on_the_c_files_own_lines_and_columns(check, newline):
    errors = check("host.cpp", C_HOST.replace("\n", newline).encode())[1]
    assert errors == [(4, "first"), (5, "second"), (6, "third"), (10, "fourth"), (13, "fifth")]


@pytest.mark.parametrize(
    "code",
    [
        'clBuildProgram(p, 1, &d, "-DN=1", NULL, NULL);',
        'const char *o = "-D N=1"; std::cout << src; clBuildProgram(p, 0, NULL, o, NULL, NULL);',
        'std::string o("-DN=1"); cl::Program p(c, src); p.build({device}, o.c_str());',
        'cl::Program p(c, src); p.build(gpus, "-DN=1");',
        'string deviceOptions = "-DN=1"; cl::Program p(c, src); p.build(deviceOptions.c_str());',
        'clBuildProgram(other, 0, 0, flags, 0, 0); create(&src); clBuildProgram(p, 0, 0, "-DN=1", 0, 0);',
    ],
)
def test_a_c_hosts_literal_options_are_used(code):
    assert [outcome(unit) for unit in units("a.c", f'const char *src = "{KERNEL}"; {code}')] == [(KERNEL, {"N": "1"})]


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        ("char *s = @; clBuildProgram(p, 1, &d, options, 0, 0);", "build options"),
        ('char *s = @; char o[9] = ""; sprintf(o, "%s", x); clBuildProgram(p, 1, &d, o, 0, 0);', "build options"),
        ('char *s = @; char *o = ""; if (x) o = "-w"; clBuildProgram(p, 1, &d, o, 0, 0);', "build options"),
        ("char *s = PRELUDE @;", "put together"),
        ("char *s = DEFINE(N) @;", "put together"),
        ("string s = @; build(prelude() + s);", "put together"),
        ("string s = @; s.replace(0, 1, x);", "put together"),
        ("string s = @; s = head + s;", "put together"),
        ("string s = @; s = expanded(s);", "put together"),
        ("out << @;", "put together"),
        ("strcat(all, @);", "put together"),
        ("char *s = @; char *all[] = {prelude, s};", "put together"),
        ('char *s = "#pragma a\\n"\n#ifdef X\n"#pragma b\\n"\n#endif\n@;', "put together"),
        ('char *all[] = {"#define N ", NULL, @};', "put together"),
        ('char *all[] = {"//", @}; use(all[1]);', "put together"),
        ("char *s = STRINGIFY(kernel void k() {});", "put together"),
        ('char *s = "kernel void k(global %s *p) {}";', "filled in"),
        ('char *s = "kernel void k(global ${T} *p) {}";', "filled in"),
        ('char *s = @; sprintf(head, "#define N %d", n);', "'N'"),
    ],
)
def test_what_a_c_host_puts_together_is_skipped(code, reason):
    [unit] = units("a.cpp", code.replace("@", f'"{KERNEL}"'))
    assert reason in unit.skipped


@pytest.mark.parametrize(
    "head",
    ["void kernel", '__kernel\\n" "void', "kernel\u00a0void", "kernel /* */ __attribute__((vec_type_hint(int))) void"],
)
def test_a_kernel_is_found_however_its_head_is_written(head):
    assert [unit.skipped for unit in units("a.c", f'char *s = "{head} k(int n) {{}}";')] == [""]


def test_a_kernel_that_a_wrapper_builds_may_lack_its_options(check):
    reports, errors = check(
        "a.c", f'char *a = "{KERNEL}";\nchar *b = "kernel void k() {{ break; }}"; make(a); make(b);'
    )
    assert ([bool(report.skipped) for report in reports], errors) == ([True, False], [(2, "break")])


def test_cupy_links_device_code_for_cooperative_groups(check):
    call = "cp.RawKernel('__global__ void a() {} __global__ void k() { a<<<1, 1>>>(); }', 'k'"
    assert check("app.py", f"{IMPORTS}{call}, enable_cooperative_groups=True)\n{call})")[1] == [(5, "<<<")]


def test_each_program_in_an_array_is_one_unit():
    text = 'char *all[] = {"kernel void a()" "{}",\n"kernel void b()" "{}"};'
    assert [unit.line for unit in units("a.c", text)] == [1, 2]


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        ("vector<string> all{a, b};", "it uses 'N', which another string defines"),
        ("Program(a).build(); Program(b).build();", ""),
    ],
)
def test_a_kernel_in_a_list_may_need_the_others(code, reason):
    text = f'string a = "global int N; kernel void a() {{}}";\nstring b = "{KERNEL}"; {code}'
    assert [unit.skipped for unit in units("a.cpp", text)] == ["", reason]


@pytest.mark.parametrize(
    ("code", "doubted"),
    [
        ("cl::Program p(c, s);", False),
        ("n = strlen(s.c_str()); CHECK(clCreateProgramWithSource(c, 1, &s, 0, 0));", False),
        ("all.push_back({s.c_str(), s.size()}); devices.push_back(d); devices.push_back(e);", False),
        ("all.push_back(head()); all.push_back(std::make_pair(s.c_str(), n));", True),
        ("all[0] = head; all[1] = s.c_str();", True),
        ("specialise(s); cl::Program p(c, s);", True),
        ("add_defines(o); cl::Program p(c, s);", True),
    ],
)
def test_a_missing_name_is_excused_if_other_code_may_have_added_it(check, code, doubted):
    [report], errors = check("a.cpp", f'string s("{KERNEL}"), o = "-w"; {code} p.build(o.c_str());')
    assert ("other code" in report.skipped, errors) == (doubted, [] if doubted else [(1, "N")])


def test_a_string_that_a_header_declares_may_get_its_options_elsewhere(check):
    text = f'string Kernels::head = "//\\n"; string Kernels::fill = Kernels::head + "{KERNEL}";'
    assert "another file" in check("a.cpp", text)[0][0].skipped


QUOTED = r"""STRINGIFY(
\n#define TWICE(x)  // On two lines.
    (2 * x)\n
kernel void k(global int *p) { printf("\n"); *p = TWICE(1) + wrong; }
)"""


def test_a_quoted_argument_is_one_line_but_for_its_escapes(check):
    assert check("a.c", f"#define STRINGIFY(...) #__VA_ARGS__\nchar *s = {QUOTED};")[1] == [(5, "wrong")]


def test_a_kernel_file_may_be_wrapped_in_a_quoting_macro():
    source = unwrapped(SourceFile("k.cl", f"// For the host.\n{QUOTED}\n".encode()))
    assert [line.split()[:3] for line in source.data.split(b"\n")[1:]] == [
        [b"#define", b"TWICE(x)", b"(2"],
        [b"kernel", b"void", b"k(global"],
    ]
    assert source.locate(source.data.index(b"wrong"), 5).line == 5


def test_cuda_that_a_c_host_compiles_at_run_time_is_counted():
    [unit] = units("a.cpp", 'auto s = "__global__ void k() {}";\nnvrtcCreateProgram(&p, s, 0, 0, 0, 0);')
    assert (unit.line, "CUDA" in unit.skipped) == (2, True)


def test_other_strings_are_not_kernels():
    metal = "kernel void k(device int *p [[buffer(0)]]) {}"
    assert units("a.cpp", f'// "{KERNEL}"\nputs("a kernel void of work"); auto s = R"({metal})";') == []


def test_a_kernel_file_may_be_wrapped_in_raw_strings(check):
    text = '// Included by the host.\nR"(\n#define N 1\n)"\nR"x(kernel void k(global int *p) { *p = N + wrong; })x"\n'
    assert check("k.cl", text)[1] == [(5, "wrong")]


@pytest.mark.parametrize("hole", ["${n}", "{{ n }} + 1", "%(n)d", "$n", "@N@", "\n% if n:\n1\n% endif\n"])
def test_a_kernel_file_that_is_a_template_is_skipped(check, hole):
    [report], errors = check("k.cl", KERNEL.replace("N", f"2 * {hole}"))
    assert "template" in report.skipped
    assert errors == []


@pytest.mark.parametrize("code", ["int $n = 1;", "int a[1][1] =\n {{ n }};", "#if 0\n me@a@b pays $USD\n#endif"])
def test_a_hole_that_causes_no_error_excuses_none(check, code):
    assert [marked for _, marked in check("k.cl", f"kernel void k(int n) {{\n{code}\nwrong; }}")[1]] == ["wrong"]


@pytest.mark.parametrize("head", ["#define N $n", '#include "made.h"\n#define N $n'])
def test_a_hole_may_be_in_a_macro_or_after_a_missing_header(check, head):
    assert "template" in check("k.cl", f"{head}\n{KERNEL}")[0][0].skipped


@pytest.mark.parametrize("hole", [".TYPE..NUM.", "%TYPE%", "#TYPE#", "%1%"])
def test_a_host_may_mark_holes_in_its_own_way(check, hole):
    [report], _ = check("a.c", f'char *s = "kernel void k(global {hole} *p) {{}}";')
    assert "template" in report.skipped


def test_a_string_that_no_build_follows_may_get_its_version_elsewhere(check, tmp_path):
    text = 'char *s = "kernel void k(read_only pipe int p) {}";'
    assert "-cl-std" in check("k.h", text)[0][0].skipped
    assert check("k.c", text + "clBuildProgram(p, 0, 0, 0, 0, 0);")[1]
    (tmp_path / "oclsema.toml").write_text('options = "-cl-std=CL1.2"')
    assert check("k.h", text)[1]


def test_a_hosts_include_folder_may_start_from_where_it_is_run(check, tmp_path):
    text = IMPORTS + "cl.Program(c, SRC).build('-I inc -include n.h')"
    assert "-I folder" in check("a.py", text)[0][0].skipped
    (tmp_path / "inc").mkdir()
    assert check("a.py", text)[1] == [(4, "")]


def test_a_host_file_in_utf16_is_not_passed_over_in_silence(check):
    assert "UTF-16" in check("a.cpp", f'char *s = "{KERNEL}";'.encode("utf-16"))[0][0].skipped
    assert check("resource.h", "#define ICON 1".encode("utf-16")) == ([], [])


def test_plain_c_that_looks_like_a_template_keeps_its_errors(check):
    text = 'kernel void k(int n) { int a[1][1] = {{ n }}; printf("${x} @y@"); wrong; }  // $Id$'
    assert check("k.cl", text)[1] == [(1, "wrong")]


@settings(max_examples=60)
@given(st.sampled_from([("a.py", PYTHON_HOST), ("a.cpp", C_HOST)]), st.data())
def test_damaged_hosts_give_units_whose_text_has_places(host, data):
    name, text = host
    start = data.draw(st.integers(0, len(text)))
    damaged = (
        text[:start] + data.draw(st.text("\"'\\(){}#R\n", max_size=2)) + text[start + data.draw(st.integers(0, 9)) :]
    )
    for unit in find_kernels(SourceFile(name, damaged.encode())):
        assert unit.skipped or unit.sources[0].locate(len(unit.sources[0].data), 0).line <= damaged.count("\n") + 1


def test_a_host_that_would_take_quadratic_time_is_skipped_with_the_reason():
    (unit,) = units("host.cpp", 'const char *s = "kernel void k() {}";' + ' s = "a", s = b,' * 2000)
    assert "too long" in unit.skipped


def test_a_function_does_not_take_a_rebound_names_last_value():
    code = """
        import pyopencl as cl
        options = "-DA=1"
        def build():
            cl.Program(context, "kernel void k(global int *p) { *p = A; }").build(options)
        build()
        options = "-DB=1"
        print(options)
        cl.Program(context, "kernel void k(global int *p) { *p = B; }").build(options)
    """
    assert [unit.skipped for unit in units("app.py", code)] == ["its build options are only known at run time", ""]
