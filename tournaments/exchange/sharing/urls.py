"""The routes of pictures and chat-ready text, with names such as `standings_png` and `standings_txt`."""

from django.urls import path

from tournaments.exchange.sharing import api, views
from tournaments.exchange.sharing.responses import CONTENT_TYPES

_ENDPOINTS = {
    "standings": ("tournaments/<slug:key>/standings", api.Standings),
    "seating": ("tournaments/<slug:key>/rounds/<int:number>/seating", api.Seating),
    "fixtures": ("tournaments/<slug:key>/fixtures", api.Fixtures),
    "bracket": ("tournaments/<slug:key>/bracket", api.Bracket),
    "result": ("tables/<slug:key>/result", api.Result),
    "position": ("tables/<slug:key>/deals/<int:number>/<int:move>/position", api.Position),
    "season": ("clubs/<slug:slug>/seasons/<int:season_id>/standings", api.Season),
}

urlpatterns = [
    path(
        f"c/<slug:slug>/seasons/<int:season_id>/standings.{each}",
        views.season,
        {"extension": each},
        f"own_season_{each}",
    )
    for each in CONTENT_TYPES
]
api_urlpatterns = [
    path(f"{route}.{each}", endpoint.as_file(each), name=f"{name}_{each}")
    for name, (route, endpoint) in _ENDPOINTS.items()
    for each in CONTENT_TYPES
]
