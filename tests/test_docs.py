"""Runs the examples in README.md and docs/. Each page runs top to bottom, in a folder that holds examples/.

A fenced block's first line says what to do with it:

    ```console          each `$ command` must print the lines below it; `...` matches any text
    ```python           must run; with `>>>` prompts it is a doctest
    ```c title="k.cl"   is written to that file, whatever its language
    ```toml  ```json    must parse

`needs=clang-22,pyopencl` leaves a block out where such a program or module is missing. No other block is run.
"""

import doctest
import importlib.util
import json
import re
import shlex
import shutil
import subprocess
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
PAGES = sorted([*ROOT.glob("README.md"), *ROOT.glob("docs/*.md")])
FENCE = re.compile(r"^(`{3,})(.*)\n((?s:.*?))^\1$", re.MULTILINE)

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def is_present(name):
    return shutil.which(name) or importlib.util.find_spec(name)


def run_console(block):
    for command, shown in re.findall(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE):
        done = subprocess.run(
            ["bash", "-c", command], input="", stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, timeout=120
        )
        pattern = "(?s:.*)".join(re.escape(part.strip()) for part in trimmed(shown).split("..."))
        if not re.fullmatch(pattern, trimmed(done.stdout)):
            pytest.fail(f"$ {command}\n--- the page shows\n{shown}--- but it printed\n{done.stdout}", pytrace=False)
        if shown.strip() in ("", "..."):
            assert done.returncode in (0, 1), f"$ {command}\n{done.stdout}"


def trimmed(text):
    return re.sub(r" +$", "", text, flags=re.MULTILINE).strip()


def run_python(block, names, page):
    if not block.startswith(">>>"):
        exec(compile(block, page.name, "exec"), names)
        return
    test = doctest.DocTestParser().get_doctest(block, names, page.name, None, None)
    assert not doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test, clear_globs=False).failed
    names.update(test.globs)


@each_page
def test_examples(page, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "__main__"}
    for _, heading, block in FENCE.findall(page.read_text("utf-8")):
        language, *words = shlex.split(heading) or [""]
        attributes = dict(word.split("=", 1) for word in words)
        if "needs" in attributes and not all(map(is_present, attributes["needs"].split(","))):
            continue
        if "title" in attributes:
            file = Path(attributes["title"])
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(block, "utf-8")
        elif language == "console":
            run_console(block)
        elif language == "python":
            run_python(block, names, page)
        if language == "toml":
            tomllib.loads(block)
        elif language == "json" and "..." not in block:
            json.loads(block)


@each_page
def test_links_lead_somewhere(page):
    prose = re.sub(r"`[^`\n]*`", "", FENCE.sub("", page.read_text("utf-8")))
    targets = re.findall(r"\]\((?![a-z]+:)([^)#\s]+)[^)]*\)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []
