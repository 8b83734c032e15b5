"""The API's JSON parser."""

from typing import IO, Any

import orjson
from rest_framework.exceptions import ParseError
from rest_framework.parsers import JSONParser

from engine.translation import gettext as _


class BoundedJSONParser(JSONParser):
    """A JSON parser that uses orjson, which refuses the deep nesting that crashes DRF's own."""

    def parse(self, stream: IO[Any], media_type: str | None = None, parser_context: Any = None) -> Any:
        try:
            return orjson.loads(stream.read())
        except orjson.JSONDecodeError as error:
            raise ParseError(_("Not valid JSON: {cause}").format(cause=error)) from None
