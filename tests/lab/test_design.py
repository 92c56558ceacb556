"""Designing a terrain: the controls, undoing, saving and leaving."""

import tomllib
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import flyby
from flyby.flight.flight import Flight
from flyby.ground.terrains.file import read_terrain, to_toml
from flyby.lab import lesson
from flyby.lab.design import FIRST_TERRAIN, RULES, Design, value_of
from flyby.model.look import Look
from flyby.recording.reader import open_recording
from flyby.viewer.input.events import LEFT, RIGHT, Drag, Key
from flyby.viewer.scenes.flying import FlightScene
from flyby.viewer.scenes.journeys import arrive
from flyby.viewer.scenes.replay import ReplayScene
from flyby.viewer.scenes.scene import Journey, SessionState
from tests.lab.student import SEED, Student
from tests.viewer.helpers import SAMPLE

CANYON = flyby.TERRAINS["canyon"]


def kept():
    return [read_terrain(path) for path in sorted(Path("recordings").glob("*.toml"))]


@pytest.fixture
def student():
    """With one change made to the canyon."""
    student = Student(terrain=CANYON)
    student.step(2)
    student.click("hurst", 0.3)
    assert student.terrain.hurst < 0.5
    return student


def test_a_dragged_vertex_keeps_under_the_pointer_in_the_same_frame():
    student = Student()
    student.press(start := student.place("vertex 2"))
    student.do(Drag(LEFT, end := (start[0] - 20, start[1] - 60), (0, 0)))
    assert student.place("vertex 2") == pytest.approx(end, abs=4)
    changed = np.not_equal(student.terrain.heights, FIRST_TERRAIN.heights)
    assert np.flatnonzero(changed).tolist() == [2]


def test_a_vertex_stops_at_its_neighbour_and_at_its_limit():
    student = Student()
    student.drag("vertex 2", (500, -2000))
    assert (student.terrain.positions[2:4], student.terrain.heights[2]) == ((248, 256), 200)


def test_the_plot_follows_a_slider_in_the_same_frame():
    student = Student()
    student.step(2)
    student.press(student.place("roughness", 0.8))
    assert student.terrain.roughness > 25
    move = student.state.section.mean_move(7)
    assert student.lab.plot.caption.endswith(f"move by {move:.2g} on average")


def test_every_key_of_a_terrain_file_has_a_control_in_every_step():
    table = tomllib.loads(to_toml(CANYON))
    keys = {*table, *table["colours"]} - {"version", "colours"}
    student = Student()
    student.click("Every other key")
    for number in range(1, len(lesson.STEPS) + 1):
        student.step(number)
        assert keys <= set(student.lab.gui.places)


def test_each_slider_spans_its_keys_declared_range():
    student = Student()
    student.step(3)
    for key in lesson.RELIEF.keys:
        for by, end in ((300, RULES[key].high), (-300, RULES[key].low)):
            student.drag(key, (by, 0))
            assert value_of(student.terrain, key) == end


def test_a_number_or_a_colour_can_be_typed_and_its_keys_are_not_controls(student):
    student.click("roughness", ctrl=True)
    student.do(Key("7"), Key("7", False))
    student.type("7.5")
    student.strike("Enter")
    assert (student.terrain.roughness, student.state.lesson.step) == (7.5, lesson.MIDPOINTS)
    student.step(7)
    student.click("deep in hex")
    student.type("#FF8000")
    student.strike("Enter")
    assert student.terrain.colours.deep == "#ff8000"


def test_a_colour_is_picked_beside_the_picture_and_not_over_it(student):
    student.step(7)
    student.click("snow")
    assert student.lab.gui.places["picker"][1][0] < student.lab.boxes["depth"].left
    student.click("picker", 0.8)
    assert student.terrain.colours.snow not in (CANYON.colours.snow, "#ffffff")
    student.strike("Esc")
    assert not student.session.closing


def test_a_distribution_is_picked_from_a_list(student):
    student.click("distribution")
    x, y = student.place("distribution")
    student.drag((x, y + 50), (0, 0))
    assert student.terrain.distribution != CANYON.distribution


def test_the_snow_line_is_dragged_to_a_height():
    student = Student()
    student.step(7)
    start = student.place("snow_from line")
    student.drag(start, (0, student.lab.plot.chart.at(0, 20)[1] - start[1]))
    assert student.terrain.colours.snow_from == 20


def test_a_right_click_puts_one_key_back(student):
    student.click("roughness", 0.9)
    student.click("hurst", button=RIGHT)
    assert student.terrain == replace(CANYON, roughness=student.terrain.roughness) != CANYON


def test_undo_takes_a_whole_drag_and_a_reset_can_be_undone(student):
    first = student.terrain
    student.drag("vertex 1", (10, 30))
    second = student.terrain
    assert second != first
    student.click("Reset")
    assert student.terrain == CANYON
    for chord, terrain in [("Z", second), ("Z", first), ("Z", CANYON), ("Z", CANYON), ("Y", first)]:
        student.strike(f"Ctrl+{chord}")
        assert student.terrain == terrain


def test_another_terrain_can_be_started_from():
    student = Student()
    student.click("start from")
    student.click("desert")
    assert student.terrain == flyby.TERRAINS["desert"]


def test_esc_closes_a_list_and_not_the_window():
    student = Student()
    student.click("start from")
    student.strike("Esc")
    assert not student.session.closing
    assert "desert" not in student.lab.gui.places


def test_a_saved_file_holds_only_what_differs_from_its_base(student):
    student.save("gorge é")
    table = tomllib.loads(Path("gorge é.toml").read_text(encoding="utf-8"))
    assert table == {"version": 3, "base": "canyon", "hurst": student.terrain.hurst}
    assert read_terrain(Path("gorge é.toml")) == replace(student.terrain, name="gorge é")
    student.session.close()
    assert (student.told, kept()) == (["Saved gorge é.toml"], [])


def test_text_is_saved_as_text():
    design = Design(FIRST_TERRAIN)
    design.set("name", 'a "b" \\ # [c] 山 🏔')
    design.save(Path("a.toml"))
    assert read_terrain(Path("a.toml")) == design.terrain


def test_only_a_click_on_replace_replaces_another_file(student):
    (path := Path("theirs.toml")).write_text("precious")
    student.save("theirs")
    student.strike("Enter")
    assert "theirs.toml is there already" in student.lab.saving.warning
    assert path.read_text() == "precious"
    student.click("Replace it")
    assert read_terrain(path).hurst == student.terrain.hurst


def test_a_double_click_on_save_replaces_nothing(student):
    (path := Path("theirs.toml")).write_text("precious")
    student.strike("Ctrl+S")
    student.type("theirs")
    at = student.place("Save it")
    for _ in range(2):
        student.drag(at, (0, 0))
    assert path.read_text() == "precious"
    student.strike("Esc")


def test_its_own_file_is_replaced_unasked_until_someone_else_edits_it(student):
    student.save("mine")
    student.click("hurst", 0.6)
    student.save("mine")
    path = Path("mine.toml")
    assert read_terrain(path).hurst == student.terrain.hurst
    path.write_text(edited := path.read_text() + "# a note\n")
    student.save("mine")
    assert path.read_text() == edited
    student.strike("Esc")
    assert not (student.lab.saving.open or student.session.closing)


@pytest.mark.parametrize("name", ["nowhere/a", "x" * 300])
def test_a_save_that_fails_says_why_and_can_be_tried_again(student, name):
    student.save(name)
    assert student.lab.saving.warning.startswith("cannot write")
    student.type('"a.toml"')  # as Windows copies a path
    student.strike("Enter")
    assert student.told == ["Saved a.toml"]


def test_closing_keeps_unsaved_changes(student):
    student.session.close()
    assert [terrain.hurst for terrain in kept()] == [student.terrain.hurst]
    assert student.told[0].startswith("Your terrain is kept as recordings")


def test_changes_that_cannot_be_written_are_printed(student):
    Path("recordings").write_text("in the way")
    student.session.close()
    assert f"hurst = {student.terrain.hurst}" in student.told[0]


def test_looking_leaves_no_file():
    student = Student()
    student.click("vertex 3")
    student.session.close()
    assert list(Path().iterdir()) == []


def test_f_flies_the_design_and_l_comes_back_to_its_history(student):
    for across in (0.5, 0.7):
        student.click("roughness", across)
        design = student.terrain
        student.tap("F")
        shot = student.session.scene.moment.shot
        assert (shot.world.terrain_at(shot.camera.distance), shot.world.seed) == (design, SEED)
        student.tap("L")
        assert student.state.design.can_undo
    assert [terrain.roughness for terrain in kept()] == [design.roughness]


def test_l_opens_the_ground_ahead_and_goes_back_to_the_same_place():
    scene = FlightScene(SessionState(), Flight(flyby.World("desert", "torka", wraps=True), Look()))
    student = Student(scene)
    student.do(frames=30)
    before = scene.moment
    student.tap("L")
    assert (student.terrain.name, student.state.seed) == ("desert", "torka")
    assert 100 < student.state.section.distance - before.shot.camera.distance < 160
    student.wait()
    student.drag("vertex 1", (0, -30))
    student.do(Key("L"))
    student.session.advance(0.0, student.size)
    assert student.session.scene is scene
    assert scene.moment.shot == before.shot
    assert len(kept()) == 1


def test_f_puts_the_design_and_its_sun_under_the_flight_that_the_lab_came_from():
    scene = FlightScene(SessionState(), Flight(flyby.World("desert", "torka", wraps=True), Look()))
    student = Student(scene)
    student.do(frames=30)
    before = scene.moment.shot.camera
    student.tap("L")
    student.step(8)
    student.click("sun's height", 0.8)
    student.click("haze", 0.9)
    design, sun = student.terrain, student.state.sun
    student.tap("F")
    shot = student.session.scene.moment.shot
    assert 0 <= shot.camera.distance - before.distance < 20
    assert (shot.world.terrain_at(shot.camera.distance), shot.look.sun) == (design, sun)


@pytest.mark.parametrize("kind", ["landing", "replay"])
def test_l_comes_back_to_a_landing_or_a_replay(kind):
    if kind == "landing":
        scene = arrive(SessionState(), Journey(kind, SEED))
    else:
        scene = ReplayScene(SessionState(), open_recording(SAMPLE), {})
    student = Student(scene)
    student.do(frames=5)
    before = scene.moment.shot
    student.tap("L")
    assert student.terrain == before.world.terrain_at(before.camera.distance)
    student.do(Key("L"))
    student.session.advance(0.0, student.size)
    assert student.session.scene is scene
    assert scene.moment.shot.camera == before.camera
