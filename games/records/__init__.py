"""Game records: what was played, as JSON. Reading and checking them needs no database."""

FORMAT = "trickbook/1"
