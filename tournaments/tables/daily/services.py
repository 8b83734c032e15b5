"""Deals a club's deal of the day, seats members at it, and keeps each member to one play."""

from datetime import date
from typing import Final

from django.core.exceptions import PermissionDenied
from django.db import transaction

from engine.rules import changed_options, resolve
from engine.translation import gettext as _
from games import log
from games.services import FAIR_SHUFFLE, Writer, new_game
from tournaments.clubs import access, quotas
from tournaments.clubs.hosting import trials
from tournaments.common import live
from tournaments.common.dates import today_in
from tournaments.common.locking import lock_club
from tournaments.common.not_found import NotFound
from tournaments.common.visitors import Visitor
from tournaments.models import Club, DailyDeal, DailyPlay, Player, Seat, Table
from tournaments.tables.daily.moves import daily_move
from tournaments.tables.daily.selectors import SEAT, daily_games
from tournaments.tables.play import services as play_services

_SEATS: Final = 4


def play(*, club: Club, game: str, visitor: Visitor, by: quotas.Requester) -> tuple[Table, bool]:
    """Return the visitor's table for today's deal of a game, and whether it is new. The first to ask has it dealt."""
    if game not in daily_games():
        raise NotFound(_("There is no such game."))
    _member(visitor, club)
    day = today_in(club.time_zone)
    deals = club.daily_deals.filter(game=game, day=day)
    # Before anything is locked, so that no move elsewhere waits while the bot thinks.
    by_the_bot = None if deals.exists() else _deal_and_play(game)
    with transaction.atomic():
        lock_club(club.pk)
        # Again, since they may just have been merged or erased.
        player = _member(visitor, club)
        if begun := player.daily_plays.filter(deal__in=deals).select_related("table").first():
            return begun.table, False
        trials.require_room(club.pk, "games")
        quotas.count_game(by)
        deal = _store(club, game, day, by_the_bot) if by_the_bot and not deals.exists() else deals.get()
        live.notify(player)
        return _seat(deal, _same_cards(deal), player, visitor.device), True


def _member(visitor: Visitor, club: Club) -> Player:
    player = access.member_on(visitor, club.pk)
    if player is None:
        raise PermissionDenied(_("To play today’s deal, sign in on this device as one of the club’s members."))
    return player


def _deal_and_play(game: str) -> Writer:
    """Shuffle a new deal, and have the bot play it in every seat. As in duplicate, nobody chooses the contract."""
    options = {name: FAIR_SHUFFLE.choice(values) for name, values in daily_games()[game].items()}
    writer = new_game(rules=resolve(game, options, _SEATS), seats=_SEATS, dealer=FAIR_SHUFFLE.randrange(_SEATS))
    writer.between_deals = Writer.end
    assert writer.state.open
    if contracts := writer.state.open.plan.contracts:
        writer.add_move(FAIR_SHUFFLE.choice(contracts), by_bot=True)
    while not writer.state.over:
        writer.bot_move(daily_move(writer.state.open))
    return writer


def _store(club: Club, game: str, day: date, by_the_bot: Writer) -> DailyDeal:
    deal = club.daily_deals.create(game=game, day=day)
    _seat(deal, by_the_bot, None, "")
    return deal


def _same_cards(deal: DailyDeal) -> Writer:
    """Build a game that begins as the bot's play of this deal did, with its cards and any contract."""
    state = log.load(deal.plays.select_related("table__game").get(player=None).table.started_game)
    (dealt,), writer = state.deals, Writer.of_new_game(state.setup)
    assert dealt.cards
    writer.deal(dealt.cards)
    if dealt.plan.contracts:
        writer.add_move(dealt.moves[0], by_bot=True)
    return writer


def _seat(deal: DailyDeal, writer: Writer, player: Player | None, device: str) -> Table:
    """Save a game of this deal, with a table at which bots have every seat but the player's."""
    writer.save()
    setup = {"game": deal.game, "options": changed_options(writer.state.setup.rules, _SEATS)}
    table = Table.objects.create(game=writer.game, daily=deal, setup=setup)
    seats = Seat.objects.bulk_create(
        Seat(table=table, number=number, player=player, holder=device)
        if player and number == SEAT
        else Seat(table=table, number=number, bot=True)
        for number in range(_SEATS)
    )
    deal.plays.create(player=player, table=table)
    play_services.call_next(table, writer.game, seats)
    return table


def move_plays(player: Player, into: Player) -> None:
    """Give a merged record's plays to the record that is kept. Call it with the club locked.

    Where both played a deal, the first to be finished counts, or else the first to be begun: it was played unseen.
    """
    for deal in DailyDeal.objects.filter(plays__player=player).filter(plays__player=into):
        both = list(deal.plays.filter(player__in=(player, into)).select_related("table__game").order_by("pk"))
        finished = {each: at for each in both if (at := each.table.started_game.finished_at)}
        both.remove(min(finished, key=finished.__getitem__) if finished else both[0])
        _drop(*both)
    player.daily_plays.update(player=into)


def drop_unfinished(player: Player) -> None:
    """End the deals that a player has begun and can now never finish. They get no result."""
    for each in player.daily_plays.filter(table__game__finished_at=None).select_related("table"):
        _drop(each)


def _drop(spare: DailyPlay) -> None:
    with play_services.playing(spare.table) as (writer, __):
        if not writer.state.over:
            writer.end()
    live.notify(DailyDeal(pk=spare.deal_id))
    spare.delete()
