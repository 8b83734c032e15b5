"""Joins the features' routes, and adds those of the site as a whole."""

from django.urls import include, path
from django.views.generic import RedirectView, TemplateView
from django.views.i18n import set_language

from tournaments.clubs import urls as clubs
from tournaments.common.api import schema
from tournaments.common.web import languages
from tournaments.competition import urls as competition
from tournaments.competition.fixtures import urls as fixtures
from tournaments.competition.group_links import urls as group_links
from tournaments.competition.leagues import urls as leagues
from tournaments.competition.table_codes import urls as table_codes
from tournaments.exchange import urls as exchange
from tournaments.exchange.embedding import urls as embedding
from tournaments.ops import health, home_screen
from tournaments.ratings import urls as ratings
from tournaments.tables import urls as tables

# Tables come first, as every move is theirs. Competition comes last, as its exports match any file name.
_FEATURES = (tables, clubs, ratings, exchange, embedding, leagues, fixtures, table_codes, group_links, competition)

api_urlpatterns = [
    *(route for feature in _FEATURES for route in feature.api_urlpatterns),
    path("schema/", schema.Schema.as_view(), name="api_schema"),
    path("docs/", TemplateView.as_view(template_name="api_docs.html"), name="api_docs"),
    path("", RedirectView.as_view(pattern_name="api_docs")),
]
urlpatterns = [
    path("api/", include(api_urlpatterns)),
    *(route for feature in _FEATURES for route in feature.urlpatterns),
    path("health/", health.show),
    path("manifest.webmanifest", home_screen.manifest, name="manifest"),
    path("service-worker.js", home_screen.service_worker),
    path("offline/", home_screen.offline, name="offline"),
    path("language/", set_language, name="set_language"),
    path("words/<slug:language>.js", languages.script, name="words"),
]

handler400 = "tournaments.common.web.errors.bad_request"
handler403 = "tournaments.common.web.errors.forbidden"
handler404 = "tournaments.common.web.errors.not_found"
handler500 = "tournaments.common.web.errors.server_error"
