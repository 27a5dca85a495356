"""The toolkit and standard headers that the tables stand in for.

A stand-in holds only macros, as declarations are looked up in the tables by name. It also defines a marker, by which
the library learns what a unit included.
"""

from __future__ import annotations

import os
from typing import Final

MARKER: Final = "__OCLSEMA_INCLUDED_"  # Followed by the flag that the header sets.

# A header with macros of its own has a flag like its name: stdio_h.
_C: Final = (
    "assert ctype errno fenv float inttypes iso646 limits locale math stdalign stdarg stdbool stddef stdint stdio "
    "stdlib string time uchar wchar wctype"
)
_POSIX: Final = "alloca.h malloc.h memory.h strings.h sys/types.h omp.h"
_CXX: Final = (
    "algorithm any array atomic barrier bit bitset charconv chrono codecvt compare complex concepts condition_variable "
    "deque exception execution expected filesystem format forward_list fstream functional future initializer_list "
    "iomanip ios iosfwd iostream istream iterator latch limits list locale map mdspan memory memory_resource mutex new "
    "numbers numeric optional ostream print queue random ranges ratio regex scoped_allocator semaphore set "
    "shared_mutex source_location span sstream stack stdexcept stop_token streambuf string string_view system_error "
    "thread tuple type_traits typeindex typeinfo unordered_map unordered_set utility valarray variant vector version"
)
_RUNTIME: Final = (
    "cuda_runtime.h cuda_runtime_api.h cuda_device_runtime_api.h cuda_profiler_api.h builtin_types.h "
    "channel_descriptor.h common_functions.h device_atomic_functions.h device_functions.h device_launch_parameters.h "
    "device_types.h driver_functions.h driver_types.h host_defines.h math_functions.h surface_types.h texture_types.h "
    "texture_fetch_functions.h texture_indirect_functions.h vector_functions.h vector_types.h "
    "hip/hip_runtime.h hip/hip_runtime_api.h hip/hip_common.h hip/hip_version.h hip/hip_vector_types.h "
    "hip/device_functions.h hip/math_functions.h"
)
_EXTRAS: Final = (
    "cuda.h cuda_fp16.h cuda_bf16.h cuComplex.h cuda_pipeline.h cuda_pipeline_primitives.h math_constants.h mma.h "
    "cooperative_groups.h cooperative_groups/reduce.h cooperative_groups/scan.h cooperative_groups/memcpy_async.h "
    "curand_kernel.h hip/hip_fp16.h hip/hip_bf16.h hip/hip_complex.h hip/hip_math_constants.h "
    "hip/hip_cooperative_groups.h hiprand/hiprand_kernel.h"
)
_SYSTEM_FOLDERS: Final = ("/usr/include", "/usr/local/include", "/usr/include/x86_64-linux-gnu")
_TOOLKIT_SIGNS: Final = ("crt/host_defines.h", "../crt/host_defines.h", "hip/amd_detail", "bits/stl_vector.h")


def is_system_folder(path: str) -> bool:
    """Build systems name these with -I. Reading them would make the verdict depend on the machine."""
    return path in _SYSTEM_FOLDERS or any(os.path.exists(os.path.join(path, sign)) for sign in _TOOLKIT_SIGNS)


def flag_of(header: str) -> str:
    return header.replace(".", "_").replace("/", "_")


def contents(header: str, gpu: bool) -> tuple[list[str], list[str]] | None:
    """The flags that a header sets and the headers that it brings along, or None if nothing stands in for it."""
    c_headers = _C.split()
    if header.endswith(".h") and header[:-2] in c_headers:
        return ["libc", flag_of(header)], ["stdint.h"] if header == "inttypes.h" else ["stddef.h"]
    if header.startswith("c") and header[1:] in c_headers:
        return [], [header[1:] + ".h"]
    if header in _POSIX.split() or header in _CXX.split():
        return [], ["stddef.h"]
    if gpu and header in _RUNTIME.split():
        return ["prelude"], ["limits.h", "math.h", "stdlib.h"]
    if gpu and header in _EXTRAS.split():
        return ["extras", flag_of(header)], ["cuda_runtime.h"]
    return None
