"""Ready-made formats, fitted to a headcount and to the rounds that there is time for."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Final, NamedTuple

from engine.translation import gettext as _
from engine.translation import gettext_noop
from tournaments.common import limits
from tournaments.competition.draw.sizes import ImpossibleDraw, TableSizes
from tournaments.competition.draw.stages import StagePlan, check_stages, outline

TITLES: Final = {
    "rotation": gettext_noop("Club night"),
    "round_robin": gettext_noop("Round robin"),
    "swiss": gettext_noop("Swiss"),
    "swiss_final": gettext_noop("Swiss, then a final table"),
    "groups_knockout": gettext_noop("Groups, then knockout"),
    "knockout": gettext_noop("Knockout"),
    "double_elimination": gettext_noop("Double elimination"),
    "evenings": gettext_noop("Over several evenings"),
    "league": gettext_noop("League"),
}


class Template(NamedTuple):
    """A ready-made tournament format, with its stages and its total number of rounds."""

    name: str
    title: str
    stages: Sequence[StagePlan]
    rounds: int


def stages_for(name: str, field: int, table_sizes: TableSizes, rounds: int) -> list[StagePlan]:
    """Return the stages of the named template for `field` entrants.

    `rounds` is for the part that is not a knockout. Where everyone is to meet, the field decides the rounds instead.
    """
    advance = 2 if table_sizes.preferred > 3 else 1
    match name:
        case "round_robin" if table_sizes.preferred != 2:
            raise ImpossibleDraw(_("A round robin needs two sides at a table, as when pairs play. Choose rotation."))
        case "round_robin":
            return [StagePlan("rotation", _lap(field))]
        case "swiss_final":
            final = StagePlan("knockout", cut=table_sizes.preferred, seeding="previous", advance=advance)
            return [StagePlan("swiss", rounds), final]
        case "evenings":
            # A small field plays everyone, and a larger one is sorted in groups first.
            small = "round_robin" if table_sizes.preferred == 2 else "rotation"
            like = "groups_knockout" if field >= 4 * table_sizes.preferred else small
            return [replace(each, fixtures=True) for each in stages_for(like, field, table_sizes, 3)]
        case "league":
            # Enough games to meet everyone, within reason.
            league = StagePlan("league", min_games=min(6, max(3, -(-(field - 1) // (table_sizes.preferred - 1)))))
            final = StagePlan("knockout", cut=table_sizes.preferred, seeding="previous", advance=advance)
            return [league, final] if field > table_sizes.preferred else [league]
        case "groups_knockout":
            groups = _group_count(field, table_sizes)
            rounds = _lap(-(-field // groups)) if table_sizes.preferred == 2 else rounds
            bracket = StagePlan("knockout", cut=2, cut_per_group=True, seeding="previous", advance=advance)
            return [StagePlan("rotation", rounds, groups, seeding="rating"), bracket]
        case "knockout" | "double_elimination":
            return [StagePlan(name, seeding="rating", advance=advance)]
        case _:
            return [StagePlan(name, rounds)]


def templates_for(field: int, table_sizes: TableSizes, time_for: int) -> list[Template]:
    """Return the templates that `field` entrants can play, with the suggested one first.

    `time_for` is the number of rounds that there is time for.
    """
    # Enough for Swiss to find a leader, and not so many that a small field meets again and again.
    enough = max(3, (field - 1).bit_length())
    wanted = {
        "rotation": max(3, field // table_sizes.preferred),
        "swiss": enough,
        "swiss_final": enough,
        "groups_knockout": 3,
    }
    found = {}
    for name, title in TITLES.items():
        rounds = max(1, min(wanted.get(name, 1), time_for - (name == "swiss_final"), limits.ROUNDS))
        with suppress(ImpossibleDraw):
            stages = stages_for(name, field, table_sizes, rounds)
            if len(stages) > 1 and rounds == 1 and stages[0].seated(field, table_sizes) < field:
                # After one round the cut would judge someone who had only sat out.
                stages = stages_for(name, field, table_sizes, 2)
            check_stages(stages, table_sizes)
            outlines = outline(stages, field, table_sizes)
            # A cut that stops nobody is no cut.
            if len(outlines) == 1 or outlines[1].field < field:
                title = _("Pairs knockout") if table_sizes.pairs and name == "knockout" else _(title)
                found[name] = Template(name, title, stages, sum(each.rounds for each in outlines))
    fitting = [
        name for name in _preferences(field, table_sizes, time_for) if name in found and found[name].rounds <= time_for
    ]
    return sorted(found.values(), key=lambda template: [template.name] != fitting[:1])


def _preferences(field: int, table_sizes: TableSizes, time_for: int) -> list[str]:
    """Return the names of the templates to suggest, best first.

    Everyone should play for as long as the time allows, and a larger field needs sorting to find its winner.
    """
    final = ["swiss_final"] if time_for > 3 else []
    if table_sizes.preferred == 2:
        return ["round_robin", "groups_knockout", *final, "knockout", "swiss"]
    if field < 3 * table_sizes.preferred or time_for < 3:
        return ["rotation"]
    return [*final, "swiss" if field > 6 * table_sizes.preferred else "rotation"]


def _lap(sides: int) -> int:
    return sides - 1 + sides % 2


def _group_count(field: int, table_sizes: TableSizes) -> int:
    """Choose the number of groups, aiming at about two tables or four pairs in each.

    In solo Trix, leaving few people over to sit out matters more than that.
    """

    def drawbacks(count: int) -> tuple[int, float]:
        size, larger = divmod(field, count)
        spare = (size + 1) % 4 * larger + size % 4 * (count - larger)
        return spare if table_sizes.exact and not (table_sizes.pairs or table_sizes.bots) else 0, abs(
            field / count - 2 * table_sizes.preferred
        )

    return min(range(2, max(2, field // max(3, table_sizes.preferred)) + 1), key=drawbacks)
