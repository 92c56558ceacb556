"""The rocket by keys, mouse and gamepad, first in a session and then in the real window."""

import json
import math
from collections import deque

import pytest

from flyby.planet.logbook import Logbook
from flyby.planet.rocket import FLYING, RESTING, WAITING
from flyby.viewer.input.bindings import LANDING, ORBIT, ROCKET
from flyby.viewer.input.events import Click, Hover, Key, Sticks
from flyby.viewer.scenes.journeys import arrive
from flyby.viewer.scenes.scene import Journey, SessionState
from tests.viewer.helpers import SIZE, play, start, tap

PLAIN = 5  # the easiest site of seed 7


def pointer(size, thrust, right=0.0):
    return size[0] / 2 + 0.36 * size[1] * right, size[1] * (0.41 - 0.36 * thrust)


@pytest.fixture
def session():
    return start(arrive(SessionState(), Journey(ROCKET, 7)))


def test_a_person_who_sees_the_speed_late_lands_by_tapping_one_key(session):
    rocket = session.scene.rocket
    assert "Land on a site to launch" in tap(session, "Enter")
    tap(session, "Down")
    tap(session, "Up")
    seen = deque([0.0] * 6, maxlen=6)  # 0.3 seconds
    for _ in range(400):
        seen.append(-(rocket.velocity / rocket.position).real * abs(rocket.position))
        session.handle(Key("Up", seen[0] > 0.03 and rocket.state == FLYING))
        session.advance(0.05, SIZE)
    assert (rocket.state, rocket.site) == (RESTING, PLAIN)
    assert "1 / 6" in play(session)
    site = rocket.planet.sites[PLAIN]
    assert session.scene.shared.logbook.best_score(rocket.planet, site) == rocket.scores[PLAIN]
    tap(session, "Enter")
    assert (session.scene.name, session.scene.flight.site) == (LANDING, site)


@pytest.mark.parametrize(
    "events",
    [
        ("Right", "Up"),
        ("D", "Space"),
        (Click(pointer(SIZE, 0.2)), Hover(pointer(SIZE, 0.6, 0.6))),
        (Sticks(right=0.6, faster=0.9),),
    ],
)
def test_each_device_leans_it_to_the_right_and_burns_fuel(session, events):
    rocket = session.scene.rocket
    play(session, *events, seconds=0.4)
    assert 30 < math.degrees(rocket.lean) < 50
    assert (rocket.velocity / rocket.position).imag < -0.005
    assert 59.5 < rocket.fuel < 59.7 and session.scene.thrust > 0.8


def test_down_or_a_released_stick_turns_it_upright(session):
    rocket = session.scene.rocket
    for lean, release in (
        ((Key("Left"),), (Key("Left", False), "S")),
        ((Sticks(-1),), (Sticks(),)),
    ):
        play(session, *lean, seconds=0.3)
        assert rocket.lean < -0.5
        play(session, *release, seconds=0.8)
        assert abs(rocket.lean) < 0.03
        session.handle(Key("S", False))


def test_a_pause_holds_it_and_shows_every_site(session):
    rocket = session.scene.rocket
    tap(session, "Up", seconds=0.5)
    place = rocket.position
    shown = tap(session, "P", seconds=2)
    assert rocket.position == place
    assert shown.count("cave") == shown.count("summit") == 2
    tap(session, "P")
    assert rocket.position != place


def test_a_wreck_says_why_and_enter_gives_a_new_rocket(session):
    tap(session, "Up")
    assert "It hit the rock too fast" in play(session, seconds=5)
    tap(session, "Enter")
    assert (session.scene.rocket.state, session.scene.rocket.wrecks) == (WAITING, 1)


def test_from_orbit_it_starts_above_the_selected_site():
    session = start(arrive(SessionState(), Journey(ORBIT, 7)))
    for key in ("Right", "Right", "Right", "Tab"):
        tap(session, key)
    rocket = session.scene.rocket
    ratio = rocket.position / complex(*rocket.planet.sites[2].position)
    assert ratio.real > 1 and ratio.imag == pytest.approx(0, abs=1e-9)


def test_a_journey_through_the_real_window(desktop, logbook_file):
    (desktop.folder / "own.toml").write_text('name = "Ondoya"\nbase = "desert"\n')
    desktop.start("planet", "--seed", 7, "--rocket", "--terrain", "own.toml")
    assert desktop.title.endswith("seed 7 - rocket")

    # The pointer asks for a little less thrust than would hold it still.
    x, y = map(round, pointer((400, 300), 0.335))
    desktop.xdotool("mousemove", "--window", desktop.window, x, y, "sleep", 0.1, "click", 1)
    desktop.wait(logbook_file.exists, "a touchdown")
    assert list(Logbook(logbook_file).page(7).scores) == [f"{PLAIN}@0.02"]
    desktop.key("Return")
    desktop.wait_for_title("seed 7 - raytraced")
    desktop.key("o")
    desktop.wait_for_title("orbit")
    desktop.key("space")
    desktop.wait_for_title("Ondoya - seed 7")
    desktop.key("o")
    desktop.wait_for_title("orbit")
    desktop.key("r")
    desktop.wait_for_title("rocket")

    def flame():
        red, green, blue = desktop.screen()[129:150, 190:210].astype(int).T
        return ((red > 230) & (green > 130) & (blue < 150)).sum()

    desktop.wait(lambda: desktop.screen()[140:160, 190:210, 0].max() < 150, "the view to arrive")
    assert not flame()
    desktop.xdotool("keydown", "Up")
    desktop.wait(flame, "a flame")
    desktop.xdotool("keyup", "Up", "key", "o")
    desktop.wait_for_title("orbit")
    desktop.key("x", "x")
    desktop.wait(lambda: Logbook(logbook_file).page(7).destroyed, "the planet's end")
    desktop.finish()

    saved = logbook_file.read_bytes()
    desktop.start("planet", "--seed", 7, "--rocket", "--new-logbook")
    assert desktop.title.endswith("seed 7 - rocket")
    assert "logbook-old-1.json" in desktop.finish()
    assert logbook_file.with_name("logbook-old-1.json").read_bytes() == saved
    assert json.loads(saved)["version"] == 1
