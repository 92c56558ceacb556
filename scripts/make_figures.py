"""Draws the figures of docs/engine.md with the engine itself."""

from dataclasses import replace
from pathlib import Path
from unittest import mock

import numpy as np
from PIL import Image, ImageDraw

import flyby
from flyby.base.constants import SAMPLES
from flyby.hud.font import font
from flyby.render.gl import passes as gl

FOLDER = Path(__file__).parents[1] / "docs" / "figures"
SIZE = (800, 450)
BLUE, ORANGE, GREY = "#4aa3ff", "#ff9a3c", "#9aa7b8"
_ZOOM = 3  # plots are drawn this much larger and then shrunk, which smooths their lines

# Without its ridges and gullies, a mountain curve is midpoint displacement and nothing else.
PLAIN = replace(
    flyby.TERRAINS["mountains"], ridges=0, gullies=0, calm_below=0, rounding=0, roughness=7
)


def plot(name: str, terrains: dict[str, flyby.Terrain]) -> None:
    """Curve 0 of each terrain with its vertices, one below the other."""
    width, band = SIZE[0] * _ZOOM, 150 * _ZOOM
    picture = Image.new("RGB", (width, band * len(terrains)))
    pen = ImageDraw.Draw(picture)
    for row, (label, terrain) in enumerate(terrains.items()):
        world = flyby.World(terrain, 2)

        def place(x: float, height: float, row: int = row) -> tuple[float, float]:
            return (x + 0.5) * width / SAMPLES, band * (row + 0.85 - height / 150)

        pen.line([place(*sample) for sample in enumerate(world.curve(0))], BLUE, 2 * _ZOOM, "curve")
        for vertex in world.vertices(0):
            pen.circle(place(*vertex), 4 * _ZOOM, ORANGE)
        pen.text((width / 2, band * (row + 0.12)), label, GREY, font(15 * _ZOOM), "mm")
    picture.reduce(_ZOOM).save(FOLDER / name, optimize=True)


def view(mode: str, terrain: str = "mountains") -> np.ndarray:
    world = flyby.World(terrain, 2)
    camera = flyby.Camera(world.valley(1400), 62, 1400, pitch=-7)
    with flyby.Renderer(SIZE) as renderer:
        return renderer.render(world, camera, mode)


def view_without_shadows() -> np.ndarray:
    read = gl.shader_text

    def always_sunny(name: str) -> str:
        return read(name).replace("sqrt(sun_share(place, height) /", "sqrt(1.0 /")

    with mock.patch.object(gl, "shader_text", always_sunny):
        return view("raytraced", "spires")


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    plot("vertices.png", {"7 vertices": replace(PLAIN, roughness=0)})
    plot("samples.png", {f"H = {h}": replace(PLAIN, hurst=h) for h in (1.0, 0.7, 0.4)})
    Image.fromarray(view("wireframe")).save(FOLDER / "curves.png", optimize=True)
    Image.fromarray(view("interpolated")).save(FOLDER / "inter-curves.png", optimize=True)
    flat, shaded = view_without_shadows(), view("raytraced", "spires")
    assert (flat != shaded).any(), "bake.frag has changed, and its shadows were not switched off"
    Image.fromarray(np.hstack([flat, shaded])).save(FOLDER / "shadows.jpg", quality=88)
