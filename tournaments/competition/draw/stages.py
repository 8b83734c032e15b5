"""The settings of a tournament's stages: checking them, and working out each stage's entrants and rounds."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import pairwise
from math import gcd
from typing import Final, NamedTuple

from engine.translation import gettext as _
from engine.translation import gettext_noop, ngettext
from tournaments.common import limits
from tournaments.competition.draw.bracket import Match, duel_bracket, table_bracket
from tournaments.competition.draw.sizes import ImpossibleDraw, TableSizes

FORMATS: Final = {
    "rotation": gettext_noop("Rotation"),
    "swiss": gettext_noop("Swiss"),
    "knockout": gettext_noop("Knockout"),
    "double_elimination": gettext_noop("Double elimination"),
    "league": gettext_noop("League"),
}
LEAGUE_SETTINGS: Final = ("min_games", "best", "starts", "ends")
SEEDINGS: Final = {
    "lot": gettext_noop("By lot"),
    "rating": gettext_noop("By rating"),
    "hand": gettext_noop("By hand"),
    "previous": gettext_noop("By the previous stage"),
}


@dataclass(frozen=True)
class StagePlan:
    """The settings of one stage: its format, rounds, groups, cut and seeding."""

    format: str = "rotation"
    # A bracket takes as many rounds as its field needs, and has no groups.
    round_count: int = 3
    groups: int = 1
    # How many come from the stage before, in all or from each of its groups. None lets everyone through.
    cut: int | None = None
    cut_per_group: bool = False
    seeding: str = "lot"
    # From each table of a knockout.
    advance: int = 2
    third_place: bool = False
    duplicate: bool = False
    # The whole draw is published beforehand, and its matches are played in any order.
    fixtures: bool = False
    # A league's: the games needed to be ranked with the rest, how many of the best count, its first and last day.
    min_games: int = 0
    best: int | None = None
    starts: date | None = None
    ends: date | None = None

    def __post_init__(self) -> None:
        if self.league:
            # Its games are stored as the tables of one round.
            object.__setattr__(self, "round_count", 1)

    def adapt_table_sizes(self, table_sizes: TableSizes) -> TableSizes:
        """Return the table sizes that this stage allows.

        Duplicate tables are all of one size, so whoever is left over sits out.
        """
        return (
            replace(table_sizes, largest=table_sizes.preferred, exact=True, duplicate=True)
            if self.duplicate
            else table_sizes
        )

    def seated(self, field: int, table_sizes: TableSizes) -> int:
        """Return the largest number of entrants, up to `field`, with which nobody sits out.

        A field that is too small for its tables is returned unchanged.
        """
        table_sizes = self.adapt_table_sizes(table_sizes)
        if self.knockout or table_sizes.bots or not table_sizes.exact:
            return field
        return field - field % (self.groups * table_sizes.largest) or field

    @property
    def knockout(self) -> bool:
        return self.format in ("knockout", "double_elimination")

    @property
    def league(self) -> bool:
        return self.format == "league"

    def bracket(self, field: int, table_sizes: TableSizes) -> Sequence[Match]:
        """Return the matches of this knockout stage for `field` entrants."""
        if table_sizes.preferred == 2:
            return duel_bracket(field, self.format == "double_elimination", self.third_place)
        # Two from each table must fill the next ones exactly.
        size = (
            table_sizes.preferred
            if field <= table_sizes.preferred or self.advance == 1
            else max(4, table_sizes.preferred // 2 * 2)
        )
        return table_bracket(field, size, self.advance)


class Outline(NamedTuple):
    """The number of entrants and of rounds in one stage."""

    field: int
    # A double elimination may need one more, for the rematch.
    rounds: int


def check_stages(plans: Sequence[StagePlan], table_sizes: TableSizes) -> None:
    """Raise ImpossibleDraw if the stages' settings are invalid, however many people enter."""
    if not 1 <= len(plans) <= limits.STAGES:
        raise ImpossibleDraw(
            ngettext(
                "A tournament has 1 to {count} stage.", "A tournament has 1 to {count} stages.", limits.STAGES
            ).format(count=limits.STAGES)
        )
    rounds = [plan.round_count for plan in plans if not plan.knockout]
    if min(rounds, default=1) < 1 or sum(rounds) > limits.ROUNDS:
        raise ImpossibleDraw(
            ngettext(
                "A tournament has 1 to {count} round, apart from a knockout’s.",
                "A tournament has 1 to {count} rounds, apart from a knockout’s.",
                limits.ROUNDS,
            ).format(count=limits.ROUNDS)
        )
    for number, (before, plan) in enumerate(zip([None, *plans], plans, strict=False), 1):
        if fault := _league_fault(plan, before) or _fault(plan, before, table_sizes):
            raise ImpossibleDraw(_in_stage(number, fault) if len(plans) > 1 else fault)


def _in_stage(number: int, fault: str) -> str:
    return _("Stage {number}: {fault}").format(number=number, fault=fault)


def _league_fault(plan: StagePlan, before: StagePlan | None) -> str:
    if not plan.league:
        given = any(getattr(plan, name) for name in LEAGUE_SETTINGS)
        return _("Only a league has a minimum of games, best games, and a first and last day.") if given else ""
    if plan.duplicate:
        return _("A league cannot be duplicate: those who played first could give the cards away.")
    if before:
        return _("A league must be the first stage.")
    if plan.groups > 1 or plan.fixtures:
        return _("A league has no groups or fixtures, since its players choose their own tables.")
    if plan.starts and plan.ends and plan.ends < plan.starts:
        return _("The league’s last day is before its first.")
    return ""


def _fault(plan: StagePlan, before: StagePlan | None, table_sizes: TableSizes) -> str:
    if before is None and (plan.cut is not None or plan.seeding == "previous"):
        return _("The first stage has none before it to cut or seed from.")
    if before and before.knockout:
        return _("Nothing can follow a knockout, which ends in a winner. Put the knockout last.")
    if plan.cut_per_group and before and before.groups == 1:
        return _("The stage before has no groups. Give it some, or take the top of the whole field.")
    if plan.format == "double_elimination" and table_sizes.preferred != 2:
        return _("Double elimination needs two sides at a table, as when pairs play. Choose a knockout.")
    if plan.third_place and (plan.format != "knockout" or table_sizes.preferred != 2):
        return _("Only a single elimination with two sides at a table has a third-place game.")
    if plan.fixtures and plan.duplicate:
        return _("Fixtures cannot be duplicate: those who played first could give the cards away.")
    if plan.fixtures and plan.format == "swiss":
        return _("Swiss cannot have fixtures, since each round is drawn from the results so far. Choose a rotation.")
    if plan.knockout and plan.duplicate:
        return _("A knockout is decided at each table, so it cannot be duplicate. Choose a rotation or Swiss.")
    if plan.knockout and plan.groups > 1:
        return _("A knockout has no groups. Put a group stage before it.")
    if plan.knockout and plan.advance == 2 and table_sizes.preferred == 3 and table_sizes.largest < 4:
        return _("Two advancing needs tables of four, and the deck has too few cards for that. Let one advance.")
    through = (plan.cut or 0) * (before.groups if before and plan.cut_per_group else 1)
    if plan.cut is not None and through < (needed := _fewest(plan, table_sizes)):
        return _("It needs at least {entrants}, and the cut lets {number} through. Raise the cut.").format(
            entrants=table_sizes.counted(needed), number=through
        )
    return ""


def _fewest(plan: StagePlan, table_sizes: TableSizes) -> int:
    return max(2, table_sizes.fewest) if plan.knockout else plan.groups * plan.adapt_table_sizes(table_sizes).fewest


def idle_finalists(plans: Sequence[StagePlan], table_sizes: TableSizes, field: int = 0, begun: int = 0) -> list[str]:
    """Describe each later stage, not yet `begun`, in which someone would be placed without playing.

    Fewer sit out than play, so a second round always gives them a game. `field` is 0 while nobody has entered."""
    faults = []
    for number, (before, plan) in enumerate(pairwise(plans), 2):
        pools = before.groups if plan.cut_per_group else 1
        field = plan.cut * pools if plan.cut else field
        if number > begun and plan.round_count == 1 and plan.seated(field, table_sizes) < field:
            seats = plan.groups * plan.adapt_table_sizes(table_sizes).largest
            fault = _(
                "In one round, some of its {entrants} would only sit out, and be placed without playing. "
                "Give it two rounds, or make the cut a multiple of {number}."
            ).format(entrants=table_sizes.counted(field), number=seats // gcd(seats, pools))
            faults.append(_in_stage(number, fault))
    return faults


def outline(plans: Sequence[StagePlan], field: int, table_sizes: TableSizes, first_number: int = 1) -> list[Outline]:
    """Return the number of entrants and rounds in each stage, or raise ImpossibleDraw if one cannot be played.

    `field` is how many start the first of these stages.
    """
    found: list[Outline] = []
    for index, plan in enumerate(plans):
        field = field_after_cut(plan, field, plans[index - 1].groups, table_sizes) if index else field
        number = first_number + index
        starting = plan.seated(field, table_sizes) if number > 1 and plan.round_count == 1 else field
        try:
            found.append(Outline(starting, rounds_for(plan, field, table_sizes)))
        except ImpossibleDraw as error:
            raise ImpossibleDraw(_in_stage(number, str(error)) if number > 1 else str(error)) from None
    return found


def clamp_cuts(plans: Sequence[StagePlan], field: int, groups: int) -> list[StagePlan]:
    """Return the plans with each cut lowered, if need be, to fit `field` entrants who are in `groups` groups."""
    found = []
    for plan in plans:
        most = field // groups if plan.cut_per_group else field
        found.append(replace(plan, cut=min(plan.cut, most)) if plan.cut else plan)
        groups = plan.groups
    return found


def field_after_cut(plan: StagePlan, field: int, groups: int, table_sizes: TableSizes) -> int:
    """Return how many entrants pass the stage's cut, or raise ImpossibleDraw if there are too few for it."""
    if plan.cut is None:
        return field
    most = field // groups if plan.cut_per_group else field
    if plan.cut > most:
        if plan.cut_per_group:
            fault = _("The cut takes the top {cut}, and the smallest group has {number}.").format(
                cut=plan.cut, number=most
            )
        else:
            fault = _("The cut takes the top {cut}, and the field has {number}.").format(cut=plan.cut, number=most)
        remedy = _("Lower the cut, or add pairs.") if table_sizes.pairs else _("Lower the cut, or add players.")
        raise ImpossibleDraw(f"{fault} {remedy}")
    return plan.cut * groups if plan.cut_per_group else plan.cut


def rounds_for(plan: StagePlan, field: int, table_sizes: TableSizes) -> int:
    """Return how many rounds the stage takes, or raise ImpossibleDraw if `field` entrants cannot play it."""
    if plan.groups > 1 and field < _fewest(plan, table_sizes):
        fault = ngettext(
            "{count} group needs at least {entrants}, and there are {number}.",
            "{count} groups need at least {entrants}, and there are {number}.",
            plan.groups,
        ).format(count=plan.groups, entrants=table_sizes.counted(_fewest(plan, table_sizes)), number=field)
        remedy = _("Use fewer groups, or add pairs.") if table_sizes.pairs else _("Use fewer groups, or add players.")
        raise ImpossibleDraw(f"{fault} {remedy}")
    if not plan.knockout:
        for size in {field // plan.groups, -(-field // plan.groups)}:
            plan.adapt_table_sizes(table_sizes).sizes(size)
        return plan.round_count
    table_sizes.sizes(min(field, table_sizes.preferred))
    if field < 2:
        raise ImpossibleDraw(
            _("A knockout needs at least {entrants}. Add more names.").format(entrants=table_sizes.counted(2))
        )
    return max(match.round for match in plan.bracket(field, table_sizes) if match.kind != "rematch")
