"""A log formatter that hides secrets, and a filter that drops repeated messages."""

import logging
import re


class Formatter(logging.Formatter):
    """Leaves out tokens and viewing keys, which a path or a traceback may quote."""

    _SECRET = re.compile(r"[0-9a-f]{32,}|(?:(?<=/)|(?<=%2F))[a-z2-9]{16}(?=/|%2F)|(?<=/live/)\S+:\S+")

    def format(self, record: logging.LogRecord) -> str:
        return self._SECRET.sub("…", super().format(record))


class WithoutRepeats(logging.Filter):
    """A filter that logs each distinct warning or error only once in each half minute.

    An outage fails every task and request in the same way.
    """

    def __init__(self) -> None:
        super().__init__()
        self._seen: set[tuple[str, str]] = set()
        self._since = 0.0

    def filter(self, record: logging.LogRecord) -> bool:
        if record.levelno < logging.WARNING:
            return True
        if abs(record.created - self._since) > 30:
            self._seen, self._since = set(), record.created
        kind = (record.name, repr(record.exc_info[1]) if record.exc_info else record.getMessage())
        new = kind not in self._seen
        self._seen.add(kind)
        return new
