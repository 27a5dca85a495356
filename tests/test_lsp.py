"""`oclsema lsp`, as a real process spoken to over the real protocol. In each text, `‸` marks the cursor."""

import json
import queue
import re
import subprocess
import threading

import pytest

SHAPES = """\
#define TWICE(x, y) (2 * (x) + (y))
typedef struct { float4 colour; int count; } Brush;
enum { SIDES = 6 };
float area(float width, float height) { return width * height; }
kernel void paint(global Brush *brushes, read_only image2d_t canvas, sampler_t smooth) {
  { int gone = 0; }
  for (int finished = 0; finished < 2; finished++) brushes[finished].count = 0;
  const size_t item = get_global_id(0);
  float2 at = 0;
  %s
  int later = 1;
}
"""


class Editor:
    def __init__(self, capabilities=None):
        self.process = subprocess.Popen(["oclsema", "lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.received = queue.Queue()
        self.count = 0
        self.versions = {}
        self.published = {}
        threading.Thread(target=self.listen, daemon=True).start()
        self.ask("initialize", processId=None, rootUri=None, capabilities=capabilities or {})
        self.tell("initialized")

    def listen(self):
        with self.process.stdout as stream:
            while header := stream.readline():
                while stream.readline().strip():
                    pass
                self.received.put(json.loads(stream.read(int(header.split(b":")[1]))))

    def send(self, **message):
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        self.process.stdin.flush()

    def receive(self):
        message = self.received.get(timeout=60)
        assert "error" not in message
        assert message.get("method") != "window/showMessage"
        if message.get("method") == "textDocument/publishDiagnostics":
            self.published[message["params"]["uri"]] = message["params"]
        return message

    def tell(self, method, **params):
        self.send(method=method, params=params)

    def ask(self, method, **params):
        self.count += 1
        self.send(id=self.count, method=method, params=params or None)
        while (message := self.receive()).get("id") != self.count:
            pass
        return message["result"]

    def write(self, path, text):
        """Open or change a file, and give the cursor's place in UTF-16."""
        uri, plain = path.as_uri(), text.replace("‸", "")
        self.count += 1
        document = {"uri": uri, "version": self.count}
        if uri in self.versions:
            self.tell("textDocument/didChange", textDocument=document, contentChanges=[{"text": plain}])
        else:
            self.tell("textDocument/didOpen", textDocument={**document, "languageId": "opencl", "text": plain})
        self.versions[uri] = self.count
        lines = text.partition("‸")[0].split("\n")
        return {"line": len(lines) - 1, "character": len(lines[-1].encode("utf-16-le")) // 2}

    def close(self, uri):
        del self.versions[uri]
        self.tell("textDocument/didClose", textDocument={"uri": uri})

    def diagnostics(self, path, until=lambda found: True):
        uri = path.as_uri()
        while (last := self.published.get(uri, {})).get("version") != self.versions[uri] or not until(
            last["diagnostics"]
        ):
            self.receive()
        return last["diagnostics"]

    def check(self, path, text):
        self.write(path, text)
        return self.diagnostics(path)

    def at(self, method, path, text):
        position = self.write(path, text)
        return self.ask(f"textDocument/{method}", textDocument={"uri": path.as_uri()}, position=position)

    def stop(self):
        self.ask("shutdown")
        self.send(method="exit")
        with self.process.stdin:
            return self.process.wait(30)


@pytest.fixture(scope="module")
def running():
    editor = Editor()
    yield editor
    assert editor.stop() == 0


@pytest.fixture
def editor(running):
    yield running
    for uri in list(running.versions):
        running.close(uri)


@pytest.fixture
def file(tmp_path):
    folder = tmp_path / "mé kernels"
    (folder / ".git").mkdir(parents=True)
    return folder / "k.cl"


def codes(diagnostics):
    return [found["code"] for found in diagnostics]


def span(place):
    start, end = place["range"]["start"], place["range"]["end"]
    return start["line"], start["character"], end["character"]


def labels(completions):
    return [item["label"] for item in completions["items"]]


def test_diagnostics_follow_the_edits(editor, file):
    source = "kernel void k(%s image2d_t image) {\n  write_imagef(image, (int2)(0), (float4)(0));\n}\n"
    (found,) = editor.check(file, source % "read_only")
    assert (found["code"], found["severity"], span(found)) == ("image-access", 1, (1, 15, 20))
    assert span(found["relatedInformation"][0]["location"]) == (0, 34, 39)
    assert editor.check(file, source % "write_only") == []


def test_closing_clears_the_diagnostics(editor, file):
    assert editor.check(file, "oops")
    editor.close(file.as_uri())
    while editor.published[file.as_uri()]["diagnostics"]:
        editor.receive()
    assert (
        editor.ask("textDocument/hover", textDocument={"uri": file.as_uri()}, position={"line": 0, "character": 0})
        is None
    )


def test_columns_are_in_the_clients_units(editor, file):
    text = "// \f \u2028\r\nkernel void k(global int *p) { /* é😀 */ *‸p = nope; }"
    assert "global int *p" in editor.at("hover", file, text)["contents"]["value"]
    assert span(editor.diagnostics(file)[0]) == (1, 46, 50)

    in_bytes = Editor({"general": {"positionEncodings": ["utf-8"]}})
    assert span(in_bytes.check(file, text)[0]) == (1, 49, 53)
    in_bytes.stop()


def test_line_directive_does_not_move_a_diagnostic(editor, file):
    assert span(editor.check(file, '#line 90 "made.in"\nconstant int a = nope;')[0]) == (1, 17, 21)


@pytest.mark.parametrize(
    ("statement", "shown"),
    [
        ("at = fm‸ax(at, 1.0f);", "float2 fmax(float2, float)"),
        ("read_im‸agef(canvas, smooth, at);", "float4 read_imagef(read_only image2d_t, sampler_t, float2)"),
        ("read_imagef(can‸vas, smooth, at);", "read_only image2d_t canvas"),
        ("at.x = ar‸ea(1, 2);", "float area(float width, float height)"),
        ("at.x = it‸em;", "const size_t item  // ulong"),
        ("at = brushes->colour.x‸y;", "global float2"),
        ("brushes->cou‸nt = 1;", "int count  // at offset 16"),
        ("at.x = SI‸DES;", "int SIDES = 6"),
        ("at.x = 2 ‸* SIDES;", "int  // = 12"),
        ("at.x = TW‸ICE(1, 2);", "#define TWICE(x, y) (2 * (x) + (y))"),
        ("at = TWICE(a‸t, 2);", "float2 at"),
        ("at.x = a‸t + (", "float2 at"),
        ("int fre‸sh;", "int fresh"),
    ],
)
def test_hover(editor, file, statement, shown):
    assert editor.at("hover", file, SHAPES % statement)["contents"]["value"].splitlines()[1:-1] == [shown]


def test_hover_keeps_source_text_inside_its_fence(editor, file):
    shown = editor.at("hover", file, '#define NOTE "````"\nconstant char a[] = NO‸TE;')["contents"]["value"]
    assert shown.startswith("`````")


@pytest.mark.parametrize(
    ("statement", "place"),
    [
        ("at.x = ar‸ea(1, 2);", (3, 6, 10)),
        ("at.x = it‸em;", (7, 15, 19)),
        ("Bru‸sh one;", (1, 45, 50)),
        ("brushes[0].col‸our = 0;", (1, 24, 30)),
        ("at.x = TW‸ICE(1, 2);", (0, 8, 13)),
    ],
)
def test_definition(editor, file, statement, place):
    assert span(editor.at("definition", file, SHAPES % statement)) == place


def test_definition_in_a_header(editor, file):
    header = file.with_name("common.h")
    header.write_text("\nint helper(void);\n")
    found = editor.at("definition", file, '#include "common.h"\nint f(void) { return hel‸per(); }')
    assert (found["uri"], span(found)) == (header.as_uri(), (1, 4, 10))
    assert editor.at("definition", file, '#include "com‸mon.h"\n')["uri"] == header.as_uri()
    assert editor.at("definition", file, "int f(void) { return ab‸s(1); }") is None


def test_completion_offers_what_is_in_scope(editor, file):
    offered = labels(editor.at("completion", file, SHAPES % "at = ‸"))
    assert offered[:5] == ["at", "item", "smooth", "canvas", "brushes"]
    assert {"area", "Brush", "SIDES", "TWICE"} <= set(offered)
    assert not {"gone", "finished", "later", "width"} & set(offered)


@pytest.mark.parametrize(
    ("statement", "members"),
    [
        ("brushes[item].‸", ["colour", "count"]),
        ("if (area(1, brushes->co‸", ["colour", "count"]),
        ("for (int i = 0; i < 2; i++) (brushes + i)->‸", ["colour", "count"]),
        ("for (int i = 0; i < brushes->‸", ["colour", "count"]),
        ("at = fmax(at, at).‸;", ["x", "y", "s0", "s1", "lo", "hi", "even", "odd"]),
        ("// at.‸", []),
        ("at.x = 1.‸", []),
    ],
)
def test_completion_of_members(editor, file, statement, members):
    assert labels(editor.at("completion", file, SHAPES % statement)) == members


def test_completion_and_signatures_follow_the_device(editor, file, tmp_path):
    for device, doubles in [("nvidia-gtx-1650", True), ("apple-m1", False)]:
        (tmp_path / device).mkdir()
        (tmp_path / device / "oclsema.toml").write_text(f'devices = ["{device}"]\n')
        file = tmp_path / device / "k.cl"
        file.write_text("")
        editor.tell("textDocument/didSave", textDocument={"uri": file.as_uri()})
        assert ("convert_double" in labels(editor.at("completion", file, SHAPES % "convert_d‸"))) == doubles
        offered = [each["label"] for each in editor.at("signatureHelp", file, SHAPES % "sqrt(‸")["signatures"]]
        assert "float sqrt(float)" in offered
        assert ("double sqrt(double)" in offered) == doubles
    assert labels(editor.at("completion", file, SHAPES % "read_pi‸")) == []


@pytest.mark.parametrize(
    ("statement", "signature", "parameter"),
    [
        ("area(fmax(1, 2), (3 + ‸", "float area(float width, float height)", "float height"),
        ("at = mix(at, at, ‸0.5f);", "float2 mix(float2, float2, float)", "float"),
        ("read_imagef(canvas, smooth, at‸", "float4 read_imagef(read_only image2d_t, sampler_t, float2)", "float2"),
        ("TWICE(1, ‸2);", "TWICE(x, y)", "y"),
        ('printf("", 1, 2, ‸', "int printf(constant const char *, ...)", "..."),
    ],
)
def test_signature_help(editor, file, statement, signature, parameter):
    found = editor.at("signatureHelp", file, SHAPES % statement)
    active = found["signatures"][found["activeSignature"]]
    assert active["label"] == signature
    assert signature[slice(*active["parameters"][found["activeParameter"]]["label"])] == parameter


@pytest.mark.parametrize(
    ("broken", "mended"),
    [
        ("at.x = arrea(1, 2);", "at.x = area(1, 2);"),
        ("/* é */ at.x = 1", "/* é */ at.x = 1;"),
        ("if (item) barrier(CLK_LOCAL_MEM_FENCE);", "// oclsema: ignore["),
    ],
)
def test_quick_fix(editor, file, broken, mended):
    text = SHAPES % f"‸{broken}"
    position = editor.write(file, text)
    asked = {"range": {"start": position, "end": position}, "context": {"diagnostics": []}}
    (action,) = editor.ask("textDocument/codeAction", textDocument={"uri": file.as_uri()}, **asked)
    (edit,) = action["edit"]["changes"][file.as_uri()]
    lines = text.replace("‸", "").split("\n")
    row, start, end = span(edit)
    lines[row] = lines[row][:start] + edit["newText"] + lines[row][end:]
    assert mended in lines[row]
    assert editor.check(file, "\n".join(lines)) == []


def test_half_typed_code_gets_an_answer_to_everything(editor, file):
    text = 'struct s { int a; };\n#define A(x) x\nkernel void k(struct s v) { if (A(v.a)) printf("é", v.a); }'
    for length in range(0, len(text), 5):
        for method in ("hover", "definition", "completion", "signatureHelp"):
            editor.at(method, file, text[:length] + "‸")
        assert "internal-error" not in codes(editor.diagnostics(file))


def test_change_to_an_open_header_checks_its_users(editor, file):
    header = file.with_name("common.h")
    header.write_text("#define SIZE 4\n")
    file.write_text('#include "common.h"\nkernel void k(global int *p) { *p = SIZE; }\n')
    assert editor.check(file, file.read_text()) == []
    (found,) = editor.check(header, "#define SIZE 4\nconstant int bad = nope;\n")
    assert span(found) == (1, 19, 23)
    (found,) = editor.diagnostics(file, until=bool)
    assert (span(found)[0], found["message"][:11]) == (0, "common.h:2:")
    assert found["relatedInformation"][0]["location"]["uri"] == header.as_uri()


def test_header_that_appears_or_changes_on_disk(editor, file):
    assert "missing-header" in codes(editor.check(file, '#include "late.h"\nconstant int a = SIZE;\n'))
    file.with_name("late.h").write_text("")
    editor.diagnostics(file, until=lambda found: codes(found) == ["undeclared-name"])
    file.with_name("late.h").write_text("#define SIZE 4\n")
    assert editor.diagnostics(file, until=lambda found: not found) == []


def test_fragment_is_checked_in_its_program_and_settings_are_followed(editor, file):
    settings = file.with_name("oclsema.toml")
    settings.write_text('[[program]]\nfiles = ["first.cl", "k.cl"]\noptions = "-DN=2"\n')
    file.with_name("first.cl").write_text("typedef float real;\n")
    file.write_text("kernel void k(global real *p) { *p = N; }\n")
    editor.tell("textDocument/didSave", textDocument={"uri": file.as_uri()})
    assert editor.check(file, file.read_text()) == []
    settings.write_text('optoins = ""\n')
    (found,) = editor.diagnostics(file, until=bool)
    assert "optoins" in found["message"]


@pytest.mark.parametrize(
    ("name", "text", "line", "reason"),
    [
        ("k.cl", "kernel void k(global ${T} *p) {}", 0, "Mako"),
        ("k.h", "kernel void k(global int *p) {}", 0, "-x cl"),
        ("app.py", "import pyopencl as cl\ncl.Program(c, source).build()", 1, "run time"),
    ],
)
def test_a_kernel_that_is_skipped_gets_a_hint(editor, file, name, text, line, reason):
    (found,) = editor.check(file.with_name(name), text)
    assert (found["severity"], span(found)[0], reason in found["message"]) == (4, line, True)


def test_an_error_in_the_prelude_is_shown(editor, file):
    file.with_name("oclsema.toml").write_text('prelude = "constant int n = nope;"')
    (found,) = editor.check(file, "kernel void k(void) {}")
    assert re.match("<prelude in .*oclsema.toml>:1: 'nope'", found["message"])


def test_a_message_names_configurations_only_if_they_matter(editor, file):
    file.with_name("oclsema.toml").write_text('matrix = { T = ["int", "float"], N = [1, 2] }')
    everywhere, somewhere = editor.check(file, "kernel void k(T x) { nope; x %= N; }")
    assert (everywhere["message"], somewhere["message"][-15:]) == ("'nope' is not declared", " (with T=float)")


def test_kernel_inside_python(editor, file):
    host = file.with_name("app.py")
    text = 'import pyopencl as cl\ncl.Program(c, """\nkernel void k(global int *p) { *‸p = nope; }\n""").build()\n'
    assert "global int *p" in editor.at("hover", host, text)["contents"]["value"]
    assert span(editor.diagnostics(host)[0]) == (2, 36, 40)
    assert editor.at("hover", host, "imp‸" + text.replace("‸", "")[3:]) is None


def test_cuda(editor, file):
    file = file.with_name("k.cu")
    text = "int on_host();\n__device__ float half_of(float x) { return x / 2; }\n__global__ void k(float *p) { %s }\n"
    assert span(editor.check(file, text % "*p = on_host();")[0])[0] == 2
    assert span(editor.at("definition", file, text % "*p = half‸_of(1);")) == (1, 17, 24)
    assert "float *p" in editor.at("hover", file, text % "*‸p = 1;")["contents"]["value"]
    assert "__syncthreads" in labels(editor.at("completion", file, text % "__syncth‸"))
    assert labels(editor.at("completion", file, text % "p[threadIdx.‸"))[:3] == ["x", "y", "z"]
    assert editor.at("signatureHelp", file, text % "atomicAdd(p, ‸")["activeParameter"] == 1


def test_cuda_classes(editor, file):
    file = file.with_name("k.cu")
    text = """\
struct Base { int id; };
struct Ray : Base { float t; __device__ float at(float s) const { return t * s; } };
__global__ void k(Ray *rays) { auto &ray = rays[0]; %s }
"""
    assert labels(editor.at("completion", file, text % "ray.‸")) == ["t", "at", "id"]
    assert span(editor.at("definition", file, text % "R‸ay other;")) == (1, 7, 10)
    assert span(editor.at("definition", file, text % "ray.i‸d = 1;")) == (0, 18, 20)
    assert "__device__ float at(float s)" in editor.at("hover", file, text % "ray.a‸t(1);")["contents"]["value"]
