from django.urls import include, path
from django.views.generic import RedirectView, TemplateView
from drf_spectacular.views import SpectacularAPIView

from tournaments.api import accounts, clubs, rounds, tables, tournaments

at_table = [
    path("", tables.TableDetail.as_view()),
    path("moves/", tables.Moves.as_view()),
    path("seats/<int:number>/", tables.SeatDetail.as_view()),
    path("end/", tables.End.as_view()),
    path("handovers/<int:handover_id>/", tables.HandoverAnswer.as_view()),
    path("deals/", tables.Deals.as_view()),
    path("deals/<int:number>/", tables.Replay.as_view()),
    path("events/", tables.Events.as_view()),
]
in_tournament = [
    path("", tournaments.TournamentDetail.as_view()),
    path("entrants/", tournaments.Entrants.as_view()),
    path("entrants/<int:entrant_id>/", tournaments.EntrantDetail.as_view()),
    path("links/", tournaments.Links.as_view()),
    path("rounds/", rounds.Rounds.as_view()),
    path("rounds/<int:number>/start/", rounds.StartRound.as_view()),
    path("rounds/<int:number>/tables/", rounds.RoundTables.as_view()),
    path("standings/", rounds.Standings.as_view()),
    path("standings.<str:extension>", rounds.StandingsFile.as_view()),
    path("publish/", tournaments.Publish.as_view()),
    path("discard/", tournaments.Discard.as_view()),
    path("restore/", tournaments.Discard.as_view(discarded=False)),
    path("history/", tournaments.History.as_view()),
]
urlpatterns = [
    path("tables/<slug:key>/", include(at_table)),
    path("tournaments/<slug:key>/", include(in_tournament)),
    path("tournaments/", tournaments.Tournaments.as_view()),
    path("clubs/", clubs.Clubs.as_view()),
    path("clubs/<slug:slug>/", clubs.ClubDetail.as_view()),
    path("clubs/<slug:slug>/players/", clubs.Members.as_view()),
    path("clubs/<slug:slug>/ratings/", clubs.Ratings.as_view()),
    path("players/<int:player_id>/", clubs.Member.as_view()),
    path("players/<int:player_id>/links/", clubs.MemberLinks.as_view()),
    path("practice/", tables.Practice.as_view()),
    path("invitations/", accounts.Invitations.as_view()),
    path("tokens/", accounts.Tokens.as_view()),
    path("devices/", accounts.Devices.as_view()),
    path("me/", accounts.Me.as_view()),
    path("me/tables/", rounds.MyTables.as_view()),
    path("demo/", accounts.Demo.as_view()),
    path("schema/", SpectacularAPIView.as_view(), name="api_schema"),
    path("docs/", TemplateView.as_view(template_name="api_docs.html"), name="api_docs"),
    path("", RedirectView.as_view(pattern_name="api_docs")),
]
