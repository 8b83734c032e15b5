"""Titles and sentences that describe formats and rankings."""

from collections.abc import Sequence
from typing import Final

from engine.translation import gettext as _
from engine.translation import gettext_noop, ngettext, pgettext
from tournaments.common.dates import day
from tournaments.competition.draw.sizes import TableSizes
from tournaments.competition.draw.stages import FORMATS, StagePlan
from tournaments.competition.standings.points import Scoring

TIE_RULE: Final = gettext_noop("A tie at the table goes to the better seed.")
_STAGES: Final = {
    **FORMATS,
    "final": gettext_noop("Final"),
    "final_table": gettext_noop("Final table"),
    "groups": gettext_noop("Groups"),
    "duplicate_rotation": gettext_noop("Duplicate rotation"),
    "duplicate_swiss": gettext_noop("Duplicate Swiss"),
    "duplicate_groups": gettext_noop("Duplicate groups"),
}
_LATER_STAGES: Final = {
    "rotation": gettext_noop("{stages}, then rotation"),
    "swiss": gettext_noop("{stages}, then Swiss"),
    "knockout": gettext_noop("{stages}, then knockout"),
    "double_elimination": gettext_noop("{stages}, then double elimination"),
    "final": gettext_noop("{stages}, then final"),
    "final_table": gettext_noop("{stages}, then final table"),
    "groups": gettext_noop("{stages}, then groups"),
    "duplicate_rotation": gettext_noop("{stages}, then duplicate rotation"),
    "duplicate_swiss": gettext_noop("{stages}, then duplicate Swiss"),
    "duplicate_groups": gettext_noop("{stages}, then duplicate groups"),
}
_SEEDED: Final = {
    "lot": gettext_noop("Seeded by lot."),
    "rating": gettext_noop("Seeded by rating."),
    "hand": gettext_noop("Seeded by hand."),
    "previous": gettext_noop("Seeded by the previous stage."),
}


def _one_game(plan: StagePlan, table_sizes: TableSizes) -> bool:
    return plan.format == "knockout" and 0 < (plan.cut or 0) <= table_sizes.preferred and not plan.cut_per_group


def _kind(plan: StagePlan, table_sizes: TableSizes) -> str:
    if _one_game(plan, table_sizes):
        return "final" if table_sizes.preferred == 2 else "final_table"
    kind = "groups" if plan.groups > 1 else plan.format
    return f"duplicate_{kind}" if plan.duplicate else kind


def stage_title(plan: StagePlan, table_sizes: TableSizes) -> str:
    return _(_STAGES[_kind(plan, table_sizes)])


def format_title(plans: Sequence[StagePlan], table_sizes: TableSizes) -> str:
    """Return a short title for a tournament's whole format.

    >>> format_title([StagePlan("swiss", 3), StagePlan("knockout", cut=4)], TableSizes(4, 7))
    'Swiss, then final table'
    """
    first, *rest = plans
    title = stage_title(first, table_sizes)
    for plan in rest:
        title = _(_LATER_STAGES[_kind(plan, table_sizes)]).format(stages=title)
    if rest or first.knockout or first.league:
        return title
    rounds = ngettext("{count} round", "{count} rounds", first.round_count).format(count=first.round_count)
    return rounds if _kind(first, table_sizes) == "rotation" else title + _(", ") + rounds


def stage_sentences(plan: StagePlan, table_sizes: TableSizes, first: bool) -> list[str]:
    """Return sentences that describe a stage. The first sentence sums it up.

    `first` says whether this is the tournament's first stage.
    """
    if plan.league:
        return league_sentences(plan)
    said = [] if first else [_who_plays(plan, table_sizes)]
    if not (first or plan.knockout):
        said.append(_("Points start again from nothing."))
    if (
        not (first or plan.knockout or table_sizes.bots)
        and plan.round_count == 1
        and plan.adapt_table_sizes(table_sizes).exact
    ):
        said.append(_("With one round, only as many go on as fill the tables."))
    if plan.cut is not None:
        said.append(_("A lot splits those who are level at the cut."))
    said.append(_knockout_play(plan, table_sizes) if plan.knockout else _rounds_play(plan, table_sizes))
    if plan.duplicate:
        said.append(
            _(
                "Duplicate: every table plays the same cards online, and a round is worth your percentage against "
                "those who held your seat. Anyone left over from full tables sits out."
            )
        )
    if plan.fixtures:
        said.append(_("The draw is published beforehand, and its matches are played in any order."))
    if plan.third_place:
        said.append(_("The losing semi-finalists play for third place."))
    if plan.knockout or plan.groups > 1 or plan.format == "swiss":
        said.append(_(_SEEDED[plan.seeding]))
    return [*said, _(TIE_RULE)] if plan.knockout else said


def league_sentences(plan: StagePlan) -> list[str]:
    """Return sentences that describe a league: who plays when, and how it is ranked."""
    said = [_("Entrants start their own games, whenever a table of them is free.")]
    dates = {"first": plan.starts and day(plan.starts), "last": plan.ends and day(plan.ends)}
    if plan.starts and plan.ends:
        said.append(_("It runs from {first} to {last}.").format(**dates))
    elif plan.starts or plan.ends:
        said.append((_("It runs from {first}.") if plan.starts else _("It runs until {last}.")).format(**dates))
    return [*said, *_mean_sentences(plan)]


def _mean_sentences(plan: StagePlan) -> list[str]:
    said = [_("Places go by average points a game.")]
    if plan.best:
        best = ngettext(
            "Places go by the average of your best {count} game.",
            "Places go by the average of your best {count} games.",
            plan.best,
        )
        said = [best.format(count=plan.best)]
    if plan.min_games:
        minimum = ngettext(
            "Those with fewer than {count} game come after the rest.",
            "Those with fewer than {count} games come after the rest.",
            plan.min_games,
        )
        said.append(minimum.format(count=plan.min_games))
    return said


def _who_plays(plan: StagePlan, table_sizes: TableSizes) -> str:
    stage = stage_title(plan, table_sizes)
    if plan.cut is None:
        return _("{stage} for everyone.").format(stage=stage)
    if plan.cut_per_group:
        return ngettext(
            "{stage} for the top {count} of each group.", "{stage} for the top {count} of each group.", plan.cut
        ).format(count=plan.cut, stage=stage)
    return ngettext("{stage} for the top {count}.", "{stage} for the top {count}.", plan.cut).format(
        count=plan.cut, stage=stage
    )


def _knockout_play(plan: StagePlan, table_sizes: TableSizes) -> str:
    if plan.format == "double_elimination":
        return _("Two defeats put you out, so the final is played again if the unbeaten side loses it.")
    if _one_game(plan, table_sizes):
        return _("One game decides.")
    if plan.advance == 1 or table_sizes.preferred == 2:
        return _("The winner of each table goes on. In an awkward field the best seeds skip a round.")
    return _("The top two of each table go on. In an awkward field the best seeds skip a round.")


def _rounds_play(plan: StagePlan, table_sizes: TableSizes) -> str:
    rounds = ngettext("{count} round", "{count} rounds", plan.round_count).format(count=plan.round_count)
    if plan.groups > 1:
        rounds = ngettext("{rounds} in {count} group", "{rounds} in {count} groups", plan.groups).format(
            count=plan.groups, rounds=rounds
        )
    if plan.format == "swiss":
        return _("{rounds}, at tables by standing, avoiding repeat meetings.").format(rounds=rounds)
    if table_sizes.preferred == 2:
        return _("{rounds}, meeting each other in turn.").format(rounds=rounds)
    return _("{rounds}, meeting as many people as possible.").format(rounds=rounds)


def duplicate_only(plans: Sequence[StagePlan]) -> bool:
    """Return whether there is a duplicate stage and every stage that has points is duplicate.

    The tournament's `ranking` then has nothing to rank.
    """
    return any(each.duplicate for each in plans) and all(each.duplicate or each.knockout for each in plans)


def scoring_sentences(scoring: Scoring, plans: Sequence[StagePlan]) -> list[str]:
    """Return sentences that explain how these stages are ranked, or none if they are all knockouts."""
    return (
        [*_worth_sentences(scoring, plans), _ties_sentence(scoring)] if any(not each.knockout for each in plans) else []
    )


def _worth_sentences(scoring: Scoring, plans: Sequence[StagePlan]) -> list[str]:
    if duplicate_only(plans):
        return [_("A round is worth your percentage against those who held the same cards.")]
    worth = {
        "table_points": _(
            "A game is worth up to one point: the share of your opponents that you beat, counting a tie as half."
        ),
        "score": _(
            "A game is worth its score. Where another table played more deals, those count at the round’s average."
        ),
        "places": _(
            "From first place down, a game is worth {points}. Those who tie share their places’ points."
        ).format(points=_(", ").join(map(str, scoring.place_points))),
    }[scoring.ranking]
    if plans[0].league and scoring.ranking == "score":
        worth = _("A game is worth its score. Where another table played more deals, those count at the average.")
    said = [worth]
    if scoring.ranking == "score" and scoring.par is not None:
        said.append(_("An unfinished Kingdom counts by how far you were from your table’s average."))
    if plans[0].league:
        said += [*_mean_sentences(plans[0]), _("A forfeit counts in your average as a lost game.")]
        if all(each.knockout for each in plans[1:]):
            return said
    if scoring.ranking == "score":
        said.append(_("A round that you miss or forfeit earns that round’s lowest score, if it is below 0."))
        said.append(_("Of those level on points, whoever has fewer such rounds comes first."))
    else:
        said.append(_("A round that you miss or forfeit earns nothing."))
    if any(each.duplicate for each in plans):
        said.append(_("In duplicate, a round is worth your percentage against those who held the same cards."))
    return said


def _ties_sentence(scoring: Scoring) -> str:
    if not scoring.tie_breaks:
        return _("Ties share a place.")
    by = {
        "above_mean": pgettext("ties are split by", "score difference from the table’s average"),
        "wins": pgettext("ties are split by", "wins"),
        "opponents_points": pgettext("ties are split by", "opponents’ average points"),
        "score": pgettext("ties are split by", "total score"),
    }
    breaks = _(", then ").join(by[name] for name in scoring.tie_breaks)
    return _("Ties are split by {tie_breaks}. Those still level share a place.").format(tie_breaks=breaks)


def clock_sentences(move_seconds: int, bank_seconds: int) -> list[str]:
    """Return sentences that explain the move clock."""
    return [
        ngettext(
            "Each move has {count} second, and each player a bank of {bank} more for the game.",
            "Each move has {count} seconds, and each player a bank of {bank} more for the game.",
            move_seconds,
        ).format(count=move_seconds, bank=bank_seconds),
        _("When both run out, the bot makes the move. After three such moves in a row, it plays on until you return."),
    ]


def attendance_sentences(table_sizes: TableSizes) -> list[str]:
    """Return sentences that explain what happens when the entrants do not fill the tables exactly."""
    if table_sizes.bots:
        spare = _("Bots fill any empty seats, and count as opponents.")
    elif table_sizes.exact:
        spare = _("Anyone left over sits out in turn, and gets the average of their other rounds.")
    else:
        spare = _("Everybody plays in every round. If the entrants change, so may the tables and the deals above.")
    return [spare]
