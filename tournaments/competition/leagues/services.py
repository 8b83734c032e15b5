"""Services for starting a league's game, and for cancelling one."""

from collections.abc import Sequence
from random import Random

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils import timezone

from engine.translation import gettext as _
from games.services import FAIR_SHUFFLE, Writer
from tournaments.clubs import access
from tournaments.common import history, limits, live, snapshots, throttle
from tournaments.common.errors import Conflict, Refused
from tournaments.common.history import Action
from tournaments.common.locking import lock_open
from tournaments.common.stale_ratings import mark_result_stale
from tournaments.common.visitors import Visitor
from tournaments.competition.leagues.selectors import League
from tournaments.competition.results.rows import EntrantRow, entries_of
from tournaments.competition.rounds.stale_previews import drop_preview
from tournaments.competition.rounds.tables import add_table
from tournaments.models import Entrant, Player, Round, RoundPlan, Seat, Table, Tournament
from tournaments.tables.play import services as play_services
from tournaments.tables.play.league_games import everyone_has_moved, require_not_playing
from tournaments.tables.play.table_state import set_fields, set_verdict
from tournaments.tables.rules.checks import checked_rules


@transaction.atomic
def start_game(
    *,
    tournament: Tournament,
    visitor: Visitor | None,
    entrants: Sequence[int],
    real_cards: bool | None = None,
    rng: Random = FAIR_SHUFFLE,
) -> Table:
    """Seat these entrants in this order, and start their game. The visitor must be one of them, or an organizer.

    `real_cards` defaults to the tournament's setting. A simulation has no visitor.
    """
    lock_open(tournament)
    by = visitor.account if visitor else None
    starter = (
        None
        if not visitor or access.organizes(visitor, tournament.club_id)
        else _starter(tournament, visitor, entrants)
    )
    league = League.find(tournament)
    if league is None:
        raise Conflict(_("This tournament has no league. Its tables are drawn round by round."))
    if league.obstacle:
        raise league.obstacle
    entries = _checked_entries(league, entrants)
    players = [player for entry in entries.values() for player in entry.players]
    require_not_playing(tournament.pk, entrants, players)
    if league.tables.count() >= limits.LEAGUE_GAMES:
        raise Conflict(_("The league has reached its limit of games: {number:,}.").format(number=limits.LEAGUE_GAMES))
    if starter:
        cause = _("You have started too many league games.")
        throttle.attempt("start a league game", {f"member {starter.pk}": limits.LEAGUE_STARTS}, cause=cause)
    # Smaller tables play the deals of the usual size, so that their games are as long.
    rules = checked_rules(tournament.game, tournament.options, max(len(players), tournament.table_size))
    drop_preview(tournament)
    round, values = league.stage.rounds.first(), snapshots.Snapshot()
    if round is None:
        round = _new_round(league)
        values = snapshots.of_rounds(Round.objects.filter(pk=round.pk))
    round.tournament = tournament
    real_cards = tournament.real_cards if real_cards is None else real_cards
    table = add_table(
        round=round,
        entrants=entrants,
        entries=entries,
        rules=rules,
        real_cards=real_cards,
        by_player=bool(starter),
        rng=rng,
    )
    values |= snapshots.of_tables(Table.objects.filter(pk=table.pk))
    if starter:
        history.record(tournament, Action.GAME_STARTED_BY, None, starter, table=table, values=values)
    else:
        history.record(tournament, Action.GAME_STARTED, by, table=table, values=values)
    for player in players:
        live.notify(Player(pk=player))
    return table


def _starter(tournament: Tournament, visitor: Visitor, entrants: Sequence[int]) -> Player:
    """Return the player whom the visitor is signed in as, requiring them to be at the table."""
    mine = access.entries_on(visitor).filter(tournament=tournament).values_list("pk", flat=True)
    if set(mine).isdisjoint(entrants):
        raise PermissionDenied(_("Only an organizer, or an entrant who plays in it, can start a league game."))
    return access.players_on(visitor).get(club=tournament.club_id)


def _checked_entries(league: League, entrants: Sequence[int]) -> dict[int, EntrantRow]:
    """Return the entrants' rows, refusing unless they may play and make a table."""
    entries = entries_of(league.tournament)
    for seat, entrant in enumerate(entrants):
        if entrant not in entries:
            raise Refused(_("Choose entrants of this league who have not left it."), field="entrants")
        name, status = entries[entrant].name, entries[entrant].status
        if entrant in entrants[:seat]:
            raise Refused(_("{name} cannot have two seats.").format(name=name), field="entrants")
        if status != Entrant.Status.PRESENT:
            fault = _("{name} cannot play: {status}.").format(name=name, status=Entrant.Status(status).label)
            raise Refused(fault, field="entrants")
    sizes, counted = league.sizes, league.tournament.table_sizes.counted
    if len(entrants) not in sizes:
        fault = _("A game needs {fewest} to {most}.") if len(sizes) > 1 else _("A game needs {most}.")
        raise Refused(fault.format(fewest=sizes[0], most=counted(sizes[-1])), field="entrants")
    return {entrant: entries[entrant] for entrant in entrants}


def _new_round(league: League, withdrawn: bool = False) -> Round:
    now = timezone.now()
    round = Round.objects.create(
        tournament=league.tournament,
        stage=league.stage,
        number=1,
        name="League",
        started_at=now,
        withdrawn_at=now if withdrawn else None,
    )
    RoundPlan.objects.create(round=round)
    return round


@transaction.atomic
def cancel_game(*, table: Table, visitor: Visitor) -> None:
    """Cancel a league game, so that it counts for nothing and its players are free.

    An organizer can cancel any, and a player one that has not got under way. If a real-card game has a deal on its
    sheet, a player only stops it and disputes it, so that a loser cannot make a result vanish.
    """
    if not table.league:
        raise Refused(_("Only a league game can be cancelled."))
    tournament, organizer = table.of_tournament, access.manages_table(visitor, table)
    lock_open(tournament)
    table.refresh_from_db(fields=["round"])
    with play_services.playing(table) as (writer, seats):
        mine = visitor.seat_among(seats)
        if not (organizer or mine):
            raise PermissionDenied(_("Only this table’s players and the organizer can cancel its game."))
        if table.round and table.round.withdrawn_at:
            return
        if (league := League.of(tournament)).closed:
            raise Conflict(_("The league is closed."), code="league_closed")
        if not organizer:
            _require_cancellable(table, writer, seats)
        if not writer.state.over:
            writer.end()
    player = None if organizer or not mine else mine.player
    if mine and player and writer.game.deals_finished:
        set_verdict(table, Table.Confirmation.DISPUTED, disputed_by=mine.number, called_at=timezone.now(), draft=None)
        history.record(tournament, Action.GAME_STOPPED_BY, None, player, table=table)
        return
    drop_preview(tournament)
    values = _set_aside(league, table)
    mark_result_stale(table, writer.game.finished_at)
    action, by = (Action.GAME_CANCELLED_BY, None) if player else (Action.GAME_CANCELLED, visitor.account)
    history.record(tournament, action, by, player, table=table, values=values)


def _require_cancellable(table: Table, writer: Writer, seats: Sequence[Seat]) -> None:
    game = writer.game
    if writer.state.over:
        raise Conflict(_("This game is over. Dispute its result, or call the organizer."), code="game_over")
    ruled_on = game.forfeited or game.penalties
    if ruled_on or everyone_has_moved(seats) or (game.deals_finished and not table.uses_scorepad(game)):
        raise Conflict(_("This game is under way, so only the organizer can cancel it."), code="under_way")


def _set_aside(league: League, table: Table) -> snapshots.Snapshot:
    """Put the table in a withdrawn round, where its log stays but decides nothing, and return that for the history.

    With its only game cancelled, the league has not begun.
    """
    values = snapshots.of_removal("table", [table.pk])
    if league.tables.exclude(pk=table.pk).exists():
        withdrawn = Round._base_manager.filter(stage=league.stage, number=1).exclude(withdrawn_at=None).first()
        set_fields(table, round=withdrawn or _new_round(league, withdrawn=True))
    else:
        values |= snapshots.of_removal("round", [league.round_id])
        league.stage.rounds.update(withdrawn_at=timezone.now())
    set_verdict(table, "", called_at=None, draft=None)
    return values
