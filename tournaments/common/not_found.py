"""The exception for a 404 with a message for the visitor."""

from django.http import Http404


class NotFound(Http404):
    """A 404 whose message is written for the visitor. Django's own name the model, so they are never shown."""
