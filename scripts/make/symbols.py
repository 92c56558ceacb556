"""Makes UPCOM's typeface, flyby/hud/typeface/upcom.ttf.

A race's symbol is the outline of its own face. The others are Material Design Icons: give the
folder of that set's `@mdi/font` package, version 7.4.47.
"""

import re
import sys
from itertools import pairwise
from pathlib import Path

import numpy as np
import shapely
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.boundsPen import BoundsPen
from fontTools.pens.transformPen import TransformPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont
from shapely import affinity

from flyby.alien.looks import look_of
from flyby.hud.text.font import SYMBOL_LETTERS
from flyby.model.races import RACES

TYPEFACE = Path(__file__).parents[2] / "flyby" / "hud" / "typeface" / "upcom.ttf"
EM = 1000
ICON, PORTRAIT = 0.8, 0.92  # shares of the em
CHIN = -0.8  # where a portrait is cut off

PAIRS = """
    ?:help not:cancel yes:check-bold no:close-thick me:account you:hand-pointing-right
    howdy:hand-wave bye:exit-run go:arrow-right-bold want:hand-extended teleport:transfer-up
    give:gift like:heart say:account-voice know:head-check unknown:incognito play:dice-5
    search:magnify race:family-tree vote:vote help:lifebuoy disarm:shield-off laugh:emoticon-excited
    sob:emoticon-cry fear:ghost destroy:bomb free:bird kill:knife prison:fence prisoner:handcuffs
    trap:spider-web danger:alert forbidden:minus-circle radioactivity:radioactive
    impossible:infinity bounty:sack information:information nonsense:weather-tornado
    rendez-vous:map-marker-account time:timer-sand urgent:run-fast idea:lightbulb-on
    missile:rocket-launch code:key-variant friend:handshake enemy:sword-cross spirit:fire
    brain:brain warrior:shield-sword president:crown scientist:flask genetic:dna
    sex:gender-male-female reproduction:egg male:gender-male female:gender-female
    identity:fingerprint pop:creation people:account-group different:not-equal-variant
    small:arrow-collapse-all great:arrow-expand-all strong:arm-flex bad:thumb-down brave:medal
    good:thumb-up crazy:emoticon-tongue poor:bowl-outline insult:emoticon-angry
    curse:lightning-bolt peace:peace dead:skull tuttle:tortoise morlock:owl yoko:flower-tulip
    maxon:chess-rook blood:water torka:chess-queen ship:ufo contact:access-point home:home
    planet:earth trauma:moon-waning-crescent entrax:star-four-points ondoya:waves
    kristo:diamond-stone rosko:volcano corpo:hexagon-multiple ulikan:white-balance-sunny
    bow-bow:orbit hour:clock-outline coordinate:crosshairs-gps =:equal /:slash-forward
"""
ICONS = dict(pair.split(":") for pair in PAIRS.split()) | {
    str(digit): f"numeric-{digit}-box" for digit in range(10)
}


def oval(x: float, y: float, wide: float, tall: float) -> shapely.Polygon:
    return affinity.scale(shapely.Point(x, y).buffer(1, 6), wide, tall)


def both_sides(shapes: list[shapely.Geometry]) -> shapely.Geometry:
    right = shapely.union_all(shapes)
    return right | affinity.scale(right, -1, origin=(0, 0))


def portrait(race: str) -> shapely.Geometry:
    """The head from the front, with its eyes and mouths cut out."""
    sculpture, solids = look_of(race), []
    for start, end, bow, (wide, tall, _, melt), _ in sculpture.parts:
        if melt > 0 and max(start[1], end[1]) > CHIN:
            knots = start, np.add(start, end) / 2 + bow, end
            ovals = [oval(x, y, max(r, 0.04) * wide, max(r, 0.04) * tall) for x, y, _, r in knots]
            solids += [(a | b).convex_hull for a, b in pairwise(ovals)]
    holes = [oval(x, y, 1.05 * r + 0.03, 0.8 * r + 0.03) for x, y, r, _ in sculpture.eyes]
    holes += [oval(x, y, half + 0.03, 0.05) for x, y, half, _ in sculpture.mouths]
    whole = both_sides([*solids, *shapely.buffer(holes, 0.08)]).buffer(0.02).buffer(-0.02)
    pieces = shapely.get_parts(whole & shapely.box(-9, CHIN, 9, 9))
    head = shapely.union_all(pieces[shapely.area(pieces) > 0.15])  # and no scrap of a shoulder
    return (head - both_sides(holes)).simplify(0.006)


def draw_portrait(pen: TTGlyphPen, race: str) -> None:
    shape = shapely.orient_polygons(portrait(race), exterior_cw=True)
    low, high = np.reshape(shape.bounds, (2, 2))
    scale = PORTRAIT * EM / max(high - low)
    for ring in shapely.get_rings(shapely.get_parts(shape)):
        first, *rest, _ = (np.array(ring.coords) - (low + high) / 2) * scale + EM / 2
        pen.moveTo(tuple(first))
        for point in rest:
            pen.lineTo(tuple(point))
        pen.closePath()


def draw_icon(pen: TTGlyphPen, icons: TTFont, code: int) -> None:
    glyph, bounds = icons.getGlyphSet()[icons.getBestCmap()[code]], BoundsPen(None)
    glyph.draw(bounds)
    scale = ICON * EM / icons["head"].unitsPerEm
    shift = EM / 2 - scale * np.reshape(bounds.bounds, (2, 2)).mean(axis=0)
    glyph.draw(TransformPen(pen, (scale, 0, 0, scale, *shift)))


def main(package: Path) -> None:
    icons = TTFont(package / "fonts" / "materialdesignicons-webfont.ttf")
    css = (package / "css" / "materialdesignicons.css").read_text(encoding="utf-8")
    codes = dict(re.findall(r'\.mdi-([\w-]+)::before \{\s+content: "\\(\w+)"', css))
    letters = {ord(letter): f"uni{ord(letter):04X}" for letter in (" ", *SYMBOL_LETTERS.values())}
    pens = {name: TTGlyphPen(None) for name in (".notdef", *letters.values())}
    for symbol, letter in SYMBOL_LETTERS.items():
        pen = pens[letters[ord(letter)]]
        if symbol in RACES:
            draw_portrait(pen, symbol)
        else:
            draw_icon(pen, icons, int(codes[ICONS[symbol]], 16))

    font, glyphs = FontBuilder(EM), {name: pen.glyph() for name, pen in pens.items()}
    font.setupGlyphOrder(list(glyphs))
    font.setupCharacterMap(letters)
    font.setupGlyf(glyphs)
    font.setupHorizontalMetrics({name: (EM, getattr(g, "xMin", 0)) for name, g in glyphs.items()})
    font.setupHorizontalHeader(ascent=EM, descent=0)
    credit = "In part Material Design Icons, by Pictogrammers: resized, under Apache License 2.0"
    font.setupNameTable({"familyName": "UPCOM", "styleName": "Regular", "copyright": credit})
    font.setupOS2()
    font.setupPost()
    font.save(TYPEFACE)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
