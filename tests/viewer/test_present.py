"""A picture on its way to a window: copied, or enlarged."""

import sys

import numpy as np
import pytest
from PIL import Image

from tests.desktop import run

# A slanted edge between two colours, at the window's size and at half of it.
CODE = """
import sys, glfw, numpy as np
from flyby.render.gl.resources import Canvas
from flyby.render.stage import Stage
from flyby.viewer.software import SoftwarePresenter
from flyby.viewer.window import Window

size = 512, 256
window = Window(size)
ctx, shown = window.ctx, {}
ctx.screen.viewport = ctx.screen.scissor = (0, 0, *size)
y, x = np.mgrid[:256, :512]
truth = np.where((y > 40 + 0.3 * x)[..., None], [90, 40, 10, 0], [120, 190, 250, 0])
small = truth.reshape(128, 2, 256, 2, 4).mean((1, 3))
ways = {"card": Stage(ctx)._fill, "software": SoftwarePresenter(ctx, glfw.get_proc_address)}
for name, pixels in ("same", truth), ("enlarged", small):
    canvas = Canvas(ctx)
    canvas.sized(pixels.shape[1::-1])
    canvas.texture.write(pixels.astype(np.uint8))
    for way, present in ways.items():
        ctx.screen.clear()
        present(canvas, ctx.screen, size)
        rows = np.frombuffer(ctx.screen.read(), np.uint8).reshape(256, 512, 3)
        shown[f"{way} {name}"] = rows[::-1]
np.savez(sys.argv[1], truth=truth[..., :3], small=small[..., :3], **shown)
"""


@pytest.mark.parametrize("version", ["4.5", "3.3"])
def test_a_copy_is_exact_and_an_enlarged_edge_is_truer_than_bilinear(display, tmp_path, version):
    path = tmp_path / "shown.npz"
    driver = {"DISPLAY": display, "MESA_GL_VERSION_OVERRIDE": version}
    result = run("-c", CODE, str(path), command=[sys.executable], **driver)
    assert (result.returncode, result.stderr) == (0, "")
    shown = np.load(path)
    truth, small = shown["truth"], Image.fromarray(shown["small"].astype(np.uint8))
    bilinear = np.asarray(small.resize((512, 256), Image.Resampling.BILINEAR))
    for way in ("card", "software"):
        assert (shown[f"{way} same"] == truth).all()
        enlarged = shown[f"{way} enlarged"]
        assert np.square(enlarged - truth).sum() < 0.8 * np.square(bilinear - truth).sum()
        assert (enlarged >= truth.min((0, 1)) - 2).all()
        assert (enlarged <= truth.max((0, 1))).all()
