from collections import defaultdict
from datetime import date, timedelta
from random import Random

import pytest
from openskill.models import PlackettLuce

from tests.club import NAMES
from tests.spreadsheets import content, text, upload, xlsx
from tournaments.models import PastGame, Rating
from tournaments.ratings import job

HEADER = ("date", "game", "player", "score")
PATH = "clubs/cafe/past-imports/?game=planowanie"


def history(start=date(2024, 3, 1), days=8, seed=1):
    rng = Random(seed)
    return [
        (start + timedelta(4 * day), game, name, rng.randrange(-2, 4) * 500)
        for day in range(days)
        for game in (2, 10, 1)
        for name in rng.sample(NAMES, rng.randint(2, 10))
    ]


def ratings(night, pool="planowanie"):
    job.update_ratings(night.club.pk, pool)
    assert not job.ratings_differ(night.club.pk, pool)
    return {each.player.name: (each.mu, each.sigma) for each in Rating.objects.filter(pool=pool)}


def by_openskill(rows):
    model, games = PlackettLuce(), defaultdict(dict)
    found = defaultdict(model.rating)
    for day, game, name, score in sorted(rows, key=lambda row: row[0]):
        games[day, game][name] = score
    for scores in games.values():
        ranks = [sum(other > each for other in scores.values()) for each in scores.values()]
        for name, (rating,) in zip(scores, model.rate([[found[name]] for name in scores], ranks=ranks), strict=True):
            found[name] = rating
    return {name: (each.mu, each.sigma) for name, each in found.items()}


def spelt(day="%Y-%m-%d", score=str):
    return [(each.strftime(day), game, name, score(points)) for each, game, name, points in history()]


@pytest.mark.parametrize(
    "data",
    [
        text([HEADER, *history()]),
        text(
            [
                ("Data", "Gra", "Gracz", "Wynik"),
                *spelt("%d.%m.%Y", lambda n: f"{n:,},00".replace(",5", " 5").replace(",000", " 000")),
            ],
            ";",
        ),
        text([HEADER, *spelt("%m/%d/%y", lambda n: f"{n:,}".replace("-", "−"))], "\t", "utf-16"),
        text([HEADER, *spelt("%d %B %Y", lambda n: f"({-n})" if n < 0 else f"+{n}.0")]),
        xlsx([("Results",), HEADER, *history()]),
    ],
    ids=["clean", "polish", "american", "accounting", "workbook"],
)
def test_however_it_was_saved_the_ratings_are_openskills(night, data):
    assert upload(night, PATH, data).json()["added"] == 24
    assert ratings(night) == by_openskill(history())
    again = upload(night, PATH, text([HEADER, *history()])).json()
    assert (again["added"], again["known"]) == (0, 24)


def test_day_and_month_are_never_guessed(night):
    data = "date,game,player,score\n03/04/2024,1,Ala,5\n03/04/2024,1,Sam,3"
    assert upload(night, PATH, data).json()["code"] == "ambiguous_dates"
    upload(night, f"{PATH}&date_order=mdy", data)
    assert PastGame.objects.get().day == date(2024, 3, 4)


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("score\n24-03-15,1,Ala,5\n24-03-15,1,Sam,3", "24 March 2015 or 15 March 2024"),
        ("score\n2024-01-02,1,Ala,1,250\n2024-01-02,1,Sam,900", "more cells than the header"),
        ("points,total\n2024-01-02,1,Ala,1,2\n2024-01-02,1,Sam,2,1", "could both be the score"),
        ("score\n2024-01-01,1,Ala,3\n2024-01-01,1,Sam,5", "other players or scores"),
        ("score\n2024-01-01,1,Omar,5\n2024-01-01,1,Ruth,3", "other players or scores"),
    ],
)
def test_what_could_be_misread_is_refused(night, rows, cause):
    first = upload(
        night, PATH, "date,game,player,score\n2024-01-01,1,Ala,5\n,,Sam,3\n,,Razem,8\n2023-01-01,1,Ala,1\n,,Sam,1"
    )
    assert first.json()["newcomers"] == ["Ala", "Sam"]
    assert cause in upload(night, PATH, f"date,game,player,{rows}").json()["detail"]


def test_every_bad_row_is_listed_and_nothing_is_stored(night):
    bad = [("2024-02-30", 7, "Ala", 1), ("2024-01-01", 8, "Ala", "lots"), ("2024-01-02", 9, "Ala", 1)]
    twice = [("2024-01-03", 1, name, 1) for name in ("Sam", "SAM")]
    assert upload(night, PATH, text([HEADER, *bad, *twice, *history()])).json()["rows"] == [
        "Line 2: “2024-02-30” is not a date.",
        "Line 3: the score “lots” is not a number.",
        "Line 4: game 9 of 2024-01-02 has 1 player, and a game has 2 to 10.",
        "Line 6: SAM is in game 1 of 2024-01-03 twice: see line 5.",
    ]
    assert not (night.club.members.exists() or PastGame.objects.exists())


def test_a_back_dated_import_rerates_what_follows_and_can_be_withdrawn(night):
    night.play_round(night.tournament(max_hand=2))
    played = ratings(night)
    later, earlier = history(), history(date(2024, 2, 20), seed=2)
    ids = []
    for rows in (later, earlier):
        ids.append(upload(night, PATH, text([HEADER, *rows])).json()["id"])
        assert ratings(night) != played
    for each in ids:
        assert night.api.delete(f"/api/clubs/cafe/past-imports/{each}/").status_code == 204
    assert ratings(night) == played


def test_withdrawing_takes_its_newcomers_with_it(night):
    upload(night, "clubs/cafe/roster/", "Ala")
    imported = upload(night, PATH, text([HEADER, *history()])).json()
    ratings(night)
    night.pages.post(f"/c/cafe/past/{imported['id']}/withdraw/")
    assert (ratings(night), [each.name for each in night.club.members]) == ({}, ["Ala"])


@pytest.mark.parametrize(
    "rows",
    [
        "player,score\n{0}Ala / Omar,100\n{0}Ruth / Sam,-100",
        "player,score\n{0}Ala,150\n{0}Ruth,-20\n{0}Omar,-50\n{0}Sam,-80",
        "player,score,team\n{0}Ala,150,us\n{0}Ruth,-20,them\n{0}Sam,-80,them\n{0}Omar,-50,us",
    ],
)
def test_pairs(night, rows):
    upload(night, "clubs/cafe/past-imports/?game=trix&partners=true", "date,game," + rows.format("2024-01-01,1,"))
    found = ratings(night, "trix_partners")
    assert found["Ala"] == found["Omar"] > found["Ruth"] == found["Sam"]
    (game,) = night.api.get("/api/clubs/cafe/past-games/").json()["results"]
    assert [([each["name"] for each in side["players"]], side["score"]) for side in game["sides"]] == [
        (["Ala", "Omar"], 100),
        (["Ruth", "Sam"], -100),
    ]
    assert night.api.get("/api/clubs/cafe/past-imports/").json()["results"][0]["games"] == 1
    assert "totals only" in night.pages.get("/c/cafe/past/").text


def test_a_merged_record_is_rated_as_one_person_and_its_spelling_still_matches(night):
    rows = history()
    misspelt = [
        (day, game, "Alla" if name == "Ala" and day.day > 14 else name, score) for day, game, name, score in rows
    ]
    upload(night, PATH, text([HEADER, *misspelt]))
    ratings(night)
    ids = dict(night.club.members.values_list("name", "pk"))
    assert "two people" in night.api.post(f"/api/players/{ids['Sam']}/merge/", {"into": ids["Ala"]}).json()["detail"]
    night.pages.post(f"/members/{ids['Ala']}/merge/", {"other": "alla"})
    assert ratings(night) == by_openskill(rows)
    assert upload(night, "clubs/cafe/roster/", "Alla").json()["people"][0]["player"] == ids["Ala"]


def test_each_games_change_adds_up_to_the_rating(night):
    upload(night, PATH, text([HEADER, *history()]))
    ratings(night)
    best = night.api.get("/api/clubs/cafe/ratings/?pool=planowanie").json()["results"][0]
    games = night.api.get(f"/api/players/{best['player']}/games/?pool=planowanie").json()["results"]
    assert 1000 + sum(each["change"] for each in games) == games[0]["rating"] == best["rating"]
    assert (len(games), best["provisional"]) == (best["games"], False)
    assert best["name"] in content(night.pages.get("/c/cafe/ratings.csv")).decode().splitlines()[1]
