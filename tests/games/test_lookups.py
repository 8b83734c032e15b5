"""The plain SQL of a move gives what the ORM gives."""

import pytest
from django.apps import apps
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.lookups import look_up, stored_fields
from games.models import Game
from tests.club import NAMES
from tournaments.models import Seat, Table


def values(row):
    return row and {field.name: repr(getattr(row, field.attname)) for field in row._meta.concrete_fields}


@pytest.mark.parametrize(
    ("model", "name", "attribute", "related", "count"),
    [(Table, "key", "key", "tournament", 1), (Seat, "table", "pk", "player", 4), (Game, "pk", "game_id", "", 1)],
)
def test_a_lookup_gives_the_orms_rows_in_one_query(
    night, django_assert_num_queries, model, name, attribute, related, count
):
    # The fourth seat is a bot's, and has no player.
    (table,) = night.start(night.tournament("trix", NAMES[:3], settings={"fill_with_bots": True}))
    value = getattr(table, attribute)

    def described(rows):
        return [(values(row), related and values(getattr(row, related)), row._state.adding) for row in rows]

    expected = described(model.objects.filter(**{name: value}))
    with django_assert_num_queries(1):
        assert described(look_up(model, name, value, related)) == expected
    assert len(expected) == count


def test_a_value_is_never_read_as_sql(night):
    night.table()
    assert look_up(Table, "key", "' OR ''='") == []


def test_a_lock_is_asked_for_where_the_database_has_them(night):
    table, _ = night.table()
    with CaptureQueriesContext(connection) as queries:
        look_up(Game, "pk", table.game_id, lock=True)
    assert queries[0]["sql"].endswith("FOR UPDATE") == connection.features.has_select_for_update


def test_stored_fields_are_the_ones_that_django_keeps_in_a_row():
    for model in apps.get_models(include_auto_created=True):
        assert stored_fields(model) == list(model._meta.concrete_fields)
