"""What a language and its target tell the preprocessor."""

from __future__ import annotations

import sys
from typing import Final

from oclsema.preprocess.macros import COMPUTED, INERT, OPERATOR, UNREAD, Macro
from oclsema.preprocess.tokens import Token

_COMPUTED: Final = (
    "__FILE__ __FILE_NAME__ __BASE_FILE__ __LINE__ __COUNTER__ __INCLUDE_LEVEL__ __DATE__ __TIME__ __TIMESTAMP__"
)
_OPERATORS: Final = (
    "_Pragma __has_include __has_include_next __has_embed __has_feature __has_extension __has_builtin "
    "__has_constexpr_builtin __has_attribute __has_declspec_attribute __has_warning __is_identifier __building_module "
    "__is_target_arch __is_target_vendor __is_target_os __is_target_environment "
    "__is_target_variant_os __is_target_variant_environment"
)


class Dialect:
    """Made once for each target and shared. `predefined` maps a name, or `F(x)`, to its replacement text."""

    def __init__(self, cxx: bool, predefined: dict[str, str]) -> None:
        self.cxx = cxx
        self.predefined = predefined
        self.macros: dict[str, Macro] = {}
        no_body: list[Token] = []
        for name in _COMPUTED.split():
            self.macros[name] = Macro(name, COMPUTED, no_body)
        for name in [*_OPERATORS.split(), "__has_cpp_attribute" if cxx else "__has_c_attribute"]:
            self.macros[name] = Macro(name, OPERATOR, no_body)
        for head, text in predefined.items():
            name = sys.intern(head.partition("(")[0])
            macro = self.macros[name] = Macro(name, INERT if text == head else UNREAD, no_body)
            macro.unread = f"{head} {text}"

    def stand_in(self, header: str) -> bytes | None:
        """Text that replaces a header which the user's own folders do not have."""
        return None

    def ignores_folder(self, path: str) -> bool:
        """Whether to leave a folder that -I names out of the search."""
        return False

    def tolerates_missing_headers(self) -> bool:
        return False

    def has(self, query: str, name: str) -> int:
        """The value of `query(name)`, where the query is such as "__has_builtin"."""
        return int(query == "__is_identifier")
