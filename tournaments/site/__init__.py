"""Settings, URLs, live updates, the task queue and the launcher."""
