"""A spreadsheet that stays in the browser's form, and the choices made in its preview, both sent with each change."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from hashlib import sha256
from typing import Any, Final

from django.core import signing
from django.http import QueryDict

from engine.translation import gettext as _
from tournaments.common.errors import Refused
from tournaments.exchange.forms import ChoicesForm
from tournaments.exchange.parsers.faults import Question
from tournaments.exchange.parsers.layout import Layout

Given = Mapping[str, Any]

# Choices that hold only for sheets with the same headings.
_ABOUT_COLUMNS: Final = ("columns", "header", "layout")
# Choices that are wrong for a file that has been saved again, or is another evening's.
_ABOUT_THESE_BYTES: Final = ("encoding", "date", "near")
_SALT: Final = "import preview"


@dataclass
class _Memory:
    """What a preview hands to the next request, in one hidden field."""

    # The organizer's own choices, by option. What was worked out from the file is never among them.
    chosen: dict[str, Any] = field(default_factory=dict)
    # A digest of the file that was sent last.
    file: str = ""
    # The roles that the columns' controls showed, since those controls have no "Automatic".
    roles: str = ""
    # The file and the sheet that were last read, and a digest of the headings that they had.
    read_file: str = ""
    read_sheet: str | None = None
    headings: str = ""


class Upload:
    """A file's bytes, and the organizer's choices for it: those remembered, with what the controls have changed."""

    def __init__(self, data: bytes, sent: QueryDict, *, pasted: bool) -> None:
        self.data, self.pasted, self._digest = data, pasted, sha256(data).hexdigest()
        # Says which choices have just been dropped, if any.
        self.notice = ""
        try:
            self._memory = _Memory(**signing.loads(sent.get("choices", ""), salt=_SALT))
        except signing.BadSignature:
            self._memory = _Memory()
        self._take(sent)
        if self._memory.file != self._digest:
            notice = _("The file has changed, so any alphabet, date or answer for all names was dropped.")
            self._drop(_ABOUT_THESE_BYTES, notice)
        self._memory.file = self._digest

    @property
    def chosen(self) -> dict[str, Any]:
        """The organizer's own choices, as their controls send them."""
        return self._memory.chosen

    @property
    def given(self) -> Given:
        """The options for an importer."""
        options = {"new_email": [], **self.chosen, **_valid(self.chosen), "asked": True}
        return options | ({"encoding": "utf-8"} if self.pasted else {})

    @property
    def memory(self) -> str:
        """The value of the hidden field `choices`."""
        return signing.dumps(asdict(self._memory), salt=_SALT, compress=True)

    def fingerprint(self, *more: object) -> str:
        """Return a digest of these bytes, these choices, and anything else that decides what would be stored."""
        return _digest([self._digest, sorted(self.chosen.items()), more])

    def read(self, find_layouts: Callable[[bytes, Given], Sequence[Layout]]) -> Sequence[Layout]:
        """Return the file's layouts, having dropped the choices that were made for other headings."""
        memory = self._memory
        try:
            layouts = find_layouts(self.data, self.given)
        except Refused as error:
            notice = _("This file lacks the sheet that you chose, so that choice was dropped.")
            if isinstance(error, Question) or error.field != "sheet" or not self._drop(["sheet"], notice):
                raise
            layouts = find_layouts(self.data, self.given)
        if memory.headings not in ("", _headings_of(layouts[0])):
            memory.headings = ""
            if self._drop_for_other_headings():
                layouts = find_layouts(self.data, self.given)
        memory.read_file, memory.read_sheet = self._digest, self.chosen.get("sheet")
        memory.headings, memory.roles = _headings_of(layouts[0]), layouts[0].listed
        return layouts

    def _drop_for_other_headings(self) -> bool:
        other_sheet = self._memory.read_sheet != self.chosen.get("sheet")
        if self._memory.read_file != self._digest:
            # These may have been answered for the new file, before it could be read.
            stale = self.chosen.keys() - {"encoding", "sheet" if other_sheet else ""}
            return self._drop([*stale], _("This file has other headings, so your choices were dropped."))
        notice = _("This sheet has other headings, so your choices about its columns were dropped.")
        return other_sheet and self._drop(_ABOUT_COLUMNS, notice)

    def _drop(self, options: Sequence[str], notice: str) -> bool:
        dropped = [self.chosen.pop(option) for option in options if option in self.chosen]
        if dropped:
            self.notice = notice
        return bool(dropped)

    def _take(self, sent: QueryDict) -> None:
        """Apply the controls. An empty one means "Automatic", and a choice that has no control stays as it is."""
        before = self.chosen
        now: dict[str, Any] = {option: sent[option] for option in ChoicesForm.base_fields if option in sent}
        if "role" in sent and (roles := ",".join(sent.getlist("role"))) != self._memory.roles:
            # The comma tells a lone column that is not used from "Automatic".
            now["columns"] = roles or ","
        # A button that answers a question.
        option, __, value = sent.get("answer", "").partition("=")
        if option in ChoicesForm.base_fields:
            now[option] = value
        # The columns decide the layout and the layout the columns, so the later choice replaces the other.
        if now.get("columns"):
            now["layout"] = ""
        elif now.get("layout") not in (None, "", before.get("layout")):
            now["columns"] = ""
        chosen = before | now
        chosen = {option: chosen[option] for option in _valid(chosen)}
        # Of two answers about one name, the later counts.
        said = [text for name, text in sent.items() if name.startswith("same-") and text]
        chosen["same"] = [*(each for each in before.get("same", ()) if each not in said), *said]
        earlier = {*before.get("new_email", ())} - {*sent.getlist("offered_email")}
        chosen["new_email"] = sorted(earlier | {*sent.getlist("new_email")})
        self._memory.chosen = {option: value for option, value in chosen.items() if value}


def _valid(chosen: Given) -> dict[str, Any]:
    form = ChoicesForm(chosen)
    form.is_valid()
    return {option: value for option, value in form.cleaned_data.items() if value not in (None, "")}


def _headings_of(layout: Layout) -> str:
    """Return a digest of a sheet's header, or else of its first row. Correcting a result does not change a header."""
    return _digest([*(layout.header or layout.grid.rows[0]).filled()])


def _digest(value: object) -> str:
    return sha256(ascii(value).encode()).hexdigest()
