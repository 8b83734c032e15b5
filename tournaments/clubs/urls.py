"""URL routes for clubs, members and accounts: the pages, and the endpoints under /api/."""

from django.contrib.auth.views import LogoutView
from django.urls import include, path

from tournaments.clubs import api, views
from tournaments.clubs.accounts import api as accounts_api
from tournaments.clubs.accounts import password_api, password_views
from tournaments.clubs.accounts import views as accounts_views
from tournaments.clubs.devices import api as devices_api
from tournaments.clubs.devices import views as devices_views
from tournaments.clubs.hosting import urls as hosting
from tournaments.clubs.members import api as members_api
from tournaments.clubs.members import link_views
from tournaments.clubs.members import views as members_views

in_club = [
    path("", views.show, name="club"),
    path("members.<slug:format>", members_views.export, name="export_members"),
    path("members/", members_views.index, name="members"),
    path("settings/", views.settings, name="club_settings"),
    path("organizers/<int:account_id>/remove/", views.remove_organizer, name="remove_organizer"),
]
for_member = [
    path("", members_views.edit, name="member"),
    path("link/", link_views.for_member, name="member_link"),
    path("revoke/", members_views.revoke, name="revoke_links"),
    path("delete/", members_views.delete, name="delete_member"),
    path("merge/", members_views.merge, name="merge_member"),
    path("spellings/<int:spelling_id>/remove/", members_views.remove_spelling, name="remove_spelling"),
    path("erase/", members_views.erase, name="erase_member"),
    path("play/", members_views.play_as, name="play_as"),
    path("sign-out/", link_views.sign_out, name="device_sign_out"),
    path("devices/", devices_views.index, name="devices"),
    path("devices/sign-out/", devices_views.sign_out_others, name="sign_out_devices"),
    path("devices/<int:device_id>/sign-out/", devices_views.sign_out, name="sign_out_device"),
]
urlpatterns = [
    path("t/<slug:key>/links/", link_views.for_tournament, name="links"),
    path("c/<slug:slug>/", include(in_club)),
    path("members/<int:player_id>/", include(for_member)),
    path("p/<slug:token>/", link_views.claim, name="personal_link"),
    path("welcome/<slug:token>/", accounts_views.invitation, name="invitation"),
    path("sign-in/", password_views.SignInView.as_view(), name="sign_in"),
    path("sign-out/", LogoutView.as_view(), name="sign_out"),
    path("account/", accounts_views.show, name="account"),
    path("account/tokens/<int:token_id>/revoke/", accounts_views.revoke_token, name="revoke_token"),
    path("account/password/", password_views.ChangePasswordView.as_view(), name="change_password"),
    path("reset/<slug:token>/", password_views.reset, name="reset_password"),
    path("account/demo/", accounts_views.show_demo, name="show_demo"),
    *hosting.urlpatterns,
]

api_in_club = [
    path("", api.ClubDetailView.as_view()),
    path("players/", members_api.Members.as_view()),
    path("members.<str:extension>", members_api.MembersFile.as_view()),
    path("invitations/", api.ClubInvitations.as_view()),
    path("organizers/", api.Organizers.as_view()),
    path("organizers/<int:account_id>/", api.Organizer.as_view()),
]
api_of_player = [
    path("", members_api.Member.as_view()),
    path("links/", members_api.MemberLinks.as_view()),
    path("devices/", devices_api.PlayerDevices.as_view()),
    path("devices/<int:device_id>/", devices_api.PlayerDevice.as_view()),
    path("merge/", members_api.Merge.as_view()),
    path("spellings/", members_api.Spellings.as_view()),
    path("spellings/<int:spelling_id>/", members_api.Spelling.as_view()),
    path("erase/", members_api.Erase.as_view()),
]
api_urlpatterns = [
    path("tournaments/<slug:key>/links/", members_api.TournamentLinks.as_view()),
    *hosting.api_urlpatterns,
    path("invitations/", accounts_api.Invitations.as_view()),
    path("tokens/", accounts_api.Tokens.as_view()),
    path("devices/", accounts_api.Devices.as_view()),
    path("me/", accounts_api.Me.as_view()),
    path("me/password/", password_api.Password.as_view()),
    path("password-resets/", password_api.PasswordResets.as_view()),
    path("demo/", accounts_api.Demo.as_view()),
    path("clubs/<slug:slug>/", include(api_in_club)),
    path("players/<int:player_id>/", include(api_of_player)),
]
