"""What each event sounds like: its spectrum, resonances and pitch."""

import numpy as np

from pivot.record import Floats
from pivot_estimators.media import Samples, Sound
from pivot_estimators.sound.spectrum import (
    BATCH,
    SILENCE,
    band_edges,
    band_matrix,
    bin_frequencies,
    decibels,
    even_length,
    power_spectra,
    windows,
)

ATTACK = 0.02  # s of an event that give its timbre: short enough for the last bounces of a train.
RINGING = 0.08  # s in which resonances and pitch are measured.
LEAD = 0.001  # s before the onset at which a window opens, so that the attack is whole.
LOWEST = 100.0  # Hz. Below lie wind and handling rumble.
ROLLOFF_SHARE = 0.85  # Of the power, as librosa defines the roll-off.
TREBLE = (12_500.0, 14_500.0)  # Hz: above all sound at half speed, and below where codecs cut off.
PITCH_RANGE = (60.0, 4000.0)  # Hz
MIN_PERIODICITY = 0.5  # Autocorrelation under which a sound has no pitch: more noise than tone.
RESONANCE_SPACING = 0.15  # Of its frequency: a second resonance lies at least this far from the first.
# Hz, two thirds of an octave apart.
TIMBRE_EDGES = (100, 250, 400, 630, 1000, 1600, 2500, 4000, 6300, 10000, 16000)
# The background's power fluctuates, so this multiple of it is taken out, down to this share of each bin.
OVERSUBTRACTION, SPECTRAL_FLOOR = 2, 0.01
PERIODICITY_MARGIN = 1e-3  # From 0 and from 1, which bounds harmonicity to ±30 dB.
# The period is the first peak with this share of the highest, which may be its multiple. From where it
# passes that share, its top lies within this factor.
FIRST_PEAK, PEAK_WIDTH = 0.9, 1.3

SPECTRAL_COLUMNS = ("centroid", "bandwidth", "rolloff", "flatness", "dominant_band")
RINGING_COLUMNS = ("resonance", "second_resonance", "pitch", "harmonicity")


def _from_onsets(sound: Sound, times: Floats, length: int) -> Samples:
    """The waveform from each onset, faded out by the window's end or by the next onset."""
    starts = np.round((times - LEAD - sound.start) * sound.rate).astype(np.intp)
    room = np.clip(np.diff(starts, append=len(sound.samples) + length), 2, length)[:, None]
    place = np.arange(length, dtype=np.float32)
    fade = np.cos(np.pi / 2 * np.minimum(place / room, 1)) * np.minimum(place / (LEAD * sound.rate), 1)
    return np.asarray(windows(sound.samples, starts, length) * fade, np.float32)


class Attacks:
    """The power spectrum of each event's first moments, and of the background just before."""

    def __init__(self, sound: Sound, times: Floats) -> None:
        length = even_length(ATTACK, sound.rate)
        self._rate = sound.rate
        self._frequencies = bin_frequencies(length, sound.rate)
        flat = np.full(length, 2 / length, np.float32)
        self._power = power_spectra(_from_onsets(sound, times, length), flat)
        starts = np.round((times - 2 * LEAD - sound.start) * sound.rate).astype(np.intp) - length
        self._background = power_spectra(windows(sound.samples, starts, length))

    def levels(self) -> tuple[Floats, Floats]:
        """Each event's level by band, and the background's."""
        matrix = band_matrix(self._frequencies, band_edges(self._rate, TIMBRE_EDGES))
        return decibels(self._power @ matrix), decibels(self._background @ matrix)

    def columns(self) -> dict[str, Floats]:
        """The SPECTRAL_COLUMNS, with the background taken out."""
        frequencies = self._frequencies
        power = np.maximum(self._power - OVERSUBTRACTION * self._background, SPECTRAL_FLOOR * self._power)
        power = power.astype(np.float64) * (frequencies >= LOWEST) + SILENCE / len(frequencies)
        share = power / power.sum(axis=1, keepdims=True)
        centroid = share @ frequencies
        edges = band_edges(self._rate)
        return {
            "centroid": centroid,
            "bandwidth": np.sqrt(np.maximum(share @ frequencies**2 - centroid**2, 0)),
            "rolloff": frequencies[(np.cumsum(share, axis=1) >= ROLLOFF_SHARE).argmax(axis=1)],
            "flatness": np.exp(np.log(share).mean(axis=1)) * len(frequencies),
            "dominant_band": np.sqrt(edges[:-1] * edges[1:])[
                (share @ band_matrix(frequencies, edges)).argmax(axis=1)
            ],
        }


def treble(sound: Sound, times: Floats) -> Floats:
    """The power that each event adds in TREBLE, in decibels against its whole power.

    The window is centred on the attack, since one that opens with it would leak lower tones into the band.
    """
    if sound.rate < 2 * TREBLE[1]:
        return np.full(len(times), np.nan)
    length = even_length(ATTACK, sound.rate)
    starts = np.round((times - sound.start) * sound.rate).astype(np.intp) - length // 3
    power, background = (
        power_spectra(windows(sound.samples, at, length)) for at in (starts, starts - length)
    )
    band = band_matrix(bin_frequencies(length, sound.rate), np.array(TREBLE))[:, 0]
    added = np.maximum((power - OVERSUBTRACTION * background) @ band, 0)
    return decibels(added / (power.sum(axis=1) + SILENCE))


def _summit(curves: Floats, places: Floats) -> Floats:
    """Where each row peaks, refined between samples by a parabola."""
    at = np.clip(curves.argmax(axis=1), 1, curves.shape[1] - 2)
    left, top, right = (curves[np.arange(len(curves)), at + step] for step in (-1, 0, 1))
    shift = np.clip((right - left) / 2 / np.maximum(2 * top - left - right, 1e-12), -0.5, 0.5)
    return np.asarray(np.interp(at + shift, np.arange(len(places)), places), np.float64)


def _ringing(sound: Sound, times: Floats) -> dict[str, Floats]:
    """Pitch is the first strong peak of the autocorrelation (Boersma, 1993)."""
    length = even_length(RINGING, sound.rate)
    frequencies = np.arange(length + 1, dtype=np.float64) * sound.rate / (2 * length)
    power = np.abs(np.fft.rfft(_from_onsets(sound, times, length), 2 * length)) ** 2 * (
        frequencies >= LOWEST / 2
    )
    levels = decibels(power * (frequencies >= LOWEST))
    first = _summit(levels, frequencies)
    apart = np.abs(frequencies - first[:, None]) > RESONANCE_SPACING * first[:, None]
    crest = (levels >= np.roll(levels, 1, axis=1)) & (levels >= np.roll(levels, -1, axis=1))
    second = frequencies[np.where(apart & crest, levels, -np.inf).argmax(axis=1)]

    lags = np.arange(min(round(sound.rate / PITCH_RANGE[0]) + 3, length))
    correlation = np.fft.irfft(power)[:, : len(lags)].astype(np.float64)
    correlation /= correlation[:, :1] + SILENCE
    # Only after its first trough does the autocorrelation speak of repetition.
    eligible = np.logical_or.accumulate(correlation < 0, axis=1) & (lags >= sound.rate / PITCH_RANGE[1])
    highest = np.where(eligible, correlation, 0).max(axis=1)
    periodicity = np.clip(highest, PERIODICITY_MARGIN, 1 - PERIODICITY_MARGIN)
    onset = (eligible & (correlation >= FIRST_PEAK * periodicity[:, None])).argmax(axis=1)[:, None]
    on_peak = (lags >= onset - 1) & (lags <= PEAK_WIDTH * onset + 1)
    period = _summit(np.where(on_peak, correlation, -1), lags.astype(np.float64))
    return {
        "resonance": first,
        "second_resonance": second,
        "pitch": np.where(periodicity >= MIN_PERIODICITY, sound.rate / period, np.nan),
        "harmonicity": 10 * np.log10(periodicity / (1 - periodicity)),
    }


def ringing_columns(sound: Sound, times: Floats) -> dict[str, Floats]:
    """The RINGING_COLUMNS."""
    # One more onset than a batch holds tells where its last event ends.
    batches = [_ringing(sound, times[first : first + BATCH + 1]) for first in range(0, len(times), BATCH)]
    return {name: np.concatenate([batch[name][:BATCH] for batch in batches]) for name in RINGING_COLUMNS}
