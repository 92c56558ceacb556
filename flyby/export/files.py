"""Writes an export and the files that go with it. None replaces an old one until all are whole."""

import json
import os
from contextlib import ExitStack
from pathlib import Path

from flyby.base.files import replacing
from flyby.base.png import write_png
from flyby.export.area import Area
from flyby.export.engines import GODOT_IMPORT, godot_import_path
from flyby.export.formats import Choices, Format, Written
from flyby.export.leftovers import PIXELS, checksum
from flyby.export.maps import MAPS, draw_maps, map_path
from flyby.export.tile import Tile
from flyby.ground.exported import description_path


def companions(path: Path, form: Format, tile: bool, maps: list[str]) -> dict[str, Path]:
    """The other files of an export, by what they hold."""
    paths = {name: map_path(path, name) for name in maps}
    if maps and not os.path.lexists(settings := godot_import_path(paths["splat"])):
        paths["godot"] = settings  # once Godot has seen it, it is Godot's
    if tile and not form.holds_text:
        paths["settings"] = description_path(path)
    return paths


def write_export(
    area: Area, form: Format, choices: Choices, path: Path, others: dict[str, Path]
) -> Written:
    with ExitStack() as stack:
        scratches = {name: stack.enter_context(replacing(other)) for name, other in others.items()}
        # Entered last, so that a full disk is reported under the name that was given.
        written = form.write(area, stack.enter_context(replacing(path)), choices)
        if (maps := [name for name in scratches if name in MAPS]) and isinstance(area, Tile):
            pictures = draw_maps(area, maps)
            for name in area.progress(maps, "Compressing"):
                picture = pictures.pop(name)
                write_png(scratches[name], picture, area.facts | {PIXELS: checksum(picture)})
        for name, scratch in scratches.items():
            if name == "godot":
                scratch.write_bytes(GODOT_IMPORT.encode())
            elif name == "settings":
                text = json.dumps(written.facts, indent=2, ensure_ascii=False)
                scratch.write_text(text + "\n", encoding="utf-8")
    return written
