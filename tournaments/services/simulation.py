"""Tournaments of invented people, played by the quick bot through the same services as real ones."""

from collections.abc import Callable, Mapping
from random import Random

from django.db import transaction

from tournaments.errors import Refused
from tournaments.models import Club, Tournament
from tournaments.services import clubs, entries, play, rounds, tournaments
from tournaments.services.setups import table_sizes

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
    round_count: int,
    rng: Random,
) -> Tournament:
    """With no club, it gets one of its own."""
    club = club or clubs.create_club(name="Simulation", invented=True)
    tournament = tournaments.create_tournament(
        club=club, by=None, name=name, game=game, options=options, round_count=round_count, seed=rng.getrandbits(62)
    )
    if tournament.partners:
        if len(names) % 2:
            raise Refused(f"Pairs need an even number of players, not {len(names)}.")
        names = [f"{one} / {other}" for one, other in zip(names[::2], names[1::2], strict=True)]
    table_sizes(tournament, len(names))
    entries.enter(tournament=tournament, by=None, names="\n".join(names))
    return tournament


def play_tournament(*, tournament: Tournament, rng: Random, report: Callable[[str], None] = lambda _: None) -> None:
    for number in range(1, tournament.round_count + 1):
        rounds.draw_round(tournament=tournament)
        round = rounds.start_round(tournament=tournament, number=number, by=None, rng=rng)
        for table in round.tables.select_related("tournament"):
            play.play_out(table=table, rng=rng)
        report(f"Round {number} played")
    tournaments.publish(tournament=tournament, by=None)
