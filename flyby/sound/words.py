"""What can be said: the ship's words and sentences, and the aliens' symbols."""

import re
from enum import StrEnum

from flyby.base.errors import InputError, choose
from flyby.model.races import RACES

# In the order of the sample block. "Desintegrate" is the game's own spelling.
WORDS = (
    "space", "vision", "planet", "galaxy", "map", "destroy", "oorxx",
    "landing", "teleport", "desintegrate", "activated", "hyper", "up", "com",
)  # fmt: skip

_OTHER_SPELLINGS = {"disintegrate": "desintegrate", "hyperspace": "hyper space", "upcom": "up com"}


class Sentence(StrEnum):
    """The ship's announcements."""

    GALAXY_MAP = "Galaxy Map Activated"
    DESTROY_PLANET = "Destroy Planet Activated"
    OORXX_LANDING = "Oorxx Landing Activated"
    DESINTEGRATE = "Desintegrate Activated"
    TELEPORT = "Teleport Activated"
    VISION_PLANET = "Vision Planet Activated"
    VISION_SPACE = "Vision Space Activated"
    UP_COM = "Up Com Activated"
    VISION_OORXX = "Vision Oorxx Activated"
    HYPER_SPACE = "Hyper Space Activated"


SYMBOLS = (
    "?", "not", "yes", "no", "me", "you", "howdy", "bye", "go", "want", "teleport", "give",
    "like", "say", "know", "unknown", "play", "search", "race", "vote", "help", "disarm",
    "laugh", "sob", "fear", "destroy", "free", "kill", "prison", "prisoner", "trap", "danger",
    "forbidden", "radioactivity", "impossible", "bounty", "information", "nonsense",
    "rendez-vous", "time", "urgent", "idea", "missile", "code", "friend", "enemy", "spirit",
    "brain", "warrior", "president", "scientist", "genetic", "sex", "reproduction", "male",
    "female", "identity", "pop", "people", "different", "small", "great", "strong", "bad",
    "brave", "good", "crazy", "poor", "insult", "curse", "peace", "dead", "oorxx", "tromp",
    "kingpak", "robhead", "croolis-var", "croolis-ulv", "izwal", "migrax", "antenna", "buggol",
    "tricephal", "tubular-brain", "yukas", "sinox", "ondoyante", "duplicate", "tuttle",
    "morlock", "yoko", "maxon", "blood", "torka", "ship", "contact", "home", "planet", "trauma",
    "entrax", "ondoya", "kristo", "rosko", "corpo", "ulikan", "bow-bow", "hour", "coordinate",
    "=", "/", "0", "1", "2", "3", "4", "5", "6", "7", "8", "9",
)  # fmt: skip

SENTENCE_LENGTH = 8  # the most symbols in one

# A name, or any other single character but the punctuation that a typed sentence carries.
_TOKEN = re.compile(r"[^\W\d][\w-]*|[^\s,.;:!]")


def _tokens(text: str) -> list[str]:
    tokens = _TOKEN.findall(text.casefold())
    if not tokens:
        raise InputError("nothing to say. `flyby say --list` shows the words and symbols.")
    return tokens


def parse_words(text: str) -> tuple[str, ...]:
    """The ship's words in `text`, spelled as in `WORDS`."""
    respelled = " ".join(_OTHER_SPELLINGS.get(token, token) for token in _tokens(text))
    return tuple(_word(token) for token in respelled.split())


def _word(token: str) -> str:
    if token in SYMBOLS and token not in WORDS:
        raise InputError(
            f"unknown word {token!r}: that is an alien symbol. Add a race, such as --race izwal,"
            f" or choose from: {', '.join(WORDS)}."
        )
    return choose(token, WORDS, "word")


def parse_symbols(text: str) -> tuple[str, ...]:
    """The alien symbols in `text`, spelled as in `SYMBOLS`."""
    return tuple(choose(token, SYMBOLS, "symbol") for token in _tokens(text))


def race_frequency(race: str) -> int:
    return RACES[choose(race, RACES, "race")]
