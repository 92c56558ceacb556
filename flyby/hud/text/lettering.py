"""The 1988 HUD's capitals, five pixels high."""

import unicodedata
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

_ART = r"""
.#. ##. .## ##. ### ### .## #.# ### ..# #.# #.. #...# #..# .#. ##. .#.. ##. .## ### #.# #.# #...#
#.# #.# #.. #.# #.. #.. #.. #.# .#. ..# #.# #.. ##.## ##.# #.# #.# #.#. #.# #.. .#. #.# #.# #...#
### ##. #.. #.# ##. ##. #.# ### .#. ..# ##. #.. #.#.# #.## #.# ##. #.#. ##. .#. .#. #.# #.# #.#.#
#.# #.# #.. #.# #.. #.. #.# #.# .#. #.# #.# #.. #...# #..# #.# #.. #.#. #.# ..# .#. #.# #.# ##.##
#.# ##. .## ##. ### #.. .## #.# ### .#. #.# ### #...# #..# .#. #.. .#.# #.# ##. .#. ### .#. #...#

#.# #.# ### ### .#. ### ### #.# ### ### ### ### ### . .. . .. # # #.# ... ... ... ... ..# #.. .# #.
#.# #.# ..# #.# ##. ..# ..# #.# #.. #.. ..# #.# #.# . .. # .# # # #.# .#. ... ### ... ..# #.. #. .#
.#. .#. .#. #.# .#. ### .## ### ### ### .#. ### ### . .. . .. # . ... ### ### ... ... .#. .#. #. .#
#.# .#. #.. #.# .#. #.. ..# ..# ..# #.# .#. #.# ..# . .# # .# . . ... .#. ... ### ... #.. ..# #. .#
#.# .#. ### ### ### ### ### ..# ### ### .#. ### ### # #. . #. # . ... ... ... ... ### #.. ..# .# #.

## ## ##. #.# ### ..
#. .# ..# ..# #.# ..
#. .# .#. .#. ### ..
#. .# ... #.. ... ..
## ## .#. #.# ... ..
"""
_ORDER = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.,:;!'\"+-=_/\\()[]?%\N{DEGREE SIGN} "
_SHAPES = [
    np.array([[dot == "#" for dot in f"{row}."] for row in shape])
    for band in _ART.strip().split("\n\n")
    for shape in zip(*map(str.split, band.splitlines()), strict=True)
]
_LETTERS = dict(zip(_ORDER, _SHAPES, strict=True))


@lru_cache(maxsize=64)
def lettered(text: str) -> NDArray[np.bool_]:
    """The lit pixels of a line. Accents have no room, and an unknown letter is a question mark."""
    plain = [c for c in unicodedata.normalize("NFKD", text.upper()) if not unicodedata.combining(c)]
    return np.hstack([_LETTERS.get(letter, _LETTERS["?"]) for letter in plain or " "])[:, :-1]
