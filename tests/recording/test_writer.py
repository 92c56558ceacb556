import json
import math
import os
import resource
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import astuple, replace
from pathlib import Path

import pytest

from flyby.base.errors import InputError
from flyby.ground.terrains.builtin import TERRAINS
from flyby.ground.terrains.route import Leg
from flyby.ground.world import World
from flyby.model.camera import Camera
from flyby.model.look import Look
from flyby.model.moment import CANYON, LANDED, Call, Moment, Progress
from flyby.model.shot import Shot
from flyby.recording.captures import claim_capture, new_capture
from flyby.recording.format import FIGURES
from flyby.recording.reader import Recording, open_recording
from flyby.recording.writer import Recorder
from tests import processes
from tests.recording.helpers import HIGH, WORLD, recorded, weaving

FLYING = """
import sys, time
from flyby.recording.writer import Recorder
from tests.recording.helpers import weaving
recorder = Recorder(sys.argv[1])
print(flush=True)
input()
for frame in range(601):
    recorder.write(frame / 60, weaving(frame / 60))
if sys.argv[2] == "pause":
    time.sleep(60)
recorder.close()
print(recorder.failure)
"""


@pytest.fixture
def path(tmp_path):
    return tmp_path / "a.flight"


def start_flying(path, then):
    command = [sys.executable, "-c", FLYING, path, then]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    flight = processes.Popen(command, cwd=Path(__file__).parents[2], text=True, **pipes)
    flight.stdout.readline()
    return flight


@pytest.mark.parametrize("start", [0, 100_000_000])
def test_a_replay_has_the_cameras_and_the_clock_that_were_flown(path, start):
    frames = [(i / 60, weaving(i / 60, start)) for i in range(120)]
    recording = recorded(path, frames)
    for t, flown in frames:
        shot = recording.at(t).shot
        assert astuple(shot.camera) == pytest.approx(astuple(flown.shot.camera), abs=0.002, rel=0)
        assert shot.clock == pytest.approx(flown.shot.clock, abs=1e-4)
    assert (shot.world.seed, shot.world.route) == (WORLD.seed, WORLD.route)


def test_a_fast_screen_is_thinned_but_keeps_its_last_pose(path):
    recording = recorded(path, [(i / 240, weaving(i / 240)) for i in range(242)])
    assert 60 <= len(recording.poses.times) <= 82
    assert recording.duration == pytest.approx(241 / 240, abs=1e-5)


def test_looks_landings_and_calls_come_back_at_their_times(path):
    greeting = Progress(LANDED, 0, 0, 0, 61.5, 2, 1, "izwal", ("howdy", "you"))
    hello = Call("izwal", ("howdy", "you"))
    frames = [
        (0, weaving(0), [Call("ship", ("Vision", "Oorxx"))]),
        (1, replace(weaving(1, look=Look("wireframe", "dusk", True)), autopilot=True), []),
        (2, replace(weaving(2, defended=True), landing=Progress(CANYON, 3, 400, 0.5, 9)), []),
        (3, replace(weaving(3, painted=0.25), landing=greeting, stick=(0.5, -1)), [hello]),
        (4, replace(weaving(4), scrape=0.75, speed=20), [Call("crash")]),
    ]
    for recording in (recorded(path, frames), Recording.from_moments(frames)):
        for t, flown, calls in frames:
            moment = recording.at(t)
            shot = replace(moment.shot, world=WORLD, camera=flown.shot.camera)
            assert replace(moment, shot=shot) == flown
            assert recording.calls(t, t + 1) == calls
        assert recording.at(0.99).shot.look == Look()


def test_free_flight_comes_back_with_its_world_its_light_and_its_veil(path):
    land = World("canyon", 7, wraps=False)
    look = Look(time_of_day=18.25, sun=(-90, 15), shadows=False)
    frames = [
        (0, replace(weaving(0, world=land, look=look, veil=0.5), free=True)),
        (1, weaving(1, world=WORLD, look=Look(time_of_day="dawn"))),
    ]
    recording = recorded(path, frames)
    for t, flown in frames:
        moment = recording.at(t)
        assert moment.shot.world.wraps == flown.shot.world.wraps
        shot = replace(moment.shot, world=flown.shot.world, camera=flown.shot.camera)
        assert replace(moment, shot=shot) == flown


def test_a_full_turn_through_midnight_has_no_cut_no_event_and_no_spin(path):
    def turning(t):
        x, distance, heading = 100 - 100 * math.cos(t), 100 * math.sin(t), math.degrees(t)
        camera = Camera(x, HIGH, distance, (2 * heading) % 360, 80, math.remainder(heading, 360))
        return Moment(Shot(WORLD, camera, Look(time_of_day=(23 + t / 3) % 24), t))

    recording = recorded(path, [(i / 15, turning(i / 15)) for i in range(100)])
    assert all(
        json.loads(line).keys() <= set(FIGURES) for line in path.read_text().splitlines()[1:]
    )
    for t in (i / 60 for i in range(8, 380)):
        shot, flown = recording.at(t).shot, turning(t).shot
        gaps = (a - b for a, b in zip(astuple(shot.camera), astuple(flown.camera), strict=True))
        assert max(abs(math.remainder(gap, 360)) for gap in gaps) < 0.06
        assert abs(math.remainder(shot.look.hour - flown.look.hour, 24)) < 0.001


def test_a_change_shows_in_the_very_frame_that_made_it():
    frames = [(i / 60, weaving(i / 60, defended=bool(i % 2)), ()) for i in range(12)]
    recording = Recording.from_moments(frames)
    assert [recording.at(t).shot.defended for t, *_ in frames] == [False, True] * 6


def test_a_change_of_route_stores_only_its_new_leg(path):
    first, second, *_ = TERRAINS.values()
    worlds = [WORLD]
    for leg in (Leg(12, (first, second), 4), Leg(30, (first,)), Leg(5, (second,)), Leg(-9, first)):
        worlds.append(World(worlds[-1].route.then(leg), 7, wraps=True))
    worlds += [World("tour", 7, wraps=True), World("tour", "другой", wraps=True)]
    recording = recorded(path, [(t, weaving(t, world=w)) for t, w in enumerate(worlds)])
    for t, world in enumerate(worlds):
        shown = recording.at(t).shot.world
        assert (shown.seed, shown.route) == (world.seed, world.route)
        assert recording.at(t + 0.5).shot.world is shown
    events = [json.loads(line) for line in path.read_text().splitlines()[1:]]
    assert [len(event["legs"]) for event in events if "legs" in event] == [1, 1, 1, 1]


@pytest.mark.parametrize("jump", [-60, 90])
def test_a_jump_is_a_cut_and_not_a_glide(path, jump):
    frames = [(i / 15, weaving(i / 15, jump if i >= 15 else 0)) for i in range(30)]
    recording = recorded(path, frames)
    assert recording.at(0.99).shot.camera.distance == pytest.approx(102 * 14 / 15)
    assert recording.at(1.01).shot.camera.distance == pytest.approx(102 * 1.01 + jump, abs=0.01)


def test_an_existing_file_is_refused_and_kept(path):
    path.write_text("precious")
    with pytest.raises(InputError, match="already exists"):
        Recorder(path)
    assert path.read_text() == "precious"


def test_an_unwritable_path_is_refused_at_once(tmp_path):
    with pytest.raises(InputError, match="cannot write"):
        Recorder(tmp_path / "missing" / "a.flight")


def test_a_recorder_that_was_given_nothing_leaves_no_file(path):
    with Recorder(path) as recorder:
        assert path.exists()
    assert not (path.exists() or recorder.saved)
    assert "Nothing was recorded" in recorder.failure


@pytest.mark.parametrize("room", [0, 100])
def test_a_disk_with_no_room_for_one_frame_leaves_no_file(path, room):
    flight = start_flying(path, "close")
    resource.prlimit(flight.pid, resource.RLIMIT_FSIZE, (room, room))
    assert "stopped: File too large" in flight.communicate("\n")[0]
    assert not path.exists()


def test_a_capture_that_stays_empty_is_removed(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with new_capture(".png") as kept:
        kept.write_text("a picture")
    with pytest.raises(InputError), new_capture(".png"):
        raise InputError
    assert list(Path("recordings").iterdir()) == [kept]


def test_a_flight_that_is_paused_and_then_killed_replays_whole(path):
    with start_flying(path, "pause") as flight:
        print(file=flight.stdin, flush=True)
        deadline = time.monotonic() + 30
        while path.read_text().count("\n") < 602 and time.monotonic() < deadline:
            time.sleep(0.02)
        flight.send_signal(signal.SIGKILL)
    assert open_recording(path).duration == 10


def test_a_disk_that_fills_ends_the_recording_and_not_the_flight(path):
    flight = start_flying(path, "close")
    resource.prlimit(flight.pid, resource.RLIMIT_FSIZE, (20_000, 20_000))
    said, _ = flight.communicate("\n")
    assert flight.returncode == 0
    assert "stopped: File too large" in said
    assert 2 < open_recording(path).duration < 10


def test_a_disk_that_stalls_ends_the_recording_and_not_the_flight(path):
    os.mkfifo(path)
    unread = os.open(path, os.O_RDONLY | os.O_NONBLOCK)
    recorder = Recorder(path)
    for frame in range(10_000):
        recorder.write(frame / 60, weaving(frame / 60))
    assert "does not answer" in recorder.failure
    os.close(unread)
    recorder.close()


def test_captures_made_at_once_never_share_a_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with ThreadPoolExecutor(8) as pool:
        paths = list(pool.map(claim_capture, [".flight"] * 40))
    assert set(paths) == set(Path("recordings").glob("flyby-*.flight"))
    assert len(set(paths)) == 40
    assert recorded(paths[0], [(0, weaving(0))]).duration == 0
