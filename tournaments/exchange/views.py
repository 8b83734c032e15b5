"""The one flow of the pages that import a spreadsheet: choose a file, check its preview, and save."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, ClassVar, Final

from django.contrib import messages
from django.http import HttpRequest, HttpResponse

from engine.translation import gettext as _
from tournaments.clubs.views import club_page
from tournaments.common.errors import Refused
from tournaments.common.web.responses import go_to, posted
from tournaments.exchange.forms import SheetForm
from tournaments.exchange.near_names import NEAR, Unanswered
from tournaments.exchange.parsers.encodings import CODE_PAGES
from tournaments.exchange.parsers.faults import Question
from tournaments.exchange.parsers.grids import read_file
from tournaments.exchange.parsers.layout import EVERY_SHEET, Layout
from tournaments.exchange.uploads import Given, Upload
from tournaments.models import Club

_FOR_THE_TEMPLATE: Final = {"CODE_PAGES": CODE_PAGES, "NEAR": NEAR, "EVERY_SHEET": EVERY_SHEET}
_NOTHING_YET: Final = dict.fromkeys(("upload", "layouts", "imported", "error", "asked", "unsaved", "barred"))


class ImportPage(ABC):
    """One request to a page that imports a spreadsheet into a club."""

    template: ClassVar[str]
    form_class: ClassVar[type[SheetForm]]

    def __init__(self, request: HttpRequest, club: Club) -> None:
        self.request, self.club = request, club
        self.form = self.form_class(posted(request), request.FILES or None)

    @abstractmethod
    def find_layouts(self, data: bytes, given: Given) -> Sequence[Layout]:
        """Return how the file's sheets are understood."""

    @abstractmethod
    def run(self, layouts: Sequence[Layout], given: Given, *, dry_run: bool) -> Any:
        """Import the sheets, and return the outcome, which has a `summary`."""

    @abstractmethod
    def onward(self) -> str:
        """Return the address to go to after saving."""

    @abstractmethod
    def context(self) -> dict[str, Any]:
        """Return what else the template needs."""

    def respond(self) -> HttpResponse:
        """Show the form, with a preview of any file that was posted, or save the file and go onward."""
        sent, form = self.request.POST, self.form
        if not form.is_valid():
            return self.show()
        if not form.has_sheet:
            pressed = "save" in sent or "preview" in sent
            return self.show(error=_("Choose a file, or paste cells.") if pressed else None)
        file = form.cleaned_data["file"]
        upload = Upload(read_file(file) if file else form.cleaned_data["text"].encode(), sent, pasted=not file)
        shown: dict[str, Any] = {"upload": upload, "unsaved": "save" in sent}
        try:
            layouts = shown["layouts"] = upload.read(self.find_layouts)
            # The Save button carries the fingerprint of what its preview showed.
            shown["fingerprint"] = upload.fingerprint(form.cleaned_data.get("pool"))
            if sent.get("save") == shown["fingerprint"]:
                # A new member may have made a name doubtful since.
                with suppress(Unanswered):
                    messages.success(self.request, self.run(layouts, upload.given, dry_run=False).summary)
                    return go_to(self.request, self.onward())
            shown["imported"] = self.run(layouts, upload.given, dry_run=True)
        except Refused as error:
            shown["asked" if isinstance(error, Question) else "error"] = error
        return self.show(**shown)

    def show(self, **shown: Any) -> HttpResponse:
        context = _FOR_THE_TEMPLATE | _NOTHING_YET | self.context() | shown
        return club_page(self.request, self.template, self.club, form=self.form, **context)
