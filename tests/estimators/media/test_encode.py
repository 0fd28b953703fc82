import numpy as np
import pytest

from pivot.errors import PivotError
from pivot_estimators.media import Sound, write_clip

TIMES = np.cumsum([0, *[1 / 30, 1 / 30, 1 / 20] * 16])


@pytest.mark.parametrize(("rate", "start"), [(48000, 0.0), (44100, 0.25), (16000, -0.1), (37800, 0.0)])
def test_a_written_clip_reads_back_with_its_times_and_in_sync(scene, tmp_path, rate, start):
    path = tmp_path / "new folder" / "a: é.mp4"
    write_clip(path, ((time, scene.draw(time)) for time in TIMES), Sound(scene.samples(rate), rate, start))
    seen = scene.read(path)
    assert seen.times == pytest.approx(TIMES, abs=1e-5)
    assert seen.places == pytest.approx(scene.place(TIMES).T, abs=0.5)
    assert seen.click == pytest.approx(scene.click + start, abs=0.0005)


def test_an_odd_size_gains_a_pixel(scene, tmp_path):
    write_clip(tmp_path / "a.mp4", ((time, scene.draw(time)[:95, :159]) for time in TIMES))
    source = scene.read(tmp_path / "a.mp4").source
    assert (source.width, source.height, source.has_sound) == (160, 96, False)


def test_a_failed_write_leaves_the_old_file_and_nothing_else(scene, tmp_path):
    def interrupted():
        yield from ((time, scene.draw(time)) for time in TIMES)
        raise KeyboardInterrupt

    path = tmp_path / "a.mp4"
    path.write_bytes(b"old")
    with pytest.raises(KeyboardInterrupt):
        write_clip(path, interrupted())
    with pytest.raises(PivotError, match="no frames"):
        write_clip(path, [])
    assert [(file.name, file.read_bytes()) for file in tmp_path.iterdir()] == [("a.mp4", b"old")]
