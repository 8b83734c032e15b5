"""This package's pages, and its routes under /api/."""

from django.urls import include, path

from tournaments.exchange.past_results import api as past_results_api
from tournaments.exchange.past_results import views as past_results_views
from tournaments.exchange.records import api as records_api
from tournaments.exchange.records import views as records_views
from tournaments.exchange.rosters import api as rosters_api
from tournaments.exchange.rosters import views as rosters_views
from tournaments.exchange.sharing import urls as sharing_urls

at_table = [
    path("record.json", records_views.table_record, name="table_record"),
    path("events.jsonl", records_views.table_events, name="table_events"),
    path("remove/", records_views.remove, name="remove_import"),
]
in_tournament = [
    path("games.jsonl", records_views.tournament_records, name="tournament_records"),
    path("events.jsonl", records_views.tournament_events, name="tournament_events"),
    path("entrants/import/", rosters_views.for_tournament, name="import_entrants"),
]
in_club = [
    path("past/", past_results_views.index, name="past_games"),
    path("past/import/", past_results_views.upload, name="import_results"),
    path("past/<int:import_id>/withdraw/", past_results_views.withdraw, name="withdraw_import"),
    path("archive.zip", records_views.archive, name="archive"),
    path("members/import/", rosters_views.for_club, name="import_players"),
    path("games/import/", records_views.upload, name="import_games"),
    path("games.jsonl", records_views.club_records, name="club_records"),
]
urlpatterns = [
    *sharing_urls.urlpatterns,
    path("g/<slug:key>/", include(at_table)),
    path("t/<slug:key>/", include(in_tournament)),
    path("c/<slug:slug>/", include(in_club)),
]

api_in_tournament = [
    path("roster/", rosters_api.TournamentRoster.as_view()),
    path("games.jsonl", records_api.TournamentRecords.as_view()),
    path("events.jsonl", records_api.TournamentEvents.as_view()),
]
api_in_club = [
    path("roster/", rosters_api.ClubRoster.as_view()),
    path("past-imports/", past_results_api.PastImports.as_view()),
    path("past-imports/<int:import_id>/", past_results_api.PastImportDetailView.as_view()),
    path("past-games/", past_results_api.PastGames.as_view()),
    path("imports/", records_api.Imports.as_view()),
    path("games.jsonl", records_api.ClubRecords.as_view()),
    path("archive.zip", records_api.Archive.as_view()),
]
api_urlpatterns = [
    *sharing_urls.api_urlpatterns,
    path("tables/<slug:key>/events.jsonl", records_api.TableEvents.as_view()),
    path("tables/<slug:key>/record.json", records_api.TableRecord.as_view()),
    path("tournaments/<slug:key>/", include(api_in_tournament)),
    path("clubs/<slug:slug>/", include(api_in_club)),
]
