"""The coloured initials that stand for people."""

import re
import zlib
from collections.abc import Sequence
from typing import Final, NamedTuple

from tournaments.common.bot_names import for_a_plate
from tournaments.common.names import name_key

# cards.css has a class for each.
COLOURS: Final = 8
# So many Arabic names begin with the article that its letter would tell nobody apart.
_ARTICLE = re.compile(r"^(?:ال|[AEae]l-)(?=\w{3})")


class Initial(NamedTuple):
    letters: str
    colour: int


def initials(names: Sequence[str]) -> list[Initial]:
    """Return an initial for each of these people, who are shown together.

    A name keeps its colour from page to page, unless someone before it has that colour. Those who share a first letter
    get their last word's too.
    """
    letters = [_first_letters(for_a_plate(name)) for name in names]
    firsts = [each[0] for each in letters]
    found: list[Initial] = []
    for name, own in zip(names, letters, strict=True):
        usual = zlib.crc32(name_key(name).encode())
        colours = [(usual + step) % COLOURS for step in range(COLOURS)]
        free = [colour for colour in colours if all(colour != each.colour for each in found)]
        # The non-joiner keeps two Arabic letters from reading as a word.
        text = f"{own[0]}\u200c{own[-1]}" if own[1:] and firsts.count(own[0]) > 1 else own[0]
        found.append(Initial(text, (free or colours)[0]))
    return found


def _first_letters(name: str) -> list[str]:
    words = [_ARTICLE.sub("", word) for word in name.split()]
    letters = [found[0].upper()[0] for word in words if (found := re.search(r"[^\W_]", word))]
    return letters or [name[:1] or "?"]
