"""The pragmas that change what is valid. Malformed ones are ignored, as Clang ignores them."""

from __future__ import annotations

from oclsema.opencl.context import Context
from oclsema.syntax.nodes import Pragma


def apply(cx: Context, node: Pragma) -> None:
    words = node.text.split()
    if len(words) == 5 and words[:2] == ["OPENCL", "EXTENSION"] and words[4] in ("enable", "disable"):
        switch_extension(cx, node.pos, words[2], words[4] == "enable")
    elif words[:2] == ["pack", "("]:
        pack(cx.packing, [word for word in words[2:-1] if word != ","])


def switch_extension(cx: Context, pos: int, name: str, enable: bool) -> None:
    cx.program.extension_pragmas.append((pos, name, enable))
    if enable and name in cx.target.supported:
        cx.enabled.add(name)
    elif not enable:
        cx.enabled = set() if name == "all" else cx.enabled - {name}
    cx.half = "cl_khr_fp16" in cx.enabled


def pack(stack: list[int], arguments: list[str]) -> None:
    if "push" in arguments:
        stack.append(stack[-1])
    elif "pop" in arguments and len(stack) > 1:
        stack.pop()
    if not arguments:
        stack[-1] = 0
    elif arguments[-1] in ("1", "2", "4", "8", "16"):
        stack[-1] = int(arguments[-1])
