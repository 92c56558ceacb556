"""What each step shows is what the engine grows."""

from dataclasses import replace

import numpy as np
import pytest

import flyby
from flyby.lab import lesson
from flyby.lab.design import FIRST_TERRAIN, RULES
from flyby.lab.pen import unhidden
from flyby.lab.section import Section, measured_hurst
from flyby.viewer.input.events import Hover, Wheel
from tests.lab.student import SEED, Student


@pytest.mark.parametrize("name", flyby.TERRAINS)
@pytest.mark.parametrize("k", [-40, 3, 10**9])
def test_the_ten_curves_are_the_worlds_own(name, k):
    world, section = flyby.World(name, SEED, wraps=True), Section(flyby.TERRAINS[name], SEED, k)
    assert np.array_equal(section.curves(), [world.curve(k + i) for i in range(10)])
    assert np.array_equal(section.curves(2)[4], world.steps(k + 4)["round 2"])


def test_the_arrows_go_through_every_stage_of_world_steps_and_back():
    student, steps = Student(), flyby.World(FIRST_TERRAIN, SEED, wraps=True).steps(3)
    stages = [steps[name] for name in steps if name == "outline" or name.startswith("round")]
    stages.append(steps["gullies"])
    for key, wanted in (("Right", stages[1:]), ("Left", stages[-2::-1])):
        for stage in wanted:
            before = student.state.curve
            student.tap(key)
            assert not np.array_equal(student.state.curve, stage), "it jumped"
            assert np.abs(student.state.curve - before).max() < 0.5 * np.abs(stage - before).max()
            student.wait()
            assert np.array_equal(student.state.curve, stage)


def test_a_round_can_be_chosen_played_again_and_seen_on_another_curve():
    student, world = Student(), flyby.World(FIRST_TERRAIN, SEED, wraps=True)
    student.step(2)
    student.click("round 3")
    student.wait()
    assert np.array_equal(student.state.curve, world.steps(3)["round 3"])
    student.tap("Up")
    assert np.array_equal(student.state.curve, world.steps(4)["round 3"])
    student.tap("Space")
    assert student.lab.plot.caption.startswith("Round 1 of")


def test_an_inter_curve_is_chosen_by_its_slider():
    student = Student()
    student.step(6)
    student.drag("inter-curve", (300, 0))
    assert student.lab.plot.caption.startswith("Inter-curve 50 of 50")
    assert np.array_equal(
        student.state.section.strip[:51],
        flyby.World(FIRST_TERRAIN, SEED, wraps=True).rows(3 * 51, 51),
    )


def test_a_round_moves_its_midpoints_and_leaves_the_earlier_points():
    section = Section(FIRST_TERRAIN, SEED, 3)
    assert [len(section.midpoints(number)) for number in (1, 2, 3)] == [7, 14, 28]
    moved = np.abs(section.curve(2) - section.curve(1))
    old, new = (moved[section.midpoints(number).round().astype(int)] for number in (1, 2))
    assert new.mean() > 20 * old.mean()


@pytest.mark.parametrize("hurst", [0.3, 0.5, 0.7, 0.9])
def test_the_measured_h_is_near_the_one_that_is_set(hurst):
    section = Section(replace(FIRST_TERRAIN, hurst=hurst), SEED, 3)
    assert measured_hurst(section.bumps) == pytest.approx(hurst, abs=0.12)


def test_ground_with_no_roughness_has_no_h():
    assert measured_hurst(Section(replace(FIRST_TERRAIN, roughness=0), SEED, 3).bumps) is None


def test_the_1988_view_zooms_a_near_curve_and_shrinks_a_far_one():
    student = Student()
    student.step(4)
    for button, caption in [
        ("Shrunk", "Shrunk: 256 samples get 154 pixels"),
        ("One to one", "256 samples get 256 pixels"),
        ("Zoomed", "Zoomed: 128 samples fill all 256 pixels"),
    ]:
        student.click(button)
        assert student.lab.plot.caption == caption
    student.drag("craft", (64 * student.lab.plot.chart.scale[0], 0))
    assert student.page.inset.shot.camera.x == pytest.approx(320, abs=1)


def test_a_peak_hides_the_line_behind_it():
    xs = np.arange(100.0)
    near, far = np.where(abs(xs - 50) < 10, 10.0, 90.0), np.full(100, 50.0)
    first, second = unhidden([np.stack([xs, ys], 1) for ys in (near, far)])
    assert first.all()
    assert np.array_equal(second, near > far)


def test_shadows_fall_away_from_the_sun_and_grow_as_it_sinks():
    peak = flyby.Terrain(
        heights=(5, 5, 5, 120, 5, 5, 5), spread=(0,) * 7, roughness=0, meander=0, wander=0
    )
    section = Section(peak, SEED, 3)

    def shaded(*sun):
        return np.flatnonzero(section.shade(sun)[0] > section.curve())

    assert shaded(90, 35).max() < 256 < shaded(-90, 35).min()
    assert len(shaded(90, 30)) > len(shaded(90, 45)) > len(shaded(90, 80)) == 0


def test_the_sun_can_be_dragged_and_the_shadows_switched_off():
    student = Student()
    student.step(8)
    student.drag("sun", (500, 80))
    azimuth, elevation = student.page.inset.shot.look.sun
    assert (azimuth, elevation < 26) == (90, True)
    assert student.page.inset.shot.look.shadows
    student.click("Shadows")
    student.click("Open land")
    shot = student.page.inset.shot
    assert (shot.look.shadows, shot.world.wraps) == (False, False)
    assert student.lab.plot.caption.startswith("0 of 512")


def test_the_wheel_zooms_the_plot_about_the_pointer_until_the_next_step():
    student = Student()
    chart = student.lab.plot.chart
    student.do(Hover(at := chart.at(150, 20)), frames=2)
    scale = chart.scale[0]
    student.do(Wheel(3, at), frames=3)
    assert chart.scale[0] == pytest.approx(scale * 1.25**3)
    assert student.state.pointed == 150
    assert "vertex 6" not in student.lab.gui.places
    student.step(3)
    assert chart.scale[0] == scale


def extreme(end):
    keys = {key: getattr(rule, end) for key, rule in RULES.items() if rule.kind == "number"}
    keys = {key: value for key, value in keys.items() if hasattr(FIRST_TERRAIN, key)}
    lists = {key: (getattr(RULES[key], end),) * 7 for key in ("heights", "spread")}
    return replace(FIRST_TERRAIN, **keys, **lists, positions=(0, 8, 16, 24, 32, 40, 48))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("terrain", "size"),
    [
        (extreme("low"), (960, 540)),
        (extreme("high"), (960, 540)),
        (FIRST_TERRAIN, (16, 16)),
        (FIRST_TERRAIN, (400, 900)),
    ],
)
def test_every_step_holds_at_the_limits_of_the_keys_and_of_the_window(terrain, size):
    student = Student(terrain=terrain, size=size)
    for number, step in enumerate(lesson.STEPS, 1):
        student.do(Hover((0.7 * size[0], 0.8 * size[1])))
        student.step(number)
        assert student.session.scene.title.endswith(step.title)
        assert np.isfinite(np.frombuffer(student.page.vertices, "f4").reshape(-1, 5)[:, :2]).all()


def test_the_last_step_shows_the_curve_of_open_land_and_its_slider_carves_it():
    student = Student(terrain=replace(flyby.TERRAINS["mountains"], erosion=0))
    student.step(len(lesson.STEPS))
    state = student.state
    state.lesson.unfolded = 1.0
    assert np.array_equal(state.curve, state.section.curve())
    student.click("erosion")
    assert 0.2 < state.design.terrain.erosion < 1
    world = flyby.World(state.design.terrain, SEED)
    assert np.allclose(state.curve, world.curve(state.k), atol=1e-4)
    assert np.allclose(state.section.carved[0], world.steps(state.k)["gullies"], atol=1e-4)
    assert student.page.inset.shot.world.description == world.description
