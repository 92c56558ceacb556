import numpy as np
import pytest
from PIL import Image

from flyby.base.png import png_text, save_png


@pytest.mark.parametrize("size", [(1, 1), (1, 9), (7, 1), (61, 33)])
def test_another_reader_gets_every_pixel_and_the_text(tmp_path, size):
    picture = np.random.default_rng(0).integers(0, 256, (*size, 3), np.uint8)[::-1]
    save_png(path := tmp_path / "a.png", picture, {"Title": "é 山"})
    with Image.open(path) as image:
        assert np.array_equal(image, picture)
    assert png_text(path) == {"Software": "flyby", "Title": "é 山"}
