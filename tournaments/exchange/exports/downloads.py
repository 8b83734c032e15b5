"""HTTP responses for file downloads.

Every file goes through `download`, which makes it the same whatever the language of the request. A file for
people, such as the standings for a newspaper, is translated first.
"""

from collections.abc import Iterator

from django.http import HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.utils import translation
from django.utils.functional import Promise
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from engine.translation import gettext as _
from tournaments.common.not_found import NotFound
from tournaments.exchange.exports.spreadsheets import CONTENT_TYPES, Report, render


def download_report(report: Report, title: str | Promise, format: str) -> HttpResponseBase:
    if format not in CONTENT_TYPES:
        raise NotFound(_("It comes as {formats}.").format(formats=_(", ").join(CONTENT_TYPES)))
    return download(render(report, format), CONTENT_TYPES[format], title, format)


def download(
    content: Iterator[bytes], content_type: str, title: str | Promise, extension: str, streamed: bool = True
) -> HttpResponseBase:
    """Return a response that sends the content as an attachment named after `title`.

    The content and the title are evaluated in English, so in a file for programs neither may be translated yet.
    """
    with translation.override("en"):
        filename = f"{slugify(str(title), allow_unicode=True) or 'trickbook'}.{extension}"
    headers = {"Content-Disposition": content_disposition_header(True, filename), "Content-Language": "en"}
    kind = StreamingHttpResponse if streamed else HttpResponse
    return kind(_in_english(content), content_type=content_type, headers=headers)


def _in_english(content: Iterator[bytes]) -> Iterator[bytes]:
    """Yield the content with English active while each chunk is produced.

    The language is set for each chunk, since other code runs in between.
    """
    while True:
        with translation.override("en"):
            chunk = next(content, None)
        if chunk is None:
            return
        yield chunk
