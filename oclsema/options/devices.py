"""What an OpenCL device supports. `device_files` reads one from a file or from PyOpenCL."""

from __future__ import annotations

# The keys of `Device.limits`: the names of the clGetDeviceInfo queries. Sizes are in bytes.
LOCAL_MEMORY = "CL_DEVICE_LOCAL_MEM_SIZE"
CONSTANT_MEMORY = "CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE"
CONSTANT_ARGUMENTS = "CL_DEVICE_MAX_CONSTANT_ARGS"
PARAMETER_SIZE = "CL_DEVICE_MAX_PARAMETER_SIZE"
GLOBAL_VARIABLE_SIZE = "CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE"
WORK_GROUP_SIZE = "CL_DEVICE_MAX_WORK_GROUP_SIZE"
READ_IMAGES = "CL_DEVICE_MAX_READ_IMAGE_ARGS"
WRITE_IMAGES = "CL_DEVICE_MAX_WRITE_IMAGE_ARGS"
READ_WRITE_IMAGES = "CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS"
SAMPLERS = "CL_DEVICE_MAX_SAMPLERS"
PIPE_ARGUMENTS = "CL_DEVICE_MAX_PIPE_ARGS"
PIPE_RESERVATIONS = "CL_DEVICE_PIPE_MAX_ACTIVE_RESERVATIONS"
PIPE_PACKET_SIZE = "CL_DEVICE_PIPE_MAX_PACKET_SIZE"

LIMITS = (
    LOCAL_MEMORY,
    CONSTANT_MEMORY,
    CONSTANT_ARGUMENTS,
    PARAMETER_SIZE,
    GLOBAL_VARIABLE_SIZE,
    WORK_GROUP_SIZE,
    READ_IMAGES,
    WRITE_IMAGES,
    READ_WRITE_IMAGES,
    SAMPLERS,
    PIPE_ARGUMENTS,
    PIPE_RESERVATIONS,
    PIPE_PACKET_SIZE,
)


class Device:
    """An OpenCL device, as its driver describes it. Never changed once it is read."""

    def __init__(
        self,
        name: str,
        versions: tuple[int, ...],
        extensions: frozenset[str],
        features: frozenset[str],
        address_bits: int,
        limits: dict[str, int],
    ) -> None:
        self.name = name  # As findings show it.
        self.versions = versions  # Of OpenCL C, ascending, as __OPENCL_C_VERSION__ gives them.
        self.extensions = extensions
        self.features = features
        self.address_bits = address_bits
        self.limits = limits  # A limit that the device's source does not give is absent.
        self.work_item_sizes: tuple[int, ...] = ()  # The largest work-group in each dimension, if known.
        self.api_version = 0  # As __OPENCL_VERSION__ gives it.
        self.images = True
        self.little_endian = True
        self.embedded = False
        self.title = name
        self.driver = ""
        self.source = ""  # Where the figures were published.

    @property
    def default_version(self) -> int:
        """What a driver compiles without -cl-std: the highest 1.x."""
        return max((version for version in self.versions if version < 200), default=self.versions[0])

    def supported(self, version: int) -> frozenset[str]:
        """The extensions and features that a program in this version of the language may use."""
        return self.extensions | self.features if version >= 300 else self.extensions


def spell_version(version: int) -> str:
    return f"{version // 100}.{version // 10 % 10}"


def minimum(version: int) -> Device:
    """The least that a full-profile device with images may offer, by that version's specification."""
    from oclsema.options.device_files import bundled_device

    return bundled_device(f"minimum-{spell_version(min(version, 300))}")
