from django.contrib.auth.views import LogoutView
from django.urls import include, path

from tournaments.web import accounts, clubs, desk, home, links, members, practice, replay, setup, standings, table

at_table = [
    path("", table.show, name="table"),
    path("move/", table.move, name="move"),
    path("sheet/", table.sheet, name="sheet"),
    path("end/", table.end, name="end_table"),
    path("seats/<int:number>/bot/", table.set_bot, name="set_bot"),
    path("handovers/<int:handover_id>/", table.answer_handover, name="answer_handover"),
    path("replay/", replay.show, name="replay"),
    path("replay/<int:deal>/<int:move>/", replay.show, name="replay"),
]
in_tournament = [
    path("", standings.show, name="tournament"),
    path("standings.<str:format>", standings.export, name="export_standings"),
    path("rounds/", standings.round, name="tables"),
    path("rounds/<int:number>/", standings.round, name="round"),
    path("desk/", desk.show, name="desk"),
    path("draw/", desk.draw, name="draw_round"),
    path("rounds/<int:number>/start/", desk.start, name="start_round"),
    path("publish/", desk.publish, name="publish"),
    path("history/", desk.history, name="history"),
    path("entrants/", setup.entrants, name="entrants"),
    path("entrants/<int:entrant_id>/remove/", setup.remove_entrant, name="remove_entrant"),
    path("links/", links.for_tournament, name="links"),
    path("settings/", setup.settings, name="tournament_settings"),
    path("discard/", setup.discard, name="discard"),
]
in_club = [
    path("", clubs.show, name="club"),
    path("ratings/", clubs.ratings, name="ratings"),
    path("members/", members.index, name="members"),
    path("settings/", clubs.settings, name="club_settings"),
    path("new/", setup.create, name="new_tournament"),
]
for_member = [
    path("", members.edit, name="member"),
    path("link/", links.for_member, name="member_link"),
    path("revoke/", members.revoke, name="revoke_links"),
    path("play/", members.play_as, name="play_as"),
    path("sign-out/", links.sign_out, name="device_sign_out"),
]
urlpatterns = [
    path("g/<slug:key>/", include(at_table)),
    path("t/<slug:key>/", include(in_tournament)),
    path("c/<slug:slug>/", include(in_club)),
    path("members/<int:player_id>/", include(for_member)),
    path("", home.show, name="home"),
    path("games/", home.games, name="my_games"),
    path("practice/", practice.start, name="practice"),
    path("p/<slug:token>/", links.claim, name="personal_link"),
    path("welcome/<slug:token>/", accounts.invitation, name="invitation"),
    path("sign-in/", accounts.SignIn.as_view(), name="sign_in"),
    path("sign-out/", LogoutView.as_view(), name="sign_out"),
    path("account/", accounts.show, name="account"),
    path("account/tokens/<int:token_id>/revoke/", accounts.revoke_token, name="revoke_token"),
    path("account/demo/", accounts.show_demo, name="show_demo"),
]
