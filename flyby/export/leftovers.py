"""Removes what an earlier export left beside a new one, where it would mislead."""

import os
import zlib
from contextlib import suppress
from pathlib import Path

from PIL import Image

from flyby.base.errors import InputError
from flyby.base.png import png_text
from flyby.export.area import Area, bands
from flyby.export.engines import GODOT_IMPORT, godot_import_path
from flyby.export.formats import FORMATS
from flyby.export.maps import MAPS, map_path
from flyby.export.tile import Tile
from flyby.ground.exported import described, description_path, read_description

PIXELS = "pixels"  # the key under which a map keeps its checksum


def checksum(picture: Image.Image) -> str:
    total = 0
    for band in bands(picture.height, picture.width):
        total = zlib.crc32(picture.crop((0, band.start, picture.width, band.stop)).tobytes(), total)
    return f"{total:08x}"


def clear_leftovers(area: Area, path: Path, written: set[Path], replaced: bool) -> list[str]:
    """After `path` is written, perhaps over an earlier file. Returns what to tell."""
    tiles = [path.with_suffix(suffix) for suffix, form in FORMATS.items() if form.largest_tile]
    others = [tile for tile in tiles if tile.suffix != path.suffix.lower()]
    kept = [tile for tile in others if tile.exists()]
    news = []
    # A description stays as long as its own heights do, which cannot be read without it.
    for tile in (path, *(tile for tile in others if tile not in kept)):
        if description_path(tile) not in written and _has_description_beside(tile):
            news.append(_remove(description_path(tile)))
    if not (isinstance(area, Tile) or (replaced and not kept and path.suffix.lower() != ".svg")):
        return news
    facts = area.facts
    with suppress(OSError):
        settings = godot_import_path(splat := map_path(path, "splat"))
        if splat in written and b"fix_alpha_border=true" in settings.read_bytes():
            news.append(f"Godot spoils {splat}. Turn off Fix Alpha Border in its Import dock.")
    for picture in (map_path(path, name) for name in MAPS):
        text = png_text(picture) or {}
        if picture in written or not _is_tiles(text, picture):
            continue
        if facts.items() <= text.items():
            continue  # it shows this very ground
        if _was_edited(picture, text):
            news.append(f"{picture} shows an earlier tile. It has been edited, so it is kept.")
            continue
        news.append(_remove(picture))
        with suppress(OSError):
            if (settings := godot_import_path(picture)).read_bytes() == GODOT_IMPORT.encode():
                settings.unlink()
    for tile in kept if isinstance(area, Tile) else ():
        with suppress(InputError):
            if (earlier := read_description(tile)) and earlier.ground != facts["ground"]:
                news.append(f"{tile} holds an earlier tile, which {path} does not match.")
    return news


def _has_description_beside(tile: Path) -> bool:
    try:
        return tile.suffix.lower() != ".png" and read_description(tile) is not None
    except InputError:
        return False


def _is_tiles(text: dict[str, str], picture: Path) -> bool:
    """Whether flyby wrote it as a map. A heightmap that has such a name has a range of heights."""
    try:
        description = described(text, picture)
    except InputError:
        return False
    return text.get("Software") == "flyby" and description is not None and not description.heights


def _was_edited(picture: Path, text: dict[str, str]) -> bool:
    try:
        with Image.open(picture) as image:
            return PIXELS in text and checksum(image) != text[PIXELS]
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return True


def _remove(path: Path) -> str:
    """A link stays, for the next export to write through."""
    try:
        Path(os.path.realpath(path)).unlink()
    except OSError as error:
        return f"{path} is of an earlier tile, and cannot be removed: {error.strerror}."
    return f"removed {path}, which was of an earlier tile."
