"""This package's pages, and its routes under /api/."""

from django.urls import include, path

from tournaments.ratings import api, views
from tournaments.ratings.players import api as players_api
from tournaments.ratings.players import views as players_views
from tournaments.ratings.seasons import api as seasons_api
from tournaments.ratings.seasons import views as seasons_views

in_club = [
    path("ratings/", views.show, name="ratings"),
    path("ratings.<slug:format>", views.export, name="export_ratings"),
    path("seasons/", seasons_views.index, name="seasons"),
    path("seasons/new/", seasons_views.edit, name="edit_season"),
    path("seasons/<int:season_id>/", seasons_views.show, name="season"),
    path("seasons/<int:season_id>/edit/", seasons_views.edit, name="edit_season"),
    path("seasons/<int:season_id>/delete/", seasons_views.delete, name="delete_season"),
    path("seasons/<int:season_id>/table.<slug:format>", seasons_views.export, name="export_season"),
]
urlpatterns = [
    path("c/<slug:slug>/", include(in_club)),
    path("players/<int:player_id>/", players_views.show, name="player"),
    path("players/<int:player_id>/<slug:part>/", players_views.show, name="player"),
]

api_in_club = [
    path("ratings/", api.Ratings.as_view()),
    path("ratings.<str:extension>", api.RatingsFile.as_view()),
    path("seasons/", seasons_api.Seasons.as_view()),
    path("seasons/<int:season_id>/", seasons_api.SeasonDetailView.as_view()),
    path("seasons/<int:season_id>/table/", seasons_api.SeasonTable.as_view()),
    path("seasons/<int:season_id>/table.<str:extension>", seasons_api.SeasonFile.as_view()),
]
api_of_player = [
    path("ratings/", players_api.PlayerRatings.as_view()),
    path("games/", players_api.Games.as_view()),
    path("tournaments/", players_api.Finishes.as_view()),
    path("head-to-head/", players_api.Rivalries.as_view()),
    path("accuracy/", players_api.PlayerAccuracy.as_view()),
    path("bidding/", players_api.BiddingStats.as_view()),
    path("contracts/", players_api.ContractAverages.as_view()),
]
api_urlpatterns = [
    path("clubs/<slug:slug>/", include(api_in_club)),
    path("players/<int:player_id>/", include(api_of_player)),
]
