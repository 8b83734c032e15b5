"""Practice games against bots, from a fresh deal or from a position in a replay."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Final

from django.db import transaction
from django.utils.translation import gettext_lazy

from engine.bots.strong import strong_move
from engine.rules import changed_options
from engine.translation import gettext as _
from games import log
from games.models import Game
from games.review import steps
from games.services import FAIR_SHUFFLE, start_game, transcribe
from games.state import GameState
from tournaments.clubs import access, quotas
from tournaments.common.errors import Refused
from tournaments.common.visitors import Visitor
from tournaments.models import Seat, Table
from tournaments.tables.analysis import job_queue
from tournaments.tables.play import bots
from tournaments.tables.play import services as play_services
from tournaments.tables.replay.selectors import finished_deal
from tournaments.tables.rules.checks import checked_rules

LEVELS: Final = {"easy": gettext_lazy("Easy"), "medium": gettext_lazy("Medium"), "hard": gettext_lazy("Hard")}


@transaction.atomic
def start_practice(
    *,
    device: str,
    game: str,
    options: Mapping[str, object],
    table_size: int = 4,
    level: str = "easy",
    by: quotas.Requester | None = None,
) -> Table:
    rules = checked_rules(game, options, table_size)
    if by:
        quotas.count_game(by)
    started = start_game(rules=rules, seats=table_size, dealer=FAIR_SHUFFLE.randrange(table_size))
    return _seat(started, {"game": game, "options": dict(options), "level": level}, device, 0, by)


@transaction.atomic
def play_on(
    *,
    device: str,
    table: Table,
    deal: int,
    move: int,
    seat: int | None = None,
    level: str = "hard",
    by: quotas.Requester | None = None,
) -> Table:
    """Start a practice game from a copy of a game, up to so many moves of a finished deal.

    Unless `seat` is given, the visitor takes the seat that moves next.
    """
    if by:
        quotas.count_game(by)
    state = log.load(table.started_game)
    setup, deal_record = state.setup, finished_deal(state, deal)
    if not 0 <= move < len(deal_record.moves):
        raise Refused(_("Choose a position in which there is still a move to make."), field="move")
    if seat is not None and not 0 <= seat < setup.seats:
        raise Refused(_("This table has seats 0 to {last}.").format(last=setup.seats - 1), field="seat")
    so_far = GameState(setup)
    so_far.deals, so_far.open = state.deals[: deal - 1], replace(deal_record, moves=deal_record.moves[:move])
    writer = transcribe(so_far)
    writer.save()
    options = changed_options(setup.rules, setup.seats)
    settings: dict[str, object] = {"game": setup.rules.game, "options": options, "level": level}
    if table.daily_cards:
        settings["copied_daily"] = table.daily_cards
    return _seat(writer.game, settings, device, steps(setup, deal_record)[move].seat if seat is None else seat, by)


def _seat(game: Game, setup: Mapping[str, object], device: str, mine: int, by: quotas.Requester | None) -> Table:
    table = Table.objects.create(game=game, setup={**setup, "stranger": by.share if by else ""})
    table.owners.add(*access.players_on(Visitor(device=device)))
    seats = Seat.objects.bulk_create(
        Seat(table=table, number=number, guest=device if number == mine else "", bot=number != mine)
        for number in range(len(game.totals))
    )
    play_services.call_next(table, game, seats)
    return table


def thinks(table: Table) -> bool:
    """Return whether the bot's move at this table is slow work, which `job_queue` schedules."""
    return "level" in table.setup and job_queue.seats_to_move().filter(table=table).exists()


def think(*, table: Table, seq: int) -> None:
    """Make the bot's move in a practice game, if the game is still at event `seq`.

    The strong bot thinks with nothing locked, so `seq` is checked again before it moves.
    """
    game = table.started_game
    deal_record = log.load_recent(game).open
    if game.seq == seq and deal_record and deal_record.position:
        # A strong stand-in would make leaving pay.
        standing_in = game.turn in table.seats.exclude(guest="").values_list("number", flat=True)
        effort = None if standing_in else job_queue.EFFORTS.get(table.setup["level"])
        move = strong_move(deal_record.position.view(game.turn), seq, effort) if effort is not None else None
        bots.bot_move(table=table, seq=seq, move=move)
