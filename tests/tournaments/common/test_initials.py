import pytest

from tournaments.common.names import plain_letters, short_names
from tournaments.common.web.initials import initials


@pytest.mark.parametrize(
    ("name", "letter"),
    [("łucja Żak", "Ł"), ("عبد الرحمن", "ع"), ("الخطيب", "خ"), ("“Sam”", "S"), ("🎉", "🎉"), ("Bot Pixel", "P")],
)
def test_an_initial_is_the_first_letter_that_says_something(name, letter):
    assert initials([name])[0].letters == letter


def test_people_shown_together_are_told_apart():
    drawn = initials(["Omar Al-Khatib", "Ola Żak", "Ruth", "Ruth", "Sam", "Tarek", "Zofia"])
    assert [each.letters.replace("\u200c", "") for each in drawn] == ["OK", "OŻ", "R", "R", "S", "T", "Z"]
    assert len({each.colour for each in drawn}) == 7
    assert drawn[0].colour == initials(["Omar Al-Khatib"])[0].colour


@pytest.mark.parametrize(
    "names",
    [
        ["Mohammed Al-Khatib", "Mohammed Al-Khalil", "Mohammad Al-Khatib"],
        ["عبد الرحمن الخطيب", "عبد الرحمن الخليل", "عبد الرحيم الخطيب"],
        ["Anna Kowalska", "Anna Kowalczyk", "A. Kowalska", "Kowalska"],
        ["Michał Żak", "Michal Zak", "Player 11", "Player 12"],
        ["Ala", "Ala", "2·Ala"],
    ],
)
def test_short_names_differ_in_their_first_six_letters(names):
    assert len({plain_letters(short)[:6] for short in short_names(names)}) == len(names)
