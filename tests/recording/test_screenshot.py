from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from flyby.base.errors import InputError
from flyby.model.look import Look
from flyby.model.moment import Progress
from flyby.recording.screenshot import open_screenshot, save_screenshot
from flyby.terrain.world import World
from tests.recording.helpers import weaving

PICTURE = np.arange(6 * 8 * 3, dtype=np.uint8).reshape(6, 8, 3)


def test_a_screenshot_holds_its_picture_and_its_exact_moment(tmp_path):
    world = World("tour", "été 雪")
    moment = weaving(1 / 3, 1e8, world, look=Look("compare", "night", True), painted=1 / 7)
    moment = replace(moment, landing=Progress(aside=1 / 3), stick=(0.123456, 0))
    save_screenshot(tmp_path / "a.png", PICTURE, moment, quality="fast", hud=True)
    shown = open_screenshot(tmp_path / "a.png")
    again = shown.moment.shot.world
    assert (again.seed, again.route) == (world.seed, world.route)
    assert replace(shown.moment, shot=replace(shown.moment.shot, world=world)) == moment
    assert (shown.size, shown.quality, shown.hud) == ((8, 6), "fast", True)
    with Image.open(tmp_path / "a.png") as image:
        assert np.array_equal(image, PICTURE)


def test_other_files_are_refused_with_their_cause(tmp_path):
    Image.fromarray(PICTURE).save(tmp_path / "plain.png")
    (tmp_path / "text.png").write_text("hello")
    for name, cause in (("plain", "no flyby view"), ("text", "PNG"), ("none", "No such file")):
        with pytest.raises(InputError, match=cause):
            open_screenshot(tmp_path / f"{name}.png")
