"""Running the site: URLs, ASGI, the launcher, workers, tasks and health."""
