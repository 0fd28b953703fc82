"""Every onset inside the proposed regions, timed to a fraction of a millisecond."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from pivot.record import Floats
from pivot_estimators.media import Sound
from pivot_estimators.sound.proposals import PEAK_FLOOR, Region
from pivot_estimators.sound.spectrum import BATCH, SILENCE, Bands, Indices, decibels, even_length, windows

WINDOW = 0.005  # s
HOP = 0.002  # s
BAND_EDGES = (100, 700, 1500, 3000, 6000, 12000, 48000)  # Hz: each holds several bins of the short window.
BLOCK = 3  # Frames that are pooled on each side of a candidate.
MEMORY = 7  # Frames whose loudest block an onset must top: longer than a pulse of the deepest voice.
LEVEL_WANDER = 1.5  # dB that a band's level moves in a real room beyond what noise alone would do.
MIN_SCORE = 4.0  # Standard deviations, pooled over the bands. Steady noise stays below.
BACKGROUND_SHARE = 0.25  # A band's background is the level that it stays under for this share of the time.
BACKGROUND_FRAMES = 500  # Spread over the sound, they are enough for that quantile.
BAND_FLOOR = PEAK_FLOOR - 10  # dB. An event at PEAK_FLOOR is spread over several bands, each this faint.
DROPOUT = 0.03  # Of the background's power: less is a gap in the track, since no room falls so quiet.
MIN_GAP = 0.012  # s. Closer onsets are an impact and its first reflections.
SPAN = 0.032  # s of waveform round a candidate.
SEARCH = 0.007  # s each way in which the onset may lie.
# Of the peak power. Lossy codecs smear an attack backwards at below this level.
PRE_ECHO = 0.03
# A codec's smear, or the scuff before a blow, is this brief (s) and this much fainter (dB) than its attack.
FORERUN, FORERUNNER_LEVEL = 0.035, 15.0
# Of the strongest band's power: a cleaner background than this earns a band no more weight.
WHITENING = 0.003
LEAST_SHARE = 0.01  # Of a band's power that is taken to be the event's, so that no band drops out whole.
TAPER = 0.15  # Of SPAN, faded at each end. The search lies within the rest.
SMOOTHING = 0.0005  # s over which power is averaged to find its peak: a cycle or more of most impacts.
ATTACK_SIGMAS = 3.0  # A slow attack spans this many standard uncertainties of its onset.
# The change point's likelihood takes the event for noise. A knock is more orderly, and on simulated
# ones its error is this share of what the likelihood allows.
COHERENCE = 0.22
MIN_SD = 0.0002  # s: what codecs and resampling leave of a perfectly sharp click.
_TINY, _IMPOSSIBLE = 1e-30, -1e30  # Keep the logarithms of digital silence finite.


@dataclass(frozen=True)
class Onsets:
    """Onsets in order of time.

    `rise` is that of the band that rose most, in decibels; `bands` marks those that rose comparably.
    `regions` holds the indices of the regions that proposed each onset.
    """

    times: Floats
    sd: Floats
    rise: Floats
    attack: Floats
    bands: Floats
    regions: list[list[int]]


def _latest(values: Floats, count: int) -> Floats:
    """Each row and the `count - 1` before it, along a new first axis."""
    padded = np.concatenate([np.repeat(values[:1], count - 1, axis=0), values])
    return np.stack([padded[shift : shift + len(values)] for shift in range(count)])


def _recent_peak(pooled: Floats) -> Floats:
    """The power that an onset must top at each frame. After a dropout, that is the power before it."""
    background = np.quantile(pooled[:: len(pooled) // BACKGROUND_FRAMES + 1], BACKGROUND_SHARE, axis=0)
    heard = np.where(pooled.sum(axis=1) > DROPOUT * background.sum(), np.arange(len(pooled)), 0)
    latest = np.maximum.accumulate(heard)
    held = pooled[np.where(heard > 0, latest, np.maximum(latest - MEMORY, 0))]
    return np.asarray(np.maximum(_latest(held, MEMORY).max(axis=0), background), np.float64)


def _candidates(bands: Bands, spans: Indices) -> tuple[Indices, Floats, Floats]:
    """Frames where the power tops the recent past, with each one's power by band before and after."""
    pooled = _latest(bands.power.astype(np.float64), BLOCK).mean(axis=0) + SILENCE
    frame = np.arange(len(pooled))
    after = pooled[np.minimum(frame + BLOCK - 1, len(frame) - 1)]
    before = _recent_peak(pooled)[np.maximum(frame - 2, 0)]
    freedom = np.diff(bands.edges) * (BLOCK * bands.hop)
    noise = np.hypot(10 / np.log(10) / np.sqrt(freedom), LEVEL_WANDER)
    rise = np.where(decibels(after) > BAND_FLOOR, np.maximum(10 * np.log10(after / before), 0), 0)
    score = np.sqrt(((rise / noise) ** 2).sum(axis=1))
    reach = round(MIN_GAP / bands.hop)
    summit = score >= np.asarray(cv2.dilate(score[:, None], np.ones((2 * reach + 1, 1)))).ravel()
    chosen = np.zeros(len(frame), bool)
    for first, last in spans:
        inside = slice(first, last + 1)
        chosen[inside] |= summit[inside] & (score[inside] >= min(MIN_SCORE, score[inside].max()))
    found = np.flatnonzero(chosen & (score > MIN_SCORE / 2) & (frame > BLOCK))
    return found, before[found], after[found]


def _energy(
    sound: Sound, starts: Indices, length: int, gains: Floats, centres: Floats
) -> tuple[Floats, Floats]:
    """Each window's instantaneous power after weighting its bands, and the bandwidth that is left."""
    frequencies = np.fft.rfftfreq(length, 1 / sound.rate)
    spread = np.array([np.interp(frequencies, [0, *centres], [0, *one]) for one in np.eye(len(centres))])
    taper = np.minimum(1, np.minimum(np.arange(length), np.arange(length)[::-1]) / (TAPER * length))
    spectra = np.fft.rfft(windows(sound.samples, starts, length) * np.sin(taper * np.pi / 2) ** 2)
    spectra *= gains @ spread
    power = np.abs(spectra) ** 2 + _TINY
    # The spread of frequencies bounds how fast the envelope can change.
    share = power / power.sum(axis=1, keepdims=True)
    bandwidth = np.exp(-(share * np.log(share)).sum(axis=1)) * sound.rate / length
    return np.abs(np.fft.ifft(spectra, length)) ** 2 + _TINY, bandwidth


def _change_point(energy: Floats, bandwidth: Floats, rate: int) -> tuple[Floats, Floats, Floats]:
    """In samples: where each row's power steps up, the uncertainty of that, and how long the step takes."""
    length = energy.shape[1]
    reach = round(SEARCH * rate)
    first = length // 2 - 3 * reach // 2
    energy = energy[:, first : length // 2 + reach]
    count = energy.shape[1]
    total = np.cumsum(energy, axis=1)
    width = max(1, round(SMOOTHING * rate))
    smooth = np.pad(total[:, width:] - total[:, :-width], ((0, 0), (width, 0))) / width
    peak = smooth.max(axis=1, keepdims=True)
    split = np.arange(reach // 2, count - width)
    quiet = total[:, split - 1] / split + PRE_ECHO * peak
    loud = (total[:, -1:] - total[:, split - 1]) / (count - split) + PRE_ECHO * peak
    fit = np.where(loud > quiet, -split * np.log(quiet) - (count - split) * np.log(loud), _IMPOSSIBLE)
    best = split[fit.argmax(axis=1)]
    weight = np.exp((fit - fit.max(axis=1, keepdims=True)) * np.minimum(bandwidth / rate, 0.5)[:, None])
    doubt = np.sqrt((weight * (split - best[:, None]) ** 2).sum(axis=1) / weight.sum(axis=1))
    attack = np.maximum((smooth >= peak / 2).argmax(axis=1) - best - width / 2, 0)
    return first + best, doubt, attack


def find_onsets(sound: Sound, bands: Bands, regions: Sequence[Region]) -> Onsets:
    """The onsets in these regions, in order. `bands` is the sound's power at this module's resolution."""
    spans = bands.at(np.array([(region.start, region.end) for region in regions]).reshape(-1, 2))
    found, before, after = _candidates(bands, spans)
    length = even_length(SPAN, sound.rate)
    starts = np.round((bands.times[found] - sound.start) * sound.rate).astype(np.intp) - length // 2
    # Favour the bands where the event stands out, as a Wiener filter would, and level their backgrounds.
    masking = (before + WHITENING * after.max(axis=1, keepdims=True)) / np.diff(bands.edges)
    gains = np.maximum(1 - before / after, LEAST_SHARE) ** 2 / np.sqrt(masking)
    centres = np.sqrt(bands.edges[:-1] * bands.edges[1:])
    place, doubt, attack = np.hstack(
        [
            _change_point(*_energy(sound, starts[batch], length, gains[batch], centres), sound.rate)
            for batch in np.array_split(np.arange(len(found)), 1 + len(found) // BATCH)
        ]
    )
    times = sound.start + (starts + place) / sound.rate
    sd = np.sqrt(((COHERENCE * doubt) ** 2 + (attack / ATTACK_SIGMAS) ** 2) / sound.rate**2 + MIN_SD**2)
    rises = 10 * np.log10(after / before)
    rise = rises.max(axis=1)
    level = decibels((after - before).clip(0).sum(axis=1))
    forerunner = (np.diff(times, append=np.inf) < FORERUN) & (np.diff(level, append=0) > FORERUNNER_LEVEL)
    keep = ~forerunner & (np.diff(times, prepend=-np.inf) > MIN_GAP / 2)
    return Onsets(
        times[keep],
        sd[keep],
        rise[keep],
        attack[keep] / sound.rate,
        (rises >= rise[:, None] / 2)[keep].astype(np.float64),
        [np.flatnonzero((spans[:, 0] <= frame) & (frame <= spans[:, 1])).tolist() for frame in found[keep]],
    )
