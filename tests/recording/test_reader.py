import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from flyby.base.errors import InputError
from flyby.recording.log import Log
from flyby.recording.poses import POSE_KEYS
from flyby.recording.reader import Recording, open_recording
from flyby.recording.state import STATE_KEYS
from tests.recording.helpers import HEADER, WORLD, opened, pose, text_of, weaving

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)
SAMPLE = text_of(pose(0), {"t": 1, "mode": "wireframe"}, pose(1, bank=3.5), pose(2))


def test_a_file_written_by_hand_opens_with_its_speed_derived(tmp_path):
    recording = opened(tmp_path, pose(0), pose(10))
    assert (recording.duration, recording.warning) == (10, None)
    assert recording.at(2.5).shot.camera.distance == pytest.approx(250)
    assert recording.at(2.5).speed == pytest.approx(100)
    assert recording.at(99).shot.camera.distance == 1000
    assert recording.at(-1).shot.camera.distance == 0


def test_fifteen_poses_a_second_are_smooth_at_sixty():
    recording = Recording.from_moments((i / 15, weaving(i / 15), ()) for i in range(60))
    times = np.arange(30, 200) / 60
    replayed = np.array([recording.at(t).shot.camera.x for t in times])
    flown = np.array([weaving(t).shot.camera.x for t in times])
    assert np.abs(replayed - flown).max() < 0.05
    # Straight lines between poses would jerk four times as hard as the flight did.
    assert np.abs(np.diff(replayed, 2)).max() < 2.5 * np.abs(np.diff(flown, 2)).max()


def test_the_camera_never_passes_through_the_ground(tmp_path):
    recording = opened(tmp_path, pose(0, x=0, altitude=2), pose(3, x=512, altitude=2))
    cameras = [recording.at(t).shot.camera for t in np.linspace(0, 3, 100)]
    assert min(c.altitude - WORLD.height(c.x, c.distance) for c in cameras) == pytest.approx(1)


@pytest.mark.parametrize(
    "saved",
    [
        SAMPLE.encode("utf-8-sig"),
        SAMPLE.replace("\n", "\r\n").encode("utf-16"),
        ("\n" + SAMPLE.replace("\n", "\n \n")).encode(),
        SAMPLE.upper().encode(),
        SAMPLE.strip().encode(),
        SAMPLE.replace(": 0,", ": 0.0,").replace(": 7,", ": 7.0,").encode(),
        ("# My flight\n" + SAMPLE + '  // {"t": 9}\n').encode(),
    ],
    ids=["bom", "notepad", "blank lines", "capitals", "no last line end", "0.0", "comments"],
)
def test_files_as_people_save_them_read_like_clean_ones(tmp_path, saved):
    path = tmp_path / "vol d'été.FLIGHT"
    path.write_bytes(saved)
    recording = open_recording(path)
    shot = recording.at(1).shot
    (plain := tmp_path / "clean.flight").write_text(SAMPLE, encoding="utf-8")
    clean = open_recording(plain).at(1).shot.world
    assert (recording.duration, recording.warning) == (2, None)
    assert (shot.look.mode, shot.camera.bank, shot.world.route) == ("wireframe", 3.5, clean.route)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('{"t": 1, "x": 2', "not JSON"),
        ('{"t": 1,5, "x": 2, "altitude": 3, "distance": 4}', "decimal point, not a comma"),
        (pose(1, x=float("nan")), "x is wrong. Expected a number >="),
        (pose(1, x="2"), "x is wrong. Expected a number, got `str`"),
        (pose(1, x=True), "x is wrong. Expected a number, got `bool`"),
        (pose(1, pitch=91), "pitch is wrong. Expected a number <= 90"),
        (pose(1, bnak=1), "Did you mean 'bank'"),
        (json.dumps(pose(1)) + ",", "stray comma"),
        ('{"t": 1, "retro": true, }', "stray comma"),
        ("{", "whole on one line"),
        (pose(1, hour=25), "hour is wrong. Expected a number <= 24"),
        ({"t": 1, "sun": [0, 91]}, "elevation must be"),
        ({"t": 1, "wraps": 1}, "true or false"),
        (pose(0.25), "t goes back"),
        ({"t": 1, "x": 3}, "missing required field `altitude`"),
        ({"mode": "wireframe"}, "lacks 't'"),
        ({"t": 1, "mode": "wirefame"}, "Did you mean 'wireframe'"),
        ({"t": 1, "retro": "yes"}, "true or false"),
        ({"t": 1, "legs": [{"first_curve": 9, "terrains": [{"hurst": 7}]}]}, "hurst must be"),
        ({"t": 1, "calls": [{"voice": "ship", "words": ["pizza"]}]}, "unknown word"),
        ("[" * 100_000, "nest at most"),
        ("[" * 17 + "]" * 17, "nest at most"),
        ('{"t": ' + "9" * 9000 + "}", "too many digits"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_damage_in_the_middle_names_the_file_the_line_and_the_cause(tmp_path, line, message):
    with pytest.raises(InputError, match=rf"by hand\.flight, line 3: .*{message}"):
        opened(tmp_path, pose(0.5), line, pose(2))


@pytest.mark.parametrize(
    ("header", "message"),
    [
        ({**HEADER, "version": 4, "novelty": 1}, "Upgrade flyby"),
        ({**HEADER, "version": "1"}, "version must be 1"),
        ({"format": "flyby-flight", "version": 1, "seed": 1}, "lacks 'route'"),
        ("t,x,altitude", "not a flyby recording"),
        (pose(0), "not a flyby recording"),
    ],
)
def test_a_wrong_header_says_what_to_do(tmp_path, header, message):
    with pytest.raises(InputError, match=message):
        opened(tmp_path, pose(0), header=header)


def test_a_file_cut_off_anywhere_plays_its_whole_lines():
    second_line_end = len(text_of(pose(0))) - 1
    for length in range(len(SAMPLE)):
        lines = SAMPLE[:length].splitlines(keepends=True)
        if length < second_line_end:
            with pytest.raises(InputError, match="pose"):
                Log(lines, "a")
        else:
            whole = [line for line in lines if line.strip().endswith("}")]
            log = Log(lines, "a")
            assert log.end == json.loads(whole[-1])["t"]
            assert (log.warning is None) == (whole == lines)


@pytest.mark.parametrize("ending", [",", ",\n", " x\n", "}\n"])
def test_a_stray_mark_after_a_whole_last_line_is_refused_and_not_dropped(ending):
    with pytest.raises(InputError, match="line 5: this is not JSON"):
        Log((SAMPLE.strip() + ending).splitlines(keepends=True), "a")


def test_version_1_wraps_and_version_2_is_open_land_unless_it_says_otherwise(tmp_path):
    headers = HEADER, {**HEADER, "version": 2}, {**HEADER, "version": 2, "wraps": True}
    worlds = [opened(tmp_path, pose(0), header=header).at(0).shot.world for header in headers]
    assert [world.wraps for world in worlds] == [True, False, True]


@pytest.mark.parametrize(("version", "old"), [(1, True), (2, True), (3, False)])
def test_built_in_names_in_an_earlier_version_keep_their_ground(
    tmp_path, monkeypatch, version, old
):
    monkeypatch.setattr("flyby.ground.terrains.table._BEFORE", {3: {"crags": 0}})
    legs = [{"first_curve": 5, "terrains": [{"base": "canyon", "name": "next"}]}]
    lines = pose(0), {"t": 1, "legs": legs}, {"t": 2, "route": {"legs": legs}}, pose(3)
    recording = opened(tmp_path, *lines, header={**HEADER, "version": version})
    terrains = [recording.at(t).shot.world.route.legs[-1].terrains[0] for t in (0, 1, 2)]
    assert [terrain.crags == 0 for terrain in terrains] == [old] * 3


def test_only_version_1_takes_great_speed_for_a_cut_and_speed_from_distance_alone(tmp_path):
    poses = pose(0), pose(1, x=256 + 3000, distance=-4000)
    old, new = (opened(tmp_path, *poses, header={**HEADER, "version": v}).at(0.5) for v in (1, 2))
    assert (old.shot.camera.distance, new.shot.camera.distance, new.speed) == (0, -2000, 5000)
    assert opened(tmp_path, pose(0), pose(1, x=999)).at(0.5).speed == 100


def test_a_pose_without_an_hour_has_the_time_of_day(tmp_path):
    event = {"t": 0, "time_of_day": "18:30"}
    recording = opened(tmp_path, event, pose(0, hour=6), pose(1, hour=8), pose(2), pose(3))
    assert [recording.at(t).shot.look.hour for t in (0, 1, 1.5, 2.5)] == [6, 8, 8, 18.5]


def test_a_picture_is_not_told_to_change_its_encoding(tmp_path):
    Image.new("RGB", (8, 8)).save(tmp_path / "a.flight", "JPEG")
    with pytest.raises(InputError, match="is a JPEG picture, not a recording"):
        open_recording(tmp_path / "a.flight")


def test_a_long_recording_is_compact_and_seeks_to_its_end():
    poses = (f'{{"t":{t},"x":9,"altitude":900,"distance":{100 * t}}}' for t in range(36_001))
    recording = Recording(Log([json.dumps(HEADER), *poses], "ten hours"))
    assert recording.at(35_999.5).shot.camera.distance == pytest.approx(3_599_950, abs=1e-6)
    assert recording.poses.rows.nbytes / 36_001 < 6 * len(POSE_KEYS)  # most are single precision


KEYS = st.sampled_from(
    [*POSE_KEYS, *STATE_KEYS, "calls", "voice", "words", "phase", "terrains", "first_curve"]
)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5) | KEYS,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=5,
)


def assert_plays_or_is_refused_briefly(text):
    try:
        recording = Recording(Log(text.splitlines(keepends=True), "a.flight"))
    except InputError as error:
        assert str(error).startswith("a.flight")
        assert "\n" not in str(error)
        assert len(str(error)) < 600
    else:
        for share in (0, 0.3, 0.8, 1):
            assert recording.at(share * recording.duration).shot.camera.altitude >= 1


@seeded
@given(st.integers(0, 4), KEYS, VALUES)
def test_any_value_under_any_key_plays_or_is_refused_briefly(line, key, value):
    tables = [json.loads(line) for line in SAMPLE.splitlines()]
    tables[line][key] = value
    assert_plays_or_is_refused_briefly(text_of(*tables[1:], header=tables[0]))


@seeded
@given(st.integers(0, len(SAMPLE)), st.integers(0, 9), st.text('{}[]",:.-e19\n é', max_size=4))
def test_any_slip_of_the_hand_plays_or_is_refused_briefly(at, deleted, typed):
    assert_plays_or_is_refused_briefly(SAMPLE[:at] + typed + SAMPLE[at + deleted :])
