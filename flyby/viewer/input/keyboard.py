"""Gives each bound key a place on the user's keyboard, whatever its layout."""

from collections.abc import Mapping

from flyby.viewer.input.bindings import KEY_NAMES

# The keys that print something, row by row, by what they bear on an American keyboard.
PLACES = "`1234567890-+QWERTYUIOP[]\\ASDFGHJKL;'ZXCVBNM,./"
_FIXED = "WASD012345678"  # the digits too, since a French keyboard has other signs on those keys
_LAST_LETTER = "\u04ff"  # the HUD's typeface has Latin, Greek and Cyrillic


def assign(letters: Mapping[str, str]) -> dict[str, str]:
    """The name of the bound key at each place, given the letter that each place bears.

    A key that is not fixed goes where its letter is; else to its American place; else, if another
    has taken that, to the nearest free one.
    """
    names = {place: place for place in _FIXED}

    def homeless() -> list[str]:
        return [name for name in PLACES if name in KEY_NAMES and name not in names.values()]

    for place, letter in letters.items():
        if (name := letter.replace("=", "+")) in homeless():
            names.setdefault(place, name)
    for name in homeless():
        names.setdefault(name, name)
    for name in homeless():
        free = [place for place in PLACES if place not in names]
        names[min(free, key=lambda place: abs(PLACES.index(place) - PLACES.index(name)))] = name
    return names


def lettering(letters: Mapping[str, str]) -> dict[str, str]:
    """For each bound key that bears another letter than its name, that letter."""
    borne = {name: letters.get(place) or place for place, name in assign(letters).items()}
    return {
        name: letter
        for name, letter in borne.items()
        if letter.replace("=", "+") != name and not name.isdigit() and letter <= _LAST_LETTER
    }
