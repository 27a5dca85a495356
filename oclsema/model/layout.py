"""Sizes, alignments and offsets, in bytes."""

from __future__ import annotations

from oclsema.model.types import VOID, Alias, Array, Atomic, Enum, Qualified, Record, Scalar, Signature, Type, Vector


def is_complete(type: Type) -> bool:
    bare = type.bare
    if isinstance(bare, Record):
        return bare.complete
    if isinstance(bare, Enum):
        return bare.complete
    if isinstance(bare, Array):
        return bare.length >= 0
    return bare is not VOID and not isinstance(bare, Signature)


def size_of(type: Type, pointer_size: int) -> int:
    bare = type.bare
    count = 1
    while isinstance(bare, Array):
        count *= max(bare.length, 0)
        bare = bare.element.bare
    if isinstance(bare, Scalar):
        return count * bare.size
    if isinstance(bare, Vector):
        return count * bare.element.size * padded_length(bare)
    if isinstance(bare, Record):
        return count * bare.size
    if isinstance(bare, Enum):
        return count * bare.underlying.size
    if isinstance(bare, Atomic):
        return count * size_of(bare.value, pointer_size)
    return count * (1 if bare is VOID else pointer_size)


def padded_length(vector: Vector) -> int:
    """Three elements take the room of four."""
    length = 1
    while length < vector.length:
        length *= 2
    return length


def align_of(type: Type, pointer_size: int) -> int:
    while True:
        if isinstance(type, Alias):
            if type.alignment:
                return type.alignment
            type = type.target
        elif isinstance(type, Qualified):
            type = type.base
        elif isinstance(type, Array):
            type = type.element
        else:
            return type.alignment if isinstance(type, Record) else size_of(type, pointer_size)


def round_up(size: int, alignment: int) -> int:
    return (size + alignment - 1) // alignment * alignment


def lay_out(record: Record, pointer_size: int, packing: int = 0) -> None:
    """Complete a record whose fields are known. `packing` caps their alignment, as `#pragma pack` does."""
    end = 0  # In bits.
    for field in record.fields:
        size = 8 * size_of(field.type, pointer_size)
        alignment = max(1 if field.packed else align_of(field.type, pointer_size), field.alignment)
        if packing:
            alignment = min(alignment, packing)
        start = 0 if record.union else end
        # A bit-field shares the unit before it if it fits there.
        if field.width <= 0 or (not field.packed and start % (8 * alignment) + field.width > size):
            start = round_up(start, 8 * alignment)
        field.offset = start // 8
        end = max(end, start + (size if field.width < 0 else field.width))
        record.alignment = max(record.alignment, alignment)
        inner = field.type.bare
        if field.name:
            record.members.setdefault(field.name, [field])
        elif isinstance(inner, Record):
            for name, path in inner.members.items():
                record.members.setdefault(name, [field, *path])
    record.size = round_up(round_up(end, 8) // 8, record.alignment)
    record.complete = True
