"""The URL patterns of today's deal, for the pages and under /api/."""

from django.urls import path

from tournaments.tables.daily import api, views

urlpatterns = [
    path("c/<slug:slug>/daily/", views.index, name="daily_deals"),
    path("c/<slug:slug>/daily/<slug:game>/", views.play, name="play_daily_deal"),
]
api_urlpatterns = [
    path("clubs/<slug:slug>/daily/", api.TodaysDeals.as_view()),
    path("clubs/<slug:slug>/daily/<slug:game>/", api.PlayTodaysDeal.as_view()),
    path("clubs/<slug:slug>/daily-plays/", api.MyDailyDeals.as_view()),
    path("tables/<slug:key>/daily-results/", api.DailyResults.as_view()),
]
