"""What a painter does ahead of a flight, or leaves for later, never shows in the end."""

import os
import sys
from dataclasses import replace
from unittest import mock

import numpy as np
import pytest

from flyby import TERRAINS, Camera, Leg, Route, World
from flyby.flight.veil import FAR
from flyby.model.shot import Shot
from flyby.render.clipmap.workers import Workers
from flyby.render.offscreen import Offscreen
from flyby.render.quality import QUALITY
from tests.conftest import SIZE


def drawn(offscreen, shot, window=SIZE):
    with offscreen.ctx:
        canvas = offscreen.stage.painter.draw(shot, SIZE, QUALITY["fast"], window=window)
        return np.frombuffer(canvas.texture.read(), np.uint8)


def rest(offscreen):
    """As a window does that has all the time it wants."""
    begin = Workers.begin

    def finish(*arguments):
        (job := begin(*arguments)).result()
        return job

    with mock.patch.object(Workers, "begin", finish):
        offscreen.stage.painter.rest(60.0)


def fly(offscreen, shots):
    """Returns the last picture."""
    for shot in shots:
        picture = drawn(offscreen, shot)
        rest(offscreen)
    return picture


def afresh(shot):
    with Offscreen(SIZE, "fast") as offscreen:
        return drawn(offscreen, shot, None)


def turning(world, frames):
    return [Shot(world, Camera(256 + n, 150, 3.0 * n, pitch=-15, yaw=0.6 * n)) for n in frames]


def test_a_flights_ground_grows_between_its_frames():
    world = World("desert", 21, wraps=True)
    with Offscreen(SIZE, "fast") as offscreen:
        fly(offscreen, turning(world, range(3)))
        with mock.patch.object(world.source, "paint", wraps=world.source.paint) as paint:
            for shot in turning(world, range(3, 40)):
                before = paint.call_count
                drawn(offscreen, shot)
                assert paint.call_count == before
                rest(offscreen)
    assert paint.call_count > 10


def test_tiles_that_a_card_takes_early_leave_none_missing(monkeypatch):
    monkeypatch.setenv("FLYBY_PATH", "mesh")
    shots = turning(World("desert", 21, wraps=True), range(16))
    with Offscreen(SIZE, "fast") as offscreen, Offscreen(SIZE, "fast") as other:
        fly(offscreen, shots[:3])
        for shot in shots[3:]:
            assert (fly(offscreen, [shot]) == drawn(other, shot, None)).all()


def test_ground_that_changes_behind_the_mist_is_all_there_a_moment_later():
    before = World("desert", 21)
    after = World(Route((Leg(0, (TERRAINS["desert"],)), Leg(2, (TERRAINS["spires"],)))), 21)
    shot = Shot(after, Camera(altitude=220, pitch=-25), veil=FAR)
    wanted = afresh(shot)
    with Offscreen(SIZE, "fast") as window, Offscreen(SIZE, "fast") as other:
        for each in window, other:
            drawn(each, replace(shot, world=before))
            assert (drawn(each, shot) != wanted).any()
        assert (fly(window, [shot] * 20) == wanted).all()
        assert (drawn(other, shot, None) == wanted).all(), "a screenshot does not wait"


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux's threads are placed")
def test_a_frames_helpers_keep_off_one_core_and_the_caller_stays_free():
    cores, workers, seen = os.sched_getaffinity(0), Workers(), []
    for _ in range(20):
        workers.begin(lambda: seen.append(os.sched_getaffinity(0))).result()
    workers.release()
    assert seen[-1] <= cores and len(seen[-1]) == max(len(cores) - 1, 1)
    assert os.sched_getaffinity(0) == cores
