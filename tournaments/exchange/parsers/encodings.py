"""Decoding an uploaded text file. If it could be in either of two encodings, the user is asked which."""

import codecs
import re
from contextlib import suppress
from typing import Final

import chardet

from engine.translation import gettext as _
from engine.translation import gettext_noop
from tournaments.common.errors import Refused
from tournaments.exchange.parsers.faults import Choice, Question, bad_file

# Those that a page offers.
CODE_PAGES: Final = {
    "cp1250": gettext_noop("Polish"),
    "cp1252": gettext_noop("Western"),
    "cp1256": gettext_noop("Arabic"),
    "cp1251": gettext_noop("Cyrillic"),
    "cp1254": gettext_noop("Turkish"),
    "iso8859-2": gettext_noop("Polish, older"),
}
_USUAL: Final = ("cp1250", "cp1252", "cp1256")
# What spreadsheets save in, where these games are played; and Cyrillic, which would pass for Arabic.
_DETECTED: Final = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1251", *_USUAL)
# Python also has codecs that are not for text files, such as punycode.
_ACCEPTED: Final = re.compile(r"ascii|utf-(8|16|32).*|cp\d+|(iso8859|mac|koi8)-.+")
# A runner-up with this share of the winner's confidence is a real rival.
_CLOSE: Final = 0.3
_NOT_ASCII_WORD: Final = re.compile(rb"(?<![A-Za-z])[A-Za-z]*+[\x80-\xff][A-Za-z\x80-\xff]*")


def decode(data: bytes, encoding: str | None) -> tuple[str, str]:
    """Return a file's text and its encoding, which is the given one or else the detected one.

    Refuse the file if that fails or is ambiguous.
    """
    try:
        codec = _codec(encoding) if encoding else _detect(data)
        return data.decode(codec).removeprefix("\ufeff"), codec
    except (LookupError, UnicodeError):
        if encoding:
            raise bad_file(_("The file is not text in the encoding {encoding}.").format(encoding=encoding)) from None
        raise bad_file(_("The file is neither text nor a workbook. Save it as CSV, XLSX or ODS.")) from None


def _unclear(data: bytes) -> Question:
    """Return the question of which code page it is, with the first words on which they differ as each reads them."""
    words = [word for word in _telling_words(data) if len({word.decode(each, "replace") for each in _USUAL}) > 1]
    choices = [
        Choice(each, _("“{text}” ({encoding})").format(text=text, encoding=_(CODE_PAGES[each])))
        for each in _USUAL
        if (text := b" ".join(words[:4]).decode(each, "replace")[:60])
    ]
    message = _("The file does not say which alphabet it uses. Which of these is spelt rightly?")
    return Question(message, choices, code="ambiguous_encoding", option="encoding")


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
        raise _unclear(data)
    return best["encoding"] or ""
