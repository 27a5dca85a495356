"""Crosses devices with the values of macros, to give a unit's configurations."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import product
from math import prod

from oclsema import limits
from oclsema.options.build import UsageError
from oclsema.options.devices import Device
from oclsema.project.unit import Configuration, Layer

Matrix = dict[str, list[str]]


def cross(devices: list[Device], matrix: Matrix) -> list[Configuration]:
    count = prod(map(len, matrix.values())) * max(1, len(devices))
    if count > limits.CONFIGURATIONS:
        raise UsageError(f"the matrix has {count} configurations; the limit is {limits.CONFIGURATIONS}")
    choices: Sequence[Device | None] = devices or [None]
    configurations = []
    for device, values in product(choices, product(*matrix.values())):
        definitions = [f"{macro}={value}" for macro, value in zip(matrix, values, strict=True)]
        label = " ".join([device.name, *definitions] if device else definitions)
        layers = [Layer([f"-D{definition}" for definition in definitions], "the matrix")] if definitions else []
        configurations.append(Configuration(label, device, layers))
    return configurations


def read_axis(text: str) -> Matrix:
    """Read `T=float,half`. A comma inside brackets is part of its value."""
    macro, equals, rest = text.partition("=")
    values: list[str] = []
    for piece in rest.split(",") if equals and rest else []:
        if values and sum(map(values[-1].count, "([{")) > sum(map(values[-1].count, ")]}")):
            values[-1] += "," + piece
        else:
            values.append(piece)
    return {macro.strip(): values_of(macro.strip(), [value.strip() for value in values])}


def values_of(macro: str, values: Iterable[object]) -> list[str]:
    texts = [] if isinstance(values, str) else [str(int(v) if isinstance(v, bool) else v) for v in values]
    if not texts or not macro.partition("(")[0].isidentifier():
        raise UsageError(f"the matrix needs a macro's name and a list of values, such as T=float,half, not '{macro}'")
    return list(dict.fromkeys(texts))


def devices_from(specs: Iterable[object], directory: str = "") -> list[Device]:
    """Each spec is a bundled device's name, a file, or a PyOpenCL device."""
    devices: dict[str, Device] = {}
    for spec in specs:
        from oclsema.options.device_files import load_devices

        devices |= {device.name: device for device in load_devices(spec, directory)}
    return list(devices.values())
