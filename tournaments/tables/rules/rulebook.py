"""The rules in force, in words. What an option changes is worded where the option is declared."""

from collections.abc import Sequence

from engine.options import options_of
from engine.rules import Rules
from games.variants import variant_of
from games.variants.base import Section


def rulebook(rules: Rules, table_sizes: Sequence[int]) -> list[Section]:
    return [section for section in variant_of(rules).rulebook(table_sizes) if section.sentences]


def house_rules(rules: Rules, changed: Sequence[str]) -> list[str]:
    """What these options say, where it is not what their default would."""
    options = [options_of(type(rules))[name] for name in changed]
    return [
        said for option in options if (said := option.in_force(rules)) not in ("", option.statement(option.default))
    ]
