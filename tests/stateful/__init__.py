import pytest

pytest.register_assert_rewrite(*(f"{__name__}.{name}" for name in ("client", "finishing", "invariants", "standings")))
