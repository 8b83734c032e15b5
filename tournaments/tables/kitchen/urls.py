"""The URL patterns for kitchen tables."""

from django.urls import path

from tournaments.tables.friendlies import api as friendlies_api
from tournaments.tables.kitchen import api, views

urlpatterns = [
    path("keep-score/", views.keep_score, name="keep_score"),
    path("keep-score/players/", views.suggest, name="suggest_players"),
    path("c/<slug:slug>/keep-score/", views.keep_score, name="keep_score"),
    path("c/<slug:slug>/keep-score/players/", views.suggest, name="suggest_players"),
    path("c/<slug:slug>/games/unsettled/", views.unsettled, name="unsettled_games"),
    path("g/<slug:key>/void/", views.set_void, name="void_table"),
]
api_urlpatterns = [
    path("tables/", friendlies_api.VisitorsTables.as_view()),
    path("tables/<slug:key>/void/", api.Void.as_view()),
    path("clubs/<slug:slug>/tables/unsettled/", api.Unsettled.as_view()),
]
