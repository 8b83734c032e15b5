"""The posters of one table: its result, and a position in its replay."""

from engine.translation import gettext as _
from engine.translation import ngettext
from games.models import Game
from games.numbers import number
from games.variants import variant_of
from tournaments.common.not_found import NotFound
from tournaments.common.web.formatting import moment
from tournaments.exchange.sharing.events import path_to
from tournaments.exchange.sharing.posters import Block, Body, Hand, Position, Poster, Ranking, Row
from tournaments.models import Table
from tournaments.tables.play.selectors import SeatDetail, sides_of
from tournaments.tables.replay.selectors import get_replay
from tournaments.tables.selectors import with_seats


def has_result(table: Table, game: Game) -> bool:
    """Return whether a table's game is over, with a score that has not been voided or withdrawn."""
    annulled = table.voided_at or (table.round and table.round.withdrawn_at)
    return bool(game.finished_at and game.deals_counted and not annulled)


def standing_of(table: Table) -> str:
    """Return a word for a result that is unconfirmed or disputed, or else ""."""
    return {"unconfirmed": _("unconfirmed"), "disputed": _("disputed")}.get(table.verdict, "")


def rows_at(table: Table, by_place: bool = False) -> list[Row]:
    """Return a table's sides, in seat order or by place, with their totals once it has a result."""
    seats, game = list(table.seats.all()), table.started_game
    details = [
        SeatDetail(each.number, each.name, game.totals[each.number], forfeited=each.number in game.forfeited)
        for each in seats
    ]
    sides = sides_of(details, table.partners)
    return [
        Row(
            str(side.place) if by_place else "",
            [seats[each].name for each in side.seats],
            entrant.team if (entrant := seats[side.seats[0]].entrant) else "",
            [number(side.total)] if has_result(table, game) and not side.forfeited else [],
            _("forfeit") if side.forfeited else "",
            medal=int(by_place and side.place == 1 and not side.forfeited),
        )
        for side in (sorted(sides, key=lambda side: side.place) if by_place else sides)
    ]


def result_poster(table: Table) -> Poster:
    """Return a finished game's places and totals."""
    table = with_seats(Table.objects.filter(pk=table.pk)).get()
    if not has_result(table, table.started_game):
        raise NotFound(_("This table has no result."))
    game, club = table.started_game, (table.tournament or table).club
    assert game.finished_at
    block = Block("", rows_at(table, by_place=True))
    count, notes = game.deals_played, []
    if game.ended_early:
        notes.append(
            ngettext("It ended after {count} deal.", "It ended after {count} deals.", count).format(count=count)
        )
    subtitle = " · ".join(filter(None, [_("Result"), standing_of(table)]))
    # An imported game ends on the day of its import.
    day = "" if table.fingerprint else moment(game.finished_at, club.time_zone if club else "UTC", "date")
    return _poster(table, subtitle, day, Ranking([block]), table.get_absolute_url())._replace(notes=notes)


def position_poster(table: Table, deal: int, move: int, seat: int | None) -> Poster:
    """Return a position of a finished deal, with all hands or only what `seat` saw."""
    detail = get_replay(table, deal, move, seat)
    if (view := detail.view) is None:
        raise NotFound(_("This deal was played with real cards, so it has a tally and no moves."))
    diagram, count = variant_of(detail.rules).diagram(view), len(detail.seats)
    trick = view.trick or next(reversed(view.tricks), None)
    played = {(trick.leader + at) % count: card for at, card in enumerate(trick.cards)} if trick else {}
    hands = []
    for turn in range(count):
        number = ((seat or 0) + (turn if diagram.clockwise else -turn)) % count
        held = detail.hands[number]
        cards = diagram.face_up[number] if held is None else held
        name, note, hidden = detail.seats[number].name, diagram.notes[number], view.held[number] - len(cards)
        hands.append(Hand(name, note, cards, hidden, played.get(number), view.turn == number))
    where = _("Deal {deal}, move {move} of {moves}").format(deal=deal, move=move, moves=len(detail.steps))
    subtitle = where if move else _("Deal {number}, as dealt.").format(number=deal).rstrip(".")
    path = path_to("replay", table.key, deal, move, seat=seat)
    return _poster(table, subtitle, diagram.title, Position(hands, diagram.turned, diagram.rows), path)


def _poster(table: Table, subtitle: str, detail: str, body: Body, path: str) -> Poster:
    """Head a table's poster. Outside a tournament it names no club, since the table's page does not."""
    if tournament := table.tournament:
        details = [
            str(tournament.pool.label),
            table.title,
            detail,
            _("invented people") if tournament.club.invented else "",
        ]
        return Poster(tournament.club.name, tournament.name, subtitle, [*filter(None, details)], body, path)
    return Poster("", table.game_title, subtitle, [*filter(None, [str(table.kind.label), detail])], body, path)
