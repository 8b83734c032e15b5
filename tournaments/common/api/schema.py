"""The view that serves the OpenAPI schema, which each process generates once."""

from functools import cache
from typing import Any

from django.utils import translation
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.renderers import OpenApiJsonRenderer
from drf_spectacular.views import SpectacularAPIView
from orjson import loads


@cache
def _schema() -> Any:
    """Generate the OpenAPI schema in English.

    Its help texts are English, so the labels of choices among them must be too.
    """
    with translation.override("en"):
        return loads(OpenApiJsonRenderer().render(SchemaGenerator().get_schema(public=True), renderer_context={}))


class _Cached(SchemaGenerator):
    def get_schema(self, request: Any = None, public: bool = False) -> Any:
        return _schema()


class Schema(SpectacularAPIView):
    generator_class = _Cached
