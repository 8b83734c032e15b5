"""Decoding an uploaded text file. If it could be in either of two encodings, the user is asked which."""

import codecs
import re
from contextlib import suppress
from typing import Final

import chardet

from engine.translation import gettext as _
from engine.translation import gettext_noop
from tournaments.common.errors import Refused
from tournaments.exchange.parsers.faults import bad_file

CODE_PAGES: Final = {
    "cp1250": gettext_noop("Polish"),
    "cp1252": gettext_noop("Western"),
    "cp1256": gettext_noop("Arabic"),
}
# What spreadsheets save in, where these games are played; and Cyrillic, which would pass for Arabic.
_DETECTED: Final = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1251", *CODE_PAGES)
# Python also has codecs that are not for text files, such as punycode.
_ACCEPTED: Final = re.compile(r"ascii|utf-(8|16|32).*|cp\d+|(iso8859|mac|koi8)-.+")
# A runner-up with this share of the winner's confidence is a real rival.
_CLOSE: Final = 0.3
_NOT_ASCII_WORD: Final = re.compile(rb"(?<![A-Za-z])[A-Za-z]*+[\x80-\xff][A-Za-z\x80-\xff]*")


class UnclearEncoding(Refused):
    def __init__(self, samples: dict[str, str]) -> None:
        choices = [_("“{text}” ({encoding})").format(text=text, encoding=name) for name, text in samples.items()]
        message = _(
            "The file’s encoding is unclear. It could say {choices}. Say which encoding it is, or save it as UTF-8."
        ).format(choices=_(" or ").join(choices))
        super().__init__(message, code="ambiguous_encoding", field="encoding")


def decode(data: bytes, encoding: str | None) -> str:
    """Decode a file in the given encoding, or else in the detected one. Refuse it if that fails or is ambiguous."""
    try:
        return data.decode(_codec(encoding) if encoding else _detect(data)).removeprefix("\ufeff")
    except (LookupError, UnicodeError):
        if encoding:
            raise bad_file(_("The file is not text in the encoding {encoding}.").format(encoding=encoding)) from None
        raise bad_file(_("The file is neither text nor a workbook. Save it as CSV, XLSX or ODS.")) from None


def code_page_samples(data: bytes) -> dict[str, str]:
    """Return a sample of the file as each code page reads it, made of the first words on which they differ."""
    words = [word for word in _telling_words(data) if len({word.decode(each, "replace") for each in CODE_PAGES}) > 1]
    return {each: b" ".join(words[:4]).decode(each, "replace")[:60] for each in CODE_PAGES}


def _codec(encoding: str) -> str:
    with suppress(LookupError, ValueError):
        if _ACCEPTED.fullmatch(name := codecs.lookup(encoding).name):
            return name
    raise Refused(
        _("“{text}” is not an encoding. Try utf-8, cp1250, cp1252 or cp1256.").format(text=encoding[:20]),
        field="encoding",
    )


def _telling_words(data: bytes) -> list[bytes]:
    return list(dict.fromkeys(_NOT_ASCII_WORD.findall(data)))


def _detect(data: bytes) -> str:
    # Among many English names, a few Polish or Arabic ones would be outvoted. UTF-16 cannot be cut into words.
    sample = data if b"\0" in data else b" ".join(_telling_words(data))
    best, *others = chardet.detect_all(sample, True, include_encodings=_DETECTED, max_bytes=len(sample) or 1)
    rivals = [each["encoding"] or "" for each in others if each["confidence"] > _CLOSE * best["confidence"]]
    if any(sample.decode(each, "replace") != sample.decode(best["encoding"] or "", "replace") for each in rivals):
        raise UnclearEncoding(code_page_samples(data))
    return best["encoding"] or ""
