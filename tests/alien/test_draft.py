import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from flyby.alien.draft import OTHER_NAMES, Draft
from flyby.sound.words import SYMBOLS


def typed(text):
    draft = Draft()
    draft.type(text)
    return draft


def test_every_symbol_can_be_typed_in_full():
    assert [typed(symbol).take() for symbol in SYMBOLS] == [(symbol,) for symbol in SYMBOLS]
    assert set(OTHER_NAMES.values()) <= set(SYMBOLS)


@pytest.mark.parametrize(
    ("text", "sentence"),
    [
        ("how you wa?", "howdy you want ?"),
        ("  Hello, I LIKE you!", "howdy me like you"),
        ("no\N{NO-BREAK SPACE}not\tnon", "no not nonsense"),
        ("coord 42/7", "coordinate 4 2 / 7"),
        ("ulv=bad\N{FULLWIDTH QUESTION MARK}", "croolis-ulv = bad ?"),
    ],
)
def test_what_people_type_is_completed(text, sentence):
    assert " ".join(typed(text).take()) == sentence


def test_an_unknown_word_is_named_and_loses_nothing():
    draft = typed("me freind")
    assert draft.take() == ()
    assert "No symbol is called freind. Do you mean friend?" in draft.trouble
    draft.erase()
    assert (draft.trouble, draft.take()) == ("", ("me",))


def test_a_ninth_symbol_is_refused():
    draft = typed("12345678")
    draft.add("me")
    draft.type("you 9")
    assert "holds 8 symbols" in draft.trouble
    assert draft.take() == tuple("12345678")


def test_erasing_takes_a_letter_the_last_symbol_or_a_chosen_one():
    draft = typed("me like you te")
    draft.erase()
    assert draft.typed == "t"
    draft.erase(0)
    draft.erase()
    draft.erase()
    assert draft.take() == ("like",)
    draft.erase()
    assert draft.take() == ()


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.text() | st.text("aemnoty ?1,"))
def test_any_text_makes_a_sentence_of_symbols_or_none(text):
    sentence = typed(text).take()
    assert len(sentence) <= 8
    assert set(sentence) <= set(SYMBOLS)
