"""Settings, the data folder, the Celery app, and how processes reach each other."""
