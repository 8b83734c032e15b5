"""This package's pages, and its routes under /api/."""

from django.urls import path

from tournaments.exchange.embedding import api, views

urlpatterns = [
    path("t/<slug:key>/embed/", views.embed, name="embed"),
    path("t/<slug:key>/website/", views.website, name="website"),
    path("t/<slug:key>/standings-table.<slug:format>", views.table_file, name="standings_table"),
]
api_urlpatterns = [path("tournaments/<slug:key>/standings-table.<slug:extension>", api.StandingsTableFile.as_view())]
