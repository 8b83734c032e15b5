"""Each SQL statement of a request fails in turn, and the database stays as it was."""

from contextlib import suppress
from itertools import count

import pytest
from django.apps import apps
from django.db import OperationalError, connection, transaction

from tests.club import correct, enter, game_of, play_moves, takes_all
from tournaments.competition.rounds import previews


def everything():
    return {model: list(model._base_manager.order_by("pk").values_list()) for model in apps.get_models(True)}


def survives_each_failure(request):
    """Gives the number of its writes. Only a failure after the last of them may leave anything changed."""
    before, changed = everything(), []
    for doomed in count():
        statements = []

        def fail(execute, sql, *more, doomed=doomed, statements=statements):
            # These stand for the transaction itself, since a test runs inside one.
            if "SAVEPOINT" not in sql:
                statements.append(sql)
                if len(statements) == doomed + 1:
                    raise OperationalError("disk full")
            return execute(sql, *more)

        with transaction.atomic():
            with connection.execute_wrapper(fail), suppress(OperationalError):
                assert request().status_code < 300
            after = everything()
            transaction.set_rollback(True)
        if len(statements) <= doomed:
            assert after != before
            writes = [number for number, sql in enumerate(statements) if sql.startswith(("INSERT", "UPDATE", "DELETE"))]
            assert all(number > writes[-1] for number in changed), "a failure left part of it written"
            return len(writes)
        changed += [doomed] * (after != before)


@pytest.mark.parametrize("moves_before", [1, 11, 19], ids=["a bid", "a deal's last card", "a game's last card"])
def test_a_move(night, moves_before):
    table, phones = night.table(max_hand=2, settings={"move_seconds": 30})
    play_moves(table, phones, moves_before)
    phone, game = phones[game_of(table).turn], game_of(table)
    body = {"move": phone.sees(table).view.legal[0], "seq": game.seq}
    assert survives_each_failure(lambda: phone.api.post(f"/api/tables/{table.key}/moves/", body)) >= 3


def test_a_correction(night):
    table, _ = night.table(max_hand=2, settings={"real_cards": True})
    for deal, size in ((1, 2), (2, 1)):
        enter(night.api, table, deal, takes_all(0, size))
    assert survives_each_failure(lambda: correct(night, table, "tally", deal=1, tally=takes_all(1, 2))) >= 5


def test_a_round_start(night):
    tournament = night.tournament(names=list("ABCDEFGH"), settings={"move_seconds": 30, "round_minutes": 60})
    previews.draw_round(tournament=tournament)
    assert survives_each_failure(lambda: night.api.post(f"/api/tournaments/{tournament.key}/rounds/1/start/")) >= 8
