"""The network's layers. NumPy runs them to play, and PyTorch runs the same lines to train."""

from collections.abc import Callable, Mapping
from typing import Any, Final, NamedTuple

BLOCKS: Final = 2


class Layers(NamedTuple):
    """One small network serves all four suits, which hear of each other through a state of the whole table."""

    weights: Mapping[str, Any]
    # The two operations that the libraries spell differently. `relu` may work in place, and `pick` takes by index
    # along the last axis.
    relu: Callable[[Any], Any]
    pick: Callable[[Any, Any], Any]

    def linear(self, name: str, values: Any) -> Any:
        found = values @ self.weights[name]
        if (bias := self.weights.get(f"{name}.bias")) is not None:
            found += bias
        return found

    def states(self, suits: Any, facts: Any) -> tuple[Any, Any]:
        """Return what the network makes of each suit, four rows to a position, and of each whole position."""
        count = len(facts)

        def with_table(own: Any, shared: Any) -> Any:
            return self.relu(own.reshape(count, 4, -1) + shared[:, None]).reshape(4 * count, -1)

        suit = with_table(self.linear("suits", suits.reshape(4 * count, -1)), self.linear("facts", facts))
        table, news = self.linear("table", facts), suit
        for block in range(BLOCKS + 1):
            heard = self.linear(f"{block}.hear", news.reshape(count, 4, -1).sum(1) / 4)
            table = table + self.linear(f"{block}.table", self.relu(heard + self.linear(f"{block}.recall", table)))
            if block < BLOCKS:
                news = with_table(self.linear(f"{block}.own", suit), self.linear(f"{block}.tell", table))
                suit = suit + self.linear(f"{block}.suit", news)
        return suit, table

    def values(self, suit: Any, table: Any, top: Any, bottom: Any) -> tuple[Any, Any]:
        """Return the values of the cards and of the calls, in stakes above the batch's outlook."""
        places, whole = self.linear("cards", suit).reshape(len(table), 4, -1), self.linear("calls", table)
        cards = self.pick(places[:, :, :13], top) + self.pick(places[:, :, 13:], bottom)
        return cards.reshape(len(table), -1) + whole[:, :1], whole[:, 1:] + whole[:, :1]

    def holders(self, suit: Any) -> Any:
        """Return the log-odds that another seat holds a card, against its being undealt.

        They are by position, suit, seat in order of play, and place from the top.
        """
        return self.linear("holders", suit).reshape(len(suit) // 4, 4, -1, 13)
