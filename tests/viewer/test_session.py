"""The viewer without its window."""

import random
import resource
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

import flyby
from flyby.flight.flight import Flight
from flyby.ground.terrains.watch import TerrainWatcher
from flyby.model.frame import Text
from flyby.model.look import Look
from flyby.model.moment import CRASHED
from flyby.planet.planet import make_planet
from flyby.planet.view import Viewport
from flyby.recording.reader import open_recording
from flyby.render.offscreen import Offscreen
from flyby.viewer.input.bindings import (
    BINDINGS,
    EVERYWHERE,
    KEY_NAMES,
    LANDING,
    MAP,
    ORBIT,
    bindings_in,
)
from flyby.viewer.input.devices import pad_events
from flyby.viewer.input.events import Click, Drag, Hover, Key, Sticks, Wheel
from flyby.viewer.scenes.flying import FlightScene
from flyby.viewer.scenes.journeys import arrive
from flyby.viewer.scenes.replay import ReplayScene
from flyby.viewer.scenes.scene import Journey, SessionState
from tests.desktop import until
from tests.landscapes import LEVEL
from tests.viewer.helpers import SAMPLE, SIZE, play, start, tap

pytestmark = pytest.mark.usefixtures("scratch_folder")


def test_the_main_controls_show_at_first_and_f1_shows_them_all():
    session = start()
    first = play(session)
    assert all(hint in first for hint in ("Left-drag | steer", "X | 1988", "O | orbit"))
    assert play(session, seconds=9) == (
        "SPEED | 102 | HEADING | 000\N{DEGREE SIGN} | X  256     DISTANCE  923"
        " | ALTITUDE | 26 | CLEARANCE | 16"
    )
    page = play(session, "F1")
    assert all(binding.meaning in page for binding in bindings_in("flight"))
    assert all(binding.heading for binding in BINDINGS)
    places = [page.index(f"{name} | ") for name in ("FLYING", "Tab", "PICTURE", "1988 picture")]
    assert places == sorted(places)


def test_esc_closes_the_help_before_it_quits():
    session = start()
    assert "Fullscreen" in tap(session, "F1")
    assert "Fullscreen" not in tap(session, "Esc")
    assert not session.closing
    tap(session, "Esc")
    assert session.closing


@pytest.mark.parametrize("other", [Key("A"), Key("Left", on_pad=True)])
def test_steering_goes_on_while_either_of_two_keys_is_held(other):
    session = start()
    play(session, "Left", other, replace(other, down=False))
    assert session.scene.moment.stick == (-1, 0)
    play(session, Key("Left", False))
    assert session.scene.moment.stick == (0, 0)


def test_a_key_let_go_in_a_pause_does_not_stick():
    session = start()
    play(session, "W")
    play(session, "P", Key("W", False), "P")
    assert session.scene.moment.stick == (0, 0)


def test_tab_frees_the_craft_and_the_hud_shows_the_way_back():
    session = start(FlightScene(SessionState(), Flight(flyby.World(LEVEL, wraps=False), Look())))
    assert "FREE FLIGHT" in tap(session, "Tab")
    play(session, Drag("left", (0, 0), (320, -180)), seconds=1.9)
    shown = tap(session, "V", seconds=5)
    assert "HEADING | 091" in shown
    assert f"COURSE  {session.scene.flight.craft.x - 256:.0f}" in shown
    assert "AUTOPILOT" in tap(session, "Tab")


def test_the_1988_flight_cannot_turn():
    session = start()
    tap(session, "Tab", "Right", "Up", seconds=4)
    tap(session, "X")
    craft = session.scene.flight.craft
    assert (craft.free, craft.heading) == (False, 0)
    assert craft.altitude < LEVEL.ceiling + 20
    assert "No free flight" in tap(session, "Tab")
    assert not craft.free


def test_one_key_hides_the_hud():
    session = start()
    play(session, "H")
    assert session.frame().marks == ()


def test_the_hud_is_drawn_larger_on_a_dense_screen():
    session = start()
    small = session.frame().marks
    session.advance(0, (2560, 1440))
    sizes = [
        (a.size, b.size)
        for a, b in zip(small, session.frame().marks, strict=True)
        if isinstance(a, Text)
    ]
    assert sizes
    assert all(large == 2 * size for size, large in sizes)


@pytest.mark.parametrize("paused", [False, True])
@pytest.mark.parametrize("scene", EVERYWHERE)
def test_no_key_has_two_meanings_in_a_scene(scene, paused):
    keys = [key for binding in bindings_in(scene, paused) for key in binding.actions]
    assert len(keys) == len(set(keys))


def test_the_manual_lists_every_control():
    manual = (Path(__file__).parents[2] / "docs" / "commands.md").read_text(encoding="utf-8")
    assert [b.label for b in BINDINGS if f"| {b.label} | {b.meaning} |" not in manual] == []


def test_a_gamepad_steers_and_lets_go_when_unplugged():
    session = start()
    pad = SimpleNamespace(axes=[1.0, -0.1, 0.0, -1.0, -1.0, -1.0], buttons=[0, 0, 1] + [0] * 12)
    play(session, *pad_events(pad, None), seconds=1)
    moment = session.scene.moment
    assert (moment.stick, moment.shot.look.mode) == ((1.0, 0.0), "wireframe")
    assert moment.speed > 130
    assert pad_events(pad, pad) == []
    play(session, *pad_events(None, pad))
    assert session.scene.moment.stick == (0.0, 0.0)


def test_r_records_and_the_hud_says_where():
    session = start()
    assert "Recording to recordings" in play(session, "R", seconds=1)
    play(session, "P", seconds=3)
    assert "Saved recordings" in play(session, "R")
    (path,) = Path("recordings").iterdir()
    assert open_recording(path).duration == pytest.approx(0.95)


def test_a_recording_keeps_free_flight_the_running_clock_and_the_mist():
    session = start()
    tap(session, "R", "Tab")
    seen = []
    for keys in [("Right", "]")] * 100 + [("3",)] + [()] * 20:
        tap(session, *keys)
        seen.append(session.scene.moment)
    session.close()
    (path,) = Path("recordings").iterdir()
    take = open_recording(path)
    assert max(moment.shot.veil for moment in seen) == 1
    assert '"cut"' not in "".join(path.read_text().splitlines()[:100])  # though it flies backwards
    for frame, flown in enumerate(seen, 1):
        kept = take.at(0.05 * frame + 1e-6)
        assert (kept.free, kept.shot.world.route) == (True, flown.shot.world.route)
        figures = [(m.shot.camera.yaw, m.shot.look.hour, m.shot.veil) for m in (kept, flown)]
        assert figures[0] == pytest.approx(figures[1], abs=0.01)


def test_a_recording_of_a_pause_alone_is_not_called_saved():
    session = start()
    assert "Nothing was recorded" in tap(session, "P", "R", "R")
    assert list(Path("recordings").iterdir()) == []


def test_a_full_disk_leaves_no_empty_files():
    session = start()
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        session.save_screenshot(np.zeros((9, 16, 3), np.uint8), "fast")
        tap(session, "R")
        until(lambda: "stopped" in play(session), "the recording to fail")
        tap(session, "P", "K")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert sum("too large" in line for line in session.told) == 3
    assert list(Path("recordings").iterdir()) == []


def test_the_flight_goes_on_where_nothing_can_be_written():
    Path("recordings").write_text("in the way")
    session = start()
    assert "cannot write" in play(session, "R")
    before = session.scene.moment.shot.camera.distance
    assert "cannot write" in play(session, "P", "K")
    play(session, "P")
    assert session.scene.moment.shot.camera.distance > before


def test_a_broken_terrain_file_shows_its_error_in_the_hud():
    path = Path("mine.toml")
    path.write_text("hurst = 0.5")
    flight = Flight(flyby.World(path, wraps=True), Look())
    session, world = (
        start(FlightScene(SessionState(), flight, TerrainWatcher(path))),
        flight.craft.world,
    )
    path.write_text("hurst = 7 # broken")
    until(lambda: "hurst must be a number from 0.1 to 1" in play(session), "the error")
    play(session, seconds=1)  # longer than a change takes
    assert flight.craft.world is world


def test_a_replay_pauses_seeks_and_keeps_the_mode_chosen():
    take = open_recording(SAMPLE)
    session = start(ReplayScene(SessionState(), take, {}))
    play(session, "P", "B", seconds=1)
    assert session.scene.seconds == 0
    play(session, Click((640, 700)))
    assert session.scene.seconds == pytest.approx(take.duration / 2)
    assert session.frame().view.look.mode == "interpolated"
    assert "The end" in play(session, "P", "Up")
    play(session, "P")
    assert session.scene.seconds == pytest.approx(0.05)


def test_clicking_a_site_lands_there_and_enter_tries_again_after_a_loss():
    session = start(arrive(SessionState(), Journey(ORBIT, 7)))
    site = make_planet(7).sites[2]
    assert site.kind in play(session, Click((5, 5)))
    assert "BEACON" in play(session, Click(Viewport().to_pixels(site.position, SIZE)))
    first = session.scene.flight
    assert (session.scene.name, first.site) == (LANDING, site)

    play(session, "Enter", Wheel(20, (0, 0)), "Right", "Down", seconds=12)
    assert (session.scene.flight, first.phase) == (first, CRASHED)
    assert "OORXX LOST" in play(session)
    assert "OORXX LOST" not in play(session, "Enter")


def test_a_planet_without_a_site_is_a_notice_and_not_the_end():
    session = start()
    session.scene.shared.rocket_radius = 1.0
    assert "no landing site" in play(session, "O")
    assert session.scene.name == "flight"


def test_thousands_of_random_inputs_raise_nothing_and_leave_no_gl_error(monkeypatch):
    monkeypatch.setenv("FLYBY_AUDIO", "null")
    dice, keys = random.Random(1988), sorted(KEY_NAMES)
    weights = [0.1 if key in ("O", "N") else 1 for key in keys]

    def event(size):
        at, by = (dice.uniform(-20, size[0]), dice.uniform(-20, size[1])), (dice.gauss(0, 30),) * 2
        motions = [
            Drag(dice.choice(["left", "right"]), at, by), Click(at), Hover(at),
            Wheel(dice.gauss(0, 3), at), Sticks(*(dice.uniform(-1, 1) for _ in range(3))),
        ]  # fmt: skip
        key = Key(dice.choices(keys, weights)[0], dice.random() < 0.7)
        return dice.choice([key] * 6 + motions)

    flight = FlightScene(SessionState(), Flight(flyby.World(wraps=False), Look()))
    replay = ReplayScene(SessionState(), open_recording(SAMPLE), {})
    orbit, landing, galaxy = (
        arrive(SessionState(), Journey(to, 7)) for to in (ORBIT, LANDING, MAP)
    )
    with Offscreen((1, 1), "fast") as offscreen:
        for scene, frames in (
            (flight, 200),
            (replay, 60),
            (orbit, 30),
            (landing, 60),
            (galaxy, 30),
        ):
            session = start(scene)
            for _ in range(frames):
                if dice.random() < 0.1:
                    offscreen.size = dice.choice([(1, 1), (31, 90), (200, 17), (96, 54), (257, 3)])
                    offscreen.quality = dice.choice(["fast", "fine"])
                for _ in range(8):
                    session.handle(event(offscreen.size))
                session.advance(dice.choice([0, 0.001, 0.016, 0.1, 0.4, 60]), offscreen.size)
                frame = session.frame()
                if dice.random() > 0.12:
                    continue  # most frames here have a new world or picture, which is slow to draw
                picture = offscreen.picture(frame)
                if session.screenshot_wanted:
                    session.save_screenshot(picture, offscreen.quality)
                with offscreen.ctx:
                    assert offscreen.ctx.error == "GL_NO_ERROR"
            session.close()
    takes = [open_recording(path) for path in Path("recordings").glob("*.flight")]
    assert len(takes) > 3
    assert [take.warning for take in takes] == [None] * len(takes)
