"""The edits that benchmarks/edits.py makes: those that leave physics intact, and those that break it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import chain, islice
from pathlib import Path

import av
import editing_montage as montages
import numpy as np

from pivot.estimator import Clip
from pivot.files import atomic_path
from pivot.record import Floats, Record
from pivot_estimators.media import Sound, frames, read_sound
from pivot_estimators.media.encode import REPEATABLE

RATE = 48_000  # Hz, of the edited clips.
TICK = Fraction(1, 90_000)  # s
WAVER = 0.3  # The speed swings this far above and below normal,
WAVER_PERIOD = 1.7  # s: with a period that is no multiple of a usual bounce.
MOVES = (0.020, 0.060)  # s by which an impact's sound is moved, either way.
LEAD_IN = 0.01  # s before an onset that moves with it.
MONTAGE_PIXELS = 280_000  # A montage holds every frame, so larger pictures are scaled down to this,
MONTAGE_FRAMES = 180  # and longer clips trimmed to this many, from
RUN_UP = 15  # so many frames before the action.


@dataclass(frozen=True)
class Original:
    """What an edit may know of the clip, with its mono sound and a seeded generator."""

    fps: float
    duration: float
    samples: Floats
    record: Record
    random: np.random.Generator

    @property
    def times(self) -> Floats:
        """The time of each sample."""
        return np.arange(len(self.samples)) / RATE

    def heard_at(self, times: Floats) -> Floats:
        """The sound at these times, and silence outside it."""
        return np.interp(times, self.times, self.samples, left=0, right=0)


def _same(original: Original) -> Floats:
    return original.samples


@dataclass(frozen=True)
class Edit:
    """A chain of FFmpeg filters for the picture, and a function for the sound.

    `clock` maps a time in the original to the edited clip, given the original's duration. A harmful edit
    has the `explanation` that a report should give, and the law families that should notice. A `montage`
    rearranges or draws on the frames first, and should be `found` there: as an `overlay` or an `edit`.
    """

    filters: Callable[[Original], list[str]] = lambda original: []
    sound: Callable[[Original], Floats | None] = _same
    crf: int = 18
    clock: Callable[[float, float], float] = lambda time, duration: time
    needs: str = "picture"
    removes_sound: bool = False
    explanation: str | None = None
    families: tuple[str, ...] = ()
    montage: montages.Montage | None = None
    found: str | None = None


def _speed(factor: float) -> Edit:
    return Edit(
        lambda original: [f"setpts=PTS/{factor}", f"fps={original.fps}"],
        lambda original: original.heard_at(np.arange(0, original.times[-1], factor / RATE)),
    )


def _converted(original: Original) -> list[str]:
    """To another common rate, by dropping or repeating frames."""
    rates = [rate for rate in (24, 25, 30, 50, 60) if abs(rate - original.fps) > 0.5]
    nearest = sorted(rates, key=lambda rate: abs(rate - original.fps))[:2]
    return [f"fps={original.random.choice(nearest)}"]


def _shifted(original: Original) -> Floats:
    return original.heard_at(original.times - original.random.choice([-0.2, -0.1, 0.1, 0.2]))


def _music(original: Original) -> Floats:
    """Plucked notes of a pentatonic scale over a drum."""
    random, beat = original.random, 60 / original.random.uniform(90, 140)
    t = np.arange(round(beat / 2 * RATE)) / RATE
    notes = []
    for index in range(int(2 * original.duration / beat) + 1):
        pitch = 220 * 2 ** (random.choice([0, 3, 5, 7, 10, 12]) / 12)
        tone = sum(np.sin(2 * np.pi * pitch * k * t) / k for k in range(1, 6)) * np.exp(-t / 0.15)
        drum = random.normal(size=len(t)) * np.exp(-t / 0.02) * (index % 2 == 0)
        notes.append(0.15 * (tone + drum))
    return np.concatenate(notes)[: round(original.duration * RATE)]


_SWING = WAVER * WAVER_PERIOD / (2 * np.pi)
_WAVERING = f"setpts=(T+{_SWING}*sin(2*PI*T/{WAVER_PERIOD}))/TB"


def _wavered(time: float, duration: float) -> float:
    return time + _SWING * np.sin(2 * np.pi * time / WAVER_PERIOD)


def _wavering_sound(original: Original) -> Floats:
    return np.interp(original.times, _wavered(original.times, 0), original.samples)


def _moved(original: Original) -> Floats:
    """Each sound moved on its own. A gap is filled by mirroring the quiet tail before it."""
    onsets = np.sort(original.record.table("sounds")["t"]) - LEAD_IN
    moves = original.random.uniform(*MOVES, len(onsets)) * original.random.choice([-1, 1], len(onsets))
    piece = np.searchsorted(np.maximum.accumulate(onsets + moves), original.times, side="right")
    source = original.times - np.append(0, moves)[piece]
    return original.heard_at(np.minimum(source, 2 * np.append(onsets, np.inf)[piece] - source))


HARMLESS = {
    "re-encoded": Edit(crf=38),
    "half-size": Edit(lambda _: ["scale=iw/2:ih/2"]),
    "mirrored": Edit(lambda _: ["hflip"]),
    "letterboxed": Edit(lambda _: ["pad=ceil(iw/2)*2:ceil(ih*2/3)*2:0:(oh-ih)/2"]),
    "rotated": Edit(lambda original: [f"transpose={original.random.choice(['clock', 'cclock'])}"]),
    "rate-converted": Edit(_converted),
    "slower": _speed(0.7),
    "faster": _speed(1.25),
    "sound-shifted": Edit(sound=_shifted, needs="sound"),
    "sound-removed": Edit(sound=lambda _: None, needs="sound", removes_sound=True),
    "music": Edit(sound=_music, removes_sound=True),
}
MONTAGES = {
    "hopping-sticker": Edit(montage=montages.hopping_sticker, found="overlay"),
    "sliding-sticker": Edit(montage=montages.sliding_sticker, found="overlay"),
} | {
    montage.__name__.replace("_", "-"): Edit(montage=montage, found="edit")
    for montage in (
        montages.boomerang,
        montages.replay,
        montages.speed_ramp,
        montages.blended_ramp,
        montages.fast_forward,
        montages.jump_cut,
        montages.fade_to_itself,
        montages.fade_to_earlier,
        montages.fade_to_another_view,
    )
}
HARMLESS |= {name: replace(edit, crf=26) for name, edit in MONTAGES.items()}
_RETIMING = {"clock": _wavered, "explanation": "retiming", "families": ("flight", "bounce")}
HARMFUL = {
    "reversed": Edit(
        lambda _: ["reverse"],
        lambda original: original.samples[::-1],
        clock=lambda time, duration: duration - time,
        explanation="reversal",
        families=("bounce",),
    ),
    "wavering": Edit(lambda original: [_WAVERING, f"fps={original.fps}"], _wavering_sound, **_RETIMING),
    "wavering-timestamps": Edit(lambda _: [_WAVERING], _wavering_sound, **_RETIMING),
    "sounds-moved": Edit(sound=_moved, needs="impacts", explanation="replaced sound", families=("sound",)),
}


def _filtered(
    first: av.VideoFrame, rest: Iterator[av.VideoFrame], filters: list[str]
) -> Iterator[av.VideoFrame]:
    graph = av.filter.Graph()
    steps = ["format=yuv420p", *filters, "crop=trunc(iw/2)*2:trunc(ih/2)*2", f"settb={TICK}"]
    nodes = [graph.add(*step.split("=", 1)) for step in steps]
    graph.link_nodes(graph.add_buffer(template=first), *nodes, graph.add("buffersink")).configure()
    for frame in chain([first], rest, [None]):
        graph.push(frame)
        try:
            while True:
                yield graph.pull()
        except (av.BlockingIOError, av.EOFError):
            continue


def _upright(clip: Clip) -> Iterator[av.VideoFrame]:
    for frame in frames(clip):
        plain = frame.raw
        size = frame.view.width, frame.view.height
        if plain.side_data.get("DISPLAYMATRIX") or (plain.width, plain.height) != size:
            plain = av.VideoFrame.from_ndarray(frame.image(*size), format="bgr24")
        plain.pts, plain.time_base = round(frame.time / TICK), TICK
        yield plain


def _action(record: Record, count: int) -> tuple[int, int]:
    """The frames between which the main object moves, or else the whole clip."""
    segments = record.table("segments")
    moving = segments.take((segments["object"] == 0) & (np.array(segments.text("kind")) != "rest"))
    if (
        len(moving)
        and (last := moving["frame_end"].max()) - (first := moving["frame_start"].min()) > count / 4
    ):
        return int(first), int(last)
    return 0, count - 1


def _assembled(clip: Clip, original: Original, montage: montages.Montage) -> montages.Cut:
    source = original.record.source
    scale = min(1, (MONTAGE_PIXELS / source.width / source.height) ** 0.5)
    count = len(original.record.table("frames"))
    start, end = _action(original.record, count)
    first = max(min(start - RUN_UP, count - MONTAGE_FRAMES), 0)
    images = [
        frame.image(round(source.width * scale), round(source.height * scale))
        for frame in islice(frames(clip), first, first + MONTAGE_FRAMES)
    ]
    action = start - first, min(end - first, len(images) - 1)
    cut = montage(montages.Take(images, original.fps, action, original.random))
    return replace(cut, order=cut.order + first)


def _evenly_timed(cut: montages.Cut, fps: float) -> Iterator[av.VideoFrame]:
    for number, image in enumerate(cut.images):
        frame = av.VideoFrame.from_ndarray(image, format="bgr24")
        frame.pts, frame.time_base = round(number / fps / TICK), TICK
        yield frame


def _resampled(sound: Sound | None, duration: float) -> Floats:
    times = np.arange(round(duration * RATE)) / RATE
    if sound is None:
        return np.zeros(len(times))
    own = sound.start + np.arange(len(sound.samples)) / sound.rate
    return np.interp(times, own, sound.samples, left=0, right=0)


def write_edited(source: Path, record: Record, edit: Edit, target: Path, seed: int) -> tuple[float, float]:
    """Write the edited clip as H.264 and AAC. Returns the times between which its first edit lies."""
    clip, sound = Clip(source), read_sound(Clip(source))
    with av.open(str(source)) as container:
        fps = float(container.streams.video[0].guessed_rate)
    duration = record.source.duration
    original = Original(fps, duration, _resampled(sound, duration), record, np.random.default_rng(seed))
    samples = edit.sound(original) if sound or edit.removes_sound else None
    upright, window = _upright(clip), (0.0, duration)
    if edit.montage:
        cut = _assembled(clip, original, edit.montage)
        upright, window = _evenly_timed(cut, fps), (cut.edit[0] / fps, cut.edit[1] / fps)
        if samples is not None:
            samples = original.heard_at(cut.source_times(np.arange(0, len(cut.images) / fps, 1 / RATE), fps))
    edited = _filtered(next(upright), upright, edit.filters(original))
    first = next(edited)
    with atomic_path(target) as scratch, av.open(str(scratch), "w", format="mp4") as output:
        # Hard compression takes a preset with deblocking, as platforms use. The rest take the fastest.
        options = {"crf": str(edit.crf), "preset": "veryfast" if edit.crf > 20 else "ultrafast"} | REPEATABLE
        video = output.add_stream("h264", rate=Fraction(fps).limit_denominator(1001), options=options)
        video.width, video.height, video.codec_context.time_base = first.width, first.height, TICK
        audio = None if samples is None else output.add_stream("aac", rate=RATE, layout="mono")
        for frame in chain([first], edited):
            frame.pict_type = av.video.frame.PictureType.NONE
            output.mux(video.encode(frame))
        output.mux(video.encode(None))
        if audio:
            whole = av.AudioFrame.from_ndarray(samples.astype(np.float32)[None], format="fltp", layout="mono")
            whole.rate, whole.pts = RATE, 0
            output.mux([*audio.encode(whole), *audio.encode(None)])
    return window
