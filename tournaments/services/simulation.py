"""Tournaments of invented people, played by the quick bot through the same services as real ones."""

from collections.abc import Callable, Mapping
from random import Random

from django.db import transaction

from tournaments.draw.sizes import Room
from tournaments.draw.stages import outline
from tournaments.draw.templates import stages_for
from tournaments.errors import Refused
from tournaments.models import Club, Tournament
from tournaments.services import clubs, entries, play, previews, publishing, rounds, tournaments
from tournaments.services.setups import refusing_the_impossible
from tournaments.sights.schedule import Schedule

_NAMES = (
    ("Zofia Małgorzata Łucja Hanna Grzegorz Paweł Błażej Jędrzej", "Żak Wójcik Gołąb Kołodziej Mróz Ślusarczyk"),
    ("ليلى نور سلمى رنا عمر يوسف كريم سامي", "الحلبي النجار حداد الخطيب منصور العطار"),
    ("Maya Lina Dalia Ruth Tarek Sam Nadim Owen", "Khoury Sayegh Bell Farah Marsh Azar"),
)


def invented_names(count: int, rng: Random) -> list[str]:
    names = [f"{first} {last}" for firsts, lasts in _NAMES for first in firsts.split() for last in lasts.split()]
    rng.shuffle(names)
    laps = (divmod(index, len(names)) for index in range(count))
    return [f"{names[index]} {lap + 1}" if lap else names[index] for lap, index in laps]


@transaction.atomic
def set_up(
    *,
    club: Club | None = None,
    name: str,
    game: str,
    options: Mapping[str, object],
    names: list[str],
    format: str = "rotation",
    round_count: int,
    rng: Random,
) -> Tournament:
    """`format` names a template. With no club, it gets one of its own."""
    if options.get("partners"):
        if len(names) % 2:
            raise Refused(f"Pairs need an even number of players, not {len(names)}.")
        names = [f"{one} / {other}" for one, other in zip(names[::2], names[1::2], strict=True)]
    room = Room.of(game, options)
    with refusing_the_impossible():
        stages = stages_for(format, len(names), room, round_count)
        tournament = tournaments.create_tournament(
            club=club or clubs.create_club(name="Simulation", invented=True),
            by=None,
            name=name,
            game=game,
            options=options,
            stages=stages,
            seed=rng.getrandbits(62),
        )
        outline(stages, len(names), room)
    entries.enter(tournament=tournament, by=None, names="\n".join(names), rng=rng)
    return tournament


def play_tournament(*, tournament: Tournament, rng: Random, report: Callable[[str], None] = lambda _: None) -> None:
    while Schedule(tournament).next_stage:
        number = previews.draw_round(tournament=tournament).number
        round = rounds.start_round(tournament=tournament, number=number, by=None, rng=rng)
        for table in round.tables.select_related("tournament"):
            play.play_out(table=table, rng=rng)
        report(f"Round {number} played")
    publishing.publish(tournament=tournament, by=None)
