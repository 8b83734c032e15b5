# These need the game installed before Django starts, so test_toy_game.py runs them in a process of their own.
collect_ignore = ["install.py", "settings.py", "scenarios.py"]
