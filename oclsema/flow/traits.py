"""The traits by which the analyses know built-ins. The tables in builtins/ give them out."""

from __future__ import annotations

from typing import Final

WORK_ITEM_ID: Final = "work_item_id"  # Differs between work-items, whatever its arguments.
LOCAL_ID: Final = "local_id"
GLOBAL_ID: Final = "global_id"
GROUP_ID: Final = "group_id"
LOCAL_SIZE: Final = "local_size"
LOCAL_LINEAR_ID: Final = "local_linear_id"
SUB_GROUP_ID: Final = "sub_group_id"
SUB_GROUP_SIZE: Final = "sub_group_size"
SUB_GROUP_LOCAL_ID: Final = "sub_group_local_id"
UNIFORM: Final = "uniform"
SHARED: Final = "shared"  # A CUDA variable in shared memory.

CONVERGENT: Final = "convergent"  # The whole work-group, or sub-group, must reach it.
SUB_GROUP: Final = "sub_group"
COLLECTIVE: Final = "collective"
NON_UNIFORM: Final = "non_uniform"
UNIFORM_RESULT: Final = "uniform_result"
UNIFORM_ARGUMENTS: Final = "uniform_arguments"
BROADCAST: Final = "broadcast"

BARRIER: Final = "barrier"
FENCE: Final = "fence"
ATOMIC: Final = "atomic"
ATOMIC_LOAD: Final = "atomic_load"
ATOMIC_INIT: Final = "atomic_init"

ASYNC_COPY: Final = "async_copy"
STRIDED: Final = "strided"
WAIT_EVENTS: Final = "wait_events"

IMAGE_READ: Final = "image_read"
IMAGE_WRITE: Final = "image_write"
IMAGE_BLOCK: Final = "image_block"
IMAGE_EXTENTS: Final = ("image_width", "image_height", "image_depth", "image_array_size")
IMAGE_DIM: Final = "image_dim"
IMAGE_CHANNEL_TYPE: Final = "image_channel_data_type"
SAMPLED: Final = "sampled"
TEXEL_INT: Final = "texel_int"
TEXEL_UINT: Final = "texel_uint"

PIPE_READ: Final = "pipe_read"
PIPE_WRITE: Final = "pipe_write"
PIPE_RESERVE: Final = "pipe_reserve"
PIPE_COMMIT: Final = "pipe_commit"
RESERVATION_CHECK: Final = "reservation_check"

# The calls that the flow warnings follow.
FOLLOWED: Final = (CONVERGENT, FENCE, IMAGE_READ, IMAGE_WRITE, PIPE_READ, PIPE_WRITE, PIPE_RESERVE, PIPE_COMMIT)
