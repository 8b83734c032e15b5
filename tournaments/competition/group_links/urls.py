"""URL routes for group links: the pages, and the endpoints under /api/."""

from django.urls import include, path

from tournaments.competition.group_links import api, views

# Templates add these to `GroupLink.page`, as they are the same for a club and a tournament.
under_link = [
    path("poster/", views.poster),
    path("change/", views.change),
    path("answer/", views.answer),
]
urlpatterns = [
    path("in/", views.open_link, name="open_link"),
    path("in/<slug:token>/", views.pick_name, name="pick_name"),
    path("t/<slug:key>/group-link/", views.show, name="group_link"),
    path("t/<slug:key>/group-link/", include(under_link)),
    path("c/<slug:slug>/group-link/", views.show, name="club_group_link"),
    path("c/<slug:slug>/group-link/", include(under_link)),
]

api_of_link = [
    path("", api.Link.as_view()),
    path("requests/", api.Requests.as_view()),
]
api_urlpatterns = [
    path("tournaments/<slug:key>/group-link/", include(api_of_link)),
    path("clubs/<slug:slug>/group-link/", include(api_of_link)),
    path("group-links/<slug:token>/", api.OpenedLink.as_view()),
    path("group-links/<slug:token>/names/", api.Names.as_view()),
    path("group-links/<slug:token>/request/", api.OwnRequest.as_view()),
]
