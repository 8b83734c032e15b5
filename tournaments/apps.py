import gc

from django.apps import AppConfig
from django.core.signals import request_finished
from django.db.backends.signals import connection_created
from django.utils import translation

from engine import translation as engine_translation
from tournaments.config import journal


class TournamentsConfig(AppConfig):
    name = "tournaments"

    def ready(self) -> None:
        engine_translation.use_catalogue(translation)
        connection_created.connect(journal.use_rollback_journal)
        request_finished.connect(journal.empty_wal)
        # Standings and ratings make many small objects, and at the usual 700 a third of their time is collection.
        gc.set_threshold(30_000)
