"""The types of question that a scorepad can ask. They go to the page as JSON, which checks answers against them."""

from typing import Literal, NotRequired, TypedDict


class _Question(TypedDict):
    # The keys under which the answer goes in a tally.
    path: list[str]
    label: str
    # Whether the answer is known before the cards are played, and so is shown on the other phones at once.
    shared: NotRequired[bool]
    # Whether it asks about the two sides wherever it would ask about the seats.
    by_side: NotRequired[bool]


class SeatQuestion(_Question):
    """Asks for one seat."""

    type: Literal["seat"]
    mark: str


class CountsQuestion(_Question):
    """Asks for a number from each seat, from 0 to `most`."""

    type: Literal["counts"]
    most: int
    # What the numbers must, or must not, add up to.
    sum: NotRequired[int]
    not_sum: NotRequired[int]
    # Whether to ask in turn from the seat after the dealer.
    after_first: NotRequired[bool]
    # How the sheet shows a number, with {} in its place.
    mark: str
    mark_last: NotRequired[bool]
    # A number that the sheet leaves out.
    unmarked: NotRequired[int]


class OrderQuestion(_Question):
    """Asks for all the seats, in some order."""

    type: Literal["order"]


class Choice(TypedDict):
    value: str
    label: str
    # What to ask next if this is chosen.
    then: list["Question"]


class ChoiceQuestion(_Question):
    """Asks for one of several options."""

    type: Literal["choice"]
    options: list[Choice]
    # A key of the schedule. Among the deals with the same value for it, each option is chosen once.
    once_per: NotRequired[str]


class CardChoice(TypedDict):
    card: str
    label: str
    # The path of the counts that include this card.
    among: list[str]


class CardSeat(TypedDict):
    key: str
    label: str
    mark: str
    # Whether the seat must have the card among its counts.
    among: NotRequired[bool]
    # Asked only if these two keys have the same seat.
    when_equal: NotRequired[list[str]]
    # Whether the answer is true or false, and not a seat.
    yes_or_no: NotRequired[bool]


class CardsQuestion(_Question):
    """Asks for any number of these cards, and for some seats with each."""

    type: Literal["cards"]
    cards: list[CardChoice]
    seats: list[CardSeat]


Question = SeatQuestion | CountsQuestion | OrderQuestion | ChoiceQuestion | CardsQuestion
