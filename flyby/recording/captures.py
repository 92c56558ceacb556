"""Names for recordings and screenshots that the pilot did not name."""

import itertools
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path

from flyby.base.files import write_error

FOLDER = Path("recordings")


def claim_capture(suffix: str) -> Path:
    """A new, empty file in `recordings/`. Creating it exclusively keeps two instances apart."""
    stem = f"flyby-{datetime.now():%Y%m%d-%H%M%S}"
    numbers = itertools.count(2)
    path = FOLDER / f"{stem}.{suffix.lstrip('.')}"
    try:
        FOLDER.mkdir(exist_ok=True)
        while True:
            try:
                path.touch(exist_ok=False)
            except FileExistsError:
                path = path.with_stem(f"{stem}-{next(numbers)}")
            else:
                return path
    except OSError as error:
        raise write_error(path, error) from error


@contextmanager
def new_capture(suffix: str) -> Iterator[Path]:
    """A claimed file to write within the block. If it stays empty, it is removed."""
    path = claim_capture(suffix)
    try:
        yield path
    finally:
        with suppress(OSError):
            if not path.stat().st_size:
                path.unlink()
