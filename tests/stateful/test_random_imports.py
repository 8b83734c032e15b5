"""A club imports its growing spreadsheet again and again, while its members and its imports change at random."""

from random import Random

import pytest

from tests.club import NAMES
from tests.spreadsheets import text, upload
from tests.tournaments.exchange.test_importing_again import send
from tests.tournaments.exchange.test_past_results import ratings
from tournaments.models import PastGame


@pytest.mark.parametrize("seed", range(4))
def test_a_growing_file_in_any_layout_through_renames_merges_erasures_and_withdrawals(night, seed):
    rng, played, imports = Random(seed), [], {}
    layouts = [
        lambda: [("date", *NAMES), *((day, *map(scores.get, NAMES)) for day, scores in played)],
        lambda: [("date", *("player", "score") * 3), *((day, *sum(scores.items(), ())) for day, scores in played)],
    ]
    for step in range(25):
        names = rng.sample(NAMES[:6], rng.randint(2, 3))
        # So few scores make many games alike.
        played.append((f"2024-03-{1 + step // 9:02}", {name: rng.choice((20, 30)) for name in names}))
        reply = send(night, text(rng.choice(layouts)()))
        imports[reply["id"]] = reply["added"]
        assert PastGame.objects.count() == len(played) == reply["added"] + reply["known"], reply
        someone, action = rng.choice(night.club.members), rng.random()
        if action < 0.1:
            night.api.delete(f"/api/clubs/cafe/past-imports/{(last := max(imports))}/")
            assert PastGame.objects.count() == len(played) - imports.pop(last)
        elif action < 0.2 and seed % 2:
            night.api.patch(f"/api/players/{someone.pk}/", {"name": f"Renamed {step}"})
        elif action < 0.2:
            assert night.api.post(f"/api/players/{someone.pk}/erase/").status_code < 300
        elif action < 0.3:
            (person,) = upload(night, "clubs/cafe/roster/", f"Second record {step}").json()["people"]
            assert night.api.post(f"/api/players/{someone.pk}/merge/", {"into": person["player"]}).status_code < 300
    assert ratings(night)
