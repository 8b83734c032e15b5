import re
from string import Formatter

import pytest

from tests.languages.catalogues import LANGUAGES, SOURCES, catalogue, compiled, path_of, texts

pytestmark = [pytest.mark.parametrize("language", LANGUAGES), pytest.mark.parametrize("domain", SOURCES)]


def fields(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name is not None}


def markup(text):
    # An ampersand before a space is the word "and".
    return sorted(re.findall(r'<[^>]*>|["<>]|&(?! )', text))


def forms(message):
    return message.string if message.pluralizable else [message.string]


def test_every_text_is_translated(language, domain):
    """`make translations` adds new texts to the .po files, and compiles them."""
    translated = catalogue(language, domain)
    found = {(each.id, each.context) for each in translated if each.id and all(forms(each)) and not each.fuzzy}
    assert found == {(each.id, each.context) for each in texts(domain) if each.id}
    assert {len(forms(each)) for each in translated if each.pluralizable} == {translated.num_plurals}
    assert path_of(language, domain, "mo").read_bytes() == compiled(translated)


def test_translations_keep_their_fields_and_markup(language, domain):
    wrong = []
    for message in filter(lambda each: each.id, catalogue(language, domain)):
        english = message.id[1] if message.pluralizable else message.id
        # A word's own form may say that there is one, or two.
        optional = {"count"} if message.pluralizable else set()
        for text in forms(message):
            if fields(text) - optional != fields(english) - optional or markup(text) != markup(english):
                wrong.append((english, text))
    assert wrong == []


def test_only_the_arabic_catalogue_adds_arabic(language, domain):
    arabic = re.compile("[\u0621-\u064a]").search
    added = [
        each.id for each in catalogue(language, domain) if arabic("".join(forms(each))) and not arabic(str(each.id))
    ]
    assert bool(added) == (language == "ar"), added
