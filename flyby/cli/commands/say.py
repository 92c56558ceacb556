"""`flyby say`: speaks with the ship's voice or an alien's."""

from __future__ import annotations

import textwrap
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from flyby.base import console
from flyby.base.errors import InputError, MachineError
from flyby.base.files import check_not_input
from flyby.model.races import RACES
from flyby.sound.words import SYMBOLS, WORDS, Sentence, parse_symbols

if TYPE_CHECKING:
    from flyby.sound.block import Signal

_LONGEST = 600  # seconds of speech, which is rendered whole in memory


@click.command()
@click.argument("text", nargs=-1)
@click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path, readable=False),
    metavar="FILE.wav",
    help="Write a file instead of speaking.",
)
@click.option("--race", metavar="NAME", help="Speak alien symbols with this race's voice.")
@click.option(
    "--rate",
    type=click.IntRange(100, 192_000),
    metavar="HZ",
    help="Play at this frequency, whatever the race. The ship's is 7500.",
)
@click.option("--reverse", is_flag=True, help="Play from end to start.")
@click.option(
    "--bank",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Cut a race's syllables from this .sfx or .wav file.",
)
@click.option("--list", "list_all", is_flag=True, help="Show words, sentences, races and symbols.")
def say(
    text: tuple[str, ...],
    output: Path | None,
    race: str | None,
    rate: int | None,
    reverse: bool,
    bank: Path | None,
    list_all: bool,
) -> None:
    """Speak with the ship's voice or an alien's.

    \b
    flyby say "oorxx landing activated"
    flyby say --race izwal "me like you"
    """
    if list_all:
        click.echo(_vocabulary())
        return
    if bank is not None and race is None:
        raise InputError("--bank holds syllables, not words. Add a race, such as --race izwal.")
    if output is not None and output.suffix.casefold() != ".wav":
        raise InputError(f"cannot write {output}: give a name that ends in .wav.")
    if output is not None:
        check_not_input(output, bank)

    from flyby.sound.block import OUTPUT_RATE, built_in_block, to_pcm
    from flyby.sound.speech import alien_speech, ship_speech
    from flyby.sound.wav import write_wav

    sentence = " ".join(text)
    speech = ship_speech(sentence) if race is None else alien_speech(race, parse_symbols(sentence))
    if rate is not None:
        speech = replace(speech, frequency=rate)
    if reverse:
        speech = speech.reversed()
    if speech.seconds > _LONGEST:
        raise InputError(
            f"that would last {speech.seconds:.0f} s, and the limit is {_LONGEST}."
            " Say less, or raise --rate."
        )
    if bank is None:
        signal = speech.render(built_in_block())
    else:
        from flyby.sound.bank import load_bank

        signal = speech.render(load_bank(bank))
    if output is None:
        _speak(signal)
    else:
        write_wav(output, [to_pcm(signal)], OUTPUT_RATE)
        console.report(f"Wrote {click.format_filename(output)}")


def _speak(signal: Signal) -> None:
    from flyby.sound.device import Speaker
    from flyby.sound.mixer import Mixer

    mixer = Mixer()
    try:
        speaker = Speaker(mixer)
    except MachineError as error:
        raise MachineError(f"{error} Add -o FILE.wav to write the speech to a file.") from error
    with speaker:
        mixer.enqueue(signal)
        speaker.finish()


def _vocabulary() -> str:
    def wrapped(names: tuple[str, ...]) -> list[str]:
        return textwrap.wrap(" ".join(names), 78, break_on_hyphens=False)

    sections = {
        "Words": wrapped(WORDS),
        "Sentences": list(map(str, Sentence)),
        "Races (--race)": [f"{race:<14}{frequency:>6} Hz" for race, frequency in RACES.items()],
        "Symbols (with --race)": wrapped(SYMBOLS),
    }
    return "\n\n".join("\n  ".join([f"{title}:", *lines]) for title, lines in sections.items())
