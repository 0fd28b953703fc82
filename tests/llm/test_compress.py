import numpy as np
import pytest

from pivot.record import Record, table_of
from pivot_llm.compress import compress
from pivot_llm.sampling import POLICIES, moments, policy_for

FRAME = np.arange(121)
T = FRAME / 30


def tracked(*objects):
    rows = [{"object": 0 * T + n, "frame": FRAME, "t": T, "y": 0 * T} | own for n, own in enumerate(objects)]
    tracks = table_of("tracks", {name: np.concatenate([row[name] for row in rows]) for name in rows[0]})
    return Record(tables={"tracks": tracks, "frames": table_of("frames", {"t": T})})


def test_relation_finds_the_closest_approach():
    assert moments(tracked({"x": 100 * T}, {"x": 0 * T + 250}), "relation")[0] == 2.5


def test_kinematic_finds_the_sharpest_turn():
    assert moments(tracked({"x": 100 * np.abs(T - 1.3)}), "kinematic")[0] == 1.3


def test_area_change_finds_the_sudden_shrinking():
    assert moments(tracked({"x": T, "area": np.where(FRAME < 81, 900, 100)}), "area change")[0] == 2.7


def test_sound_onset_takes_the_loudest_first(bounces):
    assert moments(bounces(), "sound onset")[:3] == [2.2, 3.2, 1.2]


def test_hybrid_event_mixes_contacts_apexes_and_sounds(bounces):
    assert {1.0, 0.5, 2.2} <= set(moments(bounces(), "hybrid event")[:8])


@pytest.mark.parametrize("policy", POLICIES)
def test_with_no_cue_every_policy_covers_the_clip_evenly(policy):
    assert moments(tracked({"x": 0 * T}), policy)[:5] == [0, 4, 2, 1, 3]


def test_the_caption_chooses_the_policy():
    assert policy_for(["collision", None]) == "relation"
    assert policy_for(["none"]) == "uniform"
    assert policy_for(["collision", "strike"]) == policy_for([]) == "hybrid event"


def test_a_core_frame_keeps_two_neighbours_on_each_side():
    text, compression = compress(tracked({"x": 100 * np.abs(T - 1.3)}), "kinematic", characters=0)
    assert compression.core_frames == [39]
    assert text.splitlines()[1:] == [
        "# track of object 0: 5 of 121 rows",
        "t [s],x [px],y [px]",
        *["1.233,6.67,0", "1.267,3.33,0", "1.3,0,0", "1.333,3.33,0", "1.367,6.67,0"],
    ]
    assert text.startswith("# sampling: kinematic; core frames 39, with 2 on each side.")


@pytest.mark.parametrize("policy", POLICIES)
def test_tables_fit_their_budget_and_are_the_same_every_time(bounces, policy):
    text, compression = compress(bounces(), policy, characters=900)
    assert 700 < len(text) == compression.characters <= 900
    assert compress(bounces(), policy, characters=900)[0] == text


def test_a_violations_window_is_sampled_first(bounces):
    assert compress(bounces(), "hybrid event", characters=0, focus=[(2.9, 3.1)])[1].core_frames == [90]


def test_a_column_that_a_question_needs_is_kept():
    record = Record(tables={"sounds": table_of("sounds", {"t": [1.0], "centroid": [1234.5]})})
    assert compress(record, "uniform", characters=900, also={"sounds.centroid"})[0].endswith("1,1234\n")


@pytest.mark.parametrize("policy", POLICIES)
def test_a_record_with_sound_alone_or_nothing_compresses(bounces, policy):
    assert compress(Record(), policy, characters=900)[0] == ""
    sound = Record(tables={"sounds": bounces().table("sounds")})
    assert compress(sound, policy, characters=900)[0].startswith("# sounds: 3 of 3 rows\n")
