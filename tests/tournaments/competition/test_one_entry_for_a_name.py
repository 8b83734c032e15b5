"""An entry keeps its name when a substitute plays for it, so no other entry may take that name."""

from tests.club import entrant, numbered
from tests.tournaments.competition.test_right_places import set_status


def post(night, tournament, path, **body):
    return night.api.post(f"/api/tournaments/{tournament.key}/{path}", body)


def entered(tournament):
    return sorted(each.name for each in tournament.entrants.all())


def after_one_round(night):
    tournament = night.tournament(names=numbered(4), max_hand=1)
    night.play_round(tournament)
    return tournament


def test_an_entry_that_a_leaver_takes_over_keeps_its_own_name(night):
    tournament = after_one_round(night)
    set_status(night, tournament, "P01", "withdrawn")
    post(night, tournament, "entrants/", names=["P05"])
    reply = post(night, tournament, f"entrants/{entrant(tournament, 'P05').pk}/substitute/", name="P01")
    assert [player["name"] for player in reply.json()["players"]] == ["P01"]
    assert entered(tournament) == numbered(5)


def test_a_name_whose_substitute_has_withdrawn_is_not_entered_again(night):
    tournament = after_one_round(night)
    post(night, tournament, f"entrants/{entrant(tournament, 'P01').pk}/substitute/", name="P05")
    set_status(night, tournament, "P01", "withdrawn")
    reply = post(night, tournament, "entrants/", names=["P01"])
    assert entered(tournament) == numbered(4)
    assert "P01 is already entered and has a substitute" in reply.json()["detail"]
