"""The one flow of the pages that import a spreadsheet: choose a file, check its preview, and save."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any, Final

from django.contrib import messages
from django.http import HttpRequest, HttpResponse

from tournaments.common.errors import Refused
from tournaments.common.web.responses import go_to
from tournaments.exchange.forms import SheetForm
from tournaments.exchange.near_names import NEAR, Unanswered
from tournaments.exchange.parsers.encodings import CODE_PAGES
from tournaments.exchange.parsers.faults import Question
from tournaments.exchange.parsers.grids import read_file
from tournaments.exchange.parsers.layout import EVERY_SHEET, Layout
from tournaments.exchange.uploads import Upload, shape_of

Given = Mapping[str, Any]
_FOR_THE_TEMPLATE: Final = {"CODE_PAGES": CODE_PAGES, "NEAR": NEAR, "EVERY_SHEET": EVERY_SHEET, "shape_of": shape_of}


def preview_or_save(
    request: HttpRequest,
    form: SheetForm,
    find_layouts: Callable[[bytes, Given], Sequence[Layout]],
    run: Callable[[Sequence[Layout], Given, bool], Any],
    show: Callable[..., HttpResponse],
    onward: Callable[[], str],
) -> HttpResponse:
    """Show the form, with a preview of any file that was posted, or save the file and go `onward`.

    `run` imports the layouts with the given options, or only tries to if its last argument is true.
    """
    shown: dict[str, Any] = {
        **_FOR_THE_TEMPLATE,
        **dict.fromkeys(("upload", "layouts", "imported", "error", "asked", "unanswered")),
    }
    if not (form.is_valid() and ((file := form.cleaned_data["file"]) or form.cleaned_data["text"].strip())):
        return show(form=form, **shown)
    data = read_file(file) if file else form.cleaned_data["text"].encode()
    upload = shown["upload"] = Upload(data, file.name if file else "", request.POST)
    try:
        layouts = find_layouts(data, upload.given)
        if upload.forget_columns_unless_for(layouts[0]):
            layouts = find_layouts(data, upload.given)
        shown["layouts"] = layouts
        if "save" in request.POST and upload.seen:
            with suppress(Unanswered):
                messages.success(request, run(layouts, upload.given, False).summary)
                return go_to(request, onward())
            shown["unanswered"] = True
        shown["imported"] = run(layouts, upload.given, True)
    except Refused as error:
        shown["asked" if isinstance(error, Question) else "error"] = error
    return show(form=form, **shown)
