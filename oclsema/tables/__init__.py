"""The built-in tables: their notation, the index made from them, and the symbols that they declare."""

from typing import Final

from oclsema.model.types import Opaque

PACKET: Final = Opaque("$P")  # The one type variable: a call binds it from its pipe.


class ZeroInitialized(Opaque):
    """A handle that 0 may initialize, as it may an event_t."""
