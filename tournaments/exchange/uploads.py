"""A spreadsheet that stays in the browser's form, and is sent again with each change to its preview."""

import zlib

from django.http import QueryDict

from engine.translation import gettext as _
from tournaments.exchange.parsers.encodings import CODE_PAGES, code_page_samples


class Upload:
    """An uploaded file's bytes, whether its preview has been `seen`, and the encoding chosen there."""

    def __init__(self, data: bytes, sent: QueryDict) -> None:
        self.data = data
        self.checksum = str(zlib.crc32(data))
        # What was chosen in the preview of another file does not apply to this one.
        self.seen = sent.get("checksum") == self.checksum
        self.encoding = sent.get("encoding") if self.seen else None

    @property
    def encodings(self) -> list[tuple[str, str, str]]:
        """Each code page, its title, and how some of the file reads in it."""
        return [(name, _(CODE_PAGES[name]), text) for name, text in code_page_samples(self.data).items()]
