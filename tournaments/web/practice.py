from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from tournaments.services.practice import start_practice
from tournaments.web.forms import GameForm
from tournaments.web.replies import page, posted, refusals_on
from tournaments.web.visiting import needs_device, visitor_of


@needs_device
def start(request: HttpRequest) -> HttpResponse:
    form = GameForm(posted(request), initial={"game": request.GET.get("game", "trix")})
    if form.is_valid():
        with refusals_on(form):
            data = form.cleaned_data
            device = visitor_of(request).device
            return redirect(
                start_practice(device=device, game=data["game"], options=data["options"], seats=data["table_size"])
            )
    return page(request, "home/practice", form=form)
