"""Compares stored results with their logs, and mends them."""

from collections.abc import Iterator

from django.db import transaction

from games import log
from games.batches import in_batches
from games.events import BrokenLog, finishing_seq, replay
from games.models import DealResult, Game
from games.results import catch_up, values_of
from games.services import lock_game


def game_ids() -> Iterator[int]:
    return (game.pk for game in in_batches(Game.objects.only("pk"), 500))


def differences(game_id: int) -> list[str]:
    """Describe each way in which a game's stored results differ from its log.

    Raises BrokenLog if the events themselves do not replay.
    """
    if not _differences(Game.objects.get(pk=game_id)):
        return []
    # A move may have landed between the reads, so look again while nobody can write.
    with transaction.atomic():
        return _differences(lock_game(game_id))


@transaction.atomic
def rebuild(game_id: int) -> None:
    """Recreate a game's cached fields and deal results from its log."""
    lock_game(game_id)
    game, results = _derive(game_id)
    game.save()
    DealResult.objects.filter(game=game).delete()
    DealResult.objects.bulk_create(results)


def _derive(game_id: int) -> tuple[Game, list[DealResult]]:
    entries = log.entries(game_id)
    for seq, entry in enumerate(entries, 1):
        if entry.seq != seq:
            raise BrokenLog(f"event {seq} is missing")
    game, state = Game(pk=game_id), replay(entries)
    if state.over:
        game.finished_at = game.events.get(seq=finishing_seq(entries, state)).at
    return game, catch_up(game, state, entries, game.events.get(seq=len(entries)).at)


def _differences(stored: Game) -> list[str]:
    game, results = _derive(stored.pk)
    found = [
        f"{name} is stored as {getattr(stored, name)}, but the log gives {value}"
        for name, value in values_of(game).items()
        if value != getattr(stored, name)
    ]
    kept = {result.number: values_of(result) for result in stored.results.all()}
    derived = {result.number: values_of(result) for result in results}
    return found + [
        f"the result of deal {number} differs from the log"
        for number in sorted(kept.keys() | derived.keys())
        if kept.get(number) != derived.get(number)
    ]
