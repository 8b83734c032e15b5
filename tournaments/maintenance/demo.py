"""The sample club that a new site shows."""

from random import Random

from django.db import transaction

from engine.translation import gettext as _
from games.variants import VARIANTS
from tournaments.clubs import services as clubs_services
from tournaments.common.errors import Conflict
from tournaments.maintenance import simulation
from tournaments.models import Club


@transaction.atomic
def add_demo() -> None:
    """Create and show the sample club, with each game's sample tournament played.

    It does nothing if the club exists, so a hidden demo stays hidden.
    """
    if Club.objects.filter(demo=True).exists():
        return
    rng = Random(7)
    club = clubs_services.create_club(name="Sample Club", invented=True)
    club.demo = True
    club.save(update_fields=["demo"])
    samples = {game: variant.sample for game, variant in VARIANTS.items() if variant.sample}
    names = simulation.invented_names(max(each.players for each in samples.values()), rng)
    for game, (name, players, format) in sorted(samples.items()):
        tournament = simulation.set_up(
            club=club, name=name, game=game, options={}, names=names[:players], format=format, round_count=3, rng=rng
        )
        simulation.play_tournament(tournament=tournament, rng=rng)
    show_demo(shown=True)


@transaction.atomic
def show_demo(*, shown: bool) -> None:
    """Show or hide the sample club and its tournaments."""
    club = Club.objects.filter(demo=True).first()
    if club is None:
        raise Conflict(_("This site has no sample club. Start it with --demo to add one."))
    clubs_services.change_club(club=club, published=shown)
    club.tournaments.update(listed=shown)
