import pytest
from django.core.cache import cache, caches

from tournaments.exchange.sharing import pictures


@pytest.fixture(autouse=True)
def nothing_cached():
    cache.clear()
    caches["pictures"].clear()


@pytest.fixture
def drawn(monkeypatch):
    """The canvases that were laid out, in order. They are not rasterized, which is the slow part."""
    canvases = []

    def keep(canvas):
        canvases.append(canvas)
        return pictures.svg_of(canvas).encode()

    monkeypatch.setattr(pictures, "png_of", keep)
    return canvases
