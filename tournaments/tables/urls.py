"""The URL patterns for this package's pages, and for its routes under /api/."""

from django.urls import include, path

from tournaments.tables.analysis import api as analysis_api
from tournaments.tables.analysis import views as analysis_views
from tournaments.tables.daily import urls as daily_urls
from tournaments.tables.friendlies import api as friendlies_api
from tournaments.tables.friendlies import views as friendlies_views
from tournaments.tables.kitchen import urls as kitchen_urls
from tournaments.tables.play import api as play_api
from tournaments.tables.play import views as play_views
from tournaments.tables.replay import views as replay_views
from tournaments.tables.retries import api as retries_api
from tournaments.tables.retries import views as retries_views
from tournaments.tables.scorepad import api as scorepad_api
from tournaments.tables.scorepad import views as scorepad_views
from tournaments.tables.seats import api as seats_api
from tournaments.tables.seats import views as seats_views

at_table = [
    path("", play_views.show, name="table"),
    path("move/", play_views.move, name="move"),
    path("hint/", play_views.hint, name="hint"),
    path("react/", play_views.react, name="react"),
    path("sheet/", play_views.sheet, name="sheet"),
    path("end/", play_views.end, name="end_table"),
    path("review/", analysis_views.show, name="game-review"),
    path("review/analyse/", analysis_views.analyse, name="analyse_game"),
    path("pad/", scorepad_views.show, name="pad"),
    path("pad/deals/", scorepad_views.enter_deal),
    path("pad/draft/", scorepad_views.share_draft),
    path("pad/verdict/", scorepad_views.give_verdict, name="verdict"),
    path("seats/<int:number>/bot/", play_views.set_bot, name="set_bot"),
    path("play-here/", play_views.play_here, name="play_here"),
    path("handovers/<int:handover_id>/", play_views.answer_handover, name="answer_handover"),
    path("lobby/", friendlies_views.lobby, name="lobby"),
    path("lobby/<int:number>/bot/", friendlies_views.seat_bot, name="seat_bot"),
    path("lobby/<int:number>/clear/", friendlies_views.clear_seat, name="clear_seat"),
    path("lobby/host/", friendlies_views.ask_to_host, name="ask_to_host"),
    path("lobby/unrated/", friendlies_views.make_unrated, name="make_unrated"),
    path("rematch/", friendlies_views.rematch, name="rematch"),
    path("leave/", friendlies_views.leave, name="leave_table"),
    path("end/vote/", friendlies_views.vote_to_end, name="vote_to_end"),
    path("seats/<int:number>/link/", seats_views.link, name="seat_link"),
    path("seats/<int:number>/reclaim/", seats_views.reclaim, name="reclaim_seat"),
    path("replay/", replay_views.show, name="replay"),
    path("replay/<int:deal>/<int:move>/", replay_views.show, name="replay"),
    path("replay/<int:deal>/analyse/", replay_views.analyse, name="analyse"),
    path("replay/<int:deal>/<int:move>/play/", replay_views.play_on, name="play_on"),
]
urlpatterns = [
    path("g/<slug:key>/", include(at_table)),
    path("retry/", retries_views.start, name="retry"),
    path("retry/<int:mistake_id>/", retries_views.show, name="retry"),
    path("retry/<int:mistake_id>/answer/", retries_views.answer, name="retry_answer"),
    path("retry/<int:mistake_id>/result/", retries_views.show, {"answered": True}, name="retry_result"),
    *kitchen_urls.urlpatterns,
    *daily_urls.urlpatterns,
    path("t/<slug:key>/confirm/", scorepad_views.confirm_all, name="confirm_all"),
    path("c/<slug:slug>/games/", friendlies_views.index, name="club_games"),
    path("c/<slug:slug>/games/new/", friendlies_views.create, name="new_friendly"),
    path("practice/", friendlies_views.practice, name="practice"),
]

api_at_table = [
    path("", play_api.TableDetailView.as_view()),
    path("moves/", play_api.Moves.as_view()),
    path("hint/", play_api.Hint.as_view()),
    path("reactions/", play_api.Reactions.as_view()),
    path("seats/<int:number>/", play_api.SeatDetailView.as_view()),
    path("seats/<int:number>/forfeit/", play_api.Forfeit.as_view()),
    path("scorepad/", scorepad_api.Scorepad.as_view()),
    path("scorepad/draft/", scorepad_api.Draft.as_view()),
    path("scorepad/verdict/", scorepad_api.Verdict.as_view()),
    path("end/", play_api.End.as_view()),
    path("play-here/", play_api.PlayHere.as_view()),
    path("handovers/<int:handover_id>/", play_api.HandoverAnswer.as_view()),
    path("analysis/", analysis_api.GameAnalysis.as_view()),
    path("deals/", play_api.Deals.as_view()),
    path("deals/<int:number>/", play_api.Replay.as_view()),
    path("deals/<int:number>/analysis/", analysis_api.DealAnalysis.as_view()),
    path("deals/<int:number>/practice/", analysis_api.PlayOn.as_view()),
    path("events/", play_api.Events.as_view()),
    path("lobby/", friendlies_api.Lobby.as_view()),
    path("lobby/<int:number>/", friendlies_api.LobbySeat.as_view()),
    path("lobby/<int:number>/bot/", friendlies_api.LobbyBot.as_view()),
    path("lobby/host/", friendlies_api.LobbyHost.as_view()),
    path("rematch/", friendlies_api.Rematch.as_view()),
    path("leave/", friendlies_api.Leave.as_view()),
    path("end/vote/", friendlies_api.VoteToEnd.as_view()),
    path("seats/<int:number>/link/", seats_api.SeatLink.as_view()),
    path("seats/<int:number>/reclaim/", seats_api.Reclaim.as_view()),
]
api_urlpatterns = [
    path("tables/<slug:key>/", include(api_at_table)),
    path("me/mistakes/", retries_api.MyMistakes.as_view()),
    path("me/mistakes/<int:mistake_id>/", retries_api.MyMistake.as_view()),
    *kitchen_urls.api_urlpatterns,
    *daily_urls.api_urlpatterns,
    path("tournaments/<slug:key>/confirm/", scorepad_api.ConfirmAll.as_view()),
    path("clubs/<slug:slug>/tables/", friendlies_api.ClubTables.as_view()),
    path("practice/", friendlies_api.Practice.as_view()),
]
