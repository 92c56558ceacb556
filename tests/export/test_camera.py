"""The camera of `flyby render --camera`, read as the glTF specification says."""

import base64
import json
from functools import partial
from pathlib import Path

import numpy as np
import OpenEXR
import pytest
import trimesh
from scipy.spatial.transform import Rotation

from flyby import Camera, World
from flyby.model.lens import make_lens
from flyby.model.shot import Shot
from flyby.recording.keyframes import save_keyframes
from flyby.recording.screenshot import open_screenshot
from tests.recording.helpers import HEADER, text_of
from tests.sound.helpers import run_flyby

QUICK = ("--mode", "wireframe", "--quality", "fast")
X, DISTANCE = 5_000_000, -300
KEYS = (
    {"t": 0, "x": X - 60, "altitude": 420, "distance": DISTANCE - 200, "pitch": -50, "yaw": 20},
    {"t": 1, "x": X + 90, "altitude": 500, "distance": DISTANCE + 200, "pitch": -66, "yaw": 195}
    | {"bank": 25, "fov": 30},
)


@pytest.fixture
def flyby(monkeypatch, capfd, tmp_path):
    monkeypatch.chdir(tmp_path)
    Path("a.flight").write_text(text_of(*KEYS, header=HEADER | {"version": 3}))
    return partial(run_flyby, monkeypatch, capfd)


def animation(path):
    """The document, its times, and each channel's values by what it drives."""
    document = json.loads(Path(path).read_text())
    data = base64.b64decode(document["buffers"][0]["uri"].partition(",")[2])

    def read(number):
        accessor = document["accessors"][number]
        view = document["bufferViews"][accessor["bufferView"]]
        assert "target" not in view  # which is only for vertices
        values = np.frombuffer(data, "<f4", view["byteLength"] // 4, view["byteOffset"])
        return values.reshape(accessor["count"], -1).astype(float)

    (played,) = document["animations"]
    samplers = played["samplers"]
    values = {
        c["target"]["path"]: read(samplers[c["sampler"]]["output"]) for c in played["channels"]
    }
    return document, read(samplers[0]["input"]).ravel(), values


def pixels_of(vertices, document, values, frame, size):
    """Columns and rows, and the depth along the view's axis."""
    turn = Rotation.from_quat(values["rotation"][frame])
    right, up, back = turn.inv().apply(vertices - values["translation"][frame]).T
    lens = document["cameras"][0]["perspective"]
    half = np.tan((values["pointer"][frame, 0] if "pointer" in values else lens["yfov"]) / 2)
    across, down = right / -back / half / lens["aspectRatio"], up / back / half
    return (np.column_stack([across, down]) + 1) / 2 * size, -back


@pytest.mark.parametrize("size", [(96, 54), (40, 64)])
def test_a_tiles_vertices_fall_on_the_pixels_that_flyby_draws_them_at(flyby, size):
    corner = ("--corner", f"{X},{DISTANCE}")
    flyby("export", "--terrain", "canyon", "--seed", 7, "--tile", 33, *corner, "-o", "a.glb")
    vertices = trimesh.load("a.glb", process=False).geometry["canyon"].vertices
    shot = ("a.flight", *QUICK, "--size", "{}x{}".format(*size), "--fps", 5)
    assert flyby("render", *shot, *corner, "--camera", "a.gltf", "-o", "%d.png")[0] == 0
    document, times, values = animation("a.gltf")
    assert times == pytest.approx(np.arange(5) / 5)
    assert document["extensionsUsed"] == ["KHR_animation_pointer"]
    assert np.vecdot(values["rotation"][1:], values["rotation"][:-1]).min() > 0
    for frame in range(5):
        shot = open_screenshot(f"{frame}.png").moment.shot
        x, distance = X + vertices[:, 0], DISTANCE - vertices[:, 2]
        places = np.column_stack([x, vertices[:, 1], distance])
        eye = (shot.camera.x, shot.camera.altitude, shot.camera.distance)
        drawn = (places - eye) @ make_lens(shot.camera, size).to_pixel
        found, depths = pixels_of(vertices, document, values, frame, size)
        assert found == pytest.approx(drawn[:, :2] / drawn[:, 2:], abs=0.01)
        assert depths == pytest.approx(drawn[:, 2], abs=0.01)


def test_a_tiles_vertices_lie_on_the_ground_in_the_films_own_depth(flyby):
    corner = ("--corner", f"{X},{DISTANCE}")
    tile = ("--terrain", "canyon", "--seed", 7, "--tile", 65)
    flyby("export", *tile, *corner, "-o", "a.glb")
    vertices = trimesh.load("a.glb", process=False).geometry["canyon"].vertices
    world, size = World("canyon", 7), (320, 180)
    heights = world.height(X + vertices[:, 0], DISTANCE - vertices[:, 2])
    dry = vertices[abs(heights - vertices[:, 1]) < 0.01]
    middle = (X + 32, heights.mean(), DISTANCE + 32)
    keys = {
        t: Shot(world, Camera(X + x, heights.max() + 90, DISTANCE - 30, bank=x).looking_at(*middle))
        for t, x in ((0, -20), (1, 90))
    }
    save_keyframes("b.flight", keys)
    shot = ("b.flight", "--size", "320x180", "--fps", 2, "--camera", "a.gltf", *corner)
    flyby("render", *shot, "-o", "%d.exr")
    document, _, values = animation("a.gltf")
    for frame in range(2):
        drawn = OpenEXR.File(f"{frame}.exr").channels()["Z"].pixels
        pixels, depths = pixels_of(dry, document, values, frame, size)
        inside = ((pixels > 4) & (pixels < np.subtract(size, 4))).all(axis=1)
        columns, rows = pixels[inside].astype(int).T
        there, *beside = (
            np.median(abs(drawn[rows + down, columns + right] - depths[inside]))
            for right, down in ((0, 0), (1, 0), (-1, 0), (0, 1), (0, -1))
        )
        assert inside.sum() > 1000
        assert there < min(0.3, *beside)


def test_a_picture_has_a_camera_that_stands_still_in_either_kind_of_file(flyby):
    for name in ("a.gltf", "a.glb"):
        flyby("render", "a.flight", *QUICK, "--size", "8x8", "--camera", name, "-o", "a.png")
    document, times, values = animation("a.gltf")
    assert document["nodes"][0]["translation"] == [X - 60, 420, 200 - DISTANCE]
    assert (times.tolist(), set(values)) == ([0], {"translation", "rotation"})
    assert Path("a.glb").read_bytes().startswith(b"glTF")


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--camera a.fbx", ".gltf"),
        ("--camera none/a.gltf", "cannot write"),
        ("--camera a.gltf --retro", "retro picture"),
        ("--corner 0,0", "without --camera"),
    ],
)
def test_a_camera_that_cannot_be_written_is_refused_before_the_film(flyby, flags, words):
    status, _, said = flyby("render", "a.flight", *QUICK, *flags.split(), "-o", "a.mp4")
    assert (status, words in said, list(Path().iterdir())) == (2, True, [Path("a.flight")])
