from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from flyby.base.errors import InputError
from flyby.ground.world import World
from flyby.model.look import Look
from flyby.model.moment import Progress
from flyby.recording.screenshot import open_screenshot, save_screenshot
from tests.recording.helpers import weaving

PICTURE = np.arange(6 * 8 * 3, dtype=np.uint8).reshape(6, 8, 3)


def test_a_screenshot_holds_its_picture_and_its_exact_moment(tmp_path):
    world = World("tour", "été 雪", wraps=False)
    look = Look("compare", 55 / 3, True, (1 / 3, -5), shadows=False)
    moment = weaving(1 / 3, 1e8, world, look=look, painted=1 / 7, veil=1 / 9)
    camera = replace(moment.shot.camera, bank=-400.1, pitch=-90, yaw=1e6 / 3)
    moment = replace(moment, shot=replace(moment.shot, camera=camera), free=True)
    moment = replace(moment, landing=Progress(aside=1 / 3), stick=(0.123456, 0))
    save_screenshot(tmp_path / "a.png", PICTURE, moment, quality="fast", hud=True)
    shown = open_screenshot(tmp_path / "a.png")
    again = shown.moment.shot.world
    assert (again.seed, again.route, again.wraps) == (world.seed, world.route, False)
    assert replace(shown.moment, shot=replace(shown.moment.shot, world=world)) == moment
    assert (shown.size, shown.quality, shown.hud) == ((8, 6), "fast", True)
    with Image.open(tmp_path / "a.png") as image:
        assert np.array_equal(image, PICTURE)


def test_a_version_1_screenshot_that_an_editor_saved_again_opens():
    """ImageMagick puts the text after the pixels."""
    shot = open_screenshot(Path(__file__).with_name("resaved.png")).moment.shot
    assert (shot.world.seed, shot.world.wraps, shot.camera.x) == (7, True, 250.16666666666666)


def test_other_files_are_refused_with_their_cause(tmp_path):
    Image.fromarray(PICTURE).save(tmp_path / "plain.png")
    (tmp_path / "text.png").write_text("hello")
    for name, cause in (("plain", "no flyby view"), ("text", "PNG"), ("none", "No such file")):
        with pytest.raises(InputError, match=cause):
            open_screenshot(tmp_path / f"{name}.png")
