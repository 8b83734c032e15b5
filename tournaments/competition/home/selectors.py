"""Selectors for the home page: where a player stands in each of their current tournaments."""

from collections.abc import Collection, Sequence
from datetime import timedelta
from typing import NamedTuple

from django.core.cache import cache
from django.db.models import OuterRef, Q, Subquery
from django.utils import timezone

from tournaments.competition.fixtures.next_matches import next_matches
from tournaments.competition.fixtures.selectors import FixtureDetail
from tournaments.competition.leagues.selectors import League, Progress
from tournaments.competition.registration.queue import Queue
from tournaments.competition.results.recent import MANY_GAMES, recent_state
from tournaments.competition.rounds.schedule import Schedule
from tournaments.models import Entrant, HistoryEntry, Player, Tournament


class Place(NamedTuple):
    """An entrant's current rank and points, and whether they are out."""

    # None until the entrant has a result.
    rank: int | None
    # None in a knockout.
    points: float | None
    # They have no game to come, unless they replace someone.
    out: bool


class AgendaItem(NamedTuple):
    """A summary of one of a player's current tournaments, for the home page."""

    tournament: Tournament
    entrant: Entrant
    rounds_started: int
    more_rounds: bool
    sitting_out: bool
    playing: bool
    place: Place
    entrants: int
    # From 1, on the waiting list.
    queue: int | None
    # While they can play in its league.
    league: Progress | None
    # Whether the stage being played has fixtures, and their next one.
    fixtures: bool
    next_match: FixtureDetail | None


def agenda_of(players: Sequence[Player]) -> list[AgendaItem]:
    """Return summaries of these players' current tournaments: at most three, the most recently changed first.

    A tournament is current until a day after it is published, unless it is discarded.
    """
    yesterday = timezone.now() - timedelta(days=1)
    entries = Entrant.objects.filter(
        Q(player__in=players) | Q(partner__in=players),
        Q(tournament__published_at=None) | Q(tournament__published_at__gt=yesterday),
        tournament__discarded_at=None,
    )
    latest_change = HistoryEntry.objects.filter(tournament=OuterRef("tournament")).values("pk")
    return [
        _item(entrant) for entrant in entries.select_related("tournament").order_by(-Subquery(latest_change[:1]))[:3]
    ]


def _item(entrant: Entrant) -> AgendaItem:
    tournament = entrant.tournament
    waiting = Entrant.Status.WAITING
    schedule, league = Schedule(tournament), League.find(tournament)
    # A place needs everyone's games, which is too slow for a home page in a large league.
    large = league and not league.closed and league.tables.count() > MANY_GAMES
    places = {} if large else _places(tournament)
    may_play = league and not league.closed and entrant.status == Entrant.Status.PRESENT
    fixtures = bool(schedule.begun and schedule.begun[-1].fixtures and not tournament.published_at)
    return AgendaItem(
        tournament=tournament,
        entrant=entrant,
        rounds_started=schedule.started,
        more_rounds=schedule.next_stage is not None,
        sitting_out=not fixtures and entrant.sit_outs.filter(number=schedule.started).exists(),
        playing=tournament.tables.playing().filter(seats__entrant=entrant).exists(),
        place=places.get(entrant.pk, Place(None, None, False)),
        entrants=len(places) if schedule.started and places else schedule.headcount,
        queue=Queue(tournament).positions.get(entrant) if entrant.status == waiting else None,
        league=league.progress(entrant.pk) if league and may_play else None,
        fixtures=fixtures,
        next_match=next_matches(tournament).get(entrant.pk) if fixtures else None,
    )


def _places(tournament: Tournament) -> dict[int, Place]:
    """Return each entrant's `Place`, by entrant id.

    The result is cached. Otherwise each finished game would make every waiting player's page rank the whole field.
    """
    finished = tournament.tables.exclude(game__finished_at=None).count()
    key = f"places-{tournament.key}-{tournament.latest_change()}-{finished}"
    places: dict[int, Place] | None = cache.get(key)
    if places is None:
        state = recent_state(tournament)
        stage = state.begun[-1]
        if stage.following and stage.following.group_places:
            stage = stage.following
        still_in: Collection[int] = stage.field if stage.rounds else state.entries
        if stage.match_states:
            still_in = {
                each
                for each, match_state in stage.last_matches.items()
                if not match_state.order or each in match_state.winners
            }
        if stage.group_places and (groups := stage.previous):
            still_in = {*still_in, *(each for each, its in groups.group_of.items() if its in groups.unfinished_groups)}
        places = {}
        for rank, number, (row, *_) in state.ranked:
            points = None if state.stages[number].plan.knockout else float(row.points)
            places[row.entrant] = Place(rank if row.outcomes or number else None, points, row.entrant not in still_in)
        cache.set(key, places, timeout=60)
    return places
