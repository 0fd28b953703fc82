"""Short-time power spectra at the sound's own rate."""

from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from pivot.record import Floats
from pivot_estimators.media import Samples, Sound

Indices = NDArray[np.intp]

# Hz. Below the first edge lie wind and handling rumble; bands above the Nyquist frequency are skipped.
BAND_EDGES = (60, 250, 500, 1000, 2000, 4000, 8000, 16000, 48000)
TOP_EDGE = 0.45  # Of the sample rate. Resamplers fade out what lies above, so no band starts there.
SILENCE = 1e-11  # Mean-square power of -110 dB, under the noise of 16-bit sound in any band.
BATCH = 128  # Events whose waveforms are transformed at a time, which bounds memory on a long clip.
BLOCK = 2**18  # Samples transformed at a time, so that they stay in the processor's cache.


def decibels(power: Floats | Samples) -> Floats:
    """Mean-square power in decibels relative to full scale."""
    return 10 * np.log10(np.asarray(power, np.float64) + SILENCE)


def windows(samples: Samples, starts: Indices, length: int) -> Samples:
    """A row of `length` samples from each start. Past either end, the sound is mirrored."""
    if len(starts) and starts.min() >= 0 and starts.max() + length <= len(samples):
        return sliding_window_view(samples, length)[starts]
    rows = np.empty((len(starts), length), np.float32)
    inside = (starts >= 0) & (starts + length <= len(samples))
    if inside.any():
        rows[inside] = sliding_window_view(samples, length)[starts[inside]]
    folded = (starts[~inside, None] + np.arange(length)) % (2 * len(samples))
    rows[~inside] = samples[np.minimum(folded, 2 * len(samples) - 1 - folded)]
    return rows


def even_length(seconds: float, rate: int) -> int:
    """About this many seconds, as an even number of samples that transforms quickly."""
    return 2 * cv2.getOptimalDFTSize(max(4, round(seconds * rate / 2)))


@cache
def _hann(length: int) -> Samples:
    taper = np.sin(np.pi * (np.arange(length) + 0.5) / length) ** 2
    return np.asarray(taper * np.sqrt(2 / (length * (taper**2).sum())), np.float32)


def _squares(rows: Samples, taper: Samples) -> Samples:
    """Squared Fourier coefficients in OpenCV's packed order: the mean, then real and imaginary in turn.

    OpenCV transforms short rows ten times as fast as NumPy, and is loaded anyway.
    """
    packed = np.asarray(cv2.dft(rows * taper, flags=cv2.DFT_ROWS), np.float32)
    return np.square(packed, out=packed)


def power_spectra(rows: Samples, taper: Samples | None = None) -> Samples:
    """Each row's power by bin, without the zero and Nyquist frequencies. The default taper is Hann's."""
    squares = _squares(rows, _hann(rows.shape[1]) if taper is None else taper)
    return squares[:, 1:-1:2] + squares[:, 2:-1:2]


def bin_frequencies(length: int, rate: int) -> Floats:
    """The frequency of each bin of `power_spectra`."""
    return np.arange(1, length // 2, dtype=np.float64) * rate / length


def band_matrix(frequencies: Floats, edges: Floats) -> Samples:
    """Ones that sum bins (rows) into bands (columns)."""
    return ((frequencies[:, None] >= edges[:-1]) & (frequencies[:, None] < edges[1:])).astype(np.float32)


def band_edges(rate: int, edges: tuple[int, ...] = BAND_EDGES) -> Floats:
    """The edges of the bands that this sample rate can carry."""
    return np.array([*(edge for edge in edges[:-1] if edge < TOP_EDGE * rate), min(edges[-1], rate / 2)])


@dataclass(frozen=True)
class Bands:
    """Mean-square power by frame (rows) and band (columns), at the frames' centres."""

    times: Floats
    power: Samples
    edges: Floats
    hop: float

    def at(self, times: Floats) -> Indices:
        """The nearest frame to each time."""
        return np.asarray(np.round((times - self.times[0]) / self.hop).clip(0, len(self.times) - 1), np.intp)


def band_power(sound: Sound, window: float, hop: float, edges: Floats) -> Bands:
    """The whole sound's power in bands, through a Hann window of about this many seconds."""
    length, step = even_length(window, sound.rate), max(1, round(hop * sound.rate))
    centres = np.arange(0, len(sound.samples), step)
    matrix = band_matrix(np.arange(1, length + 1, dtype=np.float64) // 2 * (sound.rate / length), edges)
    power = [
        _squares(windows(sound.samples, part - length // 2, length), _hann(length)) @ matrix
        for part in np.array_split(centres, 1 + len(centres) * length // BLOCK)
    ]
    return Bands(sound.start + centres / sound.rate, np.concatenate(power), edges, step / sound.rate)
