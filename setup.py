"""Compiles the engine's hot modules with mypyc where that is possible. The rest is in pyproject.toml."""

import os
import sys
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError

# Not the rules, views or errors: their dataclass fields and exceptions are read in ways that compiled classes forbid.
COMPILED = [
    *(f"engine/{name}.py" for name in ("cards", "moves", "tallies", "tricks", "planowanie", "deal")),
    *(f"engine/trix/{name}.py" for name in ("contracts", "layout", "penalties", "scoring", "deal")),
    "engine/bots/counting.py",
]


class WholeOrNone(build_ext):
    """With no compiler, the same source is installed as plain Python."""

    def run(self) -> None:
        if self.editable_mode:
            self.extensions = []
        try:
            super().run()
        except (BaseError, CCompilerError) as error:
            print(f"The engine was not compiled, and will be slower: {error}", file=sys.stderr)
            for output in self.get_outputs():
                Path(output).unlink(missing_ok=True)


def extensions() -> list[Extension]:
    if os.environ.get("TRICKBOOK_COMPILE") == "0" or sys.implementation.name != "cpython":
        return []
    from mypyc.build import mypycify

    return mypycify(["--config-file=", *COMPILED], group_name="engine.compiled")


setup(ext_modules=extensions(), cmdclass={"build_ext": WholeOrNone})
