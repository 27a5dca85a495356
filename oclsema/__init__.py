"""A static checker for GPU kernels."""

__version__ = "0.1.0"

TYPE_CHECKING = False
if TYPE_CHECKING:
    from oclsema.api.checking import check_file as check_file
    from oclsema.api.checking import check_source as check_source
    from oclsema.api.overloads import Overload as Overload
    from oclsema.api.overloads import OverloadError as OverloadError
    from oclsema.api.overloads import overloads_of as overloads_of
    from oclsema.api.overloads import resolve_call as resolve_call
    from oclsema.api.results import CheckError as CheckError
    from oclsema.api.results import Diagnostic as Diagnostic
    from oclsema.api.results import Note as Note
    from oclsema.api.results import Report as Report
    from oclsema.options.build import UsageError as UsageError

# Each is imported on first use, so that the command pays only for what it runs.
_PUBLIC = {
    "check_file": "api.checking",
    "check_source": "api.checking",
    "Overload": "api.overloads",
    "OverloadError": "api.overloads",
    "overloads_of": "api.overloads",
    "resolve_call": "api.overloads",
    "CheckError": "api.results",
    "Diagnostic": "api.results",
    "Note": "api.results",
    "Report": "api.results",
    "UsageError": "options.build",
}
__all__ = list(_PUBLIC)

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name == "types":
            return __import__("oclsema.types", fromlist=[name])
        if name not in _PUBLIC:
            raise AttributeError(f"module 'oclsema' has no attribute '{name}'")
        globals()[name] = value = getattr(__import__(f"oclsema.{_PUBLIC[name]}", fromlist=[name]), name)
        return value

    def __dir__() -> list[str]:
        return sorted({*globals(), *_PUBLIC})
