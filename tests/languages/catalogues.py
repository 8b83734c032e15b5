"""Finds the texts to translate. `make translations` runs this, to update and compile the catalogues."""

from functools import cache
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog, extract, mofile, pofile

ROOT = Path(__file__).parents[2]
LANGUAGES = ("ar", "pl")


# Scripts have a catalogue of their own, which is all that a browser downloads.
SOURCES = {
    "django": {
        "python": ("engine/**/*.py", "games/**/*.py", "tournaments/**/*.py"),
        "jinja2": ("templates/**/*.html",),
    },
    "djangojs": {"javascript": ("tournaments/static/*.js",)},
}
_MARKS = {
    **extract.DEFAULT_KEYWORDS,
    "gettext_lazy": None,
    "gettext_noop": None,
    "pgettext_lazy": ((1, "c"), 2),
    "_n": (1, 2),
}
_OPTIONS = {"silent": "false", "parse_template_string": True}


@cache
def texts(domain):
    found = Catalog(project="Trickbook")
    for method, patterns in SOURCES[domain].items():
        for path in sorted(path for pattern in patterns for path in ROOT.glob(pattern)):
            for _, text, comments, sense in extract.extract_from_file(method, path, _MARKS, ["Translators:"], _OPTIONS):
                found.add(text, locations=[(str(path.relative_to(ROOT)), None)], auto_comments=comments, context=sense)
    return found


def path_of(language, domain, suffix):
    return ROOT / "tournaments/locale" / language / "LC_MESSAGES" / f"{domain}.{suffix}"


def catalogue(language, domain):
    with path_of(language, domain, "po").open("rb") as file:
        return pofile.read_po(file, language, abort_invalid=True)


def compiled(translated):
    output = BytesIO()
    mofile.write_mo(output, translated)
    return output.getvalue()


def update():
    for language in LANGUAGES:
        for domain in SOURCES:
            translated = catalogue(language, domain)
            translated.update(texts(domain), no_fuzzy_matching=True, update_creation_date=False)
            with path_of(language, domain, "po").open("wb") as file:
                pofile.write_po(file, translated, width=0, ignore_obsolete=True, include_lineno=False)
            path_of(language, domain, "mo").write_bytes(compiled(catalogue(language, domain)))
            missing = sum(not (message.string[0] if message.pluralizable else message.string) for message in translated)
            print(f"{path_of(language, domain, 'po').relative_to(ROOT)}: {missing} of {len(translated)} to translate")


if __name__ == "__main__":
    update()
