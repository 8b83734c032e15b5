"""The part of a table's row that changes during a game. Whoever acts on what it holds has the game's lock."""

from tournaments.models import Table
from tournaments.site import live


def refresh(table: Table) -> None:
    table.refresh_from_db(fields=["real_cards", "verdict", "revision", "ends_at", "stop_at", "called_at"])


def set_fields(table: Table, **values: object) -> None:
    for name, value in values.items():
        setattr(table, name, value)
    table.save(update_fields=values)
    live.notify(table)


def outdate_phones(table: Table) -> None:
    """Clears the deal being entered, and has any that are unsent looked at again."""
    set_fields(table, revision=table.revision + 1, draft=None)


def confirm(table: Table) -> None:
    answered = {"called_at": None} if table.verdict == Table.Verdict.DISPUTED else {}
    set_fields(table, verdict=Table.Verdict.CONFIRMED, **answered)
