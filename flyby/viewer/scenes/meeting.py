"""The scene at the canyon's end, in which the player and the alien talk through UPCOM."""

from flyby.alien.conversation import Conversation
from flyby.alien.draft import Draft
from flyby.alien.presence import Presence
from flyby.flight.landing import Landing
from flyby.hud.game.console import COLUMNS, LEAVE, SAY, Console, Target
from flyby.hud.game.guidance import draw_result
from flyby.hud.game.upcom import draw_speech
from flyby.hud.sheet import Sheet
from flyby.model.frame import View
from flyby.model.moment import Moment
from flyby.sound.words import SYMBOLS
from flyby.viewer.input.bindings import MEETING, ORBIT
from flyby.viewer.input.events import Chord, Click, Hover, Motion, Touch, Typed
from flyby.viewer.scenes.scene import Journey, Scene, SessionState

_STEPS = {"left": -1, "right": 1, "up": -COLUMNS, "down": COLUMNS}
_FAREWELL = 1.2  # seconds from the last word of a talk to orbit
_RESULT_SHOWS, _FADE = 7.0, 0.6  # seconds


class MeetingScene(Scene):
    """Making it enters the landing in the logbook, and sets down a passenger who is home."""

    name = MEETING
    spells = True

    def __init__(self, shared: SessionState, landing: Landing) -> None:
        super().__init__(shared)
        self.landing, self.draft = landing, Draft()
        self._verdict = self._log()
        self.talk = Conversation(landing.planet.seed, shared.logbook)
        landing.alien = Presence(self.talk.open(), self.talk.race)
        self._known, self._result_left = self.talk.vocabulary, _RESULT_SHOWS
        self._said: tuple[str, ...] = ()
        self._hovered: Target | None = None
        self._cursor, self._by_arrows = 0, False  # among the symbols, and whether it shows

    @property
    def title(self) -> str:
        planet = self.landing.planet
        return f"planet {planet.name} - seed {planet.seed} - upcom"

    @property
    def moment(self) -> Moment:
        return self.landing.moment

    def act(self, action: str) -> None:
        if action == "hang up":
            self.shared.journey = Journey(ORBIT, self.landing.planet.seed)
        elif not self._listening:
            return
        elif action in _STEPS:
            self._cursor = (self._cursor + _STEPS[action] * self._by_arrows) % len(SYMBOLS)
            self._by_arrows = True
        elif action == "complete":
            self.draft.complete()
        elif action == "erase":
            self.draft.erase()
        elif action == "say":
            self._press(SYMBOLS[self._cursor] if self._by_arrows else SAY)

    def touch(self, touch: Touch) -> None:
        match touch:
            case Typed(text) if self._listening:
                self.draft.type(text)
                self._hovered, self._by_arrows = None, False
            case Chord("Backspace" | "Shift+Backspace"):
                self.draft.erase()

    def move(self, motion: Motion) -> None:
        if isinstance(motion, Hover | Click) and self._listening:
            self._hovered = Console(Sheet(self.shared.size)).target_at(motion.at)
            self._by_arrows = False
            if isinstance(motion, Click) and self._hovered is not None:
                self._press(self._hovered)

    def advance(self, seconds: float) -> None:
        self.shared.calls += self.landing.advance(seconds)
        self._result_left -= seconds
        if self.talk.ended and self.landing.alien.silent_for > _FAREWELL:
            self.shared.notice = self.talk.advice if self.talk.errand else None
            self.act("hang up")

    def describe(self, sheet: Sheet) -> View:
        moment, alien, console = self.moment, self.landing.alien, Console(sheet)
        if moment.landing and self._result_left > 0:
            draw_result(sheet, moment.landing, self._verdict, min(self._result_left / _FADE, 1.0))
        if alien.said:
            advice = "" if alien.busy or self.talk.ended else self.talk.advice
            draw_speech(sheet, alien.race, (*alien.before, alien.said), console.top - 8, advice)
        if self._listening:
            marked = SYMBOLS[self._cursor] if self._by_arrows else self._hovered
            console.draw(self.draft, marked, self._said, self._known)
        return moment.shot

    @property
    def _listening(self) -> bool:
        return self.landing.painted == 1.0 and not self.talk.ended

    def _press(self, target: Target) -> None:
        self._by_arrows = False
        if isinstance(target, int):
            if target < len(self.draft.symbols):
                self.draft.erase(target)
        elif target == LEAVE:
            self.act("hang up")
        elif target != SAY:
            self.draft.add(target)
        elif sentence := self.draft.take():
            self._said = sentence
            self.landing.alien.say(self.talk.hear(sentence))

    def _log(self) -> str:
        landing, logbook = self.landing, self.shared.logbook
        if landing.assisted:
            return "The autopilot flew, so no time is logged"
        before = logbook.best_time(landing.planet, landing.site)
        logbook.log_time(landing.planet, landing.site, landing.seconds)
        if before is None:
            return "Your first landing here"
        lead = before - landing.seconds
        return f"Your best, by {lead:.1f} s" if lead > 0 else f"{-lead:.1f} s behind your best"
