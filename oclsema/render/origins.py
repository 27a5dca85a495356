"""For -v: each unit's options, and where each came from."""

from __future__ import annotations

import shlex

from oclsema.diagnostics.escape import printable
from oclsema.project.unit import Unit
from oclsema.render.wording import shown_path


def option_origins(unit: Unit) -> list[str]:
    if unit.skipped or unit.included:
        return []
    lines = [f"files: {', '.join(map(shown_path, unit.paths()))}"] if len(unit.sources) > 1 else []
    lines += [f"{shlex.join(layer.arguments)}  (from {layer.origin})" for layer in unit.layers if layer.arguments]
    for configuration in unit.configurations:
        added = [f"{shlex.join(layer.arguments)}  (from {layer.origin})" for layer in configuration.layers]
        if configuration.label:
            lines.append(f"with {configuration.label}" + (": " + ", ".join(added) if added else ""))
    heading = shown_path(unit.file) + (f":{unit.line}:" if unit.line else ":")
    return [heading, *(f"  {printable(line)}" for line in lines)] if lines else [f"{heading} no options"]
