"""Linear light and depth, read back with the OpenEXR library."""

from functools import partial
from pathlib import Path

import numpy as np
import OpenEXR
import pytest

import flyby
from tests.recording.helpers import WORLD, pose, text_of
from tests.sound.helpers import run_flyby

SIZE = (96, 54)
CAMERAS = [flyby.Camera(256, 160, 30 * n, pitch=-8, yaw=4 * n) for n in range(3)]


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def read(path):
    channels = OpenEXR.File(str(path), separate_channels=True).channels()
    assert {name: each.pixels.dtype.name for name, each in channels.items()} == {
        **dict.fromkeys("RGB", "float16"),
        "Z": "float32",
    }
    return np.dstack([channels[name].pixels for name in "RGB"]).astype(float), channels["Z"].pixels


@pytest.mark.parametrize("quality", ["fast", "fine"])
def test_each_frame_has_the_renderers_depth_and_the_light_of_its_picture(quality):
    flyby.film(WORLD, CAMERAS[:2], "\u00e9-%04d.exr", size=SIZE, quality=quality)
    with flyby.Renderer(SIZE, quality) as renderer:
        for n, camera in enumerate(CAMERAS[:2]):
            light, depth = read(f"\u00e9-{n:04}.exr")
            assert np.array_equal(depth, renderer.depth(WORLD, camera))
            assert (np.isinf(depth[0]).all(), np.isfinite(depth[-1]).all()) == (True, True)
            shown = renderer.render(WORLD, camera, clock=n / 60)
            assert np.corrcoef(np.log(light + 1e-3).ravel(), shown.ravel())[0, 1] > 0.95


def test_the_light_is_linear_and_goes_beyond_white():
    for stops in (0, 3):
        flyby.film(WORLD, CAMERAS[0], f"{stops}.exr", size=SIZE, exposure=stops)
    plain, bright = read("0.exr")[0], read("3.exr")[0]
    assert bright == pytest.approx(8 * plain, rel=0.002, abs=1e-4)
    assert 2 < bright.max() < np.inf


def test_a_shutter_blurs_the_light_and_keeps_its_sum_and_the_frames_depth():
    for shutter in (0, 360):
        flyby.film(WORLD, CAMERAS, f"{shutter}-%d.exr", size=SIZE, shutter=shutter)
    (sharp, depth), (blurred, same) = read("0-1.exr"), read("360-1.exr")
    assert np.array_equal(depth, same)
    assert blurred.mean() == pytest.approx(sharp.mean(), rel=0.03)
    assert np.abs(np.diff(blurred, axis=1)).mean() < 0.7 * np.abs(np.diff(sharp, axis=1)).mean()


def test_the_command_writes_them_and_refuses_what_they_cannot_hold(monkeypatch, capfd):
    Path("a.flight").write_text(text_of(pose(0), pose(1)))
    flags = ("--size", "32x18", "--quality", "fast", "--fps", 2, "-o", "%d.exr")
    render = partial(run_flyby, monkeypatch, capfd, "render", "a.flight", *flags)
    for flag in ("--retro", "--hud"):
        status, _, said = render(flag)
        assert (status, "EXR" in said, list(Path().glob("*.exr"))) == (2, True, [])
    assert render()[0] == 0
    assert [read(path)[0].shape for path in Path().glob("*.exr")] == [(18, 32, 3)] * 2
