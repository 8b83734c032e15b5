from collections.abc import Iterator

from django.http import Http404, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from tournaments.files.spreadsheets import CONTENT_TYPES, Report, render


def download_report(report: Report, title: str, format: str) -> HttpResponseBase:
    if format not in CONTENT_TYPES:
        raise Http404(f"It comes as {', '.join(CONTENT_TYPES)}.")
    return download(render(report, format), CONTENT_TYPES[format], title, format)


def download(content: bytes | Iterator[bytes], content_type: str, title: str, extension: str) -> HttpResponseBase:
    filename = f"{slugify(title, allow_unicode=True) or 'trickbook'}.{extension}"
    headers = {"Content-Disposition": content_disposition_header(True, filename)}
    kind = HttpResponse if isinstance(content, bytes) else StreamingHttpResponse
    return kind(content, content_type=content_type, headers=headers)
