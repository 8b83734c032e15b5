"""One module for each game: the only code outside `engine` that knows which game it is.

See `base.Variant` for the interface, and docs/adding-a-game.md for an example.
"""

from typing import Any, Final

from engine.rules import Rules, rules_class
from games.variants.base import Variant
from games.variants.planowanie import Planowanie
from games.variants.trix import Trix

VARIANTS: Final[dict[str, type[Variant[Any, Any]]]] = {each.rules_class.game: each for each in (Trix, Planowanie)}
CONTRACT_TITLES: Final = {name: title for each in VARIANTS.values() for name, title in each.contract_titles.items()}
# What forms and commands offer first.
DEFAULT_GAME: Final = Trix.rules_class.game
# The game whose figures are given when none is asked for: ratings with nothing to show, and the API's `bidding/`.
DEFAULT_RATED_GAME: Final = Planowanie.rules_class.game


def variant_named(game: str) -> type[Variant[Any, Any]]:
    """Return a game's variant class, for what does not depend on its options. Raises BadRules if there is none."""
    return VARIANTS[rules_class(game).game]


def variant_of(rules: Rules) -> Variant[Any, Any]:
    """Return the variant that plays by these rules."""
    return VARIANTS[rules.game](rules)
