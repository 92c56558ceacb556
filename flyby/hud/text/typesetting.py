"""Turns a label's text into pixels."""

import math
import re
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFilter

from flyby.hud.text.font import UPCOM, font, font_for

Style = tuple[str, int, bool]  # the text, its size in pixels, and whether it is UPCOM's symbols
Label = NDArray[np.uint16]  # [column, row]: the letters, and the shadow that keeps them legible

LONGEST = 4096  # pixels; within every driver's largest texture
_WORDS = re.compile(r"[0-9]|[^0-9]+")  # each digit, and all that lies between two


def padding(size: int) -> int:
    return size // 3 + 1


def _lettered(text: str, size: int, symbols: bool = False) -> Label:
    face, pad = font(size, UPCOM) if symbols else font_for(text, size), padding(size)
    width = min(math.ceil(face.getlength(text)) + 2 * pad, LONGEST)
    letters = Image.new("L", (width, round(1.3 * size) + 2 * pad))
    ImageDraw.Draw(letters).text((pad, letters.height // 2), text, 255, face, anchor="lm")
    shadow = letters.filter(ImageFilter.GaussianBlur(size / 9))
    return (
        np.asarray(Image.merge("LA", (letters, shadow))).swapaxes(0, 1).astype(np.uint16, order="C")
    )


_letter = lru_cache(maxsize=512)(_lettered)


def label_of(text: str, size: int, symbols: bool) -> Label:
    """Latin letters do not join, so a figure that changes in every frame is a sum of kept ones."""
    if symbols or not text or max(text) > "\xff":
        return _lettered(text, size, symbols)
    *start, last = _WORDS.findall(text)  # most often, only the last digit has changed
    return np.minimum(_joined(["".join(start), last] if start else [last], size)[:LONGEST], 255)


@lru_cache(maxsize=128)
def _word(text: str, size: int) -> Label:
    if len(text) == 1:
        return _letter(text, size)
    words = _WORDS.findall(text)
    return _joined(words if len(words) > 1 else list(text), size)


def _joined(words: list[str], size: int) -> Label:
    parts, margins = [_word(word, size) for word in words], 2 * padding(size)
    width = sum(map(len, parts)) - margins * (len(parts) - 1)
    label, left = np.zeros((width, *parts[0].shape[1:]), np.uint16), 0
    for pixels in parts:
        part = label[left : left + len(pixels)]
        part += pixels
        left += len(pixels) - margins
    return label
