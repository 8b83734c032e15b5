"""Reads a club's deals of the day as one visitor may see them: with results only once they have finished the deal."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from fractions import Fraction
from typing import Final, NamedTuple

from django.db.models import QuerySet
from django.urls import reverse

from engine.rules import rules_class
from engine.translation import gettext as _
from engine.translation import ngettext
from games.variants import VARIANTS
from tournaments.clubs import access
from tournaments.common import dates
from tournaments.common.address import absolute
from tournaments.common.not_found import NotFound
from tournaments.common.visitors import Visitor
from tournaments.competition.standings.duplicate import percentages
from tournaments.models import Club, DailyDeal, DailyPlay, Table

# The seat that every member plays.
SEAT: Final = 0


class Line(NamedTuple):
    """One member's result in a day's deal."""

    place: int
    player: int
    name: str
    # The key of their table.
    table: str
    points: int
    # None until there is someone to compare with.
    percentage: Fraction | None


class Results(NamedTuple):
    """The results of a day's deal, best first, and the bot's own in the same seat."""

    lines: Sequence[Line]
    bot_points: int
    bot_table: str

    def of(self, table: str) -> Line | None:
        return next((line for line in self.lines if line.table == table), None)


class DayDetail(NamedTuple):
    """A day's deal of one game, as far as one visitor has got with it."""

    club: Club
    game: str
    day: date
    # How many members have finished it.
    players: int
    # The visitor's, once they have begun.
    table: Table | None = None
    # None until they have finished.
    results: Results | None = None

    @property
    def title(self) -> str:
        return _(rules_class(self.game).title)

    @property
    def state(self) -> str:
        return "finished" if self.results else "playing" if self.table else "new"

    @property
    def mine(self) -> Line | None:
        return self.results.of(self.table.key) if self.results and self.table else None

    @property
    def message(self) -> str | None:
        """The visitor's result as text for a chat. It has no score, which would tell of the contract or of a bid."""
        if not (self.results and (mine := self.mine)):
            return None
        lead = mine.points - self.results.bot_points
        verdict = _("I beat the bot.") if lead > 0 else _("The bot beat me.") if lead else _("I matched the bot.")
        if mine.percentage is not None:
            verdict += " " + ngettext(
                "{percentage}% against {count} other player.",
                "{percentage}% against {count} other players.",
                self.players - 1,
            ).format(percentage=round(mine.percentage), count=self.players - 1)
        heading = " · ".join([_("Today’s deal"), self.title, dates.day(self.day)])
        return "\n".join([heading, verdict, absolute(reverse("daily_deals", args=[self.club.slug]))])


def daily_games() -> dict[str, Mapping[str, range]]:
    """Return the games that have a deal of the day, each with the values from which its options are drawn."""
    return {game: each.daily_options for game, each in VARIANTS.items() if each.daily_options is not None}


def results_of(deals: Iterable[int]) -> dict[int, Results]:
    """Return the results of these deals by id. Show them only to those who have finished the deal."""
    plays = DailyPlay.objects.finished().filter(deal__in=deals).order_by("table__game__finished_at", "pk")
    rows, marks = defaultdict(list), {}
    columns = ("deal", "player", "player__name", "table__key", "table__game__totals")
    for deal, player, name, key, totals in plays.values_list(*columns):
        if player is None:
            marks[deal] = totals[SEAT], key
        else:
            rows[deal].append((player, name, key, totals[SEAT]))
    return {deal: Results(_ranked(rows[deal]), *mark) for deal, mark in marks.items()}


def _ranked(rows: Sequence[tuple[int, str, str, int]]) -> list[Line]:
    shares = percentages({player: [points] for player, *__, points in rows})
    scores = sorted(points for *__, points in rows)
    lines = [
        Line(len(rows) - bisect_right(scores, points) + 1, player, name, key, points, shares.get(player, [None])[0])
        for player, name, key, points in rows
    ]
    return sorted(lines, key=lambda line: line.place)


def plays_of(visitor: Visitor) -> QuerySet[DailyPlay]:
    """Return the plays of the members that the visitor's device is signed in as, latest day first."""
    plays = DailyPlay.objects.filter(player__in=access.players_on(visitor))
    return plays.select_related("deal__club", "table__game").order_by("-deal__day", "-deal__game")


def get_days(plays: Iterable[DailyPlay]) -> list[DayDetail]:
    """Describe some of `plays_of` a visitor, with the results of those that they have finished."""
    plays = list(plays)
    results = results_of([each.deal_id for each in plays])
    return [_get_day(each.deal, each.table, results[each.deal_id]) for each in plays]


def get_today(visitor: Visitor, club: Club) -> list[DayDetail]:
    """Return today's deal of each game, for one of the club's members or organizers."""
    day = dates.today_in(club.time_zone)
    deals = {deal.pk: deal for deal in club.daily_deals.filter(day=day)}
    tables = {each.deal_id: each.table for each in plays_of(visitor).filter(deal__in=deals)}
    dealt = {deals[pk].game: _get_day(deals[pk], tables.get(pk), results) for pk, results in results_of(deals).items()}
    return [dealt.get(game) or DayDetail(club, game, day, 0) for game in daily_games()]


def _get_day(deal: DailyDeal, mine: Table | None, results: Results) -> DayDetail:
    finished = mine is not None and results.of(mine.key) is not None
    return DayDetail(deal.club, deal.game, deal.day, len(results.lines), mine, results if finished else None)


def get_day_at(visitor: Visitor, table: Table) -> DayDetail:
    """Return the visitor's own play of the deal at this table, or raise 404 unless they have finished it."""
    days = get_days(plays_of(visitor).filter(deal=table.daily_id)) if table.daily_id else []
    if not (days and days[0].results):
        raise NotFound(_("Only a finished deal of the day has that."))
    return days[0]
