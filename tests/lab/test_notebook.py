"""A world in a notebook, and the example."""

from base64 import b64decode
from io import BytesIO
from pathlib import Path

import nbformat
import numpy as np
from nbclient import NotebookClient
from PIL import Image

import flyby
from tests.desktop import PATIENCE

EXAMPLE = Path(__file__).parents[2] / "examples" / "midpoints.ipynb"


def test_a_world_shows_its_own_ground():
    def colour(name):
        pixels = np.asarray(Image.open(BytesIO(flyby.World(name, 7, wraps=True)._repr_png_())))
        return np.median(pixels[pixels[..., 3] == 255][:, :3], axis=0)

    (sand_red, _, sand_blue), (sea_red, _, sea_blue) = colour("desert"), colour("islands")
    assert sand_red > sand_blue + 30
    assert sea_blue > sea_red + 30


def test_the_example_is_stored_without_outputs_and_runs_through_to_a_film(monkeypatch, tmp_path):
    for name in ("IPYTHONDIR", "JUPYTER_DATA_DIR"):  # the user's own are left alone
        monkeypatch.setenv(name, str(tmp_path))
    notebook = nbformat.read(EXAMPLE, as_version=4)
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert not any(cell.outputs or cell.execution_count for cell in cells)
    NotebookClient(notebook, timeout=PATIENCE).execute()
    for cell in cells[1:]:
        (output,) = cell.outputs
        (picture,) = (data for kind, data in output.data.items() if kind.startswith("image/"))
        image = Image.open(BytesIO(b64decode(picture)))
        assert np.asarray(image.convert("L")).std() > 10
    assert image.n_frames > 10
