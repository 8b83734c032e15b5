"""Removing invisible characters from text, and comparing characters that look alike."""

import re
import unicodedata
from typing import Final

# Unicode's default ignorable characters are split between the next three, with the other controls and blanks.
_BLANK: Final = re.compile("[\u2800\u3164\uffa0\U0001d159]")
_UNSEEN: Final = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u200b\u200e\u200f\u202a-\u202e"
    "\u2060-\u206f\ufeff\ufff0-\ufffc\U00013430-\U0001343f\U00016fe4\U0001bca0-\U0001bca3\U0001d173-\U0001d17a"
    "\U000e0000-\U000e001f\U000e0080-\U000e00ff\U000e01f0-\U000e0fff]"
)
# Joiners, variation selectors and a flag's tags, which change the shape of their neighbours.
_SHAPING: Final = re.compile("[\u180b-\u180f\u200c\u200d\ufe00-\ufe0f\U000e0020-\U000e007f\U000e0100-\U000e01ef]+")
_SHAPED: Final = re.compile(
    # Within a word in a joining script, such as Persian. In Indic scripts a word can also end with one.
    "[\u0600-\u08ff][\u200c\u200d][\u0600-\u08ff]|[\u0900-\u109f\u1780-\u18af][\u180b-\u180f\u200c\u200d]+.?"
    # Emoji, keycaps and flags.
    "|[©®\u203c-\u3299\U0001f000-\U0001faff](?:[\ufe0e\ufe0f].?|\ufe0f?\u200d[\u2190-\u2bff\U0001f000-\U0001faff])"
    "|[0-9#*]\ufe0f\u20e3|🏴[\U000e0020-\U000e007f]+.?"
    # Variants of a Chinese character.
    "|[\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff][\ufe00-\ufe02\U000e0100-\U000e01ef].?",
    re.DOTALL,
)
# Cyrillic, then Greek, then Armenian.
_AS_LATIN: Final = str.maketrans(
    "АВЕЁЅІЇЈКМНОРСТУХҮԚԜӀаеёѕіїјорсухһԁԛԝӏΑΒΕΖΗΙΚΜΝΟΡΤΥΧͿαιονρυϳՍՕհոսօ",
    "ABEËSIÏJKMHOPCTYXYQWIaeësiïjopcyxhdqwlABEZHIKMNOPTYXJaiovpujUOhnuo",
)
_LATIN: Final = re.compile("[A-Za-zÀ-ɏ]+")
_ALIKE: Final = str.maketrans({"I": "l", "ɑ": "a", "ɡ": "g", "ǀ": "l", "ی": "ي", "ک": "ك", "ـ": ""})


def without_invisible(text: str) -> str:
    r"""Drops what shows as nothing, except where it shapes a word or an emoji. Blanks become spaces.

    >>> without_invisible("Ala\u200d"), len(without_invisible("👩\u200d🍳"))
    ('Ala', 3)
    """
    shown = _UNSEEN.sub("", _BLANK.sub(" ", text))

    def if_needed(run: re.Match[str]) -> str:
        return run[0] if _SHAPED.fullmatch(shown, max(run.start() - 1, 0), run.end() + 1) else ""

    return _SHAPING.sub(if_needed, shown)


def plain_form(text: str) -> str:
    """Normalize text for comparing: nothing invisible, one Unicode form, and a Latin word in Latin letters only."""
    if text.isascii():
        return _UNSEEN.sub("", text)
    plain = unicodedata.normalize("NFKC", _SHAPING.sub("", _UNSEEN.sub("", _BLANK.sub(" ", text))))
    return re.sub(r"[^\W\d]+", _in_one_alphabet, plain)


def _in_one_alphabet(word: re.Match[str]) -> str:
    latin = word[0].translate(_AS_LATIN)
    return latin if _LATIN.search(word[0]) and _LATIN.fullmatch(latin) else word[0]


def lookalike_key(text: str) -> str:
    """Return a key that is equal for texts that a reader could take for each other, even two real names.

    >>> lookalike_key("Ala Nowak") == lookalike_key("AIa  No wak")
    True
    """
    letters = "".join(each for each in plain_form(text) if not (each.isspace() or unicodedata.combining(each)))
    return letters.translate(_AS_LATIN).translate(_ALIKE).casefold()
