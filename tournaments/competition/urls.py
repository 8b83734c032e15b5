"""URL patterns for this package's pages, and for its routes under /api/."""

from django.urls import include, path

from tournaments.competition.corrections import api as corrections_api
from tournaments.competition.corrections import forfeit_views
from tournaments.competition.corrections import views as corrections_views
from tournaments.competition.desk import api as desk_api
from tournaments.competition.desk import print_views, projector_views, room_views
from tournaments.competition.desk import views as desk_views
from tournaments.competition.entrants import api as entrants_api
from tournaments.competition.entrants import views as entrants_views
from tournaments.competition.formats import api as formats_api
from tournaments.competition.formats import views as formats_views
from tournaments.competition.home import views as home_views
from tournaments.competition.paper import api as paper_api
from tournaments.competition.paper import views as paper_views
from tournaments.competition.registration import api as registration_api
from tournaments.competition.registration import views as registration_views
from tournaments.competition.results import api as results_api
from tournaments.competition.results import views as results_views
from tournaments.competition.rounds import api as rounds_api
from tournaments.competition.rounds import views as rounds_views
from tournaments.competition.rules import api as rules_api
from tournaments.competition.rules import views as rules_views
from tournaments.competition.setup import api as setup_api
from tournaments.competition.setup import views as setup_views
from tournaments.competition.share_links import api as share_links_api
from tournaments.competition.share_links import views as share_links_views

at_table = [
    path("key/", share_links_views.of_table, name="replace_table_link"),
    path("correct/", corrections_views.correct, name="correct"),
    path("result/", paper_views.result, name="result"),
    path("real-cards/", room_views.set_real_cards, name="set_real_cards"),
    path("time/", room_views.add_time, name="add_time"),
    path("stop/", room_views.set_stopping, name="set_stopping"),
    path("call/", room_views.call, name="call"),
    path("forfeit/", forfeit_views.show, name="forfeit"),
    path("rules/", rules_views.of_table, name="table_rules"),
]
in_tournament = [
    path("", results_views.show, name="tournament"),
    path("editions/<int:number>/", results_views.edition, name="edition"),
    path("bracket/", rounds_views.bracket, name="bracket"),
    path("rounds/", rounds_views.show, name="tables"),
    path("rounds/<int:number>/", rounds_views.show, name="round"),
    path("rules/", rules_views.of_tournament, name="tournament_rules"),
    path("copy/", setup_views.copy, name="copy_tournament"),
    path("desk/", desk_views.show, name="desk"),
    path("desk/dismiss-address/", desk_views.dismiss_address_change, name="dismiss_address_change"),
    path("draw/", desk_views.draw, name="draw_round"),
    path("rounds/<int:number>/start/", desk_views.start, name="start_round"),
    path("rounds/<int:number>/swap/", desk_views.swap, name="swap"),
    path("rounds/<int:number>/withdraw/", desk_views.withdraw, name="withdraw_round"),
    path("round-count/<int:count>/", desk_views.set_rounds, name="set_rounds"),
    path("publish/", desk_views.publish, name="publish"),
    path("reopen/", desk_views.reopen, name="reopen"),
    path("format/", formats_views.show, name="format"),
    path("format/<slug:name>/", formats_views.use_template, name="use_template"),
    path("history/", desk_views.history, name="history"),
    path("corrections/", corrections_views.index, name="corrections"),
    path("projector/", projector_views.show, name="projector"),
    path("print/", print_views.show, name="print"),
    path("print/<slug:layout>/", print_views.show, name="print"),
    path("clock/", room_views.set_clock, name="set_clock"),
    path("stop/", room_views.stop_round, name="stop_round"),
    path("announce/", room_views.announce, name="announce"),
    path("rounds/<int:number>/decide/", room_views.decide, name="decide"),
    path("registration/", registration_views.set_open, name="set_registration"),
    path("applications/<int:application_id>/", registration_views.answer, name="answer_application"),
    path("cancel/", registration_views.cancel, name="cancel_entry"),
    path("check-in/", entrants_views.check_self_in, name="check_in"),
    path("entrants/", entrants_views.index, name="entrants"),
    path("entrants/check-in/", entrants_views.check_everyone_in, name="check_everyone_in"),
    path("entrants/<int:entrant_id>/", entrants_views.show, name="entrant"),
    path("entrants/<int:entrant_id>/remove/", entrants_views.remove, name="remove_entrant"),
    path("entrants/<int:entrant_id>/withdraw/", entrants_views.withdraw, name="withdraw_entrant"),
    path("entrants/<int:entrant_id>/status/<slug:status>/", entrants_views.set_status, name="set_status"),
    path("entrants/<int:entrant_id>/replace/<int:other_id>/", entrants_views.replace, name="replace_qualifier"),
    path("settings/", setup_views.settings, name="tournament_settings"),
    path("key/", share_links_views.of_tournament, name="replace_tournament_link"),
    path("discard/", setup_views.discard, name="discard"),
    path("<slug:kind>.<slug:format>", results_views.export, name="export"),
]
urlpatterns = [
    path("g/<slug:key>/", include(at_table)),
    path("t/<slug:key>/", include(in_tournament)),
    path("c/<slug:slug>/new/", setup_views.create, name="new_tournament"),
    path("c/<slug:slug>/games/past/", paper_views.past_game, name="past_game"),
    path("", home_views.show, name="home"),
    path("games/", home_views.games, name="my_games"),
    path("calls/", home_views.calls, name="calls"),
    path("learn/<slug:game>/", rules_views.how_to_play, name="how_to_play"),
    path("rules/presets/<slug:preset>/", rules_views.preset_fields, name="preset_fields"),
    path("rules/length/", rules_views.length, name="game_length"),
    path("join/<slug:token>/", registration_views.register, name="register"),
]

api_at_table = [
    path("corrections/", corrections_api.TableCorrections.as_view()),
    path("result/", paper_api.Result.as_view()),
    path("direction/", desk_api.Direction.as_view()),
    path("call/", desk_api.Call.as_view()),
    path("key/", share_links_api.TableKey.as_view()),
    path("rules/", rules_api.TableRules.as_view()),
]
api_in_tournament = [
    path("", setup_api.TournamentDetailView.as_view()),
    path("entrants/", entrants_api.Entrants.as_view()),
    path("entrants/<int:entrant_id>/", entrants_api.EntrantDetailView.as_view()),
    path("entrants/<int:entrant_id>/substitute/", entrants_api.Substitute.as_view()),
    path("entrants/<int:entrant_id>/replace/", entrants_api.Replace.as_view()),
    path("check-in/", entrants_api.CheckIn.as_view()),
    path("registration/", registration_api.Opening.as_view()),
    path("applications/", registration_api.Applications.as_view()),
    path("applications/<int:application_id>/", registration_api.Approval.as_view()),
    path("cancel/", registration_api.Cancellation.as_view()),
    path("clock/", desk_api.Clock.as_view()),
    path("stop/", desk_api.Stop.as_view()),
    path("announcement/", desk_api.Announcement.as_view()),
    path("calls/", desk_api.Calls.as_view()),
    path("corrections/", corrections_api.TournamentCorrections.as_view()),
    path("doubts/", corrections_api.AdvancementConflicts.as_view()),
    path("doubts/<int:number>/", corrections_api.Decision.as_view()),
    path("stages/", formats_api.Stages.as_view()),
    path("templates/", formats_api.Templates.as_view()),
    path("seeds/", formats_api.Seeds.as_view()),
    path("bracket/", results_api.Bracket.as_view()),
    path("editions/", results_api.Editions.as_view()),
    path("editions/<int:number>/", results_api.EditionRows.as_view()),
    path("reopen/", setup_api.Reopen.as_view()),
    path("rounds/", rounds_api.Rounds.as_view()),
    path("rounds/<int:number>/", rounds_api.RoundDetailView.as_view()),
    path("rounds/<int:number>/swap/", rounds_api.Swap.as_view()),
    path("rounds/<int:number>/start/", rounds_api.StartRound.as_view()),
    path("rounds/<int:number>/tables/", rounds_api.RoundTables.as_view()),
    path("standings/", results_api.Standings.as_view()),
    path("rules/", rules_api.TournamentRules.as_view()),
    path("key/", share_links_api.TournamentKey.as_view()),
    path("copy/", setup_api.Copy.as_view()),
    path("publish/", setup_api.Publish.as_view()),
    path("discard/", setup_api.Discard.as_view()),
    path("restore/", setup_api.Restore.as_view()),
    path("history/", setup_api.History.as_view()),
    path("<slug:kind>.<slug:extension>", results_api.Export.as_view()),
]
api_urlpatterns = [
    path("tables/<slug:key>/", include(api_at_table)),
    path("tournaments/<slug:key>/", include(api_in_tournament)),
    path("tournaments/", setup_api.Tournaments.as_view()),
    path("clubs/<slug:slug>/results/", paper_api.ClubResults.as_view()),
    path("registrations/", registration_api.Registrations.as_view()),
    path("presets/", rules_api.Presets.as_view()),
    path("rules/", rules_api.RulesPreview.as_view()),
    path("me/tables/", rounds_api.MyTables.as_view()),
]
