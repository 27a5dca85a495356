"""What a unit's options ask for."""

from __future__ import annotations


class Options:
    def __init__(self) -> None:
        self.directory = ""  # Relative paths start here.
        self.language = ""  # cl, cuda, hip or c++; empty until -x or the file's suffix says.
        self.macros: list[tuple[str, str | None]] = []  # In order: ("F(x)", "x+1") for -D, ("N", None) for -U.
        self.include_paths: list[str] = []
        self.forced_includes: list[str] = []
        self.prelude = True  # Off with -cl-no-stdinc or -nogpuinc.
        self.address_bits = 64

        self.cl_version = 120  # As __OPENCL_C_VERSION__ gives it.
        self.cl_extensions: list[tuple[str, bool]] = []  # -cl-ext in order; the name may be "all".
        self.single_precision_constants = False
        self.fast_relaxed_math = False
        self.finite_math_only = False
        self.builtin_tables: list[str] = []

        self.cxx_standard = 17
        self.host_side = True
        self.device_side = True
        self.cuda_arch = 750  # As __CUDA_ARCH__ gives it.
        self.relocatable_device_code = False
        self.openmp = 0  # The version, such as 51, or 0 without -fopenmp.
        self.openmp_targets = False
