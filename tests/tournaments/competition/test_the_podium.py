"""A finished event's podium, and the titles of its places."""

import re

from django.utils.html import strip_tags

from tests.club import by_number, correct, entrant, finish_tables, numbered
from tournaments.competition.draw.stages import StagePlan
from tournaments.competition.entrants import attendance
from tournaments.competition.results import publishing


def cup(night, rounds, *stages, count=4):
    settings = {"stages": stages or [StagePlan("knockout", advance=1, third_place=True)]}
    tournament = night.tournament(names=numbered(count), table_size=2, max_hand=1, settings=settings)
    for _ in range(rounds):
        finish_tables(night.start(tournament), by_number)
    return tournament


def podium(night, tournament, query=""):
    found = re.search(r'id="podium".*?>(.*?)</section>', night.pages.get(f"/t/{tournament.key}/{query}").text, re.S)
    return found and " ".join(strip_tags(found[1].replace("><", "> <")).split())


def rows(night, tournament):
    found = night.api.get(f"/api/tournaments/{tournament.key}/standings/").json()["results"]
    return [(row["finish"], row["reached"]) for row in found]


def test_a_final_names_its_winner_while_the_stored_rows_keep_their_meaning(night):
    tournament = cup(night, 1)
    assert (podium(night, tournament), {finish for finish, _ in rows(night, tournament)}) == (None, {""})
    finish_tables(night.start(tournament), by_number)
    assert re.fullmatch(
        r"1 Winner P01 2 Runner-up (P0.) 3 Third place P0. The final P01 −1 \1 −.", podium(night, tournament)
    )
    assert podium(night, tournament, "?after=1") is None
    assert rows(night, tournament) == [
        ("Winner", "Final"),
        ("Runner-up", "Final"),
        ("Third place", "Third place"),
        ("Fourth place", "Third place"),
    ]
    publishing.publish(tournament=tournament, by=night.account)
    assert [row["reached"] for row in tournament.editions.get().rows[:2]] == ["Final", "Final"]
    for page in ("", "editions/1/", "print/standings/", "projector/"):
        assert "Runner-up" in night.pages.get(f"/t/{tournament.key}/{page}").text


def test_the_podium_follows_corrections_and_disqualifications(night):
    tournament = cup(night, 2, StagePlan("knockout", advance=1))
    final = tournament.tables.last()
    assert re.search(r"Winner P01 .* 3 Third place P0. P0. The final", podium(night, tournament))
    correct(night, final, "forfeit", seat=final.seats.get(player__name="P01").number)
    assert re.search(r"Runner-up P01 .* P01 forfeit$", podium(night, tournament))
    attendance.set_status(entrant=entrant(tournament, "P01"), by=night.account, status="disqualified")
    assert "P01" not in podium(night, tournament).partition("The final")[0]


def test_a_final_that_was_never_played_has_no_winner(night):
    tournament = cup(night, 1)
    publishing.publish(tournament=tournament, by=night.account)
    assert podium(night, tournament) is None
    assert "Winner" not in night.pages.get(f"/t/{tournament.key}/editions/1/").text


def test_an_event_with_no_knockout_has_its_podium_once_published(night):
    tournament = cup(night, 2, StagePlan("rotation", 1), StagePlan("rotation", 1, cut=2))
    assert podium(night, tournament) is None
    publishing.publish(tournament=tournament, by=night.account)
    assert re.search(r"^1 Winner P01 2 Runner-up (P0.) .* The final P01 −1 \1", podium(night, tournament))


def test_the_format_pages_main_button_takes_the_suggestion_until_a_format_is_chosen(night):
    tournament = night.tournament("trix", names=numbered(16, pairs=True), partners=True, kingdoms=1)
    page = night.pages.get(f"/t/{tournament.key}/format/").text
    to, name = re.search(r'action="([^"]+)"[^>]*>\s*<input[^>]*><button class="primary" name="(\w+)"', page).groups()
    assert "button primary" not in page
    assert night.pages.post(to, {name: ""}).url == f"/t/{tournament.key}/links/"
    assert [plan.format for plan in tournament.plans][-1] == "knockout"
    night.api.put(f"/api/tournaments/{tournament.key}/stages/", {"stages": [{"format": "rotation", "rounds": 3}]})
    assert len(tournament.plans) == 1
    assert "Next: hand out links" in night.pages.get(f"/t/{tournament.key}/format/").text
