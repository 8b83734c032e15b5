"""Measuring and wrapping text in Rubik, for pictures and the projector."""

import unicodedata
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any, Final

from anyascii import anyascii

FONT: Final = str(files("tournaments") / "static" / "vendor" / "Rubik_500Medium.ttf")
_MISSING_GLYPH: Final = 0
# Letters that the font lacks, and those that look most like them.
_ALIKE: Final = {
    # Azerbaijani's schwa is in its Cyrillic.
    **dict(zip("Əəʻʿʾ", "Әә‘‘’", strict=True)),
    # From Urdu, Kurdish and North African keyboards.
    **dict(zip("ھہۃےېۍڪڭݣٹڈڑۆۇۈۋ", "ههةیییکگگتدروووو", strict=True)),
    "ە": "ه\u200c",
}


@cache
def _font() -> Any:
    # Here, so that commands that draw nothing do not load it.
    import uharfbuzz

    return uharfbuzz.Font(uharfbuzz.Face(uharfbuzz.Blob.from_file_path(FONT)))


@lru_cache(maxsize=1 << 12)
def _shape(word: str) -> tuple[float, bool]:
    """Return a word's width at size 1, with its letters joined, and whether the font has all of it."""
    import uharfbuzz

    glyphs = uharfbuzz.Buffer()
    glyphs.add_str(word)
    glyphs.guess_segment_properties()
    uharfbuzz.shape(_font(), glyphs)
    advance = sum(each.x_advance for each in glyphs.glyph_positions or ())
    return advance / _font().face.upem, all(each.codepoint != _MISSING_GLYPH for each in glyphs.glyph_infos)


def _in_font(text: str) -> bool:
    return _shape(text)[1]


def width(text: str, size: float) -> float:
    """Return the width of one line. Each word is shaped alone, as its neighbours may be in another script."""
    words = text.split(" ")
    return size * (sum(_shape(word)[0] for word in words) + _shape(" ")[0] * (len(words) - 1))


def drawable(text: str) -> str:
    """Return a text with nothing in it that the font lacks, which would be drawn as a box.

    Emoji and accents that it lacks are left out, and a letter that it lacks becomes the nearest in the same script.
    Words in a script that it lacks are spelt in Latin letters. So is a text of emoji alone, as nothing would be left.
    """
    words = [word if _in_font(word) else _respelt(word) for word in text.split(" ")]
    return " ".join(filter(None, words)) or " ".join(anyascii(text).replace(":", " ").replace("_", " ").split())


def _respelt(word: str) -> str:
    parts = "".join(each if _in_font(each) else _nearest(each) for each in word)
    if any(each.isalnum() and not _in_font(each) for each in parts):
        return anyascii("".join(each for each in word if _in_font(each) or unicodedata.category(each)[0] in "LMN"))
    kept = "".join(each for each in parts if _in_font(each))
    # An emoji leaves its joiners behind.
    return kept if any(unicodedata.category(each)[0] not in "CM" for each in kept) else ""


def _nearest(character: str) -> str:
    """Return what stands in for a character that the font lacks: its parts, a letter like it, or its plain letter."""
    if (parts := unicodedata.normalize("NFKD", character)) != character:
        return "".join(each if _in_font(each) else _nearest(each) for each in parts)
    if character in _ALIKE:
        return _ALIKE[character]
    name = unicodedata.name(character, "")
    if name.startswith(("LATIN", "MODIFIER LETTER")) or unicodedata.category(character) == "Pd":
        return anyascii(character)
    try:
        # Such as ARABIC LETTER QAF WITH THREE DOTS ABOVE.
        return unicodedata.lookup(name.partition(" WITH ")[0]) if character.isalpha() else character
    except KeyError:
        return character


def wrap(text: str, size: float, room: float) -> list[str]:
    """Break a text into lines that fit: between words, then after a hyphen, and only then inside a word."""
    lines: list[str] = []
    for word in text.split(" ") if text else ():
        if lines and width(f"{lines[-1]} {word}", size) <= room:
            lines[-1] += f" {word}"
            continue
        head, hyphen, rest = word.partition("-")
        if lines and rest and width(word, size) > room >= width(f"{lines[-1]} {head}{hyphen}", size):
            lines[-1] += f" {head}{hyphen}"
            word = rest
        while width(word, size) > room and len(word) > 1:
            fits = next(end for end in range(1, len(word)) if width(word[: end + 1], size) > room)
            end = word.rfind("-", 1, fits) + 1 or fits
            lines.append(word[:end])
            word = word[end:]
        lines.append(word)
    return lines
