import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from pivot import cache


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("PIVOT_CACHE_DIR", str(tmp_path))
    return tmp_path


def test_a_damaged_entry_is_a_miss(folder):
    key = cache.key("clip", {"start": 1})
    cache.write(key, b"measurements")
    assert cache.read(key) == b"measurements"
    [entry] = folder.rglob(key)
    entry.write_bytes(entry.read_bytes()[:-1])
    assert cache.read(key) is None


def test_the_entries_used_longest_ago_make_room(folder, monkeypatch):
    monkeypatch.setattr(cache, "SHARDS", 1)
    monkeypatch.setattr(cache, "LIMIT_BYTES", 3500)
    keys = [cache.key(number) for number in range(4)]
    for age, key in enumerate(keys[:3]):
        cache.write(key, bytes(1000))
        os.utime(next(folder.rglob(key)), (age, age))
    cache.read(keys[0])
    cache.write(keys[3], bytes(1000))
    cache.write(cache.key("larger than the cache"), bytes(4000))
    assert [cache.read(key) is not None for key in keys] == [True, False, True, True]
    assert cache.usage()[1] <= 3500


def test_clearing_spares_files_that_are_not_entries(folder):
    cache.write(cache.key(1), b"x")
    own = [folder / "notes.txt", next(folder.rglob(cache.key(1))).with_name("notes.txt")]
    for path in own:
        path.write_text("mine")
    cache.clear()
    assert cache.usage() == (0, 0)
    assert all(path.exists() for path in own)


def test_a_cache_that_cannot_be_written_only_misses(folder, monkeypatch):
    (folder / "file").touch()
    monkeypatch.setenv("PIVOT_CACHE_DIR", str(folder / "file"))
    cache.write(cache.key(1), b"x")
    assert cache.read(cache.key(1)) is None


def test_readers_never_see_a_mixture_of_two_writers():
    key, versions = cache.key("shared"), [bytes([number]) * 200_000 for number in range(4)]

    def write_and_read(turn):
        cache.write(key, versions[turn % 4])
        return cache.read(key)

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(write_and_read, range(60))) <= set(versions)
