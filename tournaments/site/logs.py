import logging
import re


class Formatter(logging.Formatter):
    """Leaves out tokens and viewing keys, which a path or a traceback may quote."""

    _SECRET = re.compile(r"[0-9a-f]{32,}|(?:(?<=/)|(?<=%2F))[a-z2-9]{16}(?=/|%2F)|(?<=/live/)\S+:\S+")

    def format(self, record: logging.LogRecord) -> str:
        return self._SECRET.sub("…", super().format(record))
