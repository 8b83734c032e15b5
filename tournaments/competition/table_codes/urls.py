"""URL patterns for tables' QR codes, and for their routes under /api/."""

from django.urls import path

from tournaments.competition.table_codes import api, views

urlpatterns = [
    path("score/<slug:code>/", views.scan, name="table_code"),
    path("t/<slug:key>/codes/<int:code_id>/replace/", views.replace, name="replace_table_code"),
]
api_urlpatterns = [
    path("table-codes/", api.Scan.as_view()),
    path("tables/<slug:key>/code/", api.CodeOfTable.as_view()),
    path("tournaments/<slug:key>/fixtures/<int:fixture_id>/code/", api.CodeOfFixture.as_view()),
]
