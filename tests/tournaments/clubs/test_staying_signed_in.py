from datetime import timedelta

import pytest
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db import OperationalError, connection
from django.db.models import F
from django.test.utils import CaptureQueriesContext


@pytest.fixture
def desk(night):
    path = f"/t/{night.tournament().key}/desk/"

    def visit(after_days=0):
        if after_days:
            Session.objects.update(expire_date=F("expire_date") - timedelta(days=after_days))
        return night.pages.get(path)

    return visit


def test_an_organizer_is_signed_out_only_after_two_weeks_away(desk):
    for _ in range(3):
        reply = desk(after_days=13)
        assert (reply.status_code, reply.cookies["sessionid"]["max-age"]) == (200, 14 * 24 * 3600)
    assert desk(after_days=15).status_code == 403


def test_refreshing_writes_nothing(desk):
    desk(after_days=1)
    with CaptureQueriesContext(connection) as queries:
        desk()
    assert {each["sql"].split()[0] for each in queries} == {"SELECT"}


def test_a_page_is_shown_even_if_the_session_cannot_be_renewed(desk):
    refused = []

    def refuse_renewal(execute, sql, *more):
        if sql.startswith('UPDATE "django_session" SET "session_data"'):
            refused.append(sql)
            raise OperationalError("database or disk is full")
        return execute(sql, *more)

    with connection.execute_wrapper(refuse_renewal):
        assert (desk(after_days=1).status_code, len(refused)) == (200, 1)


def test_a_session_stored_by_djangos_own_backend_still_works(night, desk):
    Session.objects.update(session_data=SessionStore().encode(dict(night.pages.session)))
    assert desk().status_code == 200
