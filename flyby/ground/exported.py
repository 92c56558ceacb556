"""What an exported tile says of itself: in a PNG's text, or in a JSON file beside it."""

import json
import math
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from flyby.base.errors import InputError, shown
from flyby.base.png import png_text
from flyby.base.seeds import Seed, parse_seed
from flyby.base.text import read_text

FORMAT, VERSION = "flyby-tile", 2
STAMP = {"format": FORMAT, "version": str(VERSION)}  # every value of a description is text

_LARGEST_FILE = 2**16  # bytes; flyby writes about 1,000
_KEYS = {"terrain", "seed", "tile", "corner", "step"}


@dataclass(frozen=True)
class TileDescription:
    terrain: str  # a name, or several with commas between
    seed: Seed
    size: int  # samples a side
    corner: tuple[int, int]  # the near left sample's `x` and distance
    step: int
    heights: tuple[float, float] | None  # of black and white, if the file holds greys
    ground: str | None = None  # a checksum that tells two tiles of one name and seed apart


def description_path(tile: Path) -> Path:
    """For a tile whose format holds no text."""
    return tile.with_name(f"{tile.name}.json")


def read_description(tile: Path) -> TileDescription | None:
    """None if the file is not one of flyby's tiles, or has lost its description."""
    if (description := described(png_text(tile) or {}, tile)) is not None:
        return description
    path = description_path(tile)
    if not path.is_file():
        return None
    text = read_text(path, _LARGEST_FILE)
    try:
        facts = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not JSON ({error}). Mend it, or delete it.") from None
    return described(facts, path) if isinstance(facts, dict) else None


def described(facts: Mapping[str, Any], path: Path) -> TileDescription | None:
    """What the facts in a file say, if they are a tile's."""
    facts = _migrated(facts)
    if facts.get("format") != FORMAT:
        return None
    if str(facts.get("version")) != str(VERSION):
        raise InputError(
            f"{path} has version {shown(facts.get('version'))}, and this flyby reads up to"
            f" {VERSION}. Upgrade flyby."
        )

    def numbers(key: str, count: int = 1, least: float = -math.inf) -> list[float]:
        try:
            found = [float(part) for part in str(facts.get(key)).split(",")]
        except ValueError:
            found = []
        if len(found) != count or not all(math.isfinite(n) and n >= least for n in found):
            raise InputError(f"{path}: {key} cannot be {shown(facts.get(key))}. Mend it.")
        return found

    if missing := sorted(_KEYS - facts.keys()):
        raise InputError(f"{path} lacks {missing[0]!r}. Export the tile again.")
    x, distance = map(int, numbers("corner", 2))
    greys = "height_min" in facts or "height_max" in facts
    return TileDescription(
        str(facts["terrain"]),
        parse_seed(str(facts["seed"])),
        int(numbers("tile", least=1)[0]),
        (x, distance),
        int(numbers("step", least=1)[0]),
        (numbers("height_min")[0], numbers("height_max")[0]) if greys else None,
        str(facts["ground"]) if "ground" in facts else None,
    )


def _migrated(facts: Mapping[str, Any]) -> Mapping[str, Any]:
    """The first descriptions had the same keys, but neither a format nor a version."""
    return {**STAMP, **facts} if facts.keys() >= _KEYS else facts
