"""Whole pictures against golden ones. `scripts/test --new-goldens` redraws those."""

import shutil
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from flyby.render.offscreen import Offscreen
from tests.desktop import GL_33, run
from tests.landscapes import difference
from tests.render.test_gl import rewrite
from tests.render.views import SIZE, draw_all, frames, worst_tile

GOLDEN = Path(__file__).with_name("golden")
TOLERANCE = 8.0  # other versions of Mesa round and filter a little differently


def mismatches(folder, golden, measure, tolerance):
    """Each picture that differs, with a file that shows the difference amplified."""
    names = sorted(path.name for path in golden.glob("f*.png"))
    assert names == sorted(path.name for path in folder.glob("f*.png"))
    found = []
    for name in names:
        drawn, wanted = (np.asarray(Image.open(place / name)) for place in (folder, golden))
        if measure(drawn, wanted) > tolerance:
            amplified = np.clip(8 * np.abs(drawn.astype(int) - wanted), 0, 255).astype(np.uint8)
            Image.fromarray(amplified).save(folder / f"difference-{name}")
            found.append((folder / f"difference-{name}", measure(drawn, wanted)))
    return found


def test_the_pictures_are_the_golden_ones(request, tmp_path):
    assert draw_all(tmp_path) == "sweep"
    if request.config.getoption("--new-goldens"):
        shutil.copytree(tmp_path, GOLDEN, dirs_exist_ok=True)
    assert mismatches(tmp_path, GOLDEN, worst_tile, TOLERANCE) == []


def test_a_graphics_cards_path_draws_its_own_golden_pictures_on_opengl_3_3(request, tmp_path):
    command, root = [sys.executable, "-m", "tests.render.views"], Path(__file__).parents[2]
    result = run(tmp_path, command=command, cwd=root, FLYBY_PATH="mesh", **GL_33)
    assert result.stdout.strip() == "mesh", result.stderr
    if request.config.getoption("--new-goldens"):
        shutil.copytree(tmp_path, GOLDEN / "mesh", dirs_exist_ok=True)
    assert mismatches(tmp_path, GOLDEN / "mesh", worst_tile, TOLERANCE) == []
    # At this size, the sweep's planes in `fast` lie a hundredth of the picture apart.
    assert mismatches(tmp_path, GOLDEN, difference, 3.7) == []


# A feature, the golden picture that must miss it, and the edit of a shader that takes it away.
DELETIONS = {
    "far ground": ("fast-high-turn", "shaded/air.glsl", "/ reach)", "/ 4000.0)"),
    "sun": ("fast-islands-dusk", "heavens/sun.frag", "(shown *", "(0.0 *"),
    "stars": ("fast-spires-night", "heavens/star.frag", "light *", "0.0 * light *"),
    "moons": ("fast-spires-night", "heavens/moon.frag", "body.a * seen", "0.0"),
    "fast's edges": ("fast-canyon", "shaded/fast_ground.frag", "(1.0 / 252.0)", "0.0"),
    "fine's edges": ("fine-canyon", "post/frame.glsl", "hit_cover(hit)", "0.0"),
    "trees": ("fine-canyon", "trees/card.frag", "* opacity)", "* opacity * 1e-9)"),
    "foam": ("fine-storm", "shaded/material.glsl", "* white)", "* 0.0)"),
    "rain": ("fine-storm", "shaded/shaded_air.glsl", "rain * shares.y", "0.0"),
    "shafts": ("fine-islands-dusk", "shaded/shaded_air.glsl", "shafts * toward", "0.0"),
    "reflections": ("fine-canyon", "shaded/mirror.frag", "range < 0.0 ? vec4", "true ? vec4"),
    "mist": ("fine-plains-dawn", "shaded/air.glsl", "misty * misty", "0.0"),
    "clouds before ground": (
        "fast-inversion",
        "shaded/fast_ground.frag",
        "sloped_at(cloud, off)",
        "vec4(0)",
    ),
}


@pytest.mark.parametrize("feature", DELETIONS)
def test_the_comparison_notices_a_missing_feature(feature, monkeypatch):
    golden, *edit = DELETIONS[feature]
    quality, name = golden.split("-", 1)
    rewrite(monkeypatch, *edit)
    with Offscreen(SIZE, quality) as offscreen:
        drawn = offscreen.picture(next(frame for found, frame in frames(quality) if found == name))
    assert worst_tile(drawn, np.asarray(Image.open(GOLDEN / f"{golden}.png"))) > TOLERANCE
