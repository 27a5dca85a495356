"""The OpenCL C dialect that a unit is checked in."""

from __future__ import annotations


class Target:
    """A language version and what the device has in that version. Never changed, so it can key a cache."""

    def __init__(self, version: int, supported: frozenset[str], address_bits: int, prelude: bool) -> None:
        self.version = version
        self.supported = supported  # Extensions and features, by the names of their macros.
        self.address_bits = address_bits
        self.prelude = prelude
        self.key = (version, supported, address_bits, prelude)

        self.fp64 = "cl_khr_fp64" in supported and (version < 300 or "__opencl_c_fp64" in supported)
        self.fp16 = "cl_khr_fp16" in supported
        self.images = version < 300 or "__opencl_c_images" in supported
        self.generic = self._since_2("__opencl_c_generic_address_space")
        self.pipes = self._since_2("__opencl_c_pipes")
        self.blocks = self._since_2("__opencl_c_device_enqueue")
        self.global_variables = self._since_2("__opencl_c_program_scope_global_variables")
        self.read_write_images = self._since_2("__opencl_c_read_write_images")

    def _since_2(self, feature: str) -> bool:
        """What 2.0 requires, 3.0 makes optional."""
        return self.version == 200 or (self.version > 200 and feature in self.supported)
