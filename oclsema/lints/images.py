"""Image reads and writes: their samplers, coordinates and texel types, and reading back what was written."""

from __future__ import annotations

from typing import Final

from oclsema.diagnostics.catalog import undefined as rules
from oclsema.flow import forms, traits
from oclsema.flow import graph as g
from oclsema.flow.evaluator import extent
from oclsema.flow.forms import Form
from oclsema.flow.graph import Block, Value, source
from oclsema.flow.solver import Forward
from oclsema.flow.uses import Summary, Use
from oclsema.lints import flags
from oclsema.lints.context import Context
from oclsema.lints.sites import fault, parameter_name
from oclsema.model.symbols import Function
from oclsema.model.types import READ_WRITE, Image, Type, Vector
from oclsema.preprocess import tokens as t
from oclsema.sema.arithmetic import is_floating

EXTENTS: Final = ("width", "height", "depth", "number of layers")
LAYERS: Final = 3
COMPARED: Final = 64  # The most calls on one image that a later one is compared with.


def check(cx: Context, summary: Summary) -> None:
    by_image: dict[str, list[Use]] = {}
    for use in summary.uses:
        if is_access(use):
            if traits.SAMPLED in use.traits:
                check_sampler(cx, summary, use)
            check_range(cx, summary, use)
            if use.inner is None:
                check_shape(cx, summary, use)
            by_image.setdefault(parameter_name(use.arguments[0]), []).append(use)
    by_image.pop("", None)
    asked = {parameter_name(use.arguments[0]) for use in summary.having(traits.IMAGE_CHANNEL_TYPE)}
    for name, uses in by_image.items():
        check_normalization(cx, summary, name, uses)
        if name not in asked:
            check_texels(cx, summary, name, uses)
        writes = [use for use in uses if traits.IMAGE_WRITE in use.traits]
        if writes and len(writes) < len(uses) and image_of(writes[0]).access == READ_WRITE:
            Unfenced(cx, summary, name, writes[:COMPARED]).run()


def is_access(use: Use) -> bool:
    return (
        traits.IMAGE_READ in use.traits or traits.IMAGE_WRITE in use.traits
    ) and traits.IMAGE_BLOCK not in use.traits


def parameter_type(use: Use, index: int) -> Type:
    assert isinstance(use.origin.symbol, Function)
    return use.origin.symbol.signature.parameters[index].bare


def image_of(use: Use) -> Image:
    image = parameter_type(use, 0)
    assert isinstance(image, Image)
    return image


def coordinate_index(use: Use) -> int:
    return 2 if traits.SAMPLED in use.traits else 1


def sampler_of(use: Use) -> int | None:
    return use.arguments[1].number() if traits.SAMPLED in use.traits else None


def texel_of(use: Use) -> str:
    return "int" if traits.TEXEL_INT in use.traits else "uint" if traits.TEXEL_UINT in use.traits else "float"


def check_sampler(cx: Context, summary: Summary, use: Use) -> None:
    sampler = sampler_of(use)
    if sampler is None:
        return
    linear = sampler & flags.FILTER == flags.LINEAR
    type = parameter_type(use, 2)
    if linear and texel_of(use) != "float":
        problem = "cannot filter integer texels; it needs a sampler with CLK_FILTER_NEAREST"
    elif len(use.arguments) > 3 and not sampler & flags.NORMALIZED:
        problem = "of a mipmap needs a sampler with CLK_NORMALIZED_COORDS_TRUE"
    elif is_floating(type.element if isinstance(type, Vector) else type):
        return
    elif linear:
        problem = "with integer coordinates needs a sampler with CLK_FILTER_NEAREST"
    elif flags.repeats(sampler):
        problem = "with integer coordinates needs a sampler that does not repeat"
    elif sampler & flags.NORMALIZED:
        problem = "with integer coordinates needs a sampler with CLK_NORMALIZED_COORDS_FALSE"
    else:
        return
    fault(cx, summary, rules.SAMPLER_MISMATCH, use, f"'{use.name()}' {problem}")


def check_normalization(cx: Context, summary: Summary, name: str, uses: list[Use]) -> None:
    firsts: dict[int, Use] = {}
    for use in uses:
        sampler = sampler_of(use)
        if sampler is None or rules.SAMPLER_MISMATCH.code in use.settled:
            continue
        normalized = sampler & flags.NORMALIZED
        other = firsts.get(1 - normalized)
        if other is not None and other.innermost(summary.evaluator) is not None:
            message = f"'{name}' is read with both normalized and unnormalized samplers"
            finding = fault(cx, summary, rules.SAMPLER_MISMATCH, use, message)
            finding.note(other.step.pos, f"the {'unnormalized' if normalized else 'normalized'} read is here")
        else:
            firsts.setdefault(normalized, use)


def check_texels(cx: Context, summary: Summary, name: str, uses: list[Use]) -> None:
    earlier: list[Use] = []
    for use in uses:
        if rules.MIXED_CHANNEL_TYPE.code in use.settled:
            continue
        for other in earlier:
            clash = texel_of(other) != texel_of(use) and (implies(use, other) or implies(other, use))
            if clash and other.innermost(summary.evaluator) is not None:
                message = (
                    f"'{name}' is used with both {texel_of(other)} and {texel_of(use)} texels; no image suits both"
                )
                finding = fault(cx, summary, rules.MIXED_CHANNEL_TYPE, use, message)
                finding.note(other.step.pos, f"'{other.name()}' is used here")
                break
        else:
            if len(earlier) < COMPARED:
                earlier.append(use)


def implies(use: Use, other: Use) -> bool:
    """Whether a work-item that makes one call makes the other too."""
    return other.certain and (other.step.block.dominates(use.step.block) or not other.step.block.controllers)


def check_range(cx: Context, summary: Summary, use: Use) -> None:
    sampled = traits.SAMPLED in use.traits
    sampler = sampler_of(use)
    if not use.certain or (sampled and (sampler is None or sampler & flags.ADDRESSING)):
        return
    kind = image_of(use).kind
    axes = list(range(int(kind[len("image")])))
    if "array" in kind and not sampled:  # A sampler always clamps the layer.
        axes.append(LAYERS)
    image = parameter_name(use.arguments[0])
    for lane, axis in enumerate(axes[: len(use.indices)]):
        lowest = use.lowest[lane].number()
        size = extent(use.arguments[0], axis)
        excess = None if size is None else use.highest[lane].above(size)
        if lowest is not None and lowest < 0:
            problem = "is negative"
        elif excess is not None and excess >= 0:
            problem = f"reaches the {EXTENTS[axis]} of '{image}', which is past the last texel"
        elif (sampler or 0) & flags.NORMALIZED and (use.highest[lane].number() or 0) > 1:
            problem = "is normalized, but more than 1"
        else:
            continue
        fault(cx, summary, rules.COORDINATE_RANGE, use, f"the {'xyz'[lane]} coordinate of '{use.name()}' {problem}")
        return


def check_shape(cx: Context, summary: Summary, use: Use) -> None:
    type = parameter_type(use, coordinate_index(use))
    if not isinstance(type, Vector):
        return
    given = use.step.inputs[coordinate_index(use)]
    comma = comma_in(given)
    if comma is not None:
        cx.report(rules.COMMA_COORDINATE, comma.pos, f"this comma drops what is before it; write ({type})(x, y...)")
    elif not isinstance(given.type, Vector) and use.indices[0].number() != 0:
        message = f"'{use.name()}' takes {type} coordinates, so this scalar is used for every axis"
        fault(cx, summary, rules.SCALAR_COORDINATE, use, message)


def comma_in(coordinate: Value) -> Value | None:
    """A comma operator where a vector is meant: as the coordinate, or as what is added to it."""
    values = [source(coordinate)]
    for value in values:
        if value.kind == g.OPERATION and value.op == t.COMMA and not isinstance(value.type, Vector):
            return value
        if value.kind == g.OPERATION and isinstance(value.type, Vector) and len(values) < COMPARED:
            values.extend([source(operand) for operand in value.inputs])
    return None


class Unfenced(Forward):
    """Two bits for each write to an image: it is not fenced yet, and a barrier without the flag has passed."""

    def __init__(self, cx: Context, summary: Summary, name: str, writes: list[Use]) -> None:
        super().__init__(summary.graph)
        self.cx = cx
        self.summary = summary
        self.name = name
        self.writes = writes

    def along(self, start: Block, end: Block, state: int) -> int:
        if end.order <= start.order:
            for index, write in enumerate(self.writes):
                if any(changes_in(form, end) for form in write.indices):
                    state &= ~(1 << 2 * index)  # The next round works on other texels.
        return state

    def transfer(self, block: Block, state: int, final: bool) -> int:
        for use in self.summary.by_block[block.order]:
            if use in self.writes:
                state |= 1 << 2 * self.writes.index(use)
            elif use.is_hidden():
                state = 0
            elif traits.BARRIER in use.traits or traits.FENCE in use.traits:
                fences = use.arguments[0].number()
                if fences is None or fences & flags.IMAGE_FENCE:
                    state = 0
                elif traits.BARRIER in use.traits:
                    state |= (state & (4 ** len(self.writes) - 1) // 3) << 1
            elif (
                final
                and state
                and is_access(use)
                and traits.IMAGE_READ in use.traits
                and parameter_name(use.arguments[0]) == self.name
            ):
                self.check_read(use, state)
        return state

    def check_read(self, read: Use, state: int) -> None:
        suspect: Use | None = None
        for index, write in enumerate(self.writes):
            pending, shared = state >> 2 * index & 1, state >> 2 * index & 2
            if (not pending and not shared) or (write.step is read.step and not (write.certain or read.certain)):
                continue
            if pending and write.indices == read.indices and implies(read, write):
                message = f"this reads back a texel of '{self.name}' with no CLK_IMAGE_MEM_FENCE since it was written"
                fault(self.cx, self.summary, rules.STALE_TEXEL, read, message).note(write.step.pos, "written here")
                read.settle(rules.MISSING_FENCE.code)
                return
            if shared or not any(mine.above(other) for mine, other in zip(read.indices, write.indices, strict=False)):
                suspect = write
        if suspect is not None:
            message = f"this may read a texel of '{self.name}' that was written with no CLK_IMAGE_MEM_FENCE since"
            fault(self.cx, self.summary, rules.MISSING_FENCE, read, message).note(suspect.step.pos, "written here")


def changes_in(form: Form, header: Block) -> bool:
    """Whether it may differ between the rounds of a loop."""
    for term in form.terms:
        value = term.value
        computed = term.kind not in (forms.PARAMETER, forms.EXTENT)
        if value is not None and computed and (term.via or header.dominates(value.block)):
            return True
    return False
