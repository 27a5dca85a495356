"""Errors that only C++ has."""

from __future__ import annotations

from typing import Final

from oclsema.diagnostics.rule import ERROR, Rule

INVALID_TEMPLATE: Final = Rule(
    "invalid-template",
    ERROR,
    "A template is given arguments that it cannot take",
    "The arguments must match the parameters in number and kind, a pack must be expanded with '...', and a "
    "specialization or explicit instantiation must have the type of some instance of its template.",
    bad="template <int N> struct Tile {};\nTile<float> tile;",
    good="template <int N> struct Tile {};\nTile<16> tile;",
    options="-x cuda",
)
DELETED_FUNCTION: Final = Rule(
    "deleted-function",
    ERROR,
    "The function that fits best is deleted",
    "It is declared '= delete', or it is a special member that cannot be generated. One cause is that it would "
    "have to call a host function for one member and a device function for another.",
    bad="struct Once { Once(); Once(const Once &) = delete; };\nOnce first;\nOnce second = first;",
    good="struct Once { Once(); Once(const Once &) = delete; };\nOnce first;\nOnce &second = first;",
    options="-x cuda",
)
