"""The exceptions with which services refuse a request. Each has an HTTP status and a code."""

from games.escaping import escape_controls


class Refused(Exception):
    """A request refused for a person's mistake, not a bug. The message says what to change, and nothing was stored."""

    status = 400

    def __init__(self, message: str, *, code: str = "invalid", field: str | None = None) -> None:
        # It may quote a file, and be printed in a terminal.
        super().__init__(escape_controls(message, lines=True))
        self.code = code
        self.field = field


class Conflict(Refused):
    """A refusal of a valid request that came too early or too late."""

    status = 409

    def __init__(self, message: str, *, code: str = "conflict") -> None:
        super().__init__(message, code=code)


class Busy(Refused):
    """A refusal for too many requests. `wait` is the number of seconds until it is worth trying again."""

    status = 429

    def __init__(self, message: str, *, wait: int = 60) -> None:
        super().__init__(message, code="busy")
        self.wait = wait
