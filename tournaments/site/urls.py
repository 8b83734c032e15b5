from django.urls import include, path

from tournaments.site import health

urlpatterns = [
    path("health/", health.show),
    path("", include("tournaments.web.urls")),
    path("api/", include("tournaments.api.urls")),
]

handler400 = "tournaments.web.errors.bad_request"
handler403 = "tournaments.web.errors.forbidden"
handler404 = "tournaments.web.errors.not_found"
handler500 = "tournaments.web.errors.server_error"
