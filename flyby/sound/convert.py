"""Finds SFX files, says where each one's WAV goes, and converts them."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from flyby.base.errors import InputError
from flyby.base.files import check_not_input, write_error
from flyby.sound.sfx import decode_pieces, read_error, read_sfx
from flyby.sound.voices import Voice, decode_as
from flyby.sound.wav import write_wav


@dataclass(frozen=True)
class Conversion:
    source: Path
    target: Path


def file_job(source: Path, destination: str) -> Conversion:
    """The job for one file. `destination` is a WAV's name or a folder."""
    target = Path(destination)
    if destination.endswith(("/", os.sep)) or not target.suffix or is_folder(target):
        return Conversion(source, target / f"{source.stem}.wav")
    if target.suffix.casefold() != ".wav":
        raise InputError(f"cannot write {target}: give a name that ends in .wav, or a folder.")
    return Conversion(source, target)


def tree_jobs(
    source: Path, destination: Path, report: Callable[[InputError], None]
) -> list[Conversion]:
    """A job for each SFX file under `source`. Folders that cannot be read are reported."""
    if os.path.lexists(destination) and not is_folder(destination):
        raise InputError(f"{destination} is a file. Give -o a folder when converting a folder.")
    jobs = []
    for folder, subfolders, names in os.walk(
        source, onerror=lambda error: report(read_error(error.filename, error))
    ):
        subfolders.sort()
        mirror = destination / Path(folder).relative_to(source)
        jobs += [
            Conversion(Path(folder, name), mirror / f"{name[:-4]}.wav")
            for name in sorted(names)
            # Off its own disks, macOS keeps a file's attributes in a "._" file beside it.
            if name.casefold().endswith(".sfx") and not name.startswith("._")
        ]
    return jobs


def convert(job: Conversion, voice: Voice | None = None) -> None:
    """Write the job's WAV, over any that exists, or raise an error that names the file."""
    check_not_input(job.target, job.source)
    sound = read_sfx(job.source)
    pieces = decode_pieces(sound.frames) if voice is None else decode_as(sound.frames, voice)
    make_folder(job.target.parent)
    write_wav(job.target, pieces, sound.rate)


def is_folder(path: Path) -> bool:
    return os.path.isdir(path)  # noqa: PTH112 (Path.is_dir raises on a forbidden or overlong name)


def make_folder(folder: Path) -> None:
    try:
        if not is_folder(folder):
            folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise write_error(folder, error) from error
