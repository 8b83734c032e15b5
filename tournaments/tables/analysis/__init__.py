"""Having the strong bot judge finished deals, and a game's review."""
