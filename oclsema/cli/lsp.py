"""`oclsema lsp`: serves an editor."""

from __future__ import annotations

import argparse
import importlib.util

from oclsema.options.build import UsageError


def run(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser("oclsema lsp", description="Serve an editor, with the project's settings.")
    parser.add_argument("--stdio", action="store_true", help="use standard input and output, as is always done")
    parser.parse_args(arguments)
    if not importlib.util.find_spec("pygls"):
        raise UsageError("the editor server needs pygls: install oclsema with its extra, as in pip install '.[lsp]'")
    from oclsema.lsp.server import serve

    return serve()
