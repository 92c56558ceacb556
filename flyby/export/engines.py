"""What to type into other programs to give a tile its true size, with a unit as a metre."""

from pathlib import Path

from flyby.export.tile import Tile

WHITE = 2**16 - 1
ENGINES = ("Blender", "Godot", "Unity", "Unreal")
# Godot would otherwise rewrite the colour of clear pixels, and compress the channels together.
GODOT_IMPORT = """[remap]

importer="texture"

[params]

compress/mode=0
process/fix_alpha_border=false
detect_3d/compress_to=0
"""

_REGION, _REGIONS = 256, 16  # Terrain3D's usual region, and how many lie to one side of its origin
_UNITY_SIZES = [2**power + 1 for power in range(5, 13)]
# At a Z scale of 1, Unreal puts this grey at the actor's height, with so many to a centimetre.
_UNREAL_MIDDLE, _UNREAL_GREYS = 2**15, 128


def heightmap_settings(tile: Tile, low: float, high: float) -> dict[str, str]:
    """For a heightmap from `low` at black to `high` at white, whose first row is the farthest."""
    size, step, width, span = tile.size, tile.step, tile.width, high - low
    grey = 100 * span / WHITE  # cm
    region = max(_REGION, 1 << ((size - 1) // _REGIONS).bit_length())
    whole = max(round(size / region), 1) * region
    padding = f"; --tile {whole} would fill its regions, where this is padded" * (size != whole)
    unity = (
        f"resolution {size}, 16 bit, Windows byte order, Flip Vertically on;"
        f" size X {width}, Y {span:.4f}, Z {width}; position Y {low:.4f}"
    )
    return {
        "Blender": f"grid of size {width} with {size - 1} subdivisions, at Z {low:.4f};"
        f" Displace strength {span:.4f}, midlevel 0; Non-Color",
        "Godot": f"Terrain3D R16 size {size} x {size}, R16 range {low:.4f} to {high:.4f};"
        f" vertex spacing {step}; region size {region}; import position 0, 0{padding}",
        "Unity": unity
        if size in _UNITY_SIZES
        else "needs a --tile of 33, 65, 129 and so on to 4097",
        "Unreal": f"scale X {100 * step}, Y {100 * step}, Z {grey * _UNREAL_GREYS:.4f};"
        f" location Z {100 * low + grey * _UNREAL_MIDDLE:.2f}",
    }


def true_size_settings(tile: Tile, spacing: int) -> dict[str, str]:
    """For a file whose heights are in units already."""
    across = f", {spacing} across" if spacing > 1 else ""
    return dict.fromkeys(ENGINES, f"scale 1{across}, offset 0; the tile is {tile.width} m wide")


def godot_import_path(picture: Path) -> Path:
    return picture.with_name(f"{picture.name}.import")
