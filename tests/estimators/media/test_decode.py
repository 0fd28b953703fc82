from fractions import Fraction
from itertools import islice

import av
import cv2
import numpy as np
import pytest

from pivot.estimator import Clip
from pivot.record.settings import Rectangle
from pivot_estimators.media import frames, planes, read_sound

TIMES = np.arange(50) / 25
X265 = {"x265-params": "log-level=none:pools=none", "preset": "ultrafast"}
VP9 = {"deadline": "realtime", "cpu-used": "8"}


def assert_shows_the_scene(scene, seen, times=TIMES, sync=0.002):
    assert (seen.source.width, seen.source.height) == (160, 96)
    assert seen.limits == []
    assert seen.times - seen.times[0] == pytest.approx(times - times[0], abs=0.001)
    assert seen.places == pytest.approx(scene.place(times).T, abs=1)
    if seen.sound:
        assert seen.click - seen.times[0] + times[0] == pytest.approx(scene.click, abs=sync)


FORMATS = {
    "h264.mp4": {},
    "pcm.mov": {"audio": "pcm_s24le"},
    "prores.mov": {"video": "prores", "pixels": "yuv422p10le"},
    "hevc-10-bit.mp4": {"video": "libx265", "pixels": "yuv420p10le", "options": X265},
    "av1.mkv": {"video": "libsvtav1", "audio": "flac", "options": {"preset": "12", "svtav1-params": "lp=1"}},
    "vp9.webm": {"video": "libvpx-vp9", "audio": "libopus", "options": VP9},
    "aac.mkv": {},
    "mpeg4.avi": {"video": "mpeg4", "audio": "pcm_s16le"},
    "reordered-mpeg4.avi": {"video": "mpeg4", "audio": None, "options": {"bf": "2"}},
    "reordered-h264.avi": {"audio": None},
    "mjpeg.avi": {"video": "mjpeg", "audio": None, "pixels": "yuvj420p"},
    "animated.gif": {"video": "gif", "audio": None, "pixels": "rgb8"},
    "bare.h264": {"audio": None},
    "broadcast.ts": {"start": 1000.0},
    "late-start.mp4": {"start": 7.0},
    "late-start.mkv": {"start": 7.0},
    "fragmented.mp4": {"muxer": {"movflags": "frag_keyframe+delay_moov"}},
    "wrong-extension.avi": {"format": "mp4"},
    "no extension": {"format": "matroska"},
    "café: 100%d ball #2?.mp4": {},
}


@pytest.mark.parametrize("name", FORMATS)
def test_every_format_shows_the_same_scene_in_sync(scene, tmp_path, name):
    assert_shows_the_scene(scene, scene.read(scene.save(tmp_path / name, **FORMATS[name])))


def test_a_relative_name_with_a_colon_is_a_file_and_not_a_url(scene, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path = scene.save(tmp_path / "concat:take 1.mp4").relative_to(tmp_path)
    assert_shows_the_scene(scene, scene.read(path))


@pytest.mark.parametrize("name", ["clip.mp4", "clip.mkv", "clip.avi"])
def test_a_variable_frame_rate_keeps_its_true_times(scene, tmp_path, name):
    times = np.delete(TIMES, [3, 4, 10, 20, 21, 22, 40])
    path = scene.save(tmp_path / name, "mpeg4", "pcm_s16le", times=times)
    assert_shows_the_scene(scene, scene.read(path), times)


def test_an_edit_list_hides_what_was_trimmed(scene, tmp_path):
    seen = scene.read(scene.save(tmp_path / "trimmed.mp4", start=-0.4))
    assert_shows_the_scene(scene, seen, TIMES[10:])
    assert seen.numbers[0] == seen.times[0] == 0


@pytest.mark.parametrize("mirrored", [False, True])
@pytest.mark.parametrize("turns", [0, 1, 2, 3])
def test_a_turned_or_mirrored_picture_is_shown_as_a_player_shows_it(scene, tmp_path, turns, mirrored):
    path = scene.save(
        tmp_path / "phone.mp4",
        picture=lambda time: np.rot90(scene.draw(time)[:, :: -1 if mirrored else 1], -turns).copy(),
        prepare=lambda stream: stream.set_display_rotation(90 * turns, hflip=mirrored),
    )
    assert_shows_the_scene(scene, scene.read(path))


def test_non_square_pixels_are_made_square(scene, tmp_path):
    path = scene.save(
        tmp_path / "anamorphic.mp4",
        picture=lambda time: cv2.resize(scene.draw(time), (120, 96), interpolation=cv2.INTER_AREA),
        prepare=lambda stream: setattr(stream.codec_context, "sample_aspect_ratio", Fraction(4, 3)),
    )
    assert_shows_the_scene(scene, scene.read(path))


def test_an_interlaced_frame_shows_one_moment(scene, tmp_path):
    def woven(time):
        pixels = scene.draw(time)
        pixels[1::2] = scene.draw(time + 0.15)[1::2]
        return pixels

    path = scene.save(tmp_path / "tape.mp4", picture=woven, options={"x264-params": "tff=1", "crf": "12"})
    assert_shows_the_scene(scene, scene.read(path))


def test_hdr10_gets_the_contrast_of_an_ordinary_picture(scene, tmp_path):
    def perceptually_quantised(time):
        light = (203 / 10_000 * (scene.draw(time) / 255) ** 2.2) ** (2610 / 16384)
        return np.uint8(255 * ((107 + 2413 * light) / (128 + 2392 * light)) ** (2523 / 32))

    path = scene.save(
        tmp_path / "hdr.mp4", "libx265", picture=perceptually_quantised, pixels="yuv420p10le", options=X265,
        prepare=lambda stream: setattr(stream.codec_context, "color_trc", 16),
    )  # fmt: skip
    assert_shows_the_scene(scene, scene.read(path))
    grey = next(frames(Clip(path))).image(160, 96)[..., 1]
    assert [grey.item(80, 80), grey.item(20, 20)] == pytest.approx([40, 220], rel=0.12)


def test_a_change_of_resolution_changes_no_coordinate(scene, tmp_path):
    first = scene.save(tmp_path / "a.ts", audio=None, times=TIMES[:25], start=1)
    second = scene.save(
        tmp_path / "b.ts", audio=None, times=TIMES[25:], start=1,
        picture=lambda time: cv2.resize(scene.draw(time), (320, 192)),
    )  # fmt: skip
    first.write_bytes(first.read_bytes() + second.read_bytes())
    seen = scene.read(first)
    assert seen.times == pytest.approx(TIMES)
    assert seen.places == pytest.approx(scene.place(TIMES).T, abs=1)


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("a.mp4", {"g": "8"}),
        ("a.mkv", {"g": "8", "x264-params": "open-gop=1:b-adapt=0"}),
        ("a.h264", {"g": "8"}),
        ("a.avi", {"g": "8"}),
    ],
)
@pytest.mark.parametrize("start", [0.64, 0.92])
def test_a_selected_part_keeps_the_whole_clips_numbers_and_times(scene, tmp_path, name, options, start):
    path = scene.save(tmp_path / name, audio=None, options=options)
    seen = scene.read(path, start=start, end=1.6)
    assert seen.numbers.tolist() == list(range(round(start * 25), 41))
    assert seen.times == pytest.approx(seen.numbers / 25)
    assert seen.places == pytest.approx(scene.place(seen.times).T, abs=1)


def test_a_crop_keeps_the_whole_pictures_coordinates(scene, tmp_path):
    path = scene.save(tmp_path / "a.mp4")
    seen = scene.read(path, start=1, crop=Rectangle(x=60, y=30, width=500, height=60))
    assert (seen.source.width, seen.source.height) == (160, 96)
    assert seen.places == pytest.approx(scene.place(TIMES[25:]).T, abs=1)


def test_cover_art_is_no_picture(scene, tmp_path):
    def as_cover(stream):
        stream.disposition = av.stream.Disposition.attached_pic

    path = scene.save(tmp_path / "song.mp3", "png", "libmp3lame", pixels="rgb24", times=[0], prepare=as_cover)
    seen = scene.read(path)
    assert (seen.source.has_picture, seen.source.has_sound, len(seen.times)) == (False, True, 0)
    assert seen.click == pytest.approx(scene.click, abs=0.002)


def test_the_open_format_samples_decode(clips):
    for path in clips.glob("real/format_sample/*"):
        clip = Clip(path)
        assert [frame.image(32, 32).shape for frame in islice(frames(clip), 1)] or read_sound(clip)


def test_ycgco_keeps_its_colours(tmp_path):
    blue, green, red = 40, 120, 200
    planes = [(red + 2 * green + blue) / 4, 128 + (2 * green - red - blue) / 4, 128 + (red - blue) / 2]
    with av.open(tmp_path / "a.mp4", "w") as container:
        stream = container.add_stream("libx264", rate=25, width=32, height=32, pix_fmt="yuv444p")
        stream.codec_context.colorspace, stream.codec_context.color_range = 8, 2
        frame = av.VideoFrame.from_ndarray(np.tile(np.uint8(planes)[:, None, None], (32, 32)), "yuv444p")
        container.mux([*stream.encode(frame), *stream.encode(None)])
    pixels = next(frames(Clip(tmp_path / "a.mp4"))).image(16, 16)
    assert pixels[8, 8].tolist() == pytest.approx([blue, green, red], abs=3)


@pytest.mark.parametrize("matrix", [8, 10, 14])
def test_a_rare_colour_matrix_shows_the_scene(scene, tmp_path, matrix):
    path = scene.save(
        tmp_path / "a.mp4", prepare=lambda stream: setattr(stream.codec_context, "colorspace", matrix)
    )
    assert_shows_the_scene(scene, scene.read(path))


def test_tags_that_are_not_text_do_not_stop_a_file_from_opening(scene, tmp_path):
    path = scene.save(tmp_path / "a.mkv", prepare=lambda stream: stream.metadata.update(title="cafe"))
    path.write_bytes(path.read_bytes().replace(b"cafe", b"caf\xe9"))
    assert_shows_the_scene(scene, scene.read(path))


@pytest.mark.parametrize("full_range", [False, True])
@pytest.mark.parametrize("colorspace", sorted(planes.SHARES))
@pytest.mark.parametrize("size", [(322, 242), (200, 150), (70, 52)])
def test_the_planes_give_the_colours_and_places_that_ffmpeg_gives(size, colorspace, full_range):
    picture = cv2.resize(np.random.default_rng(0).integers(60, 200, (6, 8, 3), np.uint8), (322, 242))
    raw = av.VideoFrame.from_ndarray(picture, "bgr24").reformat(format="yuv420p")
    raw.colorspace, raw.color_range = colorspace, 2 if full_range else 1
    theirs = cv2.cvtColor(
        raw.reformat(*size, "bgr24", interpolation="AREA").to_ndarray(), cv2.COLOR_BGR2YCrCb
    )
    assert np.abs(planes.ycrcb(raw, *size).astype(int) - theirs).mean() < 1.5
