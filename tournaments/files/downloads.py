from collections.abc import Iterator

from django.http import HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify


def download(content: bytes | Iterator[bytes], content_type: str, title: str, extension: str) -> HttpResponseBase:
    filename = f"{slugify(title, allow_unicode=True) or 'trickbook'}.{extension}"
    headers = {"Content-Disposition": content_disposition_header(True, filename)}
    kind = HttpResponse if isinstance(content, bytes) else StreamingHttpResponse
    return kind(content, content_type=content_type, headers=headers)
