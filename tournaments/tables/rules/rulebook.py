"""Puts the rules in force into words. What an option changes is worded where the option is declared."""

from collections.abc import Sequence

from engine.options import options_of
from engine.rules import Rules
from games.variants import variant_of
from games.variants.base import Section


def rulebook(rules: Rules, table_sizes: Sequence[int]) -> list[Section]:
    """Return the sections of the rules page for these rules, leaving out any that are empty."""
    return [section for section in variant_of(rules).rulebook(table_sizes) if section.sentences]


def house_rules(rules: Rules, changed: Sequence[str]) -> list[str]:
    """Return the sentences that state the `changed` options, where they differ from their defaults' sentences."""
    options = [options_of(type(rules))[name] for name in changed]
    return [
        said for option in options if (said := option.in_force(rules)) not in ("", option.statement(option.default))
    ]
