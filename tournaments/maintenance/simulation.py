"""Tournaments of invented people, played by the quick bot through the same services as real ones."""

from collections.abc import Callable, Mapping
from random import Random

from django.db import transaction

from tournaments.clubs import services as clubs_services
from tournaments.common.errors import Refused
from tournaments.competition.draw.sizes import TableSizes
from tournaments.competition.draw.stages import outline
from tournaments.competition.draw.templates import stages_for
from tournaments.competition.entrants import services as entrants_services
from tournaments.competition.fixtures.publishing import publish_fixtures
from tournaments.competition.fixtures.selectors import FixtureList
from tournaments.competition.fixtures.services import start_match
from tournaments.competition.leagues import services as leagues_services
from tournaments.competition.leagues.selectors import League
from tournaments.competition.results import publishing
from tournaments.competition.rounds import previews
from tournaments.competition.rounds import services as rounds_services
from tournaments.competition.rounds.schedule import Schedule
from tournaments.competition.setup import services as setup_services
from tournaments.competition.setup.checks import refusing_the_impossible
from tournaments.models import Club, Tournament
from tournaments.tables.play import services as play_services

_NAMES = (
    ("Zofia Małgorzata Łucja Hanna Grzegorz Paweł Błażej Jędrzej", "Żak Wójcik Gołąb Kołodziej Mróz Ślusarczyk"),
    ("ليلى نور سلمى رنا عمر يوسف كريم سامي", "الحلبي النجار حداد الخطيب منصور العطار"),
    ("Maya Lina Dalia Ruth Tarek Sam Nadim Owen", "Khoury Sayegh Bell Farah Marsh Azar"),
)


def invented_names(count: int, rng: Random) -> list[str]:
    """Return this many different made-up names: Polish, Arabic and English."""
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
    """Create a tournament and enter these names, in pairs if its options say so.

    `format` names a format template. With no club, the tournament gets a new one of its own.
    """
    if options.get("partners"):
        if len(names) % 2:
            raise Refused(f"Pairs need an even number of players, not {len(names)}.")
        names = [f"{one} / {other}" for one, other in zip(names[::2], names[1::2], strict=True)]
    table_sizes = TableSizes.of(game, options)
    with refusing_the_impossible():
        stages = stages_for(format, len(names), table_sizes, round_count)
        tournament = setup_services.create_tournament(
            club=club or clubs_services.create_club(name="Simulation", invented=True),
            by=None,
            name=name,
            game=game,
            options=options,
            stages=stages,
            seed=rng.getrandbits(62),
        )
        outline(stages, len(names), table_sizes)
    entrants_services.enter(tournament=tournament, by=None, names="\n".join(names), rng=rng)
    return tournament


def play_tournament(*, tournament: Tournament, rng: Random, report: Callable[[str], None] = lambda _: None) -> None:
    """Have the quick bot play every remaining round, then publish the standings."""
    if league := League.find(tournament):
        _play_league(league, rng)
        report("League played")
    while stage := Schedule(tournament).next_stage:
        if stage.fixtures:
            _play_fixtures(tournament, rng)
            report("Fixtures played")
            continue
        number = previews.draw_round(tournament=tournament).number
        round = rounds_services.start_round(tournament=tournament, number=number, by=None, rng=rng)
        for table in round.tables.select_related("tournament"):
            play_services.play_out(table=table, rng=rng)
        report(f"Round {number} played")
    publishing.publish(tournament=tournament, by=None)


def _play_fixtures(tournament: Tournament, rng: Random) -> None:
    """Publish the next fixtures, and play each as it opens."""
    publish_fixtures(tournament=tournament, by=None)
    while ready := [each.fixture.pk for each in FixtureList(tournament).to_play if each.state == "ready"]:
        for fixture_id in ready:
            table, _ = start_match(tournament=tournament, fixture_id=fixture_id, visitor=None, rng=rng)
            play_services.play_out(table=table, rng=rng)


def _play_league(league: League, rng: Random) -> None:
    """Play the suggested table of each entrant in turn, until all have the minimum of games."""
    tournament = league.tournament
    for entrant in league.entries:
        while (now := League.of(tournament)).games_played(entrant) < max(1, now.stage.min_games):
            entrants = now.suggestion(None, entrant).entrants
            table = leagues_services.start_game(tournament=tournament, visitor=None, entrants=entrants, rng=rng)
            play_services.play_out(table=table, rng=rng)
