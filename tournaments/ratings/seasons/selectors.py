"""A season's table, from the latest edition of each of its tournaments."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.db.models import OuterRef, Subquery

from tournaments.common.alphabet import ties_alphabetical
from tournaments.competition.standings.season import SeasonRow, rank_season
from tournaments.models import Edition, Entrant, Season, Tournament


class SeasonDetail(NamedTuple):
    """A season with its tournaments, its table and its players' names."""

    season: Season
    # Those that count, in the order played; and those whose standings are not published yet.
    tournaments: Sequence[Tournament]
    waiting: Sequence[Tournament]
    rows: Sequence[SeasonRow]
    names: dict[int, str]
    # They have no page.
    erased: set[int]

    def listed(self) -> list[SeasonRow]:
        """Return the rows with those who share a rank in the reader's alphabetical order."""
        return ties_alphabetical(self.rows, lambda row: row.rank, lambda row: self.names[row.player])


def latest_editions(tournaments: Sequence[int]) -> dict[int, list[dict[str, Any]]]:
    """Return the rows of each tournament's latest published standings, by tournament id."""
    newest = Edition.objects.filter(tournament=OuterRef("tournament")).order_by("-number").values("number")[:1]
    return dict(
        Edition.objects.filter(tournament__in=tournaments, number=Subquery(newest)).values_list("tournament", "rows")
    )


def get_season(season: Season) -> SeasonDetail:
    """Return a season's table, with its tournaments and its players' names.

    A place goes to those who entered, not their substitutes, if they played a game and were not disqualified.
    """
    chosen = list(season.tournaments.filter(discarded_at=None).order_by("pk"))
    editions = latest_editions([each.pk for each in chosen if each.published_at])
    roles = ("player", "player_for", "partner", "partner_for")
    people = {
        pk: [each for each in (player_for or player, partner_for or partner) if each]
        for pk, player, player_for, partner, partner_for in Entrant.objects.filter(tournament__in=editions).values_list(
            "pk", *roles
        )
    }
    counted = [each for each in chosen if each.pk in editions]
    finishes = [
        [
            (row["rank"], people.get(row["entrant"], []))
            for row in editions[each.pk]
            if row["games"] and row["status"] != "disqualified"
        ]
        for each in counted
    ]
    names = dict(season.club.players.values_list("pk", "name"))
    order = {player: index for index, player in enumerate(names)}
    rows = rank_season(finishes, season.place_points, season.other_points, season.best)
    rows.sort(key=lambda row: (row.rank, order[row.player]))
    erased = set(season.club.players.filter(erased=True).values_list("pk", flat=True))
    return SeasonDetail(season, counted, [each for each in chosen if each.pk not in editions], rows, names, erased)
