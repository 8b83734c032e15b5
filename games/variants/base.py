"""The interface that every game implements."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Final, Generic, NamedTuple, TypeVar

from engine.cards import Card
from engine.deal import Deal
from engine.moves import Move
from engine.options import options_of
from engine.translation import gettext as _
from engine.translation import gettext_noop, ngettext
from games.dealing import Cards
from games.questions import Question
from games.setup import DealPlan, Setup

RulesT = TypeVar("RulesT")
TallyT = TypeVar("TallyT")
# A tally as JSON: the same shape in records, events, stored results and the scorepad.
Written = Mapping[str, Any]

FOLLOW_SUIT: Final = gettext_noop(
    "Follow the suit led if you can. If you cannot, play any card. Nobody has to beat a card."
)
WINNER: Final = gettext_noop("The highest total wins, and equal totals share a place.")


class Section(NamedTuple):
    """A heading of a rules page, with what stands under it."""

    title: str
    sentences: Sequence[str]


class Diagram(NamedTuple):
    """What a picture of a position shows besides the hands and the trick."""

    # Such as the contract or the trump suit.
    title: str
    # By seat: a few words on how it stands, and the cards in its hand that everyone can see.
    notes: Sequence[str]
    face_up: Sequence[Sequence[Card]]
    turned: Card | None = None
    # Cards laid out in place of a trick, each row from lowest to highest.
    rows: Sequence[Sequence[Card]] = ()
    clockwise: bool = True


class Sample(NamedTuple):
    """A tournament of this game for the sample club."""

    name: str
    players: int
    format: str


class Variant(ABC, Generic[RulesT, TallyT]):
    """A game under one set of rules. The defaults describe a plain trick-taking game in which the deal rotates."""

    # The engine's options, which also give the game's name, title and table sizes.
    rules_class: ClassVar[type[Any]]
    # The view of a deal. The API gives the fields that this class adds, under the game's name.
    view_class: ClassVar[type[Any]]
    # The keys by which a record's deal is known to be a tally.
    tally_keys: ClassVar[tuple[str, ...]]
    # The game's own columns in an exported score sheet.
    sheet_columns: ClassVar[tuple[str, ...]]
    # What spreadsheets call it, in lower case.
    aliases: ClassVar[tuple[str, ...]] = ()
    # The title under which pairs are rated, if the rules have a `partners` option.
    pairs_title: ClassVar[str] = ""
    # The values from which the options of today's deal are drawn. With None there is none: it needs the strong bot.
    daily_options: ClassVar[Mapping[str, range] | None] = None
    # Whoever is dealt this card in the first deal goes first. Without one, that is settled by the seating.
    opening_card: ClassVar[Card | None] = None
    turns_up_a_card: ClassVar[bool] = False
    # Whether a tally has "bids" and "tricks" by seat, or a "contract" that is the deal's first move.
    has_bids: ClassVar[bool] = False
    has_contracts: ClassVar[bool] = False
    # The contracts' untranslated titles, in the order in which pages list them.
    contract_titles: ClassVar[Mapping[str, str]] = {}
    sample: ClassVar[Sample | None] = None

    def __init__(self, rules: RulesT) -> None:
        self.rules = rules

    @classmethod
    def title(cls) -> str:
        """Return the game's name in the reader's language."""
        return _(cls.rules_class.title)

    def least_mistake(self, contract: str) -> float:
        """Return the smallest loss, in points, that an analysis calls a mistake. With no contract, in choosing one."""
        return 1.0

    # Tables

    @classmethod
    def fixed_seats(cls) -> int | None:
        """Return the number of players, if the game allows only one number."""
        seats: range = cls.rules_class.seats
        return seats[0] if len(seats) == 1 else None

    @classmethod
    def most_seats(cls, options: Mapping[str, Any]) -> int:
        """Return the largest table that these options allow."""
        return max(cls.rules_class.seats)

    @staticmethod
    @abstractmethod
    def too_few(count: int, needed: str) -> str:
        """Say that `count` entrants cannot play a round. `needed` is like "4 players"."""

    # The order of deals

    @abstractmethod
    def hand_sizes(self, seats: int) -> tuple[int, ...]:
        """Return the cards in a hand for each deal. With a target score, for as many deals as are allowed."""

    def plan_deal(self, setup: Setup, number: int, chosen: Sequence[str]) -> DealPlan:
        """Plan deal `number`, counted from 1, given the contracts of the deals before it."""
        return DealPlan(number, (setup.first + number - 1) % setup.seats, self.hand_sizes(setup.seats)[number - 1])

    def target_score(self) -> int | None:
        """Return the score that ends the game once a side's deals add up to it, if there is one."""
        return None

    def may_stop_before(self, plan: DealPlan) -> bool:
        """Whether a game whose time is up may end without this deal."""
        return True

    @abstractmethod
    def start_deal(self, plan: DealPlan, cards: Cards) -> Deal:
        """Return the engine's deal for these cards. Raises BadDeal."""

    def count_moves(self, seats: int) -> tuple[int, int]:
        """Estimate the cards played in a whole game, and the other moves."""
        return seats * sum(self.hand_sizes(seats)), 0

    def move_heading(self, moves: Sequence[Move], number: int, trick: int) -> str:
        """Return the heading in a replay for move `number`, counted from 1. `trick` is 0 before the first card."""
        return _("Trick {number}").format(number=trick)

    def diagram(self, view: Any) -> Diagram:
        """Describe a view of a deal for its picture."""
        tricks = [ngettext("{count} trick", "{count} tricks", count).format(count=count) for count in view.taken]
        return Diagram("", tricks, [()] * len(tricks))

    # Tallies and points

    @abstractmethod
    def read_tally(self, source: Written) -> TallyT:
        """Read a tally from JSON. Raises BadRecord."""

    @abstractmethod
    def write_tally(self, tally: TallyT) -> dict[str, Any]:
        """Write a tally as JSON."""

    @abstractmethod
    def score(self, seats: int, plan: DealPlan, tally: TallyT) -> tuple[int, ...]:
        """Return the points by seat. Raises BadTally if no such deal can produce the tally."""

    def contract_of(self, tally: TallyT) -> str:
        """Return the contract that this deal used up, if any."""
        return ""

    @staticmethod
    def swap_seats(tally: Written, order: Sequence[int]) -> dict[str, Any]:
        """Move each seat's part of a tally to the seat that `order` swaps it with."""
        return {name: [by_seat[seat] for seat in order] for name, by_seat in tally.items()}

    @abstractmethod
    def check_totals(self, seats: int, totals: Sequence[int], deals: int) -> tuple[int, int]:
        """Return the lowest and highest total possible after so many deals. Raises BadTally for any other fault."""

    def check_totals_closely(self, seats: int, totals: Sequence[int], deals: int) -> None:
        """Raise BadTally for totals that pass `check_totals` and still cannot be. Stored games are not held to this."""
        return None

    def most_together(self, seats: int, count: int, deals: int) -> int | None:
        """Return the most that `count` sides can have between them after so many deals, if the rules limit it."""
        return None

    def deals_per_stop(self) -> int:
        """Return the number of deals between the points at which a game's totals can be checked."""
        return 1

    def par(self) -> tuple[int, int] | None:
        """Return a side's average for a deal as a numerator and denominator, if the rules fix it."""
        return None

    @staticmethod
    @abstractmethod
    def sheet_cells(size: int, kingdom: int | None, tally: Written, seat: int) -> Sequence[int | str | None]:
        """Return one seat's values for `sheet_columns` in one deal or, from a tally by side, one side's."""

    # The scorepad

    @abstractmethod
    def questions(self, plan: DealPlan) -> list[Question]:
        """Return what the scorepad asks about this deal."""

    def side_questions(self, plan: DealPlan) -> list[Question] | None:
        """Return what the scorepad asks for a tally by side, if these rules have one. See `games.sides`."""
        return None

    def for_sides(self, tally: TallyT) -> TallyT:
        """Return a possible tally as the same deal's tally by side, or unchanged if these rules have none."""
        return tally

    def form_name(self, plan: DealPlan) -> str:
        """Return a name that is the same for all deals with the same questions."""
        return str(plan.size)

    def read_entry(self, source: Written) -> dict[str, Any]:
        """Return a scorepad's tally in its one spelling, so that two phones' can be compared."""
        return self.write_tally(self.read_tally(source))

    def read_draft(self, seats: int, plan: DealPlan, source: Written) -> dict[str, Any]:
        """Check and return the answers to the `shared` questions."""
        return {}

    # The rules page

    @abstractmethod
    def rulebook(self, table_sizes: Sequence[int]) -> list[Section]:
        """Put the rules in force into words."""

    def option_sentences(self, topic: str) -> list[str]:
        """Return what the options say under one heading. They are worded where they are declared."""
        options = options_of(self.rules_class).values()
        return [said for option in options if option.topic == topic and (said := option.in_force(self.rules))]
