import json
import shutil
from pathlib import Path

import pytest
from PIL import Image

from flyby.base.errors import InputError
from flyby.ground.exported import TileDescription, read_description

UNNUMBERED = Path(__file__).parents[1] / "version-2"
FACTS = json.loads((UNNUMBERED / "tile.r16.json").read_bytes())
TILE = TileDescription("canyon", 7, 33, (600, -200), 4, (15.953173637390137, 104.31523132324219))


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        (tmp_path / "a.r16.json").write_text(text, encoding)
        return read_description(Path(shutil.copy(UNNUMBERED / "tile.r16", tmp_path / "a.r16")))

    return read


@pytest.mark.parametrize("name", ["tile.r16", "tile.png"])
def test_an_unnumbered_description_opens_whole(name):
    assert read_description(UNNUMBERED / name) == TILE


def test_it_opens_as_an_editor_saved_it(read):
    assert read(json.dumps(FACTS | {"step": 4, "corner": "600, -200"}), "utf-16") == TILE


def test_other_files_have_none(read, tmp_path):
    Image.new("L", (2, 2)).save(tmp_path / "b.png")
    assert read_description(tmp_path / "b.png") is None
    assert read('{"seed": 7}') is read("[]") is None


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (json.dumps(FACTS | {"format": "flyby-tile", "version": "3"}), "Upgrade flyby"),
        ('{"format": "flyby-tile", "version": 2}', "lacks 'corner'"),
        (json.dumps(FACTS | {"step": "0"}), "step cannot be '0'"),
        (json.dumps(FACTS | {"height_min": "15,9"}), "height_min cannot be"),
        ('{\n"step": }', "not JSON.*line 2"),
    ],
)
def test_a_fault_is_named(read, text, cause):
    with pytest.raises(InputError, match=f"a.r16.json.*{cause}"):
        read(text)
