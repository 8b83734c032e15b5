"""Reads what keeping score starts from, and the kitchen tables that are waiting for someone."""

from collections import Counter
from datetime import timedelta
from itertools import islice
from typing import Any, Final

import orjson
from django.db.models import Case, Exists, F, OuterRef, Q, QuerySet, When
from django.utils import timezone

from games.variants import DEFAULT_GAME
from tournaments.clubs import access
from tournaments.common.former_members import stored_form
from tournaments.common.names import name_key
from tournaments.common.search import Search, find_names
from tournaments.common.visitors import Visitor
from tournaments.models import Club, Seat, SheetWriter, Table
from tournaments.tables.namesakes import namesakes
from tournaments.tables.selectors import tables_held_by, with_seats

_SUGGESTED: Final = 9
# After this long without a deal, a game is no longer what its players are doing now.
_LEFT_ALONE: Final = timedelta(hours=6)


def usual_rules(club: Club | None) -> dict[str, Any]:
    """Return the `game` and `options` most played in the club's last ten kitchen tables and last three tournaments.

    Of equally common ones, the latest kitchen table's come first. With no club, it is the classic default game.
    """
    played: list[tuple[str, dict[str, Any]]] = []
    if club:
        setups = club.tables.kitchen().filter(voided_at=None).order_by("-pk").values_list("setup", flat=True)[:10]
        played += [(each["game"], each["options"]) for each in setups]
        played += club.tournaments.filter(discarded_at=None).order_by("-pk").values_list("game", "options")[:3]
    counts = Counter(orjson.dumps(each, option=orjson.OPT_SORT_KEYS) for each in played)
    game, options = orjson.loads(counts.most_common(1)[0][0]) if counts else (DEFAULT_GAME, {})
    return {"game": game, "options": options}


def recent_tables(club: Club | None, visitor: Visitor) -> list[Table]:
    """Return the visitor's latest tables in this club, or outside any, with kitchen tables first.

    An organizer who is not a player gets the club's latest kitchen tables.
    """
    if club and not access.players_on(visitor).filter(club=club).exists():
        return list(with_seats(club.tables.kitchen().order_by("-pk"))[:12])
    where = Q(club=club) | Q(tournament__club=club) if club else Q(club=None, tournament=None, real_cards=True)
    found = tables_held_by(visitor).filter(where).order_by("-pk")[:12]
    return sorted(found, key=lambda table: table.kind != Table.Kind.KITCHEN)


def suggest_players(club: Club | None, recent: list[Table], seated: list[str], typed: str = "") -> list[str]:
    """Return names to offer for a seat: the company at these recent tables, and then other members.

    They are those that a search for `typed` finds, without those already `seated`.
    """
    search, taken = Search(typed), {name_key(name) for name in seated}
    names = [
        stored_form(seat.name)
        for table in recent
        for seat in table.seats.all()
        if (seat.player and not seat.player.erased) or (seat.label and table.kind == Table.Kind.KITCHEN)
    ]
    names = [name for name in names if search.finds(name)]
    if club:
        members = find_names(access.with_membership(club.members), typed).values()
        names += sorted(members, key=lambda name: not search.begins(name))
    return list(islice((name for name in dict.fromkeys(names) if name_key(name) not in taken), _SUGGESTED))


def identify(club: Club | None, names: list[str]) -> list[int | str]:
    """Replace each name that can be only one member's with that member's id. The rest are guests."""
    found = namesakes(club.pk if club else None, names)
    return [min(found[name]) if len(found.get(name, ())) == 1 else name for name in names]


def being_scored(visitor: Visitor) -> QuerySet[Table]:
    """Return the kitchen tables at which the visitor is playing now, latest first."""
    lately = timezone.now() - _LEFT_ALONE
    return tables_held_by(visitor).filter(
        tournament=None, real_cards=True, game__finished_at=None, game__moved_at__gt=lately
    )


def to_confirm(visitor: Visitor) -> QuerySet[Table]:
    """Return the kitchen tables whose result someone else has written, and the visitor's side has yet to confirm."""
    writers = SheetWriter.objects.filter(table=OuterRef("table"))
    waiting = Table.objects.kitchen().filter(verdict=Table.Confirmation.UNCONFIRMED, voided_at=None)
    seats = Seat.objects.filter(player__in=access.players_on(visitor), table__in=waiting).alias(
        side=Case(When(table__setup__options__partners=True, then=F("number") % 2), default=F("number") + 0)
    )
    asked = seats.filter(
        Exists(writers.filter(Q(side=None) | ~Q(side=OuterRef("side")))),
        ~Exists(writers.filter(side=OuterRef("side"), confirmed_seq=OuterRef("table__game__seq"))),
    )
    return with_seats(Table.objects.filter(pk__in=asked.values("table")).order_by("-pk"))


def calling(clubs: QuerySet[Club]) -> QuerySet[Table]:
    """Return these clubs' kitchen tables that are disputed or are calling an organizer, oldest first."""
    return unsettled(clubs).filter(Q(verdict=Table.Confirmation.DISPUTED) | Q(called_at__isnull=False))


def unsettled(clubs: QuerySet[Club]) -> QuerySet[Table]:
    """Return these clubs' kitchen tables that an organizer can settle: disputes and calls, and then the unconfirmed."""
    wanted = Q(verdict__in=(Table.Confirmation.DISPUTED, Table.Confirmation.UNCONFIRMED)) | Q(called_at__isnull=False)
    found = Table.objects.kitchen().filter(wanted, club__in=clubs, voided_at=None)
    return with_seats(found.order_by(F("called_at").asc(nulls_last=True), "-pk"))
