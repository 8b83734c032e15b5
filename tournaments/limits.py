"""The stated limits. docs/commands.md lists them for users."""

NAME_LENGTH = 80
ENTRANTS = 10_000
ROUNDS = 50
