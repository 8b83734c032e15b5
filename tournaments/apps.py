import gc

from django.apps import AppConfig
from django.utils import translation

from engine import words


class TournamentsConfig(AppConfig):
    name = "tournaments"

    def ready(self) -> None:
        words.use_catalogue(translation)
        # Standings and ratings make many small objects, and at the usual 700 a third of their time is collection.
        gc.set_threshold(30_000)
