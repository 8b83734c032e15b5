"""Whatever decides a place is in the history with its values, and `verify` holds the rows to it."""

import io
import json
from zipfile import ZipFile

import pytest
from django.core.management import CommandError, call_command
from django.db import IntegrityError, transaction

from tests.club import correct, entrant, numbered
from tests.spreadsheets import content
from tournaments.competition.draw.stages import StagePlan
from tournaments.competition.entrants import attendance
from tournaments.maintenance import merging
from tournaments.models import Entrant, HistoryEntry, Round, RoundPlan, Seat, Stage, Table, Tournament


def swap_two_seats():
    one, other = Seat.objects.order_by("pk")[:2]
    for seat, number in ((one, 9), (other, one.number), (one, other.number)):
        Seat.objects.filter(pk=seat.pk).update(number=number)


TAMPERINGS = {
    "seats": swap_two_seats,
    "left": lambda: Seat.objects.update(left=Seat.objects.first().player),
    "status": lambda: Entrant.objects.update(status="disqualified"),
    "lot": lambda: Entrant.objects.update(lot=1),
    "seed": lambda: Entrant.objects.update(seed=1),
    "player_for": lambda: Entrant.objects.update(player_for=Seat.objects.first().player),
    "ranking": lambda: Tournament.objects.update(ranking="score"),
    "tie_breaks": lambda: Tournament.objects.update(tie_breaks=[]),
    "stages": lambda: Stage.objects.filter(number=2).update(cut=8),
    "replacements": lambda: RoundPlan.objects.update(replacements=[[1, 2, None, 0]]),
    "sitting_out": lambda: Round.sitting_out.through.objects.all().delete(),
    "group": lambda: Table.objects.update(group=1),
    "not stored": lambda: Round.objects.update(withdrawn_at=Round.objects.get().started_at),
}


@pytest.fixture
def played(night):
    stages = [StagePlan("swiss", 1), StagePlan("knockout", cut=4, seeding="previous")]
    tournament = night.tournament("trix", numbered(9), settings={"stages": stages, "real_cards": True})
    tables = night.start(tournament)
    for table in tables:
        correct(night, table, "totals", totals=[200, 50, -100, -150])
    return tournament, tables


@pytest.mark.parametrize("word", TAMPERINGS)
def test_verify_notices_a_row_changed_behind_its_back(night, played, word):
    night.tampered, said = True, io.StringIO()
    TAMPERINGS[word]()
    with pytest.raises(CommandError):
        call_command("verify", stdout=said)
    assert word in said.getvalue().replace("'left'", "left")


def test_a_later_change_does_not_cover_up_an_earlier_one(night, played):
    night.tampered = True
    Entrant.objects.update(lot=1)
    attendance.set_status(entrant=entrant(played[0], "P01"), by=night.account, status="withdrawn")
    with pytest.raises(CommandError, match="Differences found: 9"):
        call_command("verify")


def test_reseating_substitutes_and_merges_agree_with_the_history(night, played):
    tournament, (one, other) = played
    sitter = tournament.rounds.get().sitting_out.get()
    for player in (other.seats.first().player_id, sitter.player_id):
        assert correct(night, one, "reseat", seat=0, player=player).status_code == 201
    attendance.substitute(entrant=sitter, by=None, player_id=sitter.player_id, name="Nadim")
    spelling = night.club.players.create(name="P. 02", name_key="p. 02")
    merging.merge(player=night.club.players.get(name="P02"), into=spelling)
    said = io.StringIO()
    call_command("verify", stdout=said)
    assert "agrees" in said.getvalue()


def test_the_values_cannot_be_changed(night, played):
    with pytest.raises(IntegrityError, match="append-only"), transaction.atomic():
        HistoryEntry.objects.update(values=None)


def test_the_archive_has_the_seating_with_its_names(night, played):
    archive = ZipFile(io.BytesIO(content(night.api.get(f"/api/clubs/{night.club.slug}/archive.zip"))))
    (name,) = (each for each in archive.namelist() if each.endswith("history.jsonl"))
    started = next(each for each in map(json.loads, archive.open(name)) if each["action"] == "round_started")
    people, table = json.loads(archive.read("people.json")), played[1][0]
    seats = started["values"]["table"][str(table.pk)]["seats"]
    assert [people[str(seat["player"])] for seat in seats] == [seat.name for seat in table.seats.all()]
