"""Random secrets. A token is stored only as its digest. A key is stored whole, so that its link can be shown."""

import hashlib
import secrets


def new_token() -> str:
    return secrets.token_hex(16)


def digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def new_key() -> str:
    """The unguessable part of a viewing link: 80 bits, in characters that are hard to misread."""
    return "".join(secrets.choice("abcdefghijkmnpqrstuvwxyz23456789") for _ in range(16))
