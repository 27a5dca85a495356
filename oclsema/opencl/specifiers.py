"""The words before a declarator: the base type, its qualifiers, and the storage class."""

from __future__ import annotations

from typing import Final

from oclsema.diagnostics.catalog.names import IMPLICIT_INT, INVALID_TYPE, UNKNOWN_TYPE
from oclsema.diagnostics.catalog.portability import IMAGE_QUALIFIER, NOT_IN_VERSION, RESERVED_TYPE
from oclsema.diagnostics.catalog.restrictions import (
    ACCESS_QUALIFIER,
    FORBIDDEN_CONSTRUCT,
    INVALID_ADDRESS_SPACE,
    STORAGE_CLASS,
)
from oclsema.model import types as ty
from oclsema.model.symbols import Typedef
from oclsema.model.types import ERROR, Image, Pipe, Pointer, Type, qualify
from oclsema.opencl import attributes, extensions, records
from oclsema.opencl.context import Context
from oclsema.opencl.literals import UNSIGNED_WIDE, WIDE
from oclsema.sema.spelling import quoted, suggest
from oclsema.syntax import nodes as n

QUALIFIERS: Final = {"const": ty.CONST, "volatile": ty.VOLATILE, "restrict": ty.RESTRICT}
SPACES: Final = {name: space for space, name in enumerate(ty.SPACE_NAMES) if name}
STORAGE: Final = ("typedef", "static", "extern", "auto", "register")
ACCESS: Final = (ty.READ_ONLY, ty.WRITE_ONLY, ty.READ_WRITE)
AUTOMATIC: Final = ty.Unknown("__auto_type")  # The initializer gives the type.

# By their words in sorted order, less `int` where it adds nothing.
BASIC: Final[dict[str, Type]] = {
    "void": ty.VOID,
    "bool": ty.BOOL,
    "char": ty.CHAR,
    "char signed": ty.SCHAR,
    "char unsigned": ty.UCHAR,
    "short": ty.SHORT,
    "short signed": ty.SHORT,
    "short unsigned": ty.USHORT,
    "int": ty.INT,
    "signed": ty.INT,
    "unsigned": ty.UINT,
    "long": ty.LONG,
    "long signed": ty.LONG,
    "long unsigned": ty.ULONG,
    "long long": WIDE,
    "long long signed": WIDE,
    "long long unsigned": UNSIGNED_WIDE,
    "half": ty.HALF,
    "__fp16": ty.HALF,
    "_Float16": ty.Scalar("_Float16", 2, ty.HALF.rank, True, True),
    "float": ty.FLOAT,
    "double": ty.DOUBLE,
    "double long": ty.LONG_DOUBLE,
    "__auto_type": AUTOMATIC,
}


class Specified:
    def __init__(self, pos: int) -> None:
        self.pos = pos
        self.type: Type = ERROR
        self.storage = ""
        self.storage_pos = -1
        self.inline_pos = -1
        self.kernel_pos = -1
        self.access = ""
        self.access_pos = -1
        self.qualifiers = 0
        self.space = ty.NO_SPACE
        self.attributes: list[n.Attribute] = attributes.NONE


def read(cx: Context, nodes: list[n.Node], pos: int, alone: bool = False) -> Specified:
    """`pos` is the declarator's. `alone` says that none follows, as in `struct s;`."""
    result = Specified(nodes[0].pos if nodes else pos)
    named: Type | None = None
    words = ""
    pipe = False
    for node in nodes:
        if isinstance(node, n.Keyword):
            word = node.word
            if modify(cx, result, word, node.pos):
                continue
            clash = named is not None or (word == "pipe" and words != "")
            if word == "pipe":
                pipe = True
            else:
                words = f"{words} {word}" if words else word
        elif isinstance(node, n.Attribute):
            result.attributes = [*result.attributes, node]
            continue
        elif isinstance(node, n.TypeOf) and node.word == "_Alignas":
            result.attributes = [*result.attributes, n.Attribute(node.pos, "aligned", [node.operand])]
            continue
        else:
            clash = named is not None or words != ""
            silent = named is ERROR
            named = named_type(cx, node, alone)
            clash = clash and not silent
        if clash and named is not ERROR:
            cx.report(INVALID_TYPE, node.pos, "this declaration already has a type; is a ';' missing before it?")
            named = ERROR
    if named is None and not words and pipe:
        named = cx.fail(INVALID_TYPE, pos, "a pipe needs the type of its packets").type
    elif named is None and not words and not alone:
        cx.report(IMPLICIT_INT, pos, "this declaration names no type")
    type = named or (basic_type(cx, words, result) if words else ty.INT)
    if pipe:
        type = pipe_of(cx, type, result)
    elif result.access_pos >= 0:
        check_access(cx, type, result)
    if result.attributes:
        type = attributes.on_type(cx, type, result.attributes)
    result.type = qualified(cx, type, result) if result.qualifiers or result.space else type
    return result


def modify(cx: Context, result: Specified, word: str, pos: int) -> bool:
    """Take a keyword if it is not part of the type's name."""
    bit = QUALIFIERS.get(word)
    if bit is not None:
        result.qualifiers |= bit
    elif word in BASIC:
        return False
    elif word in SPACES:
        space = SPACES[word]
        if space == ty.GENERIC and not cx.target.generic:
            cx.lacks(pos, "the generic address space", cx.since_2("__opencl_c_generic_address_space"))
        elif result.space and result.space != space:
            cx.report(INVALID_ADDRESS_SPACE, pos, f"this type is already {ty.space_name(result.space)}")
        else:
            result.space = space
    elif word in STORAGE:
        set_storage(cx, result, word, pos)
    elif word == "inline":
        result.inline_pos = pos
    elif word == "kernel":
        result.kernel_pos = pos
    elif word in ACCESS:
        if result.access and result.access != word:
            cx.report(ACCESS_QUALIFIER, pos, f"'{word}' contradicts '{result.access}'")
        else:
            result.access, result.access_pos = word, pos
    elif word == "_Thread_local":
        cx.report(FORBIDDEN_CONSTRUCT, pos, f"OpenCL C has no '{word}'")
    else:
        return word in ("_Noreturn", "_Complex")
    return True


def set_storage(cx: Context, result: Specified, word: str, pos: int) -> None:
    lenient = cx.any_storage()
    if result.storage and result.storage != word:
        cx.report(STORAGE_CLASS, pos, f"'{word}' cannot be combined with '{result.storage}'")
    elif word in ("auto", "register") and not lenient:
        cx.report(STORAGE_CLASS, pos, f"OpenCL C has no '{word}': leave it out")
    elif word != "typedef" and cx.target.version < 120 and not lenient:
        cx.lacks(pos, f"'{word}'", "-cl-std=CL1.2")
    else:
        result.storage, result.storage_pos = word, pos


def named_type(cx: Context, node: n.Node, alone: bool) -> Type:
    if isinstance(node, n.TypedefName):
        symbol = cx.find(node.name)
        cx.referents[node.pos] = symbol
        if not isinstance(symbol, Typedef):
            return unknown_type(cx, node, symbol is not None)
        return symbol.type if symbol.pos != -1 or cx.is_available(symbol, node.pos) else ERROR
    if isinstance(node, n.RecordSpecifier):
        return records.record(cx, node, alone)
    if isinstance(node, n.EnumSpecifier):
        return records.enum(cx, node)
    if not isinstance(node, n.TypeOf):
        return ERROR
    type = extensions.type_of(cx, node.operand)
    if node.word == "_BitInt":
        cx.program.gaps.append((node.pos, "_BitInt is not modelled, so its uses are not checked"))
        return ERROR
    return ty.unqualified(type) if node.word == "typeof_unqual" else type


def unknown_type(cx: Context, node: n.TypedefName, declared: bool) -> Type:
    if node.name in cx.lost_names:
        return ERROR
    tag = cx.tags.find(node.name)
    if node.name in ("pipe", "generic") and not declared:
        cx.lacks(node.pos, f"'{node.name}'", "-cl-std=CL2.0")
    elif tag is not None:
        finding = cx.report(UNKNOWN_TYPE, node.pos, f"'{node.name}' is a tag, not a type: write '{tag.type}'")
        finding.replacement = str(tag.type)
    elif declared:
        cx.report(UNKNOWN_TYPE, node.pos, f"'{node.name}' is not a type")
    else:
        finding = cx.report(UNKNOWN_TYPE, node.pos, f"unknown type '{node.name}'")
        finding.subject = node.name
        if cx.may_suggest():
            typedefs = [name for name, binding in cx.names.bindings.items() if isinstance(binding.symbol, Typedef)]
            images = [f"{kind}_t" for kind in ty.IMAGE_KINDS]
            suggest(finding, node.name, [*BASIC, *SPACES, "kernel", *images, *cx.library.type_names, *typedefs])
    return ERROR


def basic_type(cx: Context, words: str, result: Specified) -> Type:
    type = BASIC.get(words)
    if type is None:
        image = ty.IMAGES.get((words.removesuffix("_t"), result.access or ty.READ_ONLY))
        if image is not None:
            return available_image(cx, image, result.pos)
        parts = sorted(words.split())
        if "int" in parts and all(part in ("int", "long", "short", "signed", "unsigned") for part in parts):
            parts.remove("int")
        # Clang only warns of a repeated sign.
        type = BASIC.get(
            " ".join([part for at, part in enumerate(parts) if part not in parts[:at] or "signed" not in part])
        )
        if type is None or parts == ["int"]:
            return cx.fail(INVALID_TYPE, result.pos, f"'{words}' is not a type in OpenCL C").type
    if type is ty.DOUBLE and not cx.target.fp64:
        cx.lacks(result.pos, "'double'", "the extension cl_khr_fp64")
        return ERROR
    if type is ty.DOUBLE and cx.target.version < 120:
        cx.expect_pragma(result.pos, "before OpenCL C 1.2, 'double'", "cl_khr_fp64")
    elif type is WIDE or type is UNSIGNED_WIDE or type is ty.LONG_DOUBLE:
        cx.report(RESERVED_TYPE, result.pos, f"OpenCL C reserves '{type}' for 128 bits; not every compiler has it")
    return type


def available_image(cx: Context, image: Image, pos: int) -> Type:
    if not cx.target.images:
        cx.lacks(pos, f"'{image.kind}_t'", "the feature __opencl_c_images")
    elif cx.target.version < 120 and image.kind not in ("image2d", "image3d"):
        cx.report(NOT_IN_VERSION, pos, f"Clang accepts '{image.kind}_t', but other compilers need -cl-std=CL1.2")
    elif image.kind == "image3d" and image.access == ty.WRITE_ONLY:
        if "cl_khr_3d_image_writes" not in cx.target.supported:
            cx.lacks(pos, f"'{image}'", "the extension cl_khr_3d_image_writes")
        elif cx.target.version < 200:
            cx.expect_pragma(pos, f"before OpenCL C 2.0, '{image}'", "cl_khr_3d_image_writes")
    return image


def pipe_of(cx: Context, packet: Type, result: Specified) -> Type:
    if not cx.target.pipes:
        cx.lacks(result.pos, "a pipe", cx.since_2("__opencl_c_pipes"))
        return ERROR
    if result.access == ty.READ_WRITE:
        return cx.fail(ACCESS_QUALIFIER, result.access_pos, "a pipe is read_only or write_only, never both").type
    return ERROR if packet.bare is ERROR else Pipe(packet, result.access or ty.READ_ONLY)


def check_access(cx: Context, type: Type, result: Specified) -> None:
    bare, access = type.bare, result.access
    if not isinstance(bare, (Image, Pipe)):
        if bare is not ERROR:
            advice = "; to keep a buffer from being written, use const" * (access == ty.READ_ONLY)
            cx.report(ACCESS_QUALIFIER, result.access_pos, f"only an image or a pipe can be {access}{advice}")
    elif bare.access != access:
        cx.report(ACCESS_QUALIFIER, result.access_pos, f"'{access}' contradicts {quoted(type)}")


def qualified(cx: Context, type: Type, result: Specified) -> Type:
    bare = type.bare
    if result.space and type.space and result.space != type.space:
        return cx.fail(INVALID_ADDRESS_SPACE, result.pos, f"'{type}' is already {ty.space_name(type.space)}").type
    if result.qualifiers & ty.RESTRICT and not isinstance(ty.innermost(bare), (Pointer, ty.Unknown)):
        cx.report(INVALID_TYPE, result.pos, "only a pointer can be restrict: put the word after the '*'")
    if isinstance(bare, Image) and (result.qualifiers or result.space == ty.PRIVATE):
        cx.report(IMAGE_QUALIFIER, result.pos, "the specification allows an image no qualifier but its access")
    return qualify(type, result.qualifiers, result.space)
