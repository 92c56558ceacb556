import re
from xml.etree import ElementTree

import numpy as np
import pytest
import trimesh
from PIL import Image

from flyby import Terrain, World
from flyby.base.constants import SAMPLES, SPACING
from flyby.export.formats import DENSITIES, FORMATS, Choices
from flyby.export.swath import Swath

NAME = '<b>"Été" & 星</b>'
FIRST = 10**9
WORLD = World(Terrain(name=NAME, heights=(30, 40, 10, -20, 10, 25, 20)), "a<&>", wraps=True)
GROUND = np.vstack([WORLD.strip(FIRST), WORLD.strip(FIRST + 1)[1:]])
SVG = "{http://www.w3.org/2000/svg}"


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    def written(suffix, world=WORLD, curves=3, **choices):
        path = tmp_path_factory.mktemp("export") / f"out{suffix}"
        FORMATS[suffix].write(Swath(world, FIRST, curves), path, Choices(**choices))
        return path

    return written


@pytest.fixture(scope="module")
def mesh(written):
    (mesh,) = trimesh.load(written(".glb"), process=False).geometry.values()
    return mesh


def test_the_array_is_the_worlds_strips(written):
    array = np.load(written(".npy"))
    assert (array.dtype, array.shape) == (np.float32, (2 * SPACING + 1, SAMPLES))
    assert np.array_equal(array, GROUND)


def test_the_heightmap_and_its_range_give_the_ground_back(written):
    with Image.open(written(".png")) as image:
        greys, text = np.array(image), image.text
    low, high = float(text["height_min"]), float(text["height_max"])
    assert (greys.dtype, greys.min(), greys.max()) == (np.uint16, 0, 65535)
    assert np.abs(low + greys / 65535 * (high - low) - GROUND).max() < 0.51 * (high - low) / 65535
    assert (text["terrain"], text["seed"], text["first_curve"]) == (NAME, "a<&>", str(FIRST))


def test_the_mesh_is_the_drawn_surface_with_the_flight_along_minus_z(mesh):
    assert GROUND.min() < 0 == mesh.vertices[:, 1].min()
    assert np.array_equal(mesh.bounds[:, [0, 2]], [[0, -2 * SPACING], [SAMPLES - 1, 0]])
    for x, y, z in mesh.vertices[::97]:
        assert y == pytest.approx(WORLD.height(x, FIRST * SPACING - z))


def test_the_mesh_faces_up_without_holes_and_its_normals_follow_its_faces(mesh):
    assert mesh.face_normals[:, 1].min() > 0
    assert mesh.area_faces @ mesh.face_normals[:, 1] == pytest.approx(2 * SPACING * (SAMPLES - 1))
    normals, faces = mesh.vertex_normals[mesh.faces[:, 0]], mesh.face_normals
    assert np.allclose(np.linalg.norm(normals, axis=1), 1, atol=1e-5)
    assert all(np.corrcoef(normals[:, axis], faces[:, axis])[0, 1] > 0.7 for axis in (0, 2))


def test_the_mesh_has_the_terrains_colours_and_is_not_metal(mesh):
    colours = WORLD.colours(FIRST * SPACING, len(GROUND))[..., :3].reshape(-1, 3)
    assert np.allclose(mesh.visual.vertex_attributes["color"], colours, atol=1e-6)
    assert mesh.visual.material.metallicFactor == 0


def test_the_mesh_keeps_its_name_as_text(written):
    assert NAME in trimesh.load(written(".glb")).graph.nodes


def test_the_drawing_is_unfilled_strokes_on_the_page_and_keeps_text_as_text(written):
    root = ElementTree.parse(written(".svg")).getroot()
    assert root.findtext(f"{SVG}title") == NAME
    assert "seed a<&>" in root.findtext(f"{SVG}desc")
    layers = root.findall(f"{SVG}g")
    assert {layer.get("fill") for layer in layers} == {"none"}
    assert {layer.get("id") for layer in layers if len(layer)} >= {"ridges", "water"}
    numbers = " ".join(line.get("points") for layer in layers for line in layer)
    points = np.array(re.split("[ ,]", numbers), float).reshape(-1, 2)
    page = np.array(root.get("viewBox").split()[2:], float)
    assert (points > 10).all()
    assert (points < page - 10).all()


@pytest.mark.parametrize("height", [-5, 0, 5])
@pytest.mark.parametrize("suffix", FORMATS)
@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_perfectly_level_ground_exports(written, suffix, height):
    level = Terrain(roughness=0, heights=(height,) * 7, spread=(0,) * 7)
    assert written(suffix, World(level, wraps=True)).stat().st_size > 200


def strokes_of(path):
    return [
        [np.array(re.split("[ ,]", line.get("points")), float).reshape(-1, 2) for line in layer]
        for layer in ElementTree.parse(path).getroot().findall(f"{SVG}g")
    ]


def length(points):
    return np.linalg.norm(np.diff(points, axis=0), axis=1).sum()


def test_the_pen_travels_raised_for_a_small_share_of_what_it_draws(written):
    layers = strokes_of(written(".svg", World("mountains", 7, wraps=True), 6))
    drawn = sum(length(stroke) for layer in layers for stroke in layer)
    travelled = sum(length(np.vstack(layer)) for layer in layers if layer)
    assert travelled - drawn < 0.25 * drawn


@pytest.mark.parametrize(
    ("paper", "curves", "page"),
    [("A5", 3, (210, 148)), ("A2", 3, (594, 420)), ("letter", 30, (215.9, 279.4))],
)
def test_a_drawing_fills_its_paper_turned_the_better_way_and_is_centred(
    written, paper, curves, page
):
    path = written(".svg", curves=curves, paper=paper, density="sparse")
    root = ElementTree.parse(path).getroot()
    assert (root.get("width"), root.get("height")) == tuple(f"{side}mm" for side in page)
    points = np.vstack([stroke for layer in strokes_of(path) for stroke in layer])
    assert points.min(axis=0) == pytest.approx(page - points.max(axis=0), abs=0.02)
    assert points.min() == pytest.approx(15, abs=0.02)


def test_density_sets_how_much_is_drawn(written):
    sparse, normal, dense, full = (
        sum(map(length, strokes_of(written(".svg", density=density))[0])) for density in DENSITIES
    )
    assert (normal, dense, full) == pytest.approx((2 * sparse, 3 * sparse, 6 * sparse), rel=0.1)
