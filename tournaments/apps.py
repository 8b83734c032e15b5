from django.apps import AppConfig
from django.utils import translation

from engine import words


class TournamentsConfig(AppConfig):
    name = "tournaments"

    def ready(self) -> None:
        words.use_catalogue(translation)
