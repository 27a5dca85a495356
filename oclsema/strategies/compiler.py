"""Runs another compiler on a program, and learns which features it has."""

from __future__ import annotations

import os
import re
import shlex
import signal
import subprocess
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from oclsema.opencl.dialect import FEATURE, spir_support
from oclsema.options.build import UsageError
from oclsema.strategies.dialects import dialect_of

ACCEPTS, REJECTS, CRASHES, HANGS = "accepts", "rejects", "crashes", "hangs"

CRASH = re.compile(r"(?i).*(Stack dump|internal compiler error|failed due to signal|Segmentation fault).*")
ERROR = re.compile(r"(?im)^(?:.*program\.\w+\"?(?::|\(|, line )(\d+))?.*?\berror\b[^:\n]*: *(.*)")
MACROS_AT_ONCE = 50
PROBE_OUTPUT = re.compile(r"defined_(\d+)_([01]+)\b")


@dataclass(frozen=True)
class Verdict:
    outcome: str
    message: str = ""  # The first error, or how the compiler died.
    lines: tuple[int, ...] = ()  # Of its errors, where it gives them.
    output: str = ""


class Compiler:
    """A command with `{file}` and `{options}` in it. No shell reads it."""

    def __init__(self, command: str, timeout: float) -> None:
        try:
            self.words = shlex.split(command, posix=os.name == "posix")
        except ValueError as error:
            raise UsageError(f"cannot read the command after --against: {str(error).lower()}") from None
        if not any("{file}" in word for word in self.words):
            raise UsageError("the command after --against must have {file} in it")
        self.name = self.words[0]
        self.takes_options = any("{options}" in word for word in self.words)
        self.timeout = timeout

    def command(self, options: Sequence[str], file: str) -> list[str]:
        filled = {"{file}": file, "{options}": " ".join(options)}
        words: list[str] = []
        for word in self.words:
            words += options if word == "{options}" else [re.sub("{file}|{options}", lambda m: filled[m[0]], word)]
        return words

    def judge(self, source: str, options: Sequence[str], suffix: str) -> Verdict:
        with tempfile.TemporaryDirectory(prefix="oclsema-fuzz-") as folder:
            path = Path(folder, "program" + suffix)
            path.write_text(source, encoding="utf-8")
            with open(Path(folder, "output"), "w+", encoding="utf-8", errors="replace") as log:
                status = self._run(self.command(options, str(path)), log.fileno())
                log.seek(0)
                output = log.read(1 << 20)
        if status is None:
            return Verdict(HANGS, f"no answer in {self.timeout:g} s")
        if status == 0:
            return Verdict(ACCEPTS, output=output)
        number = -status if status < 0 else status - 128  # As a shell or a driver passes a signal on.
        if number in set(signal.Signals):
            return Verdict(CRASHES, f"killed by {signal.Signals(number).name}", output=output)
        if crash := CRASH.search(output):
            return Verdict(CRASHES, crash[0].strip(), output=output)
        errors = ERROR.findall(output)
        message = errors[0][1] if errors else output.strip().partition("\n")[0] or f"exit status {status}"
        return Verdict(REJECTS, message, tuple(int(line) for line, _ in errors if line), output)

    def _run(self, command: list[str], log: int) -> int | None:
        """The exit status, or None if it took too long."""
        try:
            process = subprocess.Popen(
                command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, start_new_session=True
            )
        except OSError as error:
            raise UsageError(f"cannot run the compiler '{self.name}': {error.strerror}") from None
        try:
            return process.wait(self.timeout)
        except subprocess.TimeoutExpired:
            return None
        finally:
            if process.poll() is None:
                if hasattr(os, "killpg"):
                    os.killpg(process.pid, signal.SIGKILL)  # A driver's children too.
                process.kill()
                process.wait()

    def matching_options(self, options: tuple[str, ...]) -> tuple[str, ...]:
        """Options that give oclsema the features that this compiler has under `options`.

        Its device is seldom oclsema's default, and it may ignore -cl-ext. So it is asked which macros it defines.
        """
        ours = dialect_of(options).target
        names = sorted(name for name in spir_support(ours.version) if ours.version >= 200 or FEATURE not in name)
        output = self.judge(_macro_probe([*names, "NARROW"]), options, ".cl").output
        answers = "".join(bits for _, bits in sorted(set(PROBE_OUTPUT.findall(output))))
        if len(answers) != len(names) + 1:
            return options
        has = dict(zip(names, (bit == "1" for bit in answers), strict=False))
        changes = [("+" if has[name] else "-") + name for name in names if has[name] != (name in ours.supported)]
        narrow = answers[-1] == "1" and ours.address_bits != 32
        return (*options, *["-cl-ext=" + ",".join(changes)] * bool(changes), *["-m32"] * narrow)


def _macro_probe(names: list[str]) -> str:
    """Uses undeclared names, such as `defined_0_1101`, that spell out the answers: any compiler will quote them."""
    lines = ["#if __SIZEOF_POINTER__ == 4", "#define NARROW", "#endif"]
    for index, name in enumerate(names):
        lines += [f"#ifdef {name}", f"#define BIT{index} 1", "#else", f"#define BIT{index} 0", "#endif"]
    lines += ["#define PASTE(a, b) a##b", "#define JOIN(a, b) PASTE(a, b)"]
    for part, start in enumerate(range(0, len(names), MACROS_AT_ONCE)):
        joined = f"defined_{part}_"
        for index in range(start, min(start + MACROS_AT_ONCE, len(names))):
            joined = f"JOIN({joined}, BIT{index})"
        lines.append(f"__constant int answer{part} = {joined};")
    return "\n".join(lines) + "\n"
