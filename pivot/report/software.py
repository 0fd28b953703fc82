"""The versions of everything that can change a number in a report."""

import hashlib
import platform
from functools import cache
from importlib.metadata import PackageNotFoundError, version
from importlib.util import find_spec
from pathlib import Path

_DISTRIBUTIONS = (
    "pivot-verify",
    "numpy",
    "scipy",
    "sympy",
    "pint",
    "pydantic",
    "av",
    "opencv-python-headless",
)
SOURCE_DIGEST_LENGTH = 12


def _source_digest() -> str:
    """Tells apart two checkouts that carry the same version number."""
    digest = hashlib.sha256()
    for package in ("pivot", "pivot_estimators"):
        spec = find_spec(package)
        assert spec is not None and spec.origin is not None
        for path in sorted(Path(spec.origin).parent.rglob("*.py")):
            digest.update(path.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()[:SOURCE_DIGEST_LENGTH]


@cache
def software() -> dict[str, str]:
    """The installed versions, read without importing anything."""
    versions = {}
    for name in _DISTRIBUTIONS:
        try:
            versions[name] = version(name)
        except PackageNotFoundError:
            continue  # A record can be checked where the video libraries are absent.
    return versions | {"pivot source": _source_digest(), "python": platform.python_version()}
