"""Finds devices: bundled ones, device files, the output of `clinfo --json`, and PyOpenCL's.

Each source is turned into answers to clGetDeviceInfo's queries, and a `Device` is made from those.
"""

from __future__ import annotations

import os
import re
from functools import cache
from typing import Any

from oclsema import resources
from oclsema.options import devices
from oclsema.options.build import UsageError
from oclsema.options.devices import Device

ALL_VERSIONS = "CL_DEVICE_OPENCL_C_ALL_VERSIONS"
FEATURES = "CL_DEVICE_OPENCL_C_FEATURES"
REQUIRED: dict[str, type] = {"CL_DEVICE_OPENCL_C_VERSION": str, "CL_DEVICE_EXTENSIONS": str}
QUERIES: dict[str, type] = {
    **REQUIRED,
    ALL_VERSIONS: str,
    FEATURES: str,
    "CL_DEVICE_NAME": str,
    "CL_DEVICE_VERSION": str,
    "CL_DRIVER_VERSION": str,
    "CL_DEVICE_PROFILE": str,
    "CL_DEVICE_ADDRESS_BITS": int,
    "CL_DEVICE_ENDIAN_LITTLE": bool,
    "CL_DEVICE_IMAGE_SUPPORT": bool,
    "CL_DEVICE_MAX_WORK_ITEM_SIZES": list,
    **dict.fromkeys(devices.LIMITS, int),
}


def load_devices(what: object, directory: str = "") -> list[Device]:
    """The devices that a name, a path or a PyOpenCL device stands for. `FILE:N` is the Nth of a file's, from 0."""
    if isinstance(what, Device):
        return [what]
    if not isinstance(what, str | os.PathLike):
        return [_from_pyopencl(what)]
    if what in bundled_names():
        return [bundled_device(str(what))]
    name = os.fsdecode(what)
    if os.path.exists(path := os.path.join(directory, name)):
        return _read_file(name, path)
    file, _, index = name.rpartition(":")
    if file and index.isdecimal() and os.path.exists(path := os.path.join(directory, file)):
        found = _read_file(file, path)
        if int(index) >= len(found):
            raise UsageError(f"'{file}' has no device {index}: its {len(found)} are numbered from 0")
        return [found[int(index)]]
    guess = _suggest(name, bundled_names()) or ": 'oclsema devices' lists them"
    raise UsageError(f"'{name}' is neither a file nor a bundled device{guess}")


@cache
def bundled_names() -> list[str]:
    return sorted(name.removesuffix(".toml") for name in os.listdir(resources.builtins_path("devices")))


@cache
def bundled_device(name: str) -> Device:
    return _read_file(name, resources.builtins_path("devices", f"{name}.toml"))[0]


def _suggest(name: str, known: list[str]) -> str:
    import difflib

    guesses = [each for each in known if name.lower() in each.lower()] or difflib.get_close_matches(name, known, 1)
    return f": did you mean {' or '.join(map(repr, guesses[:4]))}?" if name and guesses else ""


def _read_file(name: str, path: str) -> list[Device]:
    try:
        with open(path, "rb") as file:
            data = file.read()
        found = [_parse_toml(data)] if path.lower().endswith(".toml") else _parse_clinfo(data)
        return [_device(f"{name}:{index}" if len(found) > 1 else name, each) for index, each in enumerate(found)]
    except OSError as error:
        raise UsageError(f"cannot read the device file '{name}': {error.strerror}") from None
    except (ValueError, RecursionError) as error:
        raise UsageError(f"cannot read the device file '{name}': {error}") from None


def _parse_toml(data: bytes) -> dict[str, Any]:
    import tomllib

    answers = tomllib.loads(data.decode("utf-8-sig"))
    for key, value in answers.items():
        kind = str if key == "source" else QUERIES.get(key)
        if kind is None:
            raise ValueError(f"unknown key '{key}'{_suggest(key, list(QUERIES))}")
        if type(value) is not kind:
            wanted = {str: "a string", int: "an integer", bool: "true or false", list: "a list of integers"}[kind]
            raise ValueError(f"{key} must be {wanted}")
    return answers


class _Pairs(list[tuple[str, Any]]):
    """A JSON object with all its members: clinfo gives every version under the one key "OpenCL C"."""


def _parse_clinfo(data: bytes) -> list[dict[str, Any]]:
    import json

    try:
        top = dict(json.loads(data, object_pairs_hook=_Pairs, strict=False))
        found = [_from_clinfo(device) for platform in top["devices"] for _, group in platform for device in group]
    except json.JSONDecodeError as error:
        raise ValueError(f"it is not JSON (line {error.lineno}): save the output of 'clinfo --json'") from None
    except (KeyError, TypeError, ValueError):
        raise ValueError("it is not the output of 'clinfo --json'") from None
    if not found:
        raise ValueError("clinfo found no device")
    return found


def _from_clinfo(device: Any) -> dict[str, Any]:
    answers = dict(device)
    # A JSON formatter keeps only one of the versions, as they share a key. The required ones are then nearer the truth.
    if isinstance(answers.get(ALL_VERSIONS), _Pairs) and len(answers[ALL_VERSIONS]) > 1:
        answers[ALL_VERSIONS] = " ".join(dict(entry)["version"] for _, entry in answers[ALL_VERSIONS])
    if isinstance(answers.get(FEATURES), _Pairs):
        answers[FEATURES] = " ".join(name for name, _ in answers[FEATURES])
    # Where a query failed, clinfo gives its error in the answer's place, as a string in angle brackets.
    return {key: value for key, value in answers.items() if type(value) is QUERIES.get(key) and str(value)[:1] != "<"}


def _from_pyopencl(device: Any) -> Device:
    if not hasattr(device, "opencl_c_version"):
        raise UsageError(f"a device is a name, a path or a pyopencl.Device, not {type(device).__name__}")
    answers: dict[str, Any] = {}
    for query, kind in QUERIES.items():
        try:
            answer = getattr(device, query.removeprefix("CL_").removeprefix("DEVICE_").lower())
        except Exception:  # PyOpenCL, or the driver, is older than the query.
            continue
        if query == ALL_VERSIONS:
            answer = " ".join(f"{each.version >> 22}.{each.version >> 12 & 0x3FF}" for each in answer)
        elif query == FEATURES:
            answer = " ".join(each.name for each in answer)
        answers[query] = kind(answer)
    try:
        return _device(device.name.strip(), answers)
    except ValueError as error:
        raise UsageError(f"cannot use the device '{device.name}': {error}") from None


def _versions_in(text: str) -> list[int]:
    return [int(major) * 100 + int(minor) * 10 for major, minor in re.findall(r"(?<![\d.])(\d)\.(\d)", text)]


def _language_versions(answers: dict[str, Any], api_version: int) -> tuple[int, ...]:
    """As listed, or else those that the specification requires of a device that gives only its highest."""
    if listed := _versions_in(answers.get(ALL_VERSIONS, "")):
        return tuple(sorted(set(listed)))
    highest = _versions_in(answers["CL_DEVICE_OPENCL_C_VERSION"])
    if not highest or highest[0] < 100:
        raise ValueError("CL_DEVICE_OPENCL_C_VERSION names no version of OpenCL C, as 'OpenCL C 1.2' would")
    older = tuple(version for version in (100, 110, 120, 200) if version <= highest[0])
    return (*older, 300) if max(api_version, highest[0]) >= 300 else older


def _device(name: str, answers: dict[str, Any]) -> Device:
    if missing := [query for query in REQUIRED if query not in answers]:
        raise ValueError(f"it does not give {missing[0]}")
    address_bits = answers.get("CL_DEVICE_ADDRESS_BITS", 64)
    if address_bits not in (32, 64):
        raise ValueError("CL_DEVICE_ADDRESS_BITS must be 32 or 64")
    work_item_sizes = tuple(answers.get("CL_DEVICE_MAX_WORK_ITEM_SIZES", ()))
    if any(type(size) is not int for size in work_item_sizes):
        raise ValueError("CL_DEVICE_MAX_WORK_ITEM_SIZES must be a list of integers")

    api_version = next(iter(_versions_in(answers.get("CL_DEVICE_VERSION", ""))), 0)
    extensions, features = (_identifiers(answers.get(query, "")) for query in ("CL_DEVICE_EXTENSIONS", FEATURES))
    # A device without an optional feature answers 0 for its limits. The language's own rules report its use.
    limits = {query: answers[query] for query in devices.LIMITS if answers.get(query, 0) > 0}
    device = Device(name, _language_versions(answers, api_version), extensions, features, address_bits, limits)
    device.api_version = api_version
    device.work_item_sizes = work_item_sizes
    device.images = answers.get("CL_DEVICE_IMAGE_SUPPORT", True)
    if not device.images:
        limits.update(dict.fromkeys([devices.READ_IMAGES, devices.WRITE_IMAGES, devices.SAMPLERS], 0))
    device.little_endian = answers.get("CL_DEVICE_ENDIAN_LITTLE", True)
    device.embedded = answers.get("CL_DEVICE_PROFILE") == "EMBEDDED_PROFILE"
    device.title = answers.get("CL_DEVICE_NAME", name).strip()
    device.driver = answers.get("CL_DRIVER_VERSION", "").strip()
    device.source = answers.get("source", "")
    return device


def _identifiers(text: str) -> frozenset[str]:
    """Each of these becomes a macro."""
    return frozenset(filter(str.isidentifier, text.split()))
