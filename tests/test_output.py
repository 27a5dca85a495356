"""The output formats, and the first run on a project without its options."""

import io
import json
import os
from pathlib import Path

import pytest
from project import BAD, GOOD

from oclsema.render import progress
from oclsema.render.rules import reference_page
from oclsema.render.text import Palette


class Terminal(io.StringIO):
    def isatty(self):
        return True


def test_the_caret_stands_under_the_name_after_tabs_and_wide_characters(project):
    project.write({"k.cl": "int f(void) {\n\t/* 漢 */ return SIZE;\n}\n" + GOOD})
    heading, source, caret = project.check("k.cl").out.splitlines()[:3]
    assert heading.startswith("k.cl:2:17: error: ")
    assert (source, caret) == ("  2 |     /* 漢 */ return SIZE;", "    |                     ^^^^")


def test_a_long_line_is_cut_round_the_caret(project):
    project.write({"k.cl": BAD.replace("SIZE", "1 + " * 500 + "SIZE" + " + 1" * 500)})
    _, source, caret = project.check("k.cl").out.splitlines()[:3]
    assert len(source) < 125
    assert source.index("SIZE") == caret.index("^")


def test_an_unknown_name_is_shown_once_for_each_unit_and_a_shared_header_once(project):
    source = '#include "shared.h"\n' + BAD + BAD.replace("bad", "worse")
    project.write({"a.cl": source, "b.cl": source, "shared.h": "#error shared\n"})
    places = [line.split(":")[0] for line in project.check().out.splitlines() if ": error: " in line]
    assert places == ["shared.h", "a.cl", "b.cl"]
    assert [len(report["diagnostics"]) for report in project.reports()] == [3, 3]


def test_output_stops_at_max_errors_and_counts_the_rest(project):
    project.write({"k.cl": "".join(f"#error {n}\n" for n in range(15)) + GOOD})
    for arguments, shown in [((), 10), (("--max-errors", "2"), 2), (("--max-errors=0",), 15)]:
        out = project.check(*arguments).out
        assert (out.count(": error: "), "15 errors" in out) == (shown, True)
        assert (f"({15 - shown} not shown" in out) == (shown < 15)


def test_failures_are_grouped_by_cause_with_the_likely_fix(project):
    project.write(
        {
            "a.cl": BAD,
            "b.cl": BAD,
            "c.cl": BAD.replace("SIZE", "add_twice(1)"),
            "sums.cl": "static inline int add_twice(int a)\n{ return a + a; }\n",
            "d.cl": '#include "common.h"\n' + GOOD,
            "cl/common.h": "",
            "e.cl": '#ifdef STANDALONE\n#include "words.h"\n#endif\n' + BAD.replace("SIZE", "WORD_BITS"),
            "words.h": "#define WORD_BITS 32\n",
        }
    )
    causes = project.check().out.partition("Likely causes:\n")[2].splitlines()[:4]
    assert causes == [
        "  2 units  SIZE is defined nowhere: pass -D",
        "   1 unit  add_twice is in sums.cl: #include that file, or use a [[program]]",
        "   1 unit  common.h is in ./cl: pass -Icl",
        "   1 unit  WORD_BITS is in files included under #ifdef STANDALONE: pass -DSTANDALONE",
    ]


def test_concise(project):
    project.write({"k.cl": BAD})
    status, out, err = project.check("--format", "concise")
    assert (status, out.count("\n"), err) == (1, 1, "1 unit checked: 1 error\n")
    assert out.startswith("k.cl:1:39: error: ")
    assert out.endswith(" [undeclared-name]\n")


def test_github(project):
    project.write({"a,b.cl": "#error 100%0A\n"})
    out = project.check("--format", "github").out
    assert out.startswith("::error file=a%2Cb.cl,line=1,col=")
    assert out.endswith("100%250A\n")


def test_sarif_has_rule_help_and_call_stacks(project):
    source = "void host();\ninline __host__ __device__ void both() { host(); }\n__global__ void k() { both(); }\n"
    project.write({"my k.cu": source})
    (run,) = json.loads(project.check("--format", "sarif").out)["runs"]
    (result,) = run["results"]
    assert "Wrong" in run["tool"]["driver"]["rules"][result["ruleIndex"]]["help"]["markdown"]
    places = [frame["location"]["physicalLocation"] for frame in result["stacks"][0]["frames"]]
    assert [(p["artifactLocation"]["uri"], p["region"]["startLine"]) for p in places] == [
        ("my%20k.cu", 2),
        ("my%20k.cu", 3),
    ]


@pytest.mark.skipif(os.name != "posix", reason="needs control characters in a file name")
@pytest.mark.parametrize("form", ["text", "concise", "github", "json", "sarif"])
def test_users_text_stays_text(project, form):
    project.write({"::stop-commands::\x1b[2J\n::x.cl": '#error "\x1b]0;title\x07 \x9b \u202e ##[error]"\n' + BAD})
    _, out, err = project.check("-v", "--format", form)
    assert "title" in out
    assert all(character.isprintable() or character == "\n" for character in out + err)
    assert "##[" not in out + err
    commands = [line for line in (out + err).splitlines() if line.lstrip().startswith("::")]
    assert [line[:13] for line in commands] == (["::error file="] * 2 if form == "github" else [])


def test_colour_needs_a_terminal_and_obeys_no_color(project, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    assert (Palette(Terminal()).on, Palette(io.StringIO()).on) == (True, False)
    monkeypatch.setenv("NO_COLOR", "1")
    assert not Palette(Terminal()).on
    project.write({"k.cl": BAD})
    assert "\x1b[1;31merror:" in project.check("--color=always").out


def test_the_progress_bar_is_drawn_only_on_a_terminal_and_wiped(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(progress, "DELAY", -1)
    terminal, pipe = Terminal(), io.StringIO()
    for stream in terminal, pipe:
        bar = progress.Progress(stream, 2)
        bar.advance()
        bar.clear()
    _, drawn, wiped, _ = terminal.getvalue().split("\r")
    assert (drawn[-4:], wiped, pipe.getvalue()) == (" 1/2", " " * len(drawn), "")


def test_the_reference_page_is_up_to_date():
    page = (Path(__file__).parent.parent / "docs" / "diagnostics.md").read_text(encoding="utf-8")
    assert page == reference_page(), "run: python -m oclsema.render.rules > docs/diagnostics.md"
