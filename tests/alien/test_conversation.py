import random
import re

import pytest

from flyby.alien import rules
from flyby.alien.conversation import Conversation
from flyby.alien.presence import SHIP, Presence
from flyby.planet.galaxy import neighbours
from flyby.planet.logbook import Logbook
from flyby.sound.words import RACES, SYMBOLS
from tests.alien.helpers import CHARMS, home_of

RULES = (*rules.OPENINGS, rules.ARRIVAL, *rules.ANSWERS)


def answer(talk, *sentences):
    """To the last of them."""
    *_, lines = (talk.hear(sentence.split()) for sentence in sentences)
    return ". ".join(" ".join(line.words) for line in lines)


def asked(seed, logbook):
    talk = Conversation(seed, logbook)
    talk.open()
    answer(talk, CHARMS[talk.temper], "you want ?")
    return talk


def test_each_race_has_one_temper():
    assert sorted(race for races in rules.TEMPERS.values() for race in races) == sorted(RACES)


def test_the_rules_hear_and_say_only_symbols_and_test_only_flags_that_exist():
    flags = {*rules.TEMPERS, "ride", "feud", "defended", "avenged", "aboard", "full"}
    flags |= {flag for rule in RULES for flag in rule.sets.split()}
    for rule in RULES:
        assert set(rule.hears.replace("|", " ").split()) <= set(SYMBOLS), rule
        assert set(rule.when.replace("!", "").split()) <= flags, rule
        longest = re.sub(r"\{(here|there|way)}", "1 2 3 4 5 6", rule.says)
        for sentence in longest.format(me="izwal", them="yukas").split(". "):
            assert set(sentence.split()) <= set(SYMBOLS), rule
            assert len(sentence.split()) <= 8, rule


@pytest.mark.parametrize("sentence", ["howdy", "you want ?"])
def test_each_temper_has_its_own_answer(sentence):
    talks = [Conversation(home_of(races[0]), Logbook()) for races in rules.TEMPERS.values()]
    assert len({answer(talk, sentence) for talk in talks}) == len(talks)


@pytest.mark.parametrize(
    ("race", "glad"), [("izwal", False), ("yukas", False), ("croolis-ulv", True), ("tromp", True)]
)
def test_an_insult_hurts_some_and_pleases_others(race, glad):
    assert (Conversation(home_of(race), Logbook()).hear(["you", "bad"])[0].mood > 0) == glad


def test_a_grudge_is_kept_from_one_landing_to_the_next_until_peace(logbook_file):
    seed = home_of("yukas")
    answer(Conversation(seed, Logbook(logbook_file)), "insult")
    talk = Conversation(seed, Logbook(logbook_file))
    assert talk.open()[0].words == ("you", "insult", "me")
    assert answer(talk, "you great", "you want ?") == "me not say. you say peace"
    assert "destroy" in answer(talk, "peace", "you great", "you want ?")


@pytest.mark.parametrize("race", RACES)
def test_every_race_wants_something_and_pays_with_a_planet_beyond_its_map(race, logbook_file):
    seed, logbook = home_of(race), Logbook(logbook_file)
    talk = asked(seed, logbook)
    there, way = talk.there.seed, talk.way.seed
    assert talk.there.traits.name in talk.advice
    assert there in [star.seed for star in neighbours(seed)[1:]]
    assert way not in [star.seed for star in neighbours(seed)]
    Conversation(seed, logbook).open()
    assert not logbook.page(way).told

    if talk.temper in rules.VENGEFUL:
        assert logbook.page(there).wanted == "destroy"
        logbook.write(there, destroyed=True)
    else:
        assert logbook.page(there).wanted == "visit"
        assert "teleport activated" in answer(talk, "teleport")
        assert (logbook.passenger, talk.ended) == (seed, True)
    logbook = Logbook(logbook_file)  # another day
    lines = Conversation(seed if logbook.passenger is None else there, logbook).open()
    assert ("coordinate", *str(way)) in [line.words for line in lines if line.voice == race]
    assert (logbook.passenger, logbook.page(there).wanted) == (None, "")
    assert way in logbook.known()
    assert "coordinate" not in answer(Conversation(seed, logbook), "you want ?")


def test_the_ship_has_room_for_one_passenger():
    logbook, first = Logbook(), home_of("izwal")
    answer(asked(first, logbook), "yes")
    assert answer(asked(home_of("tromp"), logbook), "teleport").startswith("impossible")
    assert logbook.passenger == first


def test_a_passenger_whose_goal_is_destroyed_chooses_another():
    logbook = Logbook()
    talk = asked(home_of("izwal"), logbook)
    answer(talk, "teleport")
    first = talk.there.seed
    logbook.write(first, destroyed=True)
    assert talk.there.seed != first
    Conversation(talk.there.seed, logbook).open()
    assert logbook.passenger is None


@pytest.mark.parametrize("seed", [3, 7, "torka", -5, 10**12])
def test_no_babble_puts_an_errand_out_of_reach(seed):
    dice, logbook = random.Random(seed), Logbook()
    talk = Conversation(seed, logbook)
    for _ in range(60):
        assert talk.hear(dice.sample(SYMBOLS[:72], dice.randint(1, 8)))
        assert talk.advice
    answer(talk, "peace", CHARMS[talk.temper], "you want ?")
    assert logbook.page(talk.there.seed).wanted


def test_symbols_appear_as_they_are_spoken_and_the_mouth_moves_with_them():
    lines = Conversation(home_of("yukas"), Logbook()).open()
    alien, shown, mouths, calls = Presence(lines), [], [], []
    while alien.silent_for < 0.5:
        calls += alien.advance(1 / 60)
        shown.append(alien.said)
        mouths.append(alien.face.mouth)
    assert [call.words for call in calls] == [line.words for line in lines]
    steps = [line.words[: n + 1] for line in lines for n in range(len(line.words))]
    assert list(dict.fromkeys(shown)) == [(), *steps]
    assert mouths[0] == mouths[-1] == 0
    assert max(mouths) > 0.5


def test_a_passenger_speaks_before_the_host():
    logbook = Logbook()
    talk = asked(home_of("izwal"), logbook)
    answer(talk, "teleport")
    alien, voices = Presence(Conversation(talk.there.seed, logbook).open()), []
    while alien.busy:
        for call in alien.advance(0.1):
            voices.append(call.voice)
            assert call.voice == SHIP or (alien.face.race, alien.face.beamed) == (call.voice, 0)
    assert list(dict.fromkeys(voices)) == [SHIP, "izwal", talk.there.traits.race]


@pytest.mark.parametrize("race", RACES)
def test_an_alien_knows_all_that_it_says_and_no_other_symbol_changes_its_answer(race):
    seed, dice = home_of(race), random.Random(race)
    talk, twin = Conversation(seed, Logbook()), Conversation(seed, Logbook())
    known = talk.vocabulary
    unknown = sorted(set(SYMBOLS) - known)
    assert {race, *CHARMS[talk.temper].split()} <= known
    assert len(unknown) >= 20
    for _ in range(40):
        sentence = dice.sample(sorted(known), 2)
        lines = talk.hear(sentence)
        assert lines == twin.hear(sentence + dice.sample(unknown, 6))
        assert {word for line in lines if line.voice == race for word in line.words} <= known
