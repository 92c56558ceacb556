"""The lab as a scene: it passes input on to the widgets, and knows the way back to a flight."""

from dataclasses import replace

from flyby.base.constants import SPACING
from flyby.base.seeds import Seed
from flyby.flight.flight import Flight
from flyby.flight.veil import RISE
from flyby.ground.terrains.kind import Terrain
from flyby.ground.world import World
from flyby.hud.sheet import Sheet
from flyby.lab import check_widgets
from flyby.lab.design import Design
from flyby.lab.state import FIRST_SUN, LabState
from flyby.model.frame import View
from flyby.model.page import Page
from flyby.viewer.input import clipboard
from flyby.viewer.input.bindings import FLIGHT, LAB
from flyby.viewer.input.events import RIGHT, Button, Chord, Motion, Touch, Typed, Wheel
from flyby.viewer.scenes.flying import FlightScene
from flyby.viewer.scenes.scene import Journey, Scene, SessionState

_CLIPBOARD_CHORDS = ("Ctrl+C", "Ctrl+X", "Ctrl+V")
_CHORDS = {"Ctrl+Z": "undo", "Ctrl+Y": "redo", "Ctrl+Shift+Z": "redo", "Ctrl+S": "save"}
_DOZE = 1.0  # seconds with no input and no change, after which the page is not made again
_AHEAD = 3  # curves from the craft to the one that the lab opens


class LabScene(Scene):
    name = LAB

    def __init__(self, shared: SessionState, terrain: Terrain, seed: Seed, k: int = _AHEAD) -> None:
        check_widgets()
        from flyby.lab.lab import Lab

        super().__init__(shared)
        self.lab = Lab(LabState(Design(terrain), seed, k))
        self.origin: Scene | None = None
        self._clipped: str | None = None  # the system's clipboard, when a field last used it
        self._page = Page(b"", b"", ())
        self._still, self._size = 0.0, shared.size
        shared.lab = self

    def open_from(self, origin: Scene, k: int) -> None:
        self.origin, self.lab.state.k, self.lab.way_back, self._still = origin, k, True, 0.0

    @property
    def title(self) -> str:
        state = self.lab.state
        return f"lab: {state.design.terrain.name} - seed {state.seed} - {state.lesson.step.title}"

    @property
    def typing(self) -> bool:
        return self.lab.saving.open or self.lab.gui.typing

    def act(self, action: str) -> None:
        self._still = 0.0
        self.lab.act(action)

    def move(self, motion: Motion) -> None:
        self._still = 0.0
        self.lab.gui.point(motion.at)
        if isinstance(motion, Wheel):
            self.lab.gui.scroll(motion.steps)

    def touch(self, touch: Touch) -> None:
        gui, self._still = self.lab.gui, 0.0
        match touch:
            case Button(button, down, at, ctrl):
                gui.point(at)
                gui.press(button == RIGHT, down, ctrl)
            case Typed(text) if self.typing:
                gui.write(text)
            case Chord(keys) if self.typing:
                if keys in _CLIPBOARD_CHORDS:
                    gui.clipboard = self._clipped = clipboard.read()
                gui.strike(keys)
            case Chord(keys) if keys in _CHORDS:
                self.lab.act(_CHORDS[keys])

    def advance(self, seconds: float) -> None:
        lab, size = self.lab, self.shared.size
        if self._still > _DOZE and size == self._size:
            return
        page = lab.page(size, seconds, quality=self.shared.quality)
        self._pass_copy_on()
        moving = page != self._page or lab.state.lesson.unfolded < 1.0
        self._page, self._size, self._still = page, size, 0.0 if moving else self._still + seconds
        wish, news, lab.wish, lab.news = lab.wish, lab.news, None, None
        if wish:
            news, scene = self.leave(), self._onward(wish == "fly")
            detour = scene is self.origin
            self.shared.journey = Journey(scene.name, lab.state.seed, scene=scene, detour=detour)
        if news:
            self.shared.reports.append(news)

    def describe(self, sheet: Sheet) -> View:
        sheet.notice_top *= 2
        return self._page

    def leave(self) -> str | None:
        self.lab.gui.let_go()
        return self.lab.state.design.rescue()

    def _pass_copy_on(self) -> None:
        """The widgets take a frame or two over a chord."""
        if self._clipped is not None and (copied := self.lab.gui.clipboard) != self._clipped:
            clipboard.write(copied)
            self._clipped = copied
        if not self.typing:
            self._clipped = None

    def _onward(self, with_design: bool) -> Scene:
        origin, state, shared = self.origin, self.lab.state, self.shared
        if origin and not with_design:
            return origin
        if isinstance(origin, FlightScene) and origin.name == FLIGHT:
            scene = origin
            scene.flight.replace_terrain((state.design.terrain,))
            scene.flight.advance_veil(RISE, shared.is_ready)
            if scene.paused:
                scene.act("pause")
        else:
            world = World(state.design.terrain, state.seed, wraps=shared.wraps)
            scene = FlightScene(shared, Flight(world, shared.look, autopilot=True))
        if state.sun != FIRST_SUN:
            scene.restyle(replace(scene.flight.look, sun=state.sun))
        return scene


def visit_lab(shared: SessionState, origin: Scene) -> LabScene:
    """Opens the ground ahead. A design of that ground is taken up where it was left."""
    assert origin.moment
    world, distance = origin.moment.shot.world, origin.moment.shot.camera.distance
    terrain, scene = world.terrain_at(distance), shared.lab
    k = int(distance // SPACING) + _AHEAD
    if not (
        isinstance(scene, LabScene)
        and scene.lab.state.seed == world.seed
        and terrain in (scene.lab.state.design.terrain, scene.lab.state.design.opened)
    ):
        scene = LabScene(shared, terrain, world.seed)
    scene.open_from(origin, k)
    return scene
