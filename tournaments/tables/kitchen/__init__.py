"""Kitchen tables: games with real cards that people score for themselves, outside any tournament."""
