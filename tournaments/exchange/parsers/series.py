"""Headings that are one of a series, such as "Player 2 score", "Team B", "3rd" or "Zwycięzca"."""

import re
from functools import lru_cache
from typing import Final, NamedTuple

from tournaments.exchange.parsers.headings import FILLERS, mentions, role_of, words_in

WINNER, LAST = 1, 99
_RANK_WORDS: Final = {
    WINNER: "first i gold winner winners winning won pierwszy pierwsze pierwsza zwycięzca zwycięzcy zwycięzców wygrany "
    "wygrani wygranych الأول الأولى الفائز الفائزون الفائزان",
    2: "second ii silver runner runners drugi drugie druga الثاني الثانية الوصيف",
    3: "third iii bronze trzeci trzecie trzecia الثالث الثالثة",
    4: "fourth iv czwarty czwarte czwarta الرابع الرابعة",
    5: "fifth v piąty piąte piąta الخامس",
    6: "sixth vi szósty szóste szósta السادس",
    7: "seventh vii siódmy siódme siódma السابع",
    8: "eighth viii ósmy ósme ósma الثامن",
    9: "ninth ix dziewiąty dziewiąte dziewiąta التاسع",
    10: "tenth dziesiąty dziesiąte dziesiąta العاشر",
    LAST: "last loser losers losing lost ostatni ostatnie przegrany przegrani przegranego przegranych "
    "الأخير الخاسر الخاسرون الخاسران",
}
RANKS: Final = {word: rank for rank, words in _RANK_WORDS.items() for word in words_in(words)}
# A tag's first part is the side, where it has one.
_TAG_WORDS: Final[dict[tuple[str, ...], str]] = {
    **{(str(number),): word for number, word in enumerate("one two three four five six seven".split(), 1)},
    **{("a",): "a أ", ("b",): "b ب", ("c",): "c ج", ("d",): "d د"},
    **{("ns",): "ns", ("ns", "n"): "north n", ("ns", "s"): "south"},
    **{("ew",): "ew we", ("ew", "e"): "east e", ("ew", "w"): "west w"},
    ("us",): "us our home my nasz nasze gospodarze لنا",
    ("them",): "them their away opponent opponents opp oni wy ich przeciwnik przeciwnicy przeciwnika rywal لهم الخصم",
}
_TAGS: Final = {word: tag for tag, words in _TAG_WORDS.items() for word in words_in(words)}
_WORDS: Final = {
    "score": "score scores points pts result total wynik wyniki punkty pkt punktów suma النتيجة النقاط المجموع العلامة",
    "partner": "partner partnera partnerka teammate الشريك",
    "name": "name names player players p member seat gracz gracza gracze zawodnik zawodnika osoba imię nazwisko "
    "اللاعب الاسم",
    "team": "team pair side couple drużyna drużyny para pary zespół الفريق الزوج",
    "": "final net game up who came finished was did liczba zdobyte końcowy النهائي النهائية",
}
_ROLES: Final = {word: role for role, words in _WORDS.items() for word in words_in(words)}


class Heading(NamedTuple):
    """What a heading says, once its number or letter is set apart."""

    # "score", "place", "partner", "name" or "team"; "tag" if it has nothing but a tag; or empty if it is unknown.
    role: str = ""
    # What tells it from the others of its series.
    tags: tuple[str, ...] = ()
    # The place that it names, as "Winner" and "2nd" do.
    rank: int | None = None
    # Its words for a score, which tell two series of scores apart.
    series: tuple[str, ...] = ()


@lru_cache(maxsize=4096)
def read_heading(text: str) -> Heading:
    """Split a heading into its role and its tags.

    >>> read_heading("Player 2 score:")[:2], read_heading("Gracz 1 (para B)")[:2], read_heading("II miejsce")[:3]
    (('score', ('2',)), ('name', ('b', '1')), ('place', ('2',), 2))
    """
    plain = role_of(text)
    if plain in ("first", "last") and text.casefold() not in RANKS:
        return Heading()
    words = _split(text)
    tags: list[str] = []
    roles, rank, series = set[str](), None, []
    for before, word in zip(["", *words], words, strict=False):
        ordinal = re.fullmatch(r"(\d{1,2})(st|nd|rd|th)?", word)
        # "I" is a number only in a short heading. In "Imię i nazwisko" it means "and".
        named = RANKS.get(word) if word != "i" or len(words) < 3 else None
        if ordinal or named:
            tag: tuple[str, ...] = (str(named or int(ordinal[1] if ordinal else 0)),)
            rank = rank or (int(tag[0]) if named or (ordinal and ordinal[2]) else None)
        elif word in _TAGS:
            tag = _TAGS[word]
        else:
            if word not in FILLERS:
                roles.add("place" if mentions(word, "place") else _ROLES.get(word, "unknown"))
            series += [word] if _ROLES.get(word) in ("score", "") else []
            continue
        tags = [*tag, *tags] if _ROLES.get(before) == "team" else [*tags, *tag]
    if "unknown" in roles:
        return Heading(plain if plain in ("name", "partner", "team", "score") else "")
    role = next((each for each in ("score", "place", "partner", "name", "team") if each in roles), "tag" * bool(tags))
    if role == "place" and tags and tags[0].isdecimal():
        rank = int(tags[0])
    return Heading(role, tuple(tags), rank, tuple(series))


def player_in(heading: str) -> str:
    """Return the name in the heading of a player's column, without any word for a score.

    >>> [player_in(each) for each in ("Ala", "Ala's score", "Wynik: Ala", "Scores [Ala]", "Ala (pkt)", "Suma")]
    ['Ala', 'Ala', 'Ala', 'Ala', 'Ala', 'Suma']
    """
    word = "(?:scores?|points|pts|wyniki?|punkty|pkt|نقاط|نتيجة|النقاط|النتيجة)"
    found = re.fullmatch(
        rf"(?i){word}[ :_.-]+[\[(]?(.+?)[\])]?|(.+?)(?:['’]s)?[ :_.-]+\(?{word}\.?\)?:?", heading[:200]
    )
    return (found[1] or found[2]) if found else heading.removesuffix(":")


def _split(text: str) -> list[str]:
    spaced = re.sub(r"(?i)['’]s\b", "", re.sub(r"(?i)\b([ne])\s?[-/&]\s?([sw])\b", r"\1\2", text[:80]))
    spaced = re.sub(r"(?i)(?<=[^\W\d])(?=\d)|(?<=\d)(?!(?:st|nd|rd|th)\b)(?=[^\W\d])|[()\[\]]", " ", spaced)
    return words_in(spaced)
