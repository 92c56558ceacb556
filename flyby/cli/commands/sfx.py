"""`flyby sfx`: converts Outcast's SFX files to WAV."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING

import click

from flyby.base import console
from flyby.base.errors import InputError, choose

if TYPE_CHECKING:
    from flyby.sound.voices import Voice


@click.command()
@click.argument("source", type=click.Path(path_type=Path))
@click.option(
    "-o", "--output", required=True, metavar="DEST", help="A .wav file, or a folder to fill."
)
@click.option("--voice", metavar="NAME", help="Make it alien: giant, insect or robot.")
@click.option("--force", is_flag=True, help="Overwrite WAV files that exist.")
def sfx(source: Path, output: str, voice: str | None, force: bool) -> None:
    """Convert Outcast's SFX files to WAV.

    SOURCE is one file, or a folder whose whole tree is mirrored in DEST.
    """
    from flyby.sound.convert import convert, file_job, is_folder
    from flyby.sound.sfx import file_size
    from flyby.sound.voices import VOICES

    alien = None if voice is None else VOICES[choose(voice, VOICES, "voice")]
    if is_folder(source):
        _convert_tree(source, Path(output), alien, force)
        return
    file_size(source)
    job = file_job(source, output)
    if os.path.lexists(job.target) and not force:
        raise InputError(f"{job.target} exists. Add --force to overwrite it.")
    convert(job, alien)
    console.report(f"Wrote {click.format_filename(job.target)}")


def _convert_tree(source: Path, destination: Path, voice: Voice | None, force: bool) -> None:
    from flyby.sound.convert import convert, make_folder, tree_jobs

    faults: list[InputError] = []

    def report(fault: InputError) -> None:
        faults.append(fault)
        console.error(fault)

    jobs = tree_jobs(source, destination, report)
    if not jobs:
        raise InputError(f"no .sfx files under {source}. Extract the game's archives there first.")
    make_folder(destination)
    written: dict[Path, Path] = {}  # the source of each WAV
    kept = 0
    for job in console.progress(jobs, unit="file"):
        if job.target in written:
            twin = written[job.target]
            report(InputError(f"{job.source}: {twin} has taken its WAV's name. Rename one."))
        elif not force and os.path.lexists(job.target):
            kept += 1
        else:
            try:
                convert(job, voice)
                written[job.target] = job.source
            except InputError as fault:
                report(fault)

    counts = [f"Converted {len(written)} of {len(jobs)} files"]
    if faults:
        counts.append(f"{len(faults)} failed")
    if kept:
        counts.append(f"{kept} already had a WAV (add --force to overwrite)")
    summary = f"{'; '.join(counts)}."
    if faults or kept:
        raise InputError(summary.replace("Converted", "converted"))
    console.report(summary)
