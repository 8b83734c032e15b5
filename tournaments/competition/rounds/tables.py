"""Seating entrants at a round's tables, and dealing there."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from random import Random

from django.db.models import Max

from engine.rules import Rules
from games.services import FAIR_SHUFFLE, Writer, new_game
from tournaments.clubs.hosting import trials
from tournaments.competition.results.rows import EntrantRow
from tournaments.models import MoveClock, Round, Seat, Table, Tournament
from tournaments.tables.clocks import move_clocks
from tournaments.tables.play import services as play_services


def build_seats(
    tournament: Tournament, table: Table, entrants: Sequence[int], entries: Mapping[int, EntrantRow]
) -> list[Seat]:
    """Build a table's seats without saving them.

    Partners sit opposite each other. If the tournament fills tables with bots, they take the seats that Trix cannot
    leave empty.
    """
    sides = tournament.table_sizes.largest if tournament.fill_with_bots else len(entrants)
    seats = []
    for number in range(sides * (2 if tournament.partners else 1)):
        person, side = divmod(number, sides)
        entrant = entrants[side] if side < len(entrants) else None
        player = entries[entrant].players[person] if entrant else None
        seats.append(Seat(table_id=table.pk, number=number, entrant_id=entrant, player_id=player, bot=not entrant))
    return seats


def deal_at(
    tournament: Tournament,
    tables: Sequence[Table],
    rules: Rules,
    rng: Random = FAIR_SHUFFLE,
    seed: int | None = None,
    absent: Collection[int] = (),
) -> None:
    """Start the game at each of these seated tables, with its move clock.

    With a `seed`, they all get the same cards. `absent` holds the players whose last game the bot finished.
    """
    seats = defaultdict(list)
    for seat in Seat.objects.filter(table__in=tables):
        seats[seat.table_id].append(seat)
    games = [
        new_game(
            rules=rules,
            seats=len(seats[table.pk]),
            rng=rng if seed is None else Random(seed),
            real_cards=table.real_cards,
            duplicate=table.duplicate,
        )
        for table in tables
    ]
    Writer.save_new(games)
    for table, writer in zip(tables, games, strict=True):
        table.tournament, table.game = tournament, writer.game
    Table.objects.bulk_update(tables, ["game"], batch_size=100)
    if tournament.move_seconds:
        MoveClock.objects.bulk_create(move_clocks.new_clock(table, seats[table.pk], absent) for table in tables)
    for table in tables:
        play_services.call_worker(table, table.started_game, seats[table.pk])


def add_table(
    *,
    round: Round,
    entrants: Sequence[int],
    entries: Mapping[int, EntrantRow],
    rules: Rules,
    real_cards: bool,
    group: int | None = None,
    match: int | None = None,
    by_player: bool = False,
    rng: Random = FAIR_SHUFFLE,
) -> Table:
    """Add a table to a round that has started, and start its game. The caller records it in the history.

    Started `by_player`, it has no clock until everyone has moved, or one person could have the bot play for the others.
    """
    tournament = round.tournament
    number = (round.tables.aggregate(last=Max("number"))["last"] or 0) + 1
    league = round.stage.plan.league
    table = round.tables.create(
        tournament=tournament, number=number, group=group, match=match, real_cards=real_cards, league=league
    )
    trials.require_room(tournament.club_id, "games")
    Seat.objects.bulk_create(build_seats(tournament, table, entrants, entries))
    deal_at(tournament, [table], rules, rng)
    if by_player:
        MoveClock.objects.filter(table=table).delete()
    return table
