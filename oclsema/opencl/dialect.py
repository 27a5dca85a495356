"""From options and a device to a `Target`, and from that to what the preprocessor knows beforehand."""

from __future__ import annotations

from typing import Final

from oclsema.diagnostics.catalog.target import INCONSISTENT_FEATURES
from oclsema.diagnostics.sink import Sink
from oclsema.model.symbols import NOWHERE
from oclsema.opencl.library import CACHE_SIZE, Library
from oclsema.options.build import Options
from oclsema.options.devices import Device
from oclsema.options.target import Target
from oclsema.preprocess.dialect import Dialect

FEATURE: Final = "__opencl_c_"

# What 2.0 requires of every device, and 3.0 leaves to it.
FEATURES_OF_2: Final = """atomic_order_acq_rel atomic_order_seq_cst atomic_scope_device atomic_scope_all_devices
    device_enqueue generic_address_space images pipes program_scope_global_variables read_write_images
    work_group_collective_functions"""
EXTENSIONS_OF_2: Final = ("cl_khr_3d_image_writes", "cl_khr_depth_images")

# What Clang's spir64 has, by the first version that has it.
SPIR_EXTENSIONS: Final = {
    100: """cl_khr_fp16 cl_khr_fp64 cl_khr_3d_image_writes cl_khr_byte_addressable_store cl_khr_gl_msaa_sharing
        cl_khr_global_int32_base_atomics cl_khr_global_int32_extended_atomics cl_khr_local_int32_base_atomics
        cl_khr_local_int32_extended_atomics cl_khr_int64_base_atomics cl_khr_int64_extended_atomics
        cl_amd_media_ops cl_amd_media_ops2 cl_intel_bfloat16_conversions cl_clang_storage_class_specifiers
        __cl_clang_bitfields __cl_clang_function_pointers __cl_clang_non_portable_kernel_param_types
        __cl_clang_variadic_functions""",
    110: "cles_khr_int64",
    120: """cl_khr_depth_images cl_intel_subgroups cl_intel_subgroups_char cl_intel_subgroups_short
        cl_intel_subgroups_long cl_intel_subgroup_buffer_prefetch cl_intel_subgroup_local_block_io
        cl_intel_device_side_avc_motion_estimation""",
    200: """cl_ext_float_atomics cl_intel_required_subgroup_size cl_khr_extended_bit_ops cl_khr_integer_dot_product
        cl_khr_kernel_clock cl_khr_mipmap_image cl_khr_mipmap_image_writes cl_khr_srgb_image_writes cl_khr_subgroups
        cl_khr_subgroup_ballot cl_khr_subgroup_clustered_reduce cl_khr_subgroup_extended_types
        cl_khr_subgroup_named_barrier cl_khr_subgroup_non_uniform_arithmetic cl_khr_subgroup_non_uniform_vote
        cl_khr_subgroup_rotate cl_khr_subgroup_shuffle cl_khr_subgroup_shuffle_relative""",
}
SPIR_FEATURES: Final = {
    200: FEATURES_OF_2
    + """ integer_dot_product_input_4x8bit integer_dot_product_input_4x8bit_packed
        kernel_clock_scope_device kernel_clock_scope_work_group kernel_clock_scope_sub_group
        ext_image_raw10_raw12 ext_image_unorm_int_2_101010 ext_image_unsigned_10x6_12x4_14x2
        ext_fp16_global_atomic_load_store ext_fp16_local_atomic_load_store
        ext_fp16_global_atomic_add ext_fp32_global_atomic_add ext_fp64_global_atomic_add
        ext_fp16_local_atomic_add ext_fp32_local_atomic_add ext_fp64_local_atomic_add
        ext_fp16_global_atomic_min_max ext_fp32_global_atomic_min_max ext_fp64_global_atomic_min_max
        ext_fp16_local_atomic_min_max ext_fp32_local_atomic_min_max ext_fp64_local_atomic_min_max""",
    300: "fp64 3d_image_writes subgroups",
}

PREREQUISITES: Final = (
    ("read_write_images", "images"),
    ("3d_image_writes", "images"),
    ("pipes", "generic_address_space"),
    ("device_enqueue", "generic_address_space"),
    ("device_enqueue", "program_scope_global_variables"),
)
TWINS: Final = ("fp64", "3d_image_writes")  # Both an extension and, in 3.0, a feature.

# These change the language itself, so defining their macros does not turn them on.
LANGUAGE_FEATURES: Final = ("fp16", "fp64", "pipes", "device_enqueue", "generic_address_space", "images")

ATTRIBUTES: Final = """address_space alias aligned always_inline annotate const constant convergent deprecated
    ext_vector_type fallthrough format generic global intel_reqd_sub_group_size local may_alias maybe_unused mode
    no_sanitize nodebug noduplicate noinline nonnull noreturn nosvm nothrow opencl_constant opencl_generic opencl_global
    opencl_local opencl_private opencl_unroll_hint optnone overloadable packed pure reqd_work_group_size section
    unavailable unused used vec_type_hint vector_size visibility warn_unused_result weak work_group_size_hint"""
C_EXTENSIONS: Final = "c_alignas c_alignof c_atomic c_generic_selections c_static_assert"
CLANG_FEATURES: Final = "attribute_overloadable attribute_ext_vector_type attribute_deprecated_with_message"
TYPE_BUILTINS: Final = "astype convertvector offsetof types_compatible_p va_arg bit_cast vectorelements"


def spir_support(version: int) -> set[str]:
    extensions = [name for since, names in SPIR_EXTENSIONS.items() if since <= version for name in names.split()]
    features = [name for since, names in SPIR_FEATURES.items() if since <= version for name in names.split()]
    return {*extensions, *[FEATURE + name for name in features]}


def first_version(name: str) -> int:
    """The earliest version in which Clang offers an extension or a feature; 1.0 for one that it does not know."""
    return next((version for version in SPIR_EXTENSIONS if name in spir_support(version)), 100)


def target_for(options: Options, device: Device | None = None) -> Target:
    version = options.cl_version
    supported = spir_support(version) if device is None else set(device.supported(version))
    if device is not None and version == 200:
        supported.update([FEATURE + name for name in FEATURES_OF_2.split()], EXTENSIONS_OF_2)
    for name, on in options.cl_extensions:
        names = {name} if name != "all" else spir_support(version) if on else supported
        supported = supported | names if on else supported - names
    # As in Clang, an extension's functions are there whenever its macro is, and drivers define some with -D.
    for name, value in options.macros:
        if value == "1" and name.startswith(("cl_", FEATURE)) and not name.endswith(LANGUAGE_FEATURES):
            supported.add(name)
    return Target(version, frozenset(supported), options.address_bits, options.prelude)


def check_target(options: Options, target: Target, sink: Sink) -> None:
    """Report a set of 3.0 features, chosen with -cl-ext, that no device can have."""
    if target.version < 300 or not options.cl_extensions:
        return
    has = target.supported
    for feature, prerequisite in PREREQUISITES:
        if FEATURE + feature in has and FEATURE + prerequisite not in has:
            message = f"'{FEATURE}{feature}' needs '{FEATURE}{prerequisite}': with -cl-ext, add that or remove this"
            sink.report(INCONSISTENT_FEATURES, NOWHERE, message)
    for name in TWINS:
        if (FEATURE + name in has) != ("cl_khr_" + name in has):
            message = f"'cl_khr_{name}' and '{FEATURE}{name}' are one feature: with -cl-ext, add or remove both"
            sink.report(INCONSISTENT_FEATURES, NOWHERE, message)


class OpenCLDialect(Dialect):
    def __init__(self, predefined: dict[str, str], library: Library) -> None:
        super().__init__(False, predefined)
        self.library = library

    def has(self, query: str, name: str) -> int:
        return 1 if self.knows(query, name) else super().has(query, name)

    def knows(self, query: str, name: str) -> bool:
        plain = name.removeprefix("__").removesuffix("__") if name.endswith("__") else name
        if query == "__has_builtin":
            if name.startswith("__builtin_") and name.removeprefix("__builtin_") in TYPE_BUILTINS.split():
                return True
            entries = self.library.entries(name)
            return any("intrinsic" in entry.traits and self.library.holds(entry.guard) for entry in entries)
        if query == "__has_attribute":
            return plain in ATTRIBUTES.split()
        if query in ("__has_feature", "__has_extension"):
            if plain == "blocks":
                return self.library.target.blocks
            return plain in CLANG_FEATURES.split() or (query == "__has_extension" and plain in C_EXTENSIONS.split())
        return query == "__is_target_arch" and name == ("spir64" if self.library.target.address_bits == 64 else "spir")


_dialects: Final[dict[object, Dialect]] = {}


def dialect_for(options: Options, target: Target, library: Library, device: Device | None = None) -> Dialect:
    particular = {
        "__OPENCL_C_VERSION__": str(target.version),
        "__FINITE_MATH_ONLY__": str(int(options.finite_math_only or options.fast_relaxed_math)),
    }
    if options.fast_relaxed_math:
        particular.update({"__FAST_RELAXED_MATH__": "1", "__FAST_MATH__": "1"})
    if device is None or device.images:
        particular["__IMAGE_SUPPORT__"] = "1"
    if device is None or device.little_endian:
        particular["__ENDIAN_LITTLE__"] = "1"
    if device is not None and device.embedded:
        particular["__EMBEDDED_PROFILE__"] = "1"
    if device is not None and device.api_version:
        particular["__OPENCL_VERSION__"] = str(device.api_version)

    key = (library, tuple(particular.items()))
    dialect = _dialects.get(key)
    if dialect is None:
        if len(_dialects) >= CACHE_SIZE:
            _dialects.clear()
        predefined = {**library.macros, **dict.fromkeys(target.supported, "1"), **particular}
        dialect = _dialects[key] = OpenCLDialect(predefined, library)
    return dialect
