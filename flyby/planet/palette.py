"""The colours of climates and site marks, shared by the shaders and the SVG."""

from dataclasses import dataclass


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
