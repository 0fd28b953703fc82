"""How often the engine is wrong: python benchmarks/engine_calibration.py [CASES_PER_OPERATOR]

Each lawful case lies exactly on its limit before noise is added, where a false violation is likeliest.
Each unlawful case is one check that lies 6 standard deviations beyond its tolerance.
"""

import sys
import time
from collections import Counter

import numpy as np

from pivot.engine import evaluate
from pivot.law import parse_law
from pivot.record import Column, Correlation, Record, Table

RAMP = np.arange(12.0)
ARC = np.linspace(-1, 1, 20)
LINE = "fit: {equations: a == p + q * b, parameters: {p: , q: }}"
DECAY = "fit: {equations: a == p * exp(-q * b), parameters: {p: {start: 1}, q: {start: 0.1}}}"
PERSPECTIVE = """
define: {u: (p + q * c) / (1 + k * c), v: (r + s * c + g * c^2) / (1 + k * c)}
fit: {equations: [a == u, b == v], parameters: {p: , q: , r: , s: , g: , k: {min: -0.5, max: 0.5}}}"""
MATCH = "joins: {other: {match: a, offset: {name: lag, min: -1, max: 1}, within: 0.3, time: b}}"
BEATS = np.cumsum(0.85 ** np.arange(8))
ARC_CELLS = {
    "a": ((1 + 5 * ARC) / (1 + 0.2 * ARC), 0.05),
    "b": ((2 + ARC + 4 * ARC**2) / (1 + 0.2 * ARC), 0.05),
    "c": (ARC, 0),
}

# name: constraint, more YAML, and for each column its true values and standard uncertainty.
LAWFUL = {
    "inequality": ("a <= 1", "", {"a": ([1], 0.1)}),
    "equality, no tolerance": ("a == b", "", {"a": ([1] * 5, 0.1), "b": (1, 0.2)}),
    "relative tolerance": ("a == b", "tolerance: {relative: 0.1}", {"a": ([1.1] * 5, 0.01), "b": (1, 0.02)}),
    "ordering": ("next(a) <= a", "", {"a": ([1] * 20, 0.1)}),
    "and": ("a <= 1 and b >= 1 and a == b", "", {"a": ([1] * 3, 0.1), "b": (1, 0.1)}),
    "or, not": ("not (a > 1 and b > 1)", "", {"a": ([1] * 3, 0.1), "b": (3, 0.1)}),
    "all": ("all(a <= 1)", "", {"a": ([1] * 10, 0.1)}),
    "count": ("count(a > 1) <= 0", "", {"a": ([1] * 10, 0.1)}),
    "product": ("a * b >= 1", "", {"a": ([1], 0.2), "b": (1, 0.2)}),
    "ratio": ("a / b >= 1", "", {"a": ([1], 0.02), "b": (1, 0.25)}),
    "exp, log": ("exp(a) >= 1 and log(b) <= 0", "", {"a": ([0], 0.5), "b": (1, 0.2)}),
    "cos near its peak": ("cos(a) >= 1", "", {"a": ([0], 0.2)}),
    "abs": ("2 * abs(a) <= 0", "", {"a": ([0] * 3, 0.1)}),
    "hypot": ("hypot(a, b) <= 0", "", {"a": ([0] * 3, 0.1), "b": (0, 0.1)}),
    "row max": ("max(a, b) <= 1", "", {"a": ([1], 0.1), "b": (1, 0.1)}),
    "conditional": ("(a if b > 0 else a - 5) <= -4", "", {"a": ([1], 0.1), "b": (0, 0.1)}),
    "mean": ("a == mean(a)", "", {"a": ([1] * 10, 0.1)}),
    "mean of abs": ("mean(abs(a)) <= 0", "", {"a": ([0] * 30, 0.1)}),
    "sum of squares": ("sum(a^2) <= 7.5", "", {"a": ([0.5] * 30, 0.1)}),
    "median": ("median(a) == 1", "", {"a": ([1] * 7, 0.1)}),
    "median at an edge": ("median(a) <= 1", "", {"a": ([1, 1, 1, 1, 5, 5, 5], 0.1)}),
    "max": ("max(a) <= 1", "", {"a": ([1] * 30, 0.1)}),
    "spread": ("spread(a) <= 0", "", {"a": ([1] * 10, 0.1)}),
    "std": ("std(a) <= 0", "", {"a": ([1] * 10, 0.1)}),
    "rms of noise": ("rms(a) <= 0", "", {"a": ([0] * 30, 0.1)}),
    "rms": ("rms(a) <= 0.2", "", {"a": ([0.2] * 30, 0.1)}),
    "trend": ("trend(a, b) == 1", "", {"a": (RAMP, 0.5), "b": (RAMP, 0)}),
    "trend, both noisy": ("trend(a, b) >= 1", "", {"a": (RAMP, 0.2), "b": (RAMP, 1.5)}),
    "rank correlation": ("rank_correlation(a, b) >= 1", "", {"a": (RAMP[:6], 0.7), "b": (RAMP[:6], 0)}),
    "shared error": ("mean(a) <= 1", "", {"a": ([1] * 30, 0.02), "shared": 0.1}),
    "correlated cells": ("a + b <= 2", "", {"a": ([1], 0.1), "b": (1, 0.1), "correlation": 0.9}),
    "fit residuals": ("a == p + q * b", LINE, {"a": (RAMP, 0.3), "b": (RAMP, 0)}),
    "fit parameter": ("q == 0.5", DECAY, {"a": (3 * np.exp(-RAMP / 8), 0.05), "b": (RAMP / 4, 0)}),
    "fit, both noisy": ("q >= 1", LINE, {"a": (RAMP, 0.2), "b": (RAMP, 0.7)}),
    "fit rms": ("rms(hypot(a - u, b - v)) <= 0", PERSPECTIVE, ARC_CELLS),
    "fit derivative": ("mean(diff(p + q * b, b)) == 1", LINE, {"a": (RAMP, 0.3), "b": (RAMP, 0)}),
    "match": ("b - a == lag", MATCH, {"a": (BEATS, 0.004), "b": (BEATS + 0.45, 0.002)}),
}
ROOT2 = np.sqrt(2)
UNLAWFUL = {
    "inequality": ("a <= 1", "tolerance: {absolute: 0.2}", {"a": ([1.8], 0.1)}),
    "equality": ("a == 1", "tolerance: {absolute: 0.2}", {"a": ([1.8], 0.1)}),
    "equality, no tolerance": ("a == 1", "", {"a": ([1.6], 0.1)}),
    "ordering": ("next(a) <= a", "", {"a": ([1, 1 + 0.6 * ROOT2], 0.1)}),
    "ratio": ("a / b <= 1", "", {"a": ([1.09], 0.0109), "b": (1, 0.0094)}),
    "hypot": ("hypot(a, b) <= 0.5", "", {"a": ([1.1], 0.1), "b": (0, 0.1)}),
    "mean": ("mean(a) <= 1", "", {"a": ([1.2] * 9, 0.1)}),
    "max": ("max(a) <= 1", "", {"a": ([0, 0, 1.6], 0.1)}),
    "rms": ("rms(a) <= 0.5", "", {"a": ([0.62] * 25, 0.1)}),
    "fit parameter": ("q <= 1", LINE, {"a": (RAMP * (1 + 6 * 0.3 / np.sqrt(143)), 0.3), "b": (RAMP, 0)}),
}


def statuses(constraint, more, cells, cases, random):
    """Check `cases` noisy copies, each a group of one table."""
    names = [name for name in "abc" if name in cells]
    rows = len(cells["a"][0])
    noise = {name: random.standard_normal(cases * rows) for name in names}
    links = []
    if link := cells.get("correlation"):
        noise["b"] = link * noise["a"] + np.sqrt(1 - link**2) * noise["b"]
        links = [Correlation(columns=("a", "b"), values=np.full(cases * rows, link))]
    columns = {"case": Column(values=np.repeat(np.arange(cases), rows))}
    for name in names:
        truth, sd = cells[name]
        values = np.tile(np.broadcast_to(truth, rows), cases) + sd * noise[name]
        columns[name] = Column(values=values, sd=np.full(len(values), sd))
    if shared := cells.get("shared"):
        columns["a"].values += shared * np.repeat(random.standard_normal(cases), rows)
        columns["a"].shared = {"scale": np.full(cases * rows, shared)}
    fields = ", ".join("b: {table: other}" if more == MATCH and n == "b" else f"{n}: " for n in names)
    more = more.replace("match: a", "by: case, match: a")
    law = parse_law(
        f"id: x\ntitle: x\ntable: own\ngroup: case\nfields: {{{fields}}}\nconstraint: {constraint}\n{more}"
    )
    table = Table(columns=columns, correlations=links)
    return Counter(f.status for f in evaluate([law], Record(tables={"own": table, "other": table})).findings)


def report(title, suite, cases):
    random, total = np.random.default_rng(0), Counter()
    print(f"{title:26}{'cases':>8}{'violated':>10}{'share':>9}{'CPU-s':>7}")
    for name, case in suite.items():
        started = time.process_time()
        counts = statuses(*case, cases, random)
        total += counts
        share, seconds = counts["violated"] / counts.total(), time.process_time() - started
        print(f"{name:26}{counts.total():8}{counts['violated']:10}{share:9.4f}{seconds:7.1f}")
    print(f"{'all':26}{total.total():8}{total['violated']:10}{total['violated'] / total.total():9.4f}\n")


if __name__ == "__main__":
    count = int(sys.argv[1]) if sys.argv[1:] else 10_000
    report("Lawful, on the limit", LAWFUL, count)
    report("6 sigma beyond it", UNLAWFUL, count // 5)
