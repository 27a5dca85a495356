"""Checks one unit of C++."""

from __future__ import annotations

from oclsema.cxx.context import Unit
from oclsema.cxx.declare import bodies, declarations
from oclsema.cxx.oracle import ScopeOracle
from oclsema.preprocess import tokens as t


def check(cx: Unit) -> None:
    """Read every declaration, then every instance of a template that they turned out to need."""
    cx.oracle = ScopeOracle(cx)
    p = cx.parser(0)
    while p.kind != t.END:
        declarations.read_or_skip(cx, p)
    for routine in cx.wanted:
        bodies.read(cx, routine)
