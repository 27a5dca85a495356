"""Applies settings, devices and a matrix to a unit."""

from __future__ import annotations

import os
from fnmatch import fnmatchcase

from oclsema.options.build import UsageError
from oclsema.options.devices import Device
from oclsema.project.matrix import Matrix, cross
from oclsema.project.unit import Layer, Unit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from oclsema.project.settings import Program, Section, Settings


def apply_settings(
    unit: Unit,
    settings: Settings | None,
    program: Program | None,
    devices: list[Device],
    matrix: Matrix,
    command: list[Layer],
) -> None:
    """From weakest to strongest: the top level, the program, each override in turn, the unit's own, the command's."""
    paths = [os.path.abspath(path) for path in unit.paths()]
    overrides = [override for override in settings.overrides if override.covers(paths)] if settings else []
    sections: list[Section] = [section for section in (settings, program) if section]
    sections += [override for override in overrides if not override.for_devices]
    unit.layers = [section.layer for section in sections] + unit.layers
    unit.stripped_headers = unit.stripped_headers + [name for section in sections for name in section.stripped_headers]
    unit.sources = [*(section.prelude for section in sections if section.prelude), *unit.sources]

    listed = [section.devices for section in sections if section.devices is not None]
    devices = devices or (listed[-1] if listed else [])
    values = {macro: values for section in sections for macro, values in section.matrix.items()} | matrix
    unit.configurations = cross(devices if devices and _is_opencl(unit) else [], values)
    for configuration in unit.configurations:
        name = configuration.device.name.lower() if configuration.device else None
        chosen = [o for o in overrides if name and any(fnmatchcase(name, p.lower()) for p in o.for_devices)]
        configuration.layers[:0] = [override.layer for override in chosen]
        configuration.position = next((n for n, layer in enumerate(unit.layers) if layer in command), len(unit.layers))


def _is_opencl(unit: Unit) -> bool:
    try:
        return unit.options().language == "cl"
    except UsageError:
        return False  # Checking it will say what is wrong.
