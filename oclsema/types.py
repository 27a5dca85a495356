"""The types of OpenCL C, for `oclsema.resolve_call`. `str` spells one, and `same` compares two.

Access is part of an image's type: `image2d_ro`, `image2d_wo` and `image2d_rw` are unrelated.
"""

from __future__ import annotations

import builtins

from oclsema.model import types as _model
from oclsema.model.types import Type as Type
from oclsema.model.types import same as same
from oclsema.tables.typenames import ACCESS as _ACCESS

_SPACES = _model.SPACE_NAMES[1:]


def pointer(pointee: Type, space: str, *, const: builtins.bool = False, volatile: builtins.bool = False) -> Type:
    """A pointer into the private, global, constant, local or generic address space."""
    if space not in _SPACES:
        raise ValueError(f"the address space must be one of {', '.join(_SPACES)}, not {space!r}")
    qualifiers = _model.CONST * const | _model.VOLATILE * volatile
    return _model.pointer_to(_model.qualify(pointee, qualifiers, _model.SPACE_NAMES.index(space)))


def pipe(packet: Type, access: str = _model.READ_ONLY) -> Type:
    if access not in _ACCESS[:2]:
        raise ValueError(f"a pipe is read_only or write_only, not {access!r}")
    return _model.Pipe(packet, access)


def atomic(value: Type) -> Type:
    """`atomic(int)` is atomic_int."""
    return _model.Atomic(value)


def _with_vectors(scalar: _model.Scalar) -> list[Type]:
    return [scalar, *(_model.vector_of(scalar, length) for length in (2, 3, 4, 8, 16))]


def _images(kind: str) -> list[Type]:
    return [_model.IMAGES[kind, access] for access in _ACCESS]


void = _model.VOID
bool = _model.BOOL
char, char2, char3, char4, char8, char16 = _with_vectors(_model.CHAR)
uchar, uchar2, uchar3, uchar4, uchar8, uchar16 = _with_vectors(_model.UCHAR)
short, short2, short3, short4, short8, short16 = _with_vectors(_model.SHORT)
ushort, ushort2, ushort3, ushort4, ushort8, ushort16 = _with_vectors(_model.USHORT)
int, int2, int3, int4, int8, int16 = _with_vectors(_model.INT)
uint, uint2, uint3, uint4, uint8, uint16 = _with_vectors(_model.UINT)
long, long2, long3, long4, long8, long16 = _with_vectors(_model.LONG)
ulong, ulong2, ulong3, ulong4, ulong8, ulong16 = _with_vectors(_model.ULONG)
half, half2, half3, half4, half8, half16 = _with_vectors(_model.HALF)
float, float2, float3, float4, float8, float16 = _with_vectors(_model.FLOAT)
double, double2, double3, double4, double8, double16 = _with_vectors(_model.DOUBLE)

image1d_ro, image1d_wo, image1d_rw = _images("image1d")
image1d_array_ro, image1d_array_wo, image1d_array_rw = _images("image1d_array")
image1d_buffer_ro, image1d_buffer_wo, image1d_buffer_rw = _images("image1d_buffer")
image2d_ro, image2d_wo, image2d_rw = _images("image2d")
image2d_array_ro, image2d_array_wo, image2d_array_rw = _images("image2d_array")
image2d_depth_ro, image2d_depth_wo, image2d_depth_rw = _images("image2d_depth")
image2d_array_depth_ro, image2d_array_depth_wo, image2d_array_depth_rw = _images("image2d_array_depth")
image2d_msaa_ro, image2d_msaa_wo, image2d_msaa_rw = _images("image2d_msaa")
image2d_array_msaa_ro, image2d_array_msaa_wo, image2d_array_msaa_rw = _images("image2d_array_msaa")
image2d_msaa_depth_ro, image2d_msaa_depth_wo, image2d_msaa_depth_rw = _images("image2d_msaa_depth")
image2d_array_msaa_depth_ro, image2d_array_msaa_depth_wo, image2d_array_msaa_depth_rw = _images(
    "image2d_array_msaa_depth"
)
image3d_ro, image3d_wo, image3d_rw = _images("image3d")

sampler_t = _model.SAMPLER
event_t = _model.EVENT
clk_event_t = _model.CLK_EVENT
queue_t = _model.QUEUE
reserve_id_t = _model.RESERVE_ID
