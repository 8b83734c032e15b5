"""URL patterns for a league's pages, and for its routes under /api/."""

from django.urls import path

from tournaments.competition.leagues import api, views

urlpatterns = [
    path("t/<slug:key>/league/", views.play, name="league"),
    path("g/<slug:key>/cancel/", views.cancel, name="cancel_game"),
]
api_urlpatterns = [
    path("tournaments/<slug:key>/tables/", api.LeagueGames.as_view()),
    path("tournaments/<slug:key>/opponents/", api.Opponents.as_view()),
    path("tournaments/<slug:key>/suggestion/", api.SuggestedTable.as_view()),
    path("tables/<slug:key>/cancel/", api.CancelGame.as_view()),
]
