"""Room to recurse as deep as `limits.NESTING`, in either build and on any thread."""

from __future__ import annotations

import _thread
import sys

from oclsema import limits

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

FRAMES = limits.NESTING * 200  # C++ nests templates within expressions, with several calls for each level.
STACK_BYTES = 128 << 20

_lock = _thread.allocate_lock()
_callers_limits: list[int] = []  # One for each check under way. The first is the limit to put back.


def run_deep(work: Callable[[], None], shallow_frames: bool) -> None:
    """Run `work`, which raises nothing. With `shallow_frames` a main thread's 8 MB are known to be enough."""
    with _lock:
        _callers_limits.append(sys.getrecursionlimit())
        sys.setrecursionlimit(max(FRAMES, _callers_limits[0]))
    try:
        if shallow_frames and sys.platform != "win32" and _on_main_thread():
            work()
        else:
            _run_on_new_thread(work)
    finally:
        with _lock:
            sys.setrecursionlimit(_callers_limits.pop())


def _on_main_thread() -> bool:
    threading = sys.modules.get("threading")
    return threading is None or threading.main_thread().ident == _thread.get_ident()


def _run_on_new_thread(work: Callable[[], None]) -> None:
    running = _thread.allocate_lock()
    running.acquire()

    def run() -> None:
        try:
            work()
        finally:
            running.release()

    with _lock:
        usual = _thread.stack_size(STACK_BYTES)
        try:
            _thread.start_new_thread(run, ())
        finally:
            _thread.stack_size(usual)
    running.acquire()
