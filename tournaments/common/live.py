"""Tells open pages that a topic has changed. Each page then refetches its own view."""

from django.core import signing
from django.db import transaction
from django.db.models import Model

from tournaments.config import broadcast

_SALT = "live topics"


def _topic(subject: Model | str) -> str:
    return subject if isinstance(subject, str) else f"{subject._meta.model_name}:{subject.pk}"


def socket_path(*subjects: Model | str) -> str:
    """Return the WebSocket path on which a page hears of changes to these objects, and of these named topics.

    It is signed, so that only someone who was shown the page can listen.
    """
    return "/live/" + signing.Signer(salt=_SALT).sign(",".join(map(_topic, subjects)))


def topics_in(path: str) -> list[str]:
    """Return the topics in a WebSocket path, or an empty list if `socket_path` did not make it."""
    try:
        return signing.Signer(salt=_SALT).unsign(path.removeprefix("/live/")).split(",")
    except signing.BadSignature:
        return []


def notify(subject: Model, seq: int | None = None) -> None:
    """Tell open pages that this object has changed, once the transaction commits.

    With `seq`, a page that already shows that event does not refetch.
    """
    message = _topic(subject) if seq is None else f"{_topic(subject)} {seq}"
    transaction.on_commit(lambda: broadcast.send(message))


def tell(topic: str, word: str) -> None:
    """Pass one word to the pages on a named topic, once the transaction commits. It is not kept for any other."""
    transaction.on_commit(lambda: broadcast.send(f"{topic} {word}"))
