"""Whether the impacts that are heard are those that are seen, and at their true speed.

Slow motion takes its sound with it, drops it, or has other sound laid over it. Slowed sound has no treble,
or repeats itself if its pitch was kept, and other sound meets the contacts only by chance.
"""

import math

import numpy as np

from pivot.record import Floats, Table, table_of_rows

STRIKES = ("bounce", "landing", "collision")
MIN_IMPACT, MAX_BEAT = 0.5, 0.5  # Of `impact` and `beat`, as the laws read them.
OFFSETS = (-0.15, 0.25)  # s from a contact to its sound, in the recorders and editors that keep sync.
IN_STEP = 0.04  # s from the common offset: a frame of video.
RIVALS = 10.0  # dB. Any onset that is at most this much fainter could have met a contact by chance.
MIN_PAIRS = 2  # An editor can lay one sound on one contact without meaning to.
LEAST_CHANCE = 1e-12  # Below this the binomial tail is rounding error.
# Each pair is the value that counts for nothing, and the one that counts in full.
EVIDENCE = (1.5, 2.5)  # Powers of ten against chance.
TREBLE = (-62.0, -54.0)  # dB. At half speed, no more than a codec's noise is left above 12 kHz.
REPETITION = (0.17, 0.15)  # Unaltered sound gives 0.13, a phase vocoder 0.17 and repeated grains over 0.3.


def _scaled(value: float, ends: tuple[float, float]) -> float:
    return float(np.nan_to_num(np.clip((value - ends[0]) / (ends[1] - ends[0]), 0, 1)))


def _at_least(count: int, tries: int, chance: float) -> float:
    """The binomial tail. SciPy's would take longer to import than a short clip takes to measure."""
    return 1 - sum(math.comb(tries, k) * chance**k * (1 - chance) ** (tries - k) for k in range(count))


def _heard(contacts: Floats, impacts: Table) -> tuple[Table, float]:
    """The loudest impact in step with each contact, under the offset that pairs the most, and that offset."""
    lags = impacts["t"] - contacts[:, None]
    best: tuple[tuple[int, float], list[int], float] = (0, 0.0), [], math.nan
    for offset in lags[(lags >= OFFSETS[0]) & (lags <= OFFSETS[1])]:
        levels = np.where(np.abs(lags - offset) <= IN_STEP, impacts["rms_level"], -np.inf)
        rows = np.unique(levels.argmax(axis=1)[np.isfinite(levels.max(axis=1))])
        best = max(best, ((len(rows), impacts["rms_level"][rows].sum()), rows.tolist(), offset))
    return impacts.take(np.array(best[1], np.intp)), best[2]


def _chance(contacts: Floats, heard: Table, sounds: Table, length: float) -> float:
    """How often sound as busy as this would meet as many contacts, under some offset."""
    rivals = (sounds["rms_level"] >= np.median(heard["rms_level"]) - RIVALS).sum()
    one = 1 - math.exp(-2 * IN_STEP * max(rivals, len(heard)) / length)
    offsets = (OFFSETS[1] - OFFSETS[0]) / (2 * IN_STEP)
    return min(1.0, offsets * max(_at_least(len(heard), len(contacts), one), LEAST_CHANCE))


def sync_table(contacts: Table, sounds: Table, shots: Table, *, retimed: bool = False) -> Table | None:
    """The `sync` table, from the `contacts`, `sounds` and `scene`. None if nothing is heard in step.

    No sound vouches for a clip whose picture is seen to be `retimed`.
    """
    strikes = contacts.take(np.isin(np.array(contacts.text("kind"), str), STRIKES))
    rows = []
    for shot, start, end in zip(shots["shot"], shots["t_start"], shots["t_end"], strict=True):
        times = np.sort(strikes["t"][strikes["shot"] == shot])
        times = times[np.diff(times, prepend=-np.inf) > IN_STEP]  # Both bodies of a collision list it.
        own = sounds.take((sounds["t"] >= start + OFFSETS[0]) & (sounds["t"] <= end + OFFSETS[1]))
        heard, offset = _heard(times, own.take((own["impact"] >= MIN_IMPACT) & (own["beat"] < MAX_BEAT)))
        if len(heard) < MIN_PAIRS:
            continue
        chance = _chance(times, heard, own, end - start + OFFSETS[1] - OFFSETS[0])
        treble, repetition = (float(np.median(heard[name])) for name in ("treble", "repetition"))
        live = min(
            _scaled(-math.log10(chance), EVIDENCE), _scaled(treble, TREBLE), _scaled(repetition, REPETITION)
        )
        rows.append(
            {
                "shot": shot,
                "t_start": heard["t"][0],
                "t_end": heard["t"][-1],
                "live": 0.0 if retimed else live,
            }
            | {"heard": len(heard), "offset": offset, "chance": chance}
        )
    return table_of_rows("sync", rows) if rows else None
