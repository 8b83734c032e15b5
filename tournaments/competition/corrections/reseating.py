"""Correcting the seating when two people took each other's seats, or someone played who should have sat out."""

from collections.abc import Sequence
from copy import copy
from itertools import chain

from django.db.models import Q

from engine.translation import gettext as _
from games import event_types
from games.services import Writer
from games.totals import side_penalties
from tournaments.common import live
from tournaments.common.errors import Conflict, Refused
from tournaments.competition.corrections import kitchen
from tournaments.models import Club, Correction, Entrant, Round, Seat, Table
from tournaments.tables.play import services as play_services
from tournaments.tables.play.league_games import require_not_playing
from tournaments.tables.play.selectors import seats_at
from tournaments.tables.play.table_state import bump_scorepad_revision, refresh
from tournaments.tables.scorepad.amending import record_correction, totals_by_player


def reseat(
    table: Table, writer: Writer, seat: Seat, player: int, scores_follow: bool, row: Correction, request_id: str
) -> None:
    """Swap the occupant of `seat` with `player`, who is at this table, at another, or sitting the round out.

    The scores stay with the seats. With `scores_follow`, which is for scores written under the right names, they move
    with the people instead; that is allowed only within one table.
    """
    if (round := table.round) is None:
        return _at_kitchen_table(table, writer, seat, player, scores_follow, request_id)
    _require_no_hand(writer)
    # The other games of a league, and other fixtures, are played at other times.
    seats = table.seats.all() if table.league or round.stage.fixtures else Seat.objects.filter(table__round=round)
    other = seats.filter(player=player).exclude(pk=seat.pk).select_related("table").first()
    if not scores_follow:
        _require_no_ruling(writer, [seat, other] if other and other.table == table else [seat])
    if other and other.table == table:
        _within(table, writer, seat, other, scores_follow, request_id)
        return
    if scores_follow:
        raise Refused(_("Scores can follow people only between the seats of one table."), field="scores_follow")
    if other:
        _between(round, seat, other, row)
    elif round.stage.fixtures:
        raise Refused(_("Name someone else who is in this match."), field="player")
    elif table.league:
        _with_other_entrant(table, writer, seat, player)
    else:
        _with_sitter(round, seat, player)
    _reseated(table, writer, {}, request_id)


def _at_kitchen_table(
    table: Table, writer: Writer, seat: Seat, player: int, scores_follow: bool, request_id: str
) -> None:
    if seat.player_id == player:
        raise Refused(_("Name another member of the club."), field="player")
    other = next((each for each in seats_at(table) if each.player_id == player), None)
    if not scores_follow:
        _require_no_ruling(writer, [seat, other] if other else [seat])
    if other:
        _within(table, writer, seat, other, scores_follow, request_id)
    elif scores_follow:
        raise Refused(_("Scores can follow people only between the seats of one table."), field="scores_follow")
    else:
        kitchen.give_seat(table, seat, player)
        _reseated(table, writer, {}, request_id)


def _within(table: Table, writer: Writer, seat: Seat, other: Seat, scores_follow: bool, request_id: str) -> None:
    if scores_follow and writer.was_dealt_online():
        raise Refused(_("Cards that were played online stay with their seats."), field="scores_follow")
    # Partners swap alone, and so does anyone at a kitchen table, where nobody is an entrant.
    alone = seat.entrant_id == other.entrant_id
    swaps = [(seat, other)] if alone else list(zip(_side(seat), _side(other), strict=True))
    order = list(range(writer.state.setup.seats))
    for one, another in swaps:
        order[one.number], order[another.number] = another.number, one.number
        if table.tournament_id:
            _swap(one, another)
        else:
            kitchen.swap_people(table, one, another)
    _reseated(table, writer, {"order": order} if scores_follow else {}, request_id)
    table.seat_swaps.create(revision=table.revision, order=order, scores_follow=scores_follow)


def _between(round: Round, seat: Seat, other: Seat, row: Correction) -> None:
    new = {seat.entrant_id: other.entrant_id, other.entrant_id: seat.entrant_id}
    with play_services.playing(other.table) as (writer, _):
        _require_no_hand(writer)
        _require_no_ruling(writer, [other])
        refresh(other.table)
        before = totals_by_player(other.table, writer)
        for one, another in zip(_side(seat), _side(other), strict=True):
            _swap(one, another)
        _reseated(other.table, writer, {})
        record_correction(other.table, writer, before, copy(row))
    plan = round.plan
    plan.matches = [
        line_up._replace(entrants=[each and new.get(each, each) for each in line_up.entrants])
        for line_up in plan.line_ups
    ]
    plan.save(update_fields=["matches"])


def _with_sitter(round: Round, seat: Seat, player: int) -> None:
    sitter = round.sitting_out.filter(Q(player=player) | Q(partner=player)).first()
    if sitter is None or seat.entrant_id is None:
        raise Refused(_("Name someone else who is in this round."), field="player")
    round.sitting_out.remove(sitter)
    round.sitting_out.add(seat.entrant_id)
    _give_side(seat, sitter, player)


def _with_other_entrant(table: Table, writer: Writer, seat: Seat, player: int) -> None:
    """Give a seat in a league game to an entrant who was not named at its table."""
    tournament = table.of_tournament
    entries = tournament.entrants.filter(Q(player=player) | Q(partner=player)).exclude(status=Entrant.Status.WAITING)
    entrant = entries.order_by("status").first()
    if entrant is None or table.seats.filter(Q(entrant=entrant) | Q(player__in=entrant.player_ids)).exists():
        raise Refused(_("Name someone else who is in this league."), field="player")
    if not writer.state.over:
        require_not_playing(tournament.pk, [entrant.pk], entrant.player_ids)
    _give_side(seat, entrant, player)


def _give_side(seat: Seat, entrant: Entrant, player: int) -> None:
    for each, person in zip(_side(seat), sorted(entrant.player_ids, key=lambda each: each != player), strict=True):
        _swap(each, Seat(entrant=entrant, player_id=person))


def _side(seat: Seat) -> Sequence[Seat]:
    """Return the seat, followed by its partner's seat if it has one."""
    side_of = seat.table.side_of
    return [seat, *(each for each in seats_at(seat.table) if side_of(each) == side_of(seat) and each != seat)]


def _swap(one: Seat, other: Seat) -> None:
    people = ("entrant_id", "player_id", "left_id", "holder")
    for name in people:
        mine, theirs = getattr(one, name), getattr(other, name)
        setattr(one, name, theirs)
        setattr(other, name, mine)
    for seat in (one, other):
        if seat.pk:
            seat.save(update_fields=people)


def _reseated(table: Table, writer: Writer, data: dict[str, list[int]], request_id: str = "") -> None:
    writer.amend(event_types.RESEATED, data=data, request_id=request_id)
    bump_scorepad_revision(table)
    live.notify(Club(pk=(table.tournament or table).club_id))


def _require_no_hand(writer: Writer) -> None:
    if writer.state.open:
        raise Conflict(_("A deal is being played online, and changing seats now would show people each other’s hands."))


def _require_no_ruling(writer: Writer, seats: Sequence[Seat]) -> None:
    """Refuse if any of these seats, or a partner's, has a penalty or a forfeit.

    The log ties these to the seat, so they would pass to the other person.
    """
    penalties = side_penalties(writer.game.penalties, writer.state.setup.seats)
    for seat in chain(*map(_side, seats)):
        if seat.number in writer.game.forfeited or penalties[seat.number]:
            raise Conflict(
                _("{name} has a penalty or a forfeit. Undo it, change the seats, and give it again.").format(
                    name=seat.name
                )
            )
