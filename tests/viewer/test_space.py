"""Orbit and the map: their labels, the logbook's marks, and the ship's sentences."""

import math

import pytest
import shapely

from flyby.flight.flight import announcement
from flyby.model.frame import Panel, Stroke, Text
from flyby.planet.galaxy import neighbours
from flyby.planet.logbook import Logbook
from flyby.planet.planet import make_planet
from flyby.planet.traits import traits_of
from flyby.sound.words import Sentence
from flyby.viewer.input.bindings import FLIGHT, LANDING, ORBIT, ROCKET
from flyby.viewer.input.events import Click, Key, Wheel
from flyby.viewer.scenes.journeys import arrive
from flyby.viewer.scenes.scene import Journey, SessionState
from flyby.viewer.scenes.space import OrbitScene
from tests.viewer.helpers import play, start, tap


def orbit(**state):
    return start(arrive(SessionState(**state), Journey(ORBIT, 7)))


def said(session, key):
    session.handle(Key(key))
    session.handle(Key(key, False))
    shared = session.scene.shared
    if shared.journey:
        session.scene, shared.journey = arrive(shared, shared.journey), None
    calls, shared.calls = shared.calls, []
    return calls


def box(panel):
    (x, y), (width, height) = panel.corner, panel.size
    return shapely.box(x, y, x + width, y + height)


def labelled_sites(frame, size):
    """Checks each label against the site that its line starts from, and counts them."""
    sites, marks, count = frame.view.planet.sites, frame.marks, 0
    places = [shapely.Point(frame.view.viewport.to_pixels(s.position, size)) for s in sites]
    boxes = [box(mark) for mark in marks if isinstance(mark, Panel)]
    for line, panel, text in zip(marks, marks[1:], marks[2:], strict=False):
        if (type(line), type(panel), type(text)) == (Stroke, Panel, Text):
            label, count = box(panel), count + 1
            own = min(places, key=shapely.Point(line.start).distance)
            assert text.text == sites[places.index(own)].kind
            assert min(places, key=label.distance) == own and label.distance(own) > 5
            assert shapely.box(0, 0, *size).contains(label)
            assert sum(map(label.intersects, boxes)) == 1
    return count


@pytest.mark.parametrize("seed", [*range(12), "torka"])
def test_labels_are_apart_and_each_is_nearest_to_its_own_site(seed):
    planet, full = make_planet(seed), Logbook()
    for site in planet.sites:
        full.log_time(planet, site, 100)
        full.log_score(planet, site, 1000)
    for logbook in (Logbook(), full):
        session = start(OrbitScene(SessionState(logbook=logbook), planet))
        for size in ((640, 360), (800, 600), (1920, 1080)):
            session.advance(0, size)
            assert labelled_sites(session.frame(), size) == len(planet.sites)
        session.advance(0, size := (640, 360))
        for steps in (-3, 4, 2):
            session.handle(Wheel(steps, (300, 120)))
            labelled_sites(session.frame(), size)


def test_orbit_and_the_map_show_best_times_and_lead_to_far_planets():
    planet, logbook = make_planet(7), Logbook()
    assert "Oorxx" not in play(orbit())
    for site, seconds in ((0, 83.42), (0, 95), (1, 59.96)):
        logbook.log_time(planet, planet.sites[site], seconds)
    logbook.log_score(planet, planet.sites[0], 812)
    logbook.write(neighbours(7)[3].seed, wanted="destroy")
    logbook.write("torka", told=True)
    session = orbit(logbook=logbook)
    assert "cave | severe | Oorxx 1:23.4 | rocket 812" in play(session)
    shown = tap(session, "G")
    assert "Drixeth | landed in 1:00.0" in shown
    assert f"{neighbours(7)[3].traits.name} | errand: destroy" in shown
    name = traits_of("torka").name
    row = next(mark for mark in session.frame().marks if getattr(mark, "text", "") == name)
    play(session, Click(row.at))
    assert "seed torka - orbit" in session.scene.title


def test_vision_goes_close_to_a_site_and_back_into_space():
    session = orbit()
    assert said(session, "V") == [announcement(Sentence.VISION_PLANET)]
    play(session, seconds=1.5)
    view = session.frame().view
    assert view.viewport.zoom > 3
    assert math.dist(view.viewport.centre, view.planet.sites[0].position) < 1e-9
    assert said(session, "V") == [announcement(Sentence.VISION_SPACE)]
    play(session, seconds=1.5)
    assert session.frame().view.viewport.zoom == 1
    said(session, "R")
    assert said(session, "O") == [announcement(Sentence.VISION_SPACE)]


def test_only_two_presses_running_destroy_a_planet_and_it_stays_destroyed(logbook_file):
    session = orbit(logbook=Logbook(logbook_file))
    assert "Press X again" in tap(session, "X", seconds=0.5)
    play(session, seconds=5)
    for key in "XBX":
        tap(session, key)
    assert session.frame().view.burst is None and not logbook_file.exists()
    assert said(session, "X") == [announcement(Sentence.DESTROY_PLANET)]
    assert "DESTROYED" in play(session)
    for key in ("Enter", "R", "Space"):
        assert "Nothing is left of Drixeth" in tap(session, key)
    assert "Drixeth | destroyed" in tap(session, "G")
    for to in (ORBIT, ROCKET, LANDING):
        later = start(arrive(SessionState(logbook=Logbook(logbook_file)), Journey(to, 7)))
        assert later.frame().view.burst > 10


def test_a_damaged_logbook_is_told_of_in_the_window_and_the_terminal(logbook_file):
    logbook_file.write_text("{")
    session = orbit(logbook=Logbook(logbook_file))
    assert "Mend it" in play(session)
    assert "logbook.json, line 1: " in session.told[0]
    session.advance(0, (640, 360))
    heading, *_, notice = (box(mark) for mark in session.frame().marks if isinstance(mark, Panel))
    assert notice.bounds[3] < heading.bounds[1]


def test_a_terrain_file_outlasts_orbit_and_a_broken_one_is_a_notice(tmp_path):
    (path := tmp_path / "own.toml").write_text('name = "Ondoya"\nbase = "desert"\n')
    session = orbit(terrain=str(path))
    for key in ("N", "Space"):
        tap(session, key)
    assert session.scene.name == FLIGHT and "Ondoya" in session.scene.title
    path.write_text("hurst = 0,4\n")
    tap(session, "O")
    assert "own.toml" in tap(session, "Space")
    assert session.scene.name == ORBIT
