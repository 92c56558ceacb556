"""Turns the moments of a flight into sound, for the speaker and for videos alike."""

from collections.abc import Iterable

from flyby.model.handling import CRUISE
from flyby.model.moment import APPROACH, CANYON, SETTLING, Call, Moment
from flyby.sound.mixer import Mixer


def follow(mixer: Mixer, moment: Moment | None, calls: Iterable[Call]) -> None:
    """`moment` is None while nothing flies: in a pause, or in orbit."""
    landing = moment and moment.landing
    if moment is None or (landing and landing.phase not in (APPROACH, CANYON, SETTLING)):
        mixer.set_engine(None)
        mixer.set_scrape(0.0)
    else:
        mixer.set_engine(moment.speed / CRUISE)
        mixer.set_scrape(moment.scrape)
    for call in calls:
        if call.voice == "ship":
            mixer.say(" ".join(call.words))
        elif call.voice == "crash":
            mixer.crash()
        else:
            mixer.speak(call.voice, call.words)
