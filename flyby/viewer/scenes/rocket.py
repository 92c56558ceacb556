"""The scene in which a person flies the rocket on the disc."""

import cmath
import math

from flyby.hud.game.lander import draw_instruments, draw_sites, draw_stick
from flyby.hud.sheet import Sheet
from flyby.model.frame import Point, View
from flyby.model.moment import Call
from flyby.planet.chase import RAISED, Chase
from flyby.planet.planet import Planet
from flyby.planet.rocket import RESTING, WAITING, WRECKED, Rocket, Touchdown
from flyby.planet.view import OrbitView
from flyby.viewer.input.bindings import LANDING, ORBIT, ROCKET
from flyby.viewer.input.events import Click, Drag, Hover, Motion, Wheel
from flyby.viewer.scenes.scene import Journey, Scene, SessionState

_ZOOM_STEP = 1.2
_STICK_REACH = 0.36  # of the window's shorter side, for full thrust
_STICK_SLACK = 0.12  # of that, within which the engine is off
_PAD_LEAN = math.radians(75)


class RocketScene(Scene):
    name = ROCKET

    def __init__(self, shared: SessionState, planet: Planet, above: int | None = None) -> None:
        super().__init__(shared)
        self.rocket = Rocket(planet, above)
        self._chase = Chase(self.rocket)
        self._pointer: Point | None = None  # while the mouse flies
        self._pad_leans = False
        self._held = False  # in a pause, which here is no camera
        self._clock = 0.0

    @property
    def title(self) -> str:
        return f"planet {self.rocket.planet.name} - seed {self.rocket.planet.seed} - rocket"

    @property
    def thrust(self) -> float:
        return 0.0 if self._held else self.rocket.burn

    def act(self, action: str) -> None:
        rocket, seed = self.rocket, self.rocket.planet.seed
        if action == "pause":
            self._held = not self._held
        elif action in ("zoom in", "zoom out"):
            self._chase.magnify(_ZOOM_STEP ** (1 if action == "zoom in" else -1))
        elif action == "orbit":
            self.shared.journey = Journey(ORBIT, seed, from_rocket=True)
        elif action == "launch" and rocket.site is not None:
            self.shared.journey = Journey(LANDING, seed, rocket.site)
        elif action == "launch" and rocket.lost:
            rocket.replace()
            self._pointer = None
        elif action == "launch":
            self.shared.notice = "Land on a site to launch the Oorxx"
        else:
            self._pointer, self._pad_leans, self._held = None, False, False

    def move(self, motion: Motion) -> None:
        match motion:
            case Wheel(steps):
                self._chase.magnify(_ZOOM_STEP**steps)
            case Click() if self.rocket.lost:
                self.act("launch")
            case Click(at):
                self._pointer, self._held = None if self._pointer else at, False
            case Drag(at=at, began=began) if self._pointer or math.dist(at, began or at) > 12:
                self._pointer = at
            case Hover(at) if self._pointer:
                self._pointer = at

    def advance(self, seconds: float) -> None:
        self._clock += seconds
        rocket = self.rocket
        if not self._held:
            whole = rocket.state != WRECKED
            if touchdown := rocket.advance(seconds, *self._controls()):
                self._enter(touchdown)
            if whole and rocket.state == WRECKED:
                self.shared.calls.append(Call("crash"))
        self._chase.advance(seconds, whole_planet=self._held)

    def describe(self, sheet: Sheet) -> View:
        rocket, viewport = self.rocket, self._chase.viewport
        view = OrbitView(rocket.planet, viewport, clock=self._clock, lander=rocket.lander())
        if self._pointer and not self._held:
            draw_stick(sheet, self._pivot, self._pointer, _STICK_REACH * min(sheet.size))
        draw_instruments(sheet, view, rocket, self._prompt)
        draw_sites(sheet, view, rocket)
        return view

    @property
    def _pivot(self) -> Point:
        return self.shared.size[0] / 2, self.shared.size[1] / 2 - RAISED * min(self.shared.size)

    @property
    def _prompt(self) -> str:
        rocket = self.rocket
        if self._held:
            return f"Paused. {self.shared.letter('P')} flies on"
        if rocket.lost:
            cause = "It hit the rock too fast" if rocket.state == WRECKED else "The tank is empty"
            return f"{cause}. Enter: a new rocket"
        if rocket.state == WAITING:
            return "Land on a ring, with speed and lean in green"
        if rocket.toppled:
            return "It leans too far to stand. Down: turn upright"
        if rocket.site is not None:
            return "Enter: launch the Oorxx here      Up: lift off"
        return "No site here. Up: lift off" if rocket.state == RESTING else ""

    def _controls(self) -> tuple[float, float]:
        """Keys turn the rocket. A stick, or the mouse as one, says how it should lean."""
        shared, rocket = self.shared, self.rocket
        held = shared.held.values()
        turn, thrust = float(shared.axis("left", "right")), max("thrust" in held, shared.pad.faster)
        if shared.pad.right:
            self._pad_leans, self._pointer = True, None
        if self._pointer:
            pull = complex(self._pivot[1] - self._pointer[1], self._pointer[0] - self._pivot[0])
            pull /= _STICK_REACH * max(min(shared.size), 1)
            if abs(pull) > _STICK_SLACK:
                return rocket.turn_towards(cmath.phase(pull)), abs(pull)
            return rocket.turn_towards(0.0), 0.0
        if not turn and (self._pad_leans or "upright" in held):
            turn = rocket.turn_towards(shared.pad.right * _PAD_LEAN)
        return turn, thrust

    def _enter(self, touchdown: Touchdown) -> None:
        planet, scores = self.rocket.planet, self.rocket.scores
        site, logbook = planet.sites[touchdown.site], self.shared.logbook
        first = logbook.best_score(planet, site) is None
        best = logbook.log_score(planet, site, touchdown.score) and not first
        news = f"{site.kind.capitalize()}: {touchdown.score} points{', your best' * best}."
        if len(scores) == len(planet.sites):
            news += f" That is every site of {planet.name}, for {sum(scores.values()):,} in all!"
        else:
            news += " The tank is full again."
        self.shared.notice = news
