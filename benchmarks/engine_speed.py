"""The engine's CPU time: python benchmarks/engine_speed.py [RECORD...]

A record comes from `pivot measure CLIP -o RECORD`. Tables of growing length are made here.
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from pivot.engine import evaluate
from pivot.law import load_laws, parse_law
from pivot.record import Record
from pivot.table import record_from_table

COLD = """
from time import process_time
from pivot.record import Record
record, started = Record.load({!r}), process_time()
import pivot.engine, pivot.law
laws, loaded = pivot.law.load_laws(), process_time()
pivot.engine.evaluate(laws, record)
print(loaded - started, process_time() - loaded)
"""
HEAD = "id: x\ntitle: x\ntable: own\nfields: {t: {unit: s}, h: {unit: m}}\n"
LAWS = {
    "ordering": "constraint: next(h) <= h\ntolerance: {relative: 0.05}",
    "mean": "constraint: h / mean(h) <= 2",
    "fit": "constraint: h == a + b * t\n"
    "fit: {equations: h == a + b * t, parameters: {a: {unit: m}, b: {unit: m/s}}}",
    "monte carlo": "constraint: next(h) / h <= 0.9",
}


def timed(action, *args):
    started = time.process_time()
    result = action(*args)
    return result, time.process_time() - started


def library(path):
    laws, record = load_laws(), Record.load(path)
    runs = [timed(evaluate, laws, record) for _ in range(8)]
    fresh = [subprocess.check_output([sys.executable, "-c", COLD.format(path)]).split() for _ in range(3)]
    loading, first = np.array(fresh, dtype=float).min(axis=0)
    print(
        f"{Path(path).name}: {len(laws)} laws, {len(runs[0][0].findings)} findings; import and load "
        f"{loading:.2f} s, first check {first:.2f} s, later checks {1000 * min(s for _, s in runs):.0f} ms"
    )


def long_table(rows, folder):
    t = np.arange(rows) / rows
    path = Path(folder) / "table.csv"
    cells = np.c_[t, 2 - t + np.random.default_rng(0).normal(0, 0.01, rows), np.full(rows, 0.01)]
    np.savetxt(path, cells, fmt="%.7f", delimiter=",", header="t [s],h [m],h_sd", comments="")
    laws = {name: parse_law(HEAD + text) for name, text in LAWS.items()}
    record, seconds = timed(record_from_table, path, list(laws.values()))
    checks = ", ".join(f"{name} {timed(evaluate, [law], record)[1]:.2f} s" for name, law in laws.items())
    print(f"{rows:>9,} rows: read {seconds:.2f} s, {checks}")


if __name__ == "__main__":
    for saved in sys.argv[1:]:
        library(saved)
    with tempfile.TemporaryDirectory() as scratch:
        for length in (10_000, 100_000, 1_000_000):
            long_table(length, scratch)
