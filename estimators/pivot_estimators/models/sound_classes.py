"""The semantic sound path of the PIVOT paper (appendix F): a model names events, the waveform times them."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from pivot.estimator import Clip
from pivot.record import Floats, Record
from pivot_estimators.media import Samples, Sound, read_sound
from pivot_estimators.models.loading import Network, load
from pivot_estimators.sound import Region, measure_sound
from pivot_estimators.sound.proposals import MERGE_GAP, PEAK_FLOOR

# The paper's parameters.
CHUNK = 10.0  # s
THRESHOLD = 0.2
MEDIAN_FRAMES = 9
MIN_DURATION = 0.05  # s

FRAME = 0.04  # s to a row of probabilities, as in sound-event models trained on AudioSet's timed labels.
# A tagger answers once for all that it hears, so it is asked about overlapping windows. Much under a
# second is too little for it to tell what it hears.
WINDOW_FRAMES, HOP_FRAMES = 24, 12
NOT_EVENTS = {"silence"}


def _marks_frames(config: Any) -> bool:
    return any(name.endswith("ForAudioFrameClassification") for name in config.architectures or ())


def _adapt(config: Any) -> tuple[str, str]:
    task = "AudioFrameClassification" if _marks_frames(config) else "AudioClassification"
    return f"AutoModelFor{task}", "AutoFeatureExtractor"


def _heard(network: Network, samples: Samples, rate: int) -> Floats:
    """Probabilities by class: a row for each of the model's frames, or one in all from a tagger."""
    classes = network.model.config.num_labels
    if np.abs(samples).max(initial=0) < 10 ** (PEAK_FLOOR / 20):
        return np.zeros((1, classes))
    inputs = network.processor(samples, sampling_rate=rate, return_tensors="pt")
    return np.asarray(network(inputs).logits.sigmoid().cpu().numpy(), np.float64).reshape(-1, classes)


def _chunk_probabilities(network: Network, samples: Samples, rate: int) -> Floats:
    """A row of class probabilities for every frame of one chunk."""
    step = round(FRAME * rate)
    count = -(-len(samples) // step)
    padded = max(count, WINDOW_FRAMES)
    samples = np.pad(samples, (0, padded * step - len(samples)))
    if _marks_frames(network.model.config):
        rows = _heard(network, samples, rate)
        return np.asarray(rows[((np.arange(count) + 0.5) * len(rows) / padded).astype(int)])
    total, votes = np.zeros((padded, network.model.config.num_labels)), np.zeros((padded, 1))
    for first in [*range(0, padded - WINDOW_FRAMES, HOP_FRAMES), padded - WINDOW_FRAMES]:
        stop = first + WINDOW_FRAMES
        total[first:stop] += _heard(network, samples[first * step : stop * step], rate)
        votes[first:stop] += 1
    return (total / votes)[:count]


def _probabilities(network: Network, sound: Sound) -> Floats:
    from scipy.signal import resample_poly

    rate = network.processor.sampling_rate
    samples = resample_poly(sound.samples, rate, sound.rate).astype(np.float32)
    chunk = round(CHUNK * rate)
    starts = range(0, len(samples), chunk)
    return np.concatenate([_chunk_probabilities(network, samples[s : s + chunk], rate) for s in starts])


def _stretches(active: Any) -> Iterator[tuple[int, int]]:
    """First and past-last frame of each stretch that is left after a median filter."""
    window = sliding_window_view(np.pad(active, MEDIAN_FRAMES // 2, mode="edge"), MEDIAN_FRAMES)
    edges = np.flatnonzero(np.diff(window.mean(axis=1) > 0.5, prepend=False, append=False))
    return ((first, stop) for first, stop in edges.reshape(-1, 2).tolist())


def semantic_regions(probabilities: Floats, labels: Mapping[int, str], start: float) -> list[Region]:
    """Where each class is heard, widened by the gap over which the two paths merge.

    An onset takes the first label that covers it. So the briefest region comes first, lest speech or
    music name a knock heard through it, and among equals the surest.
    """
    found = sorted(
        (stop - first, -probabilities[first:stop, index].max(), first, labels[index])
        for index in np.flatnonzero(probabilities.max(axis=0) >= THRESHOLD).tolist()
        if labels[index].lower() not in NOT_EVENTS
        for first, stop in _stretches(probabilities[:, index] >= THRESHOLD)
        if (stop - first) * FRAME >= MIN_DURATION
    )
    return [
        Region(
            start + first * FRAME - MERGE_GAP, start + (first + count) * FRAME + MERGE_GAP, "semantic", label
        )
        for count, _, first, label in found
    ]


class SoundClassEstimator:
    """Measures the sound again, with a sound-event model's regions beside the spectral ones."""

    version = "1"

    def measure(self, clip: Clip, known: Record) -> Record:
        """The tables of the `sound` estimator, with `sounds.label` filled where the model named an event."""
        network = load("sound", clip.settings, _adapt)
        sound = None if "sound" in clip.settings.without else read_sound(clip)
        if sound is None:
            return Record()
        regions = semantic_regions(_probabilities(network, sound), network.model.config.id2label, sound.start)
        return measure_sound(clip, sound, regions).merged(Record(estimators=dict(network.stamp)))
