"""The embedded standings are the same for everyone. test_every_route.py checks that nothing else can be framed."""

import html
import re

import pytest
from django.conf import settings
from django.test import Client

from tests.club import Phone, numbered
from tournaments.competition.share_links.services import replace_tournament_link
from tournaments.ops.connections import limits


def can_be_framed(reply):
    return "X-Frame-Options" not in reply and "frame-ancestors" not in reply["Content-Security-Policy"]


def test_it_is_the_same_for_everyone_and_has_no_cookie_or_form(night):
    tournament = night.tournament(names=["<b>Bo</b>", *numbered(3)], max_hand=1)
    night.play_round(tournament)
    night.pages.cookies[settings.LANGUAGE_COOKIE_NAME] = "ar"
    visitors = Client(), night.pages, Phone(tournament.entrants.first().player).pages
    replies = [each.get(f"/t/{tournament.key}/embed/") for each in visitors]
    (text,) = {reply.text for reply in replies}
    assert all(can_be_framed(each) and not each.cookies and "Cookie" not in each["Vary"] for each in replies)
    assert ("&lt;b&gt;Bo" in text, "<b>Bo" in text, re.search("<form|<button|<input|csrf", text)) == (True, False, None)
    assert re.findall(r"<a [^>]*>", text) == [f'<a href="/t/{tournament.key}/" target="_blank" rel="noopener">']


def test_the_address_chooses_the_language_and_otherwise_the_browser_does(night):
    path, polish = f"/t/{night.tournament().key}/embed/", Client(headers={"Accept-Language": "pl"})
    for query, language, heading in (("?lang=ar", "ar", "اللاعب"), ("?lang=en", "en", "Player"), ("", "pl", "Gracz")):
        reply = polish.get(path + query)
        assert (reply["Content-Language"], f">{heading}</th>" in reply.text) == (language, True)


@pytest.mark.parametrize("ending", ["replaced", "discarded"])
def test_it_stops_even_for_the_organizer_and_says_so_in_the_frame(night, ending):
    tournament = night.tournament()
    path = f"/t/{tournament.key}/embed/"
    if ending == "replaced":
        replace_tournament_link(tournament=tournament)
    else:
        night.api.post(f"/api/tournaments/{tournament.key}/discard/")
    reply = night.pages.get(path)
    assert (reply.status_code, can_be_framed(reply), dict(reply.cookies)) == (404, True, {})
    assert ("no longer shared" in reply.text, tournament.key in reply.text) == (True, False)


def test_a_wrong_option_is_named_in_the_frame(night):
    path = f"/t/{night.tournament().key}/embed/"
    for query, status, text in (("lang=xx", 400, "lang: "), ("top=x", 400, "top: "), ("stage=3", 404, "Stage 3")):
        reply = Client().get(f"{path}?{query}")
        assert (reply.status_code, text in reply.text, can_be_framed(reply)) == (status, True, True)


def test_a_large_field_is_cut_short_with_a_link_to_the_rest(night):
    path = f"/t/{night.tournament(names=numbered(205)).key}/embed/"
    for query, shown in (("", 200), ("?top=10", 10)):
        text = Client().get(path + query).text
        assert (text.count('id="entrant-'), f"See {205 - shown} more" in text) == (shown, True)


def test_the_snippet_has_the_options_and_keeps_a_name_as_text(night):
    tournament = night.tournament()
    night.api.patch(f"/api/tournaments/{tournament.key}/", {"name": '"><script>'})
    page = night.pages.get(f"/t/{tournament.key}/website/?lang=pl&top=3&theme=purple").text
    snippet = html.unescape(re.search(r'id="snippet">(.*?)</code>', page)[1])
    assert f'/t/{tournament.key}/embed/?lang=pl&amp;top=3" title="&#34;&gt;&lt;script&gt; · Klasyfikacja"' in snippet
    assert ("Colours: " in page, '"><script>' in page) == (True, False)


def test_readers_of_other_sites_leave_room_for_players(monkeypatch):
    monkeypatch.setattr(limits, "_room", lambda: 100)
    sockets = limits.LiveSockets()
    assert sum(sockets.admit(f"192.0.2.{each}", embedded=True) for each in range(100)) == 50
    assert sockets.admit("192.0.2.200")
