"""The types of event. A move's type is its kind: "contract", "double", "bid" or "card"."""

from typing import Any, Final, NamedTuple

import orjson

CREATED: Final = "created"
DEALT: Final = "dealt"
TALLY: Final = "tally"
ENDED: Final = "ended"
FORFEIT: Final = "forfeit"
# Finishes a deal whose last move was marked as `sealed`, as in duplicate. Until then nothing of it is shown.
REVEALED: Final = "revealed"

# Who was first after all, as a Trix table with real cards finds out from its first deal.
FIRST: Final = "first"
CORRECTED: Final = "corrected"
# A finished deal scores nothing.
VOIDED: Final = "voided"
# The cards of the open deal are gathered in.
GATHERED: Final = "gathered"
TAKEN_BACK: Final = "taken_back"
PENALTY: Final = "penalty"
TOTALS: Final = "totals"
RESEATED: Final = "reseated"
FORFEIT_LIFTED: Final = "forfeit_lifted"
RESUMED: Final = "resumed"

# A log that has one of these can be understood only as a whole.
AMENDMENTS: Final = frozenset(
    (FIRST, CORRECTED, VOIDED, GATHERED, TAKEN_BACK, PENALTY, TOTALS, RESEATED, FORFEIT_LIFTED, RESUMED)
)
# Otherwise, this is all that a later deal needs to know of the earlier ones.
LANDMARKS: Final = (CREATED, "contract", TALLY)


class LogEntry(NamedTuple):
    """An event as replay needs it: what happened, without who sent it or when."""

    seq: int
    deal: int
    type: str
    seat: int | None = None
    move: str = ""
    # JSON text, parsed only where it is needed.
    data: str | None = None

    def read(self) -> Any:
        """Parse the entry's JSON data. An entry with none gives an empty dict."""
        return orjson.loads(self.data or "{}")


def written(data: Any) -> str | None:
    """Serialize an entry's data as JSON text, leaving None as it is."""
    return None if data is None else orjson.dumps(data).decode()
