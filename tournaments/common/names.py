"""Cleaning, comparing and parsing names as people type and paste them."""

import re
import unicodedata
from collections.abc import Sequence
from email.utils import unquote
from functools import lru_cache
from typing import NamedTuple

from engine.translation import gettext as _
from engine.translation import ngettext
from tournaments.common import limits
from tournaments.common.characters import plain_form, without_invisible
from tournaments.common.errors import Refused
from tournaments.common.pairs import split_pair, take_team

# A number, a keycap emoji, a dash, or a bullet (the last of them Word's).
_LIST_MARK = re.compile(
    r"^(?:(?:\d{1,5}[.)]|[-–*])(?:\s+|$)|\d{1,5}[.)](?=[^\W\d])|(?:\d\ufe0f?\u20e3)+|[•●◦▪·\uf0b7])\s*"
)
# These could begin a name, so they count as marks only where most lines have one.
_LOOSE_MARK = re.compile(r"^(?:\d{1,5}\s*[-–.):]\s*|\d{1,5}\s+|[-–*]\s*)(?=[^\W\d]|$)")
EMAIL = re.compile(r"[\w.+-][\w.+'%=-]{0,63}@[\w-]+\.[\w.-]*\w")
_WRAPPED_EMAIL = re.compile(rf"(?:[:–—-] +)?[<(\[]?(?:mailto:)?{EMAIL.pattern}[>)\].]?")
# A name and its email, and then another person, as in a message's To line.
_TO_LINE = re.compile(r"[^\W\d].*\0(?:\s*[,;،؛][^\0/]*[^\W\d]|[^\0/]*[^\W\d][^\0/]*\0)")
_NUMBER = re.compile(r"[\d\s()+-]*")
_LONGEST_LINE = 500
# The letters of a name that fit on the narrowest plate.
_SURELY_SHOWN = 6
_RULE = re.compile(r"[-–—_=*.\s]*")
_PAIR = re.compile(r" / |^\w[\w .'’-]*/[\w .'’-]+$")
# Accents, and Hebrew and Arabic vowel marks. In other scripts a mark makes another letter.
_ACCENT = re.compile("[\u0300-\u036f\u0591-\u05c7\u0610-\u061a\u064b-\u065f\u0670\u06d6-\u06ed]")
# Letters whose accent Unicode does not split off.
_BASE_LETTERS = str.maketrans("łøđðıħŧٱٲٳ", "loddihtااا")
# Apostrophes that Unicode does not count as punctuation, a lone hamza, and tatweel.
_LIKE_PUNCTUATION = "`ʻʼʾʿ\u0621\u0640"


class Entry(NamedTuple):
    """One line of a pasted list: a name, or a pair's two names and its team name, if it has one."""

    names: tuple[str, ...]
    team: str = ""


def clean_name(text: str, field: str = "name") -> str:
    """Return a name with its spacing tidied and invisible characters removed. Refuse a blank or overlong one."""
    name = _tidied(text)
    if is_blank(name):
        raise Refused(_("A name cannot be empty."), field=field)
    if len(name) > limits.NAME_LENGTH:
        raise Refused(
            ngettext(
                "“{name}…” is longer than {count} character.",
                "“{name}…” is longer than {count} characters.",
                limits.NAME_LENGTH,
            ).format(count=limits.NAME_LENGTH, name=name[:20]),
            field=field,
        )
    return name


def clean_person_name(text: str, field: str = "name") -> str:
    """Clean a person's name as `clean_name` does, and refuse one with an email in it, since names are public."""
    if has_email(text[:_LONGEST_LINE]):
        raise Refused(_("A name is public, so it cannot have an email address in it. Give just a name."), field=field)
    return clean_name(text, field)


def clean_team_name(text: str, field: str = "team") -> str:
    """Clean a team name, which is as public as a person's. It may be empty."""
    return "" if is_blank(text) else clean_person_name(text, field)


def has_email(text: str) -> bool:
    plain = plain_form(text)
    return "@" in plain and bool(EMAIL.search(plain))


def is_blank(text: str) -> bool:
    """Return whether the text has nothing to read: only spaces, invisible characters or accents with no letter."""
    return all(unicodedata.category(each)[0] in "MZ" for each in plain_form(text))


def clean_note(text: str, field: str, most: int = limits.NOTE_LENGTH, lines: bool = False) -> str:
    """Tidy a reason or an announcement into one line, and refuse an overlong one. It may be empty.

    With `lines` it keeps its line breaks, with one empty line at most between them.
    """
    note = re.sub(r"\n{3,}", "\n\n", "\n".join(map(_tidied, text.splitlines()))).strip() if lines else _tidied(text)
    if len(note) > most:
        raise Refused(
            ngettext("Keep it to {count} character.", "Keep it to {count} characters.", most).format(count=most),
            field=field,
        )
    return note


def _tidied(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", without_invisible(text)).split())


def name_key(name: str) -> str:
    """Return the key by which names are compared.

    It is equal for names that differ only in case, spacing, `plain_form`, or the apostrophe that a keyboard chose.
    """
    return " ".join(plain_form(name).casefold().replace("’", "'").split())


def plain_letters(text: str) -> str:
    """Return the text's `name_key` without accents or vowel marks.

    >>> plain_letters("Łucja  ŻAK"), plain_letters("الأول")
    ('lucja zak', 'الاول')
    """
    return _ACCENT.sub("", unicodedata.normalize("NFD", name_key(text))).translate(_BASE_LETTERS)


def near_key(name: str) -> str:
    """Return a key that is equal for names that differ only in case, accents, hamza, punctuation or spacing.

    >>> near_key("Ala."), near_key("Łukasz  Żak-Sø"), near_key("Đorđe IŞIK")
    ('ala', 'lukaszzakso', 'dordeisik')
    >>> near_key("أَحْمـد") == near_key("احمد"), near_key("عبد الرؤوف") == near_key("عبدالرووف")
    (True, True)
    >>> near_key("Ala 2") == near_key("Ala 3"), near_key("Юля") == near_key("Yla"), near_key("राम") == near_key("रम")
    (False, False, False)
    >>> near_key("?"), near_key("..."), near_key("🂡"), near_key("🎉!")
    ('?', '...', '🂡', '🎉')
    """
    return "".join(filter(_tells_names_apart, plain_letters(name))) or name_key(name)


@lru_cache(maxsize=4096)
def _tells_names_apart(character: str) -> bool:
    return character not in _LIKE_PUNCTUATION and unicodedata.category(character)[0] not in "PZ"


def numbered(name: str, number: int) -> str:
    """Add a suffix like " (2)" to a name, to tell two members of one name apart."""
    suffix = f" ({number})"
    return name[: limits.NAME_LENGTH - len(suffix)] + suffix


def unnumbered(name: str) -> str:
    """Remove the suffix that `numbered` adds."""
    return re.sub(r" \(\d+\)$", "", name)


def side_name(player: str | None, player_for: str | None, partner: str | None, partner_for: str | None) -> str:
    """Return an entrant's name: the one or two people that it entered as, whoever plays for it now."""
    return " / ".join(filter(None, (player_for or player, partner_for or partner)))


def substitutes(player: str | None, player_for: str | None, partner: str | None, partner_for: str | None) -> str:
    """Return the names of the substitutes who now play for an entrant, joined by a slash.

    >>> side_name("Ala", None, "Omar", "Sam"), substitutes("Ala", None, "Omar", "Sam")
    ('Ala / Sam', 'Omar')
    """
    return " / ".join(name for name, absent in ((player, player_for), (partner, partner_for)) if name and absent)


def short_names(names: Sequence[str]) -> list[str]:
    """Shorten names that begin alike, so that they still differ when a narrow screen cuts them off.

    Where nothing in the names will do, each gets its place in the list.

    >>> short_names(["Małgorzata Żak", "Małgorzata Mróz", "Ala Żak"])
    ['M. Żak', 'M. Mróz', 'Ala Żak']
    >>> short_names(["Omar Al-Khatib", "Omar Al-Khalil", "Aleksandra", "Aleksander"])
    ['Khatib', 'Khalil', '3·Aleksandra', '4·Aleksander']
    """
    forms = [_shorter_forms(name, number) for number, name in enumerate(names, 1)]
    while True:
        starts = [plain_letters(each[0])[:_SURELY_SHOWN] for each in forms]
        alike = [each for each, start in zip(forms, starts, strict=True) if each[1:] and starts.count(start) > 1]
        if not alike:
            return [each[0] for each in forms]
        for each in alike:
            del each[0]


def _shorter_forms(name: str, number: int) -> list[str]:
    last = name.rpartition(" ")[2]
    by_last_word = [f"{name[0]}. {last}", last.rpartition("-")[2] or last] if " " in name else []
    return [name, *by_last_word, f"{number}·{name}"]


def read_entrants(text: str, pairs: bool) -> list[Entry]:
    """Parse a pasted list into an entry for each line.

    Each line has a name, or with `pairs` two names as "A & B". Numbering and bullets are dropped.
    """
    entrants = []
    lines: dict[str, int] = {}
    for number, line in enumerate(unmarked_lines(text), 1):
        if _RULE.fullmatch(line):
            continue
        try:
            entrants.append(read_name_line(line, pairs))
            for name in entrants[-1].names:
                if name_key(name) in lines:
                    earlier = lines[name_key(name)]
                    raise Refused(
                        _("{name} is also on line {line}. If they are two people, add an initial.").format(
                            name=name, line=earlier
                        )
                    )
                lines[name_key(name)] = number
        except Refused as error:
            raise Refused(_("Line {line}: {cause}").format(line=number, cause=error), field="names") from None
        require_room_for(len(entrants))
    return entrants


def unmarked_lines(text: str) -> list[str]:
    """Split text into lines, dropping list marks, emails, trailing commas and a spreadsheet's number cells."""
    typed = [without_invisible(line) for line in text.splitlines()]
    for number, line in enumerate(typed, 1):
        if len(line) > _LONGEST_LINE:
            raise Refused(
                _("Line {line} is too long to be a name. Put each on a line of its own.").format(line=number),
                field="names",
            )
    cells = [_without_email(line, number).split("\t") for number, line in enumerate(typed, 1)]
    lines = [
        "\t".join(cell for cell in row if len(row) == 1 or not _NUMBER.fullmatch(cell)).strip().rstrip(",;،؛ ")
        for row in cells
    ]
    names = [
        _LIST_MARK.sub("", line) if line == name else name
        for line, name in zip(lines, without_list_marks(lines), strict=True)
    ]
    return [unquoted(name) if "@" in line else name for line, name in zip(typed, names, strict=True)]


def without_list_marks(names: Sequence[str]) -> list[str]:
    """Drop the numbers or bullets that begin names, if most have one.

    >>> without_list_marks(["1. Ala", "2 Omar"]), without_list_marks(["50 Cent", "Ala"])
    (['Ala', 'Omar'], ['50 Cent', 'Ala'])
    """
    marks = [_LOOSE_MARK.match(name) or _LIST_MARK.match(name) for name in names]
    marked = sum(map(bool, marks))
    if 2 * marked <= sum(map(bool, names)) or (marked < 2 and not any(map(_LIST_MARK.match, names))):
        return list(names)
    return [name[mark.end() :] if mark else name for name, mark in zip(names, marks, strict=True)]


def unquoted(name: str) -> str:
    """Remove the quotation marks that a mail program or a spreadsheet puts around a whole name."""
    if re.fullmatch(r'"(?:\\.|[^"\\])*"', name):
        return unquote(name)
    return name[1:-1] if name[1:] and name[0] == name[-1] == "'" else name


def _without_email(line: str, number: int) -> str:
    if "@" not in line:
        return line
    marked = _WRAPPED_EMAIL.sub("\0", line)
    if _TO_LINE.search(marked):
        cause = _("this looks like several names. Put each on a line of its own.")
        raise Refused(_("Line {line}: {cause}").format(line=number, cause=cause), field="names")
    # A phone number may follow the address.
    marked = re.sub(r"\0[\d ()+,;-]*$", "", marked)
    # A line with only an email keeps it, and is refused for that, rather than dropping a player unseen.
    return marked.replace("\0", "").lstrip(",;،؛ ") if re.search(r"[^\W\d]", marked) else line


def read_name_line(line: str, pairs: bool) -> Entry:
    """Parse a line into one name, or with `pairs` two. Refuse a heading, or the wrong number of names."""
    if line.endswith(":"):
        raise Refused(_("this looks like a heading. Delete it, and leave just the names."))
    if not pairs:
        if sum(map(line.count, ",;،؛")) > 1:
            raise Refused(_("this looks like several names. Put each on a line of its own."))
        if _PAIR.search(line):
            raise Refused(_("this looks like a pair, but the tournament is for single players."))
        return Entry((clean_person_name(line),))
    team, pair = take_team(line)
    return Entry(tuple(map(clean_person_name, split_pair(pair))), clean_team_name(team))


def require_room_for(entrants: int) -> None:
    """Refuse a number of entrants that is over the limit for a tournament."""
    if entrants > limits.ENTRANTS:
        raise Refused(too_many_entrants(), field="names")


def too_many_entrants() -> str:
    """Return the message that states the limit on entrants."""
    return ngettext(
        "A tournament takes at most {count:,} entrant.",
        "A tournament takes at most {count:,} entrants.",
        limits.ENTRANTS,
    ).format(count=limits.ENTRANTS)
