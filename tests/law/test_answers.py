import json
import subprocess
import sys
from pathlib import Path

import pytest

from pivot import cache

RECORD = Path(__file__).parents[1] / "report" / "format1" / "record.json"


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("PIVOT_CACHE_DIR", str(tmp_path / "cache"))


def test_the_shipped_answers_are_those_of_pint_and_sympy(tmp_path):
    subprocess.run([sys.executable, "-m", "pivot.law.answers", tmp_path / "fresh.json"], check=True)
    fresh, shipped = (
        json.loads(file.read_bytes()) for file in (tmp_path / "fresh.json", cache.SHIPPED_ANSWERS)
    )
    assert len(fresh) > 20
    assert shipped == fresh, "run: python -m pivot.law.answers"


def test_a_first_check_by_the_built_in_laws_imports_neither_library():
    script = (
        "import sys, pivot\n"
        "assert any(finding.working.fits for finding in pivot.check(sys.argv[1]).findings)\n"
        "print(sorted({'pint', 'sympy'} & sys.modules.keys()))"
    )
    imported = subprocess.check_output([sys.executable, "-c", script, RECORD], text=True)
    assert imported.strip() == "[]", "run: python -m pivot.law.answers"
