"""Landings, meetings and errands, played by keys and clicks without a window."""

import random
from dataclasses import replace
from functools import cache

import pytest

from flyby.hud.cockpit import frame_of
from flyby.hud.game.console import LEAVE, SAY, Console
from flyby.hud.sheet import Sheet
from flyby.model.look import Look
from flyby.planet.galaxy import neighbours
from flyby.planet.logbook import Logbook
from flyby.planet.planet import make_planet
from flyby.recording.reader import open_recording
from flyby.render.offscreen import Offscreen
from flyby.sound.words import Sentence
from flyby.viewer.input.bindings import KEY_NAMES, LANDING, MEETING, ORBIT
from flyby.viewer.input.events import Chord, Click, Hover, Key, Typed, Wheel
from flyby.viewer.scenes import journeys
from flyby.viewer.scenes.journeys import arrive
from flyby.viewer.scenes.scene import Journey, SessionState
from tests.alien.helpers import CHARMS, home_of
from tests.flight.person import BEGINNER, PRACTISED, fly_by_hand
from tests.viewer.helpers import SIZE, play, start, tap

pytestmark = pytest.mark.usefixtures("scratch_folder")
planet_of = cache(make_planet)


@pytest.fixture(autouse=True)
def planets_made_once(monkeypatch):
    monkeypatch.setattr(journeys, "make_planet", planet_of)


class Hands:
    """A landing as `fly_by_hand` sees it, but flown by the session's arrow keys."""

    def __init__(self, session):
        self._session, self._held = session, set()
        self._landing = session.scene.flight

    def __getattr__(self, name):
        return getattr(self._landing, name)

    def steer(self, right, up):
        keys = {"Left": right < 0, "Right": right > 0, "Down": up < 0, "Up": up > 0}
        held = set(filter(keys.get, keys))
        for key in held ^ self._held:
            self._session.handle(Key(key, key in held))
        self._held = held

    def advance(self, seconds):
        self._session.advance(seconds, SIZE)


def begin(to, seed, site=None, **shared):
    return start(arrive(SessionState(**shared), Journey(to, seed, site)))


def wait(session, condition):
    for _ in range(1000):
        if condition():
            return play(session)
        session.advance(0.25, SIZE)
    pytest.fail(play(session))


def listen(session):
    return wait(session, lambda: session.scene.name == MEETING and quiet(session))


def quiet(session):
    return session.scene.landing.alien.silent_for > 0


def land(session):
    """From orbit, by the autopilot and in a hurry."""
    tap(session, "Enter")
    play(session, Wheel(5, (0, 0)))
    tap(session, "F")
    return listen(session)


def say(session, words):
    play(session, Typed(words))
    tap(session, "Enter")
    return wait(session, lambda: session.scene.name != MEETING or quiet(session))


def click(session, *targets):
    places = (Console(Sheet(SIZE)).place(target) for target in targets)  # points are pixels here
    return play(session, *map(Click, places))


def jump(session, seed, to):
    tap(session, "G")
    for _ in range(1 + [star.seed for star in neighbours(seed)].index(to)):
        tap(session, "Right")
    tap(session, "Enter")
    assert f"seed {to} - orbit" in session.scene.title


@pytest.fixture
def meeting():
    session = begin(ORBIT, 7)
    land(session)
    return session


def test_slowing_down_and_touching_nothing_loses_the_oorxx_and_enter_starts_at_the_funnel():
    session = begin(LANDING, 7)
    tap(session, "-")
    tap(session, "-")
    first = session.scene.flight
    assert "Scrapes wore its hull through" in wait(session, lambda: first.lost)
    assert "HULL" in tap(session, "Enter")
    second = session.scene.flight
    assert second.craft.world.terrain_at(second.craft.distance + 250).name == "funnel"
    assert second.seconds >= first.seconds


def test_a_beginner_lands_at_an_easy_site_by_the_keys_and_the_best_time_is_kept(logbook_file):
    planet, times = planet_of(3), []
    site = min(planet.sites, key=lambda site: site.difficulty)
    for skill, notches, verdict in [
        (BEGINNER, 0, "Your first landing here"),
        (PRACTISED, 1, "Your best, by"),
        (PRACTISED, 0, "behind your best"),
    ]:
        session = begin(LANDING, 3, planet.sites.index(site), logbook=Logbook(logbook_file))
        play(session, Wheel(notches, (0, 0)))
        fly_by_hand(Hands(session), *skill)
        assert verdict in wait(session, lambda at=session: at.scene.name == MEETING)
        times.append(session.scene.landing.seconds)
        assert Logbook(logbook_file).best_time(planet, site) == pytest.approx(min(times), abs=0.01)
    assert "Oorxx 0:" in tap(session, "Esc")
    assert "landed in 0:" in tap(session, "G")


def test_the_autopilot_sets_no_time(meeting):
    assert "no time is logged" in play(meeting)
    assert not meeting.scene.shared.logbook.page(7).times


def test_a_sentence_is_clicked_together_and_answered(meeting):
    assert "THE ANTENNA SAYS" in play(meeting)
    assert "missile" in play(meeting, Hover(Console(Sheet(SIZE)).place("missile")))
    click(meeting, "bad", "howdy", "friend", 0, 5, SAY)
    assert "You said: howdy friend" in listen(meeting)
    assert "It trusts you" in play(meeting)
    click(meeting, LEAVE)
    assert meeting.scene.name == ORBIT


def test_letters_are_text_and_not_controls(meeting):
    for letter in "HOMB":
        play(meeting, Key(letter), Typed(letter), Key(letter, False))
    assert "No symbol begins so" in play(meeting)
    assert "home" in play(meeting, Chord("Backspace"))
    tap(meeting, "Tab")
    assert "teleport    trap    time" in play(meeting, Typed("t"))
    assert meeting.scene.draft.symbols == ["home"]
    tap(meeting, "F1")
    tap(meeting, "Esc")
    assert meeting.scene.name == MEETING
    tap(meeting, "Esc")
    assert (meeting.scene.name, meeting.closing) == (ORBIT, False)


def test_a_gamepad_can_talk(meeting):
    for name in ["Right"] * 7 + ["Enter", "Up", "Enter", "B", "Enter"]:
        play(meeting, Key(name, on_pad=True), Key(name, False, True))
    assert "You said: howdy" in play(meeting)
    play(meeting, Key("O", on_pad=True))
    assert meeting.scene.name == ORBIT


def test_random_input_in_windows_of_any_shape_raises_nothing():
    session, dice = begin(ORBIT, 7, look=Look(retro=True)), random.Random(16)
    land(session)
    scene, keys = session.scene, sorted(KEY_NAMES - {"Esc", "F12"})
    with Offscreen(SIZE, "fast") as offscreen:
        for size in [(1, 1), (31, 90), (200, 17), (257, 3), (320, 180)]:
            for _ in range(60):
                at = (dice.uniform(-9, size[0]), dice.uniform(0, size[1]))
                letter = Typed(dice.choice("aeinost ?1砂"))
                key = Key(dice.choice(keys))
                session.handle(dice.choice([Click(at), Hover(at), letter, key, Chord("Backspace")]))
                scene.shared.journey = None
                session.advance(0.2, size)
                frame = session.frame()
            offscreen.size = size
            for shown in frame, frame_of(scene.moment, size, hud=True):
                assert offscreen.picture(shown).shape == (size[1], size[0], 3)


def test_a_recording_goes_on_through_the_meeting(tmp_path):
    session = begin(LANDING, 7, look=Look(retro=True))
    play(session, "R", "F", Wheel(5, (0, 0)))
    listen(session)
    say(session, "howdy")
    last = session.scene.moment
    session.close()
    take = open_recording(next(tmp_path.glob("recordings/*.flight")))
    end = take.at(take.duration)
    assert end.landing.greeting == last.landing.greeting == ("you", "help", "me", "?")
    coming = (take.at(take.duration * step / 100) for step in range(100))
    assert any(m.shot.face and m.shot.face.away == m.landing.remaining > 0 for m in coming)
    assert replace(end.shot.face, mood=0) == replace(last.shot.face, mood=0)


def test_a_terrain_file_lasts_through_orbit_into_flights_and_landings(tmp_path):
    (path := tmp_path / "own.toml").write_text(
        'name = "own"\nbase = "desert"\n[colours]\nrock = "#00ff00"\n'
    )
    session = begin(ORBIT, 7, terrain=str(path))
    tap(session, "Space")
    assert session.scene.title.startswith("own")
    tap(session, "O")
    tap(session, "Enter")
    for landing in session.scene.flight, session.scene.flight.again():
        world = landing.craft.world
        assert world.terrain_at(0).name == "own"
        assert world.terrain_at(3000).colours.rock == "#00ff00"


def test_two_errands_are_paid_and_the_ship_says_all_ten_sentences(monkeypatch):
    heard = []
    monkeypatch.setattr("flyby.viewer.sounds.Sounds.play", lambda _, m, c, t: heard.extend(c))
    session = begin(ORBIT, 7)
    tap(session, "V")
    tap(session, "V")
    land(session)
    say(session, "howdy")
    ride = session.scene.talk
    assert f"taken to {ride.there.traits.name}" in say(session, "you want ?")
    say(session, "teleport")
    assert "aboard: the antenna" in wait(session, lambda: session.scene.name == ORBIT)
    jump(session, 7, ride.there.seed)
    assert f"paid with the way to {ride.way.traits.name}" in land(session)
    say(session, "bye")
    wait(session, lambda: session.scene.name == ORBIT)
    assert f"KNOWN PLANETS | {ride.way.traits.name}" in tap(session, "G")

    home = home_of("croolis-ulv")
    session = begin(ORBIT, home)
    land(session)
    feud = session.scene.talk
    say(session, CHARMS["fierce"])
    assert f"wants {feud.there.traits.name} destroyed" in say(session, "you want ?")
    tap(session, "Esc")
    jump(session, home, feud.there.seed)
    tap(session, "X")
    tap(session, "X")
    jump(session, feud.there.seed, home)
    assert f"told you the way to {feud.way.traits.name}" in land(session)

    session = begin(ORBIT, 7)  # which is defended
    tap(session, "Space")
    tap(session, "O")
    tap(session, "Enter")
    play(session, "Up")
    assert "defences found it" in wait(session, lambda: session.scene.flight.lost)
    spoken = {" ".join(call.words) for call in heard if call.voice == "ship"}
    assert spoken == {sentence.lower() for sentence in Sentence}


def test_the_landings_result_is_told_and_then_leaves():
    session = begin(LANDING, 7)
    play(session, "F")
    assert "Landed in" in wait(session, lambda: session.scene.name == MEETING)
    assert "Landed in" not in play(session, seconds=8)
