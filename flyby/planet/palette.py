"""The colours of climates and site marks, shared by the shaders and the SVG."""

import colorsys
from dataclasses import dataclass

from flyby.ground.terrains.builtin import TERRAINS
from flyby.ground.terrains.kind import Terrain


@dataclass(frozen=True)
class Tints:
    """A climate's colours, each as #RRGGBB."""

    crust: str
    pale_rock: str
    dark_rock: str
    air: str
    core: str


PALETTES = {
    "plains": Tints("#78C850", "#B09C78", "#54443C", "#58C8A0", "#FF9A30"),
    "mountains": Tints("#F4F9FF", "#9AA5B8", "#454C66", "#6DA0F0", "#FF7A3C"),
    "desert": Tints("#FFDC92", "#E09A58", "#8A3424", "#F08A50", "#FFC040"),
    "islands": Tints("#5CF0B8", "#62AAA8", "#1F4C6C", "#20A8F0", "#FFB060"),
    "spires": Tints("#FF9CEC", "#A47CD0", "#40286E", "#A858F0", "#50E8FF"),
}

SITE_COLOURS = {
    "summit": "#FFE066",
    "valley": "#8CFF9E",
    "overhang": "#FF9E5E",
    "cave": "#66E8FF",
    "plain": "#E4ECFF",
}

OFFSET_COLOUR = "#FFD24A"


def rgb(colour: str) -> tuple[float, float, float]:
    """Red, green and blue from 0 to 1."""
    red, green, blue = bytes.fromhex(colour[1:])
    return red / 255, green / 255, blue / 255


def tints_of(land: Terrain) -> Tints:
    """A terrain as it looks from orbit."""
    colours = land.colours
    if land.name in PALETTES and colours == TERRAINS[land.name].colours:
        return PALETTES[land.name]
    crust = colours.snow if colours.snow_from < max(land.heights) else colours.high
    air = colours.rock if colours.air == "#ffffff" else colours.air
    core = _lit(colours.shallow, 0.6) if colours.glow else PALETTES["mountains"].core
    rock = _lit(colours.layers, 0.6), _lit(colours.rock, 0.3)
    return Tints(_lit(crust, 0.72), *rock, _lit(air, 0.6), core)


def _lit(colour: str, lightness: float) -> str:
    hue, _, saturation = colorsys.rgb_to_hls(*rgb(colour))
    shares = colorsys.hls_to_rgb(hue, lightness, min(1.25 * saturation, 1.0))
    return "#" + bytes(round(255 * share) for share in shares).hex()
