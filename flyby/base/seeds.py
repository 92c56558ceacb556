"""Seeds: a whole number or a word, which fixes a landscape and a planet."""

import hashlib
import re
import secrets
import unicodedata
from numbers import Integral

from flyby.base.errors import InputError, shown

Seed = int | str

_LONGEST = 100


def parse_seed(seed: object) -> Seed:
    """The one spelling of a seed: `7` for "007", `"blood"` for " Blood "."""
    if isinstance(seed, Integral) and not isinstance(seed, bool):
        if abs(int(seed)) < 10**_LONGEST:
            return int(seed)
        raise InputError(f"a seed has at most {_LONGEST} digits.")
    if isinstance(seed, str):
        word = unicodedata.normalize("NFC", seed.strip().casefold())
        if 0 < len(word) <= _LONGEST and word.isprintable():
            return int(word) if re.fullmatch(r"[+-]?[0-9]+", word) else word
    raise InputError(
        f"bad seed {shown(seed)}: give a whole number or a word of 1 to {_LONGEST} printable"
        " characters, such as 7 or torka."
    )


def seed_key(seed: Seed, purpose: str = "") -> int:
    """63 well-mixed bits that depend only on the seed and on what they are for."""
    digest = hashlib.blake2b(f"{parse_seed(seed)}\0{purpose}".encode(), digest_size=8).digest()
    return int.from_bytes(digest, "little") >> 1


def random_seed() -> int:
    """A seed that is short enough to note down."""
    return secrets.randbelow(1_000_000)
