import json
import shutil

import numpy as np
import pytest
from PIL import Image

from flyby import Camera, FlybyError, World
from flyby.model.look import Look
from flyby.model.moment import Moment
from flyby.model.shot import Shot
from flyby.recording.keyframes import keyframed, save_keyframes
from flyby.recording.reader import open_recording
from flyby.recording.screenshot import open_screenshot, save_screenshot
from flyby.recording.writer import Recorder
from tests.ground.heightmap.helpers import hills

PICTURE = np.zeros((4, 4, 3), np.uint8)


def shot(world):
    return Shot(world, Camera(100, 900, 100), Look())


def record(path, *worlds):
    with Recorder(path) as recorder:
        for second, world in enumerate(worlds):
            recorder.write(second, Moment(shot(world)))
    assert not recorder.failure


KINDS = {
    "a.flight": (lambda p, w: record(p, w), lambda p: open_recording(p).at(0)),
    "keys.flight": (
        lambda p, w: save_keyframes(p, {0: shot(w)}),
        lambda p: open_recording(p).at(0),
    ),
    "a.png": (
        lambda p, w: save_screenshot(p, PICTURE, Moment(shot(w))),
        lambda p: open_screenshot(p).moment,
    ),
}


@pytest.fixture
def world(tmp_path):
    (tmp_path / "trip/flights").mkdir(parents=True)
    np.save(tmp_path / "trip/Mont Ténèbre.npy", hills())
    Image.new("RGB", (8, 8), "red").save(tmp_path / "trip/map.jpg")
    options = {"spacing": 20, "exaggerate": 1.5, "heights": (0, 900), "sea": 100}
    image = tmp_path / "trip/map.jpg"
    return World.from_heightmap(
        tmp_path / "trip/Mont Ténèbre.npy", "canyon", 4, image=image, **options
    )


@pytest.mark.parametrize("name", KINDS)
def test_the_ground_is_found_when_both_are_moved_and_its_loss_is_named(tmp_path, world, name):
    save, load = KINDS[name]
    save(tmp_path / "trip/flights" / name, world)
    assert str(tmp_path).encode() not in (tmp_path / "trip/flights" / name).read_bytes()
    moved = (tmp_path / "trip").rename(tmp_path / "moved")
    path, ground = moved / "flights" / name, moved / "Mont Ténèbre.npy"
    shown = load(path).shot.world
    assert np.array_equal(shown.tile(-50, -50, 200), world.tile(-50, -50, 200))
    assert np.array_equal(shown.colours(9, 2), world.colours(9, 2))

    beside = shutil.move(ground, path.parent)
    assert load(path).shot.world.height(9, 9) == world.height(9, 9)
    np.save(beside, hills() + 1)
    with pytest.raises(FlybyError, match=r"ground has changed: .*Ténèbre"):
        load(path)
    path.with_name(ground.name).unlink()
    with pytest.raises(FlybyError, match=r"ground is missing: .*Ténèbre"):
        load(path)


def test_a_flight_may_leave_a_heightmap_and_come_back(tmp_path, world):
    record(tmp_path / "a.flight", world, World("plains", 4), world)
    take = open_recording(tmp_path / "a.flight")
    heights = [take.at(second).shot.world.height(9, 9) for second in range(3)]
    assert heights == [world.height(9, 9), World("plains", 4).height(9, 9), world.height(9, 9)]


def test_an_array_can_be_keyframed_but_a_file_cannot_bring_it_back(tmp_path):
    world = World.from_heightmap(hills(), spacing=30)
    assert keyframed({0: shot(world)}).at(0).shot.world.description == world.description
    save_screenshot(tmp_path / "a.png", PICTURE, Moment(shot(world)))
    with pytest.raises(FlybyError, match="was an array"):
        open_screenshot(tmp_path / "a.png")


@pytest.mark.parametrize(
    "ground",
    [7, {}, {"files": "a"}, {"files": [{"path": 1, "sha256": ""}]}, {"files": [], "spacng": 1}],
)
def test_a_mistyped_ground_is_refused_with_its_line(tmp_path, ground):
    record(path := tmp_path / "a.flight", World())
    header, *rest = path.read_text().splitlines()
    path.write_text("\n".join([json.dumps(json.loads(header) | {"ground": ground}), *rest]))
    with pytest.raises(FlybyError, match="line 1"):
        open_recording(path)
