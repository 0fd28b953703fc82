import av
import numpy as np
import pytest


@pytest.mark.parametrize("rate", [8000, 22050, 44100, 96000])
def test_sound_keeps_its_own_rate_and_its_time(scene, tmp_path, rate):
    seen = scene.read(scene.save(tmp_path / "a.mp4", rate=rate))
    assert seen.sound.rate == rate
    assert seen.click == pytest.approx(scene.click, abs=0.0005)


@pytest.mark.parametrize(
    ("gains", "peak"),
    [((1, 1), 0.6), ((1, -1), 0.6), ((0, 1), 0.3), ((0, 0, 1, 0, 0, 0), 0.1), ((1, -1, 1, 0, 1, -1), 0.5)],
)
def test_no_arrangement_of_channels_cancels_a_sound(scene, tmp_path, gains, peak):
    seen = scene.read(scene.save(tmp_path / "a.flac", None, "flac", gains=gains))
    assert seen.click == pytest.approx(scene.click, abs=0.0005)
    assert seen.sound.samples.max() == pytest.approx(peak, rel=0.1)


@pytest.mark.parametrize("codec", ["pcm_u8", "pcm_s16le", "pcm_s24le", "pcm_f32le", "pcm_mulaw"])
def test_full_scale_is_one_at_any_bit_depth(scene, tmp_path, codec):
    seen = scene.read(scene.save(tmp_path / "a.wav", None, codec))
    assert seen.sound.samples == pytest.approx(scene.samples(48000), abs=0.02)


def test_a_selected_part_stays_on_the_clips_clock(scene, tmp_path):
    seen = scene.read(scene.save(tmp_path / "a.mp4"), start=1.1, end=1.5)
    assert (seen.sound.start, seen.click, seen.sound.end) == pytest.approx(
        (1.1, scene.click, 1.5), abs=0.0005
    )


def test_a_lost_packet_does_not_move_later_sounds(scene, tmp_path):
    with (
        av.open(scene.save(tmp_path / "whole.mkv", None)) as whole,
        av.open(tmp_path / "a.mkv", "w") as holed,
    ):
        stream = holed.add_stream_from_template(whole.streams[0])
        for index, packet in enumerate(whole.demux()):
            if packet.size and index not in (20, 30, 31):
                packet.stream = stream
                holed.mux(packet)
    assert scene.read(tmp_path / "a.mkv").click == pytest.approx(
        scene.read(tmp_path / "whole.mkv").click, abs=0.002
    )


def test_samples_that_are_not_numbers_are_silence(scene, tmp_path):
    path = scene.save(tmp_path / "a.wav", None, "pcm_f32le")
    path.write_bytes(path.read_bytes()[:-400] + np.full(100, np.nan, "<f4").tobytes())
    seen = scene.read(path)
    assert np.isfinite(seen.sound.samples).all()
    assert seen.click == pytest.approx(scene.click, abs=0.0005)
