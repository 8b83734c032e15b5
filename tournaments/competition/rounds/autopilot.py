"""Running scheduled tournaments with no organizer: starting them, going from round to round, and publishing."""

from datetime import timedelta
from typing import Literal

from django.core.cache import cache
from django.db import transaction
from django.db.models import Exists, IntegerField, Max, OuterRef, Q, QuerySet, Subquery
from django.db.models.fields.json import KT
from django.db.models.functions import Cast
from django.utils import timezone, translation

from tournaments.clubs.hosting import trials
from tournaments.common import live
from tournaments.common.errors import Refused
from tournaments.competition.desk import round_clock
from tournaments.competition.fixtures.next_matches import next_matches
from tournaments.competition.fixtures.publishing import publish_fixtures
from tournaments.competition.leagues.selectors import League
from tournaments.competition.proposals.next_round import propose
from tournaments.competition.results import publishing
from tournaments.competition.rounds import fitting, previews, services
from tournaments.competition.rounds.schedule import Schedule
from tournaments.competition.setup.checks import refusing_the_impossible
from tournaments.models import Entrant, Heartbeat, HistoryEntry, Round, Stage, Tournament
from tournaments.tables.play import announcements

Step = Literal["go on", "stop"]


def piloted() -> QuerySet[Tournament]:
    """Return the tournaments that are about to start by themselves, or are running by themselves.

    One that is held up is left out until something in it changes, or until the disk space that it lacked is back.
    """
    begun = Exists(Round.objects.started().filter(tournament=OuterRef("pk")))
    soon = Q(starts_at__lte=timezone.now() + timedelta(seconds=10))
    found = Tournament.objects.filter(
        (soon & ~begun) | (Q(break_seconds__isnull=False) & begun), published_at=None, discarded_at=None, paused=False
    )
    latest_change = Subquery(HistoryEntry.objects.filter(tournament=OuterRef("pk")).values("pk")[:1])
    worth_trying = Q(holdup__isnull=True) | Q(tried__lt=latest_change)
    if trials.has_spare_disk():
        worth_trying |= Q(holdup__disk=True)
    return found.alias(tried=Cast(KT("holdup__version"), IntegerField())).filter(worth_trying)


def due_step(tournament: Tournament, heartbeat: Heartbeat) -> Step | None:
    """Return the automatic step that is due now, or None.

    "stop" calls the last deal at tables whose time is up. "go on" starts the next round, or publishes after the last.
    """
    now, latest = timezone.now(), tournament.rounds.started().last()
    league = League.find(tournament)
    # A league needs no start, and is left open until its last day has passed.
    if league and not (league.closed or (latest and league.past_its_end)):
        return None
    if latest is None:
        if tournament.starts_at is None or now < tournament.starts_at:
            return None
        late = tournament.entrants.filter(status=Entrant.Status.EXPECTED).exists()
        return "go on" if heartbeat.uptime_since(tournament.starts_at) >= 60 * tournament.grace_minutes * late else None
    tables = tournament.tables.standing() if latest.stage.fixtures else latest.tables.all()
    if tables.playing().exists():
        return "stop" if tables.playing().filter(stop_at=None, ends_at__lte=now).exists() else None
    if tournament.break_seconds is None or tables.unconfirmed().exists():
        return None
    if latest.stage.fixtures and next_matches(tournament):
        return None
    over = tables.aggregate(at=Max("game__finished_at"))["at"] or now
    return "go on" if heartbeat.uptime_since(over) >= tournament.break_seconds else None


def take_step(*, tournament: Tournament, heartbeat: Heartbeat) -> None:
    """Take the automatic step that is due, if any: call the last deal, start the next round or publish.

    If the step is refused, the tournament is marked as held up, and the desk and the players' pages say why.
    """
    version, holdup = tournament.latest_change(), None
    try:
        match due_step(tournament, heartbeat):
            case "stop":
                round_clock.stop_round(tournament=tournament, by=None)
            case "go on" if _next_stage(tournament) is None:
                publishing.publish(tournament=tournament, by=None)
            case "go on":
                _start_next_round(tournament)
    except trials.NoSpareDisk:
        holdup = {"version": version, "disk": True}
    except Refused:
        # If an organizer got there first, the version is already out of date, and the next look clears this.
        holdup = {"version": version}
    if holdup != tournament.holdup:
        Tournament.objects.filter(pk=tournament.pk).update(holdup=holdup)
        live.notify(tournament)
        announcements.tell_tables(tournament)


def _next_stage(tournament: Tournament) -> Stage | None:
    """Return the stage that is still to be drawn. One that is listed, with no match left to play, is all walkovers."""
    stage = Schedule(tournament).next_stage
    return None if stage and tournament.fixtures.filter(stage=stage).exists() else stage


def _start_next_round(tournament: Tournament) -> None:
    fitting.fit_to_those_present(tournament=tournament)
    if (stage := _next_stage(tournament)) and stage.fixtures:
        publish_fixtures(tournament=tournament, by=None)
        return
    round = tournament.rounds.preview().first() or previews.draw_round(tournament=tournament, look_ahead=False)
    with transaction.atomic():
        services.start_round(tournament=tournament, number=round.number, by=None)
        fitting.record_short_cut(tournament=tournament, number=round.number)


def cause_of_holdup(tournament: Tournament) -> str | None:
    """Return why the tournament cannot go on by itself, or None if it is not held up.

    The text is in the reader's language, which the worker cannot know. So the step's checks are made again here, and
    nothing is saved to the database.
    """
    if not tournament.holdup or tournament.published_at or tournament.discarded_at:
        return None
    tried, version = tournament.holdup["version"], tournament.latest_change()
    # Every waiting player's page asks.
    key = f"holdup-{tournament.key}-{tried}-{version}-{translation.get_language()}"
    return cache.get_or_set(key, lambda: _cause(tournament, tried == version), timeout=10)


def _cause(tournament: Tournament, unchanged: bool) -> str | None:
    schedule, start = Schedule(tournament), tournament.starts_at
    if not (tournament.break_seconds is not None if schedule.started else start and start <= timezone.now()):
        # The organizer has postponed it, or taken over.
        return None
    try:
        if schedule.next_stage is None:
            publishing.require_settled(tournament)
        elif preview := tournament.rounds.preview().first():
            trials.require_room(tournament.club_id, "games")
            services.rules_for(tournament, preview)
        else:
            stage = previews.stage_to_draw(tournament, look_ahead=False)
            # After any change the draw may succeed, and its search is too slow for a page.
            if unchanged:
                with refusing_the_impossible():
                    drawn = propose(stage, again=False)
                trials.require_room(tournament.club_id, "games", more=len(drawn.tables))
    except Refused as error:
        return str(error)
    return None
