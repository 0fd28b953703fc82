"""Answers from Pint and SymPy, kept in the cache.

Importing the two takes longer than loading and checking the whole library, and each run asks them the
same few questions.
"""

import json
from collections.abc import Callable
from typing import Any

from pivot import __version__, cache


def remembered(ask: Callable[..., Any], *question: object) -> Any:
    """The JSON result of a pure function of JSON arguments."""
    key = cache.key(ask.__module__, ask.__name__, __version__, question)
    answer = cache.read(key)
    if answer is None:
        answer = json.dumps(ask(*question)).encode()
        cache.write(key, answer)
    return json.loads(answer)
