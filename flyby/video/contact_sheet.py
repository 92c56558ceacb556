"""Many pictures on one sheet, each with a caption."""

import math
from collections.abc import Sequence
from pathlib import Path

from PIL import Image, ImageDraw

from flyby.base.files import replacing
from flyby.base.png import write_png
from flyby.hud.text.font import font
from flyby.render.gl.readback import Picture

_COLUMNS = 3
_PAPER, _INK, _NUMBER = (17, 19, 24), (226, 230, 238), (140, 224, 255)
_JPEG_QUALITY = 92


def write_contact_sheet(path: Path, pictures: Sequence[Picture], captions: Sequence[str]) -> None:
    """A PNG or a JPEG, by the suffix. The pictures are of one size, and are numbered from 1."""
    height, width = pictures[0].shape[:2]
    letters = max(round(width / 40), 10)
    gap, face = round(0.75 * letters), font(letters)
    across, down = width + gap, height + 2 * letters + gap // 2
    rows = math.ceil(len(pictures) / _COLUMNS)
    sheet = Image.new("RGB", (gap + _COLUMNS * across, gap + rows * down), _PAPER)
    pen = ImageDraw.Draw(sheet)
    for index, (picture, caption) in enumerate(zip(pictures, captions, strict=True)):
        left, top = gap + index % _COLUMNS * across, gap + index // _COLUMNS * down
        sheet.paste(Image.fromarray(picture), (left, top))
        y = top + height + letters
        pen.text((left, y), str(index + 1), _NUMBER, face, anchor="lm")
        pen.text((left + 1.8 * letters, y), caption, _INK, face, anchor="lm")
    with replacing(path) as scratch:
        if path.suffix.lower() == ".png":
            write_png(scratch, sheet, {})
        else:
            sheet.save(scratch, "JPEG", quality=_JPEG_QUALITY, subsampling="4:4:4")
