"""Comparing today's answers with the release's."""

from math import isclose

# Wording may improve, and a move clock is given back the time for which the site was down.
MAY_CHANGE = frozenset({"text", "title", "sentences", "problem", "deadline"})


def differences(expected, found, ignored=frozenset(), where=""):
    """List what is no longer as the release gave it. Fields that have been added are passed over."""
    if isinstance(expected, dict) and isinstance(found, dict):
        names = [name for name in expected if name not in MAY_CHANGE | ignored]
        parts = [(expected[name], found.get(name, "<missing>"), f"{where}.{name}") for name in names]
    elif isinstance(expected, list) and isinstance(found, list) and len(expected) == len(found):
        parts = [(*pair, f"{where}[{index}]") for index, pair in enumerate(zip(expected, found, strict=True))]
    else:
        figures = isinstance(expected, float) and isinstance(found, int | float)
        same = isclose(expected, found, abs_tol=1e-9) if figures else expected == found
        return [] if same else [f"{where}: was {expected!r}, is {found!r}"]
    return [each for old, new, path in parts for each in differences(old, new, ignored, path)]
