"""`oclsema devices`: lists the bundled devices, or describes the named ones."""

from __future__ import annotations

import argparse
import json
import textwrap

from oclsema.diagnostics.escape import printable
from oclsema.options.device_files import bundled_names, load_devices
from oclsema.options.devices import Device, spell_version
from oclsema.render.wording import aligned


def run(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser("oclsema devices", description="List the bundled devices, or describe some.")
    parser.add_argument("devices", nargs="*", metavar="DEVICE", help="a name, a device file or clinfo --json's output")
    parser.add_argument("--format", choices=["text", "json"], default="text", help="json gives a line for each device")
    asked = parser.parse_intermixed_args(arguments)
    devices = [device for name in asked.devices or bundled_names() for device in load_devices(name)]
    if asked.format == "json":
        lines = [json.dumps(_facts(device)) for device in devices]
    elif asked.devices:
        lines = [line for device in devices for line in ["", *_describe(device)]][1:]
    else:
        lines = _tabulate(devices)
    print("\n".join(map(printable, lines)))
    return 0


def _facts(device: Device) -> dict[str, object]:
    return {
        "name": device.name,
        "title": device.title,
        "driver": device.driver,
        "source": device.source,
        "versions": [spell_version(version) for version in device.versions],
        "default_version": spell_version(device.default_version),
        "address_bits": device.address_bits,
        "images": device.images,
        "work_item_sizes": list(device.work_item_sizes),
        "features": sorted(device.features),
        "extensions": sorted(device.extensions),
        "limits": device.limits,
    }


def _describe(device: Device) -> list[str]:
    lines = [f"{device.name}: {device.title}"]
    for key, value in _facts(device).items():
        if key not in ("name", "title", "limits") and value not in ("", []):
            label = f"  {key.replace('_', ' '):17}"
            lines += textwrap.wrap(
                _spell(value),
                100,
                initial_indent=label,
                subsequent_indent=" " * len(label),
                break_long_words=False,
                break_on_hyphens=False,
            )
    return lines + [f"  {query:40}{value}" for query, value in device.limits.items()]


def _spell(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return " ".join(map(str, value)) if isinstance(value, list) else str(value)


def _tabulate(devices: list[Device]) -> list[str]:
    rows = [["NAME", "OPENCL C", "HALF", "DOUBLE", "DEVICE"]]
    for device in devices:
        precisions = [_spell(name in device.extensions) for name in ("cl_khr_fp16", "cl_khr_fp64")]
        rows.append([device.name, " ".join(map(spell_version, device.versions)), *precisions, device.title])
    return aligned(rows)
