"""Services for creating a tournament, changing its settings and discarding it."""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from datetime import timedelta
from typing import Any, Final

from django.db import transaction
from django.db.models import Min, Q
from django.utils import timezone

from engine.translation import gettext as _
from tournaments.clubs.hosting import trials
from tournaments.common import history, live, snapshots
from tournaments.common.bounds import check_bounds
from tournaments.common.errors import Conflict, Refused
from tournaments.common.history import Action
from tournaments.common.locking import lock_tournament, require_open
from tournaments.common.names import clean_name
from tournaments.common.stale_ratings import mark_ratings_stale
from tournaments.competition.draw.sizes import TableSizes
from tournaments.competition.draw.stages import StagePlan, check_stages, idle_finalists
from tournaments.competition.entrants.attendance import withdraw_erased
from tournaments.competition.formats.services import set_round_count
from tournaments.competition.registration.waitlist import admit_waiting
from tournaments.competition.rounds.schedule import Schedule
from tournaments.competition.rounds.stale_previews import checking_preview, drop_preview
from tournaments.competition.setup.checks import (
    check_ranking,
    check_scoring,
    refuse_idle_finalists,
    refusing_the_impossible,
)
from tournaments.competition.setup.details import DETAILS, clean_details
from tournaments.models import Account, Club, Entrant, MoveClock, Seat, Stage, Tournament
from tournaments.tables.clocks import move_clocks
from tournaments.tables.rules.checks import checked_rules

_SCORING: Final = {"ranking", "place_points", "tie_breaks"}
_MAY_CHANGE_DRAW: Final = {"check_in", *_SCORING}
_DRAW: Final = {"options", "table_size", "check_in", "fill_with_bots", "real_cards", *_SCORING}
_ONLINE: Final = {"starts_at", "grace_minutes", "break_seconds", "move_seconds", "bank_seconds"}
_SETTINGS: Final = sorted({*_ONLINE, "name", "listed", "round_minutes", "cap", *_DRAW, *DETAILS})


@transaction.atomic
def create_tournament(
    *,
    club: Club,
    by: Account | None,
    game: str,
    stages: Sequence[StagePlan] | None = None,
    round_count: int | None = None,
    seed: int | None = None,
    **settings: Any,
) -> Tournament:
    """Create a tournament and its stages.

    Without `stages` it has a single rotation stage, of `round_count` rounds or three.
    """
    if stages is not None and round_count is not None:
        raise Refused(_("Give either the rounds or the stages, which have rounds of their own."), field="round_count")
    plans = [StagePlan(round_count=3 if round_count is None else round_count)] if stages is None else stages
    check_bounds(settings)
    tournament = Tournament(club=club, game=game, **settings)
    _check(tournament, plans, "round_count" if stages is None else "stages")
    refuse_idle_finalists(idle_finalists(plans, tournament.table_sizes), "stages")
    check_ranking(tournament.ranking, plans)
    _require_future(tournament)
    tournament.save()
    trials.require_room(club.pk, "tournaments")
    seed = secrets.randbits(62) if seed is None else seed
    Stage.objects.bulk_create(
        Stage(tournament=tournament, number=number, seed=seed, **asdict(plan)) for number, plan in enumerate(plans, 1)
    )
    history.record(tournament, Action.CREATED, by, values=snapshots.of_stages(tournament, with_settings=True))
    return tournament


def setup_of(tournament: Tournament) -> dict[str, Any]:
    """Return the keyword arguments with which `create_tournament` would make another tournament like this one."""
    return {name: getattr(tournament, name) for name in (*_SETTINGS, "game")} | {"stages": tournament.plans}


@transaction.atomic
def change_tournament(
    *, tournament: Tournament, by: Account | None, round_count: int | None = None, **settings: Any
) -> None:
    """Change the given settings of a tournament. Those left out stay as they are."""
    check_bounds(settings)
    lock_tournament(tournament)
    partners, table_sizes, before = tournament.partners, tournament.table_sizes, setup_of(tournament)
    for name, value in settings.items():
        setattr(tournament, name, value)
    _check(tournament, before["stages"])
    changed = [name for name in _SETTINGS if getattr(tournament, name) != before[name]]
    if _DRAW.intersection(changed):
        require_open(tournament)
        _require_changeable(tournament, set(changed))
        if partners != tournament.partners and tournament.entrants.exists():
            raise Refused(_("Remove the entrants before changing between pairs and single players."), field="rules")
        _require_finalists_seated(tournament, table_sizes)
    if (_DRAW - _MAY_CHANGE_DRAW).intersection(changed):
        drop_preview(tournament)
    if "ranking" in changed:
        check_ranking(tournament.ranking, before["stages"])
    if "starts_at" in changed:
        _require_future(tournament)
    if "move_seconds" in changed and not tournament.move_seconds:
        MoveClock.objects.filter(table__tournament=tournament).delete()
    if tournament.paused and ("break_seconds" if tournament.rounds.started().exists() else "starts_at") in settings:
        tournament.paused = False
        tournament.save(update_fields=["paused"])
        live.notify(tournament)
    if changed:
        with _checking_preview_if_affected(tournament, changed):
            tournament.save()
            moved = _follow_check_in(tournament) if "check_in" in changed else []
        values = snapshots.of_settings(tournament, changed) | snapshots.of_entrants(moved, "status")
        titles = [name.replace("options", "rules") for name in changed]
        history.record(tournament, Action.CHANGED, by, settings=titles, values=values)
    if "cap" in changed and not tournament.published_at:
        admit_waiting(tournament)
    if round_count is not None:
        set_round_count(tournament=tournament, by=by, round_count=round_count)


@contextmanager
def _checking_preview_if_affected(tournament: Tournament, changed: Sequence[str]) -> Iterator[None]:
    """Drop the preview if saving these settings changes its draw. Most cannot, and checking ranks the field twice."""
    if _MAY_CHANGE_DRAW.isdisjoint(changed):
        yield
        return
    # A copy, which has the old settings until they are saved.
    stored = Tournament.objects.get(pk=tournament.pk)
    with checking_preview(stored):
        yield
        stored.refresh_from_db()


def _check(tournament: Tournament, plans: Sequence[StagePlan], field: str | None = None) -> None:
    tournament.name, tournament.options = clean_name(tournament.name), dict(tournament.options)
    clean_details(tournament)
    checked_rules(tournament.game, tournament.options, tournament.table_size)
    check_scoring(tournament.scoring)
    if tournament.fill_with_bots and not tournament.table_sizes.exact:
        raise Refused(_("This game seats everybody, so there are no seats for bots to fill."), field="fill_with_bots")
    with refusing_the_impossible(field):
        check_stages(plans, tournament.table_sizes)


def _require_future(tournament: Tournament) -> None:
    if tournament.starts_at and tournament.starts_at < timezone.now() - timedelta(minutes=1):
        raise Refused(_("That time has passed."), field="starts_at")


def _require_changeable(tournament: Tournament, changed: set[str]) -> None:
    latest = tournament.rounds.started().select_related("stage").last()
    if latest is None:
        return
    if "options" in changed:
        raise Conflict(_("The rules cannot change once the first round has started."))
    if "table_size" in changed and tournament.fixtures.exists():
        raise Conflict(_("The size of the tables cannot change once the fixtures are published."))
    if "table_size" in changed and latest.stage.plan.knockout:
        raise Conflict(_("The size of the tables cannot change once the knockout has started."))
    if changed & _SCORING and latest.stage.number > 1:
        raise Conflict(_("The ranking cannot change once a cut has been made by it."))


def _require_finalists_seated(tournament: Tournament, old_sizes: TableSizes) -> None:
    """Refuse tables that would leave finalists without a game, where the old ones did not."""
    schedule, plans = Schedule(tournament), tournament.plans
    was, now = (
        idle_finalists(plans, table_sizes, schedule.headcount, len(schedule.begun))
        for table_sizes in (old_sizes, tournament.table_sizes)
    )
    refuse_idle_finalists([fault for fault in now if fault not in was])


def _follow_check_in(tournament: Tournament) -> list[Entrant]:
    """Update entrants' statuses after check-in is turned on or off, and return the entrants that changed.

    Once a round has been drawn, turning it on changes nobody: those in the draw have no need to check in.
    """
    here, expected = Entrant.Status.PRESENT, Entrant.Status.EXPECTED
    live.notify(tournament.club)
    if not tournament.check_in:
        return tournament.entrants.filter(status=expected).set_status(here)
    return [] if tournament.rounds.exists() else tournament.entrants.filter(status=here).set_status(expected)


@transaction.atomic
def set_discarded(*, tournament: Tournament, by: Account | None, discarded: bool) -> None:
    """Discard a tournament, which hides it and takes it out of the ratings, or restore it.

    Its events stay either way.
    """
    lock_tournament(tournament)
    if discarded == (tournament.discarded_at is not None):
        return
    if not discarded:
        _require_nobody_twice(tournament)
    tournament.discarded_at = timezone.now() if discarded else None
    tournament.save(update_fields=["discarded_at"])
    if not tournament.published_at:
        withdraw_erased(tournament)
    move_clocks.start_afresh(tournament)
    if since := tournament.tables.aggregate(first=Min("game__finished_at"))["first"]:
        mark_ratings_stale(tournament.club_id, tournament.pool, since=since)
    for table in tournament.tables.playing():
        live.notify(table)
    live.notify(tournament.club)
    history.record(tournament, Action.DISCARDED if discarded else Action.RESTORED, by)


def _require_nobody_twice(tournament: Tournament) -> None:
    """Refuse if the tournament has a merged record, which a merge leaves only where the other record played too."""
    roles = ("player", "partner", "player_for", "partner_for")
    here = Q(pk__in=Seat.objects.filter(table__in=tournament.tables.standing()).values("player"))
    for role in roles:
        here |= Q(pk__in=tournament.entrants.values(role))
    twice = tournament.club.players.filter(here).select_related("merged_into").exclude(merged_into=None).first()
    if twice and twice.merged_into:
        text = _(
            "{one} and {other} both played in it, and have since been merged into one person. So it cannot be restored."
        )
        raise Conflict(text.format(one=twice.merged_into.name, other=twice.name))
