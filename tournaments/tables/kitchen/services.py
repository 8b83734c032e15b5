"""Opens kitchen tables, for a club's members or for a visitor with no club."""

from collections.abc import Mapping, Sequence
from datetime import datetime

from django.core.exceptions import PermissionDenied
from django.db import transaction

from engine.translation import gettext as _
from games.services import start_game
from tournaments.clubs import access, quotas
from tournaments.clubs.hosting import trials
from tournaments.common import live
from tournaments.common.errors import Conflict, Refused
from tournaments.common.locking import lock_club
from tournaments.common.names import clean_person_name, name_key
from tournaments.common.visitors import Visitor
from tournaments.models import Club, Player, Seat, Table
from tournaments.tables.namesakes import namesakes
from tournaments.tables.rules.checks import checked_rules


@transaction.atomic
def keep_score(
    *,
    club: Club | None,
    visitor: Visitor,
    game: str,
    options: Mapping[str, object],
    players: Sequence[int | str],
    rated: bool = False,
    by: quotas.Requester | None = None,
    at: datetime | None = None,
    rematch: bool = False,
) -> Table:
    """Start a game with real cards. `players` has a member's id or a guest's name for each seat.

    A member must be one of the players, and an organizer need not be. With no club, the visitor's device has seat 0.
    A guest cannot have a member's name, except that a `rematch` keeps the names of the game before.
    """
    try:
        rules = checked_rules(game, options, len(players))
    except Refused as error:
        error.field = "players" if error.field == "table_size" else error.field
        raise
    if club:
        lock_club(club.pk)
    seats = _seats_for(club, players)
    if club and not rematch and (taken := namesakes(club.pk, [seat.label for seat in seats if seat.label])):
        cause = _("A member has the name {name}, or one very like it. Choose that member, or add an initial.")
        raise Refused(cause.format(name=next(iter(taken))), field="players")
    if club is None:
        seats[0].guest = visitor.device
    elif not (visitor.seat_among(seats) or access.organizes(visitor, club.pk)):
        raise PermissionDenied(_("Only an organizer can keep score of a game that they do not play in."))
    if rated:
        _require_ratable(club, seats)
    if by:
        quotas.count_scored_game(by)
    # An organizer's word is enough for a past game, as it is for imported results.
    opener = visitor.account.pk if visitor.account and at is None else None
    table = Table.objects.create(
        club=club,
        setup={"game": game, "options": dict(options), "opened_by": opener},
        game=start_game(at, rules=rules, seats=len(seats), real_cards=True),
        real_cards=True,
        rated=rated,
    )
    trials.require_room(table.club_id, "games")
    for seat in seats:
        seat.table = table
        if seat.player:
            live.notify(seat.player)
    Seat.objects.bulk_create(seats)
    return table


def _seats_for(club: Club | None, players: Sequence[int | str]) -> list[Seat]:
    """Build a seat for each member or guest, without saving it. Refuse anyone who is there twice."""
    ids = [each for each in players if isinstance(each, int)]
    members: dict[int, Player] = access.with_membership(club.members).in_bulk(ids) if club else {}
    if unknown := [each for each in ids if each not in members]:
        raise Refused(_("This club has no member number {number}.").format(number=unknown[0]), field="players")
    seats: list[Seat] = []
    for number, who in enumerate(players):
        seat = (
            Seat(number=number, player=members[who])
            if isinstance(who, int)
            else Seat(number=number, label=clean_person_name(who, "players"))
        )
        if name_key(seat.name) in {name_key(other.name) for other in seats}:
            cause = (
                _("{name} cannot have two seats.")
                if isinstance(who, int) and who in players[:number]
                else _("The name {name} is taken at this table. Add an initial.")
            )
            raise Refused(cause.format(name=seat.name), field="players")
        seats.append(seat)
    return seats


def _require_ratable(club: Club | None, seats: Sequence[Seat]) -> None:
    if guest := next((seat for seat in seats if seat.player is None), None):
        raise Refused(_("{name} is a guest, so this game cannot be rated.").format(name=guest.name), field="rated")
    if not Club.objects.filter(pk=club.pk if club else 0, rated_games=True).exists():
        raise Conflict(_("This club rates only its tournaments’ games."), code="unrated_club")
