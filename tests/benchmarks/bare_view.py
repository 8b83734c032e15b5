"""The least that a signed-in move could cost in Django: insert one row, and render 13 cards."""

from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.template import Context, Engine
from django.urls import include, path

from engine.cards import DECK
from tournaments.models import Invitation
from tournaments.tokens import new_token

HAND = Engine().from_string(
    '{% for card in cards %}<button name="move" value="{{ card }}">{{ card }}</button>{% endfor %}'
)


@login_required
def bare(request):
    Invitation.objects.create(digest=new_token())
    return HttpResponse(HAND.render(Context({"cards": DECK[:13]})))


urlpatterns = [path("bare/", bare), path("", include("tournaments.ops.urls"))]
