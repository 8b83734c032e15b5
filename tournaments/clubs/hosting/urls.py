"""URL routes for creating clubs and for the site's owner: the pages, and the endpoints under /api/."""

from django.urls import path

from tournaments.clubs.hosting import api, views

urlpatterns = [
    path("new-club/", views.new_club, name="new_club"),
    path("site/", views.show, name="hosting"),
    path("site/clubs/<slug:slug>/status/", views.set_status, name="club_status"),
    path("site/invitations/<int:invitation_id>/cancel/", views.cancel_invitation, name="cancel_club_invitation"),
]
api_urlpatterns = [
    path("clubs/", api.Clubs.as_view()),
    path("site/", api.Site.as_view()),
    path("site/clubs/", api.HostedClubs.as_view()),
    path("site/clubs/<slug:slug>/status/", api.HostedClubStatus.as_view()),
    path("site/invitations/", api.SiteInvitations.as_view()),
    path("site/invitations/<int:invitation_id>/", api.SiteInvitation.as_view()),
]
