"""Gives each of the API's operations a summary line in the OpenAPI schema."""

import re
from inspect import cleandoc

from drf_spectacular import openapi


class AutoSchema(openapi.AutoSchema):
    """Takes an operation's summary from the first sentence of its method's docstring, and describes it by the rest."""

    def get_summary(self) -> str:
        return " ".join(self._docstring()[0].split()).removesuffix(".")

    def get_description(self) -> str:  # type: ignore[override]
        return "".join(self._docstring()[1:])

    def _docstring(self) -> list[str]:
        # Not the class's, which would pass for a summary while saying nothing of this method.
        text = cleandoc(getattr(self.view, self.method.lower()).__doc__ or "")
        return re.split(r"(?<=\.)\s+", text, maxsplit=1)
