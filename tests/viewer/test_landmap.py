from concurrent.futures import Future

import numpy as np
import pytest

import flyby
from flyby.flight.flight import Flight
from flyby.ground.hillshade import hillshade
from flyby.model.frame import Frame, Stroke
from flyby.model.look import Look
from flyby.render.offscreen import Offscreen
from flyby.viewer.input.events import Click, Drag, Key, Wheel
from flyby.viewer.scenes.flying import FlightScene
from flyby.viewer.scenes.scene import SessionState
from tests.landscapes import difference
from tests.viewer.helpers import SIZE, play, start, tap

WORLD = flyby.World("mountains", 7)


@pytest.fixture(scope="module")
def surveyed():
    """A flight whose map has been made already."""
    session = start(FlightScene(SessionState(), Flight(WORLD, Look(), autopilot=True)))
    play(session, seconds=3)
    tap(session, "G", seconds=1)
    tap(session, "G")
    return session


@pytest.fixture
def on_map(surveyed):
    surveyed.flying = surveyed.scene
    tap(surveyed, "G", seconds=1)
    yield surveyed
    if surveyed.scene is not surveyed.flying:
        tap(surveyed, "Esc")


def test_it_shows_relief_places_and_the_trail_round_the_craft(on_map):
    craft, view = on_map.flying.flight.craft, on_map.scene.view
    assert (view.x, view.distance) == (craft.x, craft.distance)
    shown, frame = play(on_map), on_map.frame()
    assert "Summit" in shown
    assert " units" in shown
    behind = view.pixel(*on_map.flying.wake.runs[0][0])
    assert any(isinstance(m, Stroke) and m.start == pytest.approx(behind) for m in frame.marks)
    with Offscreen(SIZE, "fast") as offscreen:
        picture = offscreen.picture(Frame(frame.view))
    x, distance = (8 * round(at / 8) - 1600 for at in (view.x, view.distance))
    columns, rows = view.pixel(x + 8 * np.arange(400), distance + 8 * np.arange(400)[::-1])
    drawn = picture[rows.astype(int)][:, columns.astype(int)]
    assert difference(drawn, hillshade(WORLD.source, x, distance, 400, 400, 8)) < 8


def test_the_flight_waits_and_esc_goes_back_to_it(on_map):
    before = on_map.flying.moment
    play(on_map, seconds=1)
    assert on_map.flying.moment == before
    tap(on_map, "Esc")
    assert (on_map.scene, on_map.closing) == (on_map.flying, False)


def test_a_drag_and_a_zoom_keep_the_ground_under_the_pointer_and_wait_for_nothing(on_map):
    class Busy:
        def submit(self, job):
            return Future()

    scene, shared = on_map.scene, on_map.scene.shared
    shared.background, under = Busy(), scene.view.ground((300, 200))
    scale, places = scene.view.scale, scene.places
    try:
        play(on_map, Drag("left", (400, 250), (100, 50)), Wheel(5, (400, 250)), seconds=1)
        assert scene.view.ground((400, 250)) == pytest.approx(under)
        assert scene.view.scale == pytest.approx(scale / 1.3**5)
        assert len(on_map.frame().view.batches) >= 20  # parts of coarser tiles
        assert set(scene.places) & set(places)
    finally:
        shared.background = scene.tiles._job = None


def test_a_click_on_a_place_looks_at_it(on_map):
    view = on_map.scene.view
    place = min(on_map.scene.places, key=lambda place: place.away(view.x, view.distance))
    play(on_map, Click(view.pixel(place.x, place.distance)), seconds=0.1)
    camera = on_map.flying.moment.shot.camera
    assert on_map.scene is on_map.flying
    assert 100 < place.away(camera.x, camera.distance) < 1500
    straight = camera.looking_at(place.x, place.altitude, place.distance)
    assert np.cos(np.radians(straight.yaw - camera.yaw)) > 0.95


def test_a_click_elsewhere_goes_above_that_spot_and_a_pause_holds(on_map):
    tap(on_map, "G")
    tap(on_map, "P")
    tap(on_map, "G")
    on_map.scene.places, spot = [], on_map.scene.view.ground((900, 100))
    play(on_map, Click((900, 100)), seconds=0.2)
    camera = on_map.scene.moment.shot.camera
    assert (camera.x, camera.distance) == spot
    assert camera.altitude > WORLD.height(*spot) + 40
    assert "FREE FLIGHT" in play(on_map, Key("P"), Key("P", False))
