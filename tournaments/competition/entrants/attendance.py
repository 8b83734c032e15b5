"""Services for attendance: checking in, withdrawing, returning, and taking someone's place."""

from typing import Final

from django.db import transaction
from django.db.models import Q

from engine.translation import gettext as _
from engine.translation import gettext_noop
from games.services import lock_game
from tournaments.clubs.members import services as members_services
from tournaments.common import history, live, snapshots
from tournaments.common.errors import Conflict, Refused
from tournaments.common.history import Action
from tournaments.common.locking import lock_open
from tournaments.common.names import clean_person_name
from tournaments.competition.corrections import forfeits
from tournaments.competition.draw.knockout import Replacement
from tournaments.competition.entrants.vacancies import has_played_round_of, places_to_give, reserves, vacancies
from tournaments.competition.fixtures.publishing import list_knockout
from tournaments.competition.registration.waitlist import admit_waiting, status_on_entry
from tournaments.competition.results.state import TournamentState
from tournaments.competition.rounds.stale_previews import checking_preview
from tournaments.competition.selectors import has_been_drawn
from tournaments.models import Account, Entrant, Player, RoundPlan, Seat, Tournament

Status = Entrant.Status
ACTIVE_STATUSES: Final = (Status.PRESENT, Status.EXPECTED, Status.WAITING)

_ASK_THE_ORGANIZER: Final[dict[str, str]] = {
    Status.WAITING: gettext_noop("{name} is on the waiting list. Ask the organizer."),
    Status.EXPECTED: gettext_noop("{name} is not checked in. Ask the organizer."),
    Status.PRESENT: gettext_noop("{name} is present. Ask the organizer."),
    Status.WITHDRAWN: gettext_noop("{name} is withdrawn. Ask the organizer."),
    Status.DISQUALIFIED: gettext_noop("{name} is disqualified. Ask the organizer."),
}


@transaction.atomic
def set_status(*, entrant: Entrant, by: Account | None, status: str, only_from: str | None = None) -> None:
    """Change an entrant's status, and admit people from the waiting list if there is room.

    The change counts from the next draw, and past results stay. Only disqualification affects a game in progress, which
    it forfeits; `withdrawing.withdraw` offers the same for a withdrawal. With `only_from`, a change from any other
    status is refused.
    """
    tournament = _lock(entrant)
    before = entrant.status
    if status == before:
        return
    if only_from not in (None, before):
        raise Conflict(_(_ASK_THE_ORGANIZER[before]).format(name=entrant.name))
    if status == Status.WAITING and has_been_drawn(entrant):
        raise Conflict(
            _("{name} has been in a round, so cannot go back on the waiting list.").format(name=entrant.name)
        )
    if status in (Status.PRESENT, Status.EXPECTED):
        for player in entrant.players:
            _require_free(player, entrant)
    entrant.status = status
    with checking_preview(tournament):
        entrant.save(update_fields=["status"])
    arrival = {Status.EXPECTED.value: Action.CHECKED_IN, Status.WITHDRAWN.value: Action.RETURNED}
    actions = {
        Status.PRESENT.value: arrival.get(before, Action.REINSTATED),
        Status.EXPECTED.value: Action.CHECKED_OUT,
        Status.WAITING.value: Action.WAITING,
        Status.WITHDRAWN.value: Action.WITHDREW,
        Status.DISQUALIFIED.value: Action.DISQUALIFIED,
    }
    admitted = before == Status.WAITING and status in (Status.PRESENT, Status.EXPECTED)
    history.record(
        tournament,
        Action.ADMITTED if admitted else actions[status],
        by,
        entrant,
        values=snapshots.of_entrants([entrant], "status"),
    )
    for seat in _running_seats(entrant) if status == Status.DISQUALIFIED else ():
        forfeits.forfeit(table=seat.table, number=seat.number, by=by, then=forfeits.playing_on(seat.table))
    if status != Status.WAITING:
        admit_waiting(tournament)
    if tournament.fixtures.filter(stage__cut_per_group=False, match__isnull=False).exists():
        list_knockout(tournament, by)


@transaction.atomic
def cancel(*, entrant: Entrant) -> None:
    """Withdraw an entrant at their own request, which is allowed only before they have been drawn."""
    _lock(entrant)
    if has_been_drawn(entrant) or entrant.status == Status.DISQUALIFIED:
        raise Conflict(_("You have been in a round. Ask the organizer to withdraw you."))
    set_status(entrant=entrant, by=None, status=Status.WITHDRAWN)


@transaction.atomic
def check_everyone_in(*, tournament: Tournament, by: Account | None) -> None:
    lock_open(tournament)
    with checking_preview(tournament):
        if came := tournament.entrants.filter(status=Status.EXPECTED).set_status(Status.PRESENT):
            values = snapshots.of_entrants(came, "status")
            history.record(tournament, Action.ALL_CHECKED_IN, by, number=len(came), values=values)


@transaction.atomic
def substitute(*, entrant: Entrant, by: Account | None, player_id: int, name: str) -> None:
    """Replace one of the entrant's players from now on with the person called `name`.

    The entrant keeps its results. Naming the original player undoes the substitution. An entrant that had withdrawn
    comes back, if all its players are now free to play.
    """
    tournament = _lock(entrant)
    role = {entrant.player_id: "player", entrant.partner_id: "partner"}.get(player_id)
    if role is None:
        raise Refused(_("That player is not part of {entrant}.").format(entrant=entrant.name), field="player")
    name = clean_person_name(name, "substitute")
    leaver, newcomer = getattr(entrant, role), members_services.find_or_add(club=tournament.club, names=[name])[name]
    if newcomer in entrant.players:
        raise Refused(_("{name} already plays for this entry.").format(name=newcomer.name), field="substitute")
    _require_free(newcomer, entrant)
    Seat.objects.filter(entrant=entrant, player=leaver, table__game=None).update(player=newcomer)
    first = getattr(entrant, f"{role}_for") or leaver
    setattr(entrant, role, newcomer)
    setattr(entrant, f"{role}_for", first if first != newcomer and has_been_drawn(entrant) else None)
    others = tournament.entrants.exclude(pk=entrant.pk)
    if first != newcomer and any(other.named_after == entrant.named_after for other in others):
        # The newcomer's own entry is still listed, and one name must not have two places.
        setattr(entrant, f"{role}_for", first)
    entrant.save()
    values = snapshots.of_entrants([entrant], role, f"{role}_for")
    history.record(tournament, Action.SUBSTITUTED, by, leaver, newcomer, values=values)
    if entrant.status == Status.WITHDRAWN and all(_is_free(player, entrant) for player in entrant.players):
        set_status(entrant=entrant, by=by, status=status_on_entry(tournament))
    for seat in _running_seats(entrant):
        if seat.player_id == leaver.pk:
            lock_game(seat.table.started_game_id)
            forfeits.take_over(seat, seat.table, newcomer, by)
    live.notify(tournament.club)


@transaction.atomic
def replace_qualifier(
    *, leaver: Entrant, by: Account | None, entrant: int | None = None, withdraw: bool = True
) -> None:
    """Give the leaver's place in the current stage to an entrant who is out of the running.

    That is `entrant` if given, and otherwise the next in line. The leaver is withdrawn unless `withdraw` is false.
    """
    tournament = _lock(leaver)
    state = TournamentState.of(tournament)
    stage = state.begun[-1]
    if not stage.rounds or stage.stage.open_to_latecomers:
        raise Conflict(_("Nobody has qualified yet. Withdraw them, and the next in line goes through the cut."))
    place = places_to_give(stage).get(leaver.pk)
    if place is None:
        raise Conflict(_("{name} has no game still to be drawn in this stage.").format(name=leaver.name))
    if withdraw and leaver.pk in state.present:
        set_status(entrant=leaver, by=by, status=Status.WITHDRAWN)
    state.present.discard(leaver.pk)
    entrant = entrant or next(each.next_in_line for each in vacancies(stage) if each.leaver == leaver.pk)
    if entrant is None or entrant not in reserves(stage):
        raise Refused(_("The replacement must be someone who is here, and out of the running."), field="entrant")
    if has_played_round_of(stage, entrant, place[0]):
        raise Refused(_("The replacement has already played in that round, or a later one."), field="entrant")
    latest = RoundPlan.objects.get(round=tournament.rounds.started().last())
    latest.replacements.append(Replacement(leaver.pk, entrant, *place))
    with checking_preview(tournament):
        latest.save(update_fields=["replacements"])
    values = snapshots.of_rounds(tournament.rounds.filter(pk=latest.pk), "replacements")
    history.record(tournament, Action.REPLACED, by, leaver, state.entries[entrant].players, values=values)


def _lock(entrant: Entrant) -> Tournament:
    tournament = entrant.tournament
    lock_open(tournament)
    if not tournament.entrants.filter(pk=entrant.pk).exists():
        raise Conflict(_("That entrant has been removed."))
    entrant.refresh_from_db()
    entrant.tournament = tournament
    return tournament


def _running_seats(entrant: Entrant) -> list[Seat]:
    return list(entrant.seats.filter(table__in=entrant.tournament.tables.playing()).select_related("table__tournament"))


def _is_free(player: Player, entrant: Entrant) -> bool:
    try:
        _require_free(player, entrant)
    except Refused:
        return False
    return True


def _require_free(player: Player, entrant: Entrant) -> None:
    """Refuse a player who has been erased, or who belongs to another entry in the tournament.

    Withdrawn entries do not count, so half of a pair that has withdrawn may join another.
    """
    if player.erased:
        raise Refused(_("That person has been erased, so cannot play again."))
    others = entrant.tournament.entrants.filter(Q(player=player) | Q(partner=player)).exclude(pk=entrant.pk)
    if other := others.exclude(status=Status.WITHDRAWN).first():
        if other.status == Status.DISQUALIFIED:
            raise Refused(_("{name} is disqualified.").format(name=player.name), field="substitute")
        raise Refused(
            _("{name} already plays for {entrant}.").format(name=player.name, entrant=other.name), field="substitute"
        )


def withdraw_erased(tournament: Tournament) -> None:
    """Withdraw every active entrant that has an erased player.

    This is for a tournament that was closed when they were erased, and is being opened again.
    """
    gone = tournament.entrants.filter(Q(player__erased=True) | Q(partner__erased=True), status__in=ACTIVE_STATUSES)
    for entrant in gone.set_status(Entrant.Status.WITHDRAWN):
        history.record(tournament, Action.WITHDREW, None, entrant, values=snapshots.of_entrants([entrant], "status"))
