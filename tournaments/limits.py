"""The stated limits. docs/commands.md lists them for users."""

NAME_LENGTH = 80
ENTRANTS = 10_000
ROUNDS = 50
STAGES = 6
KEPT_APART = 1_000
TABLE_NUMBER = 9_999
PLACE_POINTS = 1_000
