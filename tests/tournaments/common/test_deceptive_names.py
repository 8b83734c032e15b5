"""Emails, invisible characters and terminal codes in names. The people are invented."""

import json
from importlib import import_module

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command

from tests.club import Phone
from tests.games.samples import PLANOWANIE
from tests.processes import PASSWORD, manage
from tests.spreadsheets import upload
from tournaments.common.errors import Refused
from tournaments.common.names import clean_name, name_key, read_entrants
from tournaments.competition.registration import services as registration_services
from tournaments.models import Account, Application, Player, Seat
from tournaments.tables.friendlies import services as friendlies_services

UNSEEN = "\u200d\u200c\u3164\uffa0\u115f\u2800\u034f\u2063\u180e\ufe0f\u17b4\U000e0041\U000e0100\U0001d173"
CODES = "\x1b]0;x\x07\x9b\u202e\u2066"


@pytest.mark.parametrize("character", UNSEEN, ids=ascii)
def test_an_invisible_character_is_no_name_and_changes_none(character):
    for name in ("Ala Kos", "ليلى"):
        for typed in (name + character, character + name):
            assert (clean_name(typed), name_key(typed)) == (name, name_key(name))
    for blank in (character, f"{character} \u0301"):
        with pytest.raises(Refused, match="cannot be empty"):
            clean_name(blank)


@pytest.mark.parametrize(
    "name",
    [
        "علی\u200cرضا",
        "ශ්\u200dරී",
        "Ala 👩🏽\u200d🍳",
        "❤\ufe0f\u200d🔥 Sam ❤\ufe0f",
        "葛\U000e0100城",
        "🏴\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f",
    ],
)
def test_a_name_that_needs_a_joiner_keeps_it(name):
    assert [each.names for each in read_entrants(name, pairs=False)] == [(name,)]
    assert name_key(name) == name_key("".join(each for each in name if each not in "\u200c\u200d"))


def test_names_in_other_alphabets_stay_apart():
    assert name_key("Вера") == name_key("вера") != name_key("Bepa")


@pytest.mark.parametrize("name", ["Ala\u200d", "A\u200dla", "Ala\u3164", "\u0410la", "\u0391l\u0430"], ids=ascii)
def test_a_look_alike_of_a_member_waits_for_approval(night, name):
    tournament = night.tournament()
    registration_services.set_open(tournament=tournament, by=None, open=True)
    asked = registration_services.register(tournament=tournament, device=Phone().visitor.device, name=name)
    assert isinstance(asked, Application)
    registration_services.answer(application=asked, by=night.account, approve=True)
    assert night.club.members.count() == 4


def test_upgrading_keeps_every_member_and_sign_in(night):
    old = ["Ala\u200d", "Ala", "\u0410la", "\u3164", "علی\u200cرضا", "Sam", "Sam\u200c"]
    made = [Player.objects.create(club=night.club, name=name, name_key=name.casefold()) for name in old]
    Player.objects.filter(name="Sam").update(merged_into=made[-1])
    Account.objects.update(username="علی\u200cرضا")
    Account.objects.bulk_create([Account(username="ala\u200d"), Account(username="ala")])
    import_module("tournaments.migrations.0017_keys_without_invisible_characters").rekey(apps, None)
    members = list(night.club.members.order_by("pk"))
    assert [each.name for each in members] == ["Ala (2)", "Ala", "\u0410la (3)", f"Member {made[3].pk}", old[4], old[6]]
    assert [each.name_key for each in members] == [name_key(each.name) for each in members]
    assert Phone().pages.login(username="علی\u200cرضا", password=PASSWORD)
    assert sorted(Account.objects.values_list("username", flat=True))[:2] == ["ala", "ala (2)"]


@pytest.mark.parametrize(
    "line", ["a@example.org", "2. <a@example.org>,", "mailto:a@example.org", "7\ta@example.org", "a＠exam\u200dple.org"]
)
def test_a_pasted_line_with_only_an_email_is_refused(line):
    with pytest.raises(Refused, match=r"Line 2: .*email"):
        read_entrants(f"Sam\n{line}", pairs=False)


@pytest.mark.parametrize("line", ["Ala (a@example.org)", "Ala - o'kos@example.org", "a@example.org, Ala"])
def test_nothing_of_an_email_beside_a_name_is_kept(line):
    assert [each.names for each in read_entrants(line, pairs=False)] == [("Ala",)]


def test_no_file_makes_an_email_public(night):
    for roster in (
        "Name,Town\nAla <a@example.org>,Amman",
        "name,partner\nAla,s@example.org",
        "Ala\ns@example.org\nSam",
    ):
        assert upload(night, "clubs/cafe/roster/", roster).status_code == 400
    results = "date,game,player,score\n2024-01-01,1,Ala,5\n,,s@example.org,9"
    assert "Line 3: A name is public" in upload(night, "clubs/cafe/past-imports/?game=planowanie", results).text
    assert not Player.objects.exists()
    upload(night, "clubs/cafe/imports/", json.dumps({**PLANOWANIE, "players": ["a@example.org", "\u3164"]}))
    assert sorted(Seat.objects.values_list("label", flat=True)) == ["Player 1", "Player 2"]


def test_a_substitute_is_not_named_by_an_email(night):
    table, _ = night.table()
    entrant = table.seats.first().entrant
    for path, body in (
        (
            f"tournaments/{table.tournament.key}/entrants/{entrant.pk}/substitute",
            {"player": entrant.player_id, "name": "a@example.org"},
        ),
        (f"tables/{table.key}/seats/0/forfeit", {"then": "substitute", "substitute": "a@example.org"}),
    ):
        assert "A name is public" in night.api.post(f"/api/{path}/", body).text


@pytest.mark.parametrize("options", [(), ("--json",)])
def test_replay_prints_no_terminal_codes(tmp_path, options):
    named = {**PLANOWANIE, "players": [f"Ala{CODES}\rx", f"علی\u200cرضا{CODES}"]}
    records = [json.dumps(named), json.dumps(named).replace("KS 3S", "KS TH"), json.dumps({**named, "game": CODES})]
    run = manage(tmp_path, "replay", "-", *options, stdin="\n".join(records))
    printed = run.stdout + run.stderr
    assert "must follow spades" in printed
    assert not set(printed) & set("\x1b\x07\x9b\u202e\u2066")
    if options:
        assert json.loads(run.stdout.splitlines()[1])["error"].startswith(f"Ala{CODES}")
    else:
        assert "علی\u200cرضا" in printed


def test_other_commands_print_no_terminal_codes(night, tmp_path, capsys):
    file, printed = tmp_path / "file", []
    for content, *command in (
        (f"date,game,player,score\n{CODES},1,Ala,{CODES}", "import_results", "--game=trix"),
        (f'name,email\nAla,"""\x1bc""@example.org"\nSam,{CODES}', "import_players"),
        (json.dumps({**PLANOWANIE, "players": [CODES, "Sam"]}).replace("KS 3S", "KS TH"), "import_games"),
    ):
        file.write_text(content, "utf-8")
        with pytest.raises(CommandError) as error:
            call_command(*command, file, "--club=cafe")
        printed.append(str(error.value))
    Player.objects.create(club=night.club, name="Ala", email=f'"{CODES}"@example.org')
    call_command("export", "members", "cafe")
    for each in (*printed, capsys.readouterr().out):
        assert "\\u001b" in each
        assert not set(each) & set("\x1b\x07\x9b\u202e\u2066")


def test_a_name_that_only_resembles_a_members_waits_for_approval_too(night):
    tournament = night.tournament(names=["Ala Kos", "Capa", "علي حداد"])
    registration_services.set_open(tournament=tournament, by=None, open=True)
    for name in ("AIa Kos", "A\u3164la Kos", "\u0421\u0430\u0440\u0430", "علی حـداد"):
        assert isinstance(
            registration_services.register(tournament=tournament, device=Phone().visitor.device, name=name), Application
        )


def test_nobody_registers_sits_down_or_is_renamed_as_an_email(night):
    tournament = night.tournament()
    registration_services.set_open(tournament=tournament, by=None, open=True)
    with pytest.raises(Refused, match="A name is public"):
        registration_services.register(tournament=tournament, device=Phone().visitor.device, name="a@example.org")
    with pytest.raises(Refused, match="A name is public"):
        friendlies_services.open_table(
            club=night.club, visitor=night.visitor, game="trix", options={}, name="a@example.org"
        )
    renamed = night.api.patch(f"/api/players/{Player.objects.first().pk}/", {"name": "Ala <a@example.org>"})
    assert "A name is public" in renamed.text
