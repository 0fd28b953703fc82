from pathlib import Path

import pytest

from pivot import PivotError, Settings
from pivot.batch.inputs import find_clips, mirrored
from pivot.batch.manifest import items_of, read_manifest, with_hints


@pytest.fixture(autouse=True)
def tree(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in (
        "a/x.mp4",
        "a/deep/x.MOV",
        "a/notes.txt",
        "a/._x.mp4",
        "a/.hidden/y.mp4",
        "b/x.mp4",
        "c/a/x.mp4",
    ):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).touch()


def names(*arguments):
    return [name.as_posix() for name in mirrored(find_clips(arguments, Settings()))]


def manifest(text, encoding="utf-8"):
    Path("a/hints.csv").write_bytes(text.encode(encoding))
    return read_manifest(Path("a/hints.csv"))


def test_a_folder_gives_its_clips_in_order_with_paths_as_given():
    Path("a/deep/loop").symlink_to(Path("a").resolve())
    assert [item.path for item in find_clips(["./a/"], Settings())] == ["./a/deep/x.MOV", "./a/x.mp4"]


def test_a_folder_with_no_clips_is_an_input_with_a_fault():
    Path("empty").mkdir()
    assert [item.fault for item in find_clips(["empty"], Settings())] == [
        "the folder holds no video or sound file"
    ]


def test_reports_mirror_the_input_folders():
    assert names("a/x.mp4", "a/deep/x.MOV") == ["x.mp4", "x.MOV"]
    assert names("a") == ["deep/x.MOV", "x.mp4"]
    assert names("a", "b") == ["a/deep/x.MOV", "a/x.mp4", "b/x.mp4"]


def test_inputs_of_one_name_keep_the_folders_that_tell_them_apart(tmp_path):
    assert names("a/x.mp4", "b/../b/x.mp4") == ["a/x.mp4", "b/x.mp4"]
    assert names("a/x.mp4", "c/a/x.mp4") == [f"{tmp_path.name}/a/x.mp4", "c/a/x.mp4"]


@pytest.mark.parametrize("delimiter", [",", "\t", ";"])
def test_a_manifest_reads_alike_however_a_spreadsheet_saved_it(delimiter):
    rows = ["File|Start|Object-Size|point|remark", 'x.mp4|1.5|40mm|"1,2;3,4,0.5"|é', "||||", "deep/x.MOV|||"]
    text = "\r\n".join(rows).replace("|", delimiter)
    first, second = items_of(manifest(text, "utf-8-sig"), Settings(end=9))
    assert (first.path, first.settings.start, first.settings.end, len(first.settings.points)) == (
        "a/x.mp4",
        1.5,
        9,
        2,
    )
    assert (second.settings, second.depth) == (Settings(end=9), 1)


def test_hints_take_a_decimal_comma_unless_it_could_mark_thousands():
    Path("hints.csv").write_text(
        "file;start;end;object_size;point\na.mp4;0,125;1200,5;6,7 cm;320,80\nb.mp4;1,200\n"
    )
    plain, doubtful = read_manifest(Path("hints.csv"))
    given = items_of([plain], Settings())[0].settings
    assert (given.start, given.end, given.object_size) == pytest.approx((0.125, 1200.5, 0.067))
    assert [(point.x, point.y) for point in given.points] == [(320, 80)]
    with pytest.raises(PivotError, match=r"hints\.csv:3: invalid start"):
        items_of([doubtful], Settings())


def test_hints_reach_only_the_inputs_that_they_name():
    items = with_hints(find_clips(["a", "b"], Settings()), manifest("file,start\nx.mp4,1\nx.mp4,2\n"))
    assert [item.settings.start for item in items] == [None, 1, 2, None]
    with pytest.raises(PivotError, match="no row names one of the inputs"):
        with_hints(items, manifest("file,start\nother.mp4,1\n"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "needs a header"),
        ("name\nx.mp4", "hints.csv:1: .*'file'"),
        ("file,start\nx.mp4,1\nx.mp4,soon", "hints.csv:3: invalid start"),
        ("file,point\nx.mp4,1,2", "hints.csv:2: more cells than columns"),
        ("file,start\n,1", "hints.csv:2: the row names no file"),
    ],
)
def test_a_faulty_manifest_is_refused_with_its_line(text, message):
    with pytest.raises(PivotError, match=message):
        items_of(manifest(text), Settings())
