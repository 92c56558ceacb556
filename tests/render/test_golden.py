"""Whole pictures against golden ones. `scripts/test --new-goldens` redraws those."""

import sys
from pathlib import Path

import numpy as np
from PIL import Image

from tests.desktop import GL_33, run
from tests.landscapes import difference
from tests.render.views import draw_all

GOLDEN = Path(__file__).with_name("golden")


def mismatches(folder, reference, tolerance):
    """Each picture that differs, with a file that shows the difference amplified."""
    names = sorted(path.name for path in reference.glob("f*.png"))
    assert names == sorted(path.name for path in folder.glob("f*.png"))
    found = []
    for name in names:
        drawn, wanted = (np.asarray(Image.open(place / name)) for place in (folder, reference))
        if difference(drawn, wanted) > tolerance:
            amplified = np.clip(8 * np.abs(drawn.astype(int) - wanted), 0, 255).astype(np.uint8)
            Image.fromarray(amplified).save(folder / f"difference-{name}")
            found.append((folder / f"difference-{name}", difference(drawn, wanted)))
    return found


def test_the_pictures_are_the_golden_ones(request, tmp_path):
    if request.config.getoption("--new-goldens"):
        draw_all(GOLDEN)
    draw_all(tmp_path)
    # Other versions of Mesa round and filter a little differently.
    assert mismatches(tmp_path, GOLDEN, tolerance=2.0) == []


def test_opengl_3_3_draws_the_same_pictures_in_every_mode_quality_and_view(tmp_path):
    old, new = tmp_path / "old", tmp_path / "new"
    old.mkdir()
    new.mkdir()
    command = [sys.executable, "-m", "tests.render.views"]
    result = run(old, command=command, cwd=Path(__file__).parents[2], **GL_33)
    assert (result.stdout.strip(), draw_all(new)) == ("portable", "compute"), result.stderr
    assert mismatches(old, new, tolerance=0.02) == []
