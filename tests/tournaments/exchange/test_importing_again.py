"""A file that is imported again adds only what is new, whatever has happened since. Its people are invented."""

import io
import zipfile

from tests.club import ClubNight
from tests.spreadsheets import content, upload
from tests.tournaments.exchange.importing import stored_games
from tests.tournaments.exchange.test_past_results import by_openskill, ratings
from tournaments.models import PastGame

D = "2024-03-15"
WIDE = f"date,Ala,Omar,Ruth\n{D},9,5,\n{D},9,5,\n{D},10,20,30"


def send(night, data, query=""):
    return upload(night, f"clubs/{night.club.slug}/past-imports/?game=planowanie&{query}", data).json()


def counts(reply):
    return reply.get("added"), reply.get("known")


def member(night, name):
    return night.club.members.get(name=name).pk


def exported(night, pool="planowanie"):
    archive = zipfile.ZipFile(io.BytesIO(content(night.api.get("/api/clubs/cafe/archive.zip"))))
    return archive.read(f"past-results-{pool}.csv")


def test_games_with_no_label_are_known_by_their_contents_and_by_which_such_row_they_are(night):
    assert counts(send(night, WIDE)) == (3, 0)
    assert counts(send(night, f"date,Ruth,Omar,Ala\n{D},30,20,10\n{D},,5,9")) == (0, 2)
    assert counts(send(night, f"{WIDE}\n{D},9,5,")) == (1, 3)
    assert counts(send(night, f"date,game,player,score\n{D},7,Omar,5\n,,Ala,9")) == (0, 1)
    corrected = send(night, WIDE.replace("30", "31"), "dry_run=true")
    assert counts(corrected) == (1, 2)
    for reply in (corrected, send(night, WIDE.replace("Ruth", "Sam"), "dry_run=true")):
        assert "Line 4: an imported game of that day has these players or scores" in reply["notes"][-1]


def test_another_table_with_the_same_places_is_not_taken_for_a_renamed_one(night):
    send(night, f"date,first,second,third\n{D},Ala,Omar,Ruth")
    assert counts(send(night, f"date,first,second,third\n{D},Ala,Sam,Tarek")) == (1, 0)


def test_a_file_that_was_renumbered_respelt_or_left_behind_by_a_rename_adds_only_its_new_game(night):
    send(night, f"Game #,date,Józef,Ola\n1,{D},40,61")
    night.api.patch(f"/api/players/{member(night, 'Ola')}/", {"name": "Aleksandra"})
    grown = send(night, f"Game #,date,Józef,Ola\n1,{D},40,61\n2,{D},9,4")
    assert (counts(grown), grown["newcomers"]) == ((1, 1), [])
    assert grown["notes"] == ["“Ola” is taken for “Aleksandra”, who has that name’s earlier games."]
    newest_first = f"Game #,date,Jozef,Aleksandra\n1,{D},3,8\n2,{D},9,4\n3,{D},40,61"
    assert [counts(send(night, newest_first, "same=Jozef=Józef")) for _ in range(2)] == [(1, 2), (0, 3)]
    assert counts(send(night, f"date,Józef,Aleksandra.\n{D},40,61")) == (0, 1)
    assert stored_games() == ["Aleksandra Józef", "Józef Aleksandra", "Aleksandra Józef"]


def test_a_label_that_other_people_played_is_refused_even_with_the_same_places(night):
    send(night, f"date,game,first,second,third\n{D},1,Ala,Omar,Ruth")
    other = send(night, f"date,game,first,second,third\n{D},1,Ala,Kuba,Hala\n{D},2,Kuba,Hala,Ala")
    assert "imported with other players" in other["detail"]


def test_members_are_known_by_the_names_that_they_were_imported_under_until_they_are_erased(night):
    first = f"date,game,player,score\n{D},1,Ala,40\n,,Omar,40\n,,Ruth,12"
    send(night, first)
    for name in ("Ala", "Omar", "Ruth"):
        night.api.patch(f"/api/players/{member(night, name)}/", {"name": f"{name} Bell"})
    assert counts(send(night, first)) == (0, 1)
    night.api.post(f"/api/players/{member(night, 'Ruth Bell')}/erase/")
    assert counts(send(night, "date,Ala,Omar\n2024-03-22,5,9")) == (1, 0)
    assert stored_games()[-1] == "Omar Bell Ala Bell"
    assert "ruth" not in str([each.names for each in night.club.past_imports.all()])


def test_a_name_that_is_taken_for_someone_erased_is_pointed_out(night):
    send(night, f"date,first,second\n{D},Ala,Ruth")
    night.api.post(f"/api/players/{member(night, 'Ruth')}/erase/")
    assert send(night, f"date,first,second\n{D},Ala,Sam")["notes"][0].startswith("Line 2: Sam is taken for someone")


def test_an_undated_file_that_comes_again_with_another_date_is_pointed_out(night):
    send(night, "Ala,Omar\n40,61", f"date={D}")
    (note,) = send(night, "Ala,Omar\n40,61\n4,9", "date=2024-03-22&dry_run=true")["notes"]
    assert note.startswith(f"Line 2: the club has a game with these players and scores on {D}")


def test_erasing_someone_leaves_no_digest_of_their_name(night):
    send(night, WIDE)
    before = [each.digest for each in PastGame.objects.all()]
    night.api.post(f"/api/players/{member(night, 'Ruth')}/erase/")
    assert [each.digest == old for each, old in zip(PastGame.objects.all(), before, strict=True)] == [True, True, False]
    assert (counts(again := send(night, WIDE)), again["newcomers"]) == ((0, 3), [])


def test_a_table_column_may_come_or_go_and_a_second_table_may_follow(night):
    plain = f"date,game,player,score\n{D},1,Ala,9\n{D},1,Omar,5"
    tables = f"date,game,table,player,score\n{D},1,1,Ala,9\n{D},1,1,Omar,5"
    assert [counts(send(night, each)) for each in (tables, plain)] == [(1, 0), (0, 1)]
    grown = f"{tables}\n{D},1,2,Ruth,7\n{D},1,2,Sam,6"
    assert [counts(send(night, grown)) for _ in range(2)] == [(1, 1), (0, 2)]
    assert "other players or scores" in send(night, grown.replace("Sam,6", "Sam,8"))["detail"]


def test_two_tables_that_were_stored_as_one_game_are_not_added_again(night):
    send(night, f"date,game,player,score\n{D},1,Ala,9\n,,Omar,5\n,,Ruth,7\n,,Sam,6")
    tables = f"date,game,table,player,score\n{D},1,1,Ala,9\n,,,Omar,5\n,,2,Ruth,7\n,,,Sam,6"
    assert "Withdraw that import" in send(night, tables)["detail"]


def test_places_decimals_and_lowest_scores_are_rated_shown_and_exported(night):
    send(night, f"date,first,second\n{D},Ala = Omar,Ruth")
    send(night, "date,Ala,Omar,Ruth\n2024-03-16,-1.1250,20.5,7", "rank_by=lowest")
    send(night, "date,Ala,Omar\n2024-03-17,0.5,0.75")
    expected = ["Ala=Omar Ruth", "Ala Ruth Omar", "Omar Ala"]
    assert stored_games() == expected
    ranked = [(15, "Ala", 2), (15, "Omar", 2), (15, "Ruth", 1), (16, "Ala", 3), (16, "Omar", 1), (16, "Ruth", 2)]
    assert ratings(night) == by_openskill(
        [(day, 1, *rest) for day, *rest in [*ranked, (17, "Ala", 1), (17, "Omar", 2)]]
    )
    for path in ("clubs/cafe/past-games/", f"players/{member(night, 'Ala')}/games/?pool=planowanie"):
        games = night.api.get(f"/api/{path}").json()["results"]
        assert [
            (game["rank_by"], sorted((side["place"], side["score"]) for side in game["sides"])) for game in games
        ] == [
            ("highest", [(1, 0.75), (2, 0.5)]),
            ("lowest", [(1, -1.125), (2, 7), (3, 20.5)]),
            ("places", [(1, 1), (1, 1), (3, 3)]),
        ]
    for path in ("/c/cafe/past/", f"/players/{member(night, 'Ala')}/"):
        assert all(each in night.pages.get(path).text for each in ("−1.125", "20.5", "3rd", "places only"))
    assert "lowest wins”. Choose that again" in send(night, "date,Ala,Omar,Ruth\n2024-03-16,-1.1250,20.5,7")["detail"]
    assert counts(send(night, exported(night))) == (0, 3)
    assert counts(send(ClubNight("other"), exported(night))) == (3, 0)
    assert stored_games() == sorted(expected * 2, key=expected.index)


def test_pairs_with_places_are_exported_and_known_again(night):
    path = "clubs/cafe/past-imports/?game=trix&partners=true"
    upload(night, path, f"date,losers,winners\n{D},Ala & Omar,Ruth & Sam")
    assert stored_games() == ["Ruth+Sam Ala+Omar"]
    for data in (exported(night, "trix_partners"), f"date,winners,losers\n{D},Sam / Ruth,Omar / Ala"):
        assert counts(upload(night, path, data).json()) == (0, 1)
