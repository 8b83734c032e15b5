"""A spreadsheet that stays in the browser's form, and the choices made in its preview, both sent with each change."""

import zlib
from typing import Any, Final

from django.http import QueryDict

from tournaments.exchange.forms import ChoicesForm
from tournaments.exchange.parsers.layout import Layout

# Choices that hold only while the sheet's columns stay the same.
_ABOUT_COLUMNS: Final = ("columns", "header", "layout")
# Choices that are wrong for a file that has been saved again, or is another evening's.
_ABOUT_THESE_BYTES: Final = ("encoding", "date", "near")


class Upload:
    """A file's bytes, and the options that the organizer has `given` for it."""

    def __init__(self, data: bytes, name: str, sent: QueryDict) -> None:
        """`name` is the file's, or empty for pasted text."""
        self.data, self.name, self._sent = data, name, sent
        self.checksum = str(zlib.crc32(data))
        # Whether this very file has been previewed. One that was put right and chosen again keeps most choices.
        self.seen = sent.get("checksum") == self.checksum
        self.given: dict[str, Any] = _choices(sent) if sent.get("file_name") == name else {}
        for option in () if self.seen else _ABOUT_THESE_BYTES:
            self.given.pop(option, None)
        self.given = {"new_email": []} | self.given | {"asked": True} | ({} if name else {"encoding": "utf-8"})

    def forget_columns_unless_for(self, layout: Layout) -> bool:
        """Drop the choices about columns if they were made for another sheet. Return whether any were dropped."""
        changed = self._sent.get("shape") not in (None, shape_of(layout))
        stale = [option for option in _ABOUT_COLUMNS if changed and option in self.given]
        for option in stale:
            del self.given[option]
        return bool(stale)


def shape_of(layout: Layout) -> str:
    """Return a checksum of a sheet's name, width and first row, which correcting a result does not change."""
    words = layout.grid.rows[0].cells
    return str(zlib.crc32(ascii([layout.grid.title, len(layout.roles), words]).encode()))


def _choices(sent: QueryDict) -> dict[str, Any]:
    """Read the preview's controls. One that shows what was worked out from the file sends nothing."""
    values = sent.copy()
    roles, guessed = ",".join(sent.getlist("role")), sent.get("guessed")
    # The columns decide the layout, unless it is the layout that has just been chosen.
    if "role" in sent and roles != guessed and (guessed is not None or not sent.get("layout")):
        values["columns"], values["layout"] = roles, ""
    # A button that answers a question.
    option, __, value = sent.get("answer", "").partition("=")
    if option:
        values[option] = value
    if option == "columns":
        values["layout"] = ""
    form = ChoicesForm(values)
    form.is_valid()
    same = [text for name, text in sent.items() if name.startswith("same-")]
    chosen = {name: value for name, value in form.cleaned_data.items() if value not in (None, "")}
    return chosen | {"same": same, "new_email": sent.getlist("new_email")}
