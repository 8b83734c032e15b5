"""Asking the strong bot to judge a finished deal."""
