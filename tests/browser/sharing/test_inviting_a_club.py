"""The site's owner invites one club and approves a stranger's, with no shell."""

import pytest
from playwright.sync_api import expect

from tests.processes import PASSWORD

pytestmark = [pytest.mark.thorough, pytest.mark.laptop]


def set_up_club(page, club, username):
    page.get_by_label("Club name").fill(club)
    page.get_by_label("Your sign-in name").fill(username)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Create account and club").click()
    expect(page.get_by_role("heading", name=club)).to_be_visible()


def test_one_club_comes_by_invitation_and_one_from_the_front_page(server, new_page):
    owner = new_page(server.invitation)
    set_up_club(owner, "First", "ola")
    owner.get_by_role("link", name="Account").click()
    owner.get_by_role("link", name="Clubs on this site").click()
    owner.get_by_label("Whom it is for").fill("Ruth")
    owner.get_by_role("button", name="Make a link").click()
    link = owner.locator("#invitations code").inner_text()
    assert link in owner.locator("[data-send]").get_attribute("data-send")
    set_up_club(new_page(link), "Riverside", "ruth")

    stranger = new_page(server.url)
    expect(stranger.get_by_role("link", name="Start your own club")).to_have_count(0)
    owner.get_by_label("Anyone, on trial").check()
    owner.get_by_role("button", name="Save").click()
    expect(owner.locator("#clubs")).to_contain_text("Riverside")
    expect(owner.get_by_role("button", name="Revoke")).to_have_count(0)
    stranger.reload()
    stranger.get_by_role("link", name="Start your own club").click()
    set_up_club(stranger, "Old Town", "sam")
    expect(stranger.get_by_text("The club is on trial")).to_be_visible()

    owner.goto(server.url)
    owner.get_by_role("link", name="1 club is on trial").click()
    owner.get_by_role("button", name="Approve").click()
    expect(owner.get_by_role("button", name="Approve")).to_have_count(0)
    stranger.reload()
    expect(stranger.get_by_text("The club is on trial")).to_have_count(0)
