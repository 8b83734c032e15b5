"""Tells open pages that a topic has changed. A notice holds no data: each page refetches its own view."""

from django.core import signing
from django.db import transaction
from django.db.models import Model

from tournaments.config import broadcast

_SALT = "live topics"


def _topic(subject: Model) -> str:
    return f"{subject._meta.model_name}:{subject.pk}"


def socket_path(*subjects: Model) -> str:
    """Signed, so that only someone shown the page can listen to it."""
    return "/live/" + signing.Signer(salt=_SALT).sign(",".join(map(_topic, subjects)))


def topics_in(path: str) -> list[str]:
    """Empty if the path was not made by `socket_path`."""
    try:
        return signing.Signer(salt=_SALT).unsign(path.removeprefix("/live/")).split(",")
    except signing.BadSignature:
        return []


def notify(subject: Model, seq: int | None = None) -> None:
    """Sent once the transaction commits. `seq` spares a page that already shows that event a refetch."""
    notice = _topic(subject) if seq is None else f"{_topic(subject)} {seq}"
    transaction.on_commit(lambda: broadcast.send(notice))
