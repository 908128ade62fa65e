"""Descent Lab: the labs, exercises and models behind the lessons.

Each name is imported on first use, so that `import descentlab` loads nothing heavy.
"""

import gc
from importlib import import_module
from typing import Any

_HOMES = {
    "check": "exercises",
    "hint": "exercises",
    "solution": "exercises",
    "quiz": "exercises",
    "read_table": "tables",
    "fit": "tables",
    "progress": "scorecard",
}
__all__ = [*_HOMES, "labs"]  # noqa: F822


def __getattr__(name: str) -> Any:
    if name == "labs":
        # A lesson is starting, and its libraries will make half a million objects that are never garbage.
        # At Python's usual threshold, a sixth of Run All goes on searching them again and again.
        gc.set_threshold(10_000)
        return import_module(".labs", __name__)
    if name in _HOMES:
        return getattr(import_module(f".{_HOMES[name]}", __name__), name)
    raise AttributeError(f"descentlab has no {name!r}. It offers {', '.join(__all__)}.")


def __dir__() -> list[str]:
    return __all__
