"""Selectors for a league: whether it is open, who has met whom, and a table to suggest. None loads all its games."""

from collections import Counter
from collections.abc import Collection
from typing import NamedTuple, Self

from django.db.models import Count, Q, QuerySet
from django.utils.functional import cached_property

from engine.translation import gettext as _
from tournaments.clubs.access import entries_on
from tournaments.common.alphabet import alphabetical
from tournaments.common.dates import day, today_in
from tournaments.common.errors import Conflict, Refused
from tournaments.common.not_found import NotFound
from tournaments.common.visitors import Visitor
from tournaments.competition.draw.suggestion import SHORTLIST, Suggestion, suggest
from tournaments.competition.results.rows import EntrantRow, entries_of
from tournaments.models import Entrant, KeptApart, Seat, Stage, Table, Tournament
from tournaments.tables.selectors import with_seats


class Opponent(NamedTuple):
    """An entrant as someone to play with."""

    entrant: int
    name: str
    # How many games they have had with the entrant who asks.
    met: int
    playing: bool
    team: str


class Progress(NamedTuple):
    """How far an entrant has got in a league: games towards its minimum, and how many entrants they have not met."""

    league: "League"
    played: int
    unmet: int
    # Their running game.
    table: Table | None


class League:
    """A tournament's league, which is always its first stage."""

    def __init__(self, tournament: Tournament, stage: Stage) -> None:
        self.tournament, self.stage = tournament, stage

    @classmethod
    def find(cls, tournament: Tournament) -> Self | None:
        return next((cls(tournament, stage) for stage in tournament.stages.all() if stage.plan.league), None)

    @classmethod
    def of(cls, tournament: Tournament) -> Self:
        """Return the tournament's league, or raise `NotFound`."""
        if league := cls.find(tournament):
            return league
        raise NotFound(_("This tournament has no league. Its tables are drawn round by round."))

    @cached_property
    def closed(self) -> bool:
        """Whether the next stage has started, or the final standings are published."""
        later = self.tournament.rounds.started().exclude(stage=self.stage)
        return bool(self.tournament.published_at) or later.exists()

    @property
    def past_its_end(self) -> bool:
        return bool(self.stage.ends and self.stage.ends < today_in(self.tournament.club.time_zone))

    @cached_property
    def obstacle(self) -> Conflict | None:
        """Why no game can start today, or None if one can."""
        starts, ends = self.stage.starts, self.stage.ends
        if self.closed or self.tournament.discarded_at:
            return Conflict(_("The league is closed."), code="league_closed")
        if starts and today_in(self.tournament.club.time_zone) < starts:
            return Conflict(_("The league’s first day is {day}.").format(day=day(starts)), code="outside_dates")
        if ends and self.past_its_end:
            return Conflict(_("The league’s last day was {day}.").format(day=day(ends)), code="outside_dates")
        return None

    @cached_property
    def sizes(self) -> range:
        """The numbers of entrants that can play a game. Bots never make them up."""
        sizes = self.tournament.table_sizes
        return range(sizes.largest if sizes.exact else 2, sizes.largest + 1)

    def entrant_of(self, visitor: Visitor) -> int | None:
        """Return the id of the visitor's own entry, if they have one that may play."""
        mine = entries_on(visitor).filter(tournament=self.tournament, status=Entrant.Status.PRESENT)
        return mine.values_list("pk", flat=True).first()

    @cached_property
    def round_id(self) -> int:
        """The id of the round that holds its games, or 0 before the first."""
        return self.stage.rounds.values_list("pk", flat=True).first() or 0

    @property
    def tables(self) -> QuerySet[Table]:
        return Table.objects.filter(round=self.round_id)

    def games(self, entrant: int | None = None) -> QuerySet[Table]:
        """Return the games of the league, or of one entrant, latest first and without the cancelled."""
        theirs = {"pk__in": Seat.objects.filter(entrant=entrant).values("table")} if entrant else {}
        return with_seats(self.tables.filter(**theirs).order_by("-pk"))

    def unsettled(self) -> QuerySet[Table]:
        """Return the games that are running, or whose result is unconfirmed or disputed, latest first."""
        return self.games().filter(Q(game__finished_at=None) | Q(verdict__in=("unconfirmed", "disputed")))

    def games_played(self, entrant: int) -> int:
        """Count the entrant's games towards the minimum: those with a result that stands, which it did not forfeit."""
        seats = Seat.objects.filter(entrant=entrant, table__game__deals_counted__gt=0)
        found = seats.exclude(table__game__finished_at=None).filter(table__verdict__in=("", "confirmed"))
        rows = [*found.values_list("table", "table__round", "number", "table__game__forfeited")]
        forfeits = {table for table, __, seat, forfeited in rows if seat in forfeited}
        return len({table for table, round, *__ in rows if round == self.round_id} - forfeits)

    @cached_property
    def entries(self) -> dict[int, EntrantRow]:
        """The entrants who may play, by id and in order of name."""
        found = entries_of(self.tournament)
        return {pk: entry for pk, entry in found.items() if entry.status == Entrant.Status.PRESENT}

    @cached_property
    def listed(self) -> list[tuple[int, EntrantRow]]:
        """The same in the reader's alphabetical order, on which no suggestion may depend."""
        return alphabetical(self.entries.items(), lambda each: each[1].name)

    @cached_property
    def playing(self) -> set[int]:
        """The entrants who are in a running game."""
        running = Table.objects.playing().filter(round=self.round_id)
        return set(Seat.objects.filter(table__in=running).values_list("entrant", flat=True))

    def meetings(self, entrants: Collection[int]) -> dict[int, Counter[int]]:
        """Count how often each of these entrants has sat down with each other entrant."""
        theirs = Seat.objects.filter(entrant__in=entrants).values("table")
        tables: dict[int, set[int]] = {}
        for table, round, entrant in Seat.objects.filter(table__in=theirs).values_list(
            "table", "table__round", "entrant"
        ):
            if round == self.round_id:
                tables.setdefault(table, set()).add(entrant)
        met = {entrant: Counter[int]() for entrant in entrants}
        for seated in tables.values():
            for entrant in seated.intersection(met):
                met[entrant].update(seated - {entrant})
        return met

    def progress(self, entrant: int) -> Progress:
        others = self.tournament.entrants.filter(status=Entrant.Status.PRESENT).exclude(pk=entrant)
        unmet = set(others.values_list("pk", flat=True)) - self.meetings([entrant])[entrant].keys()
        return Progress(
            self, self.games_played(entrant), len(unmet), self.games(entrant).filter(game__finished_at=None).first()
        )

    def opponents(self, entrant: int | None) -> list[Opponent]:
        """List the other entrants who may play, starting with those whom `entrant` has not met."""
        met = self.meetings([entrant])[entrant] if entrant else Counter()
        found = (Opponent(pk, entry.name, met[pk], pk in self.playing, entry.team) for pk, entry in self.listed)
        return sorted((each for each in found if each.entrant != entrant), key=lambda each: each.met)

    def suggestion(self, present: Collection[int] | None, entrant: int | None = None) -> Suggestion:
        """Suggest a table from those `present`, or with None from everyone, which includes `entrant` if given.

        Whoever is in a running game is left out.
        """
        asked = {*(self.entries if present is None else present), *filter(None, [entrant])}
        if not asked <= self.entries.keys():
            raise Refused(_("Choose entrants of this league who have not left it."), field="present")
        if entrant in self.playing:
            raise Conflict(_("{name} is playing at a table now.").format(name=self.entries[entrant].name))
        free = [each for each in self.entries if each in asked and each not in self.playing]
        table_sizes = self.tournament.table_sizes
        if len(free) < self.sizes[0]:
            fault = _("A game needs {needed}, and those here who are free to play are {number}.")
            raise Refused(fault.format(needed=table_sizes.counted(self.sizes[0]), number=len(free)), field="present")
        seats = Seat.objects.filter(entrant__in=free, table__round=self.round_id)
        games = dict(seats.order_by().values_list("entrant").annotate(Count("table", distinct=True)))
        pairs = KeptApart.objects.filter(one__tournament=self.tournament).values_list("one", "other")
        apart = set(map(frozenset, pairs))
        first = entrant or min(free, key=lambda each: games.get(each, 0))
        met = self.meetings([first])[first]
        free.sort(key=lambda each: (each != first, frozenset((first, each)) in apart, met[each], games.get(each, 0)))
        # One left over could not make another table, so joins this one if the game allows.
        size = (
            len(free)
            if len(free) <= self.sizes[-1] and len(free) < table_sizes.preferred + 2
            else table_sizes.preferred
        )
        shortlist = free[: max(SHORTLIST, size)]
        return suggest(shortlist, size, self.meetings(shortlist), games, apart, with_first=bool(entrant))
