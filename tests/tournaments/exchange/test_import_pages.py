"""The pages that import a spreadsheet keep the organizer's choices, and save only what they have shown."""

import re
from html.parser import HTMLParser

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.spreadsheets import upload, workbook
from tests.tournaments.exchange.importing import stored_games
from tournaments.models import Club

RESULTS, ROSTER = "/c/cafe/past/import/", "/c/cafe/members/import/"
GAMES = "date,Ala,Łucja,Omar\n2024-03-15,10,70,40"


class Page(HTMLParser):
    """Sends the last preview's controls with each change, as a browser does."""

    def __init__(self, night, path=RESULTS, pool="planowanie"):
        super().__init__()
        self.client, self.path, self.pool, self.values, self.data = night.pages, path, pool, {}, None

    def give(self, data, name="list.csv", **changes):
        self.data, self.name = data.encode() if isinstance(data, str) else data, name
        return self.send(**changes)

    def send(self, **changes):
        file = {"file": SimpleUploadedFile(self.name, self.data)} if self.data else {}
        reply = self.client.post(self.path, {**self.values, "pool": self.pool, **file, **changes}, follow=True)
        self.values, self.button, self.text = {}, None, reply.text
        self.feed(self.text.partition('<div id="preview"')[2].partition("</form>")[0])
        return self.text

    def save(self, **changes):
        return self.send(save=self.button, **changes)

    def handle_starttag(self, tag, attributes):
        found = dict(attributes)
        if tag == "select":
            self.select = self.values.setdefault(found["name"], [])
            self.select.append("")
        elif tag == "option" and "selected" in found:
            self.select[-1] = found["value"]
        elif tag == "input" and (found["type"] not in ("radio", "checkbox") or "checked" in found):
            self.values.setdefault(found["name"], []).append(found["value"])
        elif found.get("name") == "save":
            self.button = found["value"]


@pytest.fixture
def page(night):
    return Page(night)


def test_choices_outlive_an_error_and_a_wrong_alphabet_can_be_undone(page):
    page.give(GAMES)
    assert "open" not in page.text.partition('id="how"')[2].partition(">")[0]
    page.send(rank_by="lowest")
    assert "is not text in the encoding" in page.send(encoding="cp1252")
    assert {*page.values} == {"choices", "encoding"}
    page.send(encoding="")
    page.save()
    assert stored_games() == ["Ala Omar Łucja"]


def test_answers_about_names_outlive_a_question_and_the_later_one_counts(night, page):
    upload(night, "clubs/cafe/roster/", "Lucja")
    page.give(GAMES)
    for answer in ("Łucja=Lucja", "Łucja=", "Łucja=Lucja"):
        page.send(**{"same-1": answer})
    assert "Are these the same people?" not in page.send(header="false")
    page.send(header="")
    page.save()
    assert stored_games() == ["Lucja Omar Ala"]


def test_one_answer_for_all_names_and_a_new_email_are_saved(night):
    upload(night, "clubs/cafe/roster/", "name,email\nŁucja,\nZoë,\nAla,old@example.org")
    page = Page(night, ROSTER)
    page.give("name,email\nLucja,\nZoe,\nAla,new@example.org")
    page.send(answer="near=same")
    page.send(new_email="new@example.org")
    assert "New members: 1." in page.send(new_email=[])
    page.send(new_email="new@example.org")
    page.save()
    assert {each.email for each in night.club.members} == {"", "new@example.org"}
    assert night.club.members.count() == 3


def test_choices_follow_the_header_and_not_the_files_name_or_title(page):
    page.give(f"Spring\n{GAMES}")
    page.send(rank_by="lowest")
    assert "dropped" not in page.give(f"Spring, corrected\n{GAMES}1", "list (1).csv")
    assert page.values["rank_by"] == ["lowest"]
    assert "your choices were dropped" in page.give(GAMES.replace("Ala", "Ruth"), "list (1).csv")
    assert page.values["rank_by"] == [""]


def test_columns_outlive_narrowing_the_sheet_and_a_missing_sheet_is_dropped(page):
    page.give(workbook({"2023": GAMES.replace("2024", "2023"), "2024": GAMES}))
    page.send(role=(roles := ["date", "score", "score", ""]))
    page.send(sheet="2024")
    assert page.values["role"] == roles
    assert "lacks the sheet that you chose" in page.give(workbook({"Games": GAMES}))
    page.save()
    assert stored_games() == ["Łucja Ala"]


def test_columns_are_dropped_for_another_sheet_or_when_asked(page):
    page.give(workbook({"Hearts": GAMES, "Whist": GAMES.replace("Omar", "Sam")}))
    page.send(answer="sheet=Hearts")
    for change, said in (({"answer": "columns="}, False), ({"sheet": "Whist"}, True)):
        page.send(role=["date", "score", "score", ""])
        assert ("about its columns were dropped" in page.send(**change)) == said
        assert page.values["role"] == ["date", "score", "score", "score"]


@pytest.mark.parametrize("change", ["file", "rank_by", "pool", "memory"])
def test_only_what_was_previewed_is_saved(night, page, change):
    page.give("date,Ala,Ruth,Sam,Omar\n2024-03-15,10,70,40,-120")
    page.send(role=["date", "score", "score", "score", "score"], rank_by="highest")
    page.data += b"0" * (change == "file")
    page.pool = "trix" if change == "pool" else page.pool
    changes = {"rank_by": {"rank_by": "lowest"}, "memory": {"choices": "?"}}.get(change, {})
    assert "Nothing was saved" in page.save(**changes)
    assert stored_games() == []
    page.save()
    assert len(stored_games()) == 1


def test_a_missing_file_or_game_is_named_and_loses_no_choice(page):
    page.give(GAMES)
    page.send(rank_by="lowest")
    assert "Choose a file" in page.give(None, save="")
    assert "Choose above which game" in page.give(GAMES, pool="")
    page.send()
    assert page.values["rank_by"] == ["lowest"]


@pytest.mark.parametrize(
    ("pool", "data", "controls"),
    [
        ("planowanie", GAMES, "rank_by zero date_order"),
        ("planowanie", "player,place\nAla,1\nOmar,2", "date date_order"),
        ("trix_partners", "date,game,player,score\n2024-03-15,1,Ala,5", "rank_by pairing date_order"),
    ],
)
def test_each_choice_has_a_control_where_it_applies(night, pool, data, controls):
    (page := Page(night, pool=pool)).give(data)
    assert page.values.keys() - {"choices", "layout", "header", "encoding", "role"} == {*controls.split()}


def test_a_club_on_trial_is_told_before_it_saves(night):
    Club.objects.update(status=Club.Status.TRIAL)
    shown = night.pages.get(RESULTS).text
    assert ("Only an approved club" in shown, 'type="file"' in shown) == (True, False)
    page = Page(night, ROSTER)
    assert "up to 200 members" in page.give("\n".join(["name", *(f"Guest {each}" for each in range(201))]))
    assert page.button is None


def test_a_tournament_of_single_players_previews_no_partners(night):
    page = Page(night, f"/t/{night.tournament().key}/entrants/import/")
    outcome = page.give("Team,Player 1,Player 2\nOwls,Zofia,Yusuf").partition('id="how"')[0]
    assert "partners and teams are not used" in outcome
    assert ("Yusuf" in outcome, "Owls" in outcome, "with Yusuf" in outcome) == (True, False, False)


def test_a_pairs_preview_shows_each_pair_together_counts_the_new_and_refuses_what_saving_would(night):
    tournament = night.tournament("trix", ["Omar / Ewa"], partners=True)

    def preview(rows):
        return night.pages.post(f"/t/{tournament.key}/entrants/import/", {"text": f"Player 1,Player 2\n{rows}"}).text

    shown = preview("Omar,Ewa\nAla,Sam\nRuth,Jan")
    assert re.findall(r"<b><bdi>(\w+)</bdi></b>", shown) == ["Omar", "Ewa", "Ala", "Sam", "Ruth", "Jan"]
    assert "To enter: 2 pairs" in shown
    assert "Omar is already entered with another partner" in preview("Omar,Ewelina")
