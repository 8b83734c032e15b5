"""Everything that writes. Pages, the API and commands all call these."""
