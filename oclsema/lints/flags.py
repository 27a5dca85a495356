"""The values that the tables give to sampler flags, fence flags, memory orders and scopes."""

from __future__ import annotations

from typing import Final

NORMALIZED: Final = 0x01
ADDRESSING: Final = 0x0E
REPEAT: Final = 0x06
MIRRORED_REPEAT: Final = 0x08
FILTER: Final = 0x30
LINEAR: Final = 0x20

LOCAL_FENCE: Final = 1
GLOBAL_FENCE: Final = 2
IMAGE_FENCE: Final = 4

ACQUIRE_RELEASE: Final = 4
WORK_ITEM_SCOPE: Final = 0
WORK_GROUP_SCOPE: Final = 1
SCOPE_TYPE: Final = "memory_scope"


def repeats(sampler: int) -> bool:
    return sampler & ADDRESSING in (REPEAT, MIRRORED_REPEAT)
