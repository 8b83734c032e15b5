"""What the organizer says about a file, and how one of its sheets was understood."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any, Final, NamedTuple, Self

from engine.translation import gettext as _
from tournaments.common.errors import Refused
from tournaments.common.names import name_key
from tournaments.exchange.parsers.faults import Choice, Question, bad_file
from tournaments.exchange.parsers.grids import Grid, Row

# No spreadsheet program allows this in a sheet's name.
EVERY_SHEET: Final = "*"


@dataclass(frozen=True, kw_only=True)
class FileOptions:
    """The organizer's choices for reading any spreadsheet. Whatever is left out is worked out from the file."""

    encoding: str | None = None
    sheet: str | None = None
    # Each column's role, or nothing, with commas between them.
    columns: str | None = None
    header: bool | None = None

    @classmethod
    def of(cls, given: Mapping[str, Any]) -> Self:
        """Pick these options out of a command's, a query's or a form's, which have the same names."""
        return cls(**{each.name: given[each.name] for each in fields(cls) if given.get(each.name) not in (None, "")})


class Layout(NamedTuple):
    """How a sheet was understood, for the organizer to confirm or change."""

    grid: Grid
    header: Row | None
    # By column. Empty where it is not used.
    roles: Sequence[str]
    # What must be answered before it can be read.
    question: Refused | None = None
    # For results: a key of `results.options.LAYOUTS`, or empty if the roles make none.
    kind: str = ""

    @property
    def sample(self) -> Sequence[Row]:
        """The first four rows, starting at the header, for the preview."""
        start = self.grid.rows.index(self.header) if self.header else 0
        return self.grid.rows[start : start + 4]

    @property
    def listed(self) -> str:
        """The roles as the option `columns` would give them."""
        return ",".join(self.roles)

    def columns(self, *roles: str) -> list[int]:
        return [column for column, role in enumerate(self.roles) if role in roles]

    def heading(self, column: int) -> str:
        return self.header.cell(column) if self.header else ""

    def called(self, column: int) -> str:
        """Return a column's heading, or its number if it has none, for a message."""
        return self.heading(column)[:40] or _("Column {number}").format(number=column + 1)

    def choice(self, title: str, changes: Mapping[int, str] | None = None) -> Choice:
        """Return an answer for the option `columns`: these roles, with any changes."""
        return Choice(",".join((changes or {}).get(column, role) for column, role in enumerate(self.roles)), title)


def about_columns(message: str, *choices: Choice) -> Question:
    """Return a question that is answered by saying which column is which."""
    return Question(message, choices, code="ambiguous_columns", option="columns")


def read_roles(text: str, known: Collection[str], width: int) -> list[str]:
    """Split a list of column roles, such as ",last,first,email", into one for each of a sheet's columns."""
    roles = ["name" if (role := each.strip().lower()) == "player" else role for each in text.split(",")]
    if unknown := next((role for role in roles if role and role not in known), None):
        cause = _("A column can be {roles} or nothing, but not {text}.")
        raise bad_file(cause.format(roles=_(", ").join(known), text=unknown[:20]))
    return (roles + [""] * width)[:width]


def sheet_called(grids: Sequence[Grid], name: str) -> Grid:
    """Return the sheet of this name, or refuse."""
    found = next((grid for grid in grids if name_key(grid.title) == name_key(name)), None)
    if found is None:
        raise Refused(_("The file has no sheet called “{name}”.").format(name=name[:40]), field="sheet")
    return found


def which_sheet(message: str, grids: Sequence[Grid], every: bool = False) -> Question:
    """Return the question of which of these sheets to take. With `every`, all of them together are an answer too."""
    choices = [Choice(grid.name, grid.name) for grid in grids[:20]]
    choices += [Choice(EVERY_SHEET, _("Every sheet with results"))] * every
    return Question(message, choices, code="ambiguous_sheets", option="sheet")


def quoted(names: Sequence[str]) -> str:
    """Join the first few of these names, each in quotation marks, for a message."""
    return _(", ").join([*(_("“{name}”").format(name=each[:40]) for each in names[:8]), *["…"] * (len(names) > 8)])
