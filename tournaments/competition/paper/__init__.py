"""Results typed in from a paper score sheet."""
