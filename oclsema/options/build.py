"""What a unit's options ask for."""

from __future__ import annotations


class UsageError(ValueError):
    """What was asked for cannot be checked. The message is for the user."""


class Options:
    def __init__(self) -> None:
        self.directory = ""  # Relative paths start here.
        self.language = ""  # cl, cuda, hip or c++; empty until -x or the file's suffix says.
        self.macros: list[tuple[str, str | None]] = []  # In order: ("F(x)", "x+1") for -D, ("N", None) for -U.
        self.include_paths: list[str] = []
        self.forced_includes: list[str] = []
        self.headers: dict[str, bytes] = {}  # Held in memory, by their names in #include.
        self.stripped_headers: list[str] = []  # The host removes each #include of these.
        self.prelude = True  # Off with -cl-no-stdinc or -nogpuinc.
        self.address_bits = 64

        self.cl_version = 120  # As __OPENCL_C_VERSION__ gives it.
        self.cl_version_given = False
        self.cl_extensions: list[tuple[str, bool]] = []  # -cl-ext in order; the name may be "all".
        self.single_precision_constants = False
        self.fast_relaxed_math = False
        self.finite_math_only = False
        self.builtin_tables: list[str] = []

        self.cxx_standard = 17
        self.host_side = True
        self.device_side = True
        self.cuda_arch = 750  # As __CUDA_ARCH__ gives it.
        self.hip_arch = "gfx906"
        self.architectures: list[str] = []  # Each gets a device pass, which sets one of the two above.
        self.relocatable_device_code = False
        self.relaxed_constexpr = False  # nvcc's --expt-relaxed-constexpr.
        self.openmp = 0  # The version, such as 51, or 0 without -fopenmp.
        self.openmp_version = 51  # What -fopenmp selects.
        self.openmp_targets = False

        self.compiler = ""  # nvcc, hipcc or clang, when a whole command line was given.
        self.warning_flags: list[str] = []  # As given: -w, -Wall, -Wno-CODE.
        self.notes: list[str] = []  # What was ignored.

    def select_architecture(self, name: str) -> None:
        """`name` is like sm_80 or gfx90a."""
        if name.startswith("sm_"):
            self.cuda_arch = int(name[3:]) * 10
        else:
            self.hip_arch = name
