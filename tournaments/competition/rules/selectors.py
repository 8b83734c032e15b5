"""Selectors that describe the rules of a tournament or of one table."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from engine.rules import Rules, changed_options, resolve
from engine.translation import gettext as _
from games import log
from games.length import length_of
from tournaments.competition.draw.sizes import ImpossibleDraw
from tournaments.competition.formats.descriptions import (
    attendance_sentences,
    clock_sentences,
    duplicate_only,
    scoring_sentences,
)
from tournaments.competition.formats.selectors import get_stages
from tournaments.competition.rounds.schedule import Schedule
from tournaments.models import Table, Tournament
from tournaments.tables.rules.rulebook import Section, house_rules, rulebook
from tournaments.tables.selectors import table_sizes_in


class RulesDetail(NamedTuple):
    """A game's rules prepared for display, with its length and its house rules."""

    rules: Rules
    # At the largest table.
    deals: int
    minutes: int
    # How it differs from the classic game.
    house_rules: Sequence[str]
    sections: Sequence[Section]


def get_rules(rules: Rules, sizes: Sequence[int], more: Sequence[Section] = ()) -> RulesDetail:
    """Describe `rules` as played at tables of these sizes, with the `more` sections added at the end."""
    changed = house_rules(rules, list(changed_options(rules, max(sizes))))
    return RulesDetail(rules, *length_of(rules, max(sizes)), changed, [*rulebook(rules, sizes), *more])


def rules_at(table: Table) -> RulesDetail:
    """Describe the rules at a table, whether or not its game has started."""
    if table.game is None:
        seats = table.seats.count()
        return get_rules(resolve(table.setup["game"], table.setup["options"], seats), [seats])
    setup = log.load_recent(table.game).setup
    if table.daily_id:
        only = _("Only the first deal is played. Any contract is drawn by lot, and is the same for the whole club.")
        return get_rules(setup.rules, [setup.seats], [Section(_("Today’s deal"), [only])])
    return get_rules(setup.rules, [setup.seats])


def rules_of(tournament: Tournament) -> RulesDetail:
    """Describe a tournament's rules, including its stages, move clock and ranking.

    Hand sizes can depend on the table sizes. Those of the round being played are used, or else those of the next one.
    """
    schedule, table_sizes = Schedule(tournament), tournament.table_sizes
    sizes, latest = [tournament.table_size], tournament.rounds.started().last()
    if (latest.stage if latest else schedule.stages[0]).plan.league:
        return get_rules(resolve(tournament.game, tournament.options, sizes[0]), sizes, _competition(schedule))
    if latest and latest.stage.fixtures and not (table_sizes.exact or latest.stage.plan.knockout):
        drawn = tournament.fixtures.filter(round=latest.number).values_list("entrants", flat=True)
        sizes = list(set(map(len, drawn))) or sizes
    elif latest and (tournament.published_at or not schedule.next_stage or tournament.tables.playing().exists()):
        sizes = list(table_sizes_in(latest)) or sizes
    elif (stage := schedule.next_stage) and not (table_sizes.exact or stage.plan.knockout or stage.plan.duplicate):
        with suppress(ImpossibleDraw):
            sizes = table_sizes.sizes((stage.cut or schedule.headcount) // stage.groups)
    return get_rules(resolve(tournament.game, tournament.options, max(sizes)), sizes, _competition(schedule))


def _competition(schedule: Schedule) -> list[Section]:
    tournament, stages = schedule.tournament, get_stages(schedule)
    sections = [
        Section(_("Stage {number}: {title}").format(number=each.number, title=each.title), each.sentences)
        for each in stages
    ]
    if len(stages) == 1:
        sections = [Section(_("The tournament"), stages[0].sentences)]
    if tournament.move_seconds:
        sections.append(Section(_("The clock"), clock_sentences(tournament.move_seconds, tournament.bank_seconds)))
    plans = [each.plan for each in stages]
    if scoring := scoring_sentences(tournament.scoring, plans):
        attendance = [] if duplicate_only(plans) or plans[0].league else attendance_sentences(tournament.table_sizes)
        sections.append(Section(_("Standings"), scoring + attendance))
    return sections
