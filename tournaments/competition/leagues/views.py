"""Pages on which a league's games are started and cancelled."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from engine.translation import gettext as _
from tournaments.clubs import access
from tournaments.common.search import Search
from tournaments.common.web.cookies import visitor_of
from tournaments.common.web.responses import action, go_to, paged, posted, refusals_on
from tournaments.competition.formats.descriptions import league_sentences
from tournaments.competition.leagues import services
from tournaments.competition.leagues.forms import PresentForm, SeatingForm
from tournaments.competition.leagues.selectors import League
from tournaments.competition.pages import tournament_page


def play(request: HttpRequest, key: str) -> HttpResponse:
    """Show whom the visitor has not met, suggest a table from those whom they tick, and start its game."""
    visitor = visitor_of(request)
    league = League.of(tournament := access.tournament(visitor, key))
    me, names = league.entrant_of(visitor), {pk: entry.name for pk, entry in league.listed}
    ticks, seating, suggestion = PresentForm(request.GET, names), None, None
    present = set(ticks.cleaned_data["present"]) if ticks.is_valid() else set()
    if "suggest" in request.GET:
        here = {pk: name for pk, name in names.items() if pk in present or pk == me}
        if request.method != "POST":
            with refusals_on(ticks):
                suggestion = league.suggestion(present, me)
        if suggestion or request.method == "POST":
            seated = [*suggestion.entrants] if suggestion else []
            seating = SeatingForm(posted(request), here, league.sizes, tournament.partners, seated)
    if seating and seating.is_valid():
        with refusals_on(seating):
            real_cards = "real_cards" in request.POST
            return redirect(
                services.start_game(
                    tournament=tournament, visitor=visitor, entrants=seating.entrants(), real_cards=real_cards
                )
            )
    opponents, search = league.opponents(me), Search(request.GET.get("q", ""))
    found = [each for each in opponents if search.finds(each.name, each.team, league.entries[each.entrant].substitutes)]
    listed = paged(request, found, 60)
    return tournament_page(
        request,
        "league/play",
        tournament,
        league=league,
        sentences=league_sentences(league.stage.plan),
        me=me,
        progress=me and league.progress(me),
        opponents=opponents,
        listed=listed,
        present=present,
        ticked_elsewhere=[each for each in opponents if each.entrant in present and each not in listed.object_list],
        ticks=ticks,
        seating=seating,
        suggestion=suggestion,
        suggested_names=[names[each] for each in suggestion.entrants] if suggestion else [],
    )


@action
def cancel(request: HttpRequest, key: str) -> HttpResponse | None:
    """Cancel a league game. A player then goes back to the league, unless the game is now for the organizer."""
    visitor = visitor_of(request)
    table = access.table(visitor, key)
    services.cancel_game(table=table, visitor=visitor)
    if table.verdict:
        return None
    messages.success(request, _("League game {number} is cancelled.").format(number=table.number))
    tournament = table.of_tournament
    page = "desk" if access.organizes(visitor, tournament.club_id) else "league"
    return go_to(request, reverse(page, args=[tournament.key]))
