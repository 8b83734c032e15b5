"""Club ratings, computed by the Celery worker."""
