import sys

import pytest

from flyby.base.errors import InputError
from flyby.sound.words import (
    RACES,
    SYMBOLS,
    WORDS,
    Sentence,
    parse_symbols,
    parse_words,
    race_frequency,
)
from tests import processes


def test_ten_sentences_use_all_fourteen_words():
    said = [word for sentence in Sentence for word in parse_words(sentence)]
    assert (len(Sentence), len(said), len(WORDS)) == (10, 28, 14)
    assert set(said) == set(WORDS)


def test_words_may_be_typed_freely():
    assert parse_words(" DISINTEGRATE,  Hyperspace\tup!") == (
        "desintegrate",
        "hyper",
        "space",
        "up",
    )


def test_each_of_the_120_symbols_parses_as_itself():
    assert len(set(SYMBOLS)) == 120
    assert parse_symbols(" ".join(SYMBOLS).upper()) == SYMBOLS


def test_signs_and_digits_need_no_spaces():
    assert parse_symbols("you 42/7 bow-bow?") == ("you", "4", "2", "/", "7", "bow-bow", "?")


def test_each_race_has_its_own_frequency():
    assert len(set(RACES.values())) == len(RACES)


def test_an_unknown_race_gets_the_nearest():
    with pytest.raises(InputError, match="Did you mean 'izwal'"):
        race_frequency("iswal")


def test_the_vocabulary_and_the_commands_import_no_heavy_library():
    code = (
        "import sys, flyby.sound.words, flyby.cli.commands.say, flyby.cli.commands.sfx;"
        "print(*{'numpy', 'miniaudio', 'soundfile', 'tqdm'} & set(sys.modules))"
    )
    assert processes.check_output([sys.executable, "-c", code], text=True).strip() == ""
