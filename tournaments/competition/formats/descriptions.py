"""Titles and sentences that describe formats, brackets and rankings."""

from collections import Counter
from collections.abc import Sequence
from string import ascii_uppercase
from typing import Final

from engine.translation import gettext as _
from engine.translation import gettext_noop, ngettext, pgettext
from tournaments.common.dates import day
from tournaments.competition.draw.bracket import Match, Source
from tournaments.competition.draw.fixtures import GroupPlace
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
_DUEL_PLACES: Final = (gettext_noop("Winner: {match}"), gettext_noop("Loser: {match}"))
_PLACES: Final = (
    gettext_noop("1st: {match}"),
    gettext_noop("2nd: {match}"),
    gettext_noop("3rd: {match}"),
    gettext_noop("4th: {match}"),
    gettext_noop("5th: {match}"),
    gettext_noop("6th: {match}"),
)
_GROUP_PLACES: Final = (
    gettext_noop("Winner of group {letter}"),
    gettext_noop("Runner-up of group {letter}"),
    gettext_noop("Place {number} in group {letter}"),
)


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


def group_letter(group: int) -> str:
    return ascii_uppercase[group] if group < 26 else str(group + 1)


def group_title(group: int) -> str:
    return _("Group {letter}").format(letter=group_letter(group))


def match_titles(bracket: Sequence[Match]) -> list[str]:
    """Return the title of each match's round, such as "Semi-final", indexed by match number.

    The matches of a round share a title.
    """
    titles = _round_titles(bracket)
    return [titles[match.kind, match.round][0] for match in bracket]


def round_titles(bracket: Sequence[Match]) -> dict[int, str]:
    """Return the title of each round of a bracket. One that is in both brackets of a double elimination has none."""
    titles: dict[int, str] = {}
    for match, title in zip(bracket, match_titles(bracket), strict=True):
        if match.kind == "third_place":
            continue
        titles[match.round] = title if titles.get(match.round, title) == title else ""
    return titles | {match.round: _("Finals") for match in bracket if match.kind == "third_place"}


def match_names(bracket: Sequence[Match]) -> list[str]:
    """Return a distinct name for each match, such as "Semi-final 2", indexed by match number."""
    titles, names = _round_titles(bracket), []
    alike, seen = Counter((match.kind, match.round) for match in bracket), Counter[tuple[str, int]]()
    for match in bracket:
        key = match.kind, match.round
        title, suits_a_match = titles[key]
        seen[key] += 1
        if not suits_a_match:
            names.append(_("Match {number}").format(number=match.number + 1))
        else:
            names.append(f"{title} {seen[key]}" if alike[key] > 1 else title)
    return names


def origin_of(source: Source, bracket: Sequence[Match], names: Sequence[str], places: Sequence[GroupPlace] = ()) -> str:
    """Return where a side that is not known yet will come from, such as "Winner of group A".

    `names` are those of the bracket's matches, and `places` earn its seeds, if those are fixed beforehand.
    """
    if source.match is not None:
        texts = _DUEL_PLACES if len(bracket[source.match].sources) == 2 else _PLACES
        return _(texts[source.place]).format(match=names[source.match])
    if not places:
        return _("Seed {number}").format(number=source.place + 1)
    group, place = places[source.place]
    return _(_GROUP_PLACES[min(place, 2)]).format(letter=group_letter(group), number=place + 1)


def _round_titles(bracket: Sequence[Match]) -> dict[tuple[str, int], tuple[str, bool]]:
    """Map each (kind, round) of a bracket to its title, and to whether that title also suits a single match."""
    final = next((match for match in bracket if match.kind == "final"), None)
    if final is None:
        return {}
    double = bracket[-1].kind == "rematch"
    main, losers = (sorted({match.round for match in bracket if match.kind == kind}) for kind in ("main", "losers"))

    def title(kind: str, round: int) -> tuple[str, bool]:
        if kind == "losers" and round == losers[-1]:
            return _("Losers’ final"), True
        if kind == "losers":
            return _("Losers’ round {number}").format(number=losers.index(round) + 1), False
        if kind != "main":
            last = _("Final table") if len(final.sources) > 2 else _("Final")
            return {"final": last, "third_place": _("Third place"), "rematch": _("Rematch")}[kind], True
        if double and round == main[-1]:
            return _("Winners’ final"), True
        if double:
            return _("Winners’ round {number}").format(number=main.index(round) + 1), False
        if round == 1 and any(source.match is None for match in bracket if match.round > 1 for source in match.sources):
            return _("First round"), False
        if final.round - round > 2:
            return _("Knockout round {number}").format(number=round), False
        return _("Semi-final") if final.round - round == 1 else _("Quarter-final"), True

    return {key: title(*key) for key in {(match.kind, match.round) for match in bracket}}


def reached_title(reached: str) -> str:
    """Translate a group's or a match's title, which editions and exports keep in English, for the reader.

    >>> reached_title("Group B"), reached_title("Knockout round 2"), reached_title("Final table")
    ('Group B', 'Knockout round 2', 'Final table')
    """
    title, __, last = reached.rpartition(" ")
    if title == "Group":
        return _("Group {letter}").format(letter=last)
    numbered = title + " {number}"
    return _(numbered).format(number=last) if last.isdecimal() else _(reached)


def stakes(match: Match, bracket: Sequence[Match]) -> str:
    """Return a phrase that says what a match decides, such as "The winner goes on"."""
    if match.kind == "final" and bracket[-1].kind == "rematch":
        return _("For the title, or a rematch")
    if match.kind == "third_place":
        return _("The winner is third")
    if match.kind in ("final", "rematch"):
        return _("For the title")
    if match.advance == 1:
        return _("The winner goes on")
    return ngettext("The top {count} goes on", "The top {count} go on", match.advance).format(count=match.advance)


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
