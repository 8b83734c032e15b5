"""The steps that the pages for importing a spreadsheet share."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse

from tournaments.common.errors import Refused
from tournaments.common.web.responses import go_to


def preview_or_save(
    request: HttpRequest, run: Callable[..., Any], show: Callable[..., HttpResponse], saving: bool, onward: str
) -> HttpResponse:
    """Run an import. `show` renders a dry run's result, or a refusal; a saved import goes `onward` with its summary."""
    try:
        imported = run(dry_run=not saving)
    except Refused as error:
        return show(error=error)
    if not saving:
        return show(imported=imported)
    messages.success(request, imported.summary)
    return go_to(request, onward)
