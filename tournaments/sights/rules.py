"""The rules of a tournament or of one table."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from django.db.models import Count

from engine.rules import Rules, changed_options, resolve
from games import log
from games.length import length_of
from tournaments.errors import Refused
from tournaments.models import Table, Tournament
from tournaments.rulebook import Section, house_rules, rulebook
from tournaments.services.setups import table_sizes
from tournaments.standings.ranking import METRICS


class RulesSight(NamedTuple):
    rules: Rules
    # At the largest table.
    deals: int
    minutes: int
    # How it differs from the classic game.
    house_rules: Sequence[str]
    sections: Sequence[Section]


def see_rules(rules: Rules, sizes: Sequence[int], more: Sequence[Section] = ()) -> RulesSight:
    changed = house_rules(rules, list(changed_options(rules, max(sizes))))
    return RulesSight(rules, *length_of(rules, max(sizes)), changed, [*rulebook(rules, sizes), *more])


def rules_at(table: Table) -> RulesSight:
    if table.game is None:
        seats = table.seats.count()
        return see_rules(resolve(table.setup["game"], table.setup["options"], seats), [seats])
    setup = log.load_recent(table.game).setup
    return see_rules(setup.rules, [setup.seats])


def rules_of(tournament: Tournament) -> RulesSight:
    """Hand sizes can depend on the tables: those of the round being played, or else of the next one."""
    sizes, latest = [tournament.table_size], tournament.rounds.started().last()
    over = tournament.published_at or (latest and latest.number == tournament.round_count)
    if latest and (over or tournament.tables.playing().exists()):
        sizes = list(latest.tables.annotate(size=Count("seats")).values_list("size", flat=True))
    elif tournament.game == "planowanie":
        with suppress(Refused):
            sizes = table_sizes(tournament, tournament.entrants.count())
    return see_rules(resolve(tournament.game, tournament.options, max(sizes)), sizes, [_competition(tournament)])


def _competition(tournament: Tournament) -> Section:
    seating = "Pairs meet each other in turn." if tournament.partners else "Tables are drawn to avoid repeat meetings."
    spare = "Anyone left over sits out in turn, and gets the average of their other rounds."
    sizes = "Everybody plays in every round. If the entrants change, so may the tables and the deals above."
    return Section(
        "The tournament",
        [
            f"Rounds: {tournament.round_count}. {seating}",
            "A game is worth up to one point: the share of your opponents that you beat, counting a tie as half.",
            spare if tournament.game == "trix" else sizes,
            f"Ties are split by {', then '.join(list(METRICS.values())[1:])}. Those still level share a place.",
        ],
    )
