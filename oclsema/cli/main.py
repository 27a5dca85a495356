"""Chooses the subcommand, and ends the process."""

from __future__ import annotations

import gc
import os
import sys

from oclsema.api.interrupt import die_of_interrupt

# Each is a module of this package with `run(arguments) -> int`.
COMMANDS = {
    "check": "check kernels, in files, folders, host code or a compile database",
    "inspect": "show each kernel's arguments and needs, or each function's target",
    "explain": "explain a diagnostic's code, or list a built-in's overloads",
    "devices": "list the bundled devices",
    "fuzz": "compare a compiler with oclsema on generated programs",
    "lsp": "serve an editor over standard input and output",
}
INTERRUPTED, PIPE_CLOSED = 130, 141  # As a shell reports those signals.


def main() -> None:
    if sys.argv[1:2] in (["check"], ["inspect"]):
        gc.disable()  # The runner collects between units, which costs far less.
        die_of_interrupt()
    for name, mode in ("stdin", "r"), ("stdout", "w"), ("stderr", "w"):
        if getattr(sys, name) is None:  # The caller closed it.
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115
    for stream in sys.stdout, sys.stderr:
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="backslashreplace")
    try:
        status = run(sys.argv[1:])
        sys.stdout.flush()
        sys.stderr.flush()
    except BrokenPipeError:
        status = PIPE_CLOSED
    except OSError as error:
        status = _refuse(f"cannot write the output: {error.strerror}")
    except KeyboardInterrupt:
        status = _end_by_interrupt()
    except Exception as error:
        from oclsema.api.analysis import describe_fault

        status = _refuse(f"{describe_fault(error)} [internal-error]")
    os._exit(status)  # Freeing a large unit takes a good part of the time that checking it does.


def run(arguments: list[str]) -> int:
    from oclsema.options.build import UsageError

    name = arguments[0] if arguments else ""
    if name in ("--version", "-V"):
        print(_version())
        return 0
    if name in ("--help", "-h", "help", ""):
        print(_usage(), file=sys.stdout if name else sys.stderr)
        return 0 if name else 2
    if name not in COMMANDS:
        from oclsema.options.parse import suggestion

        hint = suggestion(name, list(COMMANDS)) or f"; to check files, run: oclsema check {' '.join(arguments)}"
        return _refuse(f"unknown command '{name}'{hint}")
    try:
        status: int = __import__(f"oclsema.cli.{name}", fromlist=["run"]).run(arguments[1:])
    except UsageError as error:
        return _refuse(str(error))
    except BrokenPipeError:
        raise
    except OSError as error:
        return _refuse(f"{error.filename}: {error.strerror}" if error.filename else error.strerror or str(error))
    return status


def _refuse(message: str) -> int:
    from oclsema.diagnostics.escape import printable

    print(f"oclsema: error: {printable(message)}", file=sys.stderr, flush=True)
    return 2


def _end_by_interrupt() -> int:
    """A shell stops its script only if the command really died of the signal."""
    import signal

    signal.signal(signal.SIGINT, signal.SIG_DFL)
    if os.name == "posix":
        signal.raise_signal(signal.SIGINT)
    return INTERRUPTED


def _version() -> str:
    from oclsema import __version__
    from oclsema.preprocess import tokens

    build = "interpreted" if (tokens.__file__ or "").endswith((".py", ".pyc")) else "compiled"
    return f"oclsema {__version__} ({build}, Python {sys.version.split()[0]})"


def _usage() -> str:
    commands = "\n".join(f"  {name:9}{summary}" for name, summary in COMMANDS.items())
    return (
        "usage: oclsema COMMAND [ARGUMENTS]\n\nA static checker for OpenCL C, CUDA and HIP kernels.\n\n"
        f"{commands}\n\n`oclsema COMMAND --help` describes a command, and `oclsema --version` this build."
    )
