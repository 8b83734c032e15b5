"""The people in an email's To line, as it is copied from a mail program.

`email.utils.getaddresses` reads what is sent, and misreads what is shown: Outlook's semicolons and unquoted commas,
translated labels, and names with no address.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from email.errors import HeaderParseError
from email.header import decode_header, make_header
from itertools import pairwise
from typing import Final, NamedTuple

from tournaments.common.characters import without_invisible
from tournaments.common.names import EMAIL, unquoted
from tournaments.exchange.parsers.grids import Row

_TO: Final = re.compile(r"(?im)^[ \t>*]*(?:to|cc|bcc|do|dw|udw|kopia|an|[إا]لى|نسخة(?: مخفية)?) *:[ \t*]*")
_OTHER_FIELD: Final = re.compile(
    r"(?i)[ \t>*]*(?:from|sender|reply[- ]to|date|sent|subject|od|nadawca|odpowiedz do|data|wysłano|wysłane|temat|"
    r"von|betreff|من|الرد على|التاريخ|تاريخ الإرسال|الموضوع) *:"
)
_LABEL: Final = re.compile(r"[ \t>*]*[\w -]{1,30}:[^@]*$")
# An address in brackets, after a name and up to the separator that follows it.
_ONE: Final = r"[<(\[][^\s<>@]{1,71}@[^\s,;]{1,600}(?<=[>)\]]) *[,;]"
_TWO_ON_A_LINE: Final = re.compile(rf"{_ONE}[^\n@]{{0,300}}@|@[\w.-]{{1,255}} *[,;] [^\n<]{{1,300}}<[^\s@]{{1,64}}@")
_FOLDED: Final = re.compile(rf"{_ONE} *\"?[^\W\d][^\n@\d]{{0,100}}\n[^\n@]{{0,100}}@")
_ENDS_IN_AN_ADDRESS: Final = re.compile(r"@[\w.-]+[>)\]]*[,;]?\Z")
_LONGEST: Final = 500


class _Line(NamedTuple):
    number: int
    text: str
    # Whether it begins a field, such as Cc.
    opens: bool


def is_to_line(text: str) -> bool:
    """Return whether a text lists people as a mail program does, several to a line."""
    top = _plain(text[:5000]).strip()
    if field := _TO.search(top):
        return "@" in top[field.end() :] or (not field.start() and ";" in top)
    # In a list, what follows each address may be a town. A folded line's last name has an address.
    folded = _FOLDED.search(top) and _ENDS_IN_AN_ADDRESS.search(text.rstrip()[-_LONGEST:])
    only_addresses = "@" in top and not EMAIL.sub("", top).strip(",; \n")
    return bool(folded or only_addresses or _TWO_ON_A_LINE.search(top))


def recipients(text: str) -> list[Row]:
    """Return a row of name and email for each person. Either may be empty.

    >>> [each.cells for each in recipients('To: "Kos, Ala" <a@example.org>, Sam\\nBell <s@example.org>')]
    [['Kos, Ala', 'a@example.org'], ['Sam Bell', 's@example.org']]
    """
    found = list(_entries(list(_lines(_plain(text)))))
    surnames, rest = found[::2], found[1::2]
    if (
        len(surnames) == len(rest)
        and all("@" in each for __, each in rest)
        and not any(re.search(r"[@,]|\S\s", each.strip()) for __, each in surnames)
    ):
        # Every name is written "Kos, Ala", with no quotation marks.
        found = [(line, f"{last},{each}") for (line, last), (__, each) in zip(surnames, rest, strict=True)]
    return [Row(line, _name_and_address(each[:_LONGEST])) for line, each in found]


def _plain(text: str) -> str:
    return "\n".join(map(without_invisible, text.splitlines())).replace("،", ",").replace("؛", ";")


def _lines(text: str) -> Iterator[_Line]:
    """Yield the lines that list recipients, without their labels. The other fields and the message are left out."""
    labelled = bool(_TO.search(text))
    wanted, in_field = True, not labelled
    for number, line in enumerate(text.splitlines(), 1):
        if label := _TO.match(line):
            wanted = in_field = True
            yield _Line(number, line[label.end() :], True)
        elif _OTHER_FIELD.match(line):
            wanted = False
        elif not line.strip() or (labelled and _LABEL.match(line)):
            in_field = not labelled
        elif wanted and (in_field or "@" in line):
            yield _Line(number, line.lstrip("> \t"), False)


def _entries(lines: list[_Line]) -> Iterator[tuple[int, str]]:
    """Yield the text for each person, with the number of the line on which it ends."""
    # Outlook parts people with semicolons, and then leaves a name's comma unquoted.
    separator = ";" if ";" in "".join(each.text for each in lines).rstrip("; ") else ",;"
    entry = re.compile(rf'(?:"(?:\\.|[^"\\]){{0,200}}"|[^{separator}])+')
    unfinished = ""
    for line, after in pairwise([*lines, _Line(0, "", True)]):
        text = re.sub(r"(@[\w.-]{1,255}[>)\]]+) *,", r"\1;", f"{unfinished} {line.text}".strip())
        if text.count('"') % 2 and after.text.count('"') % 2 and not unfinished:
            text, __, quoted = text.rpartition('"')
            found, unfinished = entry.findall(text), f'"{quoted}'
        else:
            found, unfinished = entry.findall(text), ""
            # A long line is folded at any space, even one within a name.
            cut = found and text[-1] not in separator and "@" not in found[-1] and not after.opens
            if cut and (found[1:] or (line.opens and "@" in after.text) or after.text.startswith("<")):
                unfinished = found.pop()[:_LONGEST]
        yield from ((line.number, each) for each in found if each.strip())


def _name_and_address(entry: str) -> list[str]:
    address = EMAIL.search(entry.rpartition("<")[2]) or EMAIL.search(entry)
    name = re.sub(r"[<(\[]\s*[>)\]]|[<>]", "", EMAIL.sub("", entry).replace("mailto:", ""))
    name = unquoted(re.sub(r"\(\s*\)|\[\s*\]", "", name).strip()).strip("' ")
    if "=?" in name:
        with suppress(HeaderParseError, LookupError, ValueError):
            name = str(make_header(decode_header(name)))
    return [name, address[0] if address else ""]
