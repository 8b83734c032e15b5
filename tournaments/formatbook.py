"""Formats, brackets and ways of ranking, in words."""

from collections import Counter
from collections.abc import Sequence
from string import ascii_uppercase

from tournaments.draw.bracket import Match
from tournaments.draw.sizes import Room
from tournaments.draw.stages import FORMATS, StagePlan
from tournaments.standings.points import TIE_BREAKS, Scoring

TIE_RULE = "A tie at the table goes to the better seed."


def stage_title(plan: StagePlan, room: Room) -> str:
    if plan.format == "knockout" and plan.cut and plan.cut <= room.preferred and not plan.cut_per_group:
        return "Final" if room.preferred == 2 else "Final table"
    title = "Groups" if plan.groups > 1 else FORMATS[plan.format]
    return (
        f"Duplicate {title if plan.format == 'swiss' and plan.groups == 1 else title.lower()}"
        if plan.duplicate
        else title
    )


def format_title(plans: Sequence[StagePlan], room: Room) -> str:
    """
    >>> format_title([StagePlan("swiss", 3), StagePlan("knockout", cut=4)], Room(4, 7))
    'Swiss, then final table'
    """
    first, *later = (stage_title(plan, room) for plan in plans)
    if later or plans[0].knockout:
        return ", then ".join(
            [first, *(title if title == "Swiss" else title[0].lower() + title[1:] for title in later)]
        )
    rounds = _count(plans[0].round_count, "round")
    return rounds if first == "Rotation" else f"{first}, {rounds}"


def group_title(group: int) -> str:
    return f"Group {ascii_uppercase[group] if group < 26 else group + 1}"


def match_titles(bracket: Sequence[Match]) -> list[str]:
    """By match number."""
    final = next((match for match in bracket if match.kind == "final"), None)
    if final is None:
        return []
    double = bracket[-1].kind == "rematch"
    tables = Counter(match.round for match in bracket if match.kind == "main")
    main = sorted(tables)
    losers = sorted({match.round for match in bracket if match.kind == "losers"})

    def title(kind: str, round: int) -> str:
        if kind == "losers":
            return "Losers’ final" if round == losers[-1] else f"Losers’ round {losers.index(round) + 1}"
        if kind != "main":
            last = "Final table" if len(final.sources) > 2 else "Final"
            return {"final": last, "third_place": "Third place", "rematch": "Rematch"}[kind]
        if double:
            return "Winners’ final" if round == main[-1] else f"Winners’ round {main.index(round) + 1}"
        if round == 1 and any(source.match is None for match in bracket if match.round > 1 for source in match.sources):
            return "First round"
        return {1: "Semi-final", 2: "Quarter-final"}.get(final.round - round, f"Knockout round {round}")

    titles = {key: title(*key) for key in {(match.kind, match.round) for match in bracket}}
    return [titles[match.kind, match.round] for match in bracket]


def stakes(match: Match, bracket: Sequence[Match]) -> str:
    if match.kind == "final" and bracket[-1].kind == "rematch":
        return "For the title, or a rematch"
    if match.kind == "third_place":
        return "The winner is third"
    if match.kind in ("final", "rematch"):
        return "For the title"
    return "The winner goes on" if match.advance == 1 else f"The top {match.advance} go on"


def cut_phrase(plan: StagePlan) -> str:
    return "everyone" if plan.cut is None else f"the top {plan.cut}{' of each group' if plan.cut_per_group else ''}"


def stage_sentences(plan: StagePlan, room: Room, first: bool) -> list[str]:
    """The first sums it up."""
    said = [] if first else [f"{stage_title(plan, room)} for {cut_phrase(plan)}."]
    if not (first or plan.knockout):
        said.append("Points start again from nothing.")
    if plan.cut is not None:
        said.append("A lot splits those who are level at the cut.")
    if plan.format == "double_elimination":
        said.append("Two defeats put you out, so the final is played again if the unbeaten side loses it.")
    elif plan.knockout:
        going = (
            "The winner of each table goes"
            if plan.advance == 1 or room.preferred == 2
            else "The top two of each table go"
        )
        single = stage_title(plan, room).startswith("Final")
        said.append("One game decides." if single else f"{going} on. In an awkward field the best seeds skip a round.")
    else:
        rounds = _count(plan.round_count, "round") + (f" in {plan.groups} groups" if plan.groups > 1 else "")
        rotation = "meeting each other in turn" if room.preferred == 2 else "meeting as many people as possible"
        seating = "at tables by standing, avoiding repeat meetings" if plan.format == "swiss" else rotation
        said.append(f"{rounds}, {seating}.")
    if plan.duplicate:
        said.append(
            "Duplicate: every table plays the same cards online, and a round is worth your percentage against those "
            "who held your seat. Anyone left over from full tables sits out."
        )
    if plan.third_place:
        said.append("The losing semi-finalists play for third place.")
    if plan.knockout or plan.groups > 1 or plan.format == "swiss":
        seeding = "the previous stage" if plan.seeding == "previous" else plan.seeding
        said.append(f"Seeded by {seeding}.")
    return [*said, TIE_RULE] if plan.knockout else said


def scoring_sentences(scoring: Scoring) -> list[str]:
    worth = {
        "table_points": "A game is worth up to one point: the share of your opponents that you beat, "
        "counting a tie as half.",
        "score": "A game is worth its score, scaled up where another table of the round played more deals.",
        "places": f"From first place down, a game is worth {', '.join(map(str, scoring.place_points))}. "
        "Those who tie share their places’ points.",
    }[scoring.ranking]
    breaks = ", then ".join(TIE_BREAKS[name] for name in scoring.tie_breaks)
    return [worth, f"Ties are split by {breaks}. Those still level share a place." if breaks else "Ties share a place."]


def clock_sentences(move_seconds: int, bank_seconds: int) -> list[str]:
    return [
        f"Each move has {_count(move_seconds, 'second')}, and each player a bank of {bank_seconds} more for the game.",
        "When both run out, the bot makes the move. After three such moves in a row, it plays on until you return.",
    ]


def attendance_sentences(room: Room) -> list[str]:
    if room.bots:
        spare = "Bots fill any empty seats, and count as opponents."
    elif room.exact:
        spare = "Anyone left over sits out in turn, and gets the average of their other rounds."
    else:
        spare = "Everybody plays in every round. If the entrants change, so may the tables and the deals above."
    return [spare, "A round that you miss or forfeit earns nothing."]


def _count(amount: int, noun: str) -> str:
    return f"{amount} {noun}{'s' * (amount != 1)}"
